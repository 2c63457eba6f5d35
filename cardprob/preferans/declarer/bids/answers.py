"""What is known of each bid, from the deals that have been solved for it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from cardprob.core.arguments import argument
from cardprob.core.cards import Card
from cardprob.core.estimates import Estimate, exactly, sampled_mean, sampled_share
from cardprob.preferans.declarer.bids.talons import TalonPlan, Talons, share
from cardprob.preferans.declarer.bids.turn import not_open
from cardprob.preferans.rules.contracts import MISERE, Contract
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.pack import Hand
from cardprob.preferans.rules.scoring import concession, payoff

_FEWEST_DEALS = 8  # For a figure with ±.
_HELP = 0.5  # Whists. A card that adds less to the guess is not said to help.


@dataclass(frozen=True)
class BidWorth:
    """Winning the bidding at `bid`. Until deals have been solved there is only the `guess`."""

    bid: Contract
    guess: float
    whists: Estimate | None = None
    chance: Estimate | None = None  # Of making the contract that he goes on to name.
    deals: int = 0

    @property
    def value(self) -> float:
        return self.whists.value if self.whists else self.guess


@dataclass(frozen=True, kw_only=True)
class BidTable:
    """Every bid still open to him in the order of bidding, and more about the chosen one.

    Once `progress` is 1, every bid has its `whists`.
    """

    bids: tuple[BidWorth, ...]
    chosen: BidWorth
    talons: tuple[TalonPlan, ...]
    dealt: int  # The deals that the talons' chances are fitted to; 0 if they are exact.
    helpers: dict[Card, Estimate | None]  # Best first; the whists if the talon holds that card.
    concede_chance: float  # Of a talon after which conceding is, or would be, guessed the best.
    outs: Hand  # The cards that clear a misère.
    outs_chance: float  # That the talon holds one of them.
    clean_chance: float  # That the talon clears a misère, by one card or by both.
    progress: float

    def at(self, bid: Contract) -> BidWorth:
        bid = argument("bid", bid, Contract)
        if worth := next((worth for worth in self.bids if worth.bid == bid), None):
            return worth
        raise not_open(bid, self.bids[0].bid)

    def share(self, chance: float) -> Estimate:
        """A chance that is summed over the talons, with its ± if it has one."""
        return share(chance, self.dealt)

    @property
    def limit(self) -> BidWorth | None:
        """The last bid before the worth turns negative, misère aside."""
        tricks = (worth for worth in self.bids if worth.bid != MISERE)
        return [None, *takewhile(lambda worth: worth.value > 0, tricks)][-1]

    @property
    def misere(self) -> BidWorth | None:
        """None once he cannot call it."""
        return next((worth for worth in self.bids if worth.bid == MISERE), None)

    @property
    def contracts(self) -> dict[Contract | None, float]:
        """The chance of each that he ends up in, likeliest first. None is conceding."""
        chances: dict[Contract | None, float] = {}
        for plan in self.talons:
            chances[plan.contract] = chances.get(plan.contract, 0) + plan.chance
        ranked = sorted(chances.items(), key=lambda pair: -pair[1])
        return {contract: min(round(chance, 12), 1) for contract, chance in ranked if chance}


@dataclass(eq=False)
class Tally:
    """One bid's deals so far.

    Its worth is the mean guess over all talons, plus the mean by which solved deals beat their
    guesses. So the luck of the talons cancels, and a bad guess costs time but brings no bias.
    Where the talons' chances are not exact, it is the plain mean of the solved deals.
    """

    bid: Contract
    talons: Talons
    drawn: list[int] = field(default_factory=list)  # Each deal's talon.
    errors: list[float] = field(default_factory=list)
    made: int = 0

    def __post_init__(self) -> None:
        self.worth = BidWorth(self.bid, self._mean(self.talons.plans.guesses(self.bid)))

    def add(self, talons: list[int], results: list[tuple[float, bool]]) -> None:
        """Each new deal's talon; and his whists, and whether he makes his contract."""
        guesses = self.talons.plans.guesses(self.bid)
        for talon, (whists, made) in zip(talons, results, strict=True):
            self.errors.append(whists - float(guesses[talon]))
            self.made += made
        self.drawn += talons
        guess, count = self.worth.guess, len(self.errors)
        mean = self._corrected(guess, range(count))
        chance = sampled_share(self.made, count) if self._stake else exactly(0)
        self.worth = BidWorth(self.bid, guess, mean, chance, count)

    def likeness_to(self, other: "Tally") -> float:
        """The share of talons after which the two bids lead to the same contract."""
        pairs = zip(
            self.talons.plans.contracts(self.bid),
            self.talons.plans.contracts(other.bid),
            strict=True,
        )
        return self._mean(np.array([own == others for own, others in pairs]))

    def helpers(self) -> dict[Card, Estimate | None]:
        """The estimator picks the cards, and the deals that had them give the figures."""
        found: dict[Card, Estimate | None] = {}
        for card, guess in self._helping.items():
            deals = [n for n, talon in enumerate(self.drawn) if card in self.talons.cards[talon]]
            found[card] = self._corrected(guess, deals) if len(deals) >= _FEWEST_DEALS else None
        return found

    @cached_property
    def plans(self) -> tuple[TalonPlan, ...]:
        return tuple(self.talons.plan(self.bid, talon) for talon in range(len(self.talons.cards)))

    @cached_property
    def concede_chance(self) -> float:
        whists = concession(self.talons.info.state.rules, self.bid)
        return (
            0
            if whists is None
            else self._mean(self.talons.plans.guesses(self.bid) <= float(whists))
        )

    @cached_property
    def _helping(self) -> dict[Card, float]:
        """The cards with which the guess is above its mean, and that guess."""
        guesses, means = self.talons.plans.guesses(self.bid), {}
        for card in self.talons.info.unseen:
            held = np.array([card in talon for talon in self.talons.cards])
            if share := self._mean(held):
                means[card] = self._mean(guesses * held) / share
        ranked = sorted(means.items(), key=lambda pair: -pair[1])
        return {card: mean for card, mean in ranked if mean > self.worth.guess + _HELP}

    @cached_property
    def _stake(self) -> float:
        """What one undertrick costs on average: the size of a surprise that a sample may miss."""
        rules, contracts = self.talons.info.state.rules, self.talons.plans.contracts(self.bid)
        return self._mean(np.array([_undertrick(rules, c) if c else 0.0 for c in contracts]))

    def _mean(self, by_talon: NDArray[np.float64] | NDArray[np.bool_]) -> float:
        return round(self.talons.mean(by_talon), 9)

    def _corrected(self, guess: float, deals: Iterable[int]) -> Estimate:
        if not self._stake:
            return exactly(guess)  # He concedes whatever the talon.
        guesses, exact = self.talons.plans.guesses(self.bid).tolist(), not self.talons.dealt
        counts = Counter(
            (guess if exact else guesses[self.drawn[n]]) + self.errors[n] for n in deals
        )
        return sampled_mean([*counts], [*counts.values()], fall=self._stake, rise=self._stake)


@cache
def _undertrick(rules: Rules, contract: Contract) -> float:
    nets = payoff(rules, contract)
    return float(nets[contract.level] - nets[1 if contract == MISERE else contract.level - 1])
