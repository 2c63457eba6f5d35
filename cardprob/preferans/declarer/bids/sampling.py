"""Every bid is guessed at once, and then deals are solved where they matter most."""

from collections.abc import Iterator, Sequence
from math import ceil

import numpy as np

from cardprob.core.jobs import Round, Rounds, Work, showing
from cardprob.preferans.declarer.bids.answers import BidTable, Tally
from cardprob.preferans.declarer.bids.outs import is_clean, outs
from cardprob.preferans.declarer.bids.sample import Sample
from cardprob.preferans.declarer.bids.turn import bids_left
from cardprob.preferans.rules.contracts import MISERE, Contract

USUAL_MARGIN, MISERE_MARGIN, FINEST_MARGIN = 2.0, 5.0, 0.2  # Whists.
ROUGH, FAIR, FULL = 24, 231, 462  # Deals: for any bid, one with hope, and the chosen one.
HOPELESS = -40  # Whists. A bid that is guessed to be worth less gets only a rough figure.

_ALIKE = 0.9
_SHARE_OF_A_LOSS = 0.1  # A bid that loses needs no finer a margin than this.
_MOST_DEALS_A_ROUND = 231


class Sampling:
    """It can be run again for another bid, and then solves no deal twice."""

    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        self._outs = outs(sample.info.hand)
        self._clearing = np.array([talon - self._outs != talon for talon in sample.talons.cards])
        self._clean = np.array([is_clean(sample.info.hand | t) for t in sample.talons.cards])
        self._progress = 0.0

    def guessed(self, bid: Contract) -> BidTable | None:
        """Until the calls heard have been weighed, even a guess would answer another question."""
        self._start(bid)
        return None if self._sample.heard else self._answer()

    def run(self, bid: Contract, within: float | None) -> Rounds[BidTable]:
        self._within, self._progress = within, 0.0
        yield from showing(self.guessed(bid), self._sample.prepare())
        self._start(bid)
        for work in self._stages():
            yield from showing(self._answer(), work)
            done = self._chosen.worth.deals / self._needed()
            self._progress = max(self._progress, 0.99 * min(done, 1))
        self._progress = 1.0
        yield Round(self._answer())

    def _start(self, bid: Contract) -> None:
        bids = bids_left(self._sample.info)
        self._tallies = [Tally(each, self._sample.talons) for each in bids]
        self._chosen = self._tallies[bids.index(bid)]

    def _stages(self) -> Iterator[Work[None]]:
        hopeful = [t for t in self._tallies if t is self._chosen or t.worth.guess > HOPELESS]
        yield self._solve(hopeful, ROUGH)
        yield self._solve(hopeful, 3 * ROUGH)
        yield self._solve(self._tallies, ROUGH)
        yield self._solve(hopeful, FAIR // 2)
        yield self._solve(hopeful, FAIR)
        # A bid with the same plans comes almost free, and should not show another figure.
        alike = [t for t in hopeful if t.likeness_to(self._chosen) >= _ALIKE]
        while (done := self._chosen.worth.deals) < (needed := self._needed()):
            size = min(max(needed, done + ROUGH), done + _MOST_DEALS_A_ROUND)
            yield self._solve([t for t in hopeful if t in alike or self._sign_in_doubt(t)], size)

    def _needed(self) -> int:
        """The chosen bid's deals in all, as far as can be told now."""
        whists, deals = self._chosen.worth.whists, self._chosen.worth.deals
        if not whists:
            return FULL
        fewest = FAIR if whists.high < HOPELESS else FULL
        return max(fewest, ceil(deals * (whists.margin / self._margin(self._chosen)) ** 2))

    def _margin(self, tally: Tally) -> float:
        """The ± that is fine enough for a bid."""
        usual, whists = MISERE_MARGIN if tally.bid == MISERE else USUAL_MARGIN, tally.worth.whists
        return self._within or max(usual, -_SHARE_OF_A_LOSS * whists.value if whists else 0)

    def _sign_in_doubt(self, tally: Tally) -> bool:
        whists = tally.worth.whists
        return whists is None or (
            whists.low < 0 < whists.high and whists.margin > self._margin(tally)
        )

    def _solve(self, tallies: Sequence[Tally], size: int) -> Work[None]:
        sample, due = self._sample, {t: range(t.worth.deals, size) for t in tallies}
        yield from sample.grow(size)
        results = iter((yield from sample.played([(t.bid, n) for t in due for n in due[t]])))
        for tally, deals in due.items():
            if deals:
                tally.add(sample.drawn(deals).tolist(), [next(results) for _ in deals])

    def _answer(self) -> BidTable:
        talons = self._sample.talons
        return BidTable(
            bids=tuple(tally.worth for tally in self._tallies),
            chosen=self._chosen.worth,
            talons=self._chosen.plans,
            dealt=talons.dealt,
            helpers=self._chosen.helpers(),
            concede_chance=self._chosen.concede_chance,
            outs=self._outs,
            outs_chance=talons.mean(self._clearing),
            clean_chance=talons.mean(self._clean),
            progress=self._progress,
        )
