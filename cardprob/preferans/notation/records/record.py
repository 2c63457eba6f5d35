"""A deal with all its cards known, as far as it has gone."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import NamedTuple

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.preferans.rules.acts import CONCESSION, Act, Declaration, Kind
from cardprob.preferans.rules.auction import Auction, Bid
from cardprob.preferans.rules.contracts import MISERE, Contract, Seat
from cardprob.preferans.rules.pack import NO_CARDS, PACK, TRICKS, Hand
from cardprob.preferans.rules.play import Position, Table
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.scoring import concession
from cardprob.preferans.rules.house import convention_of
from cardprob.preferans.engine.situation import Situation
from cardprob.preferans.rules.whisting import Whist, check_whists, has_choice, open_whists, speaker


class Turn(NamedTuple):
    kind: Kind
    seat: Seat  # Who decides. An open whister does for his partner too.


@dataclass(frozen=True)
class Record:
    """It is built by `after`, which refuses what breaks the rules.

    `named` is the winning bid of a deal whose calls were not written down: a misère, or else the
    lowest. A comment has the number of the acts before it.
    """

    hands: tuple[Hand, ...]
    talon: tuple[Card, ...]
    rules: Rules = field(default_factory=Rules)
    names: tuple[str, ...] = ()
    title: str = ""
    date: str = ""
    comments: tuple[tuple[int, str], ...] = ()
    named: Bid | None = None
    lies_open: bool = False
    calls: tuple[Contract | None, ...] = ()
    discard: Hand = NO_CARDS
    declaration: Declaration | None = None
    whists: tuple[Whist, ...] = ()
    played: tuple[Card, ...] = ()

    @cached_property
    def auction(self) -> Auction:
        return Auction(self.calls, self.rules)

    @property
    def declarer(self) -> Seat | None:
        return self.won.seat if self.won else None

    @property
    def contract(self) -> Contract | None:
        return self.declaration.contract if self.declaration else None

    @property
    def won(self) -> Bid | None:
        return self.auction.winner or self.named

    @property
    def acts(self) -> tuple[Act, ...]:
        return *self.calls, *filter(None, [self.declaration]), *self.whists, *self.played

    @cached_property
    def turn(self) -> Turn | None:
        declarer, contract = self.declarer, self.contract
        if not declarer and (seat := self.auction.turn):
            return Turn(Kind.CALL, seat)
        if declarer and not self.declaration:
            return Turn(Kind.DECLARATION, declarer)
        if declarer and contract and has_choice(self.rules, contract):
            if open_whists(self.rules, contract, self.whists):
                return Turn(Kind.WHIST, speaker(declarer, len(self.whists)))
            if Whist.WHIST not in self.whists:
                return None
        if self.declaration == CONCESSION or len(self.position.table.winners) == TRICKS:
            return None
        seat = Seat(self.position.table.turn + 1)
        leads_both = self.lies_open and seat is not declarer and self._lone_whister
        return Turn(Kind.CARD, leads_both or seat)

    @cached_property
    def position(self) -> Position:
        """Its players are numbered from first hand."""
        hands = tuple(tuple(self.kept(seat)) for seat in Seat)
        table = Table(self.contract.game.trump if self.contract else None, turn=0)
        if self._turns_talon:
            table = replace(table, turned=self.talon, dealer_plays=self.rules.players > len(Seat))
        return reduce(Position.after, self.played, Position(hands, table))

    def kept(self, seat: Seat) -> Hand:
        hand = self.hands[seat - 1]
        return (hand | Hand(self.talon)) - self.discard if seat is self.declarer else hand

    def after(self, act: Act) -> "Record":
        if isinstance(act, Card):
            return self._after_card(act)
        if isinstance(act, Whist):
            return self._after_whist(act)
        if isinstance(act, Declaration):
            return self._after_declaration(act)
        if self.named:
            raise InputError("The bidding is over, so no call can follow.")
        return replace(self, calls=self.auction.after(act).calls)

    def discarding(self, discard: Hand) -> "Record":
        self._expect(Kind.DECLARATION)
        replace(self.seen_by(self.declarer or Seat.FIRST), discard=discard)  # Checks the cards.
        return replace(self, discard=discard)

    def until(self, acts: int) -> "Record":
        """The deal after so many acts, with the comments up to there."""
        return [*self.moments(), self][acts] if acts < len(self.acts) else self

    def moments(self) -> Iterator["Record"]:
        """The deal as it stood before each act."""
        moment = replace(self, calls=(), discard=NO_CARDS, declaration=None, whists=(), played=())
        for done, act in enumerate(self.acts):
            yield replace(moment, comments=tuple(c for c in self.comments if c[0] <= done))
            moment = moment.after(act)

    def comment_at(self, acts: int) -> str:
        return " ".join(text for number, text in self.comments if number == acts)

    def seen_by(self, seat: Seat) -> Situation:
        """All that he can know now, and nothing more."""
        declarer, talon = self.declarer, Hand(self.talon)
        shown = NO_CARDS
        # If declarer leads, he does so before the defence lays its cards down.
        if self._is_open and declarer and (self.played or seat is not declarer):
            shown = self.hands[Situation.open_seat(seat, declarer) - 1]
        return Situation(
            seat,
            self.hands[seat - 1] | talon if seat is declarer else self.hands[seat - 1],
            self.rules,
            auction=self.auction,
            won=self.won,
            talon=talon if declarer else NO_CARDS,
            discard=self.discard if seat is declarer else NO_CARDS,
            contract=self.contract,
            played=self.played,
            turned=self.talon[: len(self.position.table.winners) + 1] if self._turns_talon else (),
            whists=self.whists,
            shown=shown,
        )

    @property
    def _turns_talon(self) -> bool:
        is_all_pass = not self.declarer and not self.auction.turn
        return is_all_pass and convention_of(self.rules).talon_sets_suit

    @property
    def _is_open(self) -> bool:
        is_played = self.turn is not None and self.turn.kind is Kind.CARD
        return is_played and (self.lies_open or self.contract == MISERE)

    @property
    def _lone_whister(self) -> Seat | None:
        if not self.declarer or self.whists.count(Whist.WHIST) != 1:
            return None
        return speaker(self.declarer, self.whists.index(Whist.WHIST))

    def _after_declaration(self, declaration: Declaration) -> "Record":
        self._expect(Kind.DECLARATION)
        record = replace(self, discard=declaration.discard, declaration=declaration)
        seen = record.seen_by(self.declarer or Seat.FIRST)  # Checks the cards and the contract.
        if declaration.contract and not declaration.discard:
            raise InputError("Declarer discards two cards before he names the contract.")
        if not (
            declaration.contract
            or (self.rules.concede and concession(self.rules, seen.contracts[0]))
        ):
            raise InputError("By these rules declarer cannot concede this bid.")
        return record

    def _after_whist(self, whist: Whist) -> "Record":
        if self.contract:
            check_whists(self.rules, self.contract, (*self.whists, whist))
        self._expect(Kind.WHIST)
        return replace(self, whists=(*self.whists, whist))

    def _after_card(self, card: Card) -> "Record":
        self._expect(Kind.CARD)
        position = self.position
        facts = {"card": card, "n": len(self.played) + 1, "seat": position.table.turn + 1}
        if card in self.played:
            raise InputError("{card} has been played.", card=card)
        if card in self.discard:
            raise InputError("{card} cannot be played: it is in the discard.", card=card)
        if card in self.talon and not self.declarer:
            raise InputError("{card} is the talon’s. List only the players’ cards.", card=card)
        if card not in position.hands[position.table.turn]:
            raise InputError(
                "{card} cannot be played as card {n}: hand {seat} is on turn, and lacks it.",
                **facts,
            )
        if card not in position.legal():
            raise InputError(
                "{card} cannot be played as card {n}: hand {seat} must follow suit, or else ruff.",
                **facts,
            )
        record = replace(self, played=(*self.played, card))
        vars(record)["position"] = position.after(card)  # Spares playing all the cards again.
        return record

    def _expect(self, kind: Kind) -> None:
        due = self.turn.kind if self.turn else None
        if due is kind:
            return
        if due is Kind.CALL and not self.calls:
            raise InputError("Give the auction, or else the declarer, as in “declarer: first”.")
        if due is Kind.CALL:
            raise InputError("The bidding is not over: a call is missing.")
        if not self.declarer and kind is not Kind.CARD:
            raise InputError("All three have passed, so there is no discard, contract or whist.")
        if due is Kind.DECLARATION and self.discard:
            raise InputError("The contract is missing.")
        if due is Kind.DECLARATION:
            raise InputError("The discard and the contract are missing.")
        if due is Kind.WHIST:
            raise InputError("A defender’s call is missing.")
        raise InputError("Nothing more can be played in this deal.")


def recorded(seen: Situation) -> Record:
    """A contract that one seat has seen to its last card. By then he knows every hand."""
    declarer, contract = seen.declared
    hands = [Hand(seen.played_by(seat)) for seat in Seat]
    discard = Hand(PACK) - Hand(seen.played)
    hands[declarer - 1] = (hands[declarer - 1] | discard) - seen.talon
    named = None if seen.auction.calls else seen.won
    record = Record(tuple(hands), tuple(seen.talon), seen.rules, named=named)
    acts = *seen.auction.calls, Declaration(discard, contract), *seen.whists, *seen.played
    return reduce(Record.after, acts, replace(record, lies_open=bool(seen.shown)))
