"""Plans as numbers: each of a plan's four suits is one of 1,792 rows that the network can read."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card
from cardprob.preferans.contracts import Game, Seat
from cardprob.preferans.pack import RANKS, SUITS, TALON, TWELVE
from cardprob.preferans.solver.owners import HIDDEN

Integers = NDArray[np.int32]

GAMES = tuple(Game)
DISCARDS = np.array(list(combinations(range(TWELVE), TALON)))  # As places among the twelve.

# A pattern is a 1, then a bit for each card still in play from the ace down: set if declarer's.
_FIRST_PATTERN, _PATTERNS_END = 1 << len(RANKS) - TALON, 2 << len(RANKS)
_PATTERNS = _PATTERNS_END - _FIRST_PATTERN
_TRUMP, _SIDE_SUIT, _NO_TRUMP, _MISERE = _ROLES = range(4)
_PLAIN_ROLES = {Game.NO_TRUMP: _NO_TRUMP, Game.MISERE: _MISERE}
_ROLE_BY_GAME = np.array(
    [
        [_PLAIN_ROLES.get(game, _TRUMP if game.trump is suit else _SIDE_SUIT) for suit in SUITS]
        for game in GAMES
    ],
    dtype=np.int32,
)
ROWS = len(_ROLES) * _PATTERNS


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
    rows: Integers = _ROLE_BY_GAME[games] * _PATTERNS + patterns - _FIRST_PATTERN
    return rows


@cache
def features(seat: Seat) -> NDArray[np.int8]:
    """What the network is told of each row: the cards from either end, their counts, the role."""
    role, pattern = np.divmod(np.arange(ROWS)[:, None], _PATTERNS)
    pattern += _FIRST_PATTERN
    discarded = (pattern < 256).astype(np.int32) + (pattern < 128)
    places = np.arange(len(RANKS))
    from_top = (pattern << discarded) >> places[::-1] & 1
    from_bottom = (pattern >> places & 1) * (places < len(RANKS) - discarded)
    length = from_top.sum(axis=1, keepdims=True)
    columns = (
        from_top,
        from_bottom,
        from_top.cumsum(axis=1),
        length == np.arange(len(RANKS) + 1),
        discarded == np.arange(TALON + 1),
        role == np.array(_ROLES),
        np.full_like(role, seat) == np.array(list(Seat)),
    )
    table = np.hstack(columns).astype(np.int8)
    table.flags.writeable = False  # Every thread gets this same array.
    return table
