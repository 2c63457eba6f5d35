"""A duplicate match: published, played, posted, and ranked."""

import re
from html import unescape

from cardprob.preferans import Kind, Match, Rules
from tests.web.seated import Seated
from tests.web.visits import markup
from web.bundle.preview import LocalPool

LINK = "tools=match&match=7&deals=2&rules=rostov"
MATCH = Match(7, 2, Rules("rostov"))


def play_a_deal(reader):
    while (moment := reader.sitting.moment).turn:
        reader.make(None if moment.turn.kind is Kind.CALL else moment.legal_acts()[0])
    return moment


def test_a_match_goes_from_its_link_to_the_standings():
    with Seated(LINK, LocalPool()) as reader:
        first = play_a_deal(reader.use("play"))
        assert "Next deal" in reader.cloth
        second = play_a_deal(reader.tap("next"))
        assert "The match’s result" in reader.cloth
        assert [deal.hands for deal in (first, second)] == [
            MATCH.dealt(b).hands for b in MATCH.boards
        ]
        reader.tap("next").use("name", "<i>Anna")
        assert "…" not in reader.cloth  # The engine's own score stands beside his.
        text = unescape(re.search('id="result"[^>]*>(.*?)</textarea>', reader.cloth, re.DOTALL)[1])
    with Seated("tool=match", LocalPool()) as organiser:
        organiser.use("texts", f"Hello!\n{text}\n{text[:-40]}").use("check")
        (entry,) = organiser.app.tool.runner.answer.entries
        assert (entry.name, entry.nets) == ("<i>Anna", MATCH.nets([first, second]))
        assert "damaged or cut short" in markup(organiser.app)
        assert "<i>Anna" not in markup(organiser.app)


def test_the_published_link_means_the_same_match_to_everybody():
    with Seated("tool=match") as organiser:
        organiser.use("deals", "6").tap("create", 1)
        link = re.search(
            r'id="publish">.*?data-copy="[^?]*([^"]*)', markup(organiser.app), re.DOTALL
        )[1]
        match = organiser.app.tool.question.match
    with Seated(unescape(link), stored='{"format": 1, "rules": {"rules": "rostov"}}') as reader:
        assert reader.app.tool.question.match == match


def test_a_deal_of_a_match_has_no_help_and_goes_on_where_it_was_left():
    with Seated(LINK, LocalPool()) as reader:
        record = reader.use("play").tap("word", "pass").sitting.record
        assert "★" not in reader.use("hints", 1).cloth
        reader.use("take_back").use("finish").use("rules", "sochi").use("review")
        assert "no act can be taken back" in reader.tap("at", 0).tap("word", "6s").sentence
        assert (reader.sitting.record, reader.sitting.mode) == (record, "play")
    with Seated(LINK, LocalPool(), stored=reader.app.memory.text) as later:
        assert later.use("play").sitting.record == record
