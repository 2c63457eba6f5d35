"""An open-card problem: the reader plays one side, and the other answers with its best."""

from collections.abc import Sequence
from typing import NamedTuple

from cardprob.core.cards import Card
from cardprob.core.jobs import Round, Rounds, relay
from cardprob.preferans.solver.deal import Deal, Outcomes
from cardprob.preferans.solver.search.owners import DECLARER


class Slip(NamedTuple):
    card: Card
    tricks: int  # That it gave away.
    better: tuple[Card, ...]


class Attempt(NamedTuple):
    """`target` is declarer's tricks with best play from the start; `outcomes` are from here."""

    deal: Deal
    outcomes: Outcomes
    target: int
    solutions: tuple[Card, ...]  # The first cards that keep it.
    slips: tuple[Slip, ...]


def played_out(deal: Deal, cards: Sequence[Card]) -> Rounds[Attempt]:
    """The reader has the side that is on turn in `deal`, and has played `cards` so far."""
    declares, waiting, slips = deal.turn == DECLARER, list(cards), []
    outcomes = first = yield from relay(deal.outcomes(), lambda _: None)
    while outcomes.best and (waiting or (deal.turn == DECLARER) != declares):
        card = waiting.pop(0) if (deal.turn == DECLARER) == declares else outcomes.best
        deal = deal.after(card)
        if lost := abs(outcomes.after[card] - outcomes.tricks):
            slips.append(Slip(card, lost, _keeping(outcomes)))
        outcomes = yield from relay(deal.outcomes(), lambda _: None)
    yield Round(Attempt(deal, outcomes, first.tricks, _keeping(first), tuple(slips)))


def _keeping(outcomes: Outcomes) -> tuple[Card, ...]:
    return tuple(card for card, tricks in outcomes.after.items() if tricks == outcomes.tricks)
