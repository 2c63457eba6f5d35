"""Two still smaller networks, which copy the estimator for thousands of hands at a time.

They stand for how other players judge their cards, and so guess whists, in Sochi of three.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.rules.contracts import BIDS, LEVELS, Seat
from cardprob.preferans.solver.estimator.network import SUIT_LAYERS, trained
from cardprob.preferans.solver.estimator.suits import GAMES, ROLE_BY_GAME, Integers, with_role_and_seat
from cardprob.preferans.rules.masks import Masks, holdings
from cardprob.preferans.rules.pack import RANKS, SUITS

Whists = NDArray[np.float64]  # By hand, and by place in `BIDS`.

GLANCE_FILE = "glance.npz"
HOLDINGS = 1 << len(RANKS)
UNIT = 20  # Whists.
GAME_OF_BID = np.array([GAMES.index(bid.game) for bid in BIDS])
LEVEL_OF_BID = np.array([max(bid.level - LEVELS[0], 0) for bid in BIDS])


class Glance:
    def __init__(self, arrays: Mapping[str, NDArray[np.floating]], name: str) -> None:
        depth = sum(key.startswith(f"{name}_weights") for key in arrays)
        self._layers = [
            (arrays[f"{name}_weights{n}"].astype(float), arrays[f"{name}_biases{n}"].astype(float))
            for n in range(depth)
        ]
        self._suits = cache(self._new_suits)

    def whists(self, rows: Integers, seat: Seat) -> Whists:
        """The last axis of `rows` has the four suits."""
        values = sum(
            (self._suits(seat)[suit] for suit in rows.reshape(-1, len(SUITS)).T), np.zeros(())
        )
        for weights, biases in self._layers[SUIT_LAYERS:]:
            values = np.maximum(values, 0) @ weights + biases
        return np.asarray(UNIT * values.reshape(*rows.shape[:-1], values.shape[-1]))

    def _new_suits(self, seat: Seat) -> NDArray[np.float64]:
        (first, first_biases), (second, biases) = self._layers[:SUIT_LAYERS]
        return np.asarray(np.maximum(suit_facts(seat) @ first + first_biases, 0) @ second + biases)


def contract_worths(twelves: Masks, seat: Seat, glance: Glance | None = None) -> Whists:
    """Of declaring each contract, after the best discard for it."""
    whists = (glance or _trained("twelve")).whists(rows_of_twelves(twelves), seat)
    return whists[:, GAME_OF_BID, LEVEL_OF_BID]


def bid_worths(tens: Masks, seat: Seat) -> Whists:
    """Of winning the bidding at each bid."""
    return _trained("ten").whists(rows_of_tens(tens), seat)


def rows_of_twelves(twelves: Masks) -> Integers:
    """By hand, game and suit."""
    return np.asarray(ROLE_BY_GAME * HOLDINGS + holdings(twelves)[:, None])


def rows_of_tens(tens: Masks) -> Integers:
    """A suit's role is its rank in the bidding."""
    return np.asarray(np.arange(len(SUITS), dtype=np.int32) * HOLDINGS + holdings(tens))


def suit_facts(seat: Seat) -> NDArray[np.float64]:
    """The estimator's own, for the patterns from which no card has been discarded."""
    return with_role_and_seat(trained().facts[-HOLDINGS:], seat)


@cache
def _trained(name: str) -> Glance:
    with (files(__package__) / GLANCE_FILE).open("rb") as file:
        return Glance(np.load(file), name)
