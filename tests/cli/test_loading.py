"""A command imports only what it needs, and the packages' names are all there regardless."""

import ast
import inspect
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import pytest

from cardprob import __version__
from cardprob.cli import main
from cardprob.cli.arguments import Parser
from cardprob.wording.language import Language

GAMES = ["preferans", "bridge", "poker", "tennis"]
_LIST_MODULES = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from cardprob.cli import main
sys.exit(main())
"""


def loaded_by(command):
    done = subprocess.run(
        [sys.executable, "-c", _LIST_MODULES, *command.split()], capture_output=True, check=True
    )
    return {name.removeprefix("cardprob.") for name in done.stderr.decode().split()}


@pytest.mark.parametrize(
    ("command", "needless"),
    [
        ("--version", "numpy"),
        (
            "--lang ru preferans splits 5",
            "preferans.solver preferans.engine preferans.notation preferans.odds.events.reading "
            "preferans.rules.scoring cli.preferans.layouts concurrent.futures",
        ),
        (
            "preferans holding AQ8",
            "preferans.declarer.advice preferans.engine preferans.odds.events.reading",
        ),
        (
            "preferans tricks AKQJT987.AK.. --discard ...87 --game s --seat 1",
            "preferans.declarer preferans.engine preferans.odds.events.reading",
        ),
        ("bridge totals", "cli.bridge.deals cli.bridge.suits"),
        ("poker kelly 60 1", "poker.solver.engine cli.poker.hands"),
        ("tennis match 65 62", "cli.tennis.files"),
    ],
)
def test_a_command_loads_no_other_game_and_only_part_of_its_own(command, needless):
    others = [game for game in GAMES if game not in command]
    unwanted = {*others, *needless.split(), "multiprocessing", "importlib.metadata"}
    loaded = loaded_by(command)
    assert "cli.commands" in loaded
    assert all(find_spec(f"cardprob.{name}") for name in needless.split() if "preferans" in name)
    assert loaded & unwanted == set()
    assert "chardet" not in loaded


@pytest.mark.parametrize("game", GAMES)
def test_each_module_adds_the_commands_that_its_game_lists_for_it(game):
    english = Language("en")
    for module, listed in import_module(f"cardprob.cli.{game}").MODULES.items():
        added = []

        def add(name, _summary, added=added):
            added.append(name)
            return Parser(english)

        import_module(f"cardprob.cli.{game}.{module}").add_commands(add, english)
        assert tuple(added) == listed


@pytest.mark.parametrize("words", ["preferans splitz", "preferans --lang en x splits"])
def test_an_unknown_command_is_told_all_the_known_ones(words, capsys):
    assert main(words.split()) == 2
    message = capsys.readouterr().err
    assert all(command in message for command in ("advise", "splits", "talon", "solve"))


@pytest.mark.parametrize("name", [*GAMES, "preferans.odds.events"])
def test_a_type_checker_and_a_program_see_the_same_names(name):
    package = import_module(f"cardprob.{name}")
    if (stub := Path(package.__file__).with_suffix(".pyi")).exists():
        lines = ast.parse(stub.read_text(encoding="utf-8")).body
    else:
        source = ast.parse(inspect.getsource(package))
        (lines,) = (node.body for node in source.body if isinstance(node, ast.If))
    declared = {
        each.asname: "." * line.level + line.module for line in lines for each in line.names
    }
    assert sorted(declared) == package.__all__
    for each, module in declared.items():
        assert each in dir(package)
        assert getattr(package, each) is getattr(import_module(module, package.__name__), each)
    assert not hasattr(package, "nonsense")


def test_the_version_is_the_installed_one(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out.strip() == __version__ == version("cardprob")
