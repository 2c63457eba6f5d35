"""Ranks a few declarations on common layouts: the estimator's favourites, and the one made."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from cardprob.core.jobs import Round, Rounds, shared_out
from cardprob.core.weights import Weighed
from cardprob.core.workers import Steps
from cardprob.preferans.rules.acts import CONCESSION, Declaration
from cardprob.preferans.declarer.advice.entrants import Entrants
from cardprob.preferans.rules.contracts import MISERE, Game
from cardprob.preferans.odds.layouts import sample
from cardprob.preferans.solver.lines import Line, Tricks, solve_layouts
from cardprob.preferans.solver.misere.hunches import likely_mix
from cardprob.preferans.rules.pack import NO_CARDS
from cardprob.preferans.solver.plans import distinct_discards, same_discard
from cardprob.preferans.rules.scoring import concession, payoff
from cardprob.preferans.engine.situation import Situation
from cardprob.preferans.engine.unseen.trials import Worth, ranked, usual_step

_FAVOURITES = 4


def candidates(situation: Situation, made: Declaration | None) -> list[Declaration]:
    """The one made comes first, so that it wins a tie."""
    twelve, bid = situation.hand, situation.contracts[0]
    favourites = Entrants(situation).first_advice().choices[:_FAVOURITES]
    others = [Declaration(choice.discard, choice.contract) for choice in favourites]
    if situation.rules.concede and concession(situation.rules, bid):
        others.append(CONCESSION)
    if not made:
        return others
    if bid == MISERE:
        line = Line(twelve, NO_CARDS, Game.MISERE, situation.seat)
        mix = likely_mix(line, distinct_discards(twelve)).discards
        if mix[1:] and any(same_discard(twelve, made.discard, each) for each in mix):
            return [made]  # Open cards cannot judge a discard that is thrown to make them guess.

    def differs(other: Declaration) -> bool:
        return other.contract != made.contract or not same_discard(twelve, other[0], made[0])

    return [made, *filter(differs, others)]


def lines_of(situation: Situation, choices: Sequence[Declaration]) -> dict[Declaration, Line]:
    twelve, seat = situation.hand, situation.seat
    return {c: Line(twelve, c.discard, c.contract.game, seat) for c in choices if c.contract}


def ranked_declarations(
    situation: Situation, made: Declaration | None, layouts: int
) -> Rounds[tuple[Worth[Declaration], ...]]:
    choices, rules = candidates(situation, made), situation.rules
    lines = lines_of(situation, choices)
    distinct = list(dict.fromkeys(lines.values()))
    numbers = np.sort(sample(distinct[0].allowed, layouts, seed=0)).tolist()
    solved = np.array((yield from shared_out(partial(_Lines, distinct), numbers, parts=2)))
    whists, step = {}, 1.0
    for choice in choices:
        if choice.contract:
            nets = [*map(float, payoff(rules, choice.contract))]
            tricks = solved[:, distinct.index(lines[choice])]
            whists[choice], step = np.array(nets)[tricks], max(step, usual_step(nets, tricks))
        else:
            whists[choice] = np.full(layouts, float(concession(rules, situation.contracts[0]) or 0))
    yield Round(ranked(Weighed(np.ones(layouts), exact=False), whists, step))


@dataclass(frozen=True)
class _Lines:
    """A part: for each layout, the tricks of each line."""

    lines: Sequence[Line]
    numbers: Sequence[int]

    def steps(self) -> Steps[list[Tricks]]:
        by_line = []
        for line in self.lines:
            by_line.append((yield from solve_layouts(line, self.numbers)))  # noqa: PERF401
        return list(np.array(by_line).T)
