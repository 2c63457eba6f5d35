"""A deal on the table, and where the reader is in it. Every change gives a new value."""

from collections import defaultdict, deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, reduce
from itertools import starmap
from typing import Any

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.preferans import Declaration, Hand, Kind, Seat, State
from cardprob.preferans.rules import PACK, TRICKS, Act, Turn

MOST_DEALS = 1_000_000  # The page numbers its own deals below this.


class Mode(StrEnum):
    FOLLOW = "follow"
    PLAY = "play"
    STUDY = "study"


@dataclass(frozen=True)
class Sitting:
    """The moment shown is `record` after `at` acts, or after all of them, and then after `line`."""

    record: State
    mode: Mode
    seat: Seat
    at: int | None = None
    line: tuple[Act, ...] = ()  # A side line, in study.
    number: int | None = None  # Of a deal that the page has dealt.
    evening: str = ""  # The key of the score sheet that the deal belongs to.
    index: int | None = None  # Its place there, if it has been written down already.
    sits_out: bool = False  # He is the dealer of four, and only watches.
    match_deals: int = 0  # The length of the duplicate match that the deal belongs to.

    @property
    def is_strict(self) -> bool:
        """In a match there is no advice, and no act can be taken back."""
        return bool(self.match_deals) and self.mode is Mode.PLAY

    @property
    def place_in_match(self) -> int | None:
        """The last two digits of a deal's number say which deal of its match it is."""
        return self.number % 100 if self.number and self.match_deals else None

    @cached_property
    def moment(self) -> State:
        fork = self.record if self.at is None else self.record.until(self.at)
        return reduce(State.after, self.line, fork)

    @property
    def is_at_end(self) -> bool:
        return self.at is None

    @property
    def is_readers_turn(self) -> bool:
        return bool(self.moment.turn and self.moment.turn.seat is self.seat and not self.sits_out)

    def going_to(self, acts: int) -> "Sitting":
        """The moment after so many acts, of the side line while they reach into it."""
        acts = max(acts, 0)
        if self.line and self.at is not None and acts > self.at:
            return replace(self, line=self.line[: acts - self.at])
        return replace(self, at=acts if acts < len(self.record.acts) else None, line=())

    def after(self, act: Act) -> "Sitting":
        """In the past, another act corrects a real deal, replays a game, or opens a side line."""
        moment = self.moment.after(act)
        if self.at is None:
            return self.holding(moment)
        if not self.line and act == self.record.acts[self.at]:
            return self.going_to(self.at + 1)
        if self.mode is Mode.STUDY:
            return replace(self, line=(*self.line, act))
        if self.is_strict:
            raise InputError("In a match no act can be taken back.")
        if self.mode is Mode.PLAY:
            return replace(self, record=moment, at=None)
        corrected = _resumed(moment, _later_acts(self.record, self.at, act), self.record)
        return replace(self, record=corrected, at=None)._forced()

    def holding(self, record: State) -> "Sitting":
        """At the end of this record."""
        return replace(self, record=_completed(record), at=None, line=())._forced()

    def changed(self, **cards_or_rules: Any) -> "Sitting":  # noqa: ANN401
        """With other cards or other rules. The acts stay as far as they are legal."""
        record = self.record
        bare = replace(record, acts=(), claim=(), laid_aside=Hand(), **cards_or_rules)
        return self.holding(_resumed(_with_the_rest(bare), _turns(record), record))

    def loses_acts_of(self, earlier: "Sitting") -> bool:
        """Something that the reader entered is not in this record any more."""
        old, new = earlier.record, self.record
        known = zip((*old.hands, *old.talon), (*new.hands, *new.talon), strict=True)
        changes_cards = any(before not in (None, now) for before, now in known)
        pairs = zip(old.acts, new.acts, strict=False)
        changes_acts = len(new.acts) < len(old.acts) or not all(starmap(_is_still, pairs))
        return changes_cards or changes_acts or bool(old.claim and not new.claim)

    def _forced(self) -> "Sitting":
        """A known hand's only card plays itself. In a game it first waits for the eye."""
        card = only_card(self.record)
        return self if self.mode is Mode.PLAY or not card else self.holding(self.record.after(card))


def only_card(state: State) -> Card | None:
    if not (state.turn and state.turn.kind is Kind.CARD and state.hands[state.to_play - 1]):
        return None
    (card, *others) = (*state.legal_acts(), None)
    return card if isinstance(card, Card) and len(others) == 1 else None


def last_decision(sitting: Sitting) -> tuple[State, Act] | None:
    """The reader's last act that was not his only card, and the moment before it."""
    for moment, act in reversed([*zip(sitting.record.moments(), sitting.record.acts, strict=True)]):
        if moment.turn and moment.turn.seat is sitting.seat and not only_card(moment):
            return moment, act
    return None


def next_act(sitting: Sitting) -> tuple[Act, ...]:
    """The one that the record has at this moment, if it has one."""
    return () if sitting.at is None or sitting.line else sitting.record.acts[sitting.at :][:1]


def _is_still(old: Act, new: Act) -> bool:
    """A declaration whose discard has come to light is the same one."""
    return old == new or (isinstance(new, Declaration) and old == new._replace(discard=Hand()))


def _whose(state: State) -> Turn | None:
    """As `turn`, but a card is that of the hand which holds it."""
    turn = state.turn
    return Turn(Kind.CARD, state.to_play) if turn and turn.kind is Kind.CARD else turn


def _turns(record: State) -> list[tuple[Turn | None, Act]]:
    return [*zip(map(_whose, record.moments()), record.acts, strict=True)]


def _later_acts(record: State, at: int, instead: Act) -> list[tuple[Turn | None, Act]]:
    """If he played the new card later on, the two change places."""
    old = record.acts[at]
    turns = _turns(record)[at + 1 :]
    return [(turn, old if act == instead and isinstance(act, Card) else act) for turn, act in turns]


def _resumed(state: State, later: Iterable[tuple[Turn | None, Act]], original: State) -> State:
    """Each player goes on with his own acts in their order, until one of them cannot be made."""
    waiting: dict[Turn | None, deque[Act]] = defaultdict(deque)
    for turn, act in later:
        waiting[turn].append(act)
    with suppress(InputError):
        while own := waiting[_whose(state)]:
            state = state.after(own.popleft())
        state = state.claimed(original.claim) if original.claim else state
    comments = tuple(each for each in original.comments if each[0] <= len(state.acts))
    return replace(state, comments=comments)


def _with_the_rest(state: State) -> State:
    """The cards that are left over make the one unknown hand, or the talon."""
    known = {*(card for hand in state.hands for card in hand or ()), *filter(None, state.talon)}
    rest = [card for card in PACK if card not in known]
    if None not in state.hands and rest:
        cards = iter(rest)
        return replace(state, talon=tuple(card or next(cards) for card in state.talon))
    if len(rest) == TRICKS and None not in state.talon:
        return replace(state, hands=tuple(hand or Hand(rest) for hand in state.hands))
    return state


def _completed(record: State) -> State:
    """Once every card has fallen, all the hands and the discard are known."""
    if len(record.played) < TRICKS * len(Seat) or (None not in record.hands and record.discard):
        return record
    unplayed = Hand(PACK) - Hand(record.played)
    if not record.won:
        hands = tuple(Hand(record.played_by(seat)) for seat in Seat)
        return _with_the_rest(replace(record, hands=hands))
    if None in record.talon:
        return record
    talon, calls = Hand(filter(None, record.talon)), len(record.auction.calls)
    hands = tuple(
        (Hand(record.played_by(seat)) | unplayed) - talon
        if seat is record.declarer
        else Hand(record.played_by(seat))
        for seat in Seat
    )
    assert record.declaration
    declared = record.declaration._replace(discard=unplayed)
    acts = (*record.acts[:calls], declared, *record.acts[calls + 1 :])
    return replace(record, hands=hands, acts=acts)
