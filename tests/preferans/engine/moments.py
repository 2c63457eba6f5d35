"""Moments of deals, for the engine's tests."""

import random
from dataclasses import replace

import numpy as np

from cardprob.preferans import Hand, Kind, Opening, State, Whist, choose_act
from cardprob.preferans.engine.analysing import is_forced
from cardprob.preferans.rules.masks import mask_of
from cardprob.preferans.rules.tables import Tables, moves_of
from tests.preferans.dealt import dealt_contract, random_deal, random_rules


def tables_of(state):
    """One table, for a state in which every card is known."""
    hands = np.array([[mask_of(hand) for hand in state.hands]])
    table = Tables.dealt(state.rules, hands, np.array([[mask_of([c]) for c in state.talon]]))
    for act in state.acts:
        for move in moves_of(act):
            table.play(np.array([move]))
    return table


def played_on(state, cards):
    """With so many cards played in all, by club players."""
    while len(state.played) < cards:
        state = state.after(choose_act(state).result().act)
    return state


def closed_contract(seed):
    """Before the lead, against two whisters."""
    return dealt_contract(seed).after(Whist.WHIST).after(Whist.WHIST)


def passed_out(seed, rules):
    return replace(State.dealt(seed, rules), acts=(None, None, None))


def stage_of(state):
    if state.turn.kind is not Kind.CARD:
        return str(state.turn.kind)
    if state.is_all_pass:
        return "all-pass"
    side = "declarer" if state.turn.seat is state.declarer else "defender"
    way = "misère" if not state.contract.level else "open" if state.lies_open else "closed"
    return f"{way} {side}"


def club_choices(seed):
    """The moments with a choice in a deal of club players. Half of the lone whists are closed."""
    state = State.dealt(seed)
    while state.turn:
        if not is_forced(state):
            yield state
        closes = state.turn.kind is Kind.OPENING and seed % 2
        state = state.after(Opening.CLOSED if closes else choose_act(state).result().act)


def random_choice(stage, seed, rules=None):
    """A moment with a choice, after acts that were all made at random."""
    for number in range(1000 * seed, 1000 * (seed + 1)):
        deal = random_deal(number, rules or random_rules(number))
        if found := [each for each in deal.moments() if stage_of(each) == stage]:
            state = random.Random(number).choice(found)
            if not is_forced(state):
                return state
    raise AssertionError(stage)


def with_other_hidden_cards(state):
    """Another deal that the player on turn cannot tell from this, or None if there is none."""
    seat = state.turn.seat
    view = state.view(seat)
    hidden = [n for n, hand in enumerate(view.hands) if hand is None]
    if len(hidden) < 2:
        return None
    gone = Hand([*state.played, *state.discard])
    for one in state.hands[hidden[0]] - gone:
        for other in (card for card in state.hands[hidden[1]] - gone if card.suit is one.suit):
            swap = {one: other, other: one}
            hands = tuple(Hand(swap.get(card, card) for card in hand) for hand in state.hands)
            return replace(state, hands=hands)
    return None
