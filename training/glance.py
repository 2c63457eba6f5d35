"""Fits the two glances to the estimator's guesses, and writes their weights into the package."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.rules.contracts import BIDS, LEVELS, MISERE, Seat
from cardprob.preferans.solver.estimator import glance, shortlist, worth
from cardprob.preferans.engine.glance import GAME_OF_BID, LEVEL_OF_BID, UNIT, Glance, Whists
from cardprob.preferans.solver.estimator.suits import GAMES, Integers
from cardprob.preferans.rules.masks import BITS, Masks, hand_of
from cardprob.preferans.rules.pack import PACK, RANKS, SUITS, TALON, TRICKS, TWELVE
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.scoring import payoff
from training.fitting import Layers
from training.plans import Floats

_BATCH, _BATCHES_OF_TWELVES, _BATCHES_OF_TENS, _TALONS = 500, 60, 400, 6  # For each seat.
_TWELVE_WIDTHS, _TEN_WIDTHS = (96, 48, 24, len(LEVELS)), (96, 64, 48, len(BIDS))
_STEPS, _DECAY = 12_000, 0.02
_MISERE = BIDS.index(MISERE)


class _Regression(Layers):
    def _error(self, outputs: Floats, _cases: Integers, wanted: Floats) -> Floats:
        """A hopeless contract need only be known as such. To weigh by the label would add bias."""
        care = 1 / (1 + np.square(np.minimum(outputs, 0) / 1.5))
        return np.asarray((outputs - wanted) * np.maximum(care, 0.01), dtype=np.float32)


def train(rng: np.random.Generator) -> Path:
    twelves = [_twelves(seat, rng) for seat in Seat for _ in range(_BATCHES_OF_TWELVES)]
    arrays = _fitted("twelve", twelves, _TWELVE_WIDTHS, rng)
    teacher = Glance(arrays, "twelve")
    tens = [_tens(seat, teacher, rng) for seat in Seat for _ in range(_BATCHES_OF_TENS)]
    arrays |= _fitted("ten", tens, _TEN_WIDTHS, rng)
    file = Path(glance.__file__).with_name(glance.GLANCE_FILE)
    np.savez_compressed(file, allow_pickle=False, **arrays)
    return file


def _fitted(
    name: str,
    lessons: list[tuple[Integers, Whists]],
    widths: tuple[int, ...],
    rng: np.random.Generator,
) -> dict[str, NDArray[np.float16]]:
    cases, whists = map(np.concatenate, zip(*lessons, strict=True))
    network = _Regression(np.vstack([glance.suit_facts(seat) for seat in Seat]), widths, rng)
    network.fit(cases, (whists / UNIT).astype(np.float32), _STEPS, _DECAY)
    return {
        f"{name}_{kind}{depth}": array.astype(np.float16)
        for depth, layer in enumerate(network.on_raw_facts())
        for kind, array in zip(("weights", "biases"), layer, strict=True)
    }


def _twelves(seat: Seat, rng: np.random.Generator) -> tuple[Integers, Whists]:
    """A case for each game of each hand, with the whists at each level."""
    twelves = _hands(TWELVE, rng)
    weights = shortlist([*map(hand_of, twelves)], seat).weights
    whists = np.zeros((len(twelves), len(GAMES), len(LEVELS)))
    for bid, game, level in zip(BIDS, GAME_OF_BID, LEVEL_OF_BID, strict=True):
        whists[:, game, level:] = worth(weights[:, game], payoff(Rules(), bid)).max(axis=1)[:, None]
    rows = _in_seat(glance.rows_of_twelves(twelves), seat)
    return rows.reshape(-1, len(SUITS)), whists.reshape(-1, len(LEVELS))


def _tens(seat: Seat, teacher: Glance, rng: np.random.Generator) -> tuple[Integers, Whists]:
    """A few talons tell little of one hand, but their luck cancels over many."""
    tens = _hands(TRICKS, rng)
    hands = np.repeat(tens, _TALONS)
    order = (rng.random((len(hands), len(PACK))) + (hands[:, None] & BITS > 0)).argsort(axis=1)
    talons = BITS[order[:, :TALON]].sum(axis=1, dtype=np.uint32)
    whists = glance.contract_worths(hands | talons, seat, teacher)
    misere, whists[:, _MISERE] = whists[:, _MISERE].copy(), -np.inf
    best_from = np.maximum.accumulate(whists[:, ::-1], axis=1)[:, ::-1]
    best_from[:, _MISERE] = misere
    means = best_from.reshape(len(tens), _TALONS, -1).mean(axis=1)
    return _in_seat(glance.rows_of_tens(tens), seat), means


def _hands(size: int, rng: np.random.Generator) -> Masks:
    """Some lean to high cards or to low ones, and some to a suit, since such hands are bid."""
    heights = np.tile(np.linspace(1, -1, len(RANKS)), len(SUITS))
    leaning = rng.choice([-1.5, 0, 0, 0.4, 0.8, 1.3], size=(_BATCH, 1))
    suits = rng.normal(size=(_BATCH, len(SUITS))) * rng.choice([0, 0.5], size=(_BATCH, 1))
    appeal = leaning * heights + suits.repeat(len(RANKS), axis=1)
    order = (appeal + rng.gumbel(size=appeal.shape)).argsort(axis=1)
    return np.asarray(BITS[order[:, -size:]].sum(axis=1, dtype=np.uint32))


def _in_seat(rows: Integers, seat: Seat) -> Integers:
    return rows + (seat - 1) * len(SUITS) * glance.HOLDINGS


if __name__ == "__main__":
    train(np.random.default_rng(1))
