import random
from functools import cache
from itertools import combinations, product

import pytest

from cardprob.preferans.solver.search import Laid, Play, Solver
from cardprob.preferans.solver.search.doubts import Suspicion
from tests.preferans.minimax import pattern, random_ending


def can_force(suits, leader, trick, needs):
    """Plain brute force. `needs` pairs each possible discard with the tricks that he must take."""

    @cache
    def forced(hands, leader, table, needs):
        if len(table) == 3:
            best = max(table, key=lambda card: (card[0] == table[0][0], -card[1]))
            winner = (leader + table.index(best)) % 3
            return forced(hands, winner, (), tuple((d, n - (winner == 0)) for d, n in needs))
        if not (table or hands[1]):
            return all(need <= 0 for _, need in needs)
        player = (leader + len(table)) % 3

        def legal(hand):
            return {card for card in hand if table and card[0] == table[0][0]} or hand

        def after(card, needs):
            rest = tuple(hand - {card} for hand in hands)
            return forced(rest, leader, (*table, card), needs)

        if player:
            return any(after(card, needs) for card in legal(hands[player]))
        possible = {c: tuple(n for n in needs if c in legal(hands[0] - n[0])) for c in hands[0]}
        return all(after(card, left) for card, left in possible.items() if left)

    hands = tuple(frozenset(cards_of(suits, letter)) - set(trick) for letter in "DLR")
    return forced(hands, leader, tuple(trick), tuple(needs))


def cards_of(suits, letter):
    return [
        Laid(s, p) for s, owners in enumerate(suits) for p, o in enumerate(owners) if o == letter
    ]


def suspicion(own, discard, need):
    spots = [(card.suit, sum(c.suit == card.suit and c < card for c in own)) for card in discard]
    return Suspicion(frozenset(spots), need)


@pytest.mark.slow
def test_what_one_defence_can_force_agrees_with_brute_force():
    rng, guesses = random.Random(0), 0
    for _ in range(40):
        suits, leader = random_ending(rng, 3), rng.randrange(3)
        for suit in rng.sample(range(4), 2):  # Two more cards for declarer, mostly high ones.
            at = rng.randint(0, len(suits[suit]) // 2)
            suits[suit] = suits[suit][:at] + "D" + suits[suit][at:]
        trick = [rng.choice(cards_of(suits, "DLR"[leader]))] * (rng.random() < 0.3)
        own = [card for card in cards_of(suits, "D") if card not in trick]
        discards = [*map(frozenset, rng.sample([*combinations(own, 2)], 3))]
        play = Play(tuple(map(pattern, suits)), None, True, leader, tuple(trick))
        solver, layout = Solver(play.patterns), [owners.replace("D", "") for owners in suits]
        forced = {}
        for vector in product(range(3), repeat=3):
            needs = [*zip(discards, vector, strict=True)]
            forced[vector] = solver.forces(play, layout, [suspicion(own, *n) for n in needs])
            assert forced[vector] == can_force(suits, leader, trick, needs), (suits, leader, needs)
        each_alone = tuple(map(max, zip(*(v for v in forced if forced[v]), strict=True)))
        guesses += not forced[each_alone]
    assert guesses
