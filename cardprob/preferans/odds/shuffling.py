"""Deals the cards that one seat has not seen. All deals that fit are equally likely."""

import numpy as np

from cardprob.core.cards import Card
from cardprob.core.counting import CERTAIN, Cases, Count, Event, Unseen
from cardprob.core.errors import InputError
from cardprob.core.logic import And, leaves, substitute
from cardprob.core.workers import Steps, borrow
from cardprob.preferans.odds.events.meanings import HIDDEN_HANDS, Meanings
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.masks import Masks, mask_of
from cardprob.preferans.rules.pack import NO_CARDS, PACK, TALON, TRICKS, Hand

_MOST_CLASSES = 16  # Of cards that a condition tells apart. Each doubles the cases to be held.


class Shuffler:
    """A deal fits if it agrees with the cards seen, the voids shown and the stated condition."""

    def __init__(self, info: InfoSet) -> None:
        self._info, state, self._unseen = info, info.state, info.unseen
        self._others = [Seat((info.seat + hand) % len(Seat) + 1) for hand in HIDDEN_HANDS]
        self._known = [self._known_to_be_with(seat) for seat in self._others]
        takes = [TALON * (seat is state.declarer) for seat in self._others]
        vacant = [
            TRICKS + more - len(cards) for more, cards in zip(takes, self._known, strict=True)
        ]
        unseen = Unseen(tuple(self._unseen), (*vacant, len(self._unseen) - sum(vacant)))

        # Declarer may have discarded two cards of a suit that he has shown to lack.
        voids = [
            Count(hand, self._lacked(seat), 0, takes[hand])
            for hand, seat in enumerate(self._others)
        ]
        known = substitute(And((*voids, self._condition())), self._among_the_unseen)
        lots = {count.cards for count in leaves(known)}
        classes = {(card.suit, *(card in lot for lot in lots)) for card in self._unseen}
        if len(classes) > _MOST_CLASSES and unseen.places[-1]:
            raise InputError(
                "The condition names too many single cards for a talon that is unseen."
            )
        self._cases = Cases(unseen, leaves(known))
        self._ends = np.cumsum(self._cases.weights * self._cases.truths(known), dtype=np.int64)
        if not self._ends[-1]:
            raise InputError("The condition is impossible: no layout meets it.")

    def hands(self, count: int, rng: np.random.Generator) -> Masks:
        """The hands as they were dealt, by deal and by seat from first hand."""
        cases = np.searchsorted(self._ends, rng.integers(self._ends[-1], size=count), side="right")
        others = np.array([np.full(count, mask_of(cards)) for cards in self._known])
        for cards, *held in zip(self._cases.classes, *self._cases.held.values(), strict=True):
            left, right = (each[cases] for each in held)
            # Card by card, each takes one of the places that are still open in its class.
            for places, card in zip(range(len(cards), 0, -1), Hand(cards), strict=True):
                place = rng.integers(places, size=count, dtype=np.int8)
                to_left, to_right = place < left, place >= places - right
                others |= np.array([to_left, to_right]) * mask_of([card])
                left, right = left - to_left, right - to_right
        hands = np.column_stack([np.full(count, mask_of(self._info.hand)), *others])
        return np.roll(hands & ~mask_of(self._info.talon), self._info.seat - 1, axis=1)

    def _known_to_be_with(self, seat: Seat) -> frozenset[Card]:
        state = self._info.state
        talon = self._info.talon if seat is state.declarer else ()
        return frozenset([*(state.hands[seat - 1] or ()), *state.played_by(seat), *talon])

    def _lacked(self, seat: Seat) -> frozenset[Card]:
        state = self._info.state
        lacked = (card for card in PACK if card.suit in state.table.voids[seat - 1])
        return frozenset(lacked).difference(state.played)

    def _among_the_unseen(self, count: Count) -> Count:
        has = len(count.cards & self._known[count.hand])
        unseen = count.cards.intersection(self._unseen)
        return Count(count.hand, unseen, count.least - has, count.most - has)

    def _condition(self) -> Event:
        """In a contract it speaks of the cards still held, and otherwise of the hands as dealt."""
        info, state = self._info, self._info.state
        if info.given is None:
            return CERTAIN
        if state.declarer:
            left, right = (Hand(state.played_by(seat)) for seat in self._others)
            return Meanings(info.hand, (left, right)).of(info.given)
        own, face_down = info.hand | info.talon, TALON - len(info.talon)
        meanings = Meanings(own, (NO_CARDS, NO_CARDS), unseen_talon=info.talon, face_down=face_down)
        return meanings.of(info.given)


def talons_of(hands: Masks) -> Masks:
    """The last axis has the three hands."""
    talons: Masks = ~np.bitwise_or.reduce(hands, axis=-1)
    return talons


def borrow_shuffler(info: InfoSet) -> Steps[Shuffler]:
    """Within a part: the worker's own, which is kept while he works on one question."""
    return borrow(_new_shuffler, info)


def _new_shuffler(info: InfoSet, _frugal: bool) -> Shuffler:
    return Shuffler(info)
