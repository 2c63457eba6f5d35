"""Finds the best mix on a sample of layouts.

It starts from a few discards. Every other is then tried against the defence that meets their best
mix, and those that do better against it than the mix itself are taken in.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from operator import mul
from statistics import fmean, pvariance
from typing import NamedTuple

from cardprob.core.cards import Suit
from cardprob.core.jobs import Work, shared_out
from cardprob.core.workers import Steps
from cardprob.preferans.odds.layouts import layouts_against
from cardprob.preferans.rules.pack import Hand
from cardprob.preferans.solver.lines import solver_for
from cardprob.preferans.solver.misere.fronts import Front, Misere, Vector, merit
from cardprob.preferans.solver.misere.hunches import each_hunch
from cardprob.preferans.solver.misere.mixes import Lots, best_lots
from cardprob.preferans.solver.plans import distinct_discards
from cardprob.preferans.solver.search.doubts import Suspicion

_MOST_ROUNDS, _MOST_DISCARDS, _NEWCOMERS = 3, 5, 2
# Where he takes many tricks, a wider mix costs minutes to solve and gains little.
_LOST, _MOST_IF_LOST = merit(1), 3
_LAPS = (3, 8, 24, 64)  # Layouts of each kind on which an outsider has been tried.
_CAUTION = 1.3  # Standard errors.
_TRUST = 0.7  # A discard is caught at least this share as often as the estimator says.
_HOPELESS = 3  # Tricks. More would cost much to prove, and would change no choice.


class Plan(NamedTuple):
    misere: Misere
    lots: Lots

    def merit_of(self, tricks: Vector) -> float:
        return float(sum(map(mul, self.lots, map(merit, tricks))) / sum(self.lots))


def search(misere: Misere, numbers: Sequence[int], to_beat: float) -> Work[tuple[Plan, float]]:
    """The best plan with the lead of `misere`, and its merit in the sample.

    A plan whose merit is under `to_beat` is not improved.
    """
    tried = set(misere.discards)
    outsiders = each_hunch(misere.line, distinct_discards(misere.line.twelve, misere.line.lead))
    plan, mean, defences = yield from _best_of(misere, numbers)
    for rounds_done in range(_MOST_ROUNDS):
        most = _MOST_IF_LOST if rounds_done and mean < _LOST else _MOST_DISCARDS
        room = min(_NEWCOMERS, most - len(plan.lots))
        if mean < to_beat or room <= 0:
            break
        # An outsider gains at most what the plan lacks, and loses wherever it alone is caught.
        limit = fmean(any(defence.tricks) for defence in defences) + (1 - mean) / 2
        trust = _TRUST if misere.line.given is None else 0
        field = [
            h.discard for h in outsiders if h.discard not in tried and trust * h.caught < limit
        ]
        newcomers = yield from _gainers(plan, defences, field, room)
        if not newcomers:
            break
        tried.update(newcomers)
        wider = replace(misere, discards=(*plan.misere.discards, *newcomers))
        plan, mean, defences = yield from _best_of(wider, numbers)
        if set(newcomers).isdisjoint(plan.misere.discards):
            break  # The next round would meet the same defences with weaker outsiders.
    return plan, mean


class _Defence(NamedTuple):
    number: int  # Of the layout.
    tricks: Vector


def _best_of(misere: Misere, numbers: Sequence[int]) -> Work[tuple[Plan, float, list[_Defence]]]:
    fronts = yield from shared_out(lambda some: Fronts(misere, some), numbers)
    lots, mean = best_lots(fronts)
    thrown = [place for place, lot in enumerate(lots) if lot]
    discards = tuple(misere.discards[place] for place in thrown)
    plan = Plan(replace(misere, discards=discards), tuple(lots[place] for place in thrown))
    defences = []
    for turn, (number, front) in enumerate(zip(numbers, fronts, strict=True)):
        vectors = sorted({tuple(vector[place] for place in thrown) for vector in front})
        least = min(map(plan.merit_of, vectors))
        # Where they have to guess, they guess each way in turn.
        best = [vector for vector in vectors if plan.merit_of(vector) == least]
        defences.append(_Defence(number, best[turn % len(best)]))
    return plan, mean, defences


def _gainers(
    plan: Plan, defences: list[_Defence], field: list[Hand], room: int
) -> Work[list[Hand]]:
    """Up to `room` outsiders that do better than the plan against its defences, best first."""
    # Layouts in which the plan is caught may be rare, so they are sampled apart.
    kinds = [[d for d in defences if any(d.tricks) == caught] for caught in (False, True)]
    gains: dict[Hand, tuple[list[float], ...]] = {discard: ([], []) for discard in field}
    for done, size in zip((0, *_LAPS), _LAPS, strict=False):
        due = [(kind, defence) for kind in (0, 1) for defence in kinds[kind][done:size]]
        if not (gains and due and kinds[1]):
            break
        asked = [(discard, kind, defence) for kind, defence in due for discard in gains]
        trials = [(discard, defence) for discard, _, defence in asked]
        found = yield from shared_out(lambda some: _Outsiders(plan.misere, some), trials)
        for (discard, kind, defence), tricks in zip(asked, found, strict=True):
            gains[discard][kind].append(merit(tricks) - plan.merit_of(defence.tricks))
        sure = _leaders({d: _hope(seen, kinds, -_CAUTION) for d, seen in gains.items()})
        bar = sure[room - 1].gain if len(sure) >= room else 0
        hopes = {d: _hope(seen, kinds, _CAUTION) for d, seen in gains.items()}
        gains = {d: gains[d] for d, hope in hopes.items() if hope > 0 and hope >= bar}
    leaders = _leaders({d: _hope(seen, kinds, 0) for d, seen in gains.items()})
    return [leader.discard for leader in leaders[:room]]


class _Leader(NamedTuple):
    discard: Hand
    gain: float


def _leaders(gains: Mapping[Hand, float]) -> list[_Leader]:
    """Best first, and one for each pair of suits: the rest gain in the same way."""
    best: dict[frozenset[Suit], _Leader] = {}
    for discard in sorted((d for d in gains if gains[d] > 0), key=lambda d: -gains[d]):
        best.setdefault(frozenset(card.suit for card in discard), _Leader(discard, gains[discard]))
    return list(best.values())


def _hope(gains: Sequence[list[float]], kinds: Sequence[list[_Defence]], errors: float) -> float:
    """The gain over all the layouts, plus so many standard errors."""
    seen = [(some, len(kind)) for some, kind in zip(gains, kinds, strict=True) if some]
    total = sum(fmean(some) * size for some, size in seen)
    # The 2 stands for a kind of layout that has not come up yet.
    variance = sum((pvariance(s) + 2 / len(s)) * size * (size / len(s) - 1) for s, size in seen)
    return total + errors * sqrt(variance)


@dataclass(frozen=True)
class Fronts:
    """A part: the whole front of each layout."""

    misere: Misere
    numbers: Sequence[int]

    def steps(self) -> Steps[list[list[Vector]]]:
        twelve, fronts = self.misere.line.twelve, []
        solver = yield from solver_for(twelve)
        for number in self.numbers:
            front = Front.of(solver, self.misere, layouts_against(twelve)[number])
            fronts.append((yield from front.whole()))
            yield None
        return fronts


@dataclass(frozen=True)
class _Outsiders:
    """A part: the tricks that each outsider can be given by a defence that has other aims too."""

    misere: Misere
    trials: Sequence[tuple[Hand, _Defence]]

    def steps(self) -> Steps[list[int]]:
        line = self.misere.line
        solver, found = (yield from solver_for(line.twelve)), []
        for discard, (number, needs) in self.trials:
            wider = Misere(line, (*self.misere.discards, discard))
            layout = layouts_against(line.twelve)[number]
            seen = solver.tricks(wider.open_plays[-1], layout, 1, 0, _HOPELESS)
            tricks = 0 if any(needs) else seen
            while tricks < seen and solver.forces(
                wider.play, layout, [*map(Suspicion, wider.gone, (*needs, tricks + 1))]
            ):
                tricks += 1
            found.append(tricks)
            yield None
        return found
