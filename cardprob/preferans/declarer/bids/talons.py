"""The 231 talons: how likely each is, and what the estimator would do with it."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import fsum

import numpy as np
from numpy.typing import NDArray

from cardprob.core import counting
from cardprob.core.counting import CERTAIN, Unseen
from cardprob.core.estimates import Estimate, exactly, sampled_share
from cardprob.preferans.declarer.bids.plans import Plans
from cardprob.preferans.odds.events.meanings import Meanings
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.odds.layouts import LAYOUTS
from cardprob.preferans.odds.shuffling import Shuffler
from cardprob.preferans.rules.contracts import Contract, Game, Seat
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.masks import Masks, mask_of
from cardprob.preferans.rules.pack import NO_CARDS, PACK, TALON, TRICKS, Hand

_FITTING_PASSES = 3


@dataclass(frozen=True)
class TalonPlan:
    """What to do with one talon. With no contract he concedes, and discards nothing."""

    talon: Hand
    chance: float
    discard: Hand
    contract: Contract | None


class Talons:
    """`chances` are counted exactly, unless they are fitted to the talons of `dealt` deals."""

    def __init__(self, info: InfoSet) -> None:
        self.info = info
        Shuffler(info)  # Refuses at once a condition that cannot be dealt.
        self.cards = [Hand(pair) for pair in combinations(info.unseen, TALON)]
        layouts = np.array([_layouts(info, talon) for talon in self.cards], dtype=np.int64)
        self.chances: NDArray[np.float64] = layouts / layouts.sum()
        self.dealt = 0
        self.plans = _plans(info.hand, info.seat, info.state.rules)
        self._masks = np.array([mask_of(talon) for talon in self.cards])

    def numbers(self, talons: Masks) -> NDArray[np.intp]:
        """Their places in `cards`, whose masks fall."""
        return np.searchsorted(~self._masks, ~talons)

    def mean(self, by_talon: NDArray[np.float64] | NDArray[np.bool_]) -> float:
        """Rounded, so that all chances make exactly 1."""
        return round(fsum(self.chances * by_talon), 12)

    def plan(self, bid: Contract, talon: int) -> TalonPlan:
        plan, contract = self.plans.plan(bid, talon), self.plans.contracts(bid)[talon]
        discard = plan.discard if plan else NO_CARDS
        return TalonPlan(self.cards[talon], float(self.chances[talon]), discard, contract)

    def leaned(self, steps: Mapping[Game, int]) -> "Talons":
        talons = copy(self)
        talons.plans = self.plans.leaned(steps)
        return talons

    def fitted(self, drawn: Masks) -> "Talons":
        """With each card as likely as it is among these. Single talons are too rare to count."""
        chances = self.chances.copy()
        for card in [mask_of([card]) for card in self.info.unseen] * _FITTING_PASSES:
            holds = self._masks & card > 0
            if (now := fsum(chances[holds])) and chances[~holds].any():
                # One more deal at the present odds keeps every talon possible.
                seen = (np.count_nonzero(drawn & card) + now) / (len(drawn) + 1)
                chances *= np.where(holds, seen / now, (1 - seen) / (1 - now))
        talons = copy(self)
        talons.chances, talons.dealt = chances / fsum(chances), len(drawn)
        return talons


def share(chance: float, dealt: int) -> Estimate:
    """A sum of the talons' chances, with ± if they rest on so many deals."""
    if dealt and 0 < chance < 1:
        sampled = sampled_share(round(chance * dealt), dealt)
        return Estimate(chance, min(sampled.low, chance), max(sampled.high, chance))
    return exactly(chance)


def defenders(info: InfoSet, talon: Hand) -> tuple[Unseen, counting.Event]:
    """The twenty cards that they share beside this talon, and the condition on them."""
    meanings = Meanings(info.hand | talon, (NO_CARDS, NO_CARDS), unseen_talon=talon)
    condition = CERTAIN if info.given is None else meanings.of(info.given)
    return Unseen(tuple(info.unseen - talon), (TRICKS, TRICKS)), condition


@lru_cache(maxsize=len(Seat))
def _plans(hand: Hand, seat: Seat, rules: Rules) -> Plans:
    """They do not depend on the calls, so each further turn of a deal gets them free."""
    talons = combinations(Hand(PACK) - hand, TALON)
    return Plans([hand | Hand(talon) for talon in talons], seat, rules)


def _layouts(info: InfoSet, talon: Hand) -> int:
    if info.given is None:
        return LAYOUTS
    unseen, condition = defenders(info, talon)
    return unseen.count(condition)
