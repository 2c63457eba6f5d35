"""What the project offers today under each kind of heading in documented.txt."""

import inspect
import io
import json
import re
import shlex
from argparse import _SubParsersAction
from contextlib import chdir, redirect_stdout
from functools import reduce
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from cardprob import cli
from cardprob.cli.commands import parser_for
from cardprob.wording.language import Language
from tests.bridge.test_notation import PBN
from tests.cli.test_deal_steps import LAY_DOWN
from tests.messy.links import parameters
from tests.preferans.study.test_match import text_of
from tests.tennis.test_ratings import CLEAN
from web.options import _CHECKED
from web.pages.preferans import facts
from web.pages.preferans.table import former
from web.tools import FORMER_TOOLS

GAMES = ("preferans", "bridge", "poker", "tennis")

# Between them, these print every documented key.
_COMMANDS = """
preferans advise AKQJT987.AK.87. --seat 1 --bid 10s
preferans bid AKQJT987.AK.. --seat 1 --bid 10s
preferans all-pass A97.J87.Q8.K7 --seat 1 --talon Ks --deals 10
preferans tricks AKQJT987.AK.. --discard ..87. --game s --seat 2
preferans explain AKQJT987.A.K. --discard ...87 --contract 10s --seat 2 --given 'left has Ad'
preferans explain AKQJT98.AQ.A. --discard ...87 --contract 9s --seat 3
preferans splits 5 3
preferans event AKQ.AKQ.AKJ.AKQ 'Qd singleton'
preferans holding AQ8 KJ9
preferans talon KJ987.J987.A.- --wanted As
preferans solve AK... Q7... J8... --game nt --seat 1
preferans solve J7.7..KQJT987 Q9.KQ8.JT87.A AKT8.AT9.KQ9. --game misere --seat 2 --hidden
preferans advise J7.J7.A.KQJT987 --seat 2 --bid misere
preferans whist K8.AJ97.KT8.8 --seat 2 --declarer 1 --talon ...A7 --contract 6s --deals 8
preferans play AKQJT987.AK.. --seat 1 --declarer 1 --discard ...87 --contract 10s --deals 8
preferans review deal.txt
preferans sheet deal.txt
preferans standings results.txt
preferans analyse deal.txt
preferans analyse view.txt --deals 8
preferans tables
bridge split 5
bridge lines 5-3 4-2
bridge suit AQT xxx
bridge hand points --between 12 19
bridge hand patterns
bridge hand types
bridge totals
bridge chance balanced
bridge deal --deals 1
bridge read club.pbn
poker equity AhKh QQ --board Jc7h2h
poker range 99,QJo --board Ks9h4h --hand AsAd --action gutshot:25
poker hand AhKd5c4c3s
poker draw 9
poker outs JhTh 9h8h2d --against AsAd
poker decide 100 20 --equity 20 --folds 30
poker kelly 60 1
poker ruin 2000 --win-rate 5 --deviation 80
poker solve kuhn --fix b1-f
poker solve turn AA KQs --board Ks9h4d2c --stack 50 --within 9 --card-buckets 1 --line x-x-Qh
tennis match 65 62 --bets 'A @ 2'
tennis fixtures fixtures.csv
tennis rate season.csv
tennis sample
"""
_FILES = {
    "club.pbn": PBN,
    "deal.txt": f"{LAY_DOWN}contract: 9s\nwhists: pass pass",
    "view.txt": f"{LAY_DOWN}contract: 9s\nwhists: whist whist\nplay: As",
    "fixtures.csv": "player_a,player_b,point_a,point_b,odds,model\nX,Y,65,62,1.75,66\n",
    "season.csv": CLEAN,
}


def python_names(path):
    """The names of a game, the members of `game.Class`, or the keywords of `game.call()`."""
    game, *names = path.removesuffix("()").split(".")
    thing = reduce(getattr, names, import_module(f"cardprob.{game}"))
    if not names:
        return [name for name in thing.__all__ if hasattr(thing, name)]
    if path.endswith("()"):
        arguments = inspect.signature(thing).parameters.values()
        return [each.name for each in arguments if each.kind is not each.POSITIONAL_ONLY]
    return [*dir(thing), *getattr(thing, "__dataclass_fields__", ())]


def flags(_program, *words):
    parser = parser_for(Language("en"), words)
    for word in words:
        (commands,) = (each for each in parser._actions if isinstance(each, _SubParsersAction))
        parser = commands.choices[word]
    return [flag for action in parser._actions for flag in action.option_strings]


def json_keys(*command):
    keys = set()
    with TemporaryDirectory() as folder, chdir(folder):
        for name, text in _FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        if command == ("preferans", "standings"):
            Path("results.txt").write_text(2 * text_of("Anna"), encoding="utf-8")
        for words in map(shlex.split, _COMMANDS.strip().splitlines()):
            if tuple(words[:2]) == command:
                with redirect_stdout(io.StringIO()) as printed:
                    assert cli.main([*words, "--json"]) == 0, words
                keys.update(_paths(json.loads(printed.getvalue())))
    return keys


def _paths(value, path=""):
    """Keys that are data, such as cards and numbers, are left out."""
    if isinstance(value, list):
        for item in value:
            yield from _paths(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            if re.fullmatch("[a-z][a-z_]*|[NESW]", key):
                yield path + key
                yield from _paths(item, f"{path}{key}.")


def link_parameters(tool=None):
    if tool in FORMER_TOOLS:  # These have no table of parameters, only a module that reads them.
        source = inspect.getsource(former) + inspect.getsource(facts)
        return [*parameters(FORMER_TOOLS[tool]), *re.findall(r'"(\w+)"', source)]
    return parameters(tool) if tool else _CHECKED
