"""Finds the acts of a deal that are worth a closer look: by the network, and by open cards."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from cardprob.core.workers import Steps
from cardprob.preferans.engine.history import dealt_as
from cardprob.preferans.engine.network.menu import Menu
from cardprob.preferans.engine.network.observation import observe, stakes
from cardprob.preferans.engine.network.weights import trained
from cardprob.preferans.engine.opinion import gains_of
from cardprob.preferans.rules.acts import Kind
from cardprob.preferans.rules.contracts import MISERE, Seat
from cardprob.preferans.rules.pack import TALON
from cardprob.preferans.rules.state import State
from cardprob.preferans.rules.tables import Phase, Tables, moves_of
from cardprob.preferans.study.hindsight import LookingBack
from cardprob.preferans.study.reviewing import LEAST_MISTAKE, Decision, decisions_of, first_look


def sifted(deal: State, seats: Collection[Seat]) -> Steps[list[Decision]]:
    """These seats' decisions that can be judged. Those that may lose whists have an analysis."""
    decisions = [each for each in decisions_of(deal) if each.seat in seats and each.is_known]
    losses, regrets = seeming_losses(deal) if decisions else [], {}
    # A trick is often thrown away by an act in which the network sees no harm.
    if decisions and deal.contract != MISERE:
        regrets = (yield from LookingBack(deal).steps()).regrets

    def looked_at(decision: Decision) -> Decision:
        regret = regrets.get(decision.number)
        loss = max(losses[len(decision.state.acts)], regret.cost if regret else 0)
        if decision.kind is Kind.DECLARATION or loss >= LEAST_MISTAKE:
            return first_look(replace(decision, regret=regret))
        return decision

    return [*map(looked_at, decisions)]


def seeming_losses(deal: State) -> list[float]:
    """By act: what its first move loses against the network's favourite. It takes one batch."""
    table, before = dealt_as(deal), []
    if named := deal.named:
        for seat in Seat:
            table.play(np.array(moves_of(named.contract if seat is named.seat else None)))
    for act in deal.acts:
        before.append(table[np.zeros(1, dtype=np.intp)])
        for move in moves_of(act):
            table.play(np.array([move]))
        for move in range(TALON) if table.phase[0] == Phase.DISCARD else ():
            table.play(np.array([move]))  # Any two cards will do for a discard that is not known.
    tables = Tables.joined(before)
    menu = Menu(tables)
    gains = gains_of(menu, trained()(observe(tables, menu)).worths)
    made = [moves_of(act)[0] for act in deal.acts]
    return [*map(float, -gains[np.arange(len(made)), made] * stakes(tables))]
