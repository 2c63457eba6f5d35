"""Positions that a solver of open cards gets wrong. The right answers are model-labelled."""

import pytest

from cardprob.core.cards import Rank, Suit
from cardprob.preferans import read_card, read_contract, read_hand, value_cards

pytestmark = pytest.mark.slow


def asked(hand, seat, declarer, contract, play="", **cards):
    facts = {name: read_hand(text) for name, text in cards.items()}
    facts |= {"declarer": declarer, "contract": read_contract(contract)}
    played = tuple(map(read_card, play.split()))
    return value_cards(read_hand(hand), seat, **facts, played=played).result()


def test_declarer_cashes_his_winners_before_he_gives_up_a_loser():
    found = asked("AKQJT98.AK.7.", 1, 1, "9s", discard="...87")
    assert found.best.act.suit is not Suit.DIAMONDS
    assert found.of(read_card("7d")).loss.value > 0


def test_a_defender_cashes_an_ace_against_a_nine():
    assert asked("7.AT98.AJ8.QT", 1, 2, "9s", talon=".7..7").best.act.rank is Rank.ACE


def test_declarer_who_let_the_king_win_is_not_thought_to_have_the_ace():
    found = asked("87.QJ8.987.KT", 2, 3, "6s", "Kd 7d Td", talon=".7..7")
    assert found.forecast.holds[read_card("Ad")].value < 0.5


def test_declarer_plays_the_jack_since_an_ace_is_seldom_underled():
    found = asked("AKQJT9.A.KJ.7", 2, 2, "8s", "7d", discard=".87..")
    assert found.best.act == read_card("Jd")
