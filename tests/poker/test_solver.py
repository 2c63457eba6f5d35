from math import inf

import numpy as np
import pytest

from cardprob.core.errors import InputError
from cardprob.poker import Fix, kuhn, leduc, read_hand, read_range, river, solve
from cardprob.poker.solver.engine import Engine
from cardprob.poker.solver.notation import read_sizes
from cardprob.poker.solver.regrets import Minimiser
from tests.poker import plain

DRY = read_hand("Ks9h4d2c7s")


def polarised(bet):
    """The nuts or nothing, against a hand that beats only a bluff."""
    game = river(
        read_range("AA,65s,53"), read_range("QQ"), DRY, pot=100, stack=100 * bet, sizes=[bet]
    )
    return solve(game, within=0.0002).result().profile


@pytest.mark.parametrize(
    ("game", "value", "uniform", "situations"),
    [(kuhn, -1 / 18, 11 / 24, 12), (leduc, -0.085606424078, 2.373611111111111, 936)],
)
def test_the_toy_games(game, value, uniform, situations):
    found = solve(game := game(), within=0.0002).result()
    engine = Engine(game)
    at_random = engine.bounds(Minimiser(engine.street).average())
    assert at_random.exploitability == pytest.approx(uniform)
    assert abs(found.profile.value - value) <= 2 * found.exploitability <= 0.0008
    assert found.value.low < value < found.value.high
    turns = [
        node for line in game.root.lines() if (node := game.root.after(line)).player is not None
    ]
    assert sum(len(game.sides[0].names) - (node.card is not None) for node in turns) == situations


@pytest.mark.pyodide
@pytest.mark.parametrize("bet", [0.5, 1, 2])
def test_a_polarised_river_against_the_closed_form(bet):
    profile, action = polarised(bet), f"b{100 * bet:g}"
    opening = profile.choice()
    bets = opening.reach * opening.actions[action]
    bluffs = sum(
        n for name, n in zip(profile.game.sides[0].names, bets, strict=True) if name[0] != "A"
    )
    assert bluffs / bets.sum() == pytest.approx(bet / (1 + 2 * bet), abs=0.005)
    assert profile.choice([action]).overall["c"] == pytest.approx(1 / (1 + bet), abs=0.005)
    assert profile.value + 50 == pytest.approx(100 * 6 / 26 * (1 + bet / (1 + bet)), abs=0.05)


def test_the_exploit_of_a_fixed_strategy():
    profile = polarised(1)
    calls = profile.exploit(1, [Fix(("b100", "c"))])
    assert calls.profile.value + 50 == pytest.approx(200 * 6 / 26, abs=0.05)
    assert (calls.gain, calls.unadjusted) == pytest.approx((50 * 6 / 26, 0), abs=0.1)
    assert profile.exploit(1, [Fix(("b100", "f"))]).profile.value + 50 == pytest.approx(100)
    assert 0 <= profile.exploit(0).gain < 0.05


def test_values_and_best_responses_against_every_pair_of_holdings():
    board = read_hand("Ks9h4h2c7h")
    ranges = read_range("AKs,AhKd,99:0.5,T8s,AQs"), read_range("AKs,KQs:0.3,AhQd,99")
    game = river(*ranges, board, pot=10, stack=40, sizes=[0.5, inf])
    found = solve(game, within=0.05).result()
    names = [[read_hand(name) for name in side.names] for side in game.sides]
    apart = np.array([[not {*a} & {*b} for b in names[1]] for a in names[0]])
    deals = apart * np.outer(*(side.weights for side in game.sides))
    values = [[plain.value(tuple(hand), board) for hand in each] for each in names]
    wins = np.array([[(a > b) - (a < b) for b in values[1]] for a in values[0]])

    def won(line, reach, free):
        """By the first player, for each of the free player's holdings; he plays his best."""
        node, axis = game.root.after(line), 1 if free is None else 1 - free
        if not node.children:
            sign = wins if node.folded is None else 2 * node.folded - 1
            return (reach * sign * min(node.stakes)).sum(axis=axis)
        if node.player == free:
            return (np.min if free else np.max)(
                [won((*line, a), reach, free) for a in node.children], axis=0
            )
        actions = found.profile.choice(line).actions.items()
        return sum(
            won((*line, a), reach * np.expand_dims(p, 1 - node.player), free) for a, p in actions
        )

    value, high, low = (won((), deals / deals.sum(), free).sum() for free in (None, 0, 1))
    assert (found.profile.value, found.exploitability) == pytest.approx((value, (high - low) / 2))


def test_the_betting_tree():
    def lines(**betting):
        game = river(read_range("AA"), read_range("QQ"), DRY, pot=100, **betting)
        return {" ".join(line) for line in game.root.lines()}

    no_limit = lines(stack=300, sizes=[0.1, 1], bets=2)
    assert {"x b100 r300 c", "b10 r22 f", "b10 r130", "b100 r200"} <= no_limit
    assert not any(line.count("r") > 1 for line in no_limit)
    assert max(lines(stack=70, limit=20, bets=4), key=len).startswith("x b20 r40 r60 r70")
    assert lines(stack=0) == {"", "x", "x x"}


@pytest.mark.parametrize(
    ("first", "second", "options", "cause"),
    [
        ("KsKh", "QQ", {}, "block the whole range of player 1"),
        ("AsAh", "AsQs", {}, "impossible together"),
        ("AsAh:0.1,AsJh:0.7", "AsQs:0.3,AsTs:0.1", {}, "impossible together"),
        ("AsAh", "AsQs,JJ:1e-11", {}, "under a billionth"),
        ("random", "random", {"sizes": [0.2, 0.4, 0.6, 1], "bets": 4, "stack": 10**5}, "too large"),
    ],
)
def test_an_error_names_its_cause(first, second, options, cause):
    with pytest.raises(InputError, match=cause):
        solve(
            river(read_range(first), read_range(second), DRY, **{"pot": 10, "stack": 10, **options})
        )


@pytest.mark.parametrize(
    ("text", "percents"),
    [
        ("33,5", [33.5]),
        ("33,3%, 66,67", [33.3, 66.67]),
        ("12,5 37,5;a", [12.5, 37.5, inf]),
        ("33,75", [33, 75]),
        ("33, 5", [33, 5]),
        ("20,10,5", [20, 10, 5]),
        ("33.5,75,100.5", [33.5, 75, 100.5]),
    ],
)
def test_a_comma_in_the_sizes(text, percents):
    assert [100 * size for size in read_sizes(text)] == pytest.approx(percents)


@pytest.mark.parametrize(("text", "cause"), [("33,5,75", "mark decimals"), ("0,75", "is 50")])
def test_unclear_sizes_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_sizes(text)
