"""Deals hands, picks plans that are worth learning about, and has the solver play them."""

import gc
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.contracts import MISERE, TRICK_CONTRACTS, Contract, Game, Seat, open_to
from cardprob.preferans.estimator.suits import GAMES, Integers, patterns_after, rows_of
from cardprob.preferans.lines import LEADER
from cardprob.preferans.pack import PACK, RANKS, SUITS, TRICKS, TWELVE
from cardprob.preferans.scoring import Rules, payoff
from cardprob.preferans.solver import Play, Solver
from cardprob.preferans.solver.owners import HIDDEN
from training.fitting import Labels, Network, joined

# A hand's plans meet the same layouts, so that the luck of the deal cancels between them.
_PLANS, _LAYOUTS = 8, 2
_MISERE_SHARE, _HIGH_BID_SHARE = 0.12, 0.4
_HIGH_BIDS = TRICK_CONTRACTS[1:16]
_CURIOSITIES = (0.5, 1.0, 2.0, 6.0)  # Whists of noise on the plans' values.
_LETTERS = str.maketrans("10", "D" + HIDDEN)


def label(hands: int, scout: Network | None, seed: tuple[int, ...]) -> Labels:
    """`scout` picks the plans; without one, they are picked at random."""
    rng = np.random.default_rng(seed)
    return joined([_label_one(rng, scout) for _ in range(hands)])


def _label_one(rng: np.random.Generator, scout: Network | None) -> Labels:
    bid = _random_bid(rng)
    twelve, seat = deal(rng, low=bid == MISERE), Seat(int(rng.integers(1, 4)))
    discards = np.unique(patterns_after(twelve[None])[0], axis=0)
    playable = sorted({GAMES.index(contract.game) for contract in open_to(bid)})
    games = np.repeat(np.array(playable, dtype=np.int32), len(discards))
    patterns = np.tile(discards, (len(playable), 1))
    rows, seats = rows_of(patterns, games), np.full(len(games), seat, dtype=np.int32)

    worth = np.zeros(len(games))
    if scout:
        worth = _worth(scout.chances(rows, seats), games, bid)
    picked = _pick(rng, worth, games)

    missing = len(RANKS) - np.bincount(twelve // len(RANKS), minlength=len(SUITS))
    layouts = [_layout(rng, missing) for _ in range(_LAYOUTS)]
    tricks = [
        [_solve(patterns[plan], GAMES[games[plan]], seat, layout) for layout in layouts]
        for plan in picked
    ]
    return Labels(rows[picked], seats[picked], np.array(tricks, dtype=np.int8))


def _random_bid(rng: np.random.Generator) -> Contract:
    if rng.random() < _MISERE_SHARE:
        return MISERE
    high = rng.random() < _HIGH_BID_SHARE
    return _HIGH_BIDS[rng.integers(len(_HIGH_BIDS))] if high else TRICK_CONTRACTS[0]


def deal(rng: np.random.Generator, *, low: bool) -> Integers:
    """Twelve cards that lean to high or to low ranks, and to some suits, by a random amount."""
    lean = rng.triangular(-0.8, -0.4, 0.2) if low else rng.triangular(-0.15, 0.2, 0.7)
    suits = rng.normal(0, rng.uniform(0, 0.6), (len(SUITS), 1))
    appeal = (suits - lean * np.arange(len(RANKS))).ravel() + rng.gumbel(size=len(PACK))
    return np.sort(appeal.argsort()[-TWELVE:]).astype(np.int32)


def _worth(chances: NDArray[np.float32], games: Integers, bid: Contract) -> NDArray[np.float64]:
    """Of each plan, at its best level."""
    contracts = open_to(bid)
    whists = chances @ np.array([payoff(Rules(), each) for each in contracts], dtype=float).T
    fits = games[:, None] == [GAMES.index(contract.game) for contract in contracts]
    worth: NDArray[np.float64] = np.where(fits, whists, -np.inf).max(axis=1)
    return worth


def _pick(rng: np.random.Generator, worth: NDArray[np.float64], games: Integers) -> list[int]:
    """Mostly the favourites; also the best plan of another game, and one plan of any kind."""
    order = np.argsort(-worth - rng.choice(_CURIOSITIES) * rng.gumbel(size=len(worth)))
    favourites, rest = order[: _PLANS - 2], order[_PLANS - 2 :]
    other_game = rest[games[rest] != games[order[0]]][:1]
    return list(dict.fromkeys([*favourites, *other_game, rng.choice(order)]))


def _layout(rng: np.random.Generator, missing: NDArray[np.intp]) -> list[str]:
    owners = rng.permutation(list("LR" * TRICKS))
    return ["".join(suit) for suit in np.split(owners, missing.cumsum()[:-1])]


def _solve(patterns: Integers, game: Game, seat: Seat, layout: list[str]) -> int:
    # With trumps first and the rest by length, more hands meet in the same proofs.
    order = sorted(range(len(SUITS)), key=lambda s: (SUITS[s] is not game.trump, len(layout[s])))
    suits = tuple(f"{patterns[suit]:b}"[1:].translate(_LETTERS) for suit in order)
    misere = game is Game.MISERE
    play = Play(suits, 0 if game.trump else None, misere, LEADER[seat])
    return _solver().tricks(play, [layout[suit] for suit in order], 1 if misere else 7, 0, TRICKS)


@cache
def _solver() -> Solver:
    """One for every hand, since each suit is a remnant of its pattern. It grows to about 2 GB."""
    gc.disable()  # It makes no cycles, and walking its tables would take most of the time.
    return Solver([(HIDDEN + "D") * len(RANKS)] * len(SUITS), most_proofs=3_000_000)
