"""A match whose chances of a point are uncertain, without simulating it.

Exact matches are mixed over a lattice of the two logits, by the trapezoid rule, which for normal
weights is right to about 0.0001. Different players meet on the same lattice, so a file of fixtures
works out each of its matches once.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import ceil, floor, log2

import numpy as np

from cardprob.tennis.chain import Points, Serves
from cardprob.tennis.chance import logistic, logit
from cardprob.tennis.exact import match_odds
from cardprob.tennis.outlook import Array, Outlook, Spread
from cardprob.tennis.rules import SET, FinalSet, Format, Pair, Score

_WIDEST_STEP, _STEP_IN_DOUBTS, _REACH = 0.25, 1.25, 4.5
_LEAST_DOUBT, _MOST_DOUBT, _SUREST = 0.01, 1, 0.999


def can_average(points: Sequence[Points], doubts: Points, rules: Format) -> bool:
    """At the lattice's far corners an advantage set would have no end."""
    return (
        rules.final_set is not FinalSet.ADVANTAGE
        and all(_LEAST_DOUBT <= doubt <= _MOST_DOUBT for doubt in doubts)
        and all(1 - _SUREST < point < _SUREST for pair in points for point in pair)
    )


def averaged_odds(
    points: Sequence[Points], doubts: Points, rules: Format, score: Score
) -> list[Outlook]:
    """Several opinions of one match. They lie close, and so share most of their exact matches."""
    (a, from_a), (b, from_b) = map(_axis, logit(np.array(points)).T, doubts)
    distances = from_a[:, :, None] ** 2 + from_b[:, None, :] ** 2
    weights = np.exp(-distances / 2) * (distances < _REACH**2)
    rows, columns = np.nonzero(weights.any(axis=0))
    exact = map(_lattice(rules, score), a[rows].tolist(), b[columns].tolist())
    mixed = weights[:, rows, columns] @ np.array([*exact]) / weights.sum(axis=(1, 2))[:, None]

    endings, least = _endings(rules), score.earlier[0] - score.earlier[1] - SET * rules.best_of
    margins = slice(len(endings), len(endings) + 2 * SET * rules.best_of + 1)
    return [
        Outlook(
            {ending: share for ending, share in zip(endings, row.tolist(), strict=False) if share},
            Spread(least, row[margins]),
            Spread(sum(score.earlier), row[margins.stop :]),
        )
        for row in mixed
    ]


def _axis(centres: Array, doubt: float) -> tuple[Array, Array]:
    """The logits within reach of any centre, and how many deviations each is from each centre."""
    step = min(2.0 ** floor(log2(_STEP_IN_DOUBTS * doubt)), _WIDEST_STEP)
    first, last = centres.min() - _REACH * doubt, centres.max() + _REACH * doubt
    logits = step * np.arange(ceil(first / step), floor(last / step) + 1)
    return logits, (logits - centres[:, None]) / doubt


def _endings(rules: Format) -> list[Pair]:
    most = rules.sets_to_win
    return [sets for fewer in range(most) for sets in ((most, fewer), (fewer, most))]


@lru_cache(maxsize=16)
def _lattice(rules: Format, score: Score) -> Callable[[float, float], Array]:
    return lru_cache(maxsize=2048)(partial(_exact, rules, score))


def _exact(rules: Format, score: Score, a: float, b: float) -> Array:
    """The chances of the set scores, the margins and the totals, in one row of a fixed length."""
    found = match_odds(Serves(float(logistic(a)), float(logistic(b))), rules, score)
    sets = [found.set_shares.get(ending, 0) for ending in _endings(rules)]
    longer = np.zeros((2 * SET + 1) * rules.best_of + 1 - len(found.total.shares))
    row = np.concatenate([sets, found.margin.shares, found.total.shares, longer])
    row.flags.writeable = False
    return row
