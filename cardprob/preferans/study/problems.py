"""Endless series of problems: deals are played up to a decision, until one has a clear answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from cardprob.core.jobs import Job, Round, Rounds, relay
from cardprob.core.workers import Steps
from cardprob.preferans import habits
from cardprob.preferans.rules.acts import Act, Declaration, Kind
from cardprob.preferans.declarer.advice.entrants import Entrants
from cardprob.preferans.rules.contracts import BIDS, Seat
from cardprob.preferans.solver.estimator import bid_worths
from cardprob.preferans.rules.masks import dealt, hand_of, mask_of
from cardprob.preferans.rules.pack import PACK, TALON, TRICKS
from cardprob.preferans.notation.records import Record
from cardprob.preferans.study.hindsight import opened
from cardprob.preferans.study.ranking import Ranking, is_forced, ranking
from cardprob.preferans.study.verdicts import LEAST_MISTAKE, LONG
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.engine.situation import Situation
from cardprob.preferans.rules.whisting import Whist, open_whists

SERIES = ("call", "declaration", "whist", "lead", "card", "all-pass")

_GLANCE = 16  # Deals, to pass over a position with nothing in it.
_PLAIN = 1.0  # Whists. A smaller loss at a glance will hardly prove a mistake.
_TEMPTING = (0.02, 0.98)  # The share of players who would bid a hand that is worth asking about.
_PLAYED = (9, 22)  # Cards, before a card of the middle game.


class Problem(NamedTuple):
    situation: Situation
    choices: Ranking

    def lists(self, act: Act) -> bool:
        return any(act in worth.choice for worth in self.choices)


def dealt_problem(series: str, number: int, rules: Rules) -> Job[Problem]:
    return Job(partial(_rounds, series, number, rules))


def right_choices(ranked: Ranking) -> Ranking:
    """Those that cannot be called a mistake."""
    return tuple(w for w in ranked if w.may_be_best or w.loss.value < LEAST_MISTAKE)


def is_clear(ranked: Ranking) -> bool:
    """One or two choices are right, and the rest are mistakes. No right one is in doubt."""
    right = right_choices(ranked)
    return _stand_out(len(right), ranked) and right[-1].loss.value < LEAST_MISTAKE


def _looks_clear(glance: Ranking) -> bool:
    return _stand_out(sum(worth.loss.value < _PLAIN for worth in glance), glance)


def _stand_out(right: int, ranked: Ranking) -> bool:
    return right <= min(len(ranked) - right, 2)


def _rounds(series: str, number: int, rules: Rules) -> Rounds[Problem]:
    for attempt in count():
        seed = (SERIES.index(series), number, attempt)
        (situation,) = yield Round(None, [_Posing(series, seed, rules)])
        glance = yield from relay(ranking(situation, _GLANCE), lambda _: None)
        if _looks_clear(glance):
            choices = yield from relay(ranking(situation, LONG), lambda _: None)
            if is_clear(choices):
                yield Round(Problem(situation, choices))
                return


@dataclass(frozen=True)
class _Posing:
    """A part: deals until one comes to a decision of the series."""

    series: str
    seed: tuple[int, ...]
    rules: Rules

    def steps(self) -> Steps[Situation]:
        rng = np.random.default_rng(self.seed)
        while True:
            for record in self._moments(rng):
                assert record.turn
                if not is_forced(situation := record.seen_by(record.turn.seat)):
                    return situation
            yield None

    def _moments(self, rng: np.random.Generator) -> Iterator[Record]:
        *hands, talon = map(hand_of, dealt(PACK, [TRICKS] * len(Seat) + [TALON], 1, rng).ravel())
        record = Record(tuple(hands), tuple(talon), self.rules)
        skipped = int(rng.integers(2))  # Of the defenders.
        cards = {"card": int(rng.integers(*_PLAYED)), "all-pass": int(rng.integers(6))}
        while turn := record.turn:
            kind = "all-pass" if turn.kind is Kind.CARD and not record.declarer else turn.kind
            if kind == self.series or (self.series, kind) == ("lead", Kind.CARD):
                is_due = len(record.played) >= cards.get(self.series, 0)
                is_due &= kind is not Kind.WHIST or len(record.whists) >= skipped
                is_due &= kind is not Kind.CALL or _TEMPTING[0] < _keenness(record) < _TEMPTING[1]
                if is_due and not (self.series == "lead" and turn.seat is record.declarer):
                    yield record
            if turn.kind is Kind.CARD and (kind != self.series or len(record.played) > _PLAYED[1]):
                return
            record = record.after(usual_act(record, turn.kind, turn.seat))


def _keenness(record: Record) -> float:
    return max(_willingness(record).values(), default=0)


def _willingness(record: Record) -> dict[Act, float]:
    seat = record.auction.turn or Seat.FIRST
    chances = habits.willing(bid_worths(np.array([mask_of(record.kept(seat))]), seat))[0]
    return {bid: float(chances[BIDS.index(bid)]) for bid in record.auction.open_bids}


def usual_act(record: Record, kind: Kind, seat: Seat) -> Act:
    """As most players would; a card of a contract is the lowest that loses nothing."""
    if kind is Kind.CALL:
        return next((bid for bid, chance in _willingness(record).items() if chance > 0.5), None)
    if kind is Kind.DECLARATION:
        best = Entrants(record.seen_by(seat)).first_advice().best
        return Declaration(best.discard, best.contract)
    legal = sorted(record.position.legal(), key=lambda card: card.rank)
    if not record.contract:
        return legal[0]
    if kind is Kind.WHIST:
        keen = habits.whisting(np.array([mask_of(record.kept(seat))]), record.contract)[0] > 0.5
        return Whist.WHIST if keen else open_whists(record.rules, record.contract, record.whists)[1]
    play = opened(record)
    tricks = play.tricks(record.contract.level)
    return next(card for card in legal if play.keeps(card, tricks))
