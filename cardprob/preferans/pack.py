"""The pack of 32, and any handful of its cards."""

from collections.abc import Iterable, Iterator

from cardprob.core.cards import Card, Rank, Suit
from cardprob.core.errors import InputError

SUITS = (Suit.SPADES, Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS)
RANKS = tuple(rank for rank in reversed(Rank) if rank >= Rank.SEVEN)
PACK = tuple(Card(suit, rank) for suit in SUITS for rank in RANKS)

TRICKS = 10
TALON = 2
TWELVE = TRICKS + TALON


class Hand:
    """Cards in no order. A hand prints as spades.clubs.diamonds.hearts, high cards first.

    >>> print(Hand(PACK[:3]) | Hand(PACK[-1:]))
    AKQ...7
    """

    __slots__ = ("_cards",)

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        held: set[Card] = set()
        for card in cards:
            if card in held:
                raise InputError("{card} appears twice.", card=card)
            held.add(card)
        self._cards = tuple(sorted(held, key=lambda card: (SUITS.index(card.suit), -card.rank)))

    def holding(self, suit: Suit) -> tuple[Rank, ...]:
        """The ranks held in a suit, from the top."""
        return tuple(card.rank for card in self._cards if card.suit == suit)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __or__(self, other: "Hand") -> "Hand":
        """Both lots of cards together. A card that is in both is an error."""
        return Hand([*self, *other])

    def __sub__(self, other: "Hand") -> "Hand":
        return Hand(set(self._cards) - set(other._cards))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hand) and self._cards == other._cards

    def __hash__(self) -> int:
        return hash(self._cards)

    def __str__(self) -> str:
        return ".".join("".join(rank.letter for rank in self.holding(suit)) for suit in SUITS)

    def __repr__(self) -> str:
        return f"read_hand({str(self)!r})"


def check_twelve(hand: Hand) -> None:
    if len(hand) != TWELVE:
        raise InputError("Twelve cards are needed, with the talon; this hand has {n}.", n=len(hand))
