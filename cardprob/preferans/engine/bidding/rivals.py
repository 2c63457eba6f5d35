"""How deals end for each way of bidding, and what he gets where he does not win."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.core.workers import Steps
from cardprob.preferans.engine.all_pass import play_out
from cardprob.preferans.engine.bidding.contest import NOBODY, Small, packed, winners
from cardprob.preferans.engine.bidding.deals import layout_of
from cardprob.preferans.engine.bidding.plans import Plan, Plans
from cardprob.preferans.rules.contracts import BIDS, Contract, Seat
from cardprob.preferans.engine.habits import counted_tricks, wanting
from cardprob.preferans.solver.lines import Line
from cardprob.preferans.rules.masks import Masks, hand_of
from cardprob.preferans.rules.pack import TRICKS
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.scoring import concession
from cardprob.preferans.rules.whisting import possible_calls
from cardprob.preferans.rules.scoring import settle
from cardprob.preferans.engine.shuffling import talons_of
from cardprob.preferans.engine.situation import Situation
from cardprob.preferans.solver.search import Solver
from cardprob.preferans.solver.search.solver import FEW_PROOFS

_UNCOUNTED = 0.5  # Tricks that any defender may get beside those that he counts.


class Ends(NamedTuple):
    """By way of bidding, and by deal."""

    seats: Small  # The winner's.
    bids: Small
    whists: NDArray[np.float64]  # His own. They are left at 0 where he wins.


class _Defence(NamedTuple):
    """A deal that another player has won with some bid."""

    where: NDArray[np.bool_]  # The ways of bidding that end so.
    deal: int
    declarer: Seat
    bid: Contract
    contract: Contract | None
    plan: Plan | None


@dataclass(frozen=True)
class Contesting:
    """A part: some deals, bid to their end once for each of his `wishes`.

    Unless they are to be `solved`, the others' tricks are the estimator's guess.
    """

    situation: Situation
    wishes: Sequence[int]
    solved: bool
    hands: Masks
    seed: tuple[int, ...]

    def steps(self) -> Steps[Ends]:
        situation, rng = self.situation, np.random.default_rng(self.seed)
        seats, bids = self._winners(rng)
        yield None
        passed_out = play_out(self.hands, talons_of(self.hands), situation.rules, rng)
        whists = np.where(seats == NOBODY, passed_out.whists[situation.seat - 1], 0.0)
        yield None
        defences = [*self._defences(seats, bids)]
        tricks = yield from self._tricks(defences)
        for defence in defences:
            whists[defence.where, defence.deal] = self._worth(defence, tricks)
        return Ends(seats, bids, whists)

    def _winners(self, rng: np.random.Generator) -> tuple[Small, Small]:
        wishes = np.empty((len(Seat), 2, len(self.wishes), self.hands.shape[1]), dtype=np.int32)
        for seat, tens in zip(Seat, self.hands, strict=True):
            if seat is self.situation.seat:
                wishes[seat - 1] = np.array(self.wishes)[:, None]
            else:
                wishes[seat - 1] = packed(wanting(tens, seat, self.situation.auction, rng))[:, None]
        seats, bids = winners(self.situation.auction, wishes.reshape(len(Seat), 2, -1))
        return seats.reshape(wishes.shape[2:]), bids.reshape(wishes.shape[2:])

    def _defences(self, seats: Small, bids: Small) -> Iterator[_Defence]:
        for seat in Seat:
            deals = np.flatnonzero((seats == seat).any(axis=0) & (seat is not self.situation.seat))
            twelves = (self.hands[seat - 1] | talons_of(self.hands))[deals]
            plans = Plans([*map(hand_of, twelves)], seat, self.situation.rules)
            for hand, deal in enumerate(deals.tolist()):
                won = np.where(seats[:, deal] == seat, bids[:, deal], -1)
                for place in sorted({*won.tolist()} - {-1}):
                    bid = BIDS[place]
                    contract, plan = plans.contracts(bid)[hand], plans.plan(bid, hand)
                    yield _Defence(won == place, deal, seat, bid, contract, plan)

    def _tricks(self, defences: list[_Defence]) -> Steps[dict[tuple[int, Line], int]]:
        guesses = {
            (defence.deal, self._line(defence, defence.plan)): int(defence.plan.weights.argmax())
            for defence in defences
            if defence.plan and self.solved
        }
        tricks = {}
        for (deal, line), guess in guesses.items():
            layout = layout_of(line.twelve, hand_of(self.hands[line.seat % len(Seat), deal]))
            # Different hands share few proofs, so a common solver would only take memory.
            solver = Solver(line.play.patterns, 2 * FEW_PROOFS)
            tricks[deal, line] = solver.tricks(line.play, layout, guess, 0, TRICKS)
            yield None
        return tricks

    def _line(self, defence: _Defence, plan: Plan) -> Line:
        hands = self.hands[:, defence.deal]
        twelve = hand_of(hands[defence.declarer - 1] | talons_of(hands))
        return Line(twelve, plan.discard, plan.game, defence.declarer)

    def _worth(self, defence: _Defence, tricks: dict[tuple[int, Line], int]) -> float:
        rules, contract, plan = self.situation.rules, defence.contract, defence.plan
        if not (contract and plan):
            return -float(concession(rules, defence.bid) or 0) / (rules.players - 1)
        (partner,) = {*Seat} - {self.situation.seat, defence.declarer}
        tens = self.hands[[self.situation.seat - 1, partner - 1], defence.deal]
        nets = defenders_payoff(rules, contract, tens)
        if self.solved:
            return float(nets[tricks[defence.deal, self._line(defence, plan)]])
        return float(nets @ plan.weights / plan.weights.sum())


def defenders_payoff(rules: Rules, contract: Contract, tens: Masks) -> NDArray[np.float64]:
    """The net of the first of two defenders, by declarer's tricks.

    Their calls suit declarer least, as in `payoff`, and they share the whists as they count tricks.
    """
    own, partners = counted_tricks(tens, contract) + _UNCOUNTED
    return np.asarray(np.array([partners, own]) @ _extremes(rules, contract) / (own + partners))


@cache
def _extremes(rules: Rules, contract: Contract) -> tuple[tuple[float, ...], ...]:
    """The nets of a defender with no trick, and of one with all the defence's."""
    calls = possible_calls(rules, contract)
    nets = (
        min(settle(rules, contract, each, (tricks, TRICKS - tricks, 0)).net for each in calls)
        for tricks in range(TRICKS + 1)
    )
    return tuple(zip(*(sorted(map(float, net[1:3])) for net in nets), strict=True))
