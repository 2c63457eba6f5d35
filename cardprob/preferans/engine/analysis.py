"""The engine's answer: every act with its worth, and what is likely to follow."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from cardprob.core.cards import Card
from cardprob.core.distributions import Distribution
from cardprob.core.estimates import Estimate
from cardprob.preferans.engine.findings import Reason
from cardprob.preferans.rules.acts import Act, Kind
from cardprob.preferans.rules.auction import Call
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.state import State


class Effort(StrEnum):
    """How long the engine thinks. `quick` is the network alone."""

    QUICK = "quick"
    USUAL = "usual"
    DEEP = "deep"


class Basis(StrEnum):
    """Where a figure comes from."""

    NETWORK = "network"  # Its estimate, with an error that was measured beforehand.
    PLAYOUTS = "playouts"  # Deals that fit, played out by the network in every seat.
    SOLVER = "solver"  # Deals that fit, solved with open cards.
    GUESSES = "guesses"  # Every discard of a misère, against defenders who must guess.
    RULES = "rules"  # The act ends the deal.


@dataclass(frozen=True, kw_only=True)
class Option:
    """An act, the net whists of the whole deal after it, and what it loses against the best.

    Going through an option gives its `equals`: the act, and those that can make no difference.
    """

    act: Act
    equals: tuple[Act, ...]  # Cards run from the highest.
    whists: Estimate
    loss: Estimate
    basis: Basis
    considered: bool = True  # False for a jump, and for what the network finds hopeless.
    down: Estimate | None = None  # The chance that the contract fails.
    tricks: Distribution | None = None  # His own, in an all-pass.
    wins: Estimate | None = None  # Of a call: the chance that he wins the bidding.
    up_to: Call = None  # Of a bid: the last that he would go on to make.

    def __iter__(self) -> Iterator[Act]:
        return iter(self.equals)

    @property
    def may_be_best(self) -> bool:
        return self.loss.low <= 0

    @property
    def card(self) -> Act:
        return self.act

    @property
    def call(self) -> Act:
        return self.act

    @property
    def choice(self) -> Act | tuple[Act, ...]:
        """For a card, all its equals; for any other act, the act."""
        return self.equals if isinstance(self.act, Card) else self.act


@dataclass(frozen=True)
class Forecast:
    """Declarer's tricks in the whole deal, and his likely cards.

    `short` is the chance that the defenders take fewer tricks than they owe. `trumps` has the
    chance of each length, and `holds` that of each card which he may hold. `odd` says that his
    contract fits hardly any hand.
    """

    chances: tuple[Estimate, ...]
    mean: Estimate
    down: Estimate
    short: Estimate
    trumps: tuple[Estimate, ...]
    holds: dict[Card, Estimate]
    odd: bool
    deals: int


class Sequel(NamedTuple):
    """One way for the deal to go on after a pass."""

    chance: Estimate
    whists: Estimate


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """`choices` are best first, and empty unless the seat is on turn. The rest follows the best.

    Every legal act is a choice, but of the declarations only the likeliest are listed.
    """

    state: State  # As the seat sees it.
    seat: Seat
    kind: Kind | None  # None once the deal is over.
    choices: tuple[Option, ...]
    whists: Estimate
    basis: Basis
    deals: int
    progress: float
    reason: Reason | None = None  # Why the best is the best, where the deals tried show it.
    forecast: Forecast | None = None  # Of a contract.
    tricks: Distribution | None = None  # His own, in an all-pass.
    means: tuple[Estimate, ...] = ()  # Each seat's tricks in an all-pass, with a dealer's.
    all_pass: Sequel | None = None  # After a pass in the bidding; None if no deal came to it.
    defending: Sequel | None = None

    @property
    def best(self) -> Option | None:
        return self.choices[0] if self.choices else None

    @property
    def distinct(self) -> tuple[Option, ...]:
        """The choices that are worth a thought, with one for each set of equals."""
        firsts = {each.equals: each for each in reversed(self.choices) if each.considered}
        return tuple(each for each in self.choices if firsts.get(each.equals) is each)

    @property
    def too_close(self) -> tuple[Option, ...]:
        """Those that cannot be told from the best."""
        return tuple(option for option in self.distinct[1:] if option.may_be_best)

    @property
    def calls(self) -> tuple[Option, ...]:
        return self.distinct

    @property
    def cards(self) -> tuple[Option, ...]:
        """In an all-pass every legal card; in a contract, one for each set of equals."""
        return self.choices if self.state.is_all_pass else self.distinct

    @property
    def passing(self) -> Option | None:
        """The pass, in the bidding."""
        return next((option for option in self.choices if option.act is None), None)

    def of(self, act: Act) -> Option | None:
        """The choice that is this act or its equal, if it is listed."""
        return next((option for option in self.choices if act in option.equals), None)
