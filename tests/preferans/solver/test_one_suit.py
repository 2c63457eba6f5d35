"""The one-suit games, and the facts about them on which the bounds lean, for every suit of 8."""

from itertools import product

from cardprob.preferans.solver.one_suit import _round, cashes, endplays, is_safe, runs
from cardprob.preferans.solver.owners import without, without_lowest

SUITS = ["".join(owners) for cards in range(9) for owners in product("DLR", repeat=cards)]


def less_one(owners, players):
    return [without(owners, place) for place, owner in enumerate(owners) if owner in players]


def test_a_defenders_discard_never_costs_declarer_a_trick():
    for owners, *limits in product(SUITS, range(3), (2, 3, 8)):
        sure = cashes(owners, *limits)
        assert all(cashes(rest, *limits) >= sure for rest in less_one(owners, "LR")), owners


def test_declarers_discard_never_stops_a_running_suit():
    for owners, leader in product(SUITS, "LR"):
        assert all(runs(rest, leader) >= runs(owners, leader) for rest in less_one(owners, "D"))


def test_a_fourth_concession_gains_nothing():
    assert all(cashes(owners, 3) == cashes(owners) for owners in SUITS)


def test_no_harmless_discard_raises_the_most_that_declarer_can_take():
    for owners in SUITS:
        spare = [p for p in "LR" if owners.count(p) > owners.count("D")]
        after = less_one(owners, "D") + [without_lowest(owners, player) for player in spare]
        assert all(endplays(rest) <= endplays(owners) for rest in after), owners


def test_declarer_takes_no_more_than_he_cashes_and_a_trick_for_each_lead_of_the_defence():
    def tricks(rest, winner):
        return (winner == "D") + cashes(rest)

    for owners in SUITS:
        for leader in set(owners):
            assert _round(owners, leader, tricks) <= cashes(owners) + (leader != "D"), owners
        spare = [p for p in "LR" if owners.count(p) > owners.count("D")]
        after = less_one(owners, "D") + [without_lowest(owners, player) for player in spare]
        assert all(cashes(rest) <= cashes(owners) for rest in after), owners


def test_a_safe_suit_stays_safe_through_discards():
    for owners in filter(is_safe, SUITS):
        assert all(map(is_safe, less_one(owners, "LR"))), owners
        assert is_safe(owners.replace("D", "", 1)), owners


def test_a_suit_that_each_defender_alone_cannot_break_may_still_be_unsafe():
    # K 7 against 8 on the right and A 9 on the left: the ace overtakes the 8, and the 9 follows.
    assert is_safe("LDLD")
    assert is_safe("DRD")
    assert not is_safe("LDLRD")
