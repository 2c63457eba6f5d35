"""The deals of one question, and all that has been solved in them."""

from collections.abc import Iterable, Mapping
from functools import partial

import numpy as np
from numpy.typing import NDArray

from cardprob.core.jobs import Round, Work, shared_out
from cardprob.preferans.declarer.bids.dealing import DEALS_A_PART, Dealer
from cardprob.preferans.declarer.bids.deals import Play, Plays
from cardprob.preferans.declarer.bids.pilot import PILOT_DEALS, hopeful_games, leanings
from cardprob.preferans.declarer.bids.plans import Plan
from cardprob.preferans.declarer.bids.talons import Talons
from cardprob.preferans.odds.shuffling import talons_of
from cardprob.preferans.rules.contracts import Contract, Seat
from cardprob.preferans.rules.masks import Masks
from cardprob.preferans.rules.scoring import payoff

_PARTS_FOR_THE_TALONS, _FEWEST_FOR_THE_TALONS, _MOST_PARTS = 8, 231, 32


class Sample:
    """The deals so far, with their solved tricks. It only grows, so a job may stop at any round."""

    def __init__(self, talons: Talons, seed: int, dealer: Dealer) -> None:
        self._dealer = dealer
        self.talons, self.info, self.seed = talons, talons.info, seed
        self.heard = any(turn.seat != self.info.seat for turn in self.info.state.auction.turns)
        self._hands: Masks = np.zeros((len(Seat), 0), dtype=np.uint32)
        self._parts, self._prepared = 0, False
        self._tricks: dict[Play, int] = {}

    @property
    def hands(self) -> Masks:
        """By seat and deal. The pilot's deals are left out."""
        return self._hands[:, PILOT_DEALS:]

    def drawn(self, deals: Iterable[int]) -> NDArray[np.intp]:
        """The numbers of their talons."""
        return self.talons.numbers(talons_of(self.hands[:, [*deals]].T))

    def prepare(self) -> Work[None]:
        """Fits the talons' odds to the calls heard, and the plans to a condition."""
        if self._prepared:
            return
        talons = self.talons
        if self.heard:
            yield from self._deal(_PARTS_FOR_THE_TALONS - self._parts)
            yield from self.grow(_FEWEST_FOR_THE_TALONS)
            talons = talons.fitted(talons_of(self._hands.T))
        if self.info.given is not None:
            yield from self.grow(0)
            plans = {
                self._play(deal, plan := talons.plans.candidate(game, talon)): plan
                for game in hopeful_games(talons)
                for deal, talon in enumerate(talons.numbers(talons_of(self._hands.T)[:PILOT_DEALS]))
            }
            yield from self._solve(plans)
            talons = talons.leaned(leanings([(plans[p], self._tricks[p]) for p in plans]))
        self.talons, self._prepared = talons, True

    def grow(self, size: int) -> Work[None]:
        while (lacking := size + PILOT_DEALS - (kept := self._hands.shape[1])) > 0:
            a_part = (kept + 1) / self._parts if self._parts else DEALS_A_PART
            yield from self._deal(min(int(lacking / a_part) + 1, _MOST_PARTS))

    def played(self, wins: list[tuple[Contract, int]]) -> Work[list[tuple[float, bool]]]:
        """For each bid and deal: his whists if he wins so, and whether he makes his contract."""
        plans, drawn = self.talons.plans, self.drawn(deal for _, deal in wins).tolist()
        chosen = [plans.plan(bid, talon) for (bid, _), talon in zip(wins, drawn, strict=True)]
        plays = [
            self._play(PILOT_DEALS + deal, plan) if plan else None
            for (_, deal), plan in zip(wins, chosen, strict=True)
        ]
        yield from self._solve(
            {play: plan for play, plan in zip(plays, chosen, strict=True) if play and plan}
        )

        results = []
        for (bid, _), talon, play in zip(wins, drawn, plays, strict=True):
            if play and (contract := plans.contracts(bid)[talon]):
                net = payoff(self.info.state.rules, contract)[tricks := self._tricks[play]]
                results.append((float(net), not contract.undertricks(tricks)))
            else:
                results.append((float(plans.guesses(bid)[talon]), False))  # He concedes.
        return results

    def _deal(self, parts: int) -> Work[None]:
        numbers = range(self._parts, self._parts + parts)
        if asked := [self._dealer(self.info, (self.seed, 0, number)) for number in numbers]:
            self._hands = np.hstack([self._hands, *(lot.T for lot in (yield Round(None, asked)))])
            self._parts += parts

    def _play(self, deal: int, plan: Plan) -> Play:
        hands = self._hands[:, deal]
        left = hands[self.info.seat % len(Seat)]
        return Play(deal, int(talons_of(hands)), int(left), plan.discard, plan.game)

    def _solve(self, plans: Mapping[Play, Plan]) -> Work[None]:
        # Plays of one game share their proofs, so they go to the same worker.
        due = sorted((p for p in plans if p not in self._tricks), key=lambda p: (p.game, p.deal))
        guessed = [(play, int(plans[play].weights.argmax())) for play in due]
        tricks = yield from shared_out(partial(Plays, self.info, self.seed), guessed)
        self._tricks.update(zip(due, tricks, strict=True))
