"""What a network is told of a suit: as declarer sees it, or with the hidden cards placed."""

from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.odds.layouts import LAYOUTS
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.pack import RANKS, TALON, TRICKS
from cardprob.preferans.solver.estimator.suits import (
    FIRST_PATTERN,
    MISERE_ROLE,
    PATTERNS,
    ROLES,
    ROWS,
    Integers,
    with_role_and_seat,
)
from cardprob.preferans.solver.search.one_suit import (
    cashes,
    endplays,
    holes,
    is_caught,
    runs,
    unbeaten,
)
from cardprob.preferans.solver.search.owners import HIDDEN, Owners, fill
from training.estimator.plans import Plans

_LETTERS = str.maketrans("10", "D" + HIDDEN)
PATTERN_TEXTS = [f"{FIRST_PATTERN + n:b}"[1:].translate(_LETTERS) for n in range(PATTERNS)]
MISSING = np.array([pattern.count(HIDDEN) for pattern in PATTERN_TEXTS], dtype=np.int32)
# Each pattern is followed by all the ways to place its hidden cards, in binary order.
_STARTS = np.concatenate([[0], np.cumsum(2**MISSING)])


class Inputs(NamedTuple):
    """A row for each suit, in each role and seat."""

    facts: NDArray[np.float64]
    counts: Integers  # The suit's tricks alone, or its holes in misère.


@cache
def as_seen() -> Inputs:
    facts = np.array([_seen_facts(pattern) for pattern in PATTERN_TEXTS])
    return _in_every_role(facts)


@cache
def as_placed() -> Inputs:
    owners = (fill(pattern, way) for pattern in PATTERN_TEXTS for way in _ways(pattern))
    return _in_every_role(np.array([_placed_facts(each) for each in owners], dtype=np.float64))


def seen_rows(plans: Plans) -> Integers:
    return np.asarray((plans.seats[:, None] - 1) * ROWS + plans.rows)


def placed_rows(plans: Plans, layouts: Integers) -> Integers:
    """With one layout for each plan."""
    role_and_seat, patterns = np.divmod(seen_rows(plans), PATTERNS)
    missing = MISSING[patterns]
    ways = layouts[:, None] >> 2 * TRICKS - missing.cumsum(axis=1) & (1 << missing) - 1
    return np.asarray(role_and_seat * _STARTS[-1] + _STARTS[patterns] + ways)


def _in_every_role(facts: NDArray[np.float64]) -> Inputs:
    """The first two facts are the tricks and the holes."""
    counts = np.concatenate([facts[:, int(role == MISERE_ROLE)] for role in ROLES])
    return Inputs(
        np.vstack([with_role_and_seat(facts, seat) for seat in Seat]),
        np.tile(counts, len(Seat)).astype(np.int32),
    )


def _ways(pattern: str) -> list[str]:
    return ["".join(way) for way in product("RL", repeat=pattern.count(HIDDEN))]


def _games_within(owners: Owners) -> list[int]:
    return [
        cashes(owners),
        holes(owners),
        cashes(owners, 0),
        cashes(owners, 1),
        endplays(owners),
        *(runs(owners, leader) for leader in "LR"),
        *(is_caught(owners, leader) for leader in "LR"),
        unbeaten(owners, "D", "LR"),
        *(unbeaten(owners, defender, "D") for defender in "LR"),
        max(map(owners.count, "LR")),
    ]


def _placed_facts(owners: Owners) -> list[int]:
    lengths = [owners.count(player) for player in "DLR"]
    return [
        *_games_within(owners),
        *lengths,
        *(length == n for length in lengths for n in range(5)),
        *(owner == player for owner in owners[:5] + owners[-4:] for player in "DLR"),
    ]


def _seen_facts(pattern: str) -> NDArray[np.float64]:
    ways = _ways(pattern)
    chances = np.array([comb(2 * TRICKS - len(w), TRICKS - w.count("L")) / LAYOUTS for w in ways])
    games = np.array([_games_within(fill(pattern, way)) for way in ways])
    least = games[:, :3].min(axis=0)
    from_top, from_bottom = (
        np.array([card == "D" for card in cards.ljust(len(RANKS))])
        for cards in (pattern, pattern[::-1])
    )
    facts = [
        least,
        chances @ games,
        chances @ (games[:, :3] > least),
        chances @ (games[:, 0] > least[0] + 1),
        chances @ [len(set(way)) < 2 for way in ways],  # A defender is void.
        from_top,
        from_bottom,
        from_top.cumsum(),
        pattern.count("D") == np.arange(len(RANKS) + 1),
        len(RANKS) - len(pattern) == np.arange(TALON + 1),
    ]
    return np.hstack(facts)
