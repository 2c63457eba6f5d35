"""The review: the network's opinion of every act, then open cards, then a search where in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import hypot

from cardprob.core.arguments import checked
from cardprob.core.estimates import Estimate, exactly
from cardprob.core.jobs import Job, Round, Rounds, relay, shared_out, showing
from cardprob.core.workers import Steps
from cardprob.preferans.engine.analysing import analyse, estimated, is_forced
from cardprob.preferans.engine.analysis import Analysis, Basis, Option
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.acts import Act, Kind
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.scoring import Score
from cardprob.preferans.rules.state import State
from cardprob.preferans.study.hindsight import Hindsight, LookingBack, Regret, judged_acts

LEAST_MISTAKE = 0.5  # Whists.

_FIRST_LOOKS = 0.2  # Of the progress bar.


@dataclass(frozen=True)
class Decision:
    """One act. It has no `analysis` if it was `forced`, or if its player's cards are not known."""

    number: int
    kind: Kind
    seat: Seat
    state: State  # Before the act, as he saw it.
    made: Act
    comment: str
    forced: bool
    analysis: Analysis | None = None
    regret: Regret | None = None

    @property
    def choices(self) -> tuple[Option, ...]:
        return self.analysis.distinct if self.analysis else ()

    @property
    def option(self) -> Option | None:
        """That of the act which was made."""
        return self.analysis and self.analysis.of(self.made)

    @property
    def cost(self) -> Estimate | None:
        """In whists, against the best choice from what the player could know."""
        if self.option:
            return self.option.loss
        return exactly(0) if self.forced else None

    @property
    def best(self) -> Act:
        return self.choices[0].act if self.cost and self.cost.value > 0 else self.made

    @property
    def is_mistake(self) -> bool:
        return bool(self.cost and is_mistake(self.cost))

    @property
    def is_unlucky(self) -> bool:
        """No mistake, but it cost him as the cards lay."""
        return bool(self.cost and not self.is_mistake and self.regret and self.regret.cost)


@dataclass(frozen=True)
class Review:
    """`course` is declarer's tricks with open cards, before the lead and after each card."""

    decisions: tuple[Decision, ...]
    score: Score | None
    course: tuple[int, ...]
    progress: float

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        return tuple(decision for decision in self.decisions if decision.is_mistake)

    def with_analysis(self, number: int, analysis: Analysis) -> "Review":
        judged = (
            replace(d, analysis=analysis) if d.number == number else d for d in self.decisions
        )
        return replace(self, decisions=tuple(judged))

    def total(self, seat: Seat) -> Estimate:
        """What his mistakes cost."""
        costs = [each.cost for each in self.mistakes if each.seat == seat and each.cost]
        value, margin = sum(c.value for c in costs), hypot(*(c.margin for c in costs))
        return Estimate(value, value - margin, value + margin)


def is_mistake(loss: Estimate) -> bool:
    """A loss that is beyond its ±, and worth speaking of."""
    return loss.low > 0 and loss.value >= LEAST_MISTAKE


@checked
def review(record: State) -> Job[Review]:
    """For every act of a deal: the best choice from what its player could know, and the cost.

    >>> from cardprob.preferans import read_records
    >>> hands = "1: AKQJT987.AK..", "2: .QJT987.AKQJ.", "3: ..T987.AKQJT9"
    >>> lines = "declarer: 1", "discard: ...87", "contract: 6s"
    >>> (decision,) = review(*read_records("\\n".join(hands + lines))).result().decisions
    >>> print(decision.best.contract.level, decision.is_mistake)
    10 True
    """
    return Job(partial(_rounds, record))


def _rounds(record: State) -> Rounds[Review]:
    decisions = []
    for number, (moment, made) in enumerate(judged_acts(record)):
        assert moment.turn
        (kind, seat), comment = moment.turn, record.comment_at(len(moment.acts) + 1)
        decisions.append(
            Decision(number, kind, seat, moment.view(seat), made, comment, forced=False)
        )
    decisions = yield from shared_out(_FirstLooks, decisions, parts=2)
    answer = Review(tuple(decisions), record.score, (), _FIRST_LOOKS / 2)

    hindsight: Hindsight = (yield Round(answer, [LookingBack(record)]))[0]
    decisions = [replace(each, regret=hindsight.regrets.get(each.number)) for each in decisions]
    answer = Review(tuple(decisions), record.score, hindsight.course, _FIRST_LOOKS)

    due = sorted(filter(_suspicion, decisions), key=_suspicion, reverse=True)
    for done, decision in enumerate(due):
        answer = replace(answer, progress=_FIRST_LOOKS + (1 - _FIRST_LOOKS) * done / len(due))
        job = analyse(decision.state, include=[decision.made])
        analysis = yield from showing(answer, relay(job, lambda _: None))
        answer = answer.with_analysis(decision.number, analysis)
    yield Round(replace(answer, progress=1.0))


def _suspicion(decision: Decision) -> float:
    """The whists that a search might find to be lost. It is 0 if the network's word is enough."""
    option, regret = decision.option, decision.regret.cost if decision.regret else 0
    if decision.forced or not _is_known(decision):
        return 0
    if not option:
        return LEAST_MISTAKE
    assert option.basis is Basis.NETWORK
    # With the defence open there is little luck, so what the act cost as the cards lay is a clue.
    seen = regret if decision.kind is Kind.CARD and decision.state.lies_open else 0
    return loss if (loss := max(option.loss.value, seen)) >= LEAST_MISTAKE else 0


def _is_known(decision: Decision) -> bool:
    """The record says all that he had to go on, and what he did."""
    state, seat = decision.state, decision.seat
    if not state.hands[seat - 1] or (state.declarer and None in state.talon):
        return False
    after = (
        state.after(decision.made)
        if state.hands[state.to_play - 1] or decision.kind is not Kind.CARD
        else None
    )
    return bool(after and (seat is not after.declarer or not after.contract or after.discard))


@dataclass(frozen=True)
class _FirstLooks:
    """A part: these decisions, with the network's opinion of each."""

    decisions: Sequence[Decision]

    def steps(self) -> Steps[list[Decision]]:
        looked = []
        for decision in self.decisions:
            forced, analysis = is_forced(decision.state), None
            if not forced and _is_known(decision):
                analysis = estimated(InfoSet(decision.state, decision.seat), [decision.made])
            looked.append(replace(decision, forced=forced, analysis=analysis))
            yield None
        return looked
