"""The strength of many hands at once, and the best five of one."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cardprob.core.arguments import checked
from cardprob.core.cards import Card, Rank
from cardprob.core.errors import InputError
from cardprob.poker.pack import BY_NUMBER, PACK, SUITS, Hand, Numbers, numbers
from cardprob.poker.strengths import (
    CATEGORIES,
    FIVE,
    RANK_KEYS,
    SEVEN,
    Category,
    by_flush,
    by_ranks,
    category_of,
    rank_order,
)

_BLOCK = 16_384  # Hands whose arrays fit in the processor's cache.
_SUIT_KEYS, _SUIT_BITS = np.array([0, 1, 8, 57], dtype=np.uint32), 9  # Sums of seven differ.
_RANK_OF, _SUIT_OF = np.divmod(np.arange(len(PACK)), len(SUITS))
# Sixteen bits for each suit, so that a suit's ranks can be shifted out.
_SUIT_MASKS = np.int64(1) << (16 * _SUIT_OF + _RANK_OF).astype(np.int64)


class BestFive(NamedTuple):
    category: Category
    cards: tuple[Card, ...]  # In the order in which they are compared.
    strength: int  # From 1 to 7,462; the higher wins.


def evaluate(hands: Numbers) -> Numbers:
    """Rows of five to seven different cards, numbered as in `pack`, to their strengths.

    >>> evaluate(np.array([[48, 44, 40, 36, 32], [0, 5, 8, 12, 20]])).tolist()
    [7462, 1]
    """
    return strengths_of(_checked_rows(hands))


def strengths_of(hands: Numbers) -> Numbers:
    """`evaluate` without its checks. For a row with a card twice, the figure means nothing."""
    size = hands.shape[1]
    if size not in RANK_KEYS:
        fives = (strengths_of(hands[:, five]) for five in combinations(range(size), FIVE))
        return np.asarray(np.max(list(fives), axis=0))
    strengths, keys = np.empty(len(hands), dtype=np.uint16), card_keys(size)
    for start in range(0, len(hands), _BLOCK):
        block = hands[start : start + _BLOCK]
        sums = keys.take(block[:, 0])
        for column in range(1, size):
            sums += keys.take(block[:, column])
        found, flushes, suits = _look_up(sums, size)
        found[flushes] = _flush(np.bitwise_or.reduce(_SUIT_MASKS.take(block[flushes].T)), suits)
        strengths[start : start + _BLOCK] = found
    return strengths


def showdowns(holdings: Numbers, boards: Numbers) -> Numbers:
    """The strength of each holding (rows) on each whole board. Four cards are played as in Omaha.

    Where a holding shares a card with a board, the figure means nothing.
    """
    if holdings.shape[1] > 2:
        parts = [
            (two, three)
            for two in combinations(range(4), 2)
            for three in combinations(range(FIVE), 3)
        ]
        return np.asarray(
            np.max([_on_every_board(holdings[:, a], boards[:, b]) for a, b in parts], axis=0)
        )
    return _on_every_board(holdings, boards)


def strengths_on(players: Sequence[Numbers], boards: Numbers) -> Numbers:
    """Player by deal, where each deal has a row of every player's cards and of the boards."""
    if players[0].shape[1] == 2:
        return np.stack([strengths_of(np.hstack([cards, boards])) for cards in players])
    keys, masks = _sums_of(boards, 3)
    strengths = []
    for own_keys, own_masks in (_sums_of(cards, 2) for cards in players):
        sums = own_keys[:, None] + keys
        found, flushes, suits = _look_up(sums.ravel(), FIVE)
        two, three, deal = np.unravel_index(flushes, sums.shape)
        found[flushes] = _flush(own_masks[two, deal] | masks[three, deal], suits)
        strengths.append(found.reshape(len(own_keys) * len(keys), len(boards)).max(axis=0))
    return np.stack(strengths)


@checked
def best_five(cards: Hand) -> BestFive:
    """
    >>> from cardprob.poker import read_hand
    >>> best = best_five(read_hand("Ah 4c 2d 3s 5c Kh Kd"))
    >>> print(best.category, *best.cards)
    straight 5c 4c 3s 2d Ah
    """
    _check_size(len(cards))
    fives = list(combinations(cards.from_the_top, FIVE))
    strengths = strengths_of(np.array([numbers(five) for five in fives]))
    best, strength = fives[strengths.argmax()], int(strengths.max())
    order = rank_order([card.rank - Rank.TWO for card in best])
    ordered = sorted(best, key=lambda card: order.index(card.rank - Rank.TWO))
    return BestFive(CATEGORIES[category_of()[strength]], tuple(ordered), strength)


@cache
def card_keys(size: int) -> Numbers:
    """The rank's key above the suit's, so that one sum serves both."""
    return np.asarray(
        RANK_KEYS[size].astype(np.uint32)[_RANK_OF] << _SUIT_BITS | _SUIT_KEYS[_SUIT_OF]
    )


def _on_every_board(holdings: Numbers, boards: Numbers) -> Numbers:
    size = holdings.shape[1] + boards.shape[1]
    own, common = (
        card_keys(size)[cards].sum(axis=1, dtype=np.uint32) for cards in (holdings, boards)
    )
    found, flushes, suits = _look_up(np.add.outer(own, common).ravel(), size)
    rows, columns = np.divmod(flushes, len(boards))
    masks = _SUIT_MASKS[holdings].sum(axis=1)[rows] | _SUIT_MASKS[boards].sum(axis=1)[columns]
    found[flushes] = _flush(masks, suits)
    return found.reshape(len(holdings), len(boards))


def _sums_of(rows: Numbers, size: int) -> tuple[Numbers, Numbers]:
    """The keys and the masks of each choice of so many cards: choice by row."""
    choices = list(combinations(range(rows.shape[1]), size))
    keys, masks = card_keys(FIVE).take(rows.T)[choices,], _SUIT_MASKS.take(rows.T)[choices,]
    return keys.sum(axis=1, dtype=np.uint32), masks.sum(axis=1)


def _look_up(sums: Numbers, size: int) -> tuple[Numbers, Numbers, Numbers]:
    """The strengths by rank alone; and which hands have a flush, in what suit."""
    shifts = _flush_shifts(size).take(sums & (1 << _SUIT_BITS) - 1)
    flushes = np.flatnonzero(shifts >= 0)
    return by_ranks(size).take(sums >> _SUIT_BITS), flushes, shifts[flushes]


def _flush(masks: Numbers, shifts: Numbers) -> Numbers:
    return by_flush().take(masks >> shifts & 0xFFFF)


@cache
def _flush_shifts(size: int) -> Numbers:
    """By the sum of the suits' keys: where the flush suit lies in a mask, or −1."""
    table = np.full(1 << _SUIT_BITS, -1, dtype=np.int8)
    for suit, key in enumerate(_SUIT_KEYS):
        for rest in np.ndindex((len(SUITS),) * (size - FIVE)):
            table[FIVE * key + _SUIT_KEYS[list(rest)].sum()] = 16 * suit
    return table


def _checked_rows(hands: object) -> Numbers:
    try:
        rows = np.asarray(hands)
    except ValueError:
        raise InputError("All the hands must have the same number of cards.") from None
    if rows.ndim != 2 or (rows.size and rows.dtype.kind not in "iu"):
        raise InputError("The hands must be rows of whole numbers, one row for each hand.")
    _check_size(rows.shape[1])
    for card in (rows.min(), rows.max()) if rows.size else ():
        if not 0 <= card < len(PACK):
            raise InputError("Cards are numbered from 0 to 51; {text} is not one.", text=str(card))
    # Stored column by column, which is how both this check and the evaluation read them.
    rows = np.asfortranarray(rows, dtype=np.uint8)
    for first, second in combinations(rows.T, 2):
        if (same := first == second).any():
            row = int(same.argmax())
            raise InputError(
                "{card} appears twice in row {row}.", card=BY_NUMBER[first[row]], row=row
            )
    return rows


def _check_size(size: int) -> None:
    if not FIVE <= size <= SEVEN:
        raise InputError("A hand has five to seven cards, not {n}.", n=size)
