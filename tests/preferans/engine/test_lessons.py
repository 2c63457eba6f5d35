"""What the solver teaches the network in training."""

from importlib.resources import files

import numpy as np
import pytest

from cardprob.preferans import Opening, Whist, analyse
from cardprob.preferans.engine import network
from cardprob.preferans.engine.network.menu import Menu
from cardprob.preferans.engine.network.observation import stakes
from cardprob.preferans.rules.tables import moves_of
from tests.preferans.dealt import dealt_contract
from tests.preferans.engine.moments import played_on, tables_of
from training.engine.lessons import lessons_at, open_play, solved_lessons


@pytest.mark.parametrize("seed", range(4))
def test_declarers_lessons_are_the_exact_analysis(seed):
    state = dealt_contract(seed).after(Whist.WHIST).after(Whist.PASS).after(Opening.OPEN)
    play, state = open_play(tables_of(state), 0), played_on(state, 3)
    while state.turn.seat is not state.declarer:
        state = played_on(state, len(state.played) + 1)
    for card in state.played:
        play = play.after(card)
    table = tables_of(state)

    (worths,) = lessons_at(table, [play]).worths * stakes(table)
    (slots,) = Menu(table).slot_of_each_move()
    taught = {card: worths[slots[moves_of(card)[0]]] for card in state.legal_acts()}
    analysis = analyse(state).result()
    assert taught == pytest.approx({card: analysis.of(card).whists.value for card in taught})


def test_every_lesson_is_a_choice():
    with (files(network) / "weights.npz").open("rb") as file:
        lessons = solved_lessons(np.load(file), [1], dealt=16)
    assert len(lessons.worths) > 10
    assert (np.isfinite(lessons.worths).sum(axis=1) > 1).all()
