"""Many hands at once, each as 32 bits in the order of the pack, from the highest bit down."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card, Suit
from cardprob.preferans.rules.pack import PACK, RANKS, Hand

Masks = NDArray[np.uint32]

BITS = np.uint32(1) << np.arange(len(PACK), dtype=np.uint32)[::-1]
BIT_OF = dict(zip(PACK, BITS.tolist(), strict=True))
_SHIFTS = np.arange(0, len(PACK), len(RANKS), dtype=np.uint32)[::-1]
SUIT_MASKS = np.uint32(0xFF) << _SHIFTS
_LENGTHS = np.array([n.bit_count() for n in range(1 << len(RANKS))], dtype=np.int8)


def bits_of(cards: Iterable[Card]) -> int:
    return sum({BIT_OF[card] for card in cards})


def mask_of(cards: Iterable[Card]) -> np.uint32:
    return np.uint32(bits_of(cards))


def cards_in(mask: int) -> list[Card]:
    """In the order of the pack."""
    return [card for card, bit in BIT_OF.items() if mask & bit]


def suits_mask(suits: Iterable[Suit]) -> np.uint32:
    return mask_of(Card(suit, rank) for suit in suits for rank in RANKS)


def hand_of(mask: int | np.uint32) -> Hand:
    """
    >>> print(hand_of(0xC0000001))
    AK...7
    """
    return Hand(cards_in(int(mask)))


def holdings(hands: Masks) -> NDArray[np.int32]:
    """A new last axis has each suit's eight bits."""
    return (hands[..., None] >> _SHIFTS & 0xFF).astype(np.int32)


def sizes(hands: Masks) -> NDArray[np.int8]:
    counted: NDArray[np.int8] = _LENGTHS[holdings(hands)].sum(axis=-1, dtype=np.int8)
    return counted


def places(hands: Masks) -> NDArray[np.int32]:
    """For hands of one size: a row for each, with the places of its cards in the pack."""
    return np.nonzero(hands[:, None] & BITS)[1].astype(np.int32).reshape(len(hands), -1)


def dealt(
    cards: Iterable[Card], lots: Iterable[int], deals: int, rng: np.random.Generator
) -> Masks:
    """The cards shuffled anew for each deal and cut into lots of these sizes, by lot and deal."""
    bits = np.array([BIT_OF[card] for card in cards], dtype=np.uint32)
    shuffled = bits[rng.random((deals, len(bits))).argsort(axis=1)]
    cuts = np.split(shuffled, np.cumsum([*lots]), axis=1)[:-1]
    return np.array([cut.sum(axis=1, dtype=np.uint32) for cut in cuts])
