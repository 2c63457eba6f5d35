"""The cards of a misère whose defence lies open, on either side. Only the discard is hidden."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import lcm
from typing import NamedTuple

import numpy as np

from cardprob.core.cards import Card
from cardprob.core.jobs import Round, Work
from cardprob.core.weights import Weights
from cardprob.core.workers import Steps
from cardprob.preferans.engine.analysis import Basis
from cardprob.preferans.engine.evidence import Outcomes
from cardprob.preferans.engine.opinion import Candidate
from cardprob.preferans.engine.solving import card_of, opened, outcomes_of
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.masks import Masks, mask_of
from cardprob.preferans.rules.pack import PACK, Hand
from cardprob.preferans.solver.lines import patterns
from cardprob.preferans.solver.misere.catching import Catching

_POOR = 0.01  # The chance that he has made a poor discard.
_SEEN_THROUGH = 0.01  # The chance that the defenders play as if they saw his discard.


class _Cases(NamedTuple):
    """For each case: declarer's tricks, the cards that he holds now, and its weight."""

    tricks: list[int]
    held: Masks
    weights: Weights


def guessed(info: InfoSet, candidates: Sequence[Candidate]) -> Work[list[Outcomes]]:
    """Every case is solved and none is drawn: the discards for a defender, and else the guesses."""
    part = _Guesses if info.declares else _Discards
    found = yield Round(None, [part(info, card_of(candidate)) for candidate in candidates])
    outcomes = []
    for tricks, held, weights in _by_case(info, found) if info.declares else found:
        hands = np.tile([mask_of(info.state.held(seat) or ()) for seat in Seat], (len(held), 1))
        hands[:, info.state.declared[0] - 1] = held
        solved = outcomes_of(info, np.array(tricks), hands)
        outcomes.append(solved._replace(basis=Basis.GUESSES, weights=weights))
    return outcomes


def _by_case(info: InfoSet, found: list[tuple[list[int], int]]) -> list[_Cases]:
    """The same cases for each of declarer's cards. Each guess is as likely as the others."""
    cases = lcm(*(len(fates) for fates, _ in found))
    held = np.full(cases + 1, mask_of(info.held))
    weights = np.append(np.full(cases, (1 - _SEEN_THROUGH) / cases), _SEEN_THROUGH)
    return [
        _Cases([*sorted(fates * (cases // len(fates))), seen], held, weights)
        for fates, seen in found
    ]


@dataclass(frozen=True)
class _AfterCard:
    info: InfoSet
    card: Card | None

    def _start(self) -> Steps[tuple[Catching, list[Hand]]]:
        """The position after the card as the defenders see it, and the discards possible now."""
        state, declarer = self.info.state, self.info.state.declared[0]
        defence = [hand or Hand() for hand in state.hands]
        defence[declarer - 1] = Hand()
        twelve = Hand({*PACK}.difference(*defence))
        hands = [mask_of(hand or twelve) for hand in defence]
        (play,) = yield from opened(self.info, np.array([hands]))
        catching = Catching(play.solver, twelve, declarer, play.position)
        return catching.after(self.card) if self.card else catching, catching.possible


class _Guesses(_AfterCard):
    """A part, for declarer: his tricks against each defence that the others may choose.

    Beside those it gives his tricks if they knew the discard.
    """

    def steps(self) -> Steps[tuple[list[int], int]]:
        catching, _ = yield from self._start()
        fates = yield from catching.fates(self.info.state.discard)
        return fates, catching.with_open_cards(self.info.state.discard)


class _Discards(_AfterCard):
    """A part, for a defender. Each discard that is still possible is a case."""

    def steps(self) -> Steps[_Cases]:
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
        unplayed = catching.twelve - Hand(self.info.state.played)
        held = np.array([mask_of(unplayed - discard) for discard in discards])
        return _Cases([tricks[kind] for kind in kinds], held, np.array(weights))
