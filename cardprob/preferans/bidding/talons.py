"""The 231 talons: how likely each is, and what the estimator would do with it after each bid."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import fsum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.core import counting
from cardprob.core.counting import CERTAIN, Unseen
from cardprob.core.errors import InputError
from cardprob.preferans.contracts import BIDS, Contract, Game, open_to
from cardprob.preferans.estimator import Shortlist, Weights, leaning, shortlist, worth
from cardprob.preferans.estimator.suits import DISCARDS, GAMES
from cardprob.preferans.events.meanings import Meanings
from cardprob.preferans.layouts import LAYOUTS
from cardprob.preferans.pack import NO_CARDS, TALON, TRICKS, Hand
from cardprob.preferans.scoring import concession, payoff
from cardprob.preferans.situation import Situation


@dataclass(frozen=True)
class TalonPlan:
    """What to do with one talon. With no contract he concedes, and discards nothing."""

    talon: Hand
    chance: float
    discard: Hand
    contract: Contract | None


class _Choices(NamedTuple):
    """After one bid, by talon."""

    guesses: NDArray[np.float64]
    contracts: list[Contract | None]
    candidates: list[int]  # Places in the shortlist.


class Talons:
    """A plan is chosen before any deal is solved, so its sampled worth has no bias."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.cards = [Hand(pair) for pair in combinations(situation.unseen, TALON)]
        self._layouts = np.array([_layouts(situation, t) for t in self.cards], dtype=np.int64)
        if not self._layouts.any():
            raise InputError("The condition is impossible: no layout meets it.")
        self.chances: NDArray[np.float64] = self._layouts / self._layouts.sum()

    def guesses(self, bid: Contract) -> NDArray[np.float64]:
        """The whists after each talon."""
        return self._choices[bid].guesses

    def contracts(self, bid: Contract) -> list[Contract | None]:
        return self._choices[bid].contracts

    def plan(self, bid: Contract, talon: int) -> TalonPlan:
        choices, discard = self._choices[bid], NO_CARDS
        if contract := choices.contracts[talon]:
            discard, _ = self.candidate(contract.game, talon, choices.candidates[talon])
        return TalonPlan(self.cards[talon], float(self.chances[talon]), discard, contract)

    def candidate(self, game: Game, talon: int, number: int = 0) -> tuple[Hand, Weights]:
        """A discard from the shortlist, and the guess of its tricks."""
        place, twelve = (talon, GAMES.index(game), number), list(self._twelves[talon])
        discard = Hand(twelve[card] for card in DISCARDS[self._shortlist.discards[place]])
        return discard, self._shortlist.weights[place]

    def worth_of(self, game: Game) -> float:
        """The guessed whists for playing this game, at its lowest level, with every talon."""
        nets = payoff(self.situation.rules, next(bid for bid in BIDS if bid.game is game))
        return fsum(self.chances * worth(self._shortlist.weights[:, GAMES.index(game), 0], nets))

    def leaned(self, steps: Mapping[Game, int]) -> "Talons":
        """With these games' guesses corrected, and the plans picked anew."""
        discards, weights = self._shortlist.discards, self._shortlist.weights.copy()
        for game, step in steps.items():
            weights[:, GAMES.index(game)] = leaning(weights[:, GAMES.index(game)], step)
        talons = copy(self)
        talons._shortlist = Shortlist(discards, weights)
        vars(talons).pop("_choices", None)
        return talons

    def likeliest_tricks(self, game: Game, talon: int) -> int:
        return int(self._shortlist.weights[talon, GAMES.index(game), 0].argmax())

    def draw(self, rng: np.random.Generator) -> list[int]:
        """231 talons in random order, each as nearly as can be its expected number of times."""
        count, total = len(self.cards), int(self._layouts.sum())
        order = rng.permutation(count)
        marks = (np.arange(count, dtype=np.int64) * total + rng.integers(total)) // count
        drawn = order[np.searchsorted(self._layouts[order].cumsum(), marks, side="right")]
        return [int(talon) for talon in rng.permutation(drawn)]

    @cached_property
    def _twelves(self) -> list[Hand]:
        return [self.situation.hand | talon for talon in self.cards]

    @cached_property
    def _shortlist(self) -> Shortlist:
        return shortlist(self._twelves, self.situation.seat)

    @cached_property
    def _choices(self) -> dict[Contract, _Choices]:
        rules, weights = self.situation.rules, self._shortlist.weights
        whists = {c: worth(weights[:, GAMES.index(c.game)], payoff(rules, c)) for c in BIDS}
        choices = {}
        for bid in BIDS:
            open_ones, conceded = open_to(bid), concession(rules, bid) if rules.concede else None
            offers = np.hstack([whists[contract] for contract in open_ones])
            best, floor = offers.max(axis=1), -np.inf if conceded is None else float(conceded)
            named, candidates = np.divmod(offers.argmax(axis=1), weights.shape[2])
            plays = zip(named.tolist(), (best >= floor).tolist(), strict=True)
            contracts = [open_ones[contract] if pays else None for contract, pays in plays]
            choices[bid] = _Choices(np.maximum(best, floor), contracts, candidates.tolist())
        return choices


def defenders(situation: Situation, talon: Hand) -> tuple[Unseen, counting.Event]:
    """The twenty cards that they share beside this talon, and the condition on them."""
    meanings = Meanings(situation.hand | talon, (NO_CARDS, NO_CARDS), unseen_talon=talon)
    condition = CERTAIN if situation.given is None else meanings.of(situation.given)
    return Unseen(tuple(situation.unseen - talon), (TRICKS, TRICKS)), condition


def _layouts(situation: Situation, talon: Hand) -> int:
    if situation.given is None:
        return LAYOUTS
    unseen, condition = defenders(situation, talon)
    return unseen.count(condition)
