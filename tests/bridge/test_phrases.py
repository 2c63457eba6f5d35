"""Fits, openings and neighbouring words, as players say them."""

from math import comb

import pytest

from cardprob.bridge import Known, Seat, read_condition, read_hand
from cardprob.core.errors import InputError
from cardprob.wording.bridge.conditions import ConditionWords

SOUTH = {Seat.SOUTH: read_hand("KJ975.K4.Q83.762")}
OPPOSITE_1NT = Known(SOUTH, read_condition("partner opened 1NT"))
FIT, FIVE_THREE, NO_MAJOR = 326_414_797, 217_308_087, 395_424_810
NO_NT = "not (balanced and (15-17 or 20-21))"

COUNTS = {
    FIT: (
        "an eight-card spade fit; 8+ spade fit; we have an eight-card spade fit; spade fit; "
        "an 8 card fit in spades; at least an 8-card ♠ fit; a fit of 8 cards in spades; "
        "an 8 or more card spade fit; a fit in spades of 8 or more cards; major fit; "
        "an eight-card spade fit or better; a spade or heart fit; a fit in spades or hearts; "
        "a fit in either major; фит в пиках от 8 карт; восьмикартный фит в пиках или червах; "
        "an eight-card major-suit fit; a fit in a major; фит 8 карт в пиках; пиковый фит; "
        "восьмикарточный фит в пиках; 8-карточный пиковый фит; у нас фит в пиках 8+; "
        "фит из восьми карт в пике; мажорный фит; есть фит в мажоре; фит 8+ пик"
    ),
    FIVE_THREE: (
        "5-3 fit in spades; a 3-5 spade fit; фит 5-3 в пиках; пиковый фит 5-3; we have 5-3 in ♠; "
        "exactly an eight-card spade fit; фит ровно 8 карт в пиках; a 5-3 major fit; "
        "a five-three fit in spades"
    ),
    NO_MAJOR: (
        "no 5 card major; without a five-card major; нет пятикарточного мажора; "
        "без 5 карт в мажоре; no 5+ major; нет мажорной пятёрки; без пятёрки в мажоре"
    ),
    458_795_547 - FIT: "no spade fit; no 8-card fit in spades; нет фита в пиках; без пикового фита",
}


@pytest.mark.parametrize(
    ("text", "count"), [(text, n) for n, texts in COUNTS.items() for text in texts.split("; ")]
)
def test_fits_opposite_a_strong_no_trump(text, count):
    share = OPPOSITE_1NT.chance(read_condition(text))
    assert (share.count, share.total) == (count, 458_795_547)


def test_fits_by_formula():
    def north_has(*spades):
        return sum(comb(8, n) * comb(31, 13 - n) for n in spades)

    for text, spades in [
        ("a nine-card spade fit", range(4, 9)),
        ("an 8 or 9 card spade fit", (3, 4)),
        ("8-9 card fit in spades", (3, 4)),
        ("a 5-2 spade fit", (2,)),
        ("a 4-4 spade fit", ()),
    ]:
        assert Known(SOUTH).chance(read_condition(text)).count == north_has(*spades), text


def test_a_split_is_of_the_defenders():
    known = Known(SOUTH | {Seat.NORTH: read_hand("AQ2.A32.K42.AK43")})
    for text in ("spades break 3-2", "a 2-3 spade split", "пики лежат 3-2", "they have 3-2 spades"):
        assert known.chance(read_condition(text)).count == 2 * comb(5, 3) * comb(21, 10)


@pytest.mark.parametrize(
    ("idiom", "plainly"),
    [
        ("a 1NT opening", "balanced and 15-17"),
        ("партнёр открыл 1БК", "balanced and 15-17"),
        ("opened 1NT (12-14)", "balanced and 12-14"),
        ("opened a 14-16 1NT", "balanced and 14-16"),
        ("opens two no trump", "balanced and 20-21"),
        ("opened 1♠", f"12-21 and shape for 1♠ and {NO_NT}"),
        ("opened one heart", f"12-21 and расклад для 1♥ and {NO_NT}"),
        ("открылся 1 пика", f"12-21 and shape for 1♠ and {NO_NT}"),
        ("opened 1D", f"12-21 and shape for 1♦ and {NO_NT}"),
        ("opened 2 clubs", "22+"),
        ("a weak two in hearts", "6-10 and 6 hearts"),
        ("opened 3♣", "6-10 and 7 clubs"),
        ("opened with 1♠", f"12-21 and shape for 1♠ and {NO_NT}"),
        ("opened with 3 spades", "3 spades"),
        ("opened 4 spades 4 hearts", "4 spades and 4 hearts"),
        ("a fit in spades or hearts 5+", "3+ spades or 5+ hearts"),
        ("opened 5+ spades", "5+ spades"),
        ("singleton ace of spades", "♠A and 1 spade"),
        ("дама пик синглет", "♠Q and 1 spade"),
        ("singleton Kh", "♥K and 1 heart"),
        ("♠KQ doubleton", "♠KQ and 2 spades"),
        ("singleton spade 12+", "1 spade and 12+ points"),
        ("11-13 spades 5+", "11-13 points and 5+ spades"),
        ("15-17 controls 5+", "15-17 points and 5+ controls"),
        ("6+ spades 5-10", "6+ spades and 5-10 points"),
        ("any 6+ suit", "longest suit 6+"),
        ("no five-card suit", "longest suit 4"),
        ("north south 25+", "north 16+"),
        (
            "double fit",
            "♠ 3+ and (♥ 6+ or ♦ 5+ or ♣ 5+) or ♥ 6+ and (♦ 5+ or ♣ 5+) or ♦ 5+ and ♣ 5+",
        ),
        ("10-12 фит в пиках", "10-12 points and 3+ spades"),
        ("fit in spades 12+ points", "3+ spades and 12+ points"),
        ("5 пик и меньше 3 червей", "5 spades and 0-2 hearts"),
        ("5 пик или больше 3 червей", "5 spades or 4+ hearts"),
        ("12 очков или больше 7 потерь", "12+ points and 7 losers"),
    ],
)
def test_idioms(idiom, plainly):
    known = Known(SOUTH) if "fit" in idiom or "фит" in idiom or "south" in idiom else Known()
    assert known.chance(read_condition(idiom)) == known.chance(read_condition(plainly))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_what_was_read_is_spelt_out_and_reads_back(language):
    for text in (
        "opened 1♣",
        "opened 1♥",
        "west opened 1NT",
        "no 4-4 major fit",
        "no 5 card minor",
    ):
        said = ConditionWords(language).condition(read_condition(text))
        assert read_condition(said) == read_condition(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("partner has a 3-card fit in spades", "both hands"),
        ("a king singleton", "one statement or two"),
        ("1+ void", "one statement or two"),
        ("12+ points 4-5", "one statement or two"),
        ("not 15-17 balanced", "one statement or two"),
        ("8-9 fit", "one statement or two"),
        ("balanced 15-17 or 20-22", "grouped two ways"),
        ("15-17 or 20-22 balanced", "grouped two ways"),
        ("12+ points 5+ spades or 5+ hearts", "grouped two ways"),
        ("west north ♠K", "Nothing is said of “west”"),
        ("spades 3-3", "whose split"),
        ("no major", "not understood"),
        ("5-5 major", "not understood"),
        ("opened 3NT", "no usual range"),
        ("opened 5♣", "no usual range"),
        ("we opened 1♠", "one hand only"),
    ],
)
def test_what_can_be_heard_two_ways_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_condition(text)


BIDS = ("1♣", "1♦", "1♥", "1♠", "1NT", "2NT")


@pytest.mark.parametrize(
    ("hand", "bid"),
    [
        ("A2.K2.AQJ432.432", "1♦"),
        ("AKJ32.AQ5432.2.2", "1♥"),
        ("AKJ32.AQ432.32.2", "1♠"),
        ("AKJ32.2.2.AQ5432", "1♣"),
        ("AK32.Q32.K32.J32", "1♣"),
        ("AK32.Q432.KJ2.32", "1♦"),
        ("AK2.Q2.K432.J432", "1♦"),
        ("AK32.Q32.K32.A32", "1NT"),
        ("AK32.AQ2.K32.A32", "2NT"),
        ("AK32.KQ2.K32.A32", "1♣"),
    ],
)
def test_a_hand_has_one_opening(hand, bid):
    known = Known({Seat.NORTH: read_hand(hand)})
    assert [b for b in BIDS if known.chance(read_condition(f"opened {b}")).count] == [bid]


def test_the_openings_share_out_all_hands_of_12_to_21_points():
    counts = [Known().chance(read_condition(f"opened {bid}")).count for bid in BIDS]
    assert sum(counts) == Known().chance(read_condition("12-21")).count
