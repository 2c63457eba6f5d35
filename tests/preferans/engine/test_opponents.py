"""The computer players."""

from dataclasses import replace

import pytest

from cardprob import InputError
from cardprob.preferans import Rules, State, Strength, analyse, choose_act
from cardprob.preferans.engine.analysing import is_forced
from tests.preferans.dealt import random_deal, random_rules
from tests.preferans.engine.moments import (
    closed_contract,
    passed_out,
    played_on,
    random_choice,
    with_other_hidden_cards,
)


@pytest.mark.parametrize("seed", [pytest.param(0, marks=pytest.mark.pyodide), *range(1, 6)])
def test_the_three_strengths_play_a_deal_out_under_any_rules(seed):
    state = State.dealt(seed, random_rules(seed))
    while state.turn:
        strength = [*Strength][(state.turn.seat + seed) % len(Strength)]
        state = state.after(choose_act(state, strength, seed=seed).result().act)
    assert sum(state.score.net) == pytest.approx(0)


@pytest.mark.parametrize("strength", Strength)
@pytest.mark.parametrize("stage", ["call", "declaration", "all-pass", "closed defender"])
def test_a_player_acts_by_his_view_and_the_seed_alone(strength, stage):
    state = random_choice(stage, 3)
    same = state, with_other_hidden_cards(state), state.view(state.turn.seat)
    for seed in range(3):
        assert len({choose_act(each, strength, seed=seed).result() for each in same}) == 1


def test_a_beginner_errs_a_little_often_and_a_club_player_follows_the_network():
    losses = {Strength.BEGINNER: [], Strength.CLUB: []}
    for state in [*played_on(closed_contract(2), 24).moments()]:
        if not is_forced(state) and state.played:
            found = analyse(state, "quick").result()
            for strength, own in losses.items():
                acts = (choose_act(state, strength, seed=n).result().act for n in range(4))
                own += [found.of(act).loss.value for act in acts]
    assert max(losses[Strength.CLUB]) < 0.005  # Acts so close are ties, alike on every device.
    mistakes = [loss for loss in losses[Strength.BEGINNER] if loss]
    assert sum(loss < 3 for loss in mistakes) > 2 * sum(loss >= 3 for loss in mistakes)


@pytest.mark.parametrize("seed", range(4))
def test_a_master_loses_no_trick_as_declarer_with_the_defence_open(seed):
    state = random_choice("open declarer", seed)
    while not state.played or state.turn.seat is not state.declarer:
        state = state.after(state.legal_acts()[0])
    act = choose_act(state, "master").result().act
    assert analyse(state).result().of(act).loss.high == 0


def test_cards_that_touch_are_played_in_any_order():
    state = next(s for s in random_deal(0).moments() if is_forced(s) and s.legal_acts()[1:])
    played = {choose_act(state, seed=seed).result().act for seed in range(20)}
    assert played == {*state.legal_acts()}


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        (random_deal(0), "Nothing more"),
        (State.dealt(0).view(2), "hand 1 are not known"),
        (replace(passed_out(0, Rules()), talon=(None, None)), "Name the talon"),
    ],
)
def test_a_player_who_cannot_act_says_why(state, cause):
    with pytest.raises(InputError, match=cause):
        choose_act(state)
