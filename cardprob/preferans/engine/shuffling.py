"""The other two hands and the talon, dealt at random around ten cards."""

import numpy as np

from cardprob.core.counting import CERTAIN, Cases, Count, Event, Unseen
from cardprob.core.errors import InputError
from cardprob.core.logic import And, leaves
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.odds.events.meanings import HIDDEN_HANDS, Meanings
from cardprob.preferans.rules.masks import Masks, mask_of
from cardprob.preferans.rules.pack import NO_CARDS, PACK, TALON, TRICKS, Hand
from cardprob.preferans.engine.situation import Situation

_MOST_CLASSES = 16  # Of cards that a condition tells apart. Each doubles the cases to be held.


class Shuffler:
    """For a seat that has not seen the talon, or only what an all-pass has turned of it.

    All deals that fit the condition and the cards played are equally likely.
    """

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._hidden = Hand(PACK) - situation.hand - Hand(situation.turned)
        unseen = Unseen(tuple(self._hidden), (TRICKS, TRICKS, TALON - len(situation.turned)))
        known = And((*self._shown(), self._condition()))
        self._cases = Cases(unseen, leaves(known))
        self._ends = np.cumsum(self._cases.weights * self._cases.truths(known), dtype=np.int64)
        if not self._ends[-1]:
            raise InputError("The condition is impossible: no layout meets it.")

    def hands(self, count: int, rng: np.random.Generator) -> Masks:
        """As they were dealt, by seat from first hand and by deal."""
        cases = np.searchsorted(self._ends, rng.integers(self._ends[-1], size=count), side="right")
        hands = np.zeros((len(Seat), count), dtype=np.uint32)
        hands[0] = mask_of(self._situation.hand)
        for cards, *held in zip(self._cases.classes, *self._cases.held.values(), strict=True):
            left, right = (each[cases] for each in held)
            # Card by card, each takes one of the places that are still open in its class.
            for places, card in zip(range(len(cards), 0, -1), Hand(cards), strict=True):
                place = rng.integers(places, size=count, dtype=np.int8)
                to_left, to_right = place < left, place >= places - right
                hands[1:] |= np.array([to_left, to_right]) * mask_of([card])
                left, right = left - to_left, right - to_right
        return np.roll(hands, self._situation.seat - 1, axis=0)

    def _shown(self) -> list[Count]:
        """Each holds the cards that he has played, and no more of a suit that he lacked."""
        situation, counts = self._situation, []
        for hand in HIDDEN_HANDS:
            player = (situation.seat + hand) % len(Seat)
            played = frozenset(situation.played_by(Seat(player + 1)))
            lacked = frozenset(c for c in self._hidden if c.suit in situation.table.voids[player])
            counts += [Count(hand, played, len(played), TRICKS), Count(hand, lacked - played, 0, 0)]
        return counts

    def _condition(self) -> Event:
        """It speaks of the hands as they were dealt."""
        given, turned = self._situation.given, Hand(self._situation.turned)
        own, face_down = self._situation.hand | turned, TALON - len(turned)
        meanings = Meanings(own, (NO_CARDS, NO_CARDS), unseen_talon=turned, face_down=face_down)
        condition = CERTAIN if given is None else meanings.of(given)
        lots = {count.cards for count in leaves(condition)}
        if len({(c.suit, *(c in lot for lot in lots)) for c in self._hidden}) > _MOST_CLASSES:
            raise InputError(
                "The condition names too many single cards for a talon that is unseen."
            )
        return condition


def talons_of(hands: Masks) -> Masks:
    talons: Masks = ~np.bitwise_or.reduce(hands)
    return talons
