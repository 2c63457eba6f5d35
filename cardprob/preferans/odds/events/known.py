"""What declarer knows, and the exact chances that follow from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from cardprob.core import counting, splits
from cardprob.core.arguments import Natural, check_fields, checked
from cardprob.core.cards import Suit
from cardprob.core.counting import CERTAIN, Unseen
from cardprob.core.errors import InputError
from cardprob.core.estimates import Share
from cardprob.core.logic import And
from cardprob.core.simulation import Checkpoint, simulate
from cardprob.core.working import Row, working
from cardprob.preferans.odds.events.meanings import LEFT_HAND, Meanings
from cardprob.preferans.odds.events.statements import Event
from cardprob.preferans.rules.pack import PACK, RANKS, SUITS, TRICKS, Hand, check_twelve

SIMULATED_DEALS = 20_000


@dataclass(frozen=True)
class Known:
    """His twelve cards with the discard, a condition, and the cards that each defender has played.

    >>> from cardprob.preferans import read_event, read_hand
    >>> Known(read_hand("AKQ.AKQ.AKJ.AKQ")).chance(read_event("♦Q singleton or doubleton"))
    Share(count=61490, total=184756)
    """

    hand: Hand
    given: Event | None = None
    left_played: Hand = field(default_factory=Hand, kw_only=True)
    right_played: Hand = field(default_factory=Hand, kw_only=True)

    def __post_init__(self) -> None:
        check_fields(self)
        check_twelve(self.hand)
        for card in self.left_played | self.right_played:
            if card in self.hand:
                raise InputError("{card} is your own card.", card=card)
        if min(self._unseen.places) < 0:
            raise InputError("A defender has only ten cards to play.")
        if not self.layouts:
            raise InputError("The condition is impossible: no layout meets it.")

    @cached_property
    def layouts(self) -> int:
        """How many layouts agree with all that is known."""
        return self._unseen.count(self._condition)

    @checked
    def chance(self, event: Event) -> Share:
        return Share(self._unseen.count(self._with_condition(event)), self.layouts)

    @checked
    def splits(self, suits: Sequence[Suit], *, by_side: bool = False) -> list[splits.Split]:
        """How the hidden cards of one suit, or of several at once, are split."""
        if not suits or len(set(suits)) < len(suits):
            raise InputError("Name one to four different suits.")
        lots = [frozenset(card for card in self._unseen.cards if card.suit == s) for s in suits]
        layouts = self._unseen.spread(LEFT_HAND, lots, self._condition)
        return splits.listed([len(lot) for lot in lots], layouts, by_side=by_side)

    @checked
    def working(self, event: Event) -> list[Row]:
        """The event's layouts case by case; each row says what the left defender holds."""
        return working(self._unseen, self._with_condition(event))

    @checked
    def simulate(self, event: Event, *, seed: Natural = 0) -> list[Checkpoint]:
        meaning = self._meanings.of(event)
        return simulate(self._unseen, meaning, self._condition, SIMULATED_DEALS, seed)

    def _with_condition(self, event: Event) -> counting.Event:
        return And((self._meanings.of(event), self._condition))

    @cached_property
    def _meanings(self) -> Meanings:
        return Meanings(self.hand, (self.left_played, self.right_played))

    @cached_property
    def _condition(self) -> counting.Event:
        return CERTAIN if self.given is None else self._meanings.of(self.given)

    @cached_property
    def _unseen(self) -> Unseen:
        seen = {*self.hand, *self.left_played, *self.right_played}
        places = TRICKS - len(self.left_played), TRICKS - len(self.right_played)
        return Unseen(tuple(card for card in PACK if card not in seen), places)


@checked
def suit_splits(
    missing: Sequence[int], *, vacant: Sequence[int] = (TRICKS, TRICKS), by_side: bool = False
) -> list[splits.Split]:
    """How so many missing cards of one to four suits are split, when nothing else is known.

    >>> [(split.lengths, split.share.count) for split in suit_splits([4])]
    [(((4, 0),), 16016), (((3, 1),), 91520), (((2, 2),), 77220)]
    """
    if not 1 <= len(missing) <= len(SUITS) or not all(0 <= n <= len(RANKS) for n in missing):
        raise InputError("Give the missing cards of one to four suits, from 0 to 8 in each.")
    if len(vacant) != 2 or not all(0 <= places <= TRICKS for places in vacant):
        raise InputError("Each of the two defenders has from 0 to 10 vacant places.")
    return splits.listed(missing, splits.by_left_lengths(missing, vacant), by_side=by_side)
