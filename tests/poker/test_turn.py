import pickle
from functools import cache
from math import inf, prod

import numpy as np
import pytest

from cardprob.core.errors import InputError
from cardprob.poker import Fix, Range, equity, read_hand, read_range, solve, solve_again, turn
from cardprob.poker.pack import PACK
from cardprob.poker.solver import resolving, showdown, street
from cardprob.poker.solver.betting import Rules
from cardprob.poker.solver.notation import with_other_sums
from cardprob.poker.solver.one_river import OneRiver
from tests.poker import linear, plain

WET = read_hand("Ks9h4h2c")
SMALL = read_range("AhQh,9s9d:0.5,JsTs,AsKd"), read_range("KdQs,AhJh:0.7,AsKd")
MIDDLING = read_range("99+,AQs+,JTs,65s"), read_range("TT-88,KTs+,QJs,A4s")


def clairvoyant(**options):
    """Four kings or nothing, one time in five, against aces. No river changes who wins."""
    ranges = read_range("K5,43"), read_range("AA")
    betting = {"pot": 100, "stack": 400, "sizes": [1], "bets": 1} | options
    return solve(turn(*ranges, read_hand("KsKhKd2c"), **betting), within=0.002).result()


def test_two_streets_solved_on_paper():
    """A bet of the pot carries half a bluff for each winning hand, on each street in turn."""
    found = clairvoyant()
    assert found.value.low <= 100 * 0.2 * 1.5**2 - 50 <= found.value.high < found.value.low + 0.4
    assert found.profile.choice().overall["b100"] == pytest.approx(0.2 * 1.5**2, abs=0.01)
    assert found.profile.choice(["b100"]).overall["c"] == pytest.approx(1 / 2, abs=0.02)
    river = found.profile.choice(["b100", "c", "9d"])
    assert river.overall["b300"] == pytest.approx(1 / 1.5, abs=0.02)


def test_only_the_proportions_of_a_range_matter():
    """The scale is a power of two, so every sum keeps its digits."""
    betting = {"pot": 10, "stack": 20, "sizes": [1], "bets": 1}
    usual, light = (
        solve(turn(*ranges, WET, **betting, holding_buckets=3, card_buckets=4)).result().profile
        for ranges in (MIDDLING, [Range.of(2**-38 * each.weights) for each in MIDDLING])
    )
    assert light.value == pytest.approx(usual.value)
    assert light.choice().overall == pytest.approx(usual.choice().overall)


def test_a_bet_outside_the_tree_is_answered_as_on_paper():
    """Two bets of the pot are all in, and the best that there is; the tree had only small ones."""
    found = clairvoyant(sizes=[0.1], added=[("b100", "c", "9d", "b300")])
    assert found.profile.game.added == ["b100", "b300"]
    assert found.value.low <= -5 <= found.value.high
    assert found.profile.choice(["b100"]).overall["c"] == pytest.approx(1 / 2, abs=0.02)


@pytest.mark.slow
def test_against_a_linear_program():
    ranges = [plain.holdings(each.weights) for each in SMALL]
    truth = linear.value(ranges, tuple(WET), 10, 8, 2)
    found = solve(turn(*SMALL, WET, pot=10, stack=100, limit=8, bets=2), within=0.001).result()
    assert found.value.low <= truth <= found.value.high <= found.value.low + 0.02
    assert found.profile.value == pytest.approx(truth, abs=0.002)


@pytest.mark.pyodide
def test_with_nothing_to_bet_the_value_is_the_equity():
    share = equity(MIDDLING, board=WET).result().players[0].equity.value
    found = solve(turn(*MIDDLING, WET, pot=100, stack=0)).result()
    assert found.profile.value == pytest.approx(100 * share - 50)


def pair_by_pair(profile):
    """The value, and those against each best response, from the strategies that are shown."""
    game = profile.game
    hands = [[tuple(read_hand(name)) for name in side.names] for side in game.sides]
    deals = np.outer(*(side.weights for side in game.sides))
    deals *= [[not {*a} & {*b} for b in hands[1]] for a in hands[0]]
    possible, signs = {}, {}
    for card in set(PACK) - {*WET}:
        possible[str(card)] = np.outer(*([card not in hand for hand in each] for each in hands))
        ours, his = ([plain.value(hand, (*WET, card)) for hand in each] for each in hands)
        signs[str(card)] = np.array([[(a > b) - (a < b) for b in his] for a in ours])
    all_in = sum(signs[card] * possible[card] for card in signs) / 44
    choice = cache(profile.choice)

    def won(node, line, reach, free):
        if not node.children:
            shown = next((signs[action] for action in line if action in signs), all_in)
            sign = shown if node.folded is None else 2 * node.folded - 1
            return (reach * sign * min(node.stakes)).sum(axis=0 if free else 1)
        if node.player is None:
            shares = {card: possible[card] / 44 for card in node.children}
        elif node.player == free:
            shares = dict.fromkeys(node.children, 1)
        else:
            shares = {
                a: np.expand_dims(p, 1 - node.player) for a, p in choice(line).actions.items()
            }
        after = [won(node.children[a], (*line, a), reach * p, free) for a, p in shares.items()]
        chooses = free is not None and node.player == free
        return ((np.min if free else np.max) if chooses else np.sum)(after, axis=0)

    return [won(game.root, (), deals / deals.sum(), free).sum() for free in (None, 1, 0)]


@pytest.mark.slow
@pytest.mark.parametrize("buckets", [{}, {"holding_buckets": 2, "card_buckets": 3}])
def test_the_figures_are_those_of_the_full_game(buckets):
    game = turn(*SMALL, WET, pot=10, stack=20, sizes=[0.5], bets=2, added=[("b20",)], **buckets)
    found = solve_again(solve(game, within=0.05).result(), ["x", "x", "Jh"]).result()
    value, low, high = pair_by_pair(pickle.loads(pickle.dumps(found.profile)))
    assert (found.value.value, found.value.low, found.value.high) == pytest.approx(
        (value, low, high)
    )
    assert found.exploitability == pytest.approx((high - low) / 2)


@cache
def middling(**buckets):
    game = turn(*MIDDLING, WET, pot=100, stack=400, sizes=[1], bets=1, **buckets)
    return solve(game, within=0.01).result()


@pytest.mark.parametrize(("kind", "many"), [("holding_buckets", 30), ("card_buckets", 24)])
def test_more_buckets_cost_less(kind, many):
    coarse, fine = middling(**{kind: 2}), middling(**{kind: many})
    assert coarse.exploitability > 2 * fine.exploitability
    assert coarse.value.low < middling().profile.value < coarse.value.high


@pytest.mark.pyodide
@pytest.mark.parametrize("line", [("x", "x", "Ah"), ("b100", "c", "9d", "x")])
def test_a_river_solved_again_is_better_and_safe(line):
    before = middling(holding_buckets=2)
    after = solve_again(before, line).result()
    assert after.rivers[0].after < after.rivers[0].before / 2
    assert before.value.low < after.value.low < after.value.high < before.value.high
    old, new = (
        OneRiver(f.profile._engine, f.profile._strategies, line[:3]) for f in (before, after)
    )
    pot = sum(before.profile.game.at(line[:3]).stakes)
    for player in (0, 1):
        opposed = old.reach[1 - player]
        gains = [r.street.best_values(player, r.strategies, opposed) for r in (old, new)]
        assert (gains[1] - gains[0])[old.reach[player] > 0].max() < 0.005 * pot * opposed.sum()
    for elsewhere in ((), ("x", "x", "3d")):
        assert after.profile.choice(elsewhere).overall == before.profile.choice(elsewhere).overall


def test_a_strategy_that_is_not_safe_is_not_taken(monkeypatch):
    monkeypatch.setattr(resolving, "_ATTEMPTS", [(16, 1)])
    after = solve_again(middling(), ["x", "x", "Ah"]).result()
    assert after.value == middling().value
    with pytest.raises(InputError, match="No card is dealt"):
        solve_again(after, ["x", "b100"])


def test_a_fix_on_the_river_holds_for_its_card_alone():
    line = ("x", "x", "Ah", "b100")
    exploit = middling(card_buckets=2).profile.exploit(1, [Fix((*line, "f"))])
    assert exploit.profile.choice(line).actions["f"].min() == 1
    assert exploit.profile.choice(("x", "x", "Ad", "b100")).actions["f"].min() < 0.5


@pytest.mark.pyodide
@pytest.mark.parametrize(
    ("board", "buckets", "figures"),
    [
        ("QdJd8s3s", {"card_buckets": 12}, (3.582956, 4.473314)),
        ("Ks9h4h2c", {"holding_buckets": 8, "card_buckets": 24}, (4.395798, 10.064908)),
    ],
)
def test_rounding_does_not_change_a_solution_with_buckets(board, buckets, figures):
    """Another scale of the weights rounds every sum differently, and so does Pyodide."""
    for scale in (1, 0.3):
        ranges = (Range.of(scale * each.weights) for each in MIDDLING)
        game = turn(*ranges, read_hand(board), pot=100, stack=400, sizes=[1], bets=1, **buckets)
        found = solve(game, within=0.02).result()
        assert (found.exploitability, found.profile.value) == pytest.approx(figures, abs=1e-5)


@pytest.mark.parametrize("buckets", [{}, {"card_buckets": 2}])
def test_rivers_played_a_few_at_a_time_come_to_the_same(monkeypatch, buckets):
    """The rivers of the game with buckets still fit together, and those of the full game do not."""
    together = middling(**buckets)
    monkeypatch.setattr(street, "_MOST_AT_ONCE", 10_000)
    monkeypatch.setattr(showdown, "_CELLS_AT_ONCE", 300)
    apart = middling.__wrapped__(**buckets)
    assert apart.exploitability == pytest.approx(together.exploitability, rel=1e-4)


@pytest.mark.parametrize("buckets", [{}, {"holding_buckets": 2, "card_buckets": 3}])
def test_the_worth_of_a_point_against_every_deal(buckets):
    game = turn(*SMALL, WET, pot=10, stack=10, sizes=[0.5], bets=2, **buckets)
    profile = solve(game, within=0.05).result().profile
    choice, value = cache(profile.choice), cache(plain.value)
    hands = [[tuple(read_hand(name)) for name in side.names] for side in game.sides]

    def steps(line, node, deal):
        """The actions or the cards that can follow in this deal, with their chances."""
        if node.player is not None:
            return {a: p[deal[node.player]] for a, p in choice(line).actions.items()}
        held = hands[0][deal[0]] + hands[1][deal[1]]
        return {str(card): 1 / 44 for card in PACK if card not in (*WET, *held)}

    def won(line, node, deal):
        """By the first player, in the whole hand."""
        if node.children:
            after = steps(line, node, deal).items()
            return sum(p * won((*line, a), node.children[a], deal) for a, p in after)
        if node.folded is not None:
            return min(node.stakes) * (2 * node.folded - 1)
        cards = [a for a in line if a[0] not in "xcfbr"] or steps(line, node, deal)
        boards = [(*WET, *read_hand(card)) for card in cards]
        ends = [[value(hands[p][deal[p]], board) for p in (0, 1)] for board in boards]
        return node.stakes[0] * np.mean([(a > b) - (a < b) for a, b in ends])

    for text in ("b5", "b5 r10 c", "b5 f", "x x", "x x Jh", "b5 c Kh x", "x x 3d b5 c"):
        line, weights = tuple(text.split()), {}
        for deal in np.ndindex(*map(len, hands)):
            if not {*hands[0][deal[0]]} & {*hands[1][deal[1]]}:
                path = (
                    steps(line[:n], game.at(line[:n]), deal).get(a, 0) for n, a in enumerate(line)
                )
                weights[deal] = prod(path) * prod(game.sides[p].weights[deal[p]] for p in (0, 1))
        node, point = game.at(line), profile.point(line)
        wins = {deal: won(line, node, deal) for deal, weight in weights.items() if weight}
        mean = np.average([*wins.values()], weights=[weights[deal] for deal in wins])
        worth = node.stakes[0] + mean, node.stakes[1] - mean
        assert point.worth == pytest.approx(worth, abs=1e-4)
        assert point.stacks == (15 - node.stakes[0], 15 - node.stakes[1])
        if node.player == 1:
            own = [deal for deal in wins if game.sides[1].names[deal[1]] == "KdQs"]
            mean = np.average([wins[deal] for deal in own], weights=[weights[deal] for deal in own])
            assert point.hands["KdQs"] == pytest.approx(node.stakes[1] - mean, abs=1e-4)


@pytest.mark.parametrize("sums", [(37, 900), (250.5, 1700), (0.3, 5)])
def test_every_line_is_carried_to_other_sums(sums):
    old = Rules(100, 1000, [0.335, inf], None, 2)
    new = old._replace(pot=sums[0], stack=sums[1])
    lines = [
        ["-".join(line) for line in root.lines() if all(a[0] in "xcfbr" or a == "Ah" for a in line)]
        for root in (turn(*SMALL, WET, **rules._asdict()).root for rules in (old, new))
    ]
    assert [with_other_sums(line, old, new) for line in lines[0]] == lines[1]
