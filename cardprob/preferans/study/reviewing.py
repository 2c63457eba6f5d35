"""The review: the network's opinion of every act, then open cards, then a search where in doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import hypot

from cardprob.core.arguments import checked
from cardprob.core.estimates import Estimate, exactly
from cardprob.core.jobs import Job, Round, Rounds, shared_out, start
from cardprob.core.workers import Steps
from cardprob.preferans.engine.analysing import analyse, estimated, is_forced
from cardprob.preferans.engine.analysis import Analysis, Option
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.acts import Act, Declaration, Kind
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.scoring import Score
from cardprob.preferans.rules.state import State
from cardprob.preferans.study.advised import is_advised
from cardprob.preferans.study.completing import completed
from cardprob.preferans.study.hindsight import Hindsight, LookingBack, Regret, judged_acts

LEAST_MISTAKE = 0.5  # Whists.

_FIRST_LOOKS = 0.2  # Of the progress bar.
_SEARCHES_A_ROUND = 4
_UNSETTLED = (0.6, 1.5)  # Margins. A loss of this size is worth more deals.


@dataclass(frozen=True)
class Decision:
    """One act. It has no `analysis` if it was `forced`, or unless it `is_known`."""

    number: int
    kind: Kind
    seat: Seat
    state: State  # Before the act, as he saw it.
    made: Act
    comment: str
    forced: bool
    analysis: Analysis | None = None
    regret: Regret | None = None
    advised: bool = False  # A declaration that follows the advice for twelve cards costs nothing.

    @property
    def is_known(self) -> bool:
        """The record has every card that he could see, and all that he did."""
        state, declares = self.state, self.seat is self.state.declarer
        seen = [self.seat]
        if state.lies_open and (state.played or not (declares and self.seat is Seat.FIRST)):
            seen += [seat for seat in Seat if seat is not state.declarer]
        declaration = self.made if isinstance(self.made, Declaration) else state.declaration
        lacks_discard = (
            declares and declaration and declaration.contract and not declaration.discard
        )
        lacks_talon = state.declarer and None in state.talon
        return all(state.hands[seat - 1] for seat in seen) and not (lacks_discard or lacks_talon)

    @property
    def choices(self) -> tuple[Option, ...]:
        return self.analysis.distinct if self.analysis else ()

    @property
    def option(self) -> Option | None:
        """That of the act which was made."""
        return self.analysis.of(self.made) if self.analysis else None

    @property
    def cost(self) -> Estimate | None:
        """In whists, against the best choice from what the player could know."""
        if self.forced or self.advised:
            return exactly(0)
        return self.option.loss if self.option else None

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
    >>> print(decision.best.contract.level > 8, decision.is_mistake)
    True True
    """
    return Job(partial(_rounds, record))


def _rounds(record: State) -> Rounds[Review]:
    record = completed(record)
    decisions = yield from shared_out(_FirstLooks, [*decisions_of(record)], parts=2)
    answer = Review(tuple(decisions), record.score, (), _FIRST_LOOKS / 2)

    hindsight: Hindsight = (yield Round(answer, [LookingBack(record)]))[0]
    decisions = [replace(each, regret=hindsight.regrets.get(each.number)) for each in decisions]
    answer = Review(tuple(decisions), record.score, hindsight.course, _FIRST_LOOKS)

    due = sorted(filter(suspicion, decisions), key=suspicion, reverse=True)
    for done in range(0, len(due), _SEARCHES_A_ROUND):
        answer = replace(answer, progress=_FIRST_LOOKS + (1 - _FIRST_LOOKS) * done / len(due))
        batch = due[done : done + _SEARCHES_A_ROUND]
        found = yield Round(answer, [Search(each.state, each.made) for each in batch])
        for decision, analysis in zip(batch, found, strict=True):
            answer = answer.with_analysis(decision.number, analysis)
    yield Round(replace(answer, progress=1.0))


def decisions_of(record: State) -> Iterator[Decision]:
    for number, (moment, made) in enumerate(judged_acts(record)):
        assert moment.turn
        (kind, seat), comment = moment.turn, record.comment_at(len(moment.acts) + 1)
        yield Decision(number, kind, seat, moment.view(seat), made, comment, forced=False)


def suspicion(decision: Decision) -> float:
    """The whists that a search might find to be lost. It is 0 if the network's word is enough."""
    if decision.forced or decision.advised or not decision.is_known:
        return 0
    by_the_network = decision.option.loss.value if decision.option else LEAST_MISTAKE
    loss = max(by_the_network, decision.regret.cost if decision.regret else 0)
    return loss if loss >= LEAST_MISTAKE else 0


def likely_loss(decision: Decision) -> float:
    """The suspicion, without what only the hidden cards suggest. That is mostly bad luck."""
    return suspicion(decision if decision.state.lies_open else replace(decision, regret=None))


@dataclass(frozen=True)
class Search:
    """A part: the usual analysis, cut short once more deals would hardly change the verdict.

    Workers share out the acts, since one act's sample is too small to be worth dividing.
    """

    state: State
    made: Act

    def steps(self) -> Steps[Analysis]:
        rounds = start(analyse(self.state, include=[self.made]))
        current = next(rounds)
        while current.parts and not _is_settled(current.answer, self.made):
            results = []
            for part in current.parts:
                results.append((yield from part.steps()))  # noqa: PERF401
            current = rounds.send(results)
        assert current.answer
        return replace(current.answer, progress=1)


def _is_settled(analysis: Analysis | None, made: Act) -> bool:
    if not (analysis and analysis.deals and (option := analysis.of(made))):
        return False
    loss, (surely_not, surely) = option.loss, _UNSETTLED
    return loss.value < max(LEAST_MISTAKE, surely_not * loss.margin) or (
        loss.value > surely * loss.margin
    )


@dataclass(frozen=True)
class _FirstLooks:
    """A part: these decisions, with the network's opinion of each."""

    decisions: Sequence[Decision]

    def steps(self) -> Steps[list[Decision]]:
        looked = []
        for decision in self.decisions:
            looked.append(first_look(decision))
            yield None
        return looked


def first_look(decision: Decision) -> Decision:
    state, made = decision.state, decision.made
    if (forced := is_forced(state)) or not decision.is_known:
        return replace(decision, forced=forced)
    advised = isinstance(made, Declaration) and is_advised(state, made)
    analysis = estimated(InfoSet(state, decision.seat), [made])
    return replace(decision, analysis=analysis, advised=advised)
