"""Any handful of cards."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from cardprob.core.cards import Card, Rank, Suit
from cardprob.core.errors import InputError


class Cards:
    """Cards in no order. They print suit by suit, in the order of the game that subclasses this."""

    ORDER: ClassVar[tuple[Suit, ...]]
    _LOWEST: ClassVar[Rank] = Rank.TWO
    __slots__ = ("_cards",)

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        held: set[Card] = set()
        several = isinstance(cards, Iterable) and not isinstance(cards, str)
        for card in map(_card, cards if several else [cards]):
            if card.rank < self._LOWEST:
                raise InputError("{card} is not in this game's pack.", card=card)
            if card in held:
                raise InputError("{card} appears twice.", card=card)
            held.add(card)
        self._cards = tuple(
            sorted(held, key=lambda card: (self.ORDER.index(card.suit), -card.rank))
        )

    def holding(self, suit: Suit) -> tuple[Rank, ...]:
        """The ranks held in a suit, from the top."""
        if suit not in self.ORDER:
            raise InputError("“{text}” is not a suit. Choose s, c, d or h.", text=suit)
        return tuple(card.rank for card in self._cards if card.suit == suit)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __or__(self, other: Self) -> Self:
        """Both lots of cards together. A card that is in both is an error."""
        return type(self)([*self, *other])

    def __sub__(self, other: Self) -> Self:
        return type(self)(set(self._cards).difference(map(_card, other)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._cards == other._cards

    def __hash__(self) -> int:
        return hash(self._cards)

    def __str__(self) -> str:
        return ".".join("".join(rank.letter for rank in self.holding(suit)) for suit in self.ORDER)

    def __repr__(self) -> str:
        return f"read_hand({str(self)!r})"


def _card(value: object) -> Card:
    if not isinstance(value, Card):
        raise InputError("A hand is made of cards, not of {text}.", text=repr(value)[:30])
    return value
