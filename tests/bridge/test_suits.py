import random
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb

import pytest

from cardprob.bridge import Seat, best_plans, read_holdings
from cardprob.bridge.suits import plans
from cardprob.bridge.suits.search import Search
from cardprob.bridge.suits.second_round import first_round_counts
from cardprob.core.cards import Rank
from cardprob.core.workers import perform
from cardprob.wording.bridge.plans import PlanWords
from tests.bridge.answers import ANSWERS, fraction


def plan_for(north, south, tricks, vacant=(13, 13)):
    job = best_plans(*read_holdings(north, south), tricks=tricks, vacant=vacant)
    return job.result().plans[tricks]


@cache
def winnable(hands, worlds, need, told=None):
    """The largest sets of worlds that one plan wins, card by card and with no short cut.

    A world is West's cards as dealt, and both defenders' now. `told` fixes the first plays.
    """
    if need <= 0 or not any(hands):
        return [frozenset(world[0] for world in worlds if need <= 0)]
    leads = [(side, card) for side in (0, 1) for card in hands[side]]
    found = []
    for side, card in [(int(told.seat is Seat.SOUTH), told.lead)] if told else leads:

        def after_second(worlds, second, side=side, card=card):
            reply = (
                next((r for r in told.replies if second in (r.second or [0])), None)
                if told
                else None
            )
            sequels = {c: play for run, play in reply.sequels for c in run or [0]} if reply else {}
            for third in [reply.third or 0] if reply else hands[1 - side] or [0]:
                rest = tuple(hand - {card, third} for hand in hands)

                def after_fourth(worlds, fourth, rest=rest, third=third):
                    won = max(card, third) > max(second, fourth)
                    return winnable(rest, worlds, need - won, sequels.get(fourth))

                yield from against(worlds, 1 + side, after_fourth)

        found += against(worlds, 2 - side, after_second)
    return largest(found)


def against(worlds, defender, answers):
    """A world is lost if any card that the defender can play in it loses it."""
    by_card = {}
    for world in worlds:
        for card in world[defender] or [0]:
            after = (*world[:defender], world[defender] - {card}, *world[defender + 1 :])
            by_card.setdefault(card, set()).add(after)
    sets = [frozenset(world[0] for world in worlds)]
    for card, following in by_card.items():
        at_stake = {world[0] for world in following}
        options = largest(answers(frozenset(following), card))
        sets = largest(won - (at_stake - kept) for won, kept in product(sets, options))
    return sets


def largest(sets):
    sets = set(sets)
    return [one for one in sets if not any(one < other for other in sets)]


@pytest.mark.pyodide
@pytest.mark.parametrize(("north", "south", "tricks", "vacant", "chance"), ANSWERS["suits"])
def test_the_known_combinations(north, south, tricks, vacant, chance):
    assert fraction(plan_for(north, south, tricks, vacant).share) == Fraction(chance)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_the_chance_and_the_plays_against_a_search_of_real_cards(seed):
    rng = random.Random(seed)
    # Declarer's six cards and four missing. The other three are out of play.
    cards, vacant = rng.sample(list(Rank), 10), rng.choice([(13, 13), (9, 4), (3, 10)])
    length = rng.choice([2, 3, 4])
    hands, missing = (frozenset(cards[:length]), frozenset(cards[length:6])), frozenset(cards[6:])
    wests = [frozenset(west) for n in range(5) for west in combinations(missing, n)]
    worlds = frozenset((west, west, missing - west) for west in wests)

    def best(need, told=None):
        rooms = (
            [vacant[0] - len(west) for west in won] for won in winnable(hands, worlds, need, told)
        )
        return max(sum(comb(sum(vacant) - 4, room) for room in each if room >= 0) for each in rooms)

    suit = plans.SuitCards.of(tuple(map(tuple, hands)), missing)
    for need in (1, 2, 3):
        plan = perform(plans.Target(suit, need, vacant))
        assert plan.share.count == best(need)
        assert plan.share.count == best(need, plan.play)


def test_declarer_does_not_see_the_cards():
    plan = plan_for("AJ9", "xxx", 2)
    assert round(plan.share.chance.value, 4) == 0.3773
    assert sum(layout.share.count for layout in plan.layouts) == plan.share.total
    assert sum(layout.combinations for layout in plan.layouts) == 2**7


def test_swapping_the_sides_of_the_table_changes_nothing():
    ours, turned = plan_for("Q95", "J73", 1, (11, 7)), plan_for("J73", "Q95", 1, (7, 11))
    assert fraction(ours.share) == fraction(turned.share)


@pytest.mark.slow
def test_the_hardest_kind_with_seven_missing_is_within_the_limit():
    found = best_plans(*read_holdings("KJ86", "53")).result()
    assert (sorted(found.plans), found.refused) == ([1, 2, 3, 4], ())


def test_a_target_past_the_limit_is_refused_and_the_others_stand(monkeypatch):
    monkeypatch.setattr(plans, "Search", lambda: Search(most_work=1000))
    *_, found = answers = list(best_plans(*read_holdings("AJ9", "xxx")).answers())
    assert 2 in found.refused
    assert found.plans[1].share.chance.value == 1
    assert [answer.progress for answer in answers] == [0, 1 / 3, 2 / 3, 1]


def test_a_plan_in_words():
    words, plan = PlanWords("en"), plan_for("AKJT9", "5432", 5)
    assert words.first_round(plan) == "South leads the 2, and North plays the A."
    assert [way for _, way in words.second_round(plan)] == [
        "South leads the 3, and North plays the K.",
        "South leads the 3, and North finesses the 9 (the K if West plays Q).",
    ]
    assert words.second_round(plan)[1][0].endswith("West plays 8/7/6 and East shows out")
    # Either honour may be the one that is left.
    assert "(the A if West plays K/Q)" in words.second_round(plan_for("AJ9", "xxx", 2))[0][1]


@pytest.mark.parametrize(
    ("north", "south", "tricks", "first_round"),
    [
        ("AQ", "xx", 2, "North finesses the Q"),
        ("AJ9", "xxx", 2, "North finesses the 9"),
        ("xxx", "KJT", 2, "South finesses the 10"),
        ("Axx", "QJT", 3, "South leads the 10 for a finesse"),
        ("KQJ", "xxx", 2, "North plays the J"),  # It only drives out the ace.
        ("Kx", "xx", 1, "North plays the K as an indirect finesse"),
        ("A872", "K63", 3, "North plays the 7"),  # A duck.
        ("AQJT98", "76543", 6, "North plays the A"),  # For the drop.
    ],
)
def test_a_finesse_is_called_one_and_no_other_play_is(north, south, tricks, first_round):
    said = PlanWords("en").first_round(plan_for(north, south, tricks))
    assert first_round in said
    assert ("finesse" in said) == ("finesse" in first_round)


@pytest.mark.parametrize(
    ("north", "south", "tricks", "case", "way"),
    [
        ("AJTxx", "xxxx", 4, "West plays 9/8 and East plays K/Q", "North finesses the J"),
        ("xxxx", "AJTxx", 4, "East plays 9/8 and West plays K/Q", "South finesses the J"),
        ("AJT", "xxx", 2, "East plays K/Q", "North finesses the J"),
        ("AKJT9", "5432", 5, "West plays 8/7/6 and East plays 8/7/6", "North plays the K"),
    ],
)
def test_the_likeliest_second_round_comes_first(north, south, tricks, case, way):
    plan = plan_for(north, south, tricks)
    first_case, first_way = PlanWords("en").second_round(plan)[0]
    assert case in first_case
    assert way in first_way
    assert first_round_counts(plan).total() == plan.share.count
