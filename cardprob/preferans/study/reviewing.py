"""The job: open cards first, then every decision briefly, then those in doubt at length."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import hypot

from cardprob.core.arguments import checked
from cardprob.core.estimates import Estimate, exactly
from cardprob.core.jobs import Job, Round, Rounds, Work, relay, showing
from cardprob.preferans.rules.acts import Act, Kind
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.notation.records import Record
from cardprob.preferans.notation.records.result import Result, result_of
from cardprob.preferans.study.hindsight import Hindsight, LookingBack, Regret
from cardprob.preferans.study.ranking import Ranking, is_forced, ranking, worth_of
from cardprob.preferans.engine.situation import Situation

LEAST_MISTAKE = 0.5  # Whists.
BRIEF, LONG = 20, 104  # Deals.

_URGENT, _MOST_LONG = 2, 6  # Decisions.
_BRIEF_SHARE = 0.6  # Of the progress bar.


@dataclass(frozen=True)
class Decision:
    """One act. Its `choices` are empty while it waits its turn, and if it was `forced`."""

    number: int
    kind: Kind
    situation: Situation
    made: Act
    comment: str
    forced: bool
    regret: Regret | None = None
    choices: Ranking = ()

    @property
    def seat(self) -> Seat:
        return self.situation.seat

    @property
    def cost(self) -> Estimate | None:
        """In whists, against the best choice from what the player could know."""
        if self.choices:
            return worth_of(self.choices, self.made).loss
        return exactly(0) if self.forced else None

    @property
    def best(self) -> Act:
        return self.choices[0].choice[-1] if self.cost and self.cost.value > 0 else self.made

    @property
    def is_mistake(self) -> bool:
        return bool(self.cost and self.cost.low > 0 and self.cost.value >= LEAST_MISTAKE)

    @property
    def is_unlucky(self) -> bool:
        """No mistake, but it cost him as the cards lay."""
        return bool(self.cost and not self.is_mistake and self.regret and self.regret.cost)


@dataclass(frozen=True)
class Review:
    """`course` is declarer's tricks with open cards, before the lead and after each card."""

    decisions: tuple[Decision, ...]
    score: Result | None
    course: tuple[int, ...]
    progress: float

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        return tuple(decision for decision in self.decisions if decision.is_mistake)

    def with_choices(self, number: int, choices: Ranking) -> "Review":
        judged = (replace(d, choices=choices) if d.number == number else d for d in self.decisions)
        return replace(self, decisions=tuple(judged))

    def total(self, seat: Seat) -> Estimate:
        """What his mistakes cost."""
        costs = [each.cost for each in self.mistakes if each.seat == seat and each.cost]
        value, margin = sum(c.value for c in costs), hypot(*(c.margin for c in costs))
        return Estimate(value, value - margin, value + margin)


@checked
def review(record: Record) -> Job[Review]:
    """For every act of a deal: the best choice from what its player could know, and the cost.

    >>> from cardprob.preferans import read_records
    >>> hands = "1: AKQJT987.AK..", "2: .QJT987.AKQJ.", "3: ..T987.AKQJT9"
    >>> lines = "declarer: 1", "discard: ...87", "contract: 6s"
    >>> (decision,) = review(*read_records("\\n".join(hands + lines))).result().decisions
    >>> print(decision.best.contract, round(decision.cost.value), decision.is_mistake)
    10s 57 True
    """
    return Job(partial(_rounds, record))


def _rounds(record: Record) -> Rounds[Review]:
    hindsight: Hindsight = (yield Round(None, [LookingBack(record)]))[0]
    decisions = []
    for number, (moment, made) in enumerate(zip(record.moments(), record.acts, strict=True)):
        assert moment.turn
        seen, comment = moment.seen_by(moment.turn.seat), record.comment_at(number + 1)
        facts = made, comment, is_forced(seen), hindsight.regrets.get(number)
        decisions.append(Decision(number, moment.turn.kind, seen, *facts))
    answer = Review(tuple(decisions), result_of(record), hindsight.course, 0)

    # What cost most as the cards lay is looked at first.
    due = sorted((d for d in decisions if not d.forced), key=_urgency)
    due[_URGENT:] = sorted(due[_URGENT:], key=_by_solver)
    answer = yield from _judged(answer, due, BRIEF, _BRIEF_SHARE)
    doubts = [(_doubt(decision), decision) for decision in answer.decisions]
    due = [decision for doubt, decision in sorted(doubts, key=lambda pair: -pair[0]) if doubt]
    answer = yield from _judged(answer, sorted(due[:_MOST_LONG], key=_by_solver), LONG, 1)
    yield Round(replace(answer, progress=1.0))


def _urgency(decision: Decision) -> tuple[float, bool]:
    return -(decision.regret.cost if decision.regret else 0), decision.kind is Kind.CALL


def _by_solver(decision: Decision) -> tuple[bool, Seat]:
    """One seat's whist and cards share a solver, and so do his calls."""
    return decision.kind is Kind.CALL, decision.seat


def _doubt(decision: Decision) -> float:
    """The whists that more deals might move. A choice that leads in the sample is let be."""
    cost = decision.cost
    return min(cost.value, cost.margin) if cost and cost.value >= LEAST_MISTAKE else 0


def _judged(answer: Review, due: Sequence[Decision], deals: int, end: float) -> Work[Review]:
    start = answer.progress
    for done, decision in enumerate(due):
        job = ranking(decision.situation, deals, decision.made)
        answer = replace(answer, progress=start + (end - start) * done / len(due))
        choices = yield from showing(answer, relay(job, lambda _: None))
        answer = answer.with_choices(decision.number, choices)
    return replace(answer, progress=end)
