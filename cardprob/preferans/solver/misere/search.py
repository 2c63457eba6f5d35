"""Finds the best mix on a sample of layouts.

It starts from a few discards. Every other is then tried against the defence that meets their best
mix, and those that do better against it than the mix itself are taken in.

One layout can cost a thousand times another, so the search counts its proofs. It passes over
whatever is too hard, and when its proofs are spent it gives the best mix so far.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from math import sqrt
from operator import mul
from statistics import fmean, pvariance
from typing import NamedTuple

from cardprob.core.cards import Suit
from cardprob.core.jobs import Work
from cardprob.core.workers import Steps
from cardprob.preferans.odds.layouts import layouts_against
from cardprob.preferans.rules.pack import Hand
from cardprob.preferans.solver.misere.costs import metered
from cardprob.preferans.solver.misere.fronts import Front, Misere, Vector, merit
from cardprob.preferans.solver.misere.hunches import each_hunch
from cardprob.preferans.solver.misere.mixes import Lots, best_lots
from cardprob.preferans.solver.plans import distinct_discards
from cardprob.preferans.solver.search import Solver
from cardprob.preferans.solver.search.doubts import Suspicion
from cardprob.preferans.solver.search.hidden import TooHardError

_MOST_ROUNDS, _MOST_DISCARDS, _NEWCOMERS = 3, 5, 2
_FEWEST_LAYOUTS = 8  # No mix is chosen on fewer.
_LAST_CALL = 0.6  # Of the proofs. No round begins after that.
_HARDEST = 8_000  # Proofs for one layout.
_LAPS = (3, 8, 24, 64)  # Layouts of each kind on which an outsider has been tried.
_CAUTION = 1.3  # Standard errors.
_TRUST = 0.7  # A discard is caught at least this share as often as the estimator says.
_HOPELESS = 3  # Tricks, or one more than the plan takes. More would change no choice.


class Plan(NamedTuple):
    misere: Misere
    lots: Lots

    def merit_of(self, tricks: Vector) -> float:
        return float(sum(map(mul, self.lots, map(merit, tricks))) / sum(self.lots))


class _Defence(NamedTuple):
    number: int  # Of the layout.
    tricks: Vector


class Found(NamedTuple):
    """A plan, its mean merit in the sample, and the best defence against it in each layout."""

    plan: Plan
    merit: float
    defences: list[_Defence]


def search(
    misere: Misere, numbers: Sequence[int], to_beat: float, proofs: int
) -> Work[Found | None]:
    """The best plan with the lead of `misere`, for about so many `proofs`.

    A plan whose merit is under `to_beat` is not improved. None is found if even a few layouts
    are too hard.
    """
    line, tried = misere.line, set(misere.discards)
    outsiders = each_hunch(line, distinct_discards(line.twelve, line.lead))
    outsiders.sort(key=lambda hunch: -hunch.merit)
    found, spent = yield from metered(line.twelve, partial(_best_of, misere, numbers, proofs // 2))
    for _ in range(_MOST_ROUNDS):
        if not found or found.merit < to_beat or spent > _LAST_CALL * proofs:
            break
        plan, mean, defences = found
        # An outsider gains at most what the plan lacks, and loses wherever it alone is caught.
        limit = fmean(any(defence.tricks) for defence in defences) + (1 - mean) / 2
        trust = _TRUST if line.given is None else 0
        field = [
            h.discard for h in outsiders if h.discard not in tried and trust * h.caught < limit
        ]
        trials = partial(_gainers, found, field, (proofs - spent) // 3)
        newcomers, on_trials = yield from metered(line.twelve, trials)
        if not newcomers:
            break
        tried.update(newcomers)
        wider = replace(misere, discards=(*plan.misere.discards, *newcomers))
        solved = [defence.number for defence in defences]
        choosing = partial(_best_of, wider, solved, proofs - spent - on_trials)
        better, on_choosing = yield from metered(line.twelve, choosing)
        if not better or 2 * len(better.defences) < len(defences):
            break  # So much smaller a sample would choose worse.
        found, spent = better, spent + on_trials + on_choosing
        if set(newcomers).isdisjoint(better.plan.misere.discards):
            break  # The next round would meet the same defences with weaker outsiders.
    return found


def _best_of(
    misere: Misere, numbers: Sequence[int], proofs: int, solver: Solver
) -> Steps[Found | None]:
    """On as many of the layouts as so many `proofs` will do for."""
    fronts: dict[int, list[Vector]] = {}
    for number in takewhile(lambda _: solver.made < proofs, numbers):
        solver.allow(_HARDEST)
        with suppress(TooHardError):
            layout = layouts_against(misere.line.twelve)[number]
            fronts[number] = yield from Front.of(solver, misere, layout).whole()
        yield None
    if len(fronts) < min(_FEWEST_LAYOUTS, len(set(numbers))):
        return None
    lots, mean = best_lots([*fronts.values()])
    thrown = [place for place, lot in enumerate(lots) if lot]
    discards = tuple(misere.discards[place] for place in thrown)
    plan = Plan(replace(misere, discards=discards), tuple(lots[place] for place in thrown))
    defences = []
    for turn, (number, front) in enumerate(fronts.items()):
        vectors = sorted({tuple(vector[place] for place in thrown) for vector in front})
        least = min(map(plan.merit_of, vectors))
        # Where they have to guess, they guess each way in turn.
        best = [vector for vector in vectors if plan.merit_of(vector) == least]
        defences.append(_Defence(number, best[turn % len(best)]))
    return Found(plan, mean, defences)


def _gainers(found: Found, field: list[Hand], proofs: int, solver: Solver) -> Steps[list[Hand]]:
    """The few outsiders that do better than the plan against its defences, best first."""
    plan = found.plan
    room = min(_NEWCOMERS, _MOST_DISCARDS - len(plan.lots))
    # Layouts in which the plan is caught may be rare, so they are sampled apart.
    kinds = [[d for d in found.defences if any(d.tricks) == caught] for caught in (False, True)]
    gains: dict[Hand, tuple[list[float], ...]] = {discard: ([], []) for discard in field}
    for done, size in zip((0, *_LAPS), _LAPS, strict=False):
        due = [(kind, defence) for kind in (0, 1) for defence in kinds[kind][done:size]]
        if not (room and gains and due and kinds[1]):
            break
        for discard in takewhile(lambda _: solver.made < proofs, gains):
            for kind, defence in due:
                tricks = _given(solver, plan.misere, discard, defence)
                gains[discard][kind].append(merit(tricks) - plan.merit_of(defence.tricks))
                yield None
        sure = _leaders({d: _hope(seen, kinds, -_CAUTION) for d, seen in gains.items()})
        bar = sure[room - 1].gain if len(sure) >= room else 0
        hopes = {d: _hope(seen, kinds, _CAUTION) for d, seen in gains.items()}
        gains = {d: gains[d] for d, hope in hopes.items() if hope > 0 and hope >= bar}
    leaders = _leaders({d: _hope(seen, kinds, 0) for d, seen in gains.items()})
    return [leader.discard for leader in leaders[:room]]


def _given(solver: Solver, misere: Misere, outsider: Hand, defence: _Defence) -> int:
    """The tricks that an outsider can be given by a defence that keeps its other aims too."""
    wider, needs = Misere(misere.line, (*misere.discards, outsider)), defence.tricks
    layout = layouts_against(misere.line.twelve)[defence.number]
    seen = solver.tricks(wider.open_plays[-1], layout, 1, 0, max(_HOPELESS, max(needs) + 1))
    solver.allow(_HARDEST)
    with suppress(TooHardError):
        for tricks in range(seen if any(needs) else 0):
            suspicions = [*map(Suspicion, wider.gone, (*needs, tricks + 1))]
            if not solver.forces(wider.play, layout, suspicions):
                return tricks
    return seen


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
