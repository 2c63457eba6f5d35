"""The deals of one question, and all that has been solved in them."""

from collections.abc import Iterable, Mapping
from functools import partial

import numpy as np
from numpy.typing import NDArray

from cardprob.core.jobs import Round, Work, shared_out
from cardprob.preferans.engine.bidding.dealing import TRIES, Dealing
from cardprob.preferans.engine.bidding.deals import Play, Plays
from cardprob.preferans.engine.bidding.pilot import PILOT_DEALS, hopeful_games, leanings
from cardprob.preferans.engine.bidding.plans import Plan
from cardprob.preferans.engine.bidding.talons import Talons
from cardprob.preferans.rules.contracts import Contract, Seat
from cardprob.preferans.rules.masks import Masks
from cardprob.preferans.rules.scoring import payoff
from cardprob.preferans.engine.shuffling import talons_of

_PARTS_FOR_THE_TALONS, _FEWEST_FOR_THE_TALONS, _MOST_PARTS = 8, 231, 32


class Sample:
    """It belongs to one thread, and only grows. A job may be dropped at any round."""

    def __init__(self, talons: Talons, seed: int) -> None:
        self.talons, self.situation, self.seed = talons, talons.situation, seed
        self.heard = any(turn.seat != self.situation.seat for turn in self.situation.auction.turns)
        self._hands: Masks = np.zeros((len(Seat), 0), dtype=np.uint32)
        self._parts, self._prepared = 0, False
        self._tricks: dict[Play, int] = {}

    @property
    def hands(self) -> Masks:
        """By seat and deal. The pilot's deals are left out."""
        return self._hands[:, PILOT_DEALS:]

    def drawn(self, deals: Iterable[int]) -> NDArray[np.intp]:
        """The numbers of their talons."""
        return self.talons.numbers(talons_of(self.hands[:, [*deals]]))

    def prepare(self) -> Work[None]:
        """Fits the talons' odds to the calls heard, and the plans to a condition."""
        if self._prepared:
            return
        talons = self.talons
        if self.heard:
            yield from self._deal(_PARTS_FOR_THE_TALONS - self._parts)
            yield from self.grow(_FEWEST_FOR_THE_TALONS)
            talons = talons.fitted(talons_of(self._hands))
        if self.situation.given is not None:
            yield from self.grow(0)
            plans = {
                self._play(deal, plan := talons.plans.candidate(game, talon)): plan
                for game in hopeful_games(talons)
                for deal, talon in enumerate(talons.numbers(talons_of(self._hands)[:PILOT_DEALS]))
            }
            yield from self._solve(plans)
            talons = talons.leaned(leanings([(plans[p], self._tricks[p]) for p in plans]))
        self.talons, self._prepared = talons, True

    def grow(self, size: int) -> Work[None]:
        while (lacking := size + PILOT_DEALS - (kept := self._hands.shape[1])) > 0:
            a_part = (kept + 1) / self._parts if self._parts else TRIES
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
                net = payoff(self.situation.rules, contract)[tricks := self._tricks[play]]
                results.append((float(net), not contract.undertricks(tricks)))
            else:
                results.append((float(plans.guesses(bid)[talon]), False))  # He concedes.
        return results

    def _deal(self, parts: int) -> Work[None]:
        numbers = range(self._parts, self._parts + parts)
        if asked := [Dealing(self.situation, (self.seed, 0, number)) for number in numbers]:
            self._hands = np.hstack([self._hands, *(yield Round(None, asked))])
            self._parts += parts

    def _play(self, deal: int, plan: Plan) -> Play:
        hands = self._hands[:, deal]
        left = hands[self.situation.seat % len(Seat)]
        return Play(deal, int(talons_of(hands)), int(left), plan.discard, plan.game)

    def _solve(self, plans: Mapping[Play, Plan]) -> Work[None]:
        # Plays of one game share their proofs, so they go to the same worker.
        due = sorted((p for p in plans if p not in self._tricks), key=lambda p: (p.game, p.deal))
        guessed = [(play, int(plans[play].weights.argmax())) for play in due]
        tricks = yield from shared_out(partial(Plays, self.situation, self.seed), guessed)
        self._tricks.update(zip(due, tricks, strict=True))
