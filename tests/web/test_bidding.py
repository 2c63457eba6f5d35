"""The bidding tool, and conceding in both tools that score."""

import asyncio
import json
import re

import pytest

from cardprob.preferans import Rules, Seat, read_contract, read_event, read_hand, value_bids
from tests.web.test_memory import STORED
from tests.web.visits import answered, markup, visit
from web.app import App, Visitor
from web.bundle.preview import LocalPool

FAIR = "tool=bidding&hand=AKJ98.K87.Q7.&seat=2"
SOLID = "tool=bidding&hand=AKQJT987.AK..&seat=1"  # Quick to solve.
HOPELESS = "hand=KQJT987.987.87.&seat=2&bid=10nt"


def cells(app):
    """The table of bids: each button's classes."""
    return dict(re.findall(r'id="bid-(\w+)" class="(.*?)"', markup(app)))


def test_the_first_table_is_the_librarys_guess_and_says_so():
    app, text = visit(FAIR)
    guessed = next(value_bids(read_hand("AKJ98.K87.Q7."), Seat.SECOND).answers())
    bars = app.page.view.gains.bars
    assert {bar.key: bar.value for bar in bars} == {str(w.bid): w.guess for w in guessed.bids}
    assert [bar.estimate for bar in bars] == [None] * 26
    assert [*cells(app).values()] == ["pays guess"] + ["loses guess"] * 25
    assert re.search(r"a guess Winning the bidding pays up to 6♠ \(≈\+\d whists\)", text)
    assert "±" not in text.partition("How this is computed")[0]
    assert "The count is not finished." in app.page.view.report.lines


@pytest.mark.parametrize("hand", ["AKJ98.K87.Q7.", "QT7.KJT.7.K98", "A.AT.AK987.A9"])
def test_the_chart_shows_the_first_loss_whole_and_cuts_the_hopeless_bids(hand):
    gains = visit(f"tool=bidding&hand={hand}")[0].page.view.gains
    losses = [bar.value for bar in gains.bars if bar.value < 0]
    assert min(losses) / 2 < gains.floor < losses[0]


@pytest.mark.slow
def test_every_bid_ends_with_a_figure_and_keeps_it_while_another_is_sharpened():
    async def choose():
        shown = []
        app = App(SOLID, Visitor("en"), LocalPool(), lambda: None)
        await asyncio.sleep(0)
        for bid in "6s", "10nt":
            app.act("bid", bid)
            shown.append([app.page.view.gains.bars])
            while app.state == "working":
                await asyncio.sleep(0)
                shown[-1].append(app.page.view.gains.bars)
        return app, shown

    app, (first, second) = asyncio.run(choose())
    assert all(bar.estimate for bars in (first[-1], *second) for bar in bars)
    assert {bar.key for bars in second for bar in bars if bar.chosen} == {"10nt"}
    assert second[-1][0].estimate == first[-1][0].estimate
    assert second[-1][24].estimate.margin <= 2 < first[-1][24].estimate.margin
    assert app.link == f"?{SOLID}&bid=10nt&lang=en"


@pytest.mark.parametrize(
    "change", [("hand", "QT7.KJT.7.K98"), ("seat", "3"), ("rules", "rostov"), ("given", "s 3-0")]
)
@pytest.mark.slow
def test_no_figure_outlives_its_question(change):
    app, _ = visit(FAIR, ("wait", ""), change)
    before, fresh = visit(FAIR)[0], visit(app.link)[0]
    assert app.page.view.gains.bars == fresh.page.view.gains.bars != before.page.view.gains.bars


def test_a_talon_opens_the_advice_on_the_same_terms_and_back_returns():
    asked = f"?{FAIR}&given=left+has+h+at+least+4&bid=7h&rules=rostov&concede=1&lang=en"
    taps = [("wait", ""), ("talon", "Ah"), ("talon", "Ah"), ("talon", "8d"), ("talon", "7h")]
    app, _ = visit(asked, *taps)
    question = app.tool.read()
    assert (question.hand, question.seat) == (read_hand("AKJ98.K87.Q87.7"), Seat.SECOND)
    assert (question.bid, question.rules) == (read_contract("7h"), Rules("rostov", concede=True))
    assert (question.given, app.place) == (read_event("left has 4+ hearts"), 1)

    app, text = visit(asked, *taps, ("visit", asked))
    assert app.link == asked
    assert "If you win at 7♥" in text
    assert "Tap the two cards of the talon" in text


def test_a_talon_may_be_added_in_the_pack():
    assert "add its other card" in visit(FAIR, ("hand", "AKJ98.K87.Q87."))[1]
    app, _ = visit(FAIR + "&bid=7h", ("hand", "AKJ98.K87.Q87.7"), ("advise", ""))
    assert app.link == "?hand=AKJ98.K87.Q87.7&seat=2&bid=7h&lang=en"


def test_what_the_talon_settles_is_dropped_from_the_condition():
    query = FAIR + "&given=s+not+3-0+and+left+has+h+at+least+4"
    app, _ = visit(query, ("talon", "7s"), ("talon", "7h"))
    assert app.tool.read().given == read_event("left has 4+ hearts")


def test_half_a_talon_is_forgotten_with_its_hand():
    app, _ = visit(FAIR, ("talon", "Ah"), ("hand", "AKJ98.K87.Q87.7"), ("advise", ""))
    assert app.link.startswith("?hand=AKJ98.K87.Q87.7&")


def offered(app):
    return set(re.findall(r'name="talon" value="(\w+)"(?![^>]*disabled)', markup(app)))


@pytest.mark.slow
def test_only_talons_that_the_condition_allows_can_be_tapped():
    query = FAIR + "&given=left+has+Qs+and+(right+has+Ah+or+right+has+Kh)"
    assert len(offered(visit(FAIR)[0])) == 22
    assert offered(visit(FAIR)[0]) - offered(visit(query)[0]) == {"Qs"}
    assert offered(visit(query)[0]) - offered(visit(query, ("talon", "Ah"))[0]) == {"Kh"}
    assert offered(visit(FAIR + "&tools=bidding")[0]) == set()


def test_a_misere_has_its_outs_marked_and_their_chance():
    app, text = visit("tool=bidding&hand=AKQJT987.K7..&bid=misere")
    clearing = [str(card) for card, mark in app.page.view.marks.items() if mark == "clears"]
    assert sorted(clearing) == ["7d", "7h", "8c", "8d", "8h", "9c"]
    assert "6 cards clear the misère" in text
    assert f"{1 - (16 * 15) / (22 * 21):.1%}" in text


def test_clear_forgets_the_deal_and_leaves_the_advice_its_own():
    actions = [("tool", "bidding"), ("seat", "3"), ("bid", "7h"), ("given", "s 2-1"), ("clear", "")]
    app, text = visit("hand=AK...&rules=rostov", *actions)
    assert app.link == "?tool=bidding&hand=&seat=3&rules=rostov&lang=en"
    assert "Pick 10 cards." in text
    assert "hand=AK...&" in visit("hand=AK...", *actions, ("tool", "advice"))[0].link


@pytest.mark.parametrize(
    ("query", "fault"),
    [
        ("hand=AKJ98.K87..(..Q7.)", "The bidding comes before the discard."),
        ("hand=AKJ98.K87.Q7.&given=left+has+As", "♠A is your own card."),
        ("hand=AKJ98.K87.Q7.&given=left+has+s+at+least+4", "The condition is impossible"),
    ],
)
def test_a_fault_is_named(query, fault):
    app, text = visit(f"tool=bidding&{query}")
    assert app.state == "error"
    assert fault in text


def test_the_advice_is_still_what_a_bare_link_and_the_games_button_open():
    assert "tool=" not in visit("")[0].link
    door = r'value="(\w+)" data-door="preferans"'
    assert re.findall(door, markup(visit("tool=bridge-tables")[0])) == ["advice"]
    assert re.findall(door, markup(visit("tools=bridge-tables,deal,advice")[0])) == ["deal"]


@pytest.mark.slow
def test_conceding_is_the_verdict_if_allowed_and_else_a_hint():
    app, text = answered(HOPELESS + "&concede=1")
    verdict = "Concede 10NT three down, without play: −200.00 whists."
    assert f"{verdict} If you play all the same Discard" in text
    assert verdict in app.page.view.report.lines
    assert not app.page.view.marks

    app, text = answered(HOPELESS)
    assert "Concede" not in text
    assert "that is cheaper: −200.00 whists." in text
    assert len(app.page.view.marks) == 2
    assert "three down," not in answered("hand=AKQJT987.AK.87.&bid=10s&concede=1")[1]


def test_the_bidding_counts_on_conceding_or_mentions_it():
    assert "If your club allows conceding" in visit(FAIR + "&bid=8h")[1]
    assert "If your club allows conceding" not in visit(SOLID)[1]
    app, text = visit(FAIR + "&bid=10h&concede=1")
    assert "After the talon: conceded 100%" in text
    assert min(bar.value for bar in app.page.view.gains.bars[:25]) == -200


def test_conceding_is_remembered_beside_older_settings():
    stored = visit("tool=bidding", ("concede", "1"), stored=STORED)[0].memory.text
    assert json.loads(stored)["rules"] == json.loads(STORED)["rules"] | {"concede": "1"}
    app, _ = visit("", stored=stored)
    assert app.tool.rules == Rules("leningrad", 4, stalingrad=True, concede=True)
    assert "concede=1" in app.link
    assert visit(FAIR, stored=stored)[0].tool.rules == Rules()
