"""How the three play: a small network, trained by self-play, that sees only what a player sees.

It counts in whole numbers, so that every machine plays the very same cards.
"""

from collections.abc import Mapping
from functools import cache, reduce
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.engine.all_pass.patterns import SHAPES, Options, distinct, highest_equal, options
from cardprob.preferans.engine.all_pass.tables import Sight
from cardprob.preferans.rules.masks import Masks

POLICY_FILE = "policy.npz"
ONE = 64  # Weights and activations are counted in 64ths.
TRICK = 16 * ONE**2  # A cost of one trick.

# People play less surely. A card that costs this many tricks more is e times rarer with them.
_DOUBT = 0.1
_AT_RANDOM = 0.1  # The share of their cards.
_DRAW_BITS, _ODD = 7, np.uint32(0x9E3779B1)


class Network:
    def __init__(self, arrays: Mapping[str, NDArray[np.integer]]) -> None:
        self._stages, self._suits, self._moves = (_table(arrays, name) for name in SHAPES)
        self._output = arrays["output"].astype(np.float32)

    def __call__(self, sight: Sight) -> Masks:
        """The card that costs least."""
        cards = distinct(sight)
        choosing = np.flatnonzero(cards & (cards - np.uint32(1)) > 0)
        if len(choosing):
            moves = options(sight, cards, choosing)
            # Equal costs are told apart by a hash, so that no suit is favoured.
            # The card rides in the low bits, so one pass finds it.
            draws = _hashed(sight.hand.take(choosing).take(moves.deals), moves.cards)
            keys = (self._costs(moves).astype(np.int64) << _DRAW_BITS | draws) << 32 | moves.cards
            cards[choosing] = np.minimum.reduceat(keys, moves.starts).astype(np.uint32)
        return cards

    def chances(self, sight: Sight, cards: Masks) -> NDArray[np.float64]:
        """That a person would play the given legal card, or its equal."""
        moves = options(sight, distinct(sight), np.arange(len(cards)))
        costs = self._costs(moves).astype(np.float64) / (TRICK * _DOUBT)
        appeal = np.exp(np.minimum.reduceat(costs, moves.starts)[moves.deals] - costs)
        chosen = appeal[moves.cards == highest_equal(sight, cards)[moves.deals]]
        sound = chosen / np.bincount(moves.deals, appeal)
        return np.asarray((1 - _AT_RANDOM) * sound + _AT_RANDOM / np.bincount(moves.deals))

    def _costs(self, moves: Options) -> NDArray[np.float32]:
        """Only their differences within a deal have a meaning."""
        position = self._stages.take(moves.stages, axis=0)
        for suit in moves.suits.T:
            position += self._suits.take(suit, axis=0)
        hidden = position.take(moves.deals, axis=0)
        hidden += self._moves.take(moves.moves, axis=0)
        hidden &= ~(hidden >> 15)  # Several times faster than a maximum with zero.
        return hidden.astype(np.float32) @ self._output


def _hashed(hands: Masks, cards: Masks) -> Masks:
    mixed = (hands * _ODD + cards) * _ODD
    return np.asarray((mixed ^ mixed >> np.uint32(15)) * _ODD >> np.uint32(32 - _DRAW_BITS))


def _table(arrays: Mapping[str, NDArray[np.integer]], name: str) -> NDArray[np.int16]:
    """The first two layers, worked out once for every row. Each axis adds its own vector."""
    axes = [arrays[f"{name}{axis}"].astype(np.float32) for axis in range(len(SHAPES[name]))]
    summed = reduce(lambda rows, axis: (rows[:, None] + axis).reshape(-1, axis.shape[1]), axes)
    return np.asarray(np.rint(np.maximum(summed, 0) @ arrays[name] / ONE), dtype=np.int16)


@cache
def trained() -> Network:
    with (files(__package__) / POLICY_FILE).open("rb") as file:
        return Network(np.load(file))
