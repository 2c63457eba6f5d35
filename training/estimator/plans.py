"""Deals hands, and picks those of their plans that are worth learning about."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.rules.contracts import MISERE, TRICK_CONTRACTS, Contract, open_to
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.pack import PACK, RANKS, SUITS, TWELVE
from cardprob.preferans.rules.scoring import payoff
from cardprob.preferans.solver.estimator.suits import GAMES, Integers, patterns_after, rows_of

Floats = NDArray[np.float32]

_MISERE_SHARE, _HIGH_BID_SHARE = 0.12, 0.4
_HIGH_BIDS = TRICK_CONTRACTS[1:16]
_RISKY = (-220, 60)  # Whists.
_CURIOSITIES = (0.5, 1.0, 2.0, 6.0)  # Whists of noise on the plans' values.


class Plans(NamedTuple):
    """For each: its four rows, as the estimator numbers them, and its seat."""

    rows: Integers
    seats: Integers


Scout = Callable[[Plans], Floats]  # Guesses the chances of 0 to 10 tricks.
Table = TypeVar("Table", bound=tuple[NDArray[np.generic], ...])


def joined(parts: Sequence[Table]) -> Table:
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))


def plans_of_a_hand(rng: np.random.Generator, scout: Scout | None, count: int) -> Plans:
    """Up to `count` plans for a random hand, seat and bid. With no scout, they are random too."""
    return _plans_after(_random_bid(rng), rng, scout, count)[0]


def plans_of_a_risky_misere(rng: np.random.Generator, scout: Scout | None, count: int) -> Plans:
    """Most random misères are clean or hopeless, while those between are the hardest to guess."""
    while True:
        plans, best = _plans_after(MISERE, rng, scout, count)
        if _RISKY[0] < best < _RISKY[1]:
            return plans


def _plans_after(
    bid: Contract, rng: np.random.Generator, scout: Scout | None, count: int
) -> tuple[Plans, float]:
    """And the guessed worth of the best."""
    twelve, seat = deal(rng, low=bid == MISERE), rng.integers(1, 4)
    discards = np.unique(patterns_after(twelve[None])[0], axis=0)
    playable = sorted({GAMES.index(contract.game) for contract in open_to(bid)})
    games = np.repeat(np.array(playable, dtype=np.int32), len(discards))
    rows = rows_of(np.tile(discards, (len(playable), 1)), games)
    plans = Plans(rows, np.full(len(games), seat, dtype=np.int32))
    worth = _worth(scout(plans), games, bid) if scout else np.zeros(len(games))
    picked = _pick(rng, worth, games, count)
    return Plans(plans.rows[picked], plans.seats[picked]), worth.max()


def deal(rng: np.random.Generator, *, low: bool) -> Integers:
    """Twelve cards that lean to high or to low ranks, and to some suits, by a random amount."""
    lean = rng.triangular(-0.8, -0.4, 0.2) if low else rng.triangular(-0.15, 0.2, 0.7)
    suits = rng.normal(0, rng.uniform(0, 0.6), (len(SUITS), 1))
    appeal = (suits - lean * np.arange(len(RANKS))).ravel() + rng.gumbel(size=len(PACK))
    return np.sort(appeal.argsort()[-TWELVE:]).astype(np.int32)


def _random_bid(rng: np.random.Generator) -> Contract:
    if rng.random() < _MISERE_SHARE:
        return MISERE
    high = rng.random() < _HIGH_BID_SHARE
    return _HIGH_BIDS[rng.integers(len(_HIGH_BIDS))] if high else TRICK_CONTRACTS[0]


def _worth(chances: Floats, games: Integers, bid: Contract) -> NDArray[np.float64]:
    """Of each plan, at its best level."""
    playable, nets = _offers(bid)
    whists = np.where(games[:, None] == playable, chances @ nets, -np.inf)
    return np.asarray(whists.max(axis=1))


@cache
def _offers(bid: Contract) -> tuple[list[int], NDArray[np.float64]]:
    """The game and the payoff of each contract that is open."""
    contracts = open_to(bid)
    nets = np.array([payoff(Rules(), each) for each in contracts], dtype=np.float64)
    return [GAMES.index(each.game) for each in contracts], nets.T


def _pick(
    rng: np.random.Generator, worth: NDArray[np.float64], games: Integers, count: int
) -> list[int]:
    """Mostly the favourites; also the best plan of another game, and one plan of any kind."""
    order = np.argsort(-worth - rng.choice(_CURIOSITIES) * rng.gumbel(size=len(worth)))
    favourites, rest = order[: count - 2], order[count - 2 :]
    other_game = rest[games[rest] != games[order[0]]][:1]
    return list(dict.fromkeys([*favourites, *other_game, rng.choice(order)]))
