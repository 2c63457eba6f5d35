"""Bid or pass? Each call is followed to the end of the play, in the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.core.estimates import Estimate, exactly, sampled_mean, sampled_share
from cardprob.core.jobs import Round, Work
from cardprob.preferans.rules.auction import Call
from cardprob.preferans.engine.bidding.contest import NOBODY, Small, wish
from cardprob.preferans.engine.bidding.rivals import Contesting, Ends
from cardprob.preferans.engine.bidding.sample import Sample
from cardprob.preferans.engine.bidding.turn import bids_left
from cardprob.preferans.rules.contracts import BIDS, MISERE, Contract
from cardprob.preferans.rules.scoring import WHISTS_A_POINT
from cardprob.preferans.rules.house import convention_of

HOPELESS = -40  # Whists. A bid that is guessed to be worth less gets only a rough figure.

_DEALS_A_PART = {True: 33, False: 231}  # Solved, and guessed.
_PRIOR_DEALS = 6


@dataclass(frozen=True)
class CallWorth:
    """For the whole deal, if he makes this call and then goes on bidding up to `up_to`."""

    call: Call
    up_to: Call
    whists: Estimate
    loss: Estimate  # Against the best call in the same deals.
    wins: Estimate  # The chance that he wins the bidding.


class Sequel(NamedTuple):
    chance: Estimate
    whists: Estimate


@dataclass(frozen=True)
class CallAdvice:
    """While it is `guessed`, contracts have the estimator's tricks, and ± leaves its error out."""

    calls: tuple[CallWorth, ...]  # Best first.
    all_pass: Sequel | None  # What follows a pass; None if no deal came to it.
    defending: Sequel | None
    deals: int
    guessed: bool

    @property
    def best(self) -> CallWorth:
        return self.calls[0]

    @property
    def passing(self) -> CallWorth:
        return next(worth for worth in self.calls if worth.call is None)

    @property
    def too_close(self) -> tuple[CallWorth, ...]:
        """Those that the sample cannot tell from the best."""
        return tuple(worth for worth in self.calls[1:] if worth.loss.low <= 0)


class _Way(NamedTuple):
    """To make a call, and then the lowest open bid up to a limit."""

    call: Call
    up_to: Call

    @property
    def wish(self) -> int:
        if not (self.call and self.up_to):
            return 0
        between = BIDS[BIDS.index(self.call) : BIDS.index(self.up_to) + 1]
        return wish({self.call, *between} - {MISERE} or {MISERE})


class Forecast:
    """`also` is a call to be valued beside the pass, the lowest bid and a misère that has hope."""

    def __init__(self, sample: Sample, *, solved: bool, also: Call = None) -> None:
        self._sample, self._solved = sample, solved
        talons = sample.talons
        self._guesses = {
            b: talons.mean(talons.plans.guesses(b)) for b in bids_left(sample.situation)
        }
        hopeful = [bid for bid, guess in self._guesses.items() if guess > HOPELESS]
        lowest = next(bid for bid in self._guesses if bid != MISERE)
        calls = dict.fromkeys([lowest, MISERE if MISERE in hopeful else None, also])
        self._ways = [_Way(None, None)]
        self._ways += [_Way(c, up_to) for c in calls if c for up_to in self._limits(c, hopeful)]
        self._ends: list[Ends] = []
        self.deals = 0
        self.advice: CallAdvice | None = None

    def extend(self, size: int) -> Work[None]:
        if size <= self.deals:
            return
        sample, wishes = self._sample, [way.wish for way in self._ways]
        yield from sample.grow(size)
        cuts = pairwise([*range(self.deals, size, _DEALS_A_PART[self._solved]), size])
        stretches = [(sample.hands[:, a:b], (sample.seed, 1, a)) for a, b in cuts]
        parts = [Contesting(sample.situation, wishes, self._solved, *each) for each in stretches]
        ends = _joined((yield Round(None, parts)))

        won = ends.seats == sample.situation.seat
        wins = [(BIDS[ends.bids[way, n]], self.deals + n) for way, n in np.argwhere(won).tolist()]
        if self._solved:
            ends.whists[won] = [whists for whists, _ in (yield from sample.played(wins))]
        else:
            drawn, plans = sample.drawn(range(size)), sample.talons.plans
            ends.whists[won] = [plans.guesses(bid)[drawn[deal]] for bid, deal in wins]
        self._ends, self.deals = [*self._ends, ends], size
        self.advice = self._advice(_joined(self._ends))

    def _limits(self, call: Contract, hopeful: list[Contract]) -> list[Contract]:
        auction = self._sample.situation.auction
        if call == MISERE or auction.after(call).turn is None:
            return [call]
        return [call, *(b for b in hopeful if b != MISERE and BIDS.index(b) > BIDS.index(call))]

    def _advice(self, ends: Ends) -> CallAdvice:
        whists = ends.whists
        passed_out = ends.seats[0] == NOBODY
        all_pass, defending = (
            self._sequel(whists[0], where) for where in (passed_out, ~passed_out)
        )
        merits = self._merits(whists, defending.whists.value if defending else 0)
        ranked = sorted(range(len(self._ways)), key=lambda row: -round(merits[row], 9))
        rows = [*{self._ways[row].call: row for row in reversed(ranked)}.values()]
        rows.sort(key=ranked.index)
        worths = tuple(
            CallWorth(
                *self._ways[row],
                whists=self._mean(whists[row]),
                loss=exactly(0) if row == rows[0] else self._mean(whists[rows[0]] - whists[row]),
                wins=self._wins(self._ways[row].call, ends.seats[row]),
            )
            for row in rows
        )
        return CallAdvice(worths, all_pass, defending, self.deals, guessed=not self._solved)

    def _merits(self, whists: NDArray[np.float64], defending: float) -> list[float]:
        """Each way's whists in all, with a few more deals in which each of its bids wins.

        Otherwise a bad bid would look free wherever it was outbid in every deal of the sample.
        """
        merits, prior = [], 0.0
        for (call, up_to), row in zip(self._ways, whists, strict=True):
            if up_to and up_to == call:
                prior = self._guesses[up_to] - whists[0].mean()
            elif up_to:
                prior += self._guesses[up_to] - defending
            merits.append(row.sum() + _PRIOR_DEALS * prior)
        return merits

    def _wins(self, call: Call, winners: Small) -> Estimate:
        situation = self._sample.situation
        if call is None or situation.auction.after(call).winner:
            return exactly(int(call is not None))
        return sampled_share(int((winners == situation.seat).sum()), len(winners))

    def _sequel(self, whists: NDArray[np.float64], where: NDArray[np.bool_]) -> Sequel | None:
        if not where.any():
            return None
        return Sequel(sampled_share(int(where.sum()), len(where)), self._mean(whists[where]))

    def _mean(self, sample: NDArray[np.float64]) -> Estimate:
        values, counts = np.unique(sample.round(9), return_counts=True)
        step = 3 * WHISTS_A_POINT * convention_of(self._sample.situation.rules).scale  # One down.
        return sampled_mean(values.tolist(), counts.tolist(), fall=step, rise=step)


def _joined(lots: Sequence[Ends]) -> Ends:
    return Ends(*map(np.hstack, zip(*lots, strict=True)))
