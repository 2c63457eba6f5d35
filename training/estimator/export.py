"""From a fitted network to the file of whole numbers that the package ships."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.rules.contracts import Game, Seat
from cardprob.preferans.solver.estimator.network import ONE, OUTCOMES
from cardprob.preferans.solver.estimator.suits import (
    GAMES,
    PATTERNS,
    ROLES,
    ROWS,
    patterns_after,
    rows_of,
)
from training.estimator.fitting import Network
from training.estimator.inputs import as_seen, seen_rows
from training.estimator.plans import Floats, Plans, deal

_HANDS, _BEST_DISCARDS = 6000, 16


def export(network: Network, file: Path, rng: np.random.Generator) -> None:
    facts, counts = as_seen()
    arrays: dict[str, NDArray[np.floating]] = {
        "facts": facts[:PATTERNS, : -len(ROLES) - len(Seat)],
        "promise": _promise(network, rng),
    }
    for depth, (weights, biases) in enumerate(network.on_raw_facts()):
        arrays |= {f"weights{depth}": weights, f"biases{depth}": biases}
    wholes = {
        name: np.round(array * ONE).astype(np.int16, casting="same_value")
        for name, array in arrays.items()
    }
    np.savez_compressed(file, allow_pickle=False, counts=counts[:ROWS].astype(np.int16), **wholes)


def _promise(network: Network, rng: np.random.Generator) -> Floats:
    """Weights on the first layer that tell a hand's better discards apart, by least squares."""
    weights, biases = network.on_raw_facts()[0]
    hidden = np.maximum(as_seen().facts @ weights + biases, 0)
    inputs, targets = [], []
    for _ in range(_HANDS):
        game, seat = int(rng.integers(len(GAMES))), rng.integers(1, 4)
        misere = GAMES[game] is Game.MISERE
        discards = np.unique(patterns_after(deal(rng, low=misere)[None])[0], axis=0)
        cases = seen_rows(Plans(rows_of(discards, game), np.full(len(discards), seat)))
        tricks = network.chances(cases) @ np.arange(OUTCOMES)
        merit = -tricks if misere else tricks
        best = np.argsort(-merit)[:_BEST_DISCARDS]
        summed = hidden[cases[best]].sum(axis=1)
        inputs.append(summed - summed.mean(axis=0))
        targets.append(merit[best] - merit[best].mean())
    solved: Floats = np.linalg.lstsq(np.vstack(inputs), np.hstack(targets), rcond=1e-3)[0]
    solved /= np.abs(solved).max()
    return solved
