"""Problems: the reader chooses first, and sees nothing that gives the answer away."""

import re

import pytest

from cardprob.preferans import Rules, read_records, write_record
from tests.preferans.dealt import random_deal
from tests.web.seated import Seated
from tests.web.visits import markup, visit
from web.bundle.environment import ROOT
from web.bundle.preview import LocalPool
from web.links import read_link, write_link
from web.memory import Memory
from web.pages.preferans.problem.links import problem_links
from web.pages.preferans.problem.tally import count_answer, tally_of
from web.pages.preferans.table.example import EXAMPLE
from web.tools import REMEMBERED

TEN = "K8.AJ97.KT8.9"
(DEAL,) = read_records(EXAMPLE)


def posed(moment, kind, comment="", pool=None):
    return Seated(write_link({"tool": "problem", **problem_links(moment, comment)[kind]}), pool)


@pytest.mark.parametrize("seed", range(6))
def test_a_closed_problem_holds_what_its_reader_saw_and_no_more(seed):
    for moment in [m for m in random_deal(seed).moments() if problem_links(m, "")][::4]:
        view = moment.view(moment.turn.seat)
        with posed(moment, "closed", "Секрет") as reader:
            assert reader.app.tool.question == view
            hidden = [str(hand) for hand in moment.hands if hand not in view.hands]
            assert not any(text in reader.app.link for text in [*hidden, "%D0%A1"])


def test_a_problem_that_is_dealt_anew_is_shown_anew():
    with Seated("tool=problem&series=whist", LocalPool()) as reader:
        assert reader.use("series", "whist").sentence.endswith("Do you whist?")


def test_the_verdict_and_the_comment_wait_for_the_answer():
    with posed(DEAL.until(11), "closed", "Count <the> trumps", LocalPool()) as reader:
        assert not re.search("Count &lt;|★", markup(reader.app))
        assert reader.use("card", "Ks").sentence.endswith("Which card do you play?")
        reader.tap("card", "Ac")
        assert "Count &lt;the&gt; trumps" in markup(reader.app)
        assert "★" in reader.cloth
        assert "★" not in reader.tap("again").cloth


def test_an_open_problem_is_played_out_from_its_moment():
    with posed(DEAL.until(11), "open", "A note", LocalPool()) as reader:
        assert reader.app.tool.runner.answer.deal.played == DEAL.played[:4]
        assert re.search(r"takes \d+ tricks", reader.sentence)
        assert "A note" not in markup(reader.app)
        assert read_link(reader.app.link)["record"] == write_record(DEAL.until(11))
        while reader.offered("card"):
            reader.tap("card", reader.app.tool.runner.answer.outcomes.best)
        assert reader.sentence == "Solved: you lost nothing."
        assert "A note" in markup(reader.app)


def test_a_series_keeps_the_average_loss_and_its_link_carries_the_position():
    with Seated("tool=problem&series=all-pass", LocalPool()) as reader:
        analysis, link = reader.app.tool.runner.answer, reader.app.link
        assert reader.tap("card", analysis.choices[0].act).sentence.startswith("Right")
    assert read_records(read_link(link)["position"]) == (analysis.state,)
    again, text = visit("tool=problem&series=all-pass", stored=reader.app.memory.text)
    assert "Answered: 1." in text
    assert again.tool.read().number == 2


def test_every_embed_of_the_clubs_column_asks_a_sound_question():
    page = (ROOT / "web/shell/club.html").read_text(encoding="utf-8")
    apps = [visit(link)[0] for link in re.findall(r'embed\.js\?([^"]*)', page)]
    assert [app.tools for app in apps] == [["problem"]] * 3 + [["table"]]
    assert not any(app.page.view.faulty or app.tool.link_faults for app in apps)


@pytest.mark.parametrize("rest", ["play=As.zz", "play=As.8s"])
def test_a_damaged_problem_asks_nothing(rest):
    link = f"tool=problem&cards={TEN}&seat=2&declarer=1&talon=Ah.7h&contract=6s&whists=whist.pass"
    app, text = visit(f"{link}&{rest}")
    assert (app.page.view.faulty, "Which card" in text) == (True, False)


def test_a_shared_problem_does_not_hide_the_lower_numbers():
    memory = Memory(REMEMBERED)
    for number in (500, 1, 2, 2, 500, 4):
        count_answer(memory, "lead", number, 1.5)
    assert tally_of(memory, "lead") == (4, 6, 2, (4, 500))
    memory.files["problems.lead"] = "[3, 4.5, 500]"  # As format 1 was first written.
    count_answer(memory, "lead", 3, 1.5)
    assert tally_of(memory, "lead") == (4, 6, 3, (500,))


def test_another_problem_keeps_the_rules():
    app, _ = visit("tool=problem&series=lead&n=3&house=rostov,4", ("next", ""))
    assert app.tool.read() == ("lead", 4, Rules("rostov", 4))
