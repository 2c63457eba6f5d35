"""The course of a deal: what has been said and played so far, and whose turn follows from that."""

from typing import NamedTuple

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.preferans.rules.acts import CONCESSION, Act, Declaration, Kind, Turn
from cardprob.preferans.rules.auction import Auction, Bid
from cardprob.preferans.rules.contracts import MISERE, Contract, Seat, open_to
from cardprob.preferans.rules.house import Rules, convention_of
from cardprob.preferans.rules.pack import TRICKS
from cardprob.preferans.rules.play import Table
from cardprob.preferans.rules.whisting import (
    Opening,
    Whist,
    check_whists,
    has_choice,
    is_checked,
    open_whists,
    speaker,
)

_SEATS = tuple(Seat)


class Course(NamedTuple):
    """It checks the order of the acts and every word. Who may hold a card is checked by `State`.

    `talon` has its cards in the order in which an all-pass turns them, as far as they are known.
    """

    auction: Auction
    talon: tuple[Card, ...]
    won: Bid | None
    lies_open: bool
    turn: Turn | None = None
    declaration: Declaration | None = None
    whists: tuple[Whist, ...] = ()
    opening: Opening | None = None
    played: tuple[Card, ...] = ()
    table: Table = Table(None, turn=0)

    @classmethod
    def begun(
        cls, rules: Rules, talon: tuple[Card, ...], named: Bid | None, *, lies_open: bool
    ) -> "Course":
        return cls(Auction((), rules), talon, named, lies_open)._with_turn()

    @property
    def rules(self) -> Rules:
        return self.auction.rules

    @property
    def contract(self) -> Contract | None:
        return self.declaration.contract if self.declaration else None

    @property
    def is_all_pass(self) -> bool:
        return not (self.won or self.auction.turn)

    @property
    def turns_talon(self) -> bool:
        return self.is_all_pass and convention_of(self.rules).talon_sets_suit

    @property
    def lone_whister(self) -> Seat | None:
        if not self.won or self.whists.count(Whist.WHIST) != 1:
            return None
        return speaker(self.won.seat, self.whists.index(Whist.WHIST))

    @property
    def may_concede(self) -> bool:
        return bool(self.rules.concede and self.won and self.won.contract != MISERE)

    def after(self, act: Act) -> "Course":
        if isinstance(act, Card):
            self.expect(Kind.CARD)
            return self._replace(played=(*self.played, act), table=self.table.after(act))._on()
        if isinstance(act, Whist):
            return self._after_whist(act)._with_turn()
        if isinstance(act, Opening):
            self.expect(Kind.OPENING)
            return self._replace(opening=act, lies_open=act is Opening.OPEN)._with_turn()
        if isinstance(act, Declaration):
            return self._after_declaration(act)._with_turn()
        if not isinstance(act, Contract | None):
            raise InputError("{text} is not an act of preferans.", text=repr(act)[:30])
        return self._after_call(act)._with_turn()

    def expect(self, kind: Kind) -> None:
        """Refuses an act of this kind, unless one is due."""
        due = self.turn.kind if self.turn else None
        if due is kind:
            return
        if due is Kind.CALL and not self.auction.calls:
            raise InputError("Give the auction, or else the declarer, as in “declarer: first”.")
        if due is Kind.CALL:
            raise InputError("The bidding is not over: a call is missing.")
        if not self.won and kind is not Kind.CARD:
            raise InputError("All three have passed, so there is no discard, contract or whist.")
        if due is Kind.DECLARATION:
            raise InputError("The contract is missing.")
        if kind is Kind.DECLARATION:
            raise InputError("The contract has been named already.")
        if due is Kind.WHIST:
            raise InputError("A defender’s call is missing.")
        if due is Kind.OPENING:
            raise InputError("The lone whister has yet to choose between open and closed play.")
        if kind is Kind.OPENING:
            raise InputError("Only a lone whister chooses open or closed play, before the lead.")
        raise InputError("Nothing more can be played in this deal.")

    def _after_call(self, call: Contract | None) -> "Course":
        if self.won:
            raise InputError("The bidding is over, so no call can follow.")
        auction = self.auction.after(call)
        course = self._replace(auction=auction, won=auction.winner)
        if not course.turns_talon:
            return course
        dealer_plays = self.rules.players > len(Seat)
        return course._replace(table=Table(None, 0, turned=self.talon, dealer_plays=dealer_plays))

    def _after_declaration(self, declaration: Declaration) -> "Course":
        self.expect(Kind.DECLARATION)
        assert self.won
        if not (contract := declaration.contract):
            if not self.may_concede:
                raise InputError("By these rules declarer cannot concede this bid.")
            return self._replace(declaration=CONCESSION)
        if contract not in open_to(self.won.contract):
            raise InputError(
                "{contract} cannot be declared after a bid of {bid}.",
                contract=contract,
                bid=self.won.contract,
            )
        lies_open = self.lies_open or contract == MISERE or is_checked(self.rules, contract)
        table = Table(contract.game.trump, turn=0)
        return self._replace(declaration=declaration, lies_open=lies_open, table=table)

    def _after_whist(self, whist: Whist) -> "Course":
        if self.contract:
            check_whists(self.rules, self.contract, (*self.whists, whist))
        self.expect(Kind.WHIST)
        return self._replace(whists=(*self.whists, whist))

    def _with_turn(self) -> "Course":
        won, contract = self.won, self.contract
        if not won and (seat := self.auction.turn):
            return self._replace(turn=Turn(Kind.CALL, seat))
        if won and not contract:
            turn = None if self.declaration else Turn(Kind.DECLARATION, won.seat)
            return self._replace(turn=turn)
        if won and contract and has_choice(self.rules, contract):
            if open_whists(self.rules, contract, self.whists):
                return self._replace(turn=Turn(Kind.WHIST, speaker(won.seat, len(self.whists))))
            if Whist.WHIST not in self.whists:
                return self._replace(turn=None)
            if (whister := self.lone_whister) and not self.opening:
                return self._replace(turn=Turn(Kind.OPENING, whister))
        return self._on()

    def _on(self) -> "Course":
        """With the turn for the next card."""
        if len(self.table.winners) == TRICKS:
            return self._replace(turn=None)
        seat = _SEATS[self.table.turn]
        if self.lies_open and self.won and seat is not self.won.seat:
            seat = self.lone_whister or seat
        return self._replace(turn=Turn(Kind.CARD, seat))
