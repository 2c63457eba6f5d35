"""The cards of a misère, on either side. The defenders do not know the discard."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import lcm
from typing import TypeVar

import numpy as np

from cardprob.core.cards import Card
from cardprob.core.jobs import Answer, Round, Rounds
from cardprob.core.weights import Supposed, Weights
from cardprob.core.workers import Steps
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.solver.lines import patterns
from cardprob.preferans.rules.masks import mask_of
from cardprob.preferans.solver.misere.catching import Catching
from cardprob.preferans.solver.open_play import OpenPlay
from cardprob.preferans.rules.pack import PACK, Hand
from cardprob.preferans.engine.situation import Situation
from cardprob.preferans.solver.search.owners import DECLARER
from cardprob.preferans.engine.unseen.fitting import Deals, fitting
from cardprob.preferans.engine.unseen.trials import Evidence, opened

Result = TypeVar("Result")

_POOR = 0.01  # The chance that he has made a poor discard.


@dataclass(frozen=True)
class EachCardOfMisere:
    """Declarer's tricks after each card, in one of the deals that fit. A guess is made by lot."""

    cards: Sequence[Card | None]
    seat: Seat  # Declarer's.
    played: tuple[Card, ...]
    his_played: tuple[Card, ...]

    def results(self, play: OpenPlay) -> Sequence[int]:
        (catching, discard), found = self.hidden(play), []
        lot = int(mask_of(play.position.hands[-1])) % 1009
        for card in self.cards:
            then = catching.after(card) if card else catching
            fates = _finished(then.fates(discard))
            found.append(fates[lot % len(fates)])
        return found

    def hidden(self, play: OpenPlay) -> tuple[Catching, Hand]:
        """The deal as the defenders see it, and the discard that they do not see."""
        kept, *defence = play.position.hands
        discard = Hand({*PACK}.difference(self.played, kept, *defence))
        position = replace(play.position, hands=((*kept, *discard), *defence))
        twelve = Hand([*position.hands[DECLARER], *self.his_played])
        return Catching(play.solver, twelve, self.seat, position), discard


def with_open_defence(
    situation: Situation,
    judge: EachCardOfMisere,
    answer: Callable[[Evidence, float], tuple[Answer, bool]],
) -> Rounds[Answer]:
    """Only the discard is hidden, so every case is solved and none is drawn."""
    deals = fitting(situation).share(0, 1)
    assert deals
    is_declarer = situation.seat is situation.declarer
    part = _Guesses if is_declarer else _Discards
    found = yield Round(None, [part(situation, judge, deals, card) for card in judge.cards])
    if is_declarer:
        # Each of the defenders' guesses is as likely as the others.
        cases = lcm(*map(len, found))
        results = np.column_stack([np.repeat(sorted(each), cases // len(each)) for each in found])
        deals = Deals.joined([deals] * cases)
        weights = np.ones(cases)
    else:
        results, weights = np.column_stack([tricks for tricks, _ in found]), found[0][1]
    deals = deals._replace(weights=weights)
    evidence = Evidence(
        situation, deals, results.astype(np.int8), deals, partial(Supposed, exact=False)
    )
    yield Round(answer(evidence, 1.0)[0])


@dataclass(frozen=True)
class _AfterCard:
    situation: Situation
    judge: EachCardOfMisere
    deals: Deals
    card: Card | None

    def _start(self) -> Steps[tuple[Catching, list[Hand]]]:
        """The position after the card, and the discard of each deal."""
        plays = yield from opened(self.situation, self.deals)
        catchings, discards = zip(*map(self.judge.hidden, plays), strict=True)
        return catchings[0].after(self.card) if self.card else catchings[0], [*discards]


class _Guesses(_AfterCard):
    """A part, for declarer: his tricks against each defence that the others may choose."""

    def steps(self) -> Steps[list[int]]:
        catching, (discard,) = yield from self._start()
        return (yield from catching.fates(discard))


class _Discards(_AfterCard):
    """A part, for a defender: the tricks that his best defence gives each discard; its weight."""

    def steps(self) -> Steps[tuple[list[int], Weights]]:
        catching, discards = yield from self._start()
        way = yield from catching.best_way()
        kinds = [patterns(catching.twelve, discard) for discard in discards]
        tricks = {}
        for kind, discard in dict(zip(kinds, discards, strict=True)).items():
            tricks[kind] = catching.tricks(way, discard)
            yield None
        sensible = [patterns(catching.twelve, suspect) for suspect in catching.suspects]
        poor = _POOR * len(sensible) / max(len(tricks) - len(sensible), 1)
        weights = [(1 if kind in sensible else poor) / kinds.count(kind) for kind in kinds]
        return [tricks[kind] for kind in kinds], np.array(weights)


def _finished(search: Generator[None, None, Result]) -> Result:
    try:
        while True:
            next(search)
    except StopIteration as end:
        result: Result = end.value
        return result
