"""The review of an evening."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import count
from math import hypot

import pytest

from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate
from cardprob.core.workers import perform
from cardprob.preferans import (
    Kind,
    Match,
    Rules,
    Sheet,
    match_par,
    read_records,
    review,
    review_evening,
)
from cardprob.preferans.engine.analysing import estimated
from cardprob.preferans.engine.analysis import Basis
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.contracts import MISERE
from cardprob.preferans.study import EveningReview, Performance, evening
from cardprob.preferans.study.hindsight import LookingBack
from cardprob.preferans.study.luck import Valuing
from cardprob.preferans.study.reviewing import decisions_of
from cardprob.preferans.study.sieve import seeming_losses
from tests.preferans.dealt import random_deal, random_rules
from tests.preferans.rules.test_sheet import THREE, played

# First hand has ten sure tricks.
LAY_DOWN = "1: AKQJT987.AK..\n2: .QJT987.AKQJ.\n3: ..T987.AKQJT9\ndeclarer: 1\ndiscard: ...87\n"


def lay_down(contract):
    return read_records(f"{LAY_DOWN}contract: {contract}\nwhists: pass pass")[0]


@cache
def engines_deals():
    return match_par(Match(3, 12)).result().deals


@pytest.mark.pyodide
def test_he_who_underbids_ten_sure_tricks_played_worst():
    sheet = Sheet(THREE).added(played("Vera", "7h")).added(lay_down("6s"))
    answer = review_evening(sheet).result()
    worst, (moment, *_) = answer.players[-1], answer.moments
    assert (worst.name, worst.deals, worst.judged, worst.valued) == ("Boris", 2, 1, 1)
    assert worst.cost == worst.costs[Kind.DECLARATION]
    assert worst.cost.low > 0
    assert worst not in answer.leaders
    assert {each.name: each.result for each in answer.players} == pytest.approx(
        {each.name: each.net for each in sheet.accounts}
    )
    assert sheet.deals[moment.deal].until(moment.acts).turn == (Kind.DECLARATION, 1)
    assert worst.cards.value > 30


def test_an_underbid_costs_what_it_gives_up_in_the_pool():
    names = {"6s": THREE, "9s": (*THREE[1:], THREE[0]), "10s": (THREE[2], *THREE[:2])}
    deals = [replace(lay_down(contract).until(1), names=names[contract]) for contract in names]
    players = review_evening(deals).result().players
    assert [each.name for each in players] == ["Vera", "Boris", "Anna"]
    # Two points of the pool are worth twenty whists, of which a third is his own.
    assert players[1].cost.value == pytest.approx(40 / 3, abs=1)
    assert review(deals[1]).result().mistakes[0].best.contract.level == 10


@pytest.mark.parametrize("seed", range(8))
def test_the_batch_sees_only_what_each_player_sees(seed):
    deal = random_deal(seed, random_rules(seed))
    losses, compared = seeming_losses(deal), 0
    for each in decisions_of(deal):
        if each.kind in (Kind.CARD, Kind.WHIST) or each.made is None:
            alone = estimated(InfoSet(each.state, each.seat), [each.made]).of(each.made).loss.value
            assert losses[len(each.state.acts)] == pytest.approx(alone, abs=0.01)
            compared += 1
    assert compared


def test_the_cards_explain_the_engines_own_results():
    """The witness is the engine's play of the same deals one act at a time, by other code."""
    deals = engines_deals()
    worths = perform(Valuing(deals))
    nets = [net for deal in deals for net in deal.score.net]
    means = [worth.value for deal in worths for worth in deal]
    assert hypot(*(a - b for a, b in zip(nets, means, strict=True))) < 0.7 * hypot(*nets)
    assert sum(means) == pytest.approx(0, abs=1e-9)


def test_the_cards_are_worth_the_same_however_they_were_played():
    assert perform(Valuing([lay_down("6s")])) == perform(Valuing([lay_down("9s")]))


def test_the_limit_on_searches_leaves_out_nothing_that_the_solver_judges(monkeypatch):
    def solved(decisions):
        mistakes = (each for each in decisions if each.is_mistake)
        return {each.number: each.cost for each in mistakes if each.option.basis is Basis.SOLVER}

    monkeypatch.setattr(evening, "SEARCHES", 0)
    deals = (random_deal(seed) for seed in count())
    deal = next(d for d in deals if d.lies_open and d.contract != MISERE and len(d.played) == 30)
    found = review_evening([replace(deal, names=THREE)]).result().mistakes
    assert solved(each.decision for each in found) == solved(review(deal).result().decisions) != {}


def test_the_engine_beats_players_who_act_at_random(monkeypatch):
    monkeypatch.setattr(evening, "SEARCHES", 2)
    deals = [replace(deal, names=THREE) for deal in engines_deals()[:3]]
    deals += [replace(random_deal(seed), names=("X", "Y", "Z")) for seed in range(3)]
    answers = [*review_evening(deals, ["anna", "X", "Y"]).answers()]
    players, costs = answers[-1].players, [m.decision.cost.value for m in answers[-1].mistakes]
    assert (players[0].name, players[0].cost.value, len(players)) == ("Anna", 0, 3)
    assert costs == sorted(costs, reverse=True)
    assert sum(costs) == pytest.approx(sum(each.cost.value for each in players))
    assert sum(costs) > 10
    progress = [answer.progress for answer in answers]
    assert progress == sorted(progress)
    assert progress.index(1) == len(progress) - 1
    with ThreadPoolExecutor(2) as executor:
        assert review_evening(deals, ["anna", "X", "Y"]).result(executor).players == players


def test_every_trick_that_declarer_throws_away_with_open_cards_is_found():
    deals = (replace(random_deal(seed), names=THREE) for seed in range(200))
    opened = (deal for deal in deals if deal.opening == "open" and deal.declarer != 1)
    deal = next(deal for deal in opened if len({*perform(LookingBack(deal)).course}) > 2)
    regrets = perform(LookingBack(deal)).regrets
    own = (d for d in decisions_of(deal) if (d.kind, d.seat) == (Kind.CARD, deal.declarer))
    lost = {len(each.state.acts): regrets[each.number].cost for each in own}
    found = review_evening([deal], [THREE[deal.declarer - 1]]).result().mistakes
    costs = {each.acts: each.decision.cost.value for each in found if each.acts in lost}
    assert costs
    assert costs == pytest.approx({acts: cost for acts, cost in lost.items() if cost})


def test_reviews_that_are_made_already_are_taken_as_they_are():
    deal = replace(lay_down("6s"), names=THREE)
    single = review(deal).result()
    (anna,) = review_evening([deal], ["Anna"], reviews={0: single}).result().players
    assert anna.cost.value == single.total(1).value > 0


def test_a_players_own_view_is_enough_to_judge_him():
    deal = replace(random_deal(4), names=THREE).until(1)
    answer = review_evening([deal.view(1), deal.view(2)]).result()
    assert {each.name: each.judged for each in answer.players} == {"Anna": 1, "Boris": 0, "Vera": 0}


def test_results_alone_judge_nobody():
    sheet = Sheet([*THREE, "Gleb"], Rules(players=4)).added(played("Vera", "7h"))
    answer = review_evening(sheet).result()
    assert [(each.result, each.cards) for each in answer.players] == [
        (30, None),
        *[(-10, None)] * 3,
    ]
    assert answer.leaders == ()
    with pytest.raises(InputError, match="Zoya is not at this table"):
        review_evening(sheet, ["Zoya"])


@pytest.mark.parametrize(("cost", "judged", "leaders"), [(16, 10, 1), (14, 10, 2), (16, 20, 2)])
def test_the_best_player_must_be_clear_of_the_next(cost, judged, leaders):
    def player(name, cost, margin, judged):
        return Performance(
            name, 0, None, Estimate(cost, cost - margin, cost + margin), {}, 1, 20, judged, 0
        )

    players = player("Anna", 10, 3, 10), player("Boris", cost, 4, judged)
    assert len(EveningReview(players, (), 1).leaders) == leaders
