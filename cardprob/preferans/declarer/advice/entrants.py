"""The race's field, with what the estimator expects of each plan."""

from typing import NamedTuple

import numpy as np

from cardprob.core.distributions import Distribution, Guessed, expectation
from cardprob.core.race import Guess
from cardprob.preferans.declarer.advice.standings import Advice, Choice, Offer, Runner
from cardprob.preferans.odds.events import Known
from cardprob.preferans.odds.events.statements import Event
from cardprob.preferans.rules.contracts import Contract, Game, Seat, open_to
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.pack import Hand
from cardprob.preferans.rules.scoring import payoff
from cardprob.preferans.solver.estimator import Weights, guess, worth
from cardprob.preferans.solver.lines import Line
from cardprob.preferans.solver.plans import distinct_discards, likeness

# A guess is trusted as far as a sample of so many layouts. It knows nothing of a condition.
_TRUST, _TRUST_UNDER_A_CONDITION = 128, 0.1
_LEAST_ERROR = 0.5  # Whists.
_FIRST_CHOICES = 8


class Twelve(NamedTuple):
    """What the advice is asked: declarer's twelve cards, and the bid with which he won them."""

    hand: Hand
    seat: Seat
    bid: Contract
    rules: Rules
    given: Event | None = None

    @classmethod
    def checked(
        cls, hand: Hand, seat: Seat, bid: Contract, rules: Rules, given: Event | None
    ) -> "Twelve":
        Known(hand, given)  # Refuses a wrong count, and an impossible condition.
        return cls(hand, seat, bid, rules, given)


class Entrants:
    def __init__(self, twelve: Twelve, *, is_guided: bool = True) -> None:
        hand, seat, given = twelve.hand, twelve.seat, twelve.given
        self._contracts = open_to(twelve.bid)
        self._payoffs = [payoff(twelve.rules, contract) for contract in self._contracts]
        self._trust = _TRUST if is_guided and given is None else _TRUST_UNDER_A_CONDITION
        games = [game for game in Game if any(c.game is game for c in self._contracts)]
        discards = distinct_discards(hand)
        self._lines = [Line(hand, d, game, seat, given=given) for d in discards for game in games]
        self._weights = guess(self._lines)

        # An offer's number is its place in these tables, which run by discard and contract.
        game_places = [games.index(contract.game) for contract in self._contracts]
        self._plans = np.add.outer(np.arange(len(discards)) * len(games), game_places)
        by_contract = zip(self._plans.T, self._payoffs, strict=True)
        self._whists = np.column_stack([worth(self._weights[p], nets) for p, nets in by_contract])

    def first_advice(self) -> Advice:
        """The best few by the guess alone."""
        best = np.argsort(-self._whists.ravel(), kind="stable")[:_FIRST_CHOICES]
        choices = []
        for number in best.tolist():
            plan, contract = self._plans.flat[number], number % len(self._contracts)
            tricks = _as_counts(self._weights[plan])
            whists = expectation(tricks, self._payoffs[contract])
            discard = self._lines[plan].discard
            choices.append(Choice(discard, self._contracts[contract], None, whists, tricks))
        return Advice(tuple(sorted(choices, key=lambda choice: -choice.whists.value)), 0)

    def runners(self) -> list[Runner]:
        """The favourite first."""
        chances = self._weights / self._weights.sum(axis=1, keepdims=True)
        gaps = np.array(self._payoffs, dtype=np.float64) - self._whists[..., None]
        errors = np.sqrt((chances[self._plans] * gaps**2).sum(axis=2) / self._trust) + _LEAST_ERROR
        guesses = map(Guess, self._whists.ravel().tolist(), errors.round(6).ravel().tolist())

        alike = [likeness(line) for line in self._lines]
        groups: dict[object, tuple[list[Offer], int]] = {}
        for number, (plan, expected) in enumerate(zip(self._plans.flat, guesses, strict=True)):
            place = number % len(self._contracts)
            contract, nets = self._contracts[place], self._payoffs[place]
            offers, _ = groups.setdefault(alike[plan], ([], int(self._weights[plan].argmax())))
            offers.append(Offer(number, self._lines[plan], contract, nets, expected))
        runners = (Runner(*group) for group in groups.values())
        return sorted(runners, key=lambda runner: -runner.favourite.guess.value)


def _as_counts(weights: Weights) -> Distribution:
    ends = np.round(np.cumsum(weights) * _TRUST / weights.sum()).astype(np.int64)
    return Guessed(tuple(np.diff(ends, prepend=0).tolist()), exact=False)
