"""The estimator's answers: for some plans of one hand, or for the likely plans of many."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.rules.contracts import Game, Seat
from cardprob.preferans.rules.pack import SUITS, Hand
from cardprob.preferans.solver.estimator.network import OUTCOMES, Suits, Wholes, trained
from cardprob.preferans.solver.estimator.suits import (
    GAMES,
    Integers,
    card_numbers,
    pattern_number,
    patterns_after,
    rows_of,
)
from cardprob.preferans.solver.lines import Line

Weights = Wholes  # Along the last axis, in proportion to the chances of 0 to 10 tricks.

_SHORTLISTED = 16
_MISERE = GAMES.index(Game.MISERE)
_MISERE_MERIT = (1, *range(-1, -OUTCOMES, -1))  # As every convention pays it, up to scale.
_HOPELESS_MISERE = -4.5


def guess(lines: Sequence[Line]) -> Weights:
    """For lines played from one seat. The guess ignores a fixed lead and a condition."""
    patterns = [[pattern_number(suit) for suit in line.play.patterns] for line in lines]
    rows = rows_of(np.array(patterns), np.array([GAMES.index(line.game) for line in lines]))
    return Suits(trained(), lines[0].seat, rows).weights(rows)


class Shortlist(NamedTuple):
    """By hand, game and candidate."""

    discards: Integers  # Places in `DISCARDS`.
    weights: Weights


def shortlist(twelves: Sequence[Hand], seat: Seat) -> Shortlist:
    """The few most promising discards for each game. A browser has no time to guess at all 66."""
    patterns = patterns_after(np.array([card_numbers(twelve) for twelve in twelves]))
    games = np.arange(len(GAMES), dtype=np.int32)[:, None]
    rows, distinct = rows_of(patterns[:, None], games), _is_distinct(patterns)
    suits = Suits(trained(), seat, rows)
    promise = np.where(distinct[:, None], suits.promise(rows), -np.inf)
    discards, weights = _best(suits, rows, promise)

    # A misère is not the sum of its suits. Where it has any hope, every discard is guessed at.
    hopeful = _mean(weights[:, _MISERE], _MISERE_MERIT).max(axis=1) > _HOPELESS_MISERE
    rows, distinct = rows[hopeful, _MISERE], distinct[hopeful]
    merit = np.full(distinct.shape, -np.inf)
    merit[distinct] = _mean(suits.weights(rows[distinct]), _MISERE_MERIT)
    discards[hopeful, _MISERE], weights[hopeful, _MISERE] = _best(suits, rows, merit)
    return Shortlist(discards, weights)


def worth(weights: Weights, payoff: Sequence[Fraction]) -> NDArray[np.float64]:
    """The expected whists. Only the last division rounds, so every machine gets the same."""
    scale = lcm(*(net.denominator for net in payoff))
    whists: NDArray[np.float64] = weights @ np.array([float(net * scale) for net in payoff])
    whists /= scale * weights.sum(axis=-1)
    return whists


def leaning(weights: Weights, steps: int) -> Weights:
    """Towards more tricks, or fewer. Each step makes one more trick 3/2 times as likely."""
    ratio = Fraction(3, 2) ** steps
    leaned = (weights + 1) * np.array([float(ratio**n) for n in range(weights.shape[-1])])
    return np.asarray(np.round(leaned / leaned.max(axis=-1, keepdims=True) * 2**20))


def _best(suits: Suits, rows: Integers, scores: NDArray[np.float64]) -> Shortlist:
    """`scores` has one for each discard, on its last axis."""
    best = np.argsort(-scores, kind="stable")[..., :_SHORTLISTED]
    # A hand with fewer distinct discards repeats its first.
    filled = np.isfinite(np.take_along_axis(scores, best, axis=-1))
    discards = np.where(filled, best, best[..., :1]).astype(np.int32)
    picked = np.take_along_axis(rows, discards[..., None], axis=-2).reshape(-1, len(SUITS))
    return Shortlist(discards, suits.weights(picked).reshape(*discards.shape, OUTCOMES))


def _mean(weights: Weights, values: Sequence[float]) -> NDArray[np.float64]:
    return np.asarray(weights @ np.array(values, dtype=np.float64) / weights.sum(axis=-1))


def _is_distinct(patterns: Integers) -> NDArray[np.bool_]:
    """Of discards that differ only in touching cards, the last, which is the lowest."""
    keys = patterns.astype(np.int64) @ (512 ** np.arange(len(SUITS), dtype=np.int64))
    return np.asarray(~np.triu(keys[:, :, None] == keys[:, None], 1).any(axis=2))
