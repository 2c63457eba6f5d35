"""A deal at any moment, in which any of the cards may be unknown."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, takewhile
from typing import Any

from cardprob.core.arguments import argument, check_fields
from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.preferans.rules.acts import CONCESSION, Act, Declaration, Kind, Turn
from cardprob.preferans.rules.auction import Auction, Bid, bid_or_lowest
from cardprob.preferans.rules.contracts import Contract, Seat, open_to
from cardprob.preferans.rules.course import Course
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.masks import BIT_OF, cards_in
from cardprob.preferans.rules.pack import NO_CARDS, PACK, TALON, TRICKS, Hand, check_ten
from cardprob.preferans.rules.play import DEALER, Table, playable
from cardprob.preferans.rules.scoring import (
    Score,
    all_pass_players,
    settle,
    settle_all_pass,
    settle_concession,
)
from cardprob.preferans.rules.whereabouts import Whereabouts
from cardprob.preferans.rules.whisting import Opening, Whist, calls_of, open_whists

_SEATS = tuple(Seat)


@dataclass(frozen=True)
class State:
    """The cards as dealt, the rules, and the acts so far. It refuses what cannot have happened.

    >>> state = State.dealt(seed=7)
    >>> while state.turn:
    ...     state = state.after(state.legal_acts()[0])
    >>> state.is_all_pass, sum(state.score.tricks), round(sum(state.score.net))
    (True, 10, 0)

    Whatever is listed by seat runs from first hand on. A hand or a card of the talon is None if it
    is not known, and a declaration's discard is then empty.
    """

    hands: tuple[Hand | None, ...] = (None, None, None)
    talon: tuple[Card | None, ...] = (None, None)  # In the order in which an all-pass turns it.
    rules: Rules = field(default_factory=Rules)
    acts: tuple[Act, ...] = ()
    claim: tuple[int, ...] = ()  # Each seat's tricks, if the deal ended without its last cards.
    named: Bid | None = None  # The winning bid, if the calls are not known.
    laid_aside: Hand = NO_CARDS  # A discard that no contract has followed yet.
    agreed_open: bool = False  # Two whisters play with open cards.
    names: tuple[str, ...] = ()
    title: str = ""
    date: str = ""
    comments: tuple[tuple[int, str], ...] = ()  # Each with the number of the acts before it.

    def __post_init__(self) -> None:
        check_fields(self)
        if len(self.hands) != len(Seat) or len(self.talon) != TALON:
            raise InputError("A deal has three hands, and a talon of two cards.")
        known = [hand for hand in self.hands if hand is not None]
        for hand in known:
            check_ten(hand)
        Hand([*filter(None, self.talon), *(card for hand in known for card in hand)])
        bid_or_lowest(self.named.contract if self.named else None, self.rules)
        state = self._replayed()
        state = state.discarding(self.laid_aside) if self.laid_aside else state
        vars(self).update(vars(state.claimed(self.claim) if self.claim else state))

    @classmethod
    def dealt(cls, seed: int | None = None, rules: Rules = Rules()) -> "State":  # noqa: B008
        """A random deal. The same seed gives the same cards on every machine."""
        rng = random.Random(argument("seed", seed, int | None))
        pack = sorted(PACK, key=lambda _: rng.random())
        hands = tuple(Hand(pack[TRICKS * n : TRICKS * (n + 1)]) for n in range(len(Seat)))
        return cls(hands, tuple(pack[-TALON:]), rules)

    # Playing the deal.

    @property
    def turn(self) -> Turn | None:
        """Who decides next, and what. It is None once the deal is over."""
        return None if self.claim else self._course.turn

    def legal_acts(self) -> tuple[Act, ...]:
        """What can be done now. For a hand that is unknown, those are all that it might do."""
        if not (turn := self.turn):
            return ()
        if turn.kind is Kind.CARD:
            return self._legal_cards()
        if turn.kind is Kind.CALL:
            return None, *self.auction.open_bids
        if turn.kind is Kind.WHIST:
            return open_whists(self.rules, self.declared[1], self.whists)
        if turn.kind is Kind.OPENING:
            return tuple(Opening)
        held = self.held(turn.seat)  # Until he names the contract, he may change the discard.
        pairs = combinations(held | self.laid_aside, TALON) if held else [()]
        discards = [*map(Hand, pairs)]
        named = (Declaration(d, contract) for contract in self.contracts for d in discards)
        return *named, *[CONCESSION] * self._course.may_concede

    def after(self, act: Act) -> "State":
        """The deal once the player on turn has made this act."""
        if self.claim:
            raise InputError("Nothing more can be played in this deal.")
        course, whereabouts = self._course.after(act), self._whereabouts
        if isinstance(act, Card):
            whereabouts = self._after_card(act, course.table)
        elif isinstance(act, Declaration) and act.contract:
            whereabouts = self._after_discard(act.discard)
        elif isinstance(act, Declaration):
            act = CONCESSION
        return self._with(
            acts=(*self.acts, act), laid_aside=NO_CARDS, _course=course, _whereabouts=whereabouts
        )

    def discarding(self, discard: Hand) -> "State":
        """The deal once declarer has laid two cards aside, before he names the contract."""
        self._course.expect(Kind.DECLARATION)
        self._after_discard(discard)
        return self._with(laid_aside=discard)

    def claimed(self, tricks: Sequence[int]) -> "State":
        """The deal ended here, with each seat's tricks in all. The dealer of four has the rest."""
        if not self._course.turn or self._course.turn.kind is not Kind.OPENING:
            self._course.expect(Kind.CARD)
        tricks = argument("tricks", tricks, tuple[int, ...])
        players = all_pass_players(self.rules) if self.is_all_pass else len(Seat)
        whole = (*tricks, TRICKS - sum(tricks))[:players]
        is_sound = sum(whole) == TRICKS and min(whole) >= 0 and not any(tricks[players:])
        if len(tricks) not in (len(Seat), self.rules.players) or not is_sound:
            raise InputError("Give the tricks of the three hands. They must add up to ten.")
        if any(final < taken for final, taken in zip(whole, self.tricks, strict=False)):
            raise InputError("A player cannot end with fewer tricks than he has taken already.")
        if whole[DEALER:] and whole[DEALER] > self.tricks[DEALER] + max(TALON - self._done, 0):
            raise InputError("The dealer can win only the first two tricks, with the talon.")
        return self._with(claim=whole)

    @property
    def score(self) -> Score | None:
        """The entries for the score sheet, once the deal is over.

        A half-whist that the first defender has not answered is taken to end the deal.
        """
        if self.turn and self.whists != (Whist.PASS, Whist.HALF):
            return None
        tricks, won = self.claim or self.tricks, self.won
        if not won:
            return settle_all_pass(self.rules, tricks)
        if not self.contract:
            return settle_concession(self.rules, won.contract, won.seat)
        calls = calls_of(self.whists)
        return settle(self.rules, self.contract, calls, tricks, won.seat, self.talon)

    def view(self, seat: Seat) -> "State":
        """The deal as this seat knows it, with all else unknown, and without the comments."""
        seat = seat if isinstance(seat, Seat) else argument("seat", seat, Seat)
        course, declarer = self._course, self.declarer
        # If declarer leads, he does so before the defence lays its cards down.
        waits = seat is declarer is Seat.FIRST and not self.played
        sees_defence = self.lies_open and not waits
        hands = tuple(
            hand if each is seat or (sees_defence and each is not declarer) else None
            for each, hand in zip(_SEATS, self.hands, strict=True)
        )
        talon = self.talon if declarer else (*self.turned, None, None)[:TALON]
        hidden: dict[str, Any] = {"hands": hands, "talon": talon, "comments": ()}
        if not declarer:
            table = course.table._replace(turned=self.turned[self._done :])
            course = course._replace(talon=self.turned, table=table)
        elif seat is not declarer and course.contract:
            course = course._replace(declaration=Declaration(NO_CARDS, course.contract))
            calls = len(self.auction.calls)
            hidden["acts"] = (*self.acts[:calls], course.declaration, *self.acts[calls + 1 :])
        elif seat is not declarer:
            hidden["laid_aside"] = NO_CARDS
        return self._with(**hidden, _course=course, _whereabouts=None)

    # Going back.

    def moments(self) -> Iterator["State"]:
        """The deal as it stood before each act, with the comments up to there."""
        moment = self._start()
        for done, act in enumerate(self.acts):
            yield moment._with(comments=tuple(each for each in self.comments if each[0] <= done))
            moment = moment.after(act)

    def until(self, acts: int) -> "State":
        """The deal after so many acts."""
        return [*self.moments()][acts] if acts < len(self.acts) else self

    def comment_at(self, acts: int) -> str:
        return " ".join(text for number, text in self.comments if number == acts)

    # What has happened so far.

    @property
    def auction(self) -> Auction:
        return self._course.auction

    @property
    def won(self) -> Bid | None:
        """The winning bid and its seat."""
        return self._course.won

    @property
    def is_all_pass(self) -> bool:
        return self._course.is_all_pass

    @property
    def declarer(self) -> Seat | None:
        return self.won.seat if self.won else None

    @property
    def contracts(self) -> tuple[Contract, ...]:
        """Those that declarer may name."""
        return open_to(self.won.contract) if self.won else ()

    @property
    def declaration(self) -> Declaration | None:
        return self._course.declaration

    @property
    def discard(self) -> Hand:
        return self.declaration.discard if self.declaration else self.laid_aside

    @property
    def contract(self) -> Contract | None:
        return self._course.contract

    @property
    def declared(self) -> tuple[Seat, Contract]:
        """Declarer and his contract, where there must be one."""
        if not (self.won and self.contract):
            raise InputError("Cards are played only after a contract is declared.")
        return self.won.seat, self.contract

    @property
    def whists(self) -> tuple[Whist, ...]:
        return self._course.whists

    @property
    def lone_whister(self) -> Seat | None:
        return self._course.lone_whister

    @property
    def opening(self) -> Opening | None:
        return self._course.opening

    @property
    def lies_open(self) -> bool:
        """The play has begun, with both defenders' cards face up."""
        turn = self._course.turn
        return self._course.lies_open and bool(self.played or (turn and turn.kind is Kind.CARD))

    @property
    def played(self) -> tuple[Card, ...]:
        return self._course.played

    @property
    def table(self) -> Table:
        """The trick under way, and the winners so far."""
        return self._course.table

    @property
    def to_play(self) -> Seat:
        """The hand from which the next card comes."""
        return _SEATS[self.table.turn]

    @property
    def tricks(self) -> tuple[int, ...]:
        """Those taken so far, by each seat and then by the dealer."""
        return tuple(map(self.table.winners.count, range(DEALER + 1)))

    @property
    def turned(self) -> tuple[Card, ...]:
        """The talon's cards that have set the suit of a trick of an all-pass."""
        return self._course.talon[: self._done + 1] if self._course.turns_talon else ()

    @property
    def awaits_talon(self) -> bool:
        """An all-pass cannot go on, since the talon's card for this trick is not known."""
        return self._course.turns_talon and len(self.turned) <= self._done < TALON

    def held(self, seat: Seat) -> Hand | None:
        """His cards now, if all of them are known. Declarer's include a discard that is not."""
        cards = [*(self.hands[seat - 1] or [None]), *(self.talon if seat == self.declarer else ())]
        if None in cards:
            return None
        return Hand({*filter(None, cards)}.difference(self.discard, self.played))

    def played_by(self, seat: Seat) -> tuple[Card, ...]:
        players = zip(self.played, self.table.players, strict=True)
        return tuple(card for card, player in players if player == seat - 1)

    @property
    def whereabouts(self) -> Whereabouts:
        """Where each card that has not been played can be."""
        if self._whereabouts is None:  # A view works this out only if it is asked.
            vars(self)["_whereabouts"] = self._replayed()._whereabouts
        assert self._whereabouts
        return self._whereabouts

    # The workings.

    _course: Course = field(init=False, repr=False, compare=False)
    _whereabouts: Whereabouts | None = field(init=False, repr=False, compare=False)

    @property
    def _done(self) -> int:
        return len(self.table.winners)

    def _with(self, **changes: object) -> "State":
        """A changed copy that is not checked."""
        state = object.__new__(State)
        vars(state).update(vars(self), **changes)
        return state

    def _start(self) -> "State":
        talon = tuple(filter(None, takewhile(bool, self.talon)))
        course = Course.begun(self.rules, talon, self.named, lies_open=self.agreed_open)
        whereabouts = Whereabouts.dealt(self.hands, self.talon)
        undone = {"acts": (), "claim": (), "laid_aside": NO_CARDS}
        return self._with(**undone, _course=course, _whereabouts=whereabouts)

    def _replayed(self) -> "State":
        state = self._start()
        for act in self.acts:
            state = state.after(act)
        return state

    def _legal_cards(self) -> tuple[Card, ...]:
        table, whereabouts = self.table, self.whereabouts
        cards = () if self.awaits_talon else cards_in(whereabouts.may_hold[table.turn])
        if whereabouts.is_known(table.turn):
            return tuple(playable(cards, table.laid, table.trump))
        return tuple(
            card
            for card in cards
            if whereabouts.after_card(
                table.turn, card, table.after(card).voids[table.turn]
            ).are_possible
        )

    def _after_discard(self, discard: Hand) -> Whereabouts:
        assert self.declarer
        if len(discard := argument("discard", discard, Hand)) not in (0, TALON):
            raise InputError("The discard is two cards; this one has {n}.", n=len(discard))
        twelve = self.whereabouts.after_discard(self.declarer - 1, NO_CARDS)
        for card in discard:
            if not BIT_OF[card] & twelve.may_hold[self.declarer - 1]:
                raise InputError("{card} is not among declarer’s twelve cards.", card=card)
        if not (after := self.whereabouts.after_discard(self.declarer - 1, discard)).are_possible:
            raise InputError("The discard cannot have come from his hand and the talon.")
        return after

    def _after_card(self, card: Card, then: Table) -> Whereabouts:
        player, before = self.table.turn, self.whereabouts
        if self.awaits_talon:
            raise InputError(
                "Name the talon’s card that sets the suit of trick {n}.", n=self._done + 1
            )
        if not BIT_OF.get(card, 0) & before.may_hold[player]:
            raise self._not_held(card)
        after = before.after_card(player, card, then.voids[player])
        facts = {"card": card, "n": len(self.played) + 1, "seat": player + 1}
        if before.is_known(player) and not after.is_known(player):
            raise InputError(
                "{card} cannot be played as card {n}: hand {seat} must follow suit, or else ruff.",
                **facts,
            )
        if not before.is_known(player) and not after.are_possible:
            raise InputError(
                "{card} cannot be played as card {n}: hand {seat} must still hold a card "
                "that follows suit or ruffs.",
                **facts,
            )
        return after

    def _not_held(self, card: Card) -> InputError:
        facts = {"card": card, "n": len(self.played) + 1, "seat": int(self.to_play)}
        if card in self.played:
            return InputError("{card} has been played.", card=card)
        if card in self.discard:
            return InputError("{card} cannot be played: it is in the discard.", card=card)
        if card in self.talon and not self.declarer:
            return InputError("{card} is the talon’s. List only the players’ cards.", card=card)
        if card.suit in self.table.voids[self.table.turn]:
            return InputError(
                "{card} cannot be played as card {n}: hand {seat} has shown a void in its suit.",
                **facts,
            )
        return InputError(
            "{card} cannot be played as card {n}: hand {seat} is on turn, and lacks it.", **facts
        )
