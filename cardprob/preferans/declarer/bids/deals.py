"""His own plans in some deals, put to the solver."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cardprob.core.workers import Steps
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.odds.layouts import Layout
from cardprob.preferans.rules.contracts import Game
from cardprob.preferans.rules.masks import hand_of
from cardprob.preferans.rules.pack import NO_CARDS, PACK, SUITS, TALON, TRICKS, Hand
from cardprob.preferans.solver.lines import Line, patterns
from cardprob.preferans.solver.misere.fronts import Front
from cardprob.preferans.solver.misere.hunches import worth_mixing
from cardprob.preferans.solver.search import borrow_solver
from cardprob.preferans.solver.search.solver import MOST_PROOFS


class Play(NamedTuple):
    """One plan in one deal. The talon and left's cards are masks."""

    deal: int
    talon: int
    left: int
    discard: Hand
    game: Game


@dataclass(frozen=True)
class Plays:
    """A part: some plays, each with the tricks at which its search starts."""

    info: InfoSet
    seed: int
    guessed: Sequence[tuple[Play, int]]

    def steps(self) -> Steps[list[int]]:
        hand, seat = self.info.hand, self.info.seat
        # Its tables are large, which leaves less room for proofs.
        solver = yield from borrow_solver(_patterns_with_every_talon(hand), MOST_PROOFS // 2)
        tricks = []
        for play, guess in self.guessed:
            line = Line(hand | hand_of(play.talon), play.discard, play.game, seat)
            layout = layout_of(line.twelve, hand_of(play.left))
            # A misère that is likely to go down by two or more gains little from a guess.
            if play.game is Game.MISERE and guess <= 1 and (misere := worth_mixing(line)):
                defence = yield from Front.of(solver, misere, layout).against(misere.even_lots)
                thrown = np.random.default_rng([self.seed, 2, play.deal]).integers(len(defence))
                tricks.append(defence[thrown])
            else:
                tricks.append(solver.tricks(line.play, layout, guess, 0, TRICKS))
            yield None
        return tricks


def layout_of(twelve: Hand, left: Hand) -> Layout:
    hidden = Hand(PACK) - twelve
    return tuple(
        "".join("L" if card in left else "R" for card in hidden if card.suit is suit)
        for suit in SUITS
    )


@lru_cache(maxsize=1)
def _patterns_with_every_talon(hand: Hand) -> tuple[str, ...]:
    """Deals with different talons soon come to the same endings, so they share one solver."""
    talons = combinations(Hand(PACK) - hand, TALON)
    suits = zip(*(patterns(hand | Hand(talon), NO_CARDS) for talon in talons), strict=True)
    return tuple(" ".join(dict.fromkeys(suit)) for suit in suits)
