"""Puts the standings and the forecasts together as an `Analysis`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cardprob.core.cards import Card
from cardprob.core.estimates import exactly
from cardprob.preferans.engine import forecasts
from cardprob.preferans.engine.analysis import Analysis, Basis, Option
from cardprob.preferans.engine.evidence import Outcomes
from cardprob.preferans.engine.opinion import Opinion
from cardprob.preferans.engine.reasons import reason_for
from cardprob.preferans.engine.standings import Standings
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.acts import Act, Declaration, Kind
from cardprob.preferans.rules.contracts import Contract
from cardprob.preferans.rules.masks import mask_of
from cardprob.preferans.rules.tables import NONE, PLAYERS


def analysis_of(
    info: InfoSet,
    opinion: Opinion,
    standings: Standings,
    progress: float,
    asked: Sequence[Act] = (),
) -> Analysis:
    state, choices = info.state, []
    assert state.turn
    for number in standings.order if info.decides else ():
        option = _detailed(info, standings.option(number), standings.outcomes.get(number))
        acts = reversed(option.equals) if isinstance(option.act, Card) else [option.act]
        choices += [replace(option, act=act) for act in acts]
    best = standings.outcomes.get(standings.best)
    return Analysis(
        state=state,
        seat=info.seat,
        kind=state.turn.kind,
        choices=tuple(choices),
        whists=standings.whists(standings.best),
        basis=best.basis if best else Basis.NETWORK,
        deals=max((each.deals for each in standings.outcomes.values()), default=0),
        progress=progress,
        reason=reason_for(info, standings, asked),
        **_what_follows(info, opinion, standings),
    )


def finished(info: InfoSet) -> Analysis:
    """The analysis of a deal that is over."""
    state, figures = info.state, dict[str, Any]()
    score = state.score
    assert score
    outcomes = Outcomes(
        np.array([score.net[info.seat - 1]]),
        np.array([(*score.tricks, *[0] * (PLAYERS + 1))[: PLAYERS + 1]], dtype=np.int8),
        np.array([state.declarer - 1 if state.declarer else NONE], dtype=np.int8),
        np.array([mask_of(state.played_by(state.declarer) if state.declarer else ())]),
        np.ones(1, dtype=np.bool_),
        np.zeros((1, PLAYERS), dtype=np.uint32),
        Basis.RULES,
        is_sure=True,
    )
    if state.is_all_pass:
        figures = forecasts.all_pass_figures(info, outcomes)
    elif state.contract and score.tricks:
        forecast = forecasts.sampled_forecast(info, state.contract, outcomes)
        figures = {"forecast": replace(forecast, holds={}, trumps=()) if state.claim else forecast}
    return Analysis(
        state=state,
        seat=info.seat,
        kind=None,
        choices=(),
        whists=exactly(score.net[info.seat - 1]),
        basis=Basis.RULES,
        deals=1,
        progress=1,
        **figures,
    )


def _contract_after(info: InfoSet, acts: tuple[object, ...]) -> Contract | None:
    declared = (act.contract for act in acts if isinstance(act, Declaration))
    return next(declared, info.state.contract)


def _detailed(info: InfoSet, option: Option, outcomes: Outcomes | None) -> Option:
    state = info.state
    if not outcomes or not state.turn:
        return option
    if state.turn.kind is Kind.CALL:
        is_sure = not isinstance(option.act, Contract) or state.auction.after(option.act).winner
        wins = outcomes.weighed().chance(outcomes.declarers == info.seat - 1)
        return replace(option, wins=exactly(wins.value) if is_sure else wins)
    if state.is_all_pass:
        return replace(option, tricks=forecasts.tricks_of(outcomes, info.seat - 1))
    contract = _contract_after(info, option.equals)
    if contract and (state.turn.kind is Kind.DECLARATION or forecasts.is_played(outcomes)):
        return replace(option, down=forecasts.down(contract, outcomes))
    return option


def _what_follows(info: InfoSet, opinion: Opinion, standings: Standings) -> dict[str, Any]:
    state = info.state
    tried = [
        (opinion.candidates[n].equals, standings.outcomes[n])
        for n in standings.order
        if n in standings.outcomes
    ]
    if not tried:
        contract = state.contract
        return {"forecast": contract and forecasts.estimated_forecast(info, contract, opinion)}
    if state.is_all_pass:
        return forecasts.all_pass_figures(info, tried[0][1])
    if not state.won:
        passes = [outcomes for acts, outcomes in tried if acts == (None,)]
        return forecasts.sequels(passes[0], opinion.stake) if passes else {}
    for acts, outcomes in tried:
        if (contract := _contract_after(info, acts)) and forecasts.is_played(outcomes):
            return {"forecast": forecasts.sampled_forecast(info, contract, outcomes)}
    return {}
