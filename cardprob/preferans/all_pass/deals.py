"""Deals that fit what one seat has seen, and how they end."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card
from cardprob.core.counting import CERTAIN, Cases, Count, Event, Unseen
from cardprob.core.errors import InputError
from cardprob.core.logic import And, leaves
from cardprob.preferans.all_pass.policy import trained
from cardprob.preferans.all_pass.sheet import Whists, net_whists
from cardprob.preferans.all_pass.tables import SEATS, Small, Tables
from cardprob.preferans.contracts import Seat
from cardprob.preferans.events.meanings import HIDDEN_HANDS, Meanings
from cardprob.preferans.habits import passing
from cardprob.preferans.masks import Masks, mask_of
from cardprob.preferans.pack import NO_CARDS, PACK, TALON, TRICKS, Hand
from cardprob.preferans.scoring import Rules
from cardprob.preferans.situation import Situation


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
        self._hidden = Hand(PACK) - situation.hand - Hand(situation.turned)
        unseen = Unseen(tuple(self._hidden), (TRICKS, TRICKS, TALON - len(situation.turned)))
        known = And((*self._shown(), self._condition()))
        self._cases = Cases(unseen, leaves(known))
        self._ends = np.cumsum(self._cases.weights * self._cases.truths(known), dtype=np.int64)
        if not self._ends[-1]:
            raise InputError("The condition is impossible: no layout meets it.")

    def deal(self, tries: int, rng: np.random.Generator) -> Tables:
        """At least one of so many random deals, played up to the situation.

        The likeliest is kept for sure, and the rest in proportion, so the sample needs no weights.
        """
        # Late in the play the same few deals come up again and again.
        pairs, back = np.unique(self._pairs(tries, rng), return_inverse=True)
        left, right = (pairs >> np.uint64(32)).astype(np.uint32), pairs.astype(np.uint32)
        tables, chances = self._replayed(left, right, rng)
        return tables.only(back[rng.random(tries) * chances.max() < chances[back]])

    def _shown(self) -> list[Count]:
        """Each holds the cards that he has played, and no more of a suit that he lacked."""
        situation, counts = self._situation, []
        for hand, player in zip(HIDDEN_HANDS, self._others, strict=True):
            played = frozenset(situation.played_by(Seat(player + 1)))
            lacked = frozenset(c for c in self._hidden if c.suit in situation.table.voids[player])
            counts += [Count(hand, played, len(played), TRICKS), Count(hand, lacked - played, 0, 0)]
        return counts

    def _condition(self) -> Event:
        """It speaks of the hands as they were dealt."""
        given, turned = self._situation.given, Hand(self._situation.turned)
        own, face_down = self._situation.hand | turned, TALON - len(turned)
        meanings = Meanings(own, (NO_CARDS, NO_CARDS), unseen_talon=turned, face_down=face_down)
        return CERTAIN if given is None else meanings.of(given)

    def _pairs(self, count: int, rng: np.random.Generator) -> NDArray[np.uint64]:
        """Left's cards in the high half and right's in the low; all that fit are equally likely."""
        cases = np.searchsorted(self._ends, rng.integers(self._ends[-1], size=count), side="right")
        pairs = np.zeros(count, dtype=np.uint64)
        for cards, *held in zip(self._cases.classes, *self._cases.held.values(), strict=True):
            left, right = (each[cases] for each in held)
            # Card by card, each takes one of the places that are still open in its class.
            for places, card in zip(range(len(cards), 0, -1), Hand(cards), strict=True):
                place, bit = rng.integers(places, size=count, dtype=np.int8), int(mask_of([card]))
                to_left, to_right = place < left, place >= places - right
                pairs |= to_left * np.uint64(bit << 32) | to_right * np.uint64(bit)
                left, right = left - to_left, right - to_right
        return pairs

    def _replayed(
        self, left: Masks, right: Masks, rng: np.random.Generator
    ) -> tuple[Tables, NDArray[np.float64]]:
        """With the chance of the others' calls and cards in each deal."""
        situation, count = self._situation, len(left)

        def everywhere(*cards: Card) -> Masks:
            return np.full(count, mask_of(cards))

        hands = np.roll([everywhere(*situation.hand), left, right], situation.seat - 1, axis=0)
        talon = ~np.bitwise_or.reduce(hands)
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
