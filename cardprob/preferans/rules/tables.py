"""The rules of `State` for thousands of tables at once, in arrays, with every card known.

A player is his seat less one. An act is made of moves, which are numbers below `MOVES`: a card by
its place in the pack, a bid or a contract by its place in `BIDS` after those, and then the words.
A declaration takes three moves, the contract and then each card of the discard. Any other act
takes one.
"""

from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card
from cardprob.preferans.rules.acts import Act, Declaration
from cardprob.preferans.rules.contracts import BIDS, MISERE, Contract, Seat
from cardprob.preferans.rules.house import Rules, convention_of, lowest_bid
from cardprob.preferans.rules.masks import BITS, SUIT_MASKS, Masks, cards_in, sizes, suits_mask
from cardprob.preferans.rules.pack import PACK, RANKS, TALON, TRICKS
from cardprob.preferans.rules.scoring import (
    has_talon_bonus,
    settle,
    settle_all_pass,
    settle_concession,
)
from cardprob.preferans.rules.whisting import (
    Calls,
    Opening,
    Whist,
    has_choice,
    is_checked,
    possible_calls,
)

Small = NDArray[np.int8]
Truths = NDArray[np.bool_]
Rows = NDArray[np.intp]

PLAYERS = len(Seat)
NONE = -1  # In place of a player, a bid or a move.
FIRST_BID = len(PACK)
PASS, WHIST, HALF, OPEN, CLOSED, CONCEDE, MOVES = range(FIRST_BID + len(BIDS), 65)
MISERE_BID = BIDS.index(MISERE)

_WORDS: dict[Act, int] = {None: PASS, Whist.PASS: PASS, Whist.WHIST: WHIST, Whist.HALF: HALF}
_WORDS |= {Opening.OPEN: OPEN, Opening.CLOSED: CLOSED}
_PLACES = np.arange(len(BIDS))
_SUIT_OF = SUIT_MASKS.repeat(len(RANKS))  # For each card, all the cards of its suit.
# By contract. The last row is for `NONE`, which is an all-pass.
TRUMPS = np.array([suits_mask(filter(None, [bid.game.trump])) for bid in (*BIDS, MISERE)])


class Phase(IntEnum):
    """What a table is waiting for."""

    CALL = 0
    CONTRACT = 1
    DISCARD = 2
    WHIST = 3
    OPENING = 4
    PLAY = 5
    OVER = 6


def moves_of(act: Act) -> list[int]:
    """The moves that make an act. A discard that is not known is left out."""
    if isinstance(act, Card):
        return [PACK.index(act)]
    if isinstance(act, Contract):
        return [FIRST_BID + BIDS.index(act)]
    if isinstance(act, Declaration):
        named = moves_of(act.contract) if act.contract else [CONCEDE]
        return [*named, *map(PACK.index, act.discard)]
    return [_WORDS[act]]


@dataclass
class Tables:
    """Many deals under the same rules, each at its own moment. Every array runs by table first."""

    rules: Rules
    hands: Masks  # By player: what he holds now.
    talon: Masks  # Its two cards, in the order in which they are turned.
    discard: Masks
    phase: Small
    turn: Small  # Whose move it is, even if an open whister chooses it.

    passed: Truths  # By player.
    bids: Small  # By player: his last.
    declarer: Small  # During the bidding, the player who has bid highest.
    contract: Small
    whists: Small  # By player: his last word as a defender.
    lies_open: Truths

    count: Small  # Of the cards that the players have played.
    played: Masks  # By player.
    leads: Masks  # The cards that began a trick.
    throws: Masks  # The cards that neither followed suit nor ruffed.
    first_throws: Masks  # Each player's first of those.
    voids: Masks  # By player: every card of the suits that he has shown to lack.
    trick: Masks  # The players' cards on the table.
    led: Masks  # Every card of the suit that must be followed.
    best: Masks  # The card that leads the trick so far.
    winner: Small  # Its owner; 3 is the dealer of four.
    tricks: Small  # By player, and then the dealer.

    @classmethod
    def dealt(cls, rules: Rules, hands: Masks, talon: Masks) -> Self:
        """Before the first call. `hands` run by table and player, `talon` by table and card."""

        def each(dtype: type[np.generic], value: int = 0, *shape: int) -> NDArray[Any]:
            return np.full((len(hands), *shape), value, dtype=dtype)

        masks = ("discard", "leads", "throws", "first_throws", "trick", "led", "best")
        return cls(
            rules,
            hands.copy(),
            talon.copy(),
            **{name: each(np.uint32) for name in masks},
            **{name: each(np.uint32, 0, PLAYERS) for name in ("played", "voids")},
            **{name: each(np.int8) for name in ("phase", "turn", "count")},
            **{name: each(np.int8, NONE) for name in ("declarer", "contract", "winner")},
            **{name: each(np.int8, NONE, PLAYERS) for name in ("bids", "whists")},
            passed=each(np.bool_, False, PLAYERS),
            lies_open=each(np.bool_),
            tricks=each(np.int8, 0, PLAYERS + 1),
        )

    def __len__(self) -> int:
        return len(self.phase)

    def __getitem__(self, rows: Rows) -> Self:
        """A copy of some of the tables. A row may be named several times."""
        return type(self)(self.rules, *(getattr(self, name).take(rows, 0) for name in _ARRAYS))

    @classmethod
    def joined(cls, lots: list[Self]) -> Self:
        arrays = (np.concatenate([getattr(lot, name) for lot in lots]) for name in _ARRAYS)
        return cls(lots[0].rules, *arrays)

    # What can be read off the tables.

    @property
    def highest_bid(self) -> Small:
        return np.asarray(np.maximum(np.maximum(*self.bids.T[:2]), self.bids[:, 2]))

    @property
    def lone_whister(self) -> Small:
        first, second, third = (self.whists == WHIST).view(np.int8).T
        return np.where(first + second + third == 1, second + 2 * third, NONE).astype(np.int8)

    @property
    def decider(self) -> Small:
        """Who chooses the move."""
        lone = self.lone_whister
        leads_both = self.lies_open & (self.turn != self.declarer) & (lone != NONE)
        return np.where(leads_both, lone, self.turn)

    def legal_cards(self) -> Masks:
        """The cards that may be played or discarded now."""
        hand = self.hands[np.arange(len(self)), self.turn]
        following, ruffs = hand & self.led, hand & TRUMPS[self.contract]
        cards = np.where(following, following, np.where((self.led > 0) & (ruffs > 0), ruffs, hand))
        return np.asarray(cards * ((self.phase == Phase.PLAY) | (self.phase == Phase.DISCARD)))

    def legal(self) -> Truths:
        """By table and move."""
        legal = np.zeros((len(self), MOVES), dtype=np.bool_)
        legal[:, :FIRST_BID] = self.legal_cards()[:, None] & BITS
        if (rows := self._in(Phase.CALL)).size:
            legal[rows, FIRST_BID:PASS], legal[rows, PASS] = self._open_bids(rows), True
        if (rows := self._in(Phase.CONTRACT)).size:
            bid = self.highest_bid[rows, None]
            is_misere = bid == MISERE_BID
            legal[rows, FIRST_BID:PASS] = (bid <= _PLACES) & (is_misere == (_PLACES == MISERE_BID))
            legal[rows, CONCEDE] = self.rules.concede & ~is_misere[:, 0]
        if (rows := self._in(Phase.WHIST)).size:
            left = self.whists[rows, (self.declarer[rows] + 1) % PLAYERS]
            follows_a_pass = (left == PASS) & (self.whists[rows, self.turn[rows]] == NONE)
            legal[rows, HALF] = follows_a_pass & _house(self.rules).halves[self.contract[rows]]
            legal[rows, PASS] = legal[rows, WHIST] = True
        legal[self._in(Phase.OPENING), OPEN:CONCEDE] = True
        return legal

    def nets(self) -> NDArray[np.float64]:
        """By table and player, with the dealer of four: the whists of deals that are over."""
        rows = np.arange(len(self))
        calls = (self.whists[rows, (self.declarer + step) % PLAYERS] for step in (1, 2))
        facts = [self.declarer, self.highest_bid, self.contract, *calls, *self.tricks.T[:PLAYERS]]
        facts[1] = np.where(self.contract == NONE, facts[1], NONE)  # It counts in a concession.
        keys = np.stack(facts, axis=1).view(np.int64)[:, 0]
        talons = (self.talon[:, 0] | self.talon[:, 1]) * has_talon_bonus(self.rules)
        if talons.any():
            keys = np.unique(keys, return_inverse=True)[1].astype(np.int64) << len(PACK) | talons
        _, firsts, back = np.unique(keys, return_index=True, return_inverse=True)
        ends = zip(talons[firsts].tolist(), np.stack(facts, axis=1)[firsts].tolist(), strict=True)
        nets = [_nets(self.rules, talon, *each) for talon, each in ends]
        return np.array(nets).reshape(-1, self.rules.players)[back]

    # The moves.

    def play(self, moves: NDArray[np.integer[Any]]) -> None:
        """Makes one legal move at each table, or leaves it alone for `NONE`."""
        phases = np.where(moves == NONE, Phase.OVER, self.phase)
        steps = self._call, self._declare, self._discard, self._whist, self._open, self._play_card
        for phase, step in enumerate(steps):
            if (rows := np.flatnonzero(phases == phase)).size:
                step(rows, self.turn[rows], moves[rows].astype(np.int8))

    def _in(self, phase: Phase) -> Rows:
        return np.flatnonzero(self.phase == phase)

    def _open_bids(self, rows: Rows) -> Truths:
        rules, turn, highest = self.rules, self.turn[rows], self.highest_bid[rows]
        own, in_time = self.bids[rows, turn], rules.early_repeat | self.passed[rows].any(axis=1)
        may_repeat = (turn < self.declarer[rows]) & (highest != MISERE_BID) & in_time
        lowest = np.where(highest == NONE, BIDS.index(lowest_bid(rules)), highest + ~may_repeat)
        step = np.maximum(highest + 1, lowest)
        step += step == MISERE_BID
        bids = (lowest[:, None] <= _PLACES) & (rules.jumps | (step[:, None] >= _PLACES))
        bids[:, MISERE_BID] = (own == NONE) & (lowest <= MISERE_BID)
        return np.asarray(bids & (own != MISERE_BID)[:, None])

    def _call(self, rows: Rows, players: Small, moves: Small) -> None:
        bids = moves != PASS
        self.passed[rows, players] = ~bids
        self.bids[rows[bids], players[bids]] = moves[bids] - FIRST_BID
        self.declarer[rows[bids]] = players[bids]
        following = (players + 1) % PLAYERS
        self.turn[rows] = (following + self.passed[rows, following]) % PLAYERS
        passes, has_bid = self.passed[rows].sum(axis=1), self.declarer[rows] != NONE
        self._take_talon(rows[has_bid & (passes == PLAYERS - 1)])
        self._begin_play(rows[passes == PLAYERS])

    def _take_talon(self, rows: Rows) -> None:
        self.phase[rows], self.turn[rows] = Phase.CONTRACT, self.declarer[rows]
        self.hands[rows, self.declarer[rows]] |= self.talon[rows, 0] | self.talon[rows, 1]

    def _declare(self, rows: Rows, _players: Small, moves: Small) -> None:
        self.contract[rows] = np.where(moves == CONCEDE, NONE, moves - FIRST_BID)
        self.phase[rows] = np.where(moves == CONCEDE, Phase.OVER, Phase.DISCARD)

    def _discard(self, rows: Rows, players: Small, moves: Small) -> None:
        self.hands[rows, players] &= ~BITS[moves]
        self.discard[rows] |= BITS[moves]
        rows, house = rows[sizes(self.discard[rows]) == TALON], _house(self.rules)
        self.phase[rows], self.turn[rows] = Phase.WHIST, (self.turn[rows] + 1) % PLAYERS
        self.lies_open[rows] |= house.lies_open[self.contract[rows]]
        rows = rows[~house.has_choice[self.contract[rows]]]
        self.whists[rows] = np.where(self.declarer[rows, None] == np.arange(PLAYERS), NONE, WHIST)
        self._begin_play(rows)

    def _whist(self, rows: Rows, players: Small, moves: Small) -> None:
        self.whists[rows, players] = moves
        partners = PLAYERS - players - self.declarer[rows]
        self.turn[rows] = partners
        rows = rows[(self.whists[rows, partners] != NONE) & (moves != HALF)]
        whisters = (self.whists[rows] == WHIST).sum(axis=1)
        alone = rows[whisters == 1]
        self.phase[rows] = Phase.OVER
        self.phase[alone], self.turn[alone] = Phase.OPENING, self.lone_whister[alone]
        self._begin_play(rows[whisters == 2])

    def _open(self, rows: Rows, _players: Small, moves: Small) -> None:
        self.lies_open[rows] = moves == OPEN
        self._begin_play(rows)

    def _begin_play(self, rows: Rows) -> None:
        self.phase[rows], self.turn[rows] = Phase.PLAY, 0
        self._turn_talon(rows)

    def _turn_talon(self, rows: Rows) -> None:
        """In an all-pass its cards set the suit of two tricks. First hand also leads the third."""
        if not convention_of(self.rules).talon_sets_suit:
            return
        rows = rows[(self.declarer[rows] == NONE) & (self.count[rows] <= TALON * PLAYERS)]
        self.turn[rows] = 0
        rows = rows[self.count[rows] < TALON * PLAYERS]
        cards = self.talon[rows, self.count[rows] // PLAYERS]
        self.led[rows] = (cards[:, None] & SUIT_MASKS > 0) @ SUIT_MASKS
        if self.rules.players > PLAYERS:
            self.best[rows], self.winner[rows] = cards, PLAYERS

    def _play_card(self, rows: Rows, players: Small, moves: Small) -> None:
        card, suit, trumps = BITS[moves], _SUIT_OF[moves], TRUMPS[self.contract[rows]]
        led, best = self.led[rows], self.best[rows]
        self.leads[rows] |= card * (led == 0)
        self.led[rows] = led = np.where(led, led, suit)
        thrown = card & ~(led | trumps)
        self.first_throws[rows] |= thrown * (self.throws[rows] & self.played[rows, players] == 0)
        self.throws[rows] |= thrown
        self.voids[rows, players] |= ((led | trumps) & ~suit) * (led != suit)
        self.hands[rows, players] &= ~card
        self.played[rows, players] |= card
        self.trick[rows] |= card

        beats = np.where(best & suit, card > best, card & np.where(best, trumps, led) > 0)
        self.best[rows[beats]], self.winner[rows[beats]] = card[beats], players[beats]
        self.turn[rows] = (players + 1) % PLAYERS
        self.count[rows] += 1
        if (rows := rows[self.count[rows] % PLAYERS == 0]).size:
            self._take_trick(rows)

    def _take_trick(self, rows: Rows) -> None:
        self.tricks[rows, self.winner[rows]] += 1
        self.turn[rows], self.winner[rows] = self.winner[rows], NONE
        self.trick[rows] = self.led[rows] = self.best[rows] = 0
        self._turn_talon(rows)
        self.phase[rows[self.count[rows] == PLAYERS * TRICKS]] = Phase.OVER


_ARRAYS = [field.name for field in fields(Tables)[1:]]


@dataclass(frozen=True)
class _House:
    """What the rules say of each contract."""

    has_choice: Truths
    halves: Truths
    lies_open: Truths


@cache
def _house(rules: Rules) -> _House:
    return _House(
        np.array([has_choice(rules, bid) for bid in BIDS]),
        np.array([Calls.HALF_WHIST in possible_calls(rules, bid) for bid in BIDS]),
        np.array([bid == MISERE or is_checked(rules, bid) for bid in BIDS]),
    )


@lru_cache(maxsize=1 << 17)
def _nets(
    rules: Rules,
    talon: int,
    declarer: int,
    bid: int,
    contract: int,
    left: int,
    right: int,
    *tricks: int,
) -> tuple[float, ...]:
    if declarer == NONE:
        return settle_all_pass(rules, (*tricks, TRICKS - sum(tricks))).net
    if contract == NONE:
        return settle_concession(rules, BIDS[bid], Seat(declarer + 1)).net
    letters = {WHIST: "w", PASS: "p", HALF: "p" if left == WHIST else "h"}
    calls = Calls(letters[left] + letters[right])
    return settle(rules, BIDS[contract], calls, tricks, Seat(declarer + 1), cards_in(talon)).net
