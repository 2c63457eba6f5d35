"""What a misère is worth before its play, against defenders who catch well.

The network catches fewer misères than good players do, and so would call too many. The estimator
has learned from the solver, and errs the other way, since the solver's defenders know the discard.
So a share of the misères is judged by the estimator, both in training and in playouts.
"""

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.engine.network.ranks import LENGTHS, by_suit, from_the_bottom
from cardprob.preferans.rules.contracts import Game, Seat
from cardprob.preferans.rules.pack import TRICKS
from cardprob.preferans.rules.tables import MISERE_BID, PLAYERS, Phase, Rows, Tables
from cardprob.preferans.solver.estimator.network import Suits, trained
from cardprob.preferans.solver.estimator.suits import GAMES, rows_of

JUDGED = 2 / 3  # The share of the misères.


def fresh_miseres(tables: Tables) -> Rows:
    """The tables at which a misère waits for its first card."""
    begins = (tables.phase == Phase.PLAY) & (tables.count == 0)
    return np.flatnonzero(begins & (tables.contract == MISERE_BID))


def judged_chances(tables: Tables) -> NDArray[np.float64]:
    """By table of a fresh misère: the chance of each number of declarer's tricks."""
    among = by_suit(~tables.discard)
    held = from_the_bottom(by_suit(tables.hands[np.arange(len(tables)), tables.declarer]), among)
    patterns = np.int32(1) << LENGTHS.take(among) | held
    rows, weights = rows_of(patterns, GAMES.index(Game.MISERE)), np.zeros((len(tables), TRICKS + 1))
    for seat in Seat:
        if (own := tables.declarer == seat - 1).any():
            weights[own] = Suits(trained(), seat, rows[own]).weights(rows[own])
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def end_miseres(tables: Tables, rows: Rows, tricks: NDArray[np.integer] | int) -> None:
    """Ends these fresh misères, with so many tricks for declarer."""
    declarers = tables.declarer[rows]
    tables.tricks[rows, declarers] = tricks
    tables.tricks[rows, (declarers + 1) % PLAYERS] = TRICKS - tricks
    tables.phase[rows] = Phase.OVER
