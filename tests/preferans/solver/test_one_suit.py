"""The one-suit games, and the facts about them on which the bounds lean, for every suit of 8."""

from functools import cache
from itertools import product

from cardprob.preferans.solver.search.one_suit import cashes, cost, endplays, gifts, is_safe, runs
from cardprob.preferans.solver.search.owners import without, without_lowest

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


@cache
def plainly_cashed(owners, concessions):
    """Declarer leads any card. Each defender plays his lowest, or one of them wins cheaply."""
    best = 0
    for place in (place for place, owner in enumerate(owners) if owner == "D"):
        above, below, replies = owners[:place], owners[place + 1 :], []
        for one, other in ("LR", "RL"):
            if one in above:
                rest = without_lowest(without_lowest(above, one) + below, other)
                replies.append(concessions and plainly_cashed(rest, concessions - 1))
        if all(one in below for one in "LR" if one in above):
            rest = without_lowest(without_lowest(above + below, "L"), "R")
            replies.append(1 + plainly_cashed(rest, concessions))
        best = max(best, min(replies))
    return best


def test_each_concession_gains_what_it_plainly_does_and_a_fourth_nothing():
    for owners, concessions in product(SUITS, (0, 1, 2, 3, 8)):
        assert cashes(owners, concessions) == plainly_cashed(owners, concessions), owners


def test_no_harmless_discard_raises_the_most_that_declarer_can_take():
    for owners in SUITS:
        spare = [p for p in "LR" if owners.count(p) > owners.count("D")]
        after = less_one(owners, "D") + [without_lowest(owners, player) for player in spare]
        assert all(endplays(rest) <= endplays(owners) for rest in after), owners


def test_declarer_takes_no_more_than_he_cashes_and_a_trick_for_each_lead_of_the_defence():
    for owners in SUITS:
        for leader in set(owners):
            assert gifts(owners, leader) <= (leader != "D"), owners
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


def test_in_a_misere_declarers_discard_of_his_top_card_never_costs_him_a_trick():
    """The bound on his holes leans on this, since he must discard something."""
    for owners in SUITS:
        assert cost(owners.replace("D", "", 1)) <= cost(owners), owners
