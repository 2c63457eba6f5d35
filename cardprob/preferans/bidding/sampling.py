"""The job: all bids are guessed at once, and then deals are solved where they matter most."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import ceil, fsum
from typing import Annotated

import numpy as np

from cardprob.core.arguments import Between, Natural, checked
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.preferans.bidding.answers import Bidding, Tally
from cardprob.preferans.bidding.deals import Play, Plays
from cardprob.preferans.bidding.outs import is_clean, outs
from cardprob.preferans.bidding.pilot import Pilot
from cardprob.preferans.bidding.talons import Talons
from cardprob.preferans.contracts import BIDS, LOWEST_BID, Contract, Seat
from cardprob.preferans.events import Event
from cardprob.preferans.lines import spans
from cardprob.preferans.pack import Hand
from cardprob.preferans.scoring import Rules
from cardprob.preferans.situation import Situation

USUAL_MARGIN, FINEST_MARGIN = 2.0, 0.2  # Whists.
HOPELESS = -40  # Whists. A bid that is guessed to be worth less gets only a rough figure.
ROUGH, FAIR, FULL = 24, 231, 462  # Deals: for any bid, one with hope, and the chosen one.

_ALIKE = 0.9
_MOST_DEALS_A_ROUND, _PARTS_A_ROUND = 231, 8


@checked
def value_bids(
    hand: Hand,
    seat: Seat,
    *,
    bid: Contract = LOWEST_BID,
    rules: Rules = Rules(),  # noqa: B008
    given: Event | None = None,
    within: Annotated[float, Between(FINEST_MARGIN)] = USUAL_MARGIN,
    seed: Natural = 0,
) -> Job[Bidding]:
    """What is it worth to win the bidding at each bid? Runs until `bid` is within ±`within`.

    >>> from cardprob.preferans import read_hand
    >>> first = next(value_bids(read_hand("AKQJT987.AK.."), Seat.FIRST).answers())
    >>> print(first.limit.bid, first.limit.whists)
    10nt None
    """
    talons = Talons(Situation(seat, hand, rules, given))
    return Job(partial(_rounds, talons, bid, within, seed))


def _rounds(talons: Talons, bid: Contract, within: float, seed: int) -> Rounds[Bidding]:
    return Sampling(talons, bid, within, seed, {}).run()


class Sampling:
    """`tricks` holds the plays that are solved already, and gets those that are solved here."""

    def __init__(
        self, talons: Talons, bid: Contract, within: float, seed: int, tricks: dict[Play, int]
    ) -> None:
        self._bid, self._within, self._seed = bid, within, seed
        self._plan_with(talons)
        self._rng = np.random.default_rng(seed)
        self._drawn: list[int] = []  # Each deal's talon.
        self._tricks = tricks
        self._progress = 0.0

        hand = talons.situation.hand
        self._outs = outs(hand)
        odds = list(zip(talons.cards, talons.chances.tolist(), strict=True))
        self._outs_chance = _total([p for talon, p in odds if talon - self._outs != talon])
        self._clean_chance = _total([p for talon, p in odds if is_clean(hand | talon)])

    def run(self) -> Rounds[Bidding]:
        if self._talons.situation.given is not None:
            pilot = Pilot(self._talons, self._seed)
            yield from self._ask({play: int(w.argmax()) for play, w in pilot.guesses.items()})
            self._plan_with(self._talons.leaned(pilot.leanings(self._tricks)))
        for tallies, size in self._stages():
            yield from self._solve([t for t in tallies if t.worth.deals < size], size)
        yield Round(self._answer(1.0))

    def _plan_with(self, talons: Talons) -> None:
        self._talons = talons
        self._tallies = [Tally(bid, talons) for bid in BIDS]
        self._chosen = self._tallies[BIDS.index(self._bid)]

    def _stages(self) -> Iterator[tuple[Sequence[Tally], int]]:
        """Bids, and the number of deals to bring them to."""
        hopeful = [t for t in self._tallies if t is self._chosen or t.worth.guess > HOPELESS]
        yield hopeful, ROUGH
        yield hopeful, 3 * ROUGH
        yield self._tallies, ROUGH
        yield hopeful, FAIR // 2
        yield hopeful, FAIR
        # A bid with the same plans comes almost free, and should not show another figure.
        alike = [t for t in hopeful if t.likeness_to(self._chosen) >= _ALIKE]
        while (done := self._chosen.worth.deals) < (needed := self._needed()):
            size = min(max(needed, done + ROUGH), done + _MOST_DEALS_A_ROUND)
            yield [t for t in hopeful if t in alike or self._sign_in_doubt(t)], size

    def _needed(self) -> int:
        """The chosen bid's deals in all, as far as can be told now."""
        whists, deals = self._chosen.worth.whists, self._chosen.worth.deals
        return max(FULL, ceil(deals * (whists.margin / self._within) ** 2) if whists else 0)

    def _sign_in_doubt(self, tally: Tally) -> bool:
        whists = tally.worth.whists
        return whists is None or (whists.low < 0 < whists.high and whists.margin > self._within)

    def _solve(self, tallies: list[Tally], size: int) -> Rounds[Bidding]:
        while len(self._drawn) < size:
            self._drawn += self._talons.draw(self._rng)
        plays = {
            t: [self._play(t.bid, deal) for deal in range(t.worth.deals, size)] for t in tallies
        }
        played = (play for each in plays.values() for play in each if play)
        likeliest = self._talons.likeliest_tricks
        yield from self._ask({p: likeliest(p.game, self._drawn[p.deal]) for p in played})
        for tally, each in plays.items():
            talons = self._drawn[tally.worth.deals : size]
            tally.add(talons, [self._tricks[play] if play else 0 for play in each])
        self._progress = max(
            self._progress, 0.99 * min(self._chosen.worth.deals / self._needed(), 1)
        )

    def _ask(self, guessed: Mapping[Play, int]) -> Rounds[Bidding]:
        """Has those of the plays solved that are not yet."""
        # Plays of one game share their proofs, so they go to the same worker.
        due = [pair for pair in guessed.items() if pair[0] not in self._tricks]
        due.sort(key=lambda pair: (pair[0].game, pair[0].deal))
        if cuts := [due[span.start : span.stop] for span in spans(len(due), _PARTS_A_ROUND)]:
            parts = [Plays(self._talons.situation, self._seed, cut) for cut in cuts]
            found = yield Round(self._answer(self._progress), parts)
            for cut, tricks in zip(cuts, found, strict=True):
                self._tricks.update(zip((play for play, _ in cut), tricks, strict=True))

    def _play(self, bid: Contract, deal: int) -> Play | None:
        """None if he concedes."""
        plan = self._talons.plan(bid, self._drawn[deal])
        return Play(deal, plan.talon, plan.discard, plan.contract.game) if plan.contract else None

    def _answer(self, progress: float) -> Bidding:
        return Bidding(
            tuple(tally.worth for tally in self._tallies),
            self._chosen.worth,
            self._chosen.plans,
            self._chosen.helpers(),
            self._chosen.concede_chance,
            self._outs,
            self._outs_chance,
            self._clean_chance,
            progress,
        )


def _total(chances: list[float]) -> float:
    """Rounded, so that all of them make exactly 1."""
    return round(fsum(chances), 12)
