"""Computer players of three strengths. Each sees only what its seat may know."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import NamedTuple

import numpy as np

from cardprob.core.arguments import Natural, checked
from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, Round, Rounds, relay
from cardprob.core.workers import Steps
from cardprob.preferans.engine.analysing import (
    analyse_info,
    basis_for,
    estimators_favourites,
    is_forced,
)
from cardprob.preferans.engine.analysis import Basis, Effort
from cardprob.preferans.engine.network.policy import Manner, chances, drawn
from cardprob.preferans.engine.opinion import opinion
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.acts import CONCESSION, Act
from cardprob.preferans.rules.masks import bits_of
from cardprob.preferans.rules.state import State

_BEGINNER: Manner = ((0.6, 0.06), (0.35, 0.25), (0.05, 0.7))
_MASTERS_DEALS = 16


class Strength(StrEnum):
    """How well a computer player plays."""

    BEGINNER = "beginner"  # The network, with small mistakes made often and large ones rarely.
    CLUB = "club"  # The network's favourite act.
    MASTER = "master"  # The estimator declares, and the solver plays open cards and endings.


class Move(NamedTuple):
    """A computer player's act. It is wrapped since a pass is None, which to a job is no answer."""

    act: Act


@checked
def choose_act(state: State, strength: Strength = Strength.CLUB, *, seed: Natural = 0) -> Job[Move]:
    """The act of a computer player who is on turn. The same view and seed give the same act.

    >>> state = State.dealt(seed=7)
    >>> choose_act(state, "beginner").result().act in state.legal_acts()
    True
    """
    if not state.turn:
        raise InputError("Nothing more can be played in this deal.")
    info = InfoSet.of(state, state.turn.seat)
    if state.awaits_talon:
        raise InputError(
            "Name the talon’s card that sets the suit of trick {n}.", n=len(state.table.winners) + 1
        )
    if not info.decides:
        raise InputError("The cards of hand {n} are not known.", n=int(state.to_play))
    return Job(partial(_rounds, info, strength, seed))


def _rounds(info: InfoSet, strength: Strength, seed: int) -> Rounds[Move]:
    rng = np.random.default_rng([seed, len(info.state.acts), bits_of(info.hand)])
    equals: tuple[Act, ...] | None
    if is_forced(info.state):
        equals = info.state.legal_acts()
    elif strength is Strength.MASTER and basis_for(info) is not Basis.PLAYOUTS:
        job = analyse_info(info, deals=_MASTERS_DEALS, seed=seed)
        equals = (yield from relay(job, lambda _: None)).choices[0].equals
    else:
        (equals,) = yield Round(None, [_Choosing(info, strength, rng.random())])
    if equals is None:
        job = analyse_info(info, Effort.QUICK, seed=seed)
        equals = (yield from relay(job, lambda _: None)).choices[0].equals
    # Of cards that touch, any may be played, so that the choice tells nothing of the others.
    yield Round(Move(equals[rng.integers(len(equals)) if isinstance(equals[0], Card) else -1]))


@dataclass(frozen=True)
class _Choosing:
    """A part: the equal acts that the network picks, or None if it cannot judge the position."""

    info: InfoSet
    strength: Strength
    lot: float

    def steps(self) -> Steps[tuple[Act, ...] | None]:
        yield None
        thought = opinion(self.info)
        if not thought.knows:
            return None
        candidates = [each for each in thought.candidates if each.considered] or thought.candidates
        if self.strength is Strength.MASTER and CONCESSION not in candidates[0].equals:
            return (*estimators_favourites(self.info)[:1],) or candidates[0].equals
        if self.strength is not Strength.BEGINNER:
            return candidates[0].equals
        worths = np.array([[each.gain / thought.stake for each in candidates]], dtype=np.float32)
        (place,) = drawn(chances(worths, np.ones_like(worths), _BEGINNER), np.array([self.lot]))
        return candidates[int(place)].equals
