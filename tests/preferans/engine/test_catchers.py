"""A misère's worth before its play."""

from dataclasses import replace

import numpy as np
import pytest

from cardprob.preferans import Declaration, Game, Hand, Seat, State, analyse, read_hand
from cardprob.preferans.engine.catchers import end_miseres, fresh_miseres, judged_chances
from cardprob.preferans.rules.contracts import MISERE
from cardprob.preferans.solver.estimator import guess
from cardprob.preferans.solver.lines import Line
from tests.preferans.engine.moments import tables_of


@pytest.mark.pyodide
@pytest.mark.parametrize("seat", Seat)
def test_a_table_is_judged_as_the_estimator_judges_its_plan_and_scored_as_a_claim(seat):
    calls = tuple(MISERE if each is seat else None for each in Seat)
    state = replace(State.dealt(int(seat)), acts=calls)
    twelve = state.held(seat)
    discard = Hand([*twelve][::6])
    tables = tables_of(state := state.after(Declaration(discard, MISERE)))
    (weights,) = guess([Line(twelve, discard, Game.MISERE, seat)])
    assert judged_chances(tables)[0] == pytest.approx(weights / weights.sum())
    end_miseres(tables, fresh_miseres(tables), 2)
    assert tables.nets()[0] == pytest.approx(
        state.claimed(np.roll([2, 4, 4], seat - 1).tolist()).score.net
    )


def test_a_misere_that_cannot_be_caught_keeps_its_whole_worth():
    hands = read_hand("987.987.87.87"), None, None
    found = analyse(State(hands), deals=32).result()
    assert found.of(MISERE).whists.value == pytest.approx(200 / 3, abs=8)
