"""What the estimator would do with each of some hands of twelve cards, after each bid."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.rules.contracts import Contract, Game, Seat, open_to
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.pack import Hand
from cardprob.preferans.rules.scoring import concession, payoff
from cardprob.preferans.solver.estimator import Shortlist, Weights, leaning, shortlist, worth
from cardprob.preferans.solver.estimator.suits import DISCARDS, GAMES


class Plan(NamedTuple):
    game: Game
    discard: Hand
    weights: Weights  # The guess of its tricks.


class _Choices(NamedTuple):
    """After one bid, by hand."""

    guesses: NDArray[np.float64]
    contracts: list[Contract | None]
    candidates: list[int]  # Places in the shortlist.


class Plans:
    """A plan is chosen before any deal is solved, so its sampled worth has no bias."""

    def __init__(self, twelves: Sequence[Hand], seat: Seat, rules: Rules) -> None:
        self._twelves, self._seat, self._rules = twelves, seat, rules
        self._whists: dict[Contract, NDArray[np.float64]] = {}
        self._choices: dict[Contract, _Choices] = {}

    def guesses(self, bid: Contract) -> NDArray[np.float64]:
        """The whists of each hand."""
        return self._after(bid).guesses

    def contracts(self, bid: Contract) -> list[Contract | None]:
        """None is conceding."""
        return self._after(bid).contracts

    def plan(self, bid: Contract, hand: int) -> Plan | None:
        choices = self._after(bid)
        contract = choices.contracts[hand]
        return self.candidate(contract.game, hand, choices.candidates[hand]) if contract else None

    def candidate(self, game: Game, hand: int, number: int = 0) -> Plan:
        """From the shortlist."""
        place, twelve = (hand, GAMES.index(game), number), list(self._twelves[hand])
        discard = Hand(twelve[card] for card in DISCARDS[self._shortlist.discards[place]])
        return Plan(game, discard, self._shortlist.weights[place])

    def whists(self, contract: Contract) -> NDArray[np.float64]:
        """By hand and candidate."""
        if contract not in self._whists:
            weights = self._shortlist.weights[:, GAMES.index(contract.game)]
            self._whists[contract] = worth(weights, payoff(self._rules, contract))
        return self._whists[contract]

    def leaned(self, steps: Mapping[Game, int]) -> "Plans":
        """With these games' guesses corrected, and the plans picked anew."""
        discards, weights = self._shortlist.discards, self._shortlist.weights.copy()
        for game, step in steps.items():
            weights[:, GAMES.index(game)] = leaning(weights[:, GAMES.index(game)], step)
        plans = copy(self)
        plans._shortlist, plans._whists, plans._choices = Shortlist(discards, weights), {}, {}
        return plans

    @cached_property
    def _shortlist(self) -> Shortlist:
        return shortlist(self._twelves, self._seat)

    def _after(self, bid: Contract) -> _Choices:
        if bid not in self._choices:
            open_ones = open_to(bid)
            conceded = concession(self._rules, bid) if self._rules.concede else None
            offers = np.hstack([self.whists(contract) for contract in open_ones])
            best, floor = offers.max(axis=1), -np.inf if conceded is None else float(conceded)
            named, candidates = np.divmod(offers.argmax(axis=1), offers.shape[1] // len(open_ones))
            plays = zip(named.tolist(), (best >= floor).tolist(), strict=True)
            contracts = [open_ones[contract] if pays else None for contract, pays in plays]
            self._choices[bid] = _Choices(np.maximum(best, floor), contracts, candidates.tolist())
        return self._choices[bid]
