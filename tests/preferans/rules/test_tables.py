"""The rules for many tables at once are those of `State`."""

import numpy as np
import pytest

from cardprob.preferans import Declaration, Kind, Seat
from cardprob.preferans.rules.masks import mask_of
from cardprob.preferans.rules.tables import NONE, Phase, Tables, moves_of
from tests.preferans.dealt import random_deal, random_rules

KINDS = {
    Phase.CALL: Kind.CALL,
    Phase.CONTRACT: Kind.DECLARATION,
    Phase.DISCARD: Kind.DECLARATION,
    Phase.WHIST: Kind.WHIST,
    Phase.OPENING: Kind.OPENING,
    Phase.PLAY: Kind.CARD,
}


def steps_of(state):
    """Each move, with the deal as it stood and the moves that were open."""
    for moment, act in zip(state.moments(), state.acts, strict=True):
        moves = moves_of(act)
        if not isinstance(act, Declaration):
            yield moment, moves[0], {moves_of(each)[0] for each in moment.legal_acts()}
            continue
        named = {each.contract: each for each in moment.legal_acts()}.values()
        yield moment, moves[0], {moves_of(each)[0] for each in named}
        twelve = {moves_of(card)[0] for card in moment.held(moment.declarer)}
        for done in range(1, len(moves)):
            yield moment, moves[done], twelve - {*moves[1:done]}


@pytest.mark.parametrize("seed", [pytest.param(0, marks=pytest.mark.pyodide), *range(1, 40)])
def test_turns_legal_moves_and_nets_are_those_of_a_state(seed):
    rules = random_rules(seed)
    states = [random_deal(100 * seed + n, rules) for n in range(12)]
    hands = np.array([[mask_of(hand) for hand in state.hands] for state in states])
    talons = np.array([[mask_of([card]) for card in state.talon] for state in states])
    tables, courses = Tables.dealt(rules, hands, talons), [*map(steps_of, states)]
    while any(steps := [next(course, None) for course in courses]):
        legal, deciders = tables.legal(), tables.decider
        for row, step in enumerate(steps):
            moment, _, open_moves = step or (states[row], NONE, set())
            assert {*np.flatnonzero(legal[row]).tolist()} == open_moves
            kind = KINDS.get(tables.phase[row])
            assert (kind and (kind, deciders[row] + 1)) == moment.turn
            if kind is Kind.CARD:
                assert tables.hands[row].tolist() == [mask_of(moment.held(s)) for s in Seat]
                assert (*tables.tricks[row].tolist(),) == moment.tricks
                assert tables.lies_open[row] == moment.lies_open
        tables.play(np.array([step[1] if step else NONE for step in steps]))
    assert (tables.phase == Phase.OVER).all()
    assert tables.nets().tolist() == [[*state.score.net] for state in states]


def test_a_copy_of_some_tables_is_played_apart_from_them():
    hands = np.array([[mask_of(hand) for hand in random_deal(0).hands]])
    talon = np.array([[mask_of([card]) for card in random_deal(0).talon]])
    tables = Tables.dealt(random_rules(0), hands, talon)
    copies = tables[np.array([0, 0])]
    copies.play(np.array([*moves_of(None), NONE]))
    assert Tables.joined([tables, copies]).turn.tolist() == [0, 1, 0]
