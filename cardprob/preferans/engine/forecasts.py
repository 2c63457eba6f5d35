"""What is likely to follow an act: from the deals that were tried, or from the network alone."""

from typing import Any

import numpy as np

from cardprob.core.cards import Card
from cardprob.core.distributions import Distribution
from cardprob.core.estimates import Estimate, exactly
from cardprob.core.weights import Weighed
from cardprob.preferans.engine import errors
from cardprob.preferans.engine.analysis import Basis, Forecast, Sequel
from cardprob.preferans.engine.evidence import Outcomes
from cardprob.preferans.engine.opinion import Opinion
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.contracts import MISERE, Contract
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.masks import mask_of, sizes, suits_mask
from cardprob.preferans.rules.pack import PACK, RANKS, TRICKS, Hand
from cardprob.preferans.rules.scoring import all_pass_players
from cardprob.preferans.rules.tables import NONE, PLAYERS, Truths
from cardprob.preferans.rules.whisting import duty_of, is_checked

_ODD = 0.25  # The share of deals in which declarer acted as usual.
_EVERY_RESULT = np.arange(TRICKS + 1)


def is_played(outcomes: Outcomes) -> bool:
    """The cards were played in every deal: nowhere did both defenders decline."""
    return outcomes.basis is not Basis.RULES and (
        outcomes.basis is not Basis.PLAYOUTS or bool(outcomes.tricks.any(axis=1).all())
    )


def down(contract: Contract, outcomes: Outcomes) -> Estimate:
    """A contract that nobody whists is made."""
    tricks = outcomes.tricks[:, outcomes.declarers[0]]
    was_played = outcomes.tricks.any(axis=1) | (outcomes.basis is not Basis.PLAYOUTS)
    return outcomes.weighed().chance(_fails(contract)[tricks] & was_played)


def sampled_forecast(info: InfoSet, contract: Contract, outcomes: Outcomes) -> Forecast:
    weighed, tricks = outcomes.weighed(), outcomes.tricks[:, outcomes.declarers[0]]
    trumps = sizes(outcomes.kept & suits_mask(filter(None, [contract.game.trump])))
    lengths = range(len(RANKS) + 1) if contract.game.trump else ()
    own = Weighed(np.ones(outcomes.deals), exact=True) if info.declares else weighed
    short = _is_short(info.state.rules, contract)
    return Forecast(
        tuple(weighed.chance(tricks == n) for n in _EVERY_RESULT),
        weighed.mean(tricks, 1),
        down(contract, outcomes),
        weighed.chance(short[tricks]) if short.any() else exactly(0),
        tuple(own.chance(trumps == n) for n in lengths),
        {card: weighed.chance(outcomes.kept & mask_of([card]) > 0) for card in _unplaced(info)},
        bool(outcomes.usual.mean() < _ODD),
        outcomes.deals,
    )


def estimated_forecast(info: InfoSet, contract: Contract, opinion: Opinion) -> Forecast:
    """It has no chances for his trumps."""
    state, declarer = info.state, info.state.declared[0]
    taken, left = state.tricks[declarer - 1], TRICKS - len(state.table.winners)
    chances = opinion.tricks * ((taken <= _EVERY_RESULT) & (taken + left >= _EVERY_RESULT))
    chances /= chances.sum()
    mean, short = float(chances @ _EVERY_RESULT), _is_short(state.rules, contract)
    side = (declarer - (state.to_play if state.lies_open else info.seat)) % PLAYERS - 1
    may_hold = state.whereabouts.may_hold[declarer - 1]
    holds = {
        card: _roughly(opinion.homes[PACK.index(card), side], errors.PLACE)
        if may_hold & int(mask_of([card]))
        else exactly(0)
        for card in _unplaced(info)
    }
    return Forecast(
        tuple(map(_roughly, chances)),
        Estimate(mean, mean - errors.TRICKS, mean + errors.TRICKS),
        _roughly(chances[_fails(contract)].sum()),
        _roughly(chances[short].sum()) if short.any() else exactly(0),
        (),
        holds,
        odd=False,
        deals=0,
    )


def tricks_of(outcomes: Outcomes, player: int) -> Distribution:
    counts = np.bincount(outcomes.tricks[:, player], minlength=TRICKS + 1)
    return Distribution(tuple(counts.tolist()), exact=outcomes.is_sure)


def all_pass_figures(info: InfoSet, outcomes: Outcomes) -> dict[str, Any]:
    players = range(all_pass_players(info.state.rules))
    means = tuple(tricks_of(outcomes, player).mean() for player in players)
    return {"tricks": tricks_of(outcomes, info.seat - 1), "means": means}


def sequels(outcomes: Outcomes, stake: float) -> dict[str, Sequel | None]:
    """Of a pass."""

    def sequel(where: Truths) -> Sequel | None:
        if not where.any():
            return None
        whists = Weighed(np.ones(where.sum()), exact=False).mean(outcomes.whists[where], stake)
        return Sequel(outcomes.weighed().chance(where), whists)

    passed_out = outcomes.declarers == NONE
    return {"all_pass": sequel(passed_out), "defending": sequel(~passed_out)}


def _unplaced(info: InfoSet) -> list[Card]:
    """The cards that declarer may hold, for all that another player has seen."""
    return [] if info.declares else [*(info.unseen | info.talon) - Hand(info.state.played)]


def _fails(contract: Contract) -> Truths:
    return _EVERY_RESULT > 0 if contract == MISERE else contract.level > _EVERY_RESULT


def _is_short(rules: Rules, contract: Contract) -> Truths:
    owes = contract != MISERE and not is_checked(rules, contract)
    return np.asarray((duty_of(contract) > TRICKS - _EVERY_RESULT) & owes)


def _roughly(chance: float, error: float = errors.RESULT) -> Estimate:
    chance = min(float(chance), 1)
    margin = error * errors.spread(chance)
    return Estimate(chance, max(chance - margin, 0), min(chance + margin, 1))
