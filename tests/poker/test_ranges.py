import random

import numpy as np
import pytest

from cardprob.core.errors import InputError
from cardprob.poker import Kind, Range, after_action, equity, make_up, read_hand, read_range
from cardprob.poker.kinds import draws
from cardprob.poker.ranges import CLASS_OF
from tests.poker.answers import ANSWERS


@pytest.mark.parametrize(("text", "seen", "count"), [*ANSWERS["ranges"], ("KTo+", "", 36)])
def test_combinations_with_blockers(text, seen, count):
    assert read_range(text).without(read_hand(seen)).combinations == count


def test_169_classes():
    sizes = read_range("random").by_class().reshape(13, 13)
    assert (np.trace(sizes), np.triu(sizes, 1).sum(), np.tril(sizes, -1).sum()) == (78, 312, 936)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("KTo+", "KTo,KJo,KQo"),
        ("66-99", "99 88;77,66"),
        ("JTs-87s", "JTs,T9s,98s,87s"),
        ("a2S – a4S", "A4s-A2s"),
        ("KA, 1010", "AKs,AKo,TT"),
        ("АКs, КК", "AKs,KK"),
        ("A♥️ K♥️", "AhKh"),
        ("AA:0,5,KK:50%,QQ : .5,22", "QQ+:0.5,22"),
        ("AA:0, 22", "22"),
        ("AA:1,99", "AA,99"),
        ("любая", "any two"),
        ("AXs, Kx", "A2s+,K2+"),
        ("44-, A2-A4s", "22,33,44,A2s,A3s,A4s"),
        ("AKhh", "AhKh"),
    ],
)
def test_ranges_as_players_write_them(text, same):
    assert read_range(text) == read_range(same)


def test_a_range_prints_in_a_form_that_reads_back():
    rng = np.random.default_rng(0)
    for strays in (0, 0, 5, 1326):
        weights = rng.choice([0, 0.25, 1, 1], 169)[CLASS_OF]
        weights[rng.permutation(1326)[:strays]] = rng.choice([0, 0.001, 1], strays)
        assert read_range(str(Range.of(weights))) == Range.of(weights)
    assert str(read_range("AA,KK,A3s,A2s,KQo,KJo,55")) == "KK+,55,A3s-A2s,KJo+"


@pytest.mark.parametrize(
    "text", ["AAs", "AK-Q9", "AKs-AJo", "AA-A2", "A", "AhKhQh", "AA:2", "AA:0,99", "AA:", ":", "ТТ"]
)
def test_a_misspelt_range_is_refused(text):
    with pytest.raises(InputError):
        read_range(text)


def test_no_text_breaks_the_reader():
    rng, read = random.Random(0), 0
    for _ in range(1500):
        text = "".join(rng.choices([*"AKT92so+-:,h ", "AK", "99", "0.5", "♠"], k=rng.randrange(7)))
        try:
            read += read_range(text).combinations <= 1326
        except InputError:
            continue
    assert read > 200


@pytest.mark.parametrize(
    ("hand", "board", "kind"),
    [
        ("AsAd", "Ks9h4h", Kind.OVERPAIR),
        ("QsQd", "KsKh4h", Kind.WEAK_PAIR),
        ("As4d", "KsKh4h", Kind.WEAK_PAIR),
        ("AsQd", "KsKh4h", Kind.NOTHING),
        ("Kd2d", "KsKh4h", Kind.THREE_OF_A_KIND),
        ("Kh2h", "Ks9h4h", Kind.TOP_PAIR),
        ("Kd9d", "Ks9h4h", Kind.TWO_PAIR),
        ("Ah2c", "Kh9h4h", Kind.FLUSH_DRAW),
        ("As2c", "Kh9h4h7h", Kind.NOTHING),
        ("JsTd", "9h8c2d", Kind.STRAIGHT_DRAW),
        ("Js7d", "9hTcKd", Kind.STRAIGHT_DRAW),
        ("As2d", "3h4cKd", Kind.GUTSHOT),
        ("2s3d", "9hTcJdQs", Kind.NOTHING),
        ("JsTd", "9h8c2d2s3s", Kind.NOTHING),
        ("AsAd", "5c6d7h8s9c", Kind.NOTHING),
        ("Ts2d", "5c6d7h8s9c", Kind.STRAIGHT),
        ("As2d", "7c7d7h7s", Kind.NOTHING),
    ],
)
def test_only_what_the_hole_cards_add_counts(hand, board, kind):
    assert make_up(read_range(hand), read_hand(board))[kind] == 1


def test_a_make_up_counted_by_hand():
    board = read_hand("Ks9h4h")
    kinds = make_up(read_range("random"), board)
    assert (sum(kinds.values()), kinds[Kind.THREE_OF_A_KIND], kinds[Kind.TWO_PAIR]) == (1176, 9, 27)
    assert draws(read_range("random"), board)[Kind.FLUSH_DRAW] == 55


def test_the_equity_before_an_action_is_the_mean_of_those_after_it_and_without_it():
    hero, board = read_hand("KdQd"), read_hand("Ks9h4h")
    prior, rng = read_range("22+,A2s+,KT+,QJs:0.5").without(hero | board), random.Random(0)
    chances = {kind: rng.random() for kind in Kind}
    parts = [
        after_action(prior, board, {k: abs(side - p) for k, p in chances.items()})
        for side in (0, 1)
    ]

    def weighed(holdings):
        return (
            holdings.combinations
            * equity([hero, holdings], board=board).result().players[0].equity.value
        )

    assert sum(map(weighed, parts)) == pytest.approx(weighed(prior))
    with pytest.raises(InputError, match="ever takes"):
        after_action(prior, board, {Kind.FLUSH: 1})
