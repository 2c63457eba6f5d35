import random
import re
from itertools import pairwise, product

import numpy as np
import pytest

from cardprob.core.errors import InputError
from cardprob.core.workers import perform
from cardprob.poker import (
    Hand,
    Kind,
    Range,
    after_action,
    equity,
    make_up,
    other_readings,
    read_hand,
    read_range,
)
from cardprob.poker.kinds import draws
from cardprob.poker.order import ORDER
from cardprob.poker.pots.sampling import Batch
from cardprob.poker.pots.table import Table
from cardprob.poker.ranges import CLASS_OF, CLASSES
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
        ("KcQc-Kc9c,7d7c+", "KcQc,KcJc,KcTc,Kc9c,7d7c,8d8c,9d9c,TdTc,JdJc,QdQc,KdKc,AdAc"),
        ("KcTc+, AhQd+", "KcTc,KcJc,KcQc,AhQd,AhKd"),
        ("9cKc-QcKc", "K♣ Q♣ - K♣ 9♣"),
        ("♣K♣J+", "KJcc+"),
        ("7c7d-9d9c", "7d7c,8d8c,9d9c"),
        ("9h8d-7h6d", "9h8d,8h7d,7h6d"),
        ("3s3h-, As3s-", "3s3h,2s2h,As3s,As2s"),
        ("A5hh-A4hh:0.5", "[50]Ah5h, Ah4h[/50]"),
        ("4hxh, 3d*d, 3Xss", "4h3h,4h2h,3d2d,3s2s"),
        ("KcQc-Jc, A5s-4s, K3-2o, AsKs-Qs", "KcQc,KcJc,A5s,A4s,K3o,K2o,AsKs,AsQs"),
        ("*", "random"),
        ("Kx+", "A2+,K2+"),
        ("Qxs+ Axo+", "A2+,K2s+,Q2s+"),
        ("22+ 2x+", "random"),
        ("96s+86s+", "98s-96s,87s,86s"),
        ("AA, [50]KK, QQ[/50],[12,5]JJ[/12,5] TT", "AA,TT,KK-QQ:0.5,JJ:0.125"),
        ("[ 50% ] AhKh, QQ:0.1 [/]", "AhKh:0.5,QQ:0.1"),
        ("AA @ 50,KK@37,5, QQ@25%,JJ@100,99,88@0.5", "AA:0.5,KK:0.375,QQ:0.25,JJ,99,88:0.005"),
        ("AA (50%), KK", "AA:0.5,KK"),
        ("{ 22+,\r\nA2s+ }", "22+,A2s+"),
        ("[QQ+, AKs]", "QQ+, AKs."),
        ("Топ 2,5 %", "top2.5%"),
        ("2%-3%", "TT-88"),
        ("2-3%:0.5", "TT-88:0.5"),
        ("top 3%, 22", "88+,22"),
        ("3%, AA:0", "KK-88"),
        ("100%, AA:0.5", "random,AA:0.5"),
        ("100.0%, Any two,", "ATC"),
        ("5,9%, 22+", "22+"),
    ],
)
def test_ranges_as_players_write_them(text, same):
    assert read_range(text) == read_range(same)


@pytest.mark.parametrize(
    ("text", "count"),
    [("22+ Kx+", 446), ("[77.0]22[/77.0]", 4.62), ("AA,KK@50", 9), ("Tc9d: 1.005", 1), ("0%", 0)],
)
def test_ranges_as_programs_export_them(text, count):
    assert read_range(text).combinations == pytest.approx(count)


@pytest.mark.parametrize("span", ["KQ-K9", "A2+", "T9-54", "J8-63", "Q7-", "9x", "Qx+"])
def test_a_span_in_every_two_suits_is_the_whole_span(span):
    def in_suits(first, second):
        return re.sub(r"(\w)(\w)", rf"\g<1>{first}\g<2>{second}", span)

    parts = [read_range(in_suits(*suits)).weights for suits in product("shdc", repeat=2)]
    assert Range.of(sum(parts)) == read_range(span)


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("JTs+", "JTs,QJs,KQs,AKs"),
        ("22+, qjo+:0.5", "QJo,KQo,AKo"),
        ("KhQh+", "KhQh,AhKh"),
        ("54s-", "54s,43s,32s"),
    ],
)
def test_a_name_that_programs_read_differently_is_pointed_out(text, other):
    (reading,) = other_readings(text)
    assert read_range(reading.taken) == read_range(reading.name)
    assert read_range(reading.other) == read_range(other)


@pytest.mark.parametrize("text", ["AKs+", "J9s+", "TT+", "JTs-87s", "Kx+", "A2s+,KTs+,QJs+", "5%"])
def test_a_range_with_one_reading_gets_no_remark(text):
    assert other_readings(text) == []


def test_a_chart_gives_its_own_size():
    chart = "65.6%, 22+ Qx+ J2s+ J5o+ T3s+ T6o+ 95s+ 97o+ 85s+ 87o 75s+ 65s 54s"
    assert round(read_range(chart).combinations / 13.26, 1) == 65.6


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("10%, AA", "not the size of the range"),
        ("120%", "more than all"),
        ("KcQc-Kd9d", "not part of a range"),
        ("KcQc-Kc9d", "not part of a range"),
        ("KcQc-K9s", "not part of a range"),
        ("7d7d+", "not part of a range"),
        ("77s", "not part of a range"),
        ("77o+", "not part of a range"),
        ("Ax-Kx", "not part of a range"),
        ("AA@0.5", "a share or a percentage"),
        ("[0.5]AA[/0.5]", "a share or a percentage"),
        ("[50]AA,KK", r"“\[50\]” has no pair"),
        ("[50]AA[/25]", "has no pair"),
        ("AA[/50]", "has no pair"),
        ("AA@150", "from 0 to 1"),
        ("AA:1.1", "from 0 to 1"),
        ("AA@", "from 0 to 1"),
        ("AA:%", "“AA:%” must be from 0 to 1"),
        ("AA:1e-13", "“1e-13” is too large or too small"),
        ("AA:half", "“half” is not a number"),
    ],
)
def test_an_unclear_range_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_range(text)


def test_the_best_hands_grow_by_whole_classes():
    ranges = [read_range(f"{percent}%") for percent in range(101)]
    assert all(abs(each.combinations - 13.26 * n) <= 6 for n, each in enumerate(ranges))
    assert all((a.weights <= b.weights).all() for a, b in pairwise(ranges))
    assert sorted(ORDER) == sorted(CLASSES)


def test_the_order_is_by_equity_against_a_random_hand():
    """The benchmark counts all of it exactly."""

    def share(name):
        table = Table((read_range(name), read_range("random")), Hand(), Hand(), 2)
        results = perform(Batch(table, 30_000, (0, 0))).results[0]
        return np.average([0, 1, 0.5], weights=results)

    assert all(a > b for a, b in pairwise(map(share, ORDER[::21])))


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
    for _ in range(2000):
        text = "".join(
            rng.choices([*"AKT92so+-:,h x@%[", "AK", "99", "0.5", "♠"], k=rng.randrange(7))
        )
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


@pytest.mark.pyodide
def test_a_make_up_counted_by_hand():
    board = read_hand("Ks9h4h")
    kinds = make_up(read_range("random"), board)
    assert (sum(kinds.values()), kinds[Kind.THREE_OF_A_KIND], kinds[Kind.TWO_PAIR]) == (1176, 9, 27)
    assert draws(read_range("random"), board)[Kind.FLUSH_DRAW] == 55


@pytest.mark.pyodide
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
    with pytest.raises(InputError, match="ever bets"):
        after_action(prior, board, {Kind.FLUSH: 1})


def test_a_range_may_have_words():
    typed = "pocket pairs, AK suited, A10 offsuit, KTs +, QJs"
    assert read_range(typed) == read_range("22+,AKs,ATo,KTs+,QJs")
