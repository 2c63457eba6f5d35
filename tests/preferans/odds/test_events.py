import random
from collections import Counter
from contextlib import suppress
from itertools import combinations

import pytest

from cardprob import InputError
from cardprob.core.logic import Not
from cardprob.preferans import Hand, Known, Suit, read_event, read_hand, suit_splits
from cardprob.preferans.odds import simplified
from cardprob.preferans.odds.layouts import LAYOUTS, layouts_against
from cardprob.preferans.rules.pack import PACK, SUITS
from cardprob.wording.preferans.events import EventWords, plain_text
from tests.preferans.answers import ANSWERS
from tests.preferans.random_events import is_true, random_event

HAND = read_hand("AKQ.AKQ.AQ9.AQ7")
HIDDEN = list(Hand(PACK) - HAND)


def late_in_a_deal(rng):
    """With half the cards played, every layout can be written out."""
    hand = Hand(rng.sample(PACK, 12))
    unseen = rng.sample(list(Hand(PACK) - hand), 20)
    left, right = rng.randint(4, 6), rng.randint(4, 6)
    played, hidden = ({*unseen[:left]}, {*unseen[left : left + right]}), unseen[left + right :]
    layouts = [({*cards}, {*hidden} - {*cards}) for cards in combinations(hidden, 10 - left)]
    return hand, played, hidden, layouts


@pytest.mark.parametrize("seed", range(30))
def test_chances_splits_and_working_against_every_layout(seed):
    rng = random.Random(seed)
    hand, played, hidden, layouts = late_in_a_deal(rng)
    allowed = []
    while not allowed:
        given, event = (random_event(rng, hidden, [*played[0], *played[1]]) for _ in range(2))
        allowed = [hands for hands in layouts if is_true(given, hands, played)]
    good = [hands for hands in allowed if is_true(event, hands, played)]
    known = Known(hand, given, left_played=Hand(played[0]), right_played=Hand(played[1]))
    assert (known.chance(event).count, known.chance(event).total) == (len(good), len(allowed))

    suits = rng.sample(SUITS, rng.randint(1, 4))
    lengths = Counter(
        tuple(tuple(sum(card.suit is suit for card in hand) for hand in hands) for suit in suits)
        for hands in allowed
    )
    assert {
        split.lengths: split.share.count for split in known.splits(suits, by_side=True)
    } == lengths

    def fits(row, hand):
        return all(
            len(hand.intersection(cards)) == taken for cards, taken in (*row.picks, row.pool)
        )

    rows = known.working(event)
    assert sum(row.layouts for row in rows) == len(good)
    for left, right in layouts:
        covering = sum(fits(row, left) + (row.mirrored and fits(row, right)) for row in rows)
        assert covering == ((left, right) in good)


@pytest.mark.pyodide
def test_the_solvers_layouts_are_picked_out_as_they_are_counted():
    rng, layouts = random.Random(1), layouts_against(HAND)
    for _ in range(15):
        event = random_event(rng, HIDDEN)
        where = layouts.where(event)
        assert int(where.sum()) == Known(HAND).chance(event).count
        for number in rng.sample(range(LAYOUTS), 10):
            assert where[number] == is_true(event, [{*hand} for hand in layouts.hands(number)])


@pytest.mark.pyodide
@pytest.mark.parametrize(
    ("hand", "text", "layouts", "rows"),
    [
        ("AKQ.AKQ.AKJ.AKQ", "♦Q is singleton or doubleton", 61490, 2),
        ("AKQ.AKQ.AQ9.AQ7", "♦K singleton or doubleton or ♦J 10 are bare", 74360, 2),
        ("AKQ.AKQ.AQ9.AQ7", "♦K ♥K in one hand", 87516, 1),
        ("AKQ.AKQ.AQ9.AQ7", "left has ♦K or left has ♦K", LAYOUTS // 2, 1),
        ("AKQ.AKQ.AQ9.AQ7", "left has ♦K or ♦J or ♦10 or ♦8 or ♦7", LAYOUTS - 3003, 5),
    ],
)
def test_known_counts_and_short_workings(hand, text, layouts, rows):
    known, event = Known(read_hand(hand)), read_event(text)
    working = known.working(event)
    assert known.chance(event).count == sum(row.layouts for row in working) == layouts
    assert len(working) <= rows
    estimate = known.simulate(event)[-1].chance
    assert abs(estimate.value - layouts / LAYOUTS) < 2 * estimate.margin


@pytest.mark.pyodide
def test_published_splits():
    for case in ANSWERS["one_suit_splits"]:
        found = {"{}-{}".format(*s.lengths[0]): s.share for s in suit_splits([case["missing"]])}
        assert found[case["split"]].count == case["layouts"]
        assert found[case["split"]].chance.value == pytest.approx(case["published"], abs=1e-4)
    joint = [[*("{}-{}".format(*n) for n in s.lengths), s.share.count] for s in suit_splits([5, 3])]
    assert joint == [list(case.values()) for case in ANSWERS["two_suit_splits_5_and_3"]]


@pytest.mark.parametrize("by_side", [False, True])
def test_the_formula_for_splits_agrees_with_counting(by_side):
    known = Known(HAND, left_played=read_hand("JT..."), right_played=read_hand(".7.."))
    formula = suit_splits([3, 4, 5], vacant=(8, 9), by_side=by_side)
    assert known.splits([Suit.SPADES, Suit.CLUBS, Suit.HEARTS], by_side=by_side) == formula


def test_an_event_in_words_reads_back_in_every_language():
    rng = random.Random(2)
    for _ in range(120):
        event = random_event(rng, HIDDEN, played=[PACK[0]])
        assert len(text := plain_text(event)) > 500 or read_event(text) == event, text
        for text in (EventWords(language).event(event) for language in ("en", "ru")):
            assert len(text) > 500 or read_event(text) == simplified(event), text


def test_an_event_with_fewer_denials_is_true_of_the_same_layouts():
    rng = random.Random(4)
    for _ in range(150):
        event, left = Not(random_event(rng, HIDDEN)), set(rng.sample(HIDDEN, 10))
        hands = left, set(HIDDEN) - left
        assert is_true(simplified(event), hands) == is_true(event, hands)


@pytest.mark.parametrize(
    ("text", "english", "russian"),
    [
        ("not someone has any suit = 0", "neither has any void", "ни у кого нет ренонса"),
        ("not left has s >= 4", "left has at most 3 spades", "у левого максимум 3 пики"),
        ("each has not c = 0", "each has 1+ club", "у каждого 1+ трефа"),
        ("not d 3-2", "♦ not 3-2", "♦ не 3-2"),
        ("neither has h >= 4", "neither has 4+ hearts", "ни у кого нет 4+ червей"),
        (
            "not left has any suit >= 6",
            "left has no suit of 6+ cards",
            "у левого нет масти длиной 6+",
        ),
        (
            "right has s = 0 and (Kc singleton or doubleton or third or fourth)",
            "right has no spades and ♣K with at most 3 guards",
            "у правого нет пик и (♣К четвёртый или короче)",
        ),
    ],
)
def test_an_event_is_shown_in_a_players_words(text, english, russian):
    said = [EventWords(language).event(read_event(text)) for language in ("en", "ru")]
    assert said == [english, russian]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (
            "the left defender has exactly ♥K x and at most three spades",
            "left has (exactly Kxh and s at most 3)",
        ),
        ("left has four or more hearts", "left has h at least 4"),
        ("у левого 4+ черв, у правого нет пик", "left has h at least 4 and right has s exactly 0"),
        ("у правого нет ♠9 или ренонс ♣", "right has (no 9s or c exactly 0)"),
        ("Кб Кч в одной руке", "Kd Kh in one hand"),
        ("♦В 10 бланковые", "J10d bare"),
        ("Кт третий или длиннее", "Kc third or longer"),
        ("s 4–1 | !(d 3:2 & R Th)", "s 4-1 or not (d 3:2 and right has 10h)"),
        ("either Kd and Kh or left Js", "someone has (Kd and Kh) or left has Js"),
        ("both red kings are in one hand", "Kd Kh in one hand"),
        ("Кб и Кч в разных руках", "Kd Kh apart"),
        ("у левого Кб и Кч в одной руке", "left has Kd Kh"),
        ("right has the king of diamonds", "right has Kd"),
        ("у правого К бубен и 9 пик", "right has (Kd and 9s)"),
        ("третья дама червей или бубновый туз справа", "Qh third or right has Ad"),
        ("пики 3-2 или 4-1", "s 3-2 or s 4-1"),
        ("пики не 5-0", "not s 5-0"),
        ("у левого 3 или 4 пики", "left has (s exactly 3 or s exactly 4)"),
        ("у левого 4♠ и 7♦", "left has (s exactly 4 and 7d)"),
        ("у левого 4 пики и Кб бланковый", "left has (s exactly 4 and Kd singleton)"),
        ("(у левого 4 пики) и Кб бланковый", "(left has s exactly 4) and Kd singleton"),
        ("l Js and (Kd bare or r Kh)", "left has Js and (Kd singleton or right has Kh)"),
        ("у левого нет Кб и Кч", "left has (no Kd and no Kh)"),
        ("у левого нет ♦К ♥К", "left has (no Kd and no Kh)"),
        ("у левого нет ни Кб, ни Кч", "left has (no Kd and no Kh)"),
        ("left has no Kd or Kh", "left has (no Kd and no Kh)"),
        ("left has neither Kd nor Kh", "left has (no Kd and no Kh)"),
        ("у левого нет короля бубен и есть Кч", "left has (no Kd and has Kh)"),
        ("у левого нет Кб и 4 пики", "left has (no Kd and s exactly 4)"),
        ("у левого нет 4 пик", "left has not s at least 4"),
        ("ни у кого нет 4 пик или 4 треф", "neither has (s at least 4 or c at least 4)"),
        ("ни у кого нет ♠ = 4", "neither has s exactly 4"),
        ("ни у кого нет ренонса", "neither has a suit exactly 0"),
    ],
)
def test_spellings(text, plain):
    assert plain_text(read_event(text)) == plain


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("left has ♦K and", "not finished"),
        ("(left has ♦K", "bracket is not closed"),
        ("left has ♦K)", r"“\)” is not understood"),
        ("left has __import__('os')", "“__import__.*” is not understood"),
        ("♠ 3-2 or ♥ >= 4", "who has “♥ >= 4”: left"),
        ("♦K ♥K singleton", "“♦K ♥K singleton” must name cards of one suit"),
        ("left has 4 heartz", "“4 heartz” is not understood"),
        ("left has ♠ > 8", "not understood"),
        ("left has no Kd and Kh", "whether “Kh” is denied too"),
        ("у левого нет пик и Кч", "whether “Кч” is denied too"),
        ("у левого нет 4 пик и 4 треф", "whether “4 треф” is denied too"),
        ("у левого 7 пик", "may be a card or a length"),
        ("у левого Кб и Кч бланковые", "“Кч бланковые” must name two cards"),
        ("Kd together", "must name two cards"),
        ("(" * 100, "no deeper than 12"),
        ("left ♦K or " * 50, "longer than 500"),
        ("♦Q singleton", "Qd is your own card"),
        ("♠ 4-0", "the defenders have 5"),
    ],
)
def test_faults_are_named_with_their_words(text, cause):
    with pytest.raises(InputError, match=cause):
        Known(HAND).chance(read_event(text))


@pytest.mark.parametrize(
    ("given", "left", "cause"),
    [
        ("left has ♦K and right has ♦K", "...", "impossible"),
        ("left has ♠J", "J...", "Js has been played"),
        ("♠ 3-2", "A...", "As is your own card"),
        ("♦ 3-2", "JT987.JT987..K", "only ten cards"),
    ],
)
def test_knowledge_that_cannot_be(given, left, cause):
    with pytest.raises(InputError, match=cause):
        Known(HAND, read_event(given), left_played=read_hand(left))


def test_no_text_ends_in_anything_but_a_chance_or_our_own_error():
    rng, known, read = random.Random(3), Known(HAND), 0
    words = (
        "left right or and not ( ) ♦K Jd ♠ h x xs Xh 10 4 3-2 >= + bare third longer exactly в т"
        " no нет ни , king red пик ренонс together"
    )
    for _ in range(2500):
        with suppress(InputError):
            text = rng.choice([" ", " ", ""]).join(rng.choices(words.split(), k=rng.randint(0, 4)))
            known.chance(read_event(rng.choice(["", "left "]) + text))
            read += 1
    assert read > 30
