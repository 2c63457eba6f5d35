"""What one seat knows at any moment of a deal. Every decision starts from such a value."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.preferans.rules.auction import Auction, Bid
from cardprob.preferans.rules.contracts import MISERE, Contract, Seat, open_to
from cardprob.preferans.odds.events import Event
from cardprob.preferans.rules.pack import NO_CARDS, PACK, TALON, TRICKS, Hand, check_ten, check_twelve
from cardprob.preferans.rules.play import Table, playable
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.house import convention_of
from cardprob.preferans.rules.house import lowest_bid
from cardprob.preferans.rules.whisting import Whist, check_whists, speaker


@dataclass(frozen=True)
class Situation:
    """It refuses what cannot have happened. What the player was not told is left out.

    `hand` is his ten cards as dealt, or all twelve once he has won the talon.
    `won` says who won the bidding; it need not be given if `auction` runs to its end.
    After three passes, `turned` has the talon's cards in the order in which they set the suit.
    `whists` are the defenders' calls so far. `shown` is the ten cards of the `open_seat`.
    """

    seat: Seat
    hand: Hand
    rules: Rules = field(default_factory=Rules)
    given: Event | None = None
    auction: Auction = field(default_factory=Auction)
    won: Bid | None = None
    talon: Hand = NO_CARDS
    discard: Hand = NO_CARDS
    contract: Contract | None = None
    played: tuple[Card, ...] = ()
    turned: tuple[Card, ...] = ()
    whists: tuple[Whist, ...] = ()
    shown: Hand = NO_CARDS

    def __post_init__(self) -> None:
        self._check_bidding()
        self._check_cards()
        self._check_contract()
        self._check_turned()
        self._check_defence()
        self.table  # noqa: B018  (Playing the cards through checks them.)

    @property
    def declarer(self) -> Seat | None:
        return self.won.seat if self.won else None

    @property
    def declared(self) -> tuple[Seat, Contract]:
        if not (self.won and self.contract):
            raise InputError("Cards are played only after a contract is declared.")
        return self.won.seat, self.contract

    @property
    def is_all_pass(self) -> bool:
        return self.auction.turn is None and self.won is None

    @property
    def contracts(self) -> tuple[Contract, ...]:
        """Those that declarer may name."""
        return open_to(self.won.contract) if self.won else ()

    @property
    def held(self) -> Hand:
        """His cards now."""
        return self.hand - self.discard - Hand(self.played)

    @property
    def shown_now(self) -> Hand:
        return self.shown - Hand(self.played)

    @property
    def unseen(self) -> Hand:
        return Hand({*PACK}.difference(self.hand, self.talon, self.shown, self.turned, self.played))

    @staticmethod
    def open_seat(seat: Seat, declarer: Seat) -> Seat:
        """Whose cards are named when the defence lies open: the partner's, or declarer's left's."""
        return next(s for s in (speaker(declarer, 0), speaker(declarer, 1)) if s is not seat)

    def shown_by(self, seat: Seat) -> Hand:
        is_open = self.declarer and seat is self.open_seat(self.seat, self.declarer)
        return self.shown if is_open else NO_CARDS

    def played_by(self, seat: Seat) -> tuple[Card, ...]:
        return tuple(self._empty_table.played_by(self.played)[seat - 1])

    @property
    def _empty_table(self) -> Table:
        trump = self.contract.game.trump if self.contract else None
        dealer_plays = self.is_all_pass and self.rules.players > len(Seat)
        return Table(trump, turn=0, turned=self.turned, dealer_plays=dealer_plays)

    @cached_property
    def table(self) -> Table:
        """Its players are numbered from first hand."""
        table, held = self._empty_table, list(self.hand - self.discard)
        others: dict[int, list[Card]] = {seat - 1: [] for seat in Seat if seat is not self.seat}
        Hand(self.played)  # Refuses a card that is played twice.
        if len(self.played) > TRICKS * len(Seat):
            raise InputError("Nothing more can be played in this deal.")
        for number, card in enumerate(self.played, start=1):
            facts = {"card": card, "n": number, "seat": table.turn + 1}
            if table.turn in others:
                self._check_their_card(table, card, facts)
                others[table.turn].append(card)
            else:
                _check_own_card(table, card, held, facts)
                held.remove(card)
            table = table.after(card)
            if not self._rest_can_lie(table, others):
                raise InputError(
                    "{card} cannot be played as card {n}: hand {seat} must still hold a card "
                    "that follows suit or ruffs.",
                    **facts,
                )
        return table

    def _check_their_card(self, table: Table, card: Card, facts: dict[str, object]) -> None:
        if card in self.hand:
            raise InputError(
                "{card} cannot be played as card {n}: it is yours, and hand {seat} is on turn.",
                **facts,
            )
        if card.suit in table.voids[table.turn]:
            raise InputError(
                "{card} cannot be played as card {n}: hand {seat} has shown a void in its suit.",
                **facts,
            )
        if not self._may_hold(table, table.turn, card):
            raise InputError(
                "{card} cannot be played as card {n}: hand {seat} is on turn, and it was seen "
                "elsewhere.",
                **facts,
            )

    def _may_hold(self, table: Table, player: int, card: Card) -> bool:
        """Another player, by what has been seen."""
        declarers = card in self.talon and self.declarer != player + 1
        misplaced = (card in self.shown) != bool(self.shown_by(Seat(player + 1)))
        elsewhere = card in self.hand or card in self.turned or declarers or misplaced
        return not (elsewhere or card.suit in table.voids[player])

    def _rest_can_lie(self, table: Table, others: dict[int, list[Card]]) -> bool:
        """Can the other two hands be filled from the cards that are left, given their voids?"""
        rest = set(PACK).difference(self.hand, *others.values())
        homes = [[p for p in others if self._may_hold(table, p, card)] for card in rest]
        # By Hall's theorem, it is enough that each group of hands has cards enough to draw on.
        return all(
            sum(TRICKS - len(others[player]) for player in group)
            <= sum(not set(group).isdisjoint(home) for home in homes)
            for group in (*product(others), tuple(others))
        )

    def _check_bidding(self) -> None:
        if self.auction.rules != self.rules:
            object.__setattr__(self, "auction", replace(self.auction, rules=self.rules))
        if self.won is None:
            object.__setattr__(self, "won", self.auction.winner)
        elif self.auction.calls and self.auction.winner != self.won:
            raise InputError(
                "The calls do not end in a winning bid of {bid}.", bid=self.won.contract
            )

    def _check_cards(self) -> None:
        declares = self.declarer is self.seat
        if declares:
            check_twelve(self.hand)
        else:
            check_ten(self.hand)
        if self.talon and len(self.talon) != TALON:
            raise InputError("The talon is two cards; this one has {n}.", n=len(self.talon))
        if self.discard and not declares:
            raise InputError("Only declarer knows the discard.")
        if (self.discard or (declares and self.played)) and len(self.discard) != TALON:
            raise InputError("The discard is two cards; this one has {n}.", n=len(self.discard))
        for card in (*self.talon, *self.turned, *self.discard):
            if declares and card not in self.hand:
                raise InputError("{card} is not among your twelve cards.", card=card)
            if not declares and card in self.hand:
                raise InputError("{card} is your own card.", card=card)

    def _check_contract(self) -> None:
        if self.contract and not self.won:
            raise InputError("Nobody has won the bidding, so there is no contract.")
        if self.contract and self.won and self.contract not in self.contracts:
            raise InputError(
                "{contract} cannot be declared after a bid of {bid}.",
                contract=self.contract,
                bid=self.won.contract,
            )
        if self.played and not (self.contract or self.is_all_pass):
            raise InputError("Cards are played only after a contract is declared.")

    def _check_defence(self) -> None:
        if self.whists:
            check_whists(self.rules, self.declared[1], self.whists)
        if self.shown and len(self.shown) != TRICKS:
            raise InputError("The open hand has ten cards; this one has {n}.", n=len(self.shown))
        for card in self.shown:
            if card in self.hand or card in self.talon:
                raise InputError("{card} is in the open hand and elsewhere too.", card=card)

    def _check_turned(self) -> None:
        sets_suit = self.is_all_pass and convention_of(self.rules).talon_sets_suit
        if self.turned and not sets_suit:
            raise InputError(
                "The talon stays closed here: it is turned only in an all-pass where it sets "
                "the suit."
            )
        if (count := len(Hand(self.turned))) > TALON:
            raise InputError("The talon is two cards; this one has {n}.", n=count)
        if sets_suit and count < TALON and len(self.played) > count * len(Seat):
            raise InputError("Name the talon’s card that sets the suit of trick {n}.", n=count + 1)


def _check_own_card(table: Table, card: Card, held: list[Card], facts: dict[str, object]) -> None:
    if card not in held:
        raise InputError(
            "{card} cannot be played as card {n}: you are on turn, and do not hold it.", **facts
        )
    if card not in playable(held, table.laid, table.trump):
        raise InputError(
            "{card} cannot be played as card {n}: you must follow suit, or else ruff.", **facts
        )


def winning_bid(auction: Auction, declarer: Seat, contract: Contract | None, rules: Rules) -> Bid:
    """Without the calls, the lowest that he can have won with."""
    if not auction.calls:
        return Bid(declarer, MISERE if contract == MISERE else lowest_bid(rules))
    if not (won := replace(auction, rules=rules).winner):
        raise InputError("The calls do not end in a winning bid. Give them all, to the last pass.")
    if won.seat is not declarer:
        raise InputError(
            "By these calls hand {n} is declarer, not hand {other}.",
            n=int(won.seat),
            other=int(declarer),
        )
    return won
