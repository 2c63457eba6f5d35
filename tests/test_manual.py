"""The manual's commands run, its links lead somewhere, and it names all that is public."""

import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

from cardprob import InputError
from cardprob.cli import main
from cardprob.preferans import read_event, read_hand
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


@pytest.mark.parametrize("game", GAMES)
def test_it_names_every_public_name(game):
    section = PAGES[ROOT / "docs/library.md"].split(f"## {game.title()}")[1].split("\n## ")[0]
    named = set(re.findall(r"`(\w+)", section))
    assert set(import_module(f"cardprob.{game}").__all__) <= named


def test_it_names_every_tool_and_parameter():
    pages = (PAGES[ROOT / f"docs/{page}.md"] for page in ("links", "models"))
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
