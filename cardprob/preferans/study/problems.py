"""Endless series of problems: the network plays deals until a natural choice is seen to lose.

The first hundred of each series, in Sochi of three, are kept in `kept/`, since links name them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from itertools import count
from math import ceil

import numpy as np

from cardprob.core.arguments import Natural, checked
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, Round, Rounds, relay
from cardprob.core.workers import Steps
from cardprob.preferans.engine.analysing import analyse, estimated, is_forced
from cardprob.preferans.engine.analysis import Analysis, Option
from cardprob.preferans.notation.records.reading import read_records
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.acts import Kind
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.state import State
from cardprob.preferans.rules.whisting import Opening
from cardprob.preferans.study.natural import natural_act
from cardprob.preferans.study.reviewing import is_mistake

SERIES = ("call", "declaration", "whist", "lead", "card", "all-pass")

_TEMPTING = (3, 40)  # Whists. The natural choice must seem to lose, but not absurdly much.
_FIRST_CARD, _LAST_CARD = 6, 22  # Of the middle game.


@checked
def dealt_problem(series: str, number: Natural, rules: Rules) -> Job[Analysis]:
    """The analysis of the problem, whose `state` is what the reader sees."""
    if series not in SERIES:
        raise InputError(
            "“{text}” is not a series of problems. Choose one of: {list}.",
            text=series,
            list=", ".join(SERIES),
        )
    if series == "whist" and rules.always_whist:
        raise InputError(
            "By these rules the defenders always whist, so there are no such problems."
        )
    if rules == Rules() and 1 <= number <= len(kept := kept_records(series)):
        return analyse(read_records(kept[number - 1])[0])
    return Job(partial(_rounds, series, number, rules))


def kept_records(series: str) -> list[str]:
    """The texts of the first problems of a series."""
    return (files(__package__) / "kept" / f"{series}.txt").read_text("utf-8").split("---\n")


def right_choices(analysis: Analysis) -> tuple[Option, ...]:
    """Those that cannot be called a mistake."""
    return tuple(option for option in analysis.distinct if not is_mistake(option.loss))


def _rounds(series: str, number: int, rules: Rules) -> Rounds[Analysis]:
    for attempt in count():
        posing = _Posing(series, (SERIES.index(series), number, attempt), rules)
        (state,) = yield Round(None, [posing])
        natural = natural_act(state)
        analysis = yield from relay(analyse(state, include=[natural]), lambda _: None)
        right = right_choices(analysis)
        is_clear = len(right) <= ceil(len(analysis.distinct) / 2)
        if is_clear and analysis.of(natural) not in right:
            yield Round(analysis)
            return


@dataclass(frozen=True)
class _Posing:
    """A part: deals until the natural choice seems to lose at a decision of the series."""

    series: str
    seed: tuple[int, ...]
    rules: Rules

    def steps(self) -> Steps[State]:
        rng = np.random.default_rng(self.seed)
        while True:
            deal = State.dealt(int(rng.integers(2**31 - 1)), self.rules)
            for view, analysis in self._decisions(deal):
                natural = analysis.of(natural_act(view))
                if natural and _TEMPTING[0] < natural.loss.value < _TEMPTING[1]:
                    return view
                yield None
            yield None

    def _decisions(self, state: State) -> Iterator[tuple[State, Analysis]]:
        """Those of the series, as the network plays the deal."""
        while state.turn and not self._is_past(state):
            if state.turn.kind is Kind.OPENING and self.series == "lead":
                state = state.after(Opening.CLOSED)
                continue
            if is_forced(state):
                state = state.after(state.legal_acts()[0])
                continue
            info = InfoSet.of(state)
            analysis = estimated(info, [natural_act(info.state)])
            assert analysis
            if _series_of(state) == self.series:
                yield info.state, analysis
            state = state.after(analysis.choices[0].act)

    def _is_past(self, state: State) -> bool:
        if self.series == "all-pass":
            return bool(state.won) or len(state.played) > _LAST_CARD
        reached = {
            "call": state.won,
            "declaration": state.declaration,
            "whist": state.turn and state.turn.kind in (Kind.OPENING, Kind.CARD),
            "lead": state.played or state.declarer is Seat.FIRST or state.lies_open,
            "card": len(state.played) > _LAST_CARD,
        }
        return bool(state.is_all_pass or reached[self.series])


def _series_of(state: State) -> str | None:
    assert state.turn
    if state.is_all_pass:
        return "all-pass"
    if state.turn.kind is not Kind.CARD:
        return state.turn.kind
    if not state.played:
        return "lead"
    return "card" if len(state.played) >= _FIRST_CARD else None
