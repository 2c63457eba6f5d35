"""The manual's commands run, its links lead somewhere, and it names all that is public."""

import ast
import re
import shlex
from functools import reduce
from importlib import import_module
from inspect import signature
from pathlib import Path

import pytest

from cardprob import InputError
from cardprob.cli import main
from cardprob.preferans import read_event, read_hand, read_records
from tests.bridge.test_notation import PBN
from tests.cli.test_counting import EXPLAIN
from tests.cli.test_play import CLASSIC
from tests.messy.links import parameters
from tests.promises.surface import GAMES
from web.bundle.environment import ROOT
from web.tools import TOOLS

PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
# These take seconds, and tests/cli runs them word for word.
RUN_ELSEWHERE = {f"preferans {command}" for command in (CLASSIC, EXPLAIN)}
COMMANDS = {
    path.name: [
        line for line in re.findall("(?m)^cardprob (.*)", text) if line not in RUN_ELSEWHERE
    ]
    for path, text in PAGES.items()
}


@pytest.mark.slow
@pytest.mark.parametrize("page", sorted(page for page in COMMANDS if COMMANDS[page]))
def test_its_commands_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("club.pbn").write_text(PBN, encoding="utf-8")
    for line in COMMANDS[page]:
        command, _, file = line.partition(" > ")
        assert main(shlex.split(command)) == 0, line
        Path(file or "printed").write_text(capsys.readouterr().out, encoding="utf-8")


def test_its_records_can_be_read():
    records = re.findall(r"(?ms)^```\n(\w+: .*?)^```", PAGES[ROOT / "docs/formats.md"])
    assert [len(read_records(text)) for text in records] == [1, 1, 1, 1]


def anchors(text):
    headings = re.findall("^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_its_links_lead_somewhere():
    for path, text in PAGES.items():
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
            target = (path.parent / file).resolve() if file else path
            assert target.exists(), (path.name, file)
            assert not anchor or anchor in anchors(PAGES[target]), (path.name, file, anchor)
    assert all(f"(docs/{path.name})" in PAGES[ROOT / "README.md"] for path in [*PAGES][1:])


def section_of(game):
    return PAGES[ROOT / "docs/library.md"].split(f"\n## {game.title()}")[1].split("\n## ")[0]


@pytest.mark.parametrize("game", GAMES)
def test_it_names_every_public_name(game):
    named = set(re.findall(r"(?m)(?:`|^)(\w+)", section_of(game)))
    assert set(import_module(f"cardprob.{game}").__all__) <= named


@pytest.mark.parametrize("game", GAMES)
def test_every_call_has_its_true_signature_and_an_example(game):
    module, section = import_module(f"cardprob.{game}"), section_of(game)
    listed = "".join(re.findall(r"```python\n(.*?)```", section, re.DOTALL))
    written = dict(re.findall(r"(?ms)^([\w.]+)(\(.*?\))(?: -> [^\n]*)?$", listed))
    for path, arguments in written.items():
        real = signature(reduce(getattr, path.split("."), module)).parameters.values()
        (function,) = ast.parse(f"def f{arguments}: ...").body
        in_order, by_keyword = function.args.args, function.args.kwonlyargs
        assert [(each.arg, each in by_keyword) for each in [*in_order, *by_keyword]] == [
            (each.name, each.kind is each.KEYWORD_ONLY) for each in real if each.name != "self"
        ], path
    examples = "".join(re.findall(r"(?m)^(?:>>>|\.\.\.) .*", section))
    calls = [name for name in module.__all__ if name.islower()]
    assert [name for name in calls if name not in written or f".{name}" not in examples] == []


def test_it_names_every_tool_and_parameter():
    pages = (PAGES[ROOT / f"docs/{page}.md"] for page in ("webmaster", "rules"))
    named = set(re.findall(r"`([\w-]+)`", " ".join(pages)))
    wanted = {*TOOLS, *(name for tool in TOOLS for name in parameters(tool))}
    assert wanted - named == {f"p{seat}" for seat in range(2, 9)}  # Given as p1 … p9.


@pytest.mark.parametrize("guide", ["player.md", "player.ru.md"])
def test_what_a_players_guide_says_to_type_can_be_read(guide):
    typed = [text for text in re.findall("`(.*?)`", PAGES[ROOT / "docs" / guide]) if " " in text]
    assert typed
    for text in typed:
        try:
            assert len(read_hand(text)) == 12
        except InputError:
            read_event(text)
