"""What the engine adds to the advice for twelve cards: the calls heard, and closed play."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cardprob.core.estimates import Estimate
from cardprob.core.jobs import Round, Work
from cardprob.core.workers import Steps
from cardprob.preferans.declarer.advice import Choice, Twelve
from cardprob.preferans.declarer.advice.race import FULL_SAMPLE
from cardprob.preferans.engine.analysis import Basis
from cardprob.preferans.engine.belief import believed
from cardprob.preferans.engine.evidence import Outcomes
from cardprob.preferans.engine.opinion import Candidate
from cardprob.preferans.engine.trials import Trial
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.odds.layouts import layouts_against
from cardprob.preferans.rules.acts import Declaration
from cardprob.preferans.rules.auction import Auction, Bid
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.pack import TALON, Hand
from cardprob.preferans.rules.scoring import payoff
from cardprob.preferans.rules.state import State

_PARTS, _PLAYOUTS_A_PART, _LAYOUTS_A_PART = 4, 64, 256


def practical_worth(
    twelve: Twelve, choice: Choice, auction: Auction, seed: int = 0
) -> Work[Estimate]:
    """A choice's net whists when the defenders call and play without seeing his cards."""
    declared = [Candidate((Declaration(choice.discard, choice.contract),), 0)]
    infos = (_info(twelve, auction, (seed, part)) for part in range(_PARTS))
    trials = [
        Trial(info, None, declared, Basis.PLAYOUTS, _PLAYOUTS_A_PART, (seed, part))
        for part, info in enumerate(infos)
    ]
    outcomes = Outcomes.joined([lots[0] for lots in (yield Round(None, trials))])
    nets, level = payoff(twelve.rules, choice.contract), choice.contract.level
    return outcomes.weighed().mean(outcomes.whists, float(nets[level] - nets[level - 1]))


def likely_layouts(twelve: Twelve, auction: Auction, seed: int) -> Work[NDArray[np.int32]]:
    """The numbers of a sample of layouts, each as often as the defenders would have called so."""
    info, found = _info(twelve, auction, (seed,)), list[NDArray[np.int32]]()
    while sum(map(len, found)) < FULL_SAMPLE:
        found += yield Round(None, [_Layouts(info, (seed, len(found) + n)) for n in range(_PARTS)])
    return np.concatenate(found)[:FULL_SAMPLE]


def _info(twelve: Twelve, auction: Auction, seed: tuple[int, ...]) -> InfoSet:
    """It is not known which two cards came in the talon, so they are taken at random."""
    cards = [*twelve.hand]
    talon = tuple(cards[n] for n in np.random.default_rng(seed).permutation(len(cards))[:TALON])
    hands = tuple(twelve.hand - Hand(talon) if seat is twelve.seat else None for seat in Seat)
    named = None if auction.calls else Bid(twelve.seat, twelve.bid)
    state = State(hands, talon, twelve.rules, auction.calls, named=named)
    return InfoSet(state, twelve.seat, twelve.given)


@dataclass(frozen=True)
class _Layouts:
    """A part: the numbers of some layouts that fit the calls."""

    info: InfoSet
    seed: tuple[int, ...]

    def steps(self) -> Steps[NDArray[np.int32]]:
        rng = np.random.default_rng(self.seed)
        deals = yield from believed(self.info, None, _LAYOUTS_A_PART, rng)
        return layouts_against(self.info.hand).numbers(deals.dealt[:, self.info.seat % len(Seat)])
