"""Random deals around ten cards, put to the solver."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cardprob.core.workers import Steps, borrow
from cardprob.preferans.bidding.talons import defenders
from cardprob.preferans.contracts import Game
from cardprob.preferans.events.meanings import LEFT_HAND
from cardprob.preferans.layouts import Layout
from cardprob.preferans.lines import Line, patterns
from cardprob.preferans.misere.fronts import Front
from cardprob.preferans.misere.hunches import worth_mixing
from cardprob.preferans.pack import NO_CARDS, PACK, SUITS, TALON, TRICKS, Hand
from cardprob.preferans.situation import Situation
from cardprob.preferans.solver import Solver
from cardprob.preferans.solver.solver import FEW_PROOFS


class Play(NamedTuple):
    """One plan in one deal. The deal's number fixes its layout, so all plans meet the same."""

    deal: int
    talon: Hand
    discard: Hand
    game: Game


@dataclass(frozen=True)
class Plays:
    """A part: some plays, each with the tricks at which its search starts."""

    situation: Situation
    seed: int
    guessed: Sequence[tuple[Play, int]]

    def steps(self) -> Steps[list[int]]:
        hand, seat = self.situation.hand, self.situation.seat
        solver = yield from borrow(_solver_for_every_talon, hand)
        tricks = []
        for play, guess in self.guessed:
            line = Line(hand | play.talon, play.discard, play.game, seat)
            layout = self._layout(play)
            # A misère that is likely to go down by two or more gains little from a guess.
            if play.game is Game.MISERE and guess <= 1 and (misere := worth_mixing(line)):
                defence = yield from Front.of(solver, misere, layout).against(misere.even_lots)
                thrown = np.random.default_rng([self.seed, 2, play.deal]).integers(len(defence))
                tricks.append(defence[thrown])
            else:
                tricks.append(solver.tricks(line.play, layout, guess, 0, TRICKS))
            yield None
        return tricks

    def _layout(self, play: Play) -> Layout:
        unseen, condition = defenders(self.situation, play.talon)
        left = unseen.deal(LEFT_HAND, condition, np.random.default_rng([self.seed, 1, play.deal]))
        return tuple(
            "".join("L" if card in left else "R" for card in unseen.cards if card.suit is suit)
            for suit in SUITS
        )


def _solver_for_every_talon(hand: Hand, frugal: bool) -> Solver:
    """Deals with different talons soon come to the same endings, so they share one solver."""
    talons = combinations(Hand(PACK) - hand, TALON)
    suits = zip(*(patterns(hand | Hand(talon), NO_CARDS) for talon in talons), strict=True)
    # Its tables are large, which leaves less room for proofs.
    most_proofs = FEW_PROOFS if frugal else 2 * FEW_PROOFS
    return Solver([" ".join(dict.fromkeys(suit)) for suit in suits], most_proofs)
