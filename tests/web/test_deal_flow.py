"""One deal from the whist to its review, and problems."""

import re
from base64 import b64encode
from html import unescape
from xml.etree import ElementTree

import pytest

from cardprob.preferans import Rules, Seat, read_records
from cardprob.preferans.notation.records import write_record
from tests.preferans.test_records import EVENING, FIRST, random_record
from tests.web.visits import answered, markup, visit
from web.bundle.environment import ROOT
from web.bundle.preview import LocalPool
from web.links import read_link, write_link
from web.memory import Memory
from web.pages.preferans.problem.links import SEEN, closed_link, open_link, situation_in
from web.pages.preferans.problem.tally import count_answer, tally_of
from web.tools import REMEMBERED

TEN = "K8.AJ97.KT8.9"
ENDED = next(r for r in map(random_record, range(99)) if r.contract and r.played)
LAST_TRICKS = ENDED.until(len(ENDED.acts) - 7)


def test_the_cards_carry_from_the_bidding_to_the_play():
    taps = [("talon", "Ah"), ("talon", "7h"), ("declarer", "2"), ("contract", "7d")]
    app, _ = visit(f"tool=bidding&hand={TEN}&seat=1&rules=rostov", ("tool", "whist"), *taps)
    assert str(app.tool.read().talon) == "...A7"
    app, text = visit(app.link, ("step", "play"), ("card", "Ac"), ("card", "8c"))
    seen = app.tool.read()
    assert (str(seen.hand), seen.declarer, seen.rules.convention) == (TEN, 2, "rostov")
    assert (read_link(app.link)["play"], seen.whists) == ("Ac.8c", ("pass", "whist"))
    assert "On turn: third hand." in text


def test_a_visit_to_the_step_before_keeps_the_cards_played():
    steps = [("step", "play"), ("card", "As"), ("tool", "whist"), ("tool", "play")]
    app, _ = visit(f"tool=whist&hand={TEN}&talon=...A7", *steps)
    assert app.tool.values["play"] == "As"


def test_an_impossible_card_is_refused_and_nothing_is_lost():
    app, text = visit("tool=play&hand=K8.AJ97.KT8.8&talon=...A7&play=As.8s", ("card", "Ah"))
    assert "seen elsewhere" in text
    assert (app.tool.values["play"], app.page.view.faulty) == ("As.8s", False)


def test_a_played_deal_goes_on_to_its_review():
    link = closed_link(ENDED.seen_by(ENDED.declarer), "")
    link |= {"tool": "play", "hand": link.pop("cards"), "seat": str(int(ENDED.declarer))}
    link["rules"], link["players"] = ENDED.rules.convention, str(ENDED.rules.players)
    app, _ = visit(write_link(link), ("step", "review"))
    assert (app.tool.read().hands, app.tool.read().played) == (ENDED.hands, ENDED.played)


def test_a_record_is_tapped_in():
    (record,) = read_records(FIRST)
    hands = [("hand", str(hand)) for hand in record.hands]
    calls = [("choose", call) for call in ("6s", "pass", "pass")]
    declared = [("throw", "9h"), ("throw", "7h"), ("choose", "6s")]
    rest = [("choose", act) for act in ("whist", "pass", "As", "Ks")]
    mended = [("undo", ""), ("choose", "8s"), ("choose", "8s"), ("choose", "Ts")]
    app, _ = visit("tool=review", ("new", ""), *hands, *calls, *declared, *rest, *mended)
    assert read_records(read_link(app.link)["record"])[0].acts == record.acts


def test_an_evening_is_opened_and_a_link_holds_one_deal():
    file = "evening.txt\n" + b64encode(EVENING.encode("utf-16")).decode()
    app, _ = visit("tool=review", ("file", file), ("number", "2"), ("save", "txt"))
    assert read_records(read_link(app.link)["record"]) == read_records(EVENING)[2:]
    assert app.download == ("deal.txt", EVENING)


def test_a_broken_record_stays_and_names_its_line():
    app, text = visit("tool=review", ("record", FIRST.replace("As 8s", "As 7c")))
    assert "Line 12" in text
    assert "As 7c" in app.tool.values["record"]


@pytest.mark.slow
def test_names_stay_text_in_the_review_and_its_diagram():
    text = FIRST.replace("auction: 6s pass pass", "declarer: 1").partition("whists")[0]
    app, _ = answered(write_link({"tool": "review", "record": text, "at": "0"}), ("save", "svg"))
    assert "<b>Борис" not in markup(app)
    assert "<b>Борис</b>" in "".join(ElementTree.fromstring(app.download[1]).itertext())
    assert "embed.js?tools=problem" in unescape(markup(app))


@pytest.mark.parametrize("seed", range(6))
def test_a_closed_problem_holds_what_its_reader_saw_and_no_more(seed):
    for moment in list(random_record(seed).moments())[::4]:
        seen = moment.seen_by(moment.turn.seat)
        link = closed_link(seen, "Секрет")
        assert situation_in({name: each.default for name, each in SEEN.items()} | link) == seen
        others = [moment.hands[seat - 1] for seat in Seat if seat is not seen.seat]
        assert not any(text in write_link(link) for text in [*map(str, others), "%D0%A1"])


def test_the_verdict_and_the_comment_wait_for_the_answer():
    seen = LAST_TRICKS.seen_by(LAST_TRICKS.turn.seat)
    link = write_link({"tool": "problem", **closed_link(seen, "Count <the> trumps")})
    assert "Count" not in answered(link)[1]
    _, text = answered(link, ("choose", str(LAST_TRICKS.position.legal()[0])))
    assert "Count <the> trumps" in text
    assert "Exact for the model." in text


def test_an_open_problem_starts_at_its_moment():
    app, text = answered(write_link({"tool": "problem", **open_link(LAST_TRICKS, "A note")}))
    assert app.tool.runner.answer.deal.played == LAST_TRICKS.played
    assert re.search(r"takes? \d+ trick", text)
    assert "A note" not in text
    assert read_link(app.link)["record"] == write_record(LAST_TRICKS)


@pytest.mark.slow
def test_a_series_keeps_the_average_loss_and_goes_on():
    link = "tool=problem&series=all-pass"
    card = answered(link)[0].tool.runner.answer.choices[-1].choice[0]
    app, text = answered(link, ("done", ""), ("choose", str(card)))
    assert "Better is" in text
    again, text = visit(link, stored=app.memory.text)
    assert "Answered: 1." in text
    assert again.tool.read().number == 2


def test_every_embed_of_the_clubs_column_asks_a_sound_question():
    page = (ROOT / "web/shell/club.html").read_text(encoding="utf-8")
    apps = [visit(link)[0] for link in re.findall(r'embed\.js\?([^"]*)', page)]
    assert [app.tools for app in apps] == [["problem"]] * 3 + [["review"]]
    assert not any(app.page.view.faulty or app.tool.link_faults for app in apps)


@pytest.mark.parametrize("rest", ["play=As.zz", "play=As.8s"])
def test_a_damaged_problem_asks_nothing(rest):
    link = f"tool=problem&cards={TEN}&seat=2&declarer=1&talon=Ah.7h&contract=6s&whists=whist.pass"
    app, text = visit(f"{link}&{rest}")
    assert (app.page.view.faulty, "Which card" in text) == (True, False)


def test_declarers_talon_and_calls_reach_the_play():
    link = "tool=bidding&hand=AKQJT987.AK..&seat=1&auction=10s+pass+pass"
    steps = ("hand", "AKQJT987.AK..87"), ("advise", ""), ("done", ""), ("step", "play")
    seen = visit(link, *steps, pool=LocalPool())[0].tool.read()
    assert (str(seen.talon), str(seen.discard), len(seen.auction.calls)) == ("...87", "...87", 3)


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


def test_an_evening_opens_in_spite_of_a_bad_deal_and_keeps_it():
    hands = "first: AQ97.KQ8.A.J9\nsecond: K8.AJ97.KT8.8\nthird: JT.T.QJ97.KQT\n"
    bad = hands.replace("K8.", "K9.")
    app, shown = visit("tool=review", ("record", f"{bad}---\n{hands}"), ("choose", "pass"))
    assert "Deals that cannot be read: 1." in shown
    assert app.tool.values["record"].startswith(bad)
    assert "auction: pass" in app.tool.values["record"]
