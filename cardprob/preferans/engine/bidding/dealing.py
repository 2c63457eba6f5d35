"""Deals around ten cards, each as often as the others would have made the calls heard."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cardprob.core.workers import Steps, borrow
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.engine.habits import calling
from cardprob.preferans.rules.masks import Masks
from cardprob.preferans.engine.shuffling import Shuffler
from cardprob.preferans.engine.situation import Situation

TRIES = 4000

_KEPT_FOR_SURE = 3  # Of so many tries.


@dataclass(frozen=True)
class Dealing:
    """A part: those of some random deals that are kept, by seat and deal."""

    situation: Situation
    seed: tuple[int, ...]

    def steps(self) -> Steps[Masks]:
        sieve = yield from borrow(_Sieve, self.situation)
        return sieve.sifted(np.random.default_rng(self.seed))


class _Sieve:
    """Keeps a deal in proportion to its chance, up to a bar that is the same for every part.

    Few deals are above the bar, and they count too little. But any calls get their deals in time.
    """

    def __init__(self, situation: Situation, _frugal: bool) -> None:
        self._auction, self._shuffler = situation.auction, Shuffler(situation)
        self._callers = sorted({turn.seat for turn in self._auction.turns} - {situation.seat})
        chances = self._chances(self._shuffler.hands(TRIES, np.random.default_rng(0)))
        self._bar = np.sort(chances)[-_KEPT_FOR_SURE]

    def sifted(self, rng: np.random.Generator) -> Masks:
        hands = self._shuffler.hands(TRIES, rng)
        return hands[:, rng.random(TRIES) * self._bar < self._chances(hands)]

    def _chances(self, hands: Masks) -> NDArray[np.float64]:
        chances = np.ones(hands.shape[1])
        for seat in self._callers:
            chances *= calling(hands[seat - Seat.FIRST], seat, self._auction)
        return chances
