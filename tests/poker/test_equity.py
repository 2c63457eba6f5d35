import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import prod

import numpy as np
import pytest

from cardprob.core.errors import InputError
from cardprob.core.workers import perform
from cardprob.poker import Hand, Range, equity, read_hand, read_range
from cardprob.poker.pack import PACK
from cardprob.poker.pots import odds
from cardprob.poker.pots.sampling import Batch
from cardprob.poker.pots.table import Table
from cardprob.poker.range_notation import read_player
from tests.poker import plain
from tests.poker.answers import ANSWERS


def job(players, board="", dead="", **options):
    return equity(
        [*map(read_player, players)], board=read_hand(board), dead=read_hand(dead), **options
    )


def cases():
    for case in ANSWERS["equity"]:
        long = (case["outcomes"] or 0) > 10**9
        yield pytest.param(
            case,
            id=" ".join([*case["players"], case["board"]])[:50],
            marks=[pytest.mark.slow] * long,
        )


@pytest.mark.parametrize("case", [*cases()])
def test_the_known_answers(case):
    omaha = len(case["players"][0]) == 8 and ":" not in case["players"][0]
    found = job(case["players"], case["board"], case["dead"], omaha=omaha, exact=True).result()
    assert found.exact
    assert case["outcomes"] in (None, found.outcomes)
    for player, shares in zip(found.players, case["shares"], strict=True):
        figures = [player.win.value, player.tie.value, player.equity.value]
        assert figures == pytest.approx([float(Fraction(share)) for share in shares], abs=1e-12)


def brute_force(options, board, unseen):
    """The weights of: all deals; a player's share, and category; and those with a card to come."""
    sums = Counter()
    for deal in product(*options):
        cards = [card for hole, _ in deal for card in hole]
        if len({*cards, *board}) < len(cards) + len(board):
            continue
        for coming in combinations([c for c in unseen if c not in cards], 5 - len(board)):
            values, weight = (
                [plain.value(hole, (*board, *coming)) for hole, _ in deal],
                prod(w for _, w in deal),
            )
            for card in (None, *coming):
                sums[card] += weight
                for n, value in enumerate(values):
                    sums[card, n] += weight * (value == max(values)) / values.count(max(values))
            for n, value in enumerate(values):
                sums[n, value[0]] += weight
    return sums


@pytest.mark.parametrize("omaha", [False, True])
@pytest.mark.parametrize(
    ("players", "dealt"), [(2, 0), (2, 1), (3, 2), (2, 3), (3, 3), (2, 4), (2, 5)]
)
def test_every_method_against_brute_force_in_a_short_pack(players, dealt, omaha):
    rng, hole = random.Random(10 * players + dealt), 4 if omaha else 2
    cards = plain.sample(rng, players * hole + 8 + dealt // 3 * 3, 8, 3)
    board, rest = cards[:dealt], cards[dealt:]
    if omaha:
        seats = [Hand(rest[4 * n : 4 * n + 4]) for n in range(players)]
        options = [[(tuple(hand), 1)] for hand in seats]
    else:
        drawn = [[Range.only(Hand(rng.sample(rest, 2))) for _ in range(4)] for _ in range(players)]
        seats = [
            Range.of(np.max([r.weights * rng.choice([1, 0.3]) for r in each], axis=0))
            for each in drawn
        ]
        options = [plain.holdings(seat.weights) for seat in seats]
    found = equity(seats, board=Hand(board), dead=Hand(PACK) - Hand(cards), omaha=omaha).result()
    sums = brute_force(options, board, rest)
    assert found.exact
    for n, player in enumerate(found.players):
        assert player.equity.value == pytest.approx(sums[None, n] / sums[None])
        endings = [chance.value for chance in player.endings.values()]
        assert endings == pytest.approx(
            [sums[n, kind] / sums[None] for kind in range(9)], abs=1e-12
        )
    coming = [card for card in rest if sums[card] and dealt >= 3]
    assert {card: each[0].value for card, each in found.by_next_card.items()} == pytest.approx(
        {card: sums[card, 0] / sums[card] for card in coming}
    )


@pytest.mark.pyodide
@pytest.mark.parametrize(("players", "dealt"), [(2, 3), (2, 4), (2, 5), (3, 5)])
def test_light_deals_count_in_full_where_the_heavy_ones_are_blocked(players, dealt):
    """Every heavy holding has the same card, so each possible deal has a light one."""
    rng = random.Random(10 * players + dealt)
    for _ in range(12):
        cards = plain.sample(rng, 2 * players + 7, 8, 3)
        board, rest = cards[:dealt], cards[dealt:]
        seats = [
            Range.of(
                rng.choice([1, 0.3]) * Range.only(Hand([rest[0], rest[1 + n]])).weights
                + 10 ** -rng.uniform(3, 18) * Range.only(Hand(rest[1 + 2 * n : 3 + 2 * n])).weights
            )
            for n in range(players)
        ]
        found = equity(seats, board=Hand(board), dead=Hand(PACK) - Hand(cards)).result()
        sums = brute_force([plain.holdings(seat.weights) for seat in seats], board, rest)
        for n, player in enumerate(found.players):
            figures = [player.equity, *player.endings.values()]
            weights = [sums[None, n], *(sums[n, kind] for kind in range(9))]
            for figure, weight in zip(figures, weights, strict=True):
                assert figure.value == pytest.approx(weight / sums[None], abs=1e-10)
                assert (figure.value > 0) == (weight > 0)
        assert set(found.by_next_card) == {card for card in rest if sums[card]}


def test_a_certain_win_is_certain_whatever_the_weights():
    ranges = ["7dJh:0.000001, 4sJh, 4sTs:0.3", "4sTs:0.000000001, TsJh:0.001, 4sJh:0.3"]
    found = job(ranges, board="Jc8s7c4c3s").result()
    assert [player.win.value for player in found.players] == [1, 0]


def test_a_tie_that_needs_two_light_holdings_is_still_possible():
    found = job(["AA,KK:1e-9", "QQ,KK:1e-9", "JJ"], board="2c3d7h8s4s").result()
    assert 0 < found.players[0].tie.value < 1e-12
    assert found.players[2].tie.value == 0


def test_weights_whose_product_vanishes_are_refused():
    ranges = [
        Range.of(read_range(heavy).weights + 1e-200 * read_range(light).weights)
        for heavy, light in [("AsAh", "KsKh"), ("AsKs", "AhQh")]
    ]
    with pytest.raises(InputError, match="too small to count"):
        equity(ranges, board=read_hand("2c3d7h")).result()


@pytest.mark.parametrize("group_size", [1, 300_000])
def test_sampling_is_unbiased_where_ranges_block_each_other(monkeypatch, group_size):
    """Dealing in turn would give the first player aces half of the time, not one time in seven."""
    monkeypatch.setattr("cardprob.poker.pots.sampling.GROUP_SIZE", group_size)
    ranges = tuple(
        map(read_range, ["AA,22", "AA", f"KK:0.5,QQ,{'JJ' if group_size > 1 else 'TT'}"])
    )
    board = read_hand("7s8d3c")
    tally = perform(Batch(Table(ranges, board, Hand(), 2), 40_000, (0, 0)))
    sampled = odds.Equity(exact=False, progress=1, _tally=tally)
    for guess, truth in zip(
        sampled.players, equity(ranges, board=board).result().players, strict=True
    ):
        assert abs(guess.equity.value - truth.equity.value) < 1.5 * guess.equity.margin < 0.02


def test_a_wide_range_dealt_from_the_pack_is_unbiased():
    """In so short a pack, blockers and weights move the shares by several points."""
    board = read_hand("7s8d3c")
    dead = Hand(PACK) - board - read_hand("AsAhAdKsKhQsQh9s9h6s5s2s")
    ranges = tuple(map(read_range, ["AA,KK", "random,A9:0,K9:0.2,65:0.3", "random"]))
    tally = perform(Batch(Table(ranges, board, dead, 2), 40_000, (0, 0)))
    assert tally.results[0].sum() > 30_000
    truths = equity(ranges, board=board, dead=dead).result().players
    sampled = odds.Equity(exact=False, progress=1, _tally=tally).players
    for guess, truth in zip(sampled, truths, strict=True):
        assert abs(guess.equity.value - truth.equity.value) < 1.5 * guess.equity.margin < 0.01


@pytest.mark.pyodide
def test_nine_players_with_any_cards_lose_no_deal():
    first = next(job(["random"] * 9).answers())
    assert first.outcomes == 8000
    assert all(abs(p.equity.value - 1 / 9) < 2 * p.equity.margin for p in first.players)


@pytest.mark.pyodide
def test_a_sample_sharpens_and_is_repeated_by_its_seed(monkeypatch):
    monkeypatch.setattr(odds, "ENOUGH_DEALS", 30_000)
    *_, first, last = job(["random"] * 3).answers()
    assert not last.exact
    assert last.players[0].equity.margin < first.players[0].equity.margin
    assert abs(last.players[2].equity.value - 1 / 3) < 1.5 * last.players[2].equity.margin
    assert job(["random"] * 3).result().players == last.players
    assert job(["random"] * 3, seed=1).result().players != last.players


@pytest.mark.parametrize(
    ("players", "options", "cause"),
    [
        (["8d8d", "AsKs"], {}, "8d appears twice"),
        (["QhJh", "Qh2c"], {}, "Qh appears twice"),
        (["Td9d", "AsAc"], {"board": "Td4s2h"}, "Td appears twice"),
        (["AA", ""], {}, "range of player 2 is empty"),
        (["AsAh", "AKs"], {"dead": "AdKc"}, "block the whole range of player 2"),
        (["AA", "AA", "AA"], {}, "impossible together"),
        (["AKs", "AKo"], {"board": "AhAdAc"}, "impossible together"),
        (["A2+"] * 5, {}, "block each other"),
        (["random"] * 3, {"exact": True}, "too many deals"),
        (["AsKs"], {}, "two to nine"),
        (["AsKsQd", "22"], {}, "Player 1 needs 2 cards"),
        (["AsKsQdJd", "22"], {"omaha": True}, "player 2 needs four cards"),
        (["AA", "KK"], {"board": "2s3s4s5s6s7s"}, "6 cards"),
    ],
)
def test_an_error_names_its_cause(monkeypatch, players, options, cause):
    monkeypatch.setattr(odds, "MOST_TRIES", 50_000)
    with pytest.raises(InputError, match=cause):
        job(players, **options).result()
