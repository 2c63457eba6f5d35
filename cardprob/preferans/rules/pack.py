"""The pack of 32, and any handful of its cards."""

from cardprob.core.cards import Card, Rank
from cardprob.core.cards import Suit as Suit
from cardprob.core.errors import InputError
from cardprob.core.hands import Cards

SUITS = (Suit.SPADES, Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS)
RANKS = tuple(rank for rank in reversed(Rank) if rank >= Rank.SEVEN)
PACK = tuple(Card(suit, rank) for suit in SUITS for rank in RANKS)

TRICKS = 10
TALON = 2
TWELVE = TRICKS + TALON


class Hand(Cards):
    """Cards in no order. A hand prints as spades.clubs.diamonds.hearts, high cards first.

    >>> print(Hand(PACK[:3]) | Hand(PACK[-1:]))
    AKQ...7
    """

    ORDER = SUITS
    _LOWEST = Rank.SEVEN
    __slots__ = ()


NO_CARDS = Hand()


def check_twelve(hand: Hand) -> None:
    if len(hand) != TWELVE:
        raise InputError("Twelve cards are needed, with the talon; this hand has {n}.", n=len(hand))


def check_ten(hand: Hand) -> None:
    if len(hand) != TRICKS:
        raise InputError("Before the talon a hand has ten cards; this one has {n}.", n=len(hand))
