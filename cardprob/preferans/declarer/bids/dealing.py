"""Deals around ten cards."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from cardprob.core.workers import Part, Steps
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.odds.shuffling import borrow_shuffler
from cardprob.preferans.rules.masks import Masks

DEALS_A_PART = 256  # Where they must be weighed.
_SHUFFLED_A_PART = 4000

# Makes a part, from what he knows and a seed, that gives some deals, by deal and seat.
Dealer = Callable[[InfoSet, tuple[int, ...]], Part[Masks]]


@dataclass(frozen=True)
class Shuffled:
    """A dealer for whom the calls say nothing."""

    info: InfoSet
    seed: tuple[int, ...]

    def steps(self) -> Steps[Masks]:
        shuffler = yield from borrow_shuffler(self.info)
        return shuffler.hands(_SHUFFLED_A_PART, np.random.default_rng(self.seed))
