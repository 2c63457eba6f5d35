"""Where the cards that have not been played can be, when some of the hands are unknown."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from cardprob.core.cards import Card, Suit
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.masks import BIT_OF, bits_of
from cardprob.preferans.rules.pack import PACK, TALON, TRICKS, Hand

OUT_OF_PLAY = len(Seat)  # The place of the discard, or of a talon that nobody takes.

_EVERY_CARD = bits_of(PACK)
_SUIT_BITS = {suit: bits_of(card for card in PACK if card.suit is suit) for suit in Suit}
_PLACES = range(OUT_OF_PLAY + 1)
_GROUPS = [group for size in _PLACES for group in combinations(_PLACES, size + 1)]


class Whereabouts(NamedTuple):
    """For each player from first hand, and then for the cards out of play.

    `may_hold` has the cards that he can still hold, as bits, and `holds` how many he does hold.
    """

    may_hold: tuple[int, ...]
    holds: tuple[int, ...] = (TRICKS, TRICKS, TRICKS, TALON)

    @classmethod
    def dealt(cls, hands: Sequence[Hand | None], talon: Sequence[Card | None]) -> "Whereabouts":
        known = [bits_of(hand or ()) for hand in hands]
        turned = bits_of(filter(None, talon))
        free = _EVERY_CARD & ~reduce(or_, known, turned)
        return cls((*(hand or free for hand in known), turned | free * (None in talon)))

    @property
    def are_possible(self) -> bool:
        """By Hall's theorem, it is enough that each group of places has enough cards to draw on."""
        return all(
            reduce(or_, (self.may_hold[place] for place in group)).bit_count()
            >= sum(self.holds[place] for place in group)
            for group in _GROUPS
        )

    def is_known(self, player: int) -> bool:
        return self.may_hold[player].bit_count() == self.holds[player]

    def after_discard(self, declarer: int, discard: Hand) -> "Whereabouts":
        """Once he has taken the talon, and laid aside these cards or any two."""
        twelve, thrown = self.may_hold[declarer] | self.may_hold[OUT_OF_PLAY], bits_of(discard)
        may_hold = [cards & ~thrown for cards in self.may_hold]
        may_hold[declarer] = twelve & ~thrown
        may_hold[OUT_OF_PLAY] = twelve & (thrown or _EVERY_CARD)
        return Whereabouts(tuple(may_hold), self.holds)

    def after_card(self, player: int, card: Card, voids: frozenset[Suit]) -> "Whereabouts":
        """Once he has played the card, and has shown in all that he lacks these suits."""
        may_hold, holds = [cards & ~BIT_OF[card] for cards in self.may_hold], [*self.holds]
        may_hold[player] &= ~sum(_SUIT_BITS[suit] for suit in voids)
        holds[player] -= 1
        return Whereabouts(tuple(may_hold), tuple(holds))
