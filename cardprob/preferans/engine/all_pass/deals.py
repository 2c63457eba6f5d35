"""Deals that fit what one seat has seen, and how they end."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card
from cardprob.preferans.all_pass.policy import trained
from cardprob.preferans.engine.all_pass.sheet import Whists, net_whists
from cardprob.preferans.engine.all_pass.tables import SEATS, Small, Tables
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.odds.events.meanings import HIDDEN_HANDS
from cardprob.preferans.engine.habits import passing
from cardprob.preferans.rules.masks import Masks, mask_of
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.engine.shuffling import Shuffler, talons_of
from cardprob.preferans.engine.situation import Situation


class Results(NamedTuple):
    """By seat from first hand and then the dealer, and by deal."""

    tricks: Small
    whists: Whists


def play_out(hands: Masks, talon: Masks, rules: Rules, rng: np.random.Generator) -> Results:
    """Whole deals, played by the policy. `hands` run by seat and deal, and `talon` by deal.

    `rng` says which of the talon's two cards is turned first.
    """
    tricks = Tables.dealt(rules, hands, _in_order(talon, rng)).finished(trained()).tricks
    return Results(tricks, net_whists(rules, tricks))


class Dealer:
    """Deals the other two hands as often as they would have passed, and played as they did."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._others = [(situation.seat + hand) % SEATS for hand in HIDDEN_HANDS]
        self._shuffler = Shuffler(situation)

    def deal(self, tries: int, rng: np.random.Generator) -> Tables:
        """At least one of so many random deals, played up to the situation.

        The likeliest is kept for sure, and the rest in proportion, so the sample needs no weights.
        """
        # Late in the play the same few deals come up again and again.
        hands = self._shuffler.hands(tries, rng)
        left, right = hands[self._others].astype(np.uint64)
        pairs = left << np.uint64(32) | right
        _, firsts, back = np.unique(pairs, return_index=True, return_inverse=True)
        tables, chances = self._replayed(hands[:, firsts], rng)
        return tables.only(back[rng.random(tries) * chances.max() < chances[back]])

    def _replayed(
        self, hands: Masks, rng: np.random.Generator
    ) -> tuple[Tables, NDArray[np.float64]]:
        """With the chance of the others' calls and cards in each deal."""
        situation, count = self._situation, hands.shape[1]

        def everywhere(*cards: Card) -> Masks:
            return np.full(count, mask_of(cards))

        talon = talons_of(hands)
        firsts = [everywhere(card) for card in situation.turned[:1]]
        order = np.array([firsts[0], talon ^ firsts[0]]) if firsts else _in_order(talon, rng)
        tables = Tables.dealt(situation.rules, hands, order)

        chances = np.ones(count)
        for player in self._others:
            chances *= passing(hands[player], Seat(player + 1), situation.rules)
        for cards in map(everywhere, situation.played):
            if tables.turn[0] in self._others:
                chances *= trained().chances(tables.sight(), cards)
            tables = tables.after(cards)
        return tables, chances


def _in_order(talon: Masks, rng: np.random.Generator) -> Masks:
    lower = talon & -talon
    first = np.where(rng.random(len(talon)) < 0.5, lower, talon ^ lower)
    return np.array([first, talon ^ first])
