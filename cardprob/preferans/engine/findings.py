"""Why the best act is the best, as data. `reasons` finds it, and the wording says it."""

from dataclasses import dataclass

from cardprob.core.cards import Card, Suit
from cardprob.core.estimates import Estimate
from cardprob.preferans.rules.acts import Act
from cardprob.preferans.rules.contracts import Contract, Seat


@dataclass(frozen=True)
class Failures:
    """How often the contract goes down after each of the two acts."""

    best: Estimate
    rival: Estimate


@dataclass(frozen=True)
class HigherContract:
    """The best contract pays more than its rival, and is `made` often enough for that to tell."""

    made: Estimate


@dataclass(frozen=True)
class MeanTricks:
    """The mean tricks of this seat after each of the two acts."""

    seat: Seat
    best: Estimate
    rival: Estimate


@dataclass(frozen=True)
class AfterWhist:
    """If he whists: the chances that the defence falls short, and that the contract goes down."""

    short: Estimate
    down: Estimate


@dataclass(frozen=True)
class AfterBid:
    """If he makes this bid and wins the bidding: the chance that he makes what he declares."""

    bid: Contract
    made: Estimate


@dataclass(frozen=True)
class AfterPass:
    """If he passes: the chance of an all-pass, and his mean tricks in it."""

    all_pass: Estimate
    tricks: Estimate


@dataclass(frozen=True)
class Swings:
    """How often the best act ends better than its rival in the same deal, and how often worse."""

    better: Estimate
    worse: Estimate


Finding = Failures | HigherContract | MeanTricks | AfterWhist | AfterBid | AfterPass | Swings


@dataclass(frozen=True)
class SuitLength:
    """So many cards of a suit or more, or else so many or fewer."""

    suit: Suit
    cards: int
    or_more: bool


@dataclass(frozen=True)
class Clue:
    """Most of the gain comes from the deals in which this seat now holds this card or length."""

    seat: Seat
    holds: Card | SuitLength
    chance: Estimate


@dataclass(frozen=True)
class Reason:
    """The best act set against a `rival`, on the very deals that gave their figures."""

    rival: tuple[Act, ...]  # An act and its equals.
    finding: Finding
    clue: Clue | None = None
