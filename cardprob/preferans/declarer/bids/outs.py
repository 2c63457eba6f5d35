"""The talon cards that clear a misère, as players count them."""

from collections.abc import Sequence

from cardprob.core.cards import Rank
from cardprob.preferans.rules.pack import PACK, SUITS, TRICKS, Hand

# From the bottom, the highest cards that a suit can hold and still duck every lead. The books
# allow the ace fourth, which is caught only if the other four lie in one hand.
_SAFE = (Rank.SEVEN, Rank.NINE, Rank.JACK)


def outs(hand: Hand) -> Hand:
    """Those of the unseen cards that leave a clean hand, whatever comes with them.

    >>> from cardprob.preferans import read_hand
    >>> print(outs(read_hand("AKQJT987.K7..")))
    .98.87.87
    """
    return Hand(card for card in PACK if card not in hand and is_clean(hand | Hand([card])))


def is_clean(cards: Hand) -> bool:
    """Can ten clean cards be kept of these?"""
    return sum(_holes(cards.holding(suit)) for suit in SUITS) <= len(cards) - TRICKS


def _holes(holding: Sequence[Rank]) -> int:
    """The top cards that must go. The books allow a bare eight too, since the seven is covered."""
    safe = all(rank <= most for rank, most in zip(reversed(holding), _SAFE, strict=False))
    return 0 if safe or tuple(holding) == (Rank.EIGHT,) else 1 + _holes(holding[1:])
