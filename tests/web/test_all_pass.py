"""The all-pass tool."""

import re

import pytest

from cardprob.preferans import Seat, read_hand, value_all_pass
from cardprob.preferans.notation import read_play
from tests.web.visits import answered, markup, visit

THIRD = "tool=all-pass&hand=A97.AJ8.Q8.K7&seat=3"


def offered(app):
    return re.findall(r'name="card" value="(\w+)"', markup(app))


def taps(cards):
    return [("card", card) for card in cards.split()]


def test_tapped_cards_go_to_the_talon_or_the_trick_and_come_back_in_order():
    cards = taps("7c Qc 9c Jc Ks Qs")
    app, text = visit(THIRD, *cards)
    assert app.link == f"?{THIRD}&talon=7c.Ks&play=Qc.9c.Jc.Qs&lang=en"
    assert "The talon shows ♠K. Tap the card that falls" in text
    links = []
    for _ in cards:
        app.tool.act("undo", "")
        links.append(app.tool.link.get("talon", "") + "/" + app.tool.link.get("play", ""))
    assert links == ["7c.Ks/Qc.9c.Jc", "7c/Qc.9c.Jc", "7c/Qc.9c", "7c/Qc", "7c/", "/"]


def test_only_cards_that_can_come_are_offered():
    assert len(offered(visit(THIRD)[0])) == 22
    assert offered(visit(THIRD, *taps("7c Qc 9c"))[0]) == ["Ac", "Jc", "8c"]
    shown_out = visit(THIRD, *taps("7c Ah 9c Jc Ks"))[0]
    assert not any(card[1] == "c" for card in offered(shown_out))
    app, text = visit(THIRD, *taps("7c 7c"))
    assert "play=" not in app.link
    assert "♣7 cannot be played as card 1" in text


@pytest.mark.slow
def test_the_answer_is_the_librarys():
    app, text = answered(THIRD + "&talon=7c&play=Qc.9c")
    seen = {"talon": read_play("7c"), "played": read_play("Qc 9c")}
    found = value_all_pass(read_hand("A97.AJ8.Q8.K7"), Seat.THIRD, **seen).result()
    assert "a simulation Play ♣J." in text
    assert [bar.chance for bar in app.page.view.bars] == [
        found.tricks.chance_of(n) for n, count in enumerate(found.tricks.counts) if count
    ]


def test_rules_that_close_the_talon_offer_a_new_start():
    app, text = visit(THIRD + "&talon=7c", ("rules", "rostov"))
    assert app.state == "error"
    assert "The talon stays closed here" in text
    assert visit(app.link, ("restart", ""))[0].state != "error"


def test_clear_forgets_the_play():
    app, text = visit(THIRD + "&talon=7c&play=Qc", ("clear", ""))
    assert app.link == "?tool=all-pass&hand=&seat=3&lang=en"
    assert "Pick 10 cards." in text
