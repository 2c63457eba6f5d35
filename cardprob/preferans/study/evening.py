"""The review of many deals: the network looks at every act, and the costliest are searched."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from cardprob.core.arguments import checked
from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate
from cardprob.core.jobs import Job, Round, Rounds, Work
from cardprob.core.workers import Steps
from cardprob.preferans.engine.analysing import basis_for
from cardprob.preferans.engine.analysis import Basis
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.names import name_key
from cardprob.preferans.rules.sheet import Refused, Sheet
from cardprob.preferans.rules.state import State
from cardprob.preferans.study.completing import completed
from cardprob.preferans.study.luck import Valuing, shows_every_card
from cardprob.preferans.study.performances import EveningReview, summed_up
from cardprob.preferans.study.reviewing import Decision, Review, Search, likely_loss, suspicion
from cardprob.preferans.study.sieve import sifted

Item = TypeVar("Item")

SEARCHES = 20  # By playouts; or one for every two deals, if that is more.

_PARTS, _SIFTED_AT_ONCE, _VALUED_AT_ONCE = 2, 2, 16  # The last two are the deals of a part.
_SIFTED, _VALUED = 0.4, 0.5  # Of the progress bar.


@checked
def review_evening(
    deals: Sheet | Sequence[State | Refused],
    players: Collection[str] | None = None,
    *,
    reviews: Mapping[int, Review] | None = None,
) -> Job[EveningReview]:
    """Each player's result, cards and mistakes over these deals, and the costliest moments.

    Only `players` are judged, who are by default all that the deals name. A deal that is given by
    its result alone counts only in the result. `reviews` are those of single deals that have been
    made already, by the deal's index; they are taken as they are.

    >>> from cardprob.preferans import read_sheet
    >>> hands = "1: AKQJT987.AK..", "2: .QJT987.AKQJ.", "3: ..T987.AKQJT9"
    >>> lines = "names: Anna, Boris, Vera", "declarer: Anna", "discard: ...87", "contract: 6s"
    >>> (moment,) = review_evening(read_sheet("\\n".join(hands + lines))).result().moments
    >>> print(moment.name, moment.deal, moment.acts, moment.decision.kind)
    Anna 0 0 declaration
    """
    states = _counted(deals)
    named = [*deals.players] if isinstance(deals, Sheet) else []
    named += [name for deal in states if deal for name in deal.names if name_key(name)]
    spellings = {name_key(name): name for name in reversed(named)}
    for name in players or ():
        if name_key(name) not in spellings:
            raise InputError("{name} is not at this table.", name=name)
    names = [spellings[key] for key in dict.fromkeys(map(name_key, players or named))]
    return Job(lambda: _Reviewer(states, names, reviews or {}).rounds())


def _counted(deals: Sheet | Sequence[State | Refused]) -> list[State | None]:
    """None stands for a deal that cannot be read, or that the sheet leaves out."""
    if isinstance(deals, Sheet):
        rows = ((row.deal, row.nets) for row in deals.rows)
        return [d if isinstance(d, State) and (nets or not d.score) else None for d, nets in rows]
    return [deal if isinstance(deal, State) else None for deal in deals]


@dataclass
class _Reviewer:
    deals: list[State | None]
    names: list[str]
    reviews: Mapping[int, Review]
    decisions: dict[int, Sequence[Decision]] = field(default_factory=dict)
    worths: dict[int, Sequence[Estimate]] = field(default_factory=dict)

    def rounds(self) -> Rounds[EveningReview]:
        self.decisions = {number: each.decisions for number, each in self.reviews.items()}
        yield from self._sift()
        yield from self._value()
        yield from self._search()
        yield Round(self._answer(1.0))

    def _answer(self, progress: float) -> EveningReview:
        return summed_up(self.deals, self.decisions, self.worths, self.names, progress)

    def _seats(self, deal: State) -> list[Seat]:
        keys = {*map(name_key, self.names)}
        return [
            seat for seat, name in zip(Seat, deal.names, strict=False) if name_key(name) in keys
        ]

    def _sift(self) -> Work[None]:
        """It also fills in the cards that each deal's play has revealed."""
        due = [
            (number, deal, self._seats(deal) * (number not in self.reviews))
            for number, deal in enumerate(self.deals)
            if deal and (any(deal.hands) or deal.played)
        ]
        lots = _lots([_Sifting(lot) for lot in _lots(due, _SIFTED_AT_ONCE)], _PARTS)
        for done, parts in enumerate(lots):
            found = yield Round(self._answer(_SIFTED * done / len(lots)), parts)
            for number, deal, decisions in (each for part in found for each in part):
                self.deals[number] = deal
                self.decisions.setdefault(number, decisions)

    def _value(self) -> Work[None]:
        by_rules: dict[Rules, list[tuple[int, State]]] = {}
        for number, deal in enumerate(self.deals):
            if deal and deal.score and shows_every_card(deal):
                by_rules.setdefault(deal.rules, []).append((number, deal))
        alike = [dict(lot) for each in by_rules.values() for lot in _lots(each, _VALUED_AT_ONCE)]
        for done, lots in enumerate(rounds := _lots(alike, _PARTS)):
            progress = _SIFTED + (_VALUED - _SIFTED) * done / len(rounds)
            found = yield Round(self._answer(progress), [Valuing([*lot.values()]) for lot in lots])
            for lot, worths in zip(lots, found, strict=True):
                self.worths.update(zip(lot, worths, strict=True))

    def _search(self) -> Work[None]:
        rounds = _lots([*self._suspects()], _PARTS)
        for done, due in enumerate(rounds):
            answer = self._answer(_VALUED + (1 - _VALUED) * done / len(rounds))
            found = yield Round(answer, [Search(each.state, each.made) for _, each in due])
            for (number, old), analysis in zip(due, found, strict=True):
                new, others = replace(old, analysis=analysis), self.decisions[number]
                self.decisions[number] = [new if each is old else each for each in others]

    def _suspects(self) -> Iterator[tuple[int, Decision]]:
        """The costliest first. The solver is quick, playouts are slow, and a misère is too slow."""
        suspects = [
            (number, decision)
            for number, decisions in sorted(self.decisions.items())
            for decision in decisions
            if number not in self.reviews and decision.analysis and suspicion(decision)
        ]
        suspects.sort(key=lambda each: (-likely_loss(each[1]), -suspicion(each[1])))
        budget = max(SEARCHES, len(self.decisions) // 2)
        for number, decision in suspects:
            basis = basis_for(InfoSet(decision.state, decision.seat))
            if basis is Basis.SOLVER or (basis is Basis.PLAYOUTS and budget > 0):
                yield number, decision
            budget -= basis is Basis.PLAYOUTS


@dataclass(frozen=True)
class _Sifting:
    """A part: deals with their indexes, and the seats to judge in each."""

    deals: Sequence[tuple[int, State, list[Seat]]]

    def steps(self) -> Steps[list[tuple[int, State, list[Decision]]]]:
        found = []
        for number, record, seats in self.deals:
            deal = completed(record)
            found.append((number, deal, (yield from sifted(deal, seats))))
            yield None
        return found


def _lots(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
