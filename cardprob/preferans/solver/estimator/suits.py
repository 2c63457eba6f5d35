"""Plans as numbers: each of a plan's four suits is one of 1,792 rows that the network can read."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card
from cardprob.preferans.rules.contracts import Game, Seat
from cardprob.preferans.rules.pack import RANKS, SUITS, TALON, TWELVE
from cardprob.preferans.solver.search.owners import HIDDEN

Integers = NDArray[np.int32]

GAMES = tuple(Game)
DISCARDS = np.array(list(combinations(range(TWELVE), TALON)))  # As places among the twelve.

# A pattern is a 1, then a bit for each card still in play from the ace down: set if declarer's.
FIRST_PATTERN = 1 << len(RANKS) - TALON
PATTERNS = (2 << len(RANKS)) - FIRST_PATTERN
TRUMP_ROLE, SIDE_ROLE, NO_TRUMP_ROLE, MISERE_ROLE = ROLES = range(4)
_PLAIN_ROLES = {Game.NO_TRUMP: NO_TRUMP_ROLE, Game.MISERE: MISERE_ROLE}
ROLE_BY_GAME = np.array(
    [
        [_PLAIN_ROLES.get(game, TRUMP_ROLE if game.trump is s else SIDE_ROLE) for s in SUITS]
        for game in GAMES
    ],
    dtype=np.int32,
)
ROWS = len(ROLES) * PATTERNS


def card_numbers(cards: Iterable[Card]) -> list[int]:
    """Their places in the pack."""
    return [SUITS.index(card.suit) * len(RANKS) + RANKS.index(card.rank) for card in cards]


def pattern_number(pattern: str) -> int:
    """From the solver's form, such as "DxDxxxx"."""
    return int("1" + pattern.replace("D", "1").replace(HIDDEN, "0"), 2)


def patterns_after(twelves: Integers) -> Integers:
    """From hands of twelve card numbers to patterns, by hand, discard and suit.

    >>> hand = np.array([[0, 2, 7, 8, 9, 10, 16, 17, 18, 24, 25, 26]])  # A Q 7 of spades.
    >>> f"{patterns_after(hand)[0, 1, 0]:b}"  # Less the ace and the seven.
    '1010000'
    """
    suit, place = np.divmod(twelves, len(RANKS))
    bits = np.where(suit[..., None] == np.arange(len(SUITS)), 128 >> place[..., None], 0)
    patterns = (256 | bits.sum(axis=1))[:, None]
    # The higher card is cut out first, since that leaves the lower bits in place.
    for thrown in np.moveaxis(np.sort(bits[:, DISCARDS], axis=2)[:, :, ::-1], 2, 0):
        below = patterns & (thrown - 1)
        above = (patterns & ~(2 * thrown - 1)) >> 1
        patterns = np.where(thrown > 0, above | below, patterns)
    return np.asarray(patterns, dtype=np.int32)


def rows_of(patterns: Integers, games: Integers | int) -> Integers:
    """`games` are places in `GAMES`."""
    rows: Integers = ROLE_BY_GAME[games] * PATTERNS + patterns - FIRST_PATTERN
    return rows


def with_role_and_seat(facts: NDArray[np.float64], seat: Seat) -> NDArray[np.float64]:
    """From a row of facts for each suit to one for each role of each suit."""
    roles = np.repeat(np.eye(len(ROLES)), len(facts), axis=0)
    seats = np.tile(np.eye(len(Seat))[seat - 1], (len(roles), 1))
    return np.hstack([np.tile(facts, (len(ROLES), 1)), roles, seats])
