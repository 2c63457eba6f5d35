"""From a fitted network to the file of whole numbers that the package ships."""

from pathlib import Path

import numpy as np

from cardprob.preferans.contracts import Game, Seat
from cardprob.preferans.estimator.network import ONE
from cardprob.preferans.estimator.suits import GAMES, features, patterns_after, rows_of
from cardprob.preferans.pack import TRICKS
from training.fitting import Floats, Network
from training.labelling import deal

_HANDS, _BEST_DISCARDS = 6000, 16


def export(network: Network, file: Path, seed: int) -> None:
    arrays = {"promise": _promise(network, np.random.default_rng(seed))}
    for depth, (weights, biases) in enumerate(network.on_raw_features()):
        arrays |= {f"weights{depth}": weights, f"biases{depth}": biases}
    wholes = {name: np.round(array * ONE).astype(np.int16) for name, array in arrays.items()}
    np.savez(file, allow_pickle=False, **wholes)


def _promise(network: Network, rng: np.random.Generator) -> Floats:
    """Weights on the first layer that tell a hand's better discards apart, by least squares."""
    weights, biases = network.on_raw_features()[0]
    hidden = {seat: np.maximum(features(seat) @ weights + biases, 0) for seat in Seat}
    inputs, targets = [], []
    for _ in range(_HANDS):
        game, seat = int(rng.integers(len(GAMES))), Seat(int(rng.integers(1, 4)))
        misere = GAMES[game] is Game.MISERE
        discards = np.unique(patterns_after(deal(rng, low=misere)[None])[0], axis=0)
        rows = rows_of(discards, game)
        tricks = network.chances(rows, np.full(len(rows), seat)) @ np.arange(TRICKS + 1)
        merit = -tricks if misere else tricks
        best = np.argsort(-merit)[:_BEST_DISCARDS]
        summed = hidden[seat][rows[best]].sum(axis=1)
        inputs.append(summed - summed.mean(axis=0))
        targets.append(merit[best] - merit[best].mean())
    solved: Floats = np.linalg.lstsq(np.vstack(inputs), np.hstack(targets), rcond=1e-3)[0]
    solved /= np.abs(solved).max()
    return solved
