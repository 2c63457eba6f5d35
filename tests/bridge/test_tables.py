from math import factorial

import pytest

from cardprob import bridge
from cardprob.bridge import Known, Seat, read_condition, read_hand
from tests.bridge.answers import ANSWERS


@pytest.mark.pyodide
def test_points_and_losers():
    assert list(bridge.points().counts) == ANSWERS["points"]
    assert list(bridge.losers().counts) == ANSWERS["losers"]
    assert list(bridge.losers(loose=True).counts) == ANSWERS["loose_losers"]
    assert bridge.points().between(12, 19).value == 76010463 / 227766700


@pytest.mark.pyodide
def test_all_39_patterns_from_the_likeliest():
    found = {
        "-".join(map(str, p.lengths)): [p.share.count, p.arrangements] for p in bridge.patterns()
    }
    assert found == ANSWERS["patterns"]
    assert [*found.values()] == [*ANSWERS["patterns"].values()]


@pytest.mark.parametrize(("loose", "name"), [(False, "types"), (True, "loose_types")])
def test_hand_types_by_both_definitions(loose, name):
    types = bridge.hand_types(any_second_suit=loose)
    assert {kind: share.count for kind, share in types.items()} == ANSWERS[name]


@pytest.mark.parametrize("name", ["longest", "shortest"])
def test_longest_and_shortest_suit(name):
    counts = getattr(bridge, f"{name}_suit")().counts
    assert {str(n): count for n, count in enumerate(counts) if count} == ANSWERS[name]


@pytest.mark.pyodide
def test_the_numbers_of_deals():
    assert bridge.deals() == factorial(52) // factorial(13) ** 4
    assert [str(bridge.deals(small)) for small in range(1, 14)] == ANSWERS["deals"]


@pytest.mark.parametrize(
    ("hand", "standard", "loose"),
    [("AKQJT98765432...", 0, 0), (".Q.Q2.AKQJT98765", 3, 1), ("K.AQ.Q32.5432987", 7, 5)],
)
def test_a_void_has_no_losers_and_a_short_queen_saves_none(hand, standard, loose):
    known = Known({Seat.NORTH: read_hand(hand)})
    share = known.chance(read_condition(f"{standard} losers and {loose} loose losers"))
    assert share.count == share.total
