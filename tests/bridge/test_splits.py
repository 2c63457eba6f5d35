from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from cardprob.bridge import Seat, card_places, compare_lines, read_line, read_vacant, suit_splits
from cardprob.core.errors import InputError
from tests.bridge.answers import ANSWERS, fraction


@pytest.mark.pyodide
@pytest.mark.parametrize(("missing", "expected"), ANSWERS["splits"].items())
def test_the_published_splits(missing, expected):
    found = {
        "{}-{}".format(*s.lengths[0]): [fraction(s.share), s.combinations, fraction(s.each)]
        for s in suit_splits([int(missing)])
    }
    assert found == {name: [*map(Fraction, figures)] for name, figures in expected.items()}


@pytest.mark.parametrize(("missing", "west"), ANSWERS["vacant"].items())
def test_splits_with_vacant_places(missing, west):
    splits = suit_splits([int(missing)], vacant=(11, 6), by_side=True)
    found = {split.lengths[0][0]: fraction(split.share) for split in splits}
    assert [found.get(n, 0) for n in range(len(west))] == [*map(Fraction, west)]


@pytest.mark.pyodide
@pytest.mark.parametrize("vacant", [(6, 6), (8, 3), (2, 9), (0, 9)])
def test_two_suits_lines_and_a_card_against_every_layout(vacant):
    first, second = {0, 1, 2, 3}, {4, 5, 6}
    layouts = [set(west) for west in combinations(range(sum(vacant)), vacant[0])]
    lengths = Counter((len(west & first), len(west & second)) for west in layouts)
    splits = suit_splits([4, 3], vacant=vacant, by_side=True)
    assert {(s.lengths[0][0], s.lengths[1][0]): s.share.count for s in splits} == lengths

    shares = compare_lines(read_line("3-1"), read_line("2:1,0:3"), vacant=vacant)
    works = [(a in (1, 3), b in (0, 2)) for a, b in lengths.elements()]
    expected = [*map(sum, zip(*works, strict=True)), sum(map(any, works)), sum(map(all, works))]
    assert [share.count for share in shares] == expected

    holders = Counter(
        (Seat.WEST, len(w & first)) if 0 in w else (Seat.EAST, len(first - w)) for w in layouts
    )
    for seat, shares in card_places(4, vacant=vacant).items():
        assert [share.count for share in shares] == [holders[seat, n] for n in (1, 2, 3, 4)]


def test_one_combination_has_no_single_chance_where_the_sides_differ():
    uneven = {s.lengths[0]: s.each for s in suit_splits([4], vacant=(11, 6))}
    assert uneven[3, 1] is None
    assert fraction(uneven[2, 2]) == Fraction(11 * 10 * 6 * 5, 17 * 16 * 15 * 14)


@pytest.mark.parametrize(
    "text",
    [
        "11 6",
        "11,6",
        "East has seven spades, West two",
        "у Востока 7 пик, у Запада 2",
        "West 2♠; East 4♠ and 3♥",
    ],
)
def test_vacant_places_as_players_say_them(text):
    assert read_vacant(text) == (11, 6)


@pytest.mark.parametrize(
    ("read", "cause"),
    [
        (lambda: read_vacant("North has 3 spades"), "“North” is not understood"),
        (lambda: read_vacant("7 spades"), "“7” is not understood"),
        (lambda: read_vacant("East 9 spades, 5 hearts"), "from 0 to 13"),
        (lambda: read_vacant("West 7 spades, East 7"), "more than 13 cards"),
        (lambda: read_line("5-3,4-2"), "not splits of one suit"),
        (lambda: read_line(""), "not splits of one suit"),
        (lambda: suit_splits([8, 6], vacant=(7, 6)), "14 missing cards do not fit into 13"),
    ],
)
def test_an_error_names_its_cause(read, cause):
    with pytest.raises(InputError, match=cause):
        read()
