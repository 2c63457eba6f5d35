"""A mix is a few discards, of which declarer throws one at random."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import gcd

import numpy as np
from numpy.typing import NDArray

from cardprob.core.arguments import check_fields
from cardprob.core.cards import Card
from cardprob.core.estimates import Estimate
from cardprob.preferans.rules.pack import Hand
from cardprob.preferans.solver.misere.fronts import Vector, merit

Lots = tuple[int, ...]  # For each discard, its tickets in the draw.

_TICKETS = (10, 12)  # A finer draw than in tenths or twelfths is of no use at a table.
_SIMPLICITY = 0.7  # Standard errors that a simpler mix may lag by in the sample.


@dataclass(frozen=True)
class Mix:
    """Each discard with its share, the first lead if that is declarer's, and what they bring.

    `guesses` is the share of layouts in which no one defence does its best against every discard.
    The figures come from so many `layouts`; with none, they are the estimator's guess.
    """

    shares: tuple[tuple[Hand, Fraction], ...]
    lead: Card | None
    whists: Estimate
    clean: Estimate
    guesses: Estimate
    layouts: int

    def __post_init__(self) -> None:
        check_fields(self)


def best_lots(fronts: Sequence[Sequence[Vector]]) -> tuple[Lots, float]:
    """The simplest draw that does about as well as any against these fronts, and its mean merit.

    >>> best_lots([[(1, 0), (0, 1)]] * 9)
    ((1, 1), 0.0)
    """
    counted = Counter(map(tuple, fronts))
    counts, draws = np.array([*counted.values()]), _draws(len(fronts[0][0]))
    shares = draws / draws.sum(axis=1, keepdims=True)
    merits = np.array(
        [(shares @ np.array([[*map(merit, v)] for v in front]).T).min(axis=1) for front in counted]
    )
    means = counts @ merits / len(fronts)
    lags = merits[:, [means.argmax()]] - merits
    lag = means.max() - means
    errors = np.sqrt(counts @ (lags - lag) ** 2) / len(fronts)
    chosen = int((lag <= _SIMPLICITY * errors + 1e-9).argmax())
    return tuple(draws[chosen].tolist()), float(means[chosen])


@cache
def _draws(discards: int) -> NDArray[np.int32]:
    """In lowest terms; those with few discards first, and then those with few tickets."""
    draws = set()
    for tickets in _TICKETS:
        for owners in combinations_with_replacement(range(discards), tickets):
            lots = [*map(owners.count, range(discards))]
            draws.add(tuple(lot // gcd(*lots) for lot in lots))
    ranked = sorted(draws, key=lambda lots: (-lots.count(0), sum(lots), [-lot for lot in lots]))
    return np.array(ranked, dtype=np.int32)
