"""What a player sees, as rows of the policy's three tables.

A suit's pattern is the order of his cards and the unseen ones, whatever their ranks. His cards with
no unseen one between them are equals, and make one move.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.engine.all_pass.tables import SEATS, Sight
from cardprob.preferans.rules.masks import BITS, Masks
from cardprob.preferans.rules.pack import RANKS, SUITS, TRICKS

Rows = NDArray[np.intp]

_RANKS = len(RANKS)
_BELOW = np.uint8(0x7F) >> np.arange(len(BITS), dtype=np.uint8) % _RANKS  # In a card's own suit.
_ACES, _EIGHTS, _SEVENS = np.uint32(0x80808080), np.uint32(0x02020202), np.uint32(0x01010101)
# A pattern is a binary number: a leading 1, and then from the lowest card up a 1 for each of his.
PATTERNS = 2 << _RANKS
# A move is a pattern, and the number of unseen cards below the one played.
MOVES = [
    (pattern, below)
    for pattern in range(PATTERNS)
    for below, equals in enumerate(f"{pattern:b}"[1:].split("0"))
    if equals
]
_LEAD, _DISCARD, _DUCK, _BEAT, _DUCK_LAST, _BEAT_LAST = _KINDS = range(6)
_VOIDS = 4  # Neither of the others has shown out, the next, the previous, or both.

SHAPES = {
    "stage": (2, TRICKS, SEATS, 2, 2),
    "suit": (_VOIDS, PATTERNS),
    "move": (len(_KINDS), _VOIDS, len(MOVES)),
}


class Options(NamedTuple):
    """The moves that are open in some deals, deal after deal."""

    stages: Rows  # By deal.
    suits: Rows  # By deal and suit.
    starts: Rows  # Each deal's first move.
    deals: Rows  # This and the rest are by move.
    moves: Rows
    cards: Masks


def distinct(sight: Sight) -> Masks:
    """The legal cards, less each that has an equal above it."""
    legal = sight.legal
    return legal & ~_reach_below(legal, ~(legal | sight.unseen | sight.to_beat))


def highest_equal(sight: Sight, cards: Masks) -> Masks:
    """For a legal card in each deal, the one of `distinct` that stands for it."""
    above = distinct(sight) & ~(cards - np.uint32(1))
    return np.asarray(above & -above)


def options(sight: Sight, cards: Masks, among: Rows) -> Options:
    """The moves that these cards make, in the deals named. Those are numbered anew."""
    pattern_of, move_of, lengths = _lookups()

    def by_suit(masks: Masks) -> NDArray[np.uint8]:
        return masks.take(among).astype(">u4").view(np.uint8)

    unseen = by_suit(sight.unseen)
    patterns = pattern_of.take(by_suit(sight.hand).astype(np.intp) << _RANKS | unseen)
    voids = by_suit(sight.next_lacks & _SEVENS | sight.previous_lacks & _EIGHTS).astype(np.intp)

    spots = np.flatnonzero(np.unpackbits(by_suit(cards)).view(bool))
    deals, suits, places = spots >> 5, spots >> 3, spots & 31  # Of 32 cards, 8 to a suit.
    below = lengths.take(unseen.take(suits) & _BELOW.take(places))
    moves = move_of.take(patterns.take(suits) * _RANKS + below)

    trick, place = divmod(sight.played, SEATS)
    played, whose = BITS.take(places), among.take(deals)
    led, beats = sight.led.take(whose), played > sight.to_beat.take(whose)
    following = (_DUCK_LAST if place == SEATS - 1 else _DUCK) + beats
    kinds = np.where(played & led, following, _DISCARD) if led.any() else _LEAD
    stage = np.ravel_multi_index((int(sight.talon_sets_suit), trick, place, 0, 0), SHAPES["stage"])
    return Options(
        stage + 2 * sight.clean.take(among) + sight.previous_wins.take(among),
        (voids * PATTERNS + patterns).reshape(-1, len(SUITS)),
        np.flatnonzero(np.diff(deals, prepend=-1) > 0),
        deals,
        (kinds * _VOIDS + voids.take(suits)) * len(MOVES) + moves,
        played,
    )


def _reach_below(cards: Masks, gone: Masks) -> Masks:
    """For each card, the places below it in its suit down to the first that is not gone."""
    reach = np.zeros_like(cards)
    for _ in range(_RANKS - 1):
        reach = (cards | reach & gone) >> np.uint32(1) & ~_ACES
    return reach


@cache
def _lookups() -> tuple[Rows, Rows, Rows]:
    """Patterns by his cards and the unseen; moves by pattern and place; a holding's length."""
    own, unseen = np.divmod(np.arange(1 << 2 * _RANKS, dtype=np.intp), 1 << _RANKS)
    patterns = np.ones_like(own)
    for rank in range(_RANKS):
        patterns = patterns << ((own | unseen) >> rank & 1) | own >> rank & 1
    moves = np.zeros((PATTERNS, _RANKS), dtype=np.intp)
    moves[tuple(np.transpose(MOVES))] = np.arange(len(MOVES))
    return patterns, moves, np.array([n.bit_count() for n in range(1 << _RANKS)], dtype=np.intp)
