"""Computer players of three strengths. Each sees only what its seat may know."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import NamedTuple

import numpy as np

from cardprob.core.arguments import Natural, checked
from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, Round, Rounds, inline, relay
from cardprob.core.workers import Steps
from cardprob.preferans.engine.analysing import (
    analyse_info,
    basis_for,
    estimators_favourites,
    is_forced,
)
from cardprob.preferans.engine.analysis import Basis, Effort
from cardprob.preferans.engine.network.policy import Manner, chances, drawn
from cardprob.preferans.engine.opinion import Candidate, Opinion, opinion
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.acts import CONCESSION, Act
from cardprob.preferans.rules.masks import bits_of
from cardprob.preferans.rules.state import State

_BEGINNER: Manner = ((0.6, 0.06), (0.35, 0.25), (0.05, 0.7))
_MASTERS_DEALS = 16
# In stakes. Devices differ in the last digits of the network's figures, by far less than this.
_TIE = 2e-4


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


def may_choose(state: State, act: Act, strength: Strength, seed: int) -> Steps[bool]:
    """Whether the computer player makes this act, here or on a device that rounds otherwise.

    The master's acts are held to those that he makes here.
    """
    if (yield from inline(choose_act(state, strength, seed=seed))).act == act:
        return True
    assert state.turn
    info = InfoSet.of(state, state.turn.seat)
    if strength is Strength.MASTER or is_forced(state):
        return False
    thought, lot = opinion(info), _chance(info, seed).random()
    near = (_picked(thought, strength, lot, nudge) for nudge in (-_TIE / 2, _TIE / 2))
    return any(_one_of(each.equals, _chance(info, seed, drawn=1)) == act for each in near)


def _rounds(info: InfoSet, strength: Strength, seed: int) -> Rounds[Move]:
    rng = _chance(info, seed)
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
    yield Round(Move(_one_of(equals, rng)))


def _chance(info: InfoSet, seed: int, drawn: int = 0) -> np.random.Generator:
    """The same for the same view and seed. So many lots have been `drawn` from it already."""
    rng = np.random.default_rng([seed, len(info.state.acts), bits_of(info.hand)])
    rng.random(drawn)
    return rng


def _one_of(equals: tuple[Act, ...], rng: np.random.Generator) -> Act:
    """Of cards that touch, any may be played, so that the choice tells nothing of the others."""
    return equals[rng.integers(len(equals)) if isinstance(equals[0], Card) else -1]


def _picked(thought: Opinion, strength: Strength, lot: float, nudge: float = 0) -> Candidate:
    """The order of acts that are as good, such as cards of two like suits, is not the network's.

    A `nudge` stands for another device's rounding.
    """
    candidates = [each for each in thought.candidates if each.considered] or thought.candidates
    candidates = sorted(candidates, key=lambda each: each.moves, reverse=True)
    worths = np.array([[each.gain / thought.stake for each in candidates]], dtype=np.float32)
    if strength is not Strength.BEGINNER:
        return candidates[int((worths >= worths.max() - _TIE - nudge).argmax())]
    lots = np.array([lot + nudge]).clip(0, 1)
    return candidates[int(drawn(chances(worths, np.ones_like(worths), _BEGINNER), lots)[0])]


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
        equals = _picked(thought, self.strength, self.lot).equals
        if self.strength is Strength.MASTER and CONCESSION not in equals:
            return (*estimators_favourites(self.info)[:1],) or equals
        return equals
