"""What the network is told, and what is made of its outputs. None of it rests on good weights."""

from dataclasses import replace
from importlib.resources import files
from itertools import permutations

import numpy as np
import pytest

from cardprob.core.cards import Card
from cardprob.preferans import Hand, Rules, analyse, read_hand, read_records, value_all_pass
from cardprob.preferans.engine import network
from cardprob.preferans.engine.analysing import is_forced
from cardprob.preferans.engine.history import as_seen
from cardprob.preferans.engine.network.menu import Menu
from cardprob.preferans.engine.network.observation import Observation, observe
from cardprob.preferans.engine.network.policy import CAREFUL, HUMAN, chances, drawn
from cardprob.preferans.engine.network.weights import trained
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.pack import SUITS
from cardprob.preferans.rules.tables import Tables, moves_of
from tests.preferans.dealt import random_deal, random_rules
from tests.preferans.engine.moments import passed_out, played_on, tables_of


def seen_at(tables):
    return observe(tables, Menu(tables))


@pytest.mark.parametrize("seed", [pytest.param(0, marks=pytest.mark.pyodide), *range(1, 24)])
def test_a_player_in_a_playout_is_told_only_what_he_has_seen(seed):
    for state in [*random_deal(seed, random_rules(seed)).moments()][seed % 3 :: 3]:
        whole = tables_of(state)
        blind = as_seen(InfoSet.of(state, Seat(whole.turn[0] + 1)))
        for told, known in zip(seen_at(whole), seen_at(blind), strict=True):
            assert np.array_equal(told, known), state


@pytest.mark.parametrize("seed", range(8))
def test_the_menu_has_just_the_legal_moves_and_a_choice_unless_the_act_is_forced(seed):
    for state in random_deal(seed, random_rules(seed)).moments():
        menu, acts = Menu(tables_of(state)), state.legal_acts()
        legal = sorted({moves_of(act)[0] for act in acts})
        (each,) = menu.by_move(chances(np.zeros_like(menu.priors), menu.priors, HUMAN))
        assert np.flatnonzero(each).tolist() == legal
        assert each.sum() == pytest.approx(1)
        slots = np.flatnonzero(menu.priors[0]).repeat(8)
        lots = (np.arange(len(slots)) % 8 + 0.5) / 8
        assert sorted({*menu[np.zeros(len(slots), dtype=np.intp)].moves(slots, lots)}) == legal
        if state.turn.kind != "declaration":
            assert is_forced(state) == (not menu.with_a_choice().size)


@pytest.mark.parametrize(
    ("contract", "whists", "rare"),
    [("7h", "whist", "9c 7c"), ("7h", "pass open", ""), ("7nt", "whist", ""), ("7c", "whist", "")],
)
def test_only_a_blind_lead_under_a_side_ace_is_rare(contract, whists, rare):
    hands = "1: AKQ.AK97.987.\n2: JT9.QJT.AKQJ.\n3: 87.8.T.AKQJT9\n"
    lines = f"declarer: 3\ndiscard: 87...\ncontract: {contract}\nwhists: whist {whists}"
    (state,) = read_records(hands + lines)
    menu = Menu(as_seen(InfoSet.of(state, Seat.FIRST)))
    by_move = menu.underleads[0, menu.slot_of_each_move()[0]]
    assert " ".join(str(card) for card in state.legal_acts() if by_move[moves_of(card)[0]]) == rare


@pytest.mark.pyodide
def test_a_table_gets_the_same_opinion_in_any_batch():
    tables = Tables.joined([tables_of(state) for state in random_deal(1).moments()] * 70)
    seen = seen_at(tables)
    together, last = trained()(seen), trained()(Observation(*(each[-1:] for each in seen)))
    assert len(tables) > 256
    for among, alone in zip(together, last, strict=True):
        assert np.allclose(among[-1:], alone, atol=1e-3)


@pytest.mark.parametrize("rules", [Rules("rostov"), Rules(players=4)])
@pytest.mark.parametrize("cards", [0, 4, 13])
def test_an_all_pass_does_not_depend_on_the_names_of_the_suits(rules, cards):
    state = played_on(passed_out(cards, rules), cards)
    worths = {each.act: each.whists.value for each in analyse(state, "quick").result().choices}
    for order in [*permutations(SUITS)][5::9]:

        def renamed(card, order=order):
            return card and Card(order[SUITS.index(card.suit)], card.rank)

        other = replace(
            state,
            hands=tuple(Hand(map(renamed, hand)) for hand in state.hands),
            talon=tuple(map(renamed, state.talon)),
            acts=tuple(map(renamed, state.acts)),
        )
        found = {each.act: each.whists.value for each in analyse(other, "quick").result().choices}
        assert found == pytest.approx({renamed(c): w for c, w in worths.items()}, abs=0.01)


def test_two_rostov_hands_that_differ_in_the_names_of_the_suits_are_worth_the_same():
    one, other = (
        value_all_pass(read_hand(hand), 1, rules=Rules("rostov"), effort="quick").result().whists
        for hand in ("A97.J87.Q8.K7", "K7.Q8.J87.A97")
    )
    assert one.value == pytest.approx(other.value, abs=0.01)


def test_people_make_small_mistakes_often_and_large_ones_rarely():
    worths, priors = np.array([[[0, -0.02, -0.3, -3, 5]], [[1, 1, 1, 1, 0]]], dtype=np.float32)
    (human,), (careful,) = (chances(worths, priors, manner) for manner in (HUMAN, CAREFUL))
    assert human[0] > human[1] > 0.2 > 0.05 > human[2] > 1e-3 > human[3] > human[4] == 0
    assert careful[2] < 1e-5
    assert (human.sum(), careful.sum()) == pytest.approx((1, 1))


def test_lots_draw_each_slot_as_often_as_its_chance():
    each = np.tile(np.array([0, 0.25, 0, 0.75, 0], dtype=np.float32), (100, 1))
    assert np.bincount(drawn(each, np.linspace(0, 1, 100))).tolist() == [0, 25, 0, 75]


def test_the_weights_are_a_small_download():
    assert len((files(network) / "weights.npz").read_bytes()) < 3_000_000
