"""The calls heard, and the call advised, in the bidding tool."""

import re

import pytest

from tests.web.visits import answered, markup, visit

FAIR = "tool=bidding&hand=AQ98.K87.A7.7&seat=3"


def calls(text):
    return [("call", call) for call in text.split()]


def test_calls_are_tapped_in_turn_and_taken_back():
    app, text = visit(FAIR, *calls("6s"))
    assert "Now tap the call of the second hand." in text
    assert app.page.form.picker is None
    assert re.findall(r'<button class="action" name="call" value="(\w+)"', markup(app)) == [
        "pass",
        "6c",
    ]
    app, _ = visit(FAIR, *calls("6s 6s 7h"), ("uncall", ""), *calls("6d"))
    assert app.link == f"?{FAIR}&auction=6s+6d&lang=en"
    assert str(app.tool.read().bid) == "6h"


def test_typed_calls_give_the_same_link_and_follow_the_language():
    app, _ = visit(FAIR, ("auction", "6 без козыря, пас"), ("lang", "ru"))
    assert app.link == f"?{FAIR}&auction=6nt+pass&lang=ru"
    assert app.tool.values["auction"] == "6БК, пас"
    assert "auction" not in visit(app.link, ("clear", ""))[0].link


@pytest.mark.parametrize(
    ("auction", "fault"),
    [
        ("6h+6s", "6♠ does not beat 6♥."),
        ("6s+whist", "“whist” is not a call."),
        ("10nt+pass", "you can only pass."),
    ],
)
def test_calls_that_cannot_be_are_named(auction, fault):
    app, text = visit(f"{FAIR}&auction={auction}")
    assert app.state == "error"
    assert "Look at the calls." in text
    assert fault in text


def test_each_end_of_the_bidding_leads_on():
    app, _ = visit(FAIR + "&rules=rostov", *calls("pass pass pass"), ("step", "all-pass"))
    assert app.link == "?tool=all-pass&hand=AQ98.K87.A7.7&seat=3&rules=rostov&lang=en"

    twelve = ("hand", "AQ98.K87.A87.87")
    app, _ = visit(FAIR, *calls("6s pass 6h pass"), twelve, ("advise", ""))
    assert app.link == "?hand=AQ98.K87.A87.87&seat=3&bid=6h&lang=en"

    app, text = visit(FAIR, *calls("pass 7d pass"), ("step", "whist"))
    assert "declarer=2&contract=7d" in app.link
    assert "Tap the two cards of the talon." in text


@pytest.mark.slow
def test_the_verdict_is_the_call_with_the_worth_of_a_pass():
    app, text = answered(
        "tool=bidding&hand=AKQJT987.AK..&seat=3&auction=pass+pass&bids_from_seven=1"
    )
    assert re.search(r"Bid 7♠\. A pass is worth \S+ ± \S+ whists, in an all-pass\.", text)
    assert 'id="bid-6nt"' not in markup(app)
    assert "Bid 7♠." in app.page.view.report.lines
