"""The table's long work, as tasks. A task is a value, so its answer can be kept and found again."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from cardprob.core.jobs import Job, Round, Rounds
from cardprob.preferans import (
    Contract,
    Deal,
    Declaration,
    Kind,
    Move,
    Seat,
    State,
    Strength,
    advise,
    analyse,
    choose_act,
    review,
)
from cardprob.preferans.declarer import bids_left, chosen_bid
from cardprob.preferans.engine import BidStudy, is_forced
from cardprob.preferans.odds import Event, InfoSet, after_talon
from cardprob.preferans.rules import MISERE, Act
from cardprob.preferans.study import Decision, open_deal
from web.pages.preferans.felt.staging import wants_talon
from web.pages.preferans.table.sitting import Mode, Sitting, last_decision, next_act, only_card


class Task(NamedTuple):
    work: Callable[..., Job[Any]]
    about: tuple[Any, ...]

    def job(self) -> Job[Any]:
        return self.work(*self.about)


class Switches(NamedTuple):
    """What the reader has asked for."""

    strength: Strength
    hints: bool
    coach: bool
    open_cards: bool
    bids: bool
    bid: Contract
    given: Event | None
    finishes: bool  # The engine plays his cards too.


class Tasks(NamedTuple):
    """All that one moment needs, in the order in which it is done."""

    reply: Task | None = None
    coaching: Task | None = None  # The analysis of his last decision.
    first_review: Task | None = None
    advice: Task | None = None  # For twelve cards.
    outcomes: Task | None = None  # With open cards.
    analysis: Task | None = None
    guessing: Task | None = None  # Against a misère.
    bids: Task | None = None  # It has the analysis of the call too.
    later_review: Task | None = None

    @property
    def review(self) -> Task | None:
        return self.first_review or self.later_review


def tasks_of(sitting: Sitting, switches: Switches) -> Tasks:
    if sitting.mode is Mode.STUDY:
        return _studying(sitting, switches)
    if sitting.mode is Mode.FOLLOW:
        return _advising(sitting.moment, sitting.seat, switches, switches.given)
    moment, decides = sitting.moment, sitting.is_readers_turn and not switches.finishes
    tasks = Tasks()
    if sitting.is_at_end and moment.turn and (not decides or only_card(moment)):
        tasks = Tasks(reply=Task(reply, (moment, switches.strength, sitting.number or 0)))
    elif decides and switches.hints:
        tasks = _advising(moment, sitting.seat, switches, None)
    if switches.coach and not switches.finishes:
        if decides and not (any(tasks) or is_forced(moment)):
            # While he thinks, so that the coach can speak as soon as he has acted.
            tasks = tasks._replace(analysis=analysis_task(moment, sitting.seat))
        if sitting.is_at_end and (last := last_decision(sitting)) and not is_forced(last[0]):
            tasks = tasks._replace(coaching=analysis_task(last[0], sitting.seat, made=last[1]))
    return tasks


def ending_tasks(deal: Deal) -> Tasks:
    return Tasks(outcomes=Task(Deal.outcomes, (deal,)))


def analysis_task(moment: State, seat: Seat, given: Event | None = None, made: Act = None) -> Task:
    return Task(_analysis, (moment.view(seat), seat, given, _included(made)))


def decision_task(decision: Decision) -> Task:
    """The task of this decision's own moment in study."""
    return Task(_analysis, (decision.state, decision.seat, None, _included(decision.made)))


def advice_task(moment: State, seat: Seat, given: Event | None) -> Task:
    return Task(_advice, (moment.view(seat), seat, given))


def reply(state: State, strength: Strength, seed: int) -> Job[Move]:
    def played_at_once() -> Rounds[Move]:
        yield Round(Move(only_card(state)))

    return Job(played_at_once) if only_card(state) else choose_act(state, strength, seed=seed)


def _included(made: Act) -> tuple[Act, ...]:
    """Of all acts, only a declaration may be missing from the choices unless it is asked for."""
    return (made,) if isinstance(made, Declaration) and (made.discard or not made.contract) else ()


def _advising(moment: State, seat: Seat, switches: Switches, given: Event | None) -> Tasks:
    if not _can_be_judged(moment, seat):
        return Tasks()
    assert moment.turn
    if moment.turn == (Kind.DECLARATION, seat):
        return Tasks(advice=advice_task(moment, seat, given))
    if switches.bids and moment.turn == (Kind.CALL, seat) and moment.auction.open_bids:
        return Tasks(bids=Task(_bids, (InfoSet.of(moment, seat, given), switches.bid)))
    return Tasks(analysis=analysis_task(moment, seat, given))


def _studying(sitting: Sitting, switches: Switches) -> Tasks:
    moment, tasks = sitting.moment, Tasks()
    is_all_known = bool(moment.contract and moment.discard and all(moment.hands))
    is_played = is_all_known and moment.turn and moment.turn.kind is Kind.CARD
    if is_played and switches.open_cards:
        tasks = ending_tasks(open_deal(moment))
    elif moment.turn and _can_be_judged(moment, moment.turn.seat):
        seat, made = moment.turn.seat, (*next_act(sitting), None)[0]
        tasks = _advising(moment, seat, switches, None)
        tasks = tasks if tasks.bids else Tasks(analysis=analysis_task(moment, seat, made=made))
    if is_played and moment.contract == MISERE and not switches.open_cards:
        tasks = tasks._replace(guessing=Task(Deal.guessing, (open_deal(moment),)))
    # A deal that is still being tapped in, or a side line, needs its advice before the review.
    is_urgent = not (
        sitting.line or tasks.outcomes or tasks.bids or (sitting.is_at_end and moment.turn)
    )
    reviewing = Task(review, (sitting.record,))
    return tasks._replace(**{"first_review" if is_urgent else "later_review": reviewing})


def _can_be_judged(moment: State, seat: Seat) -> bool:
    lacks_discard = seat is moment.declarer and moment.contract and not moment.discard
    return bool(
        moment.turn and moment.hands[seat - 1] and not (wants_talon(moment) or lacks_discard)
    )


def _analysis(view: State, seat: Seat, given: Event | None, include: tuple[Act, ...]) -> Job[Any]:
    return analyse(view, seat=seat, given=given, include=include)


def _advice(view: State, seat: Seat, given: Event | None) -> Job[Any]:
    twelve = InfoSet(view, seat).hand
    assert view.won
    rest = given and after_talon(given, twelve)
    return advise(twelve, seat, bid=view.won.contract, rules=view.rules, given=rest)


_study_of = lru_cache(maxsize=1)(BidStudy)  # It keeps its solved deals from one bid to the next.


def _bids(info: InfoSet, bid: Contract) -> Job[Any]:
    return _study_of(info).sharpen(chosen_bid(info, bid if bid in bids_left(info) else None))
