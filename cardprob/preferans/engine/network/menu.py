"""The moves open at each table, numbered as the network's outputs are.

An output is called a slot. Each suit has thirteen: eight for its cards, by their rank among those
still out, and five for its contracts. Then come the contracts with no trump, and the words. Cards
that touch can make no difference, so they share the slot of the highest.
"""

from copy import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.engine.network.ranks import (
    CARDS,
    NTH_HELD,
    PLACE_AMONG,
    by_suit,
    from_the_top,
)
from cardprob.preferans.rules.contracts import BIDS, LEVELS, Contract
from cardprob.preferans.rules.house import convention_of
from cardprob.preferans.rules.masks import Masks
from cardprob.preferans.rules.pack import RANKS, SUITS
from cardprob.preferans.rules.tables import (
    FIRST_BID,
    MISERE_BID,
    MOVES,
    NONE,
    PASS,
    PLAYERS,
    TRUMPS,
    Phase,
    Rows,
    Tables,
    Truths,
)

Floats = NDArray[np.float32]
Numbers = NDArray[np.integer[Any]]

SLOTS, SUIT_SLOTS = MOVES, len(RANKS) + len(LEVELS)
NO_TRUMP_SLOTS = len(SUITS) * SUIT_SLOTS  # The first of them.
_JUMP = 0.007  # Players make the lowest open bid, unless a higher one is clearly better.
_UNDERLEAD = 0.01  # Nor do they open a closed defence under a side ace, against a trump contract.
_ACE = 1 << len(RANKS) - 1  # As a holding.


def _slot_of(bid: Contract) -> int:
    if bid.game.trump:
        return SUITS.index(bid.game.trump) * SUIT_SLOTS + len(RANKS) + LEVELS.index(bid.level)
    return NO_TRUMP_SLOTS + (LEVELS.index(bid.level) if bid.level else len(LEVELS))


# For the moves that are not cards.
SLOT_OF_MOVE = np.array([*[0] * FIRST_BID, *map(_slot_of, BIDS), *range(PASS, MOVES)])
_MOVE_OF_SLOT = np.full(SLOTS, NONE)
_MOVE_OF_SLOT[SLOT_OF_MOVE[FIRST_BID:]] = range(FIRST_BID, MOVES)

# By holding and place: where its run of touching cards begins, and the cards of that run.
_BEGINS = np.pad(CARDS, ((0, 0), (1, 0)))[:, :-1] < CARDS
_RUN_TOPS = np.maximum.accumulate(_BEGINS * np.arange(len(RANKS)), axis=1)
_RUN_SIZES = ((_RUN_TOPS[:, :, None] == _RUN_TOPS[:, None]) * CARDS[:, None]).sum(axis=2)


def turned_talon(tables: Tables) -> Masks:
    """The talon's cards that the players have seen."""
    first, second = tables.talon.T
    is_taken = (tables.declarer != NONE) & (tables.phase > Phase.CALL)
    is_turned = (tables.phase == Phase.PLAY) & convention_of(tables.rules).talon_sets_suit
    both = is_taken | is_turned & (tables.count >= PLAYERS)
    return np.asarray(first * (is_taken | is_turned) | second * both)


def still_out(tables: Tables) -> Masks:
    """The cards that the player on turn cannot rule out of play. Those on the table count."""
    gone = np.bitwise_or(*tables.played.T[:2]) | tables.played[:, PLAYERS - 1]
    gone |= turned_talon(tables) * (tables.declarer == NONE)
    # In a misère it matters to declarer what the defenders think that he may hold.
    gone |= tables.discard * ((tables.turn == tables.declarer) & (tables.contract != MISERE_BID))
    return np.asarray(~gone | tables.trick | tables.best)


def _aces_on_lead(tables: Tables) -> Truths:
    """By table and suit: a defender who opens a closed play against trumps holds this side ace."""
    trumps = TRUMPS[tables.contract]
    opens = (tables.phase == Phase.PLAY) & (tables.count == 0) & (tables.turn != tables.declarer)
    opens &= (trumps > 0) & ~tables.lies_open
    return np.asarray(by_suit(tables.legal_cards() & ~trumps * opens) >= _ACE)


class Menu:
    """`priors` run by table and slot: 0 for an illegal move, a little for a rare one, or else 1."""

    def __init__(self, tables: Tables) -> None:
        self.out = by_suit(still_out(tables))
        self._cards = from_the_top(by_suit(tables.legal_cards()), self.out)
        self.priors: Floats = np.zeros((len(tables), SLOTS), dtype=np.float32)
        by_suits = self.priors[:, :NO_TRUMP_SLOTS].reshape(-1, len(SUITS), SUIT_SLOTS)
        by_suits[..., : len(RANKS)] = _BEGINS.take(self._cards, axis=0)
        if not tables.count.all():
            by_suits[_aces_on_lead(tables), 1 : len(RANKS)] *= _UNDERLEAD
        if (rows := np.flatnonzero(tables.phase < Phase.PLAY)).size:
            words = tables[rows].legal()[:, FIRST_BID:].astype(np.float32)
            bids = words[:, : len(BIDS)] * (np.arange(len(BIDS)) != MISERE_BID)
            jumps = (bids.cumsum(axis=1) * bids > 1) & (tables.phase[rows, None] == Phase.CALL)
            words[:, : len(BIDS)][jumps] = _JUMP
            self.priors[rows[:, None], SLOT_OF_MOVE[FIRST_BID:]] = words

    def __getitem__(self, rows: Rows) -> "Menu":
        menu = copy(self)
        vars(menu).update({name: array.take(rows, 0) for name, array in vars(self).items()})
        return menu

    def moves(self, slots: Numbers, lots: NDArray[np.floating[Any]]) -> Numbers:
        """The move for each table's slot. A lot, from 0 to 1, picks among cards that touch."""
        rows, (suits, places) = np.arange(len(slots)), np.divmod(slots, SUIT_SLOTS)
        suits, places = suits % len(SUITS), places % len(RANKS)
        places += (lots * _RUN_SIZES[self._cards[rows, suits], places]).astype(places.dtype)
        cards = suits * len(RANKS) + NTH_HELD[self.out[rows, suits], places % len(RANKS)]
        return np.where(_MOVE_OF_SLOT[slots] == NONE, cards, _MOVE_OF_SLOT[slots])

    @property
    def natural(self) -> Truths:
        """By table and slot: the move is legal, and no jump."""
        return self.priors > np.float32(_JUMP)

    @property
    def underleads(self) -> Truths:
        return np.equal(self.priors, np.float32(_UNDERLEAD))

    def with_a_choice(self) -> Rows:
        """The tables at which it matters what is done."""
        return np.flatnonzero(np.count_nonzero(self.priors, axis=1) > 1)

    def slot_of_each_move(self) -> Numbers:
        """By table and move. For an illegal move the slot means nothing."""
        slots = np.tile(SLOT_OF_MOVE, (len(self.out), 1))
        tops = _RUN_TOPS[self._runs()] + SUIT_SLOTS * np.arange(len(SUITS))[:, None]
        slots[:, :FIRST_BID] = tops.reshape(-1, FIRST_BID)
        return slots

    def by_move(self, chances: Floats) -> Floats:
        """The chances of the slots as those of the moves. Cards that touch are equally likely."""
        each = np.take_along_axis(chances, self.slot_of_each_move(), axis=1)
        is_legal = CARDS[self.out] & CARDS[self._runs()]
        shares = is_legal / np.maximum(_RUN_SIZES[self._runs()], 1)
        each[:, :FIRST_BID] *= shares.reshape(-1, FIRST_BID)
        return each

    def _runs(self) -> tuple[Numbers, Numbers]:
        """By table, suit and rank: the legal cards, and the card's place among those still out."""
        return self._cards[..., None], PLACE_AMONG[self.out] % len(RANKS)
