"""Counting and dealing, against plain Python over every deal of a small ending."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

from cardprob.bridge import Hand, Known, Seat, read_condition, read_hand
from cardprob.bridge.measures import Kind, Measure
from cardprob.bridge.pack import PACK, SUITS
from cardprob.core.errors import InputError
from cardprob.core.logic import And, leaves
from cardprob.wording.bridge.conditions import ConditionWords
from tests.bridge.answers import fraction

SIDES = {"north": "N", "east": "E", "south": "S", "west": "W", "we": "NS", "they": "EW"}


def points(cards):
    return sum(max(card.rank - 10, 0) for card in cards)


def losers(cards):
    suits = ([card.rank for card in cards if card.suit == suit] for suit in SUITS)
    return sum(top not in ranks for ranks in suits for top in (14, 13, 12)[: len(ranks)])


def shape(cards):
    return [sum(card.suit == suit for card in cards) for suit in SUITS]


def statement(rng, sides, example):
    """A text and its meaning, chosen so that it is nearly true of the example deal."""
    who, suit = rng.choice(sides), rng.choice(SUITS)
    seats, card = SIDES[who], rng.choice(PACK)
    measures = {
        "points": points,
        "losers": losers,
        "aces": lambda cards: sum(card.rank == 14 for card in cards),
        "controls": lambda cards: sum(max(card.rank - 12, 0) for card in cards),
        suit.symbol: lambda cards: sum(card.suit == suit for card in cards),
        f"points in {suit.symbol}": lambda cards: points(c for c in cards if c.suit == suit),
    }
    lengths = shape(example[seats[0]])
    shapes = {
        "balanced": lambda cards: sorted(shape(cards))[:2] >= [2, 3],
        "-".join(map(str, lengths)): lambda cards: sorted(shape(cards)) == sorted(lengths),
        f"{lengths[0]}=x={lengths[2]}=x": lambda cards: shape(cards)[::2] == lengths[::2],
        "longest suit 5+": lambda cards: max(shape(cards)) >= 5,
        "singleton": lambda cards: 1 in shape(cards),
        card.suit.symbol + card.rank.letter: lambda cards: card in cards,
    }
    if len(seats) == 1 and rng.random() < 0.4:
        text, test = rng.choice([*shapes.items()])
        return f"{who} {text}", lambda deal: test(deal[seats])
    unit, measure = rng.choice([*measures.items()])

    def value(deal):
        return sum(measure(deal[seat]) for seat in seats)

    least, most = max(value(example) - rng.randrange(2), 0), value(example) + rng.randrange(3)
    return f"{who} {unit} {least}-{most}", lambda deal: least <= value(deal) <= most


def condition(rng, sides, example, depth=2):
    if not depth or rng.random() < 0.2:
        return statement(rng, sides, example)
    (a, first), (b, second) = (condition(rng, sides, example, depth - 1) for _ in range(2))
    return rng.choice(
        [
            (f"({a} and {b})", lambda deal: first(deal) and second(deal)),
            (f"({a} or {b})", lambda deal: first(deal) or second(deal)),
            (f"not {a}", lambda deal: not first(deal)),
        ]
    )


def ending(rng, places):
    """The cards seen in each hand, and every way to deal the others."""
    cards = rng.sample(PACK, 52)
    seen = {seat: cards[13 * n + places[n] : 13 * n + 13] for n, seat in enumerate(Seat)}

    def deals(seats, rest):
        if not seats:
            yield {}
            return
        for drawn in combinations(rest, 13 - len(seen[seats[0]])):
            for others in deals(seats[1:], [card for card in rest if card not in drawn]):
                yield {seats[0]: [*seen[seats[0]], *drawn], **others}

    unseen = [card for n in range(4) for card in cards[13 * n : 13 * n + places[n]]]
    return {seat: Hand(cards) for seat, cards in seen.items()}, list(deals(list(Seat), unseen))


def question(seed, places, sides):
    rng = random.Random(seed)
    hands, deals = ending(rng, places)
    agreeing = []
    while not agreeing:
        (given, holds), (event, happens) = (condition(rng, sides, rng.choice(deals)) for _ in "12")
        agreeing = [deal for deal in deals if holds(deal)]
    chance = Fraction(sum(map(happens, agreeing)), len(agreeing))
    return Known(hands, read_condition(given)), read_condition(event), agreeing, chance


@pytest.mark.pyodide
@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize(
    ("places", "sides"), [((4, 2, 0, 2), ["north", "south", "we"]), ((0, 5, 0, 4), [*SIDES])]
)
def test_exact_chances(seed, places, sides):
    known, event, agreeing, chance = question(seed, places, sides)
    assert fraction(known.chance(event)) == chance
    seat = Seat.NORTH if places[0] else Seat.WEST
    spread = known.spread((seat,), Measure(Kind.POINTS))
    assert {n: Fraction(count, spread.total) for n, count in enumerate(spread.counts) if count} == {
        n: Fraction(count, len(agreeing))
        for n, count in Counter(points(d[seat]) for d in agreeing).items()
    }


@pytest.mark.pyodide
@pytest.mark.parametrize("seed", range(12))
def test_what_two_hidden_partners_hold_together_is_exact_but_for_their_losers(seed):
    places, side = ((2, 2, 1, 2), "we") if seed % 2 else ((3, 2, 0, 2), "they")
    known, event, _, chance = question(seed, places, [side])
    kinds = {each.measure.kind for each in leaves(And((event, known.given)))}
    share = known.chance(event)
    assert share is None if Kind.LOSERS in kinds else fraction(share) == chance


@pytest.mark.pyodide
def test_a_side_has_a_fit_unless_all_its_suits_are_of_seven_cards_or_fewer():
    no_fit = 4 * comb(13, 7) ** 3 * comb(13, 5) + 6 * comb(13, 7) ** 2 * comb(13, 6) ** 2
    share = Known().chance(read_condition("do we have a fit?"))
    assert (share.count, share.total) == (comb(52, 26) - no_fit, comb(52, 26))


@pytest.mark.parametrize("seed", range(10))
def test_sampled_chances_and_deals(seed):
    known, event, agreeing, chance = question(seed, (2, 2, 1, 2), [*SIDES])
    sample = known.sample(event, size=2000, keep=50, seed=seed).result()
    assert abs(sample.chance.value - chance) <= 2 * sample.chance.margin
    possible = {tuple(map(Hand, deal.values())) for deal in agreeing}
    assert len(sample.deals) == 50
    assert {tuple(deal.values()) for deal in sample.deals} <= possible


def test_every_deal_is_dealt_equally_often():
    hands, deals = ending(random.Random(1), (2, 1, 1, 1))
    dealt = Known(hands).sample(size=6000, keep=6000).result().deals
    counts = Counter(tuple(deal.values()) for deal in dealt)
    assert len(counts) == len(deals) == 60
    assert sum((n - 100) ** 2 / 100 for n in counts.values()) < 98  # Chi-squared, 59 degrees, 0.1%.


@pytest.mark.pyodide
def test_the_whole_pack():
    assert Known().chance(read_condition("balanced 15-17")).count == 30_897_212_184
    known = Known({Seat.SOUTH: read_hand("KJ975.K4.Q83.762")}, read_condition("balanced 15-17"))
    fit = read_condition("we have 8+ spades")
    sampled = known.sample(fit, size=20_000).result().chance
    assert sampled.low < known.chance(fit).chance.value < sampled.high


@pytest.mark.pyodide
def test_several_hidden_hands_are_sampled_and_a_seed_repeats_them():
    known, fit = Known(), read_condition("we have a 4-4 spade fit")
    assert known.chance(fit) is None
    first, again, other = (known.sample(fit, size=500, keep=1, seed=s).result() for s in (1, 1, 2))
    assert first == again
    assert first.deals != other.deals


def test_a_condition_that_is_too_rare_says_so():
    sample = (
        Known(given=read_condition("13 spades")).sample(read_condition("east 5 hearts")).result()
    )
    assert sample.chance is None
    assert "too rare" in str(sample.shortage)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_condition_in_words_reads_back(language):
    rng = random.Random(3)
    example = ending(rng, (0, 0, 0, 0))[1][0]
    texts = [condition(rng, [*SIDES], example)[0] for _ in range(60)]
    texts += [
        "no ♠KQ and east ♥AT2",
        "2+ kings",
        "0-1 aces in clubs",
        "semi-balanced",
        "loose losers < 7",
    ]
    for text in [*texts, "shortest suit <= 1", "unbalanced", "they 3 queens or 1 jack"]:
        said = ConditionWords(language).condition(read_condition(text))
        assert read_condition(said) == read_condition(text), said


@pytest.mark.parametrize(
    ("idiom", "plainly"),
    [
        ("12+ points, no singleton or void", "12+ points and shortest suit 2+"),
        ("нет синглета или ренонса", "shortest suit 2+"),
        ("a singleton or a void", "shortest suit <= 1"),
        ("singleton ♠K", "♠K and 1 spade"),
        ("has K♠ singleton", "♠K and 1 spade"),
        ("♠K singleton heart", "♠K and 1 heart"),
        ("♠AKxx", "♠AK and no ♠QJT and 4 spades"),
        ("15-17 spades 5+ hearts 4+", "points 15-17 and ♠ >= 5 and ♥ >= 4"),
        ("11-15 пики 5+", "points 11-15 and ♠ >= 5"),
        ("11-15 points 5-5", "11-15 points and 5-5-x-x"),
        ("5-7", "5-7 points"),
        ("spade void and doubleton heart", "0 spades and 2 hearts"),
        ("синглет пик, 5 карт в трефе", "1 spade and 5 clubs"),
        ("5 or 6 spades", "5-6 spades"),
        ("a 5 card major", "5+ spades or 5+ hearts"),
        ("any 4333", "4-3-3-3"),
        ("spades 5 hearts 4", "5 spades and 4 hearts"),
        ("the ace of spades and doesn't have ♥K", "♠A and not ♥K"),
        ("дама пик и нет туза треф", "♠Q and not ♣A"),
        ("an ace", "1+ aces"),
        ("12 points or more", "12+ points"),
        ("between 15 and 17 points", "15-17"),
        ("равномерный расклад, от 15 до 17 очков", "balanced 15-17"),
        ("у нас фит в пиках", "3+ spades"),
    ],
)
def test_idioms_mean_what_players_mean(idiom, plainly):
    known = Known({Seat.SOUTH: read_hand("87654.987.987.98")}) if "фит" in idiom else Known()
    assert known.chance(read_condition(idiom)) == known.chance(read_condition(plainly))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("north 15-17 pints", "“pints” is not understood"),
        ("we feel balanced", "“feel” is not understood"),
        ("we balanced", "one hand only"),
        ("5-5-5-x", "No hand of 13 cards"),
        ("17-15 points", "“17-15 points”"),
        ("balanced and", "not finished"),
        ("(" * 40, "deeper than"),
        ("no ♠K ♥Q", "whether “♥Q”"),
        ("12+ points, 5+ spades or 5+ hearts", "comma before “5\\+ spades”"),
        ("no void or ♠K", "whether “♠K”"),
        ("A♠ 2♠", "cards or a length"),
        ("38+ points", "impossible"),
        ("♠A and south ♠K", "impossible"),
    ],
)
def test_an_error_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Known({Seat.SOUTH: read_hand("A...")}, read_condition(text))
