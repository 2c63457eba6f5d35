"""How each player did over many deals: his result, his cards, and what his mistakes cost."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

from cardprob.core.estimates import Estimate
from cardprob.preferans.engine.analysis import Basis
from cardprob.preferans.rules.acts import Kind
from cardprob.preferans.rules.names import name_key
from cardprob.preferans.rules.state import State
from cardprob.preferans.study.reviewing import LEAST_MISTAKE, Decision, likely_loss

JUDGED_KINDS = (Kind.CALL, Kind.DECLARATION, Kind.WHIST, Kind.CARD)

_COSTLIEST = 3


class Moment(NamedTuple):
    """A mistake. `deals[deal].until(acts)` is the table just before it."""

    deal: int  # From 0.
    acts: int
    name: str
    decision: Decision  # It has what was `made`, the `best`, and the `cost`.


@dataclass(frozen=True)
class Performance:
    """One player's evening, in whists.

    `result` is from all his deals that are over. `cards` is the worth of his cards in those of them
    that show every card, and is None if none does. `cost` is what his mistakes lost in the `judged`
    deals, and `costs` parts it by the kind of decision.
    """

    name: str
    result: float
    cards: Estimate | None
    cost: Estimate
    costs: Mapping[Kind, Estimate]
    mistakes: int
    deals: int  # In which he had a seat, or dealt.
    judged: int
    valued: int  # The deals in `cards`.


@dataclass(frozen=True)
class EveningReview:
    """The `players` are best first, with those who could not be judged last."""

    players: tuple[Performance, ...]
    mistakes: tuple[Moment, ...]  # The costliest first.
    progress: float

    @property
    def moments(self) -> tuple[Moment, ...]:
        """The three costliest."""
        return self.mistakes[:_COSTLIEST]

    @property
    def leaders(self) -> tuple[Performance, ...]:
        """He who lost least, and those who cannot be told from him. If he is alone, he was best."""
        judged = [player for player in self.players if player.judged]
        return tuple(player for player in judged if not _is_clearly_worse(player, judged[0]))


def summed_up(
    deals: Sequence[State | None],
    decisions: Mapping[int, Sequence[Decision]],
    worths: Mapping[int, Sequence[Estimate]],
    names: Collection[str],
    progress: float = 1.0,
) -> EveningReview:
    """These players' evening. The decisions, and the cards' worths by seat, are by deal."""
    spellings = {name_key(name): name for name in names}
    seats: dict[str, dict[int, int]] = {name: {} for name in spellings.values()}
    for number, deal in enumerate(deals):
        for seat, name in enumerate(deal.names if deal else ()):
            seats.get(spellings.get(name_key(name), ""), {})[number] = seat

    players, mistakes = [], []
    for name, own in seats.items():
        moments = [
            Moment(number, len(each.state.acts), name, each)
            for number, seat in own.items()
            for each in decisions.get(number, ())
            if each.seat == seat + 1 and each.is_known
        ]
        scores = [(deal.score, own[n]) for n in own if (deal := deals[n])]
        result = sum(score.net[seat] for score, seat in scores if score)
        cards = [worths[number][seat] for number, seat in own.items() if number in worths]
        players.append(_performance(name, result, cards, moments, len(own)))
        mistakes += [moment for moment in moments if moment.decision.is_mistake]
    players.sort(key=lambda each: (not each.judged, each.cost.value, -each.result))
    mistakes.sort(key=lambda each: -each.decision.cost.value if each.decision.cost else 0)
    return EveningReview(tuple(players), tuple(mistakes), progress)


def _performance(
    name: str, result: float, cards: list[Estimate], moments: list[Moment], deals: int
) -> Performance:
    decisions = [moment.decision for moment in moments]
    return Performance(
        name,
        float(result),
        _total(cards) if cards else None,
        _cost(decisions),
        {kind: _cost([each for each in decisions if each.kind is kind]) for kind in JUDGED_KINDS},
        mistakes=sum(each.is_mistake for each in decisions),
        deals=deals,
        judged=len({moment.deal for moment in moments}),
        valued=len(cards),
    )


def _cost(decisions: Sequence[Decision]) -> Estimate:
    """A loss that is within its ± adds nothing to the figure, but raises its upper end."""
    costs = [each.cost for each in decisions if each.cost and each.is_mistake]
    return _total(costs, (_doubt(each) for each in decisions if not each.is_mistake))


def _doubt(decision: Decision) -> float:
    """The whists that an act may have lost, though it has not been shown to be a mistake."""
    if not (decision.cost and decision.option):
        return 0
    if decision.option.basis is Basis.NETWORK:
        return likely_loss(decision)
    return decision.cost.value if decision.cost.value >= LEAST_MISTAKE else 0


def _total(figures: Sequence[Estimate], doubts: Iterable[float] = ()) -> Estimate:
    value = float(sum(figure.value for figure in figures))
    below = hypot(*(figure.value - figure.low for figure in figures))
    above = hypot(*(figure.high - figure.value for figure in figures), *doubts)
    return Estimate(value, value - below, value + above)


def _is_clearly_worse(player: Performance, best: Performance) -> bool:
    """Both in all and by the deal, since they may not have played equally many."""
    own, least = player.cost, best.cost
    below, above = own.value - own.low, least.high - least.value
    return all(
        own.value / deals - least.value / bests > hypot(below / deals, above / bests)
        for deals, bests in ((1, 1), (player.judged, best.judged))
    )
