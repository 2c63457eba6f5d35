"""Reads records. The lines of a deal may come in any order; they are taken in that of the game."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from cardprob.core.encodings import decode
from cardprob.core.errors import InputError
from cardprob.core.text import tidy
from cardprob.preferans.rules.acts import CONCESSION, Declaration
from cardprob.preferans.rules.auction import Bid
from cardprob.preferans.notation.calls import read_auction
from cardprob.preferans.rules.contracts import MISERE, Seat
from cardprob.preferans.notation import (
    read_cards,
    read_contract,
    read_loose_cards,
    read_play,
    read_seat,
    read_turned,
)
from cardprob.preferans.rules.pack import PACK, TALON, Hand, check_ten
from cardprob.preferans.notation.records.cutting import cut
from cardprob.preferans.notation.house import read_house
from cardprob.preferans.notation.records.keys import HANDS, Line, at_line, lines_of, not_keyed
from cardprob.preferans.notation.records.record import Record
from cardprob.preferans.rules.house import convention_of
from cardprob.preferans.rules.whisting import is_checked
from cardprob.preferans.rules.house import lowest_bid
from cardprob.preferans.rules.whisting import check_whists
from cardprob.preferans.rules.whisting import has_choice
from cardprob.preferans.notation.whists import read_whists

MOST_BYTES, MOST_RECORDS = 400_000, 100

_OPEN = r"\b(open(ly)?|в ?светлую|л[её]жа)\b"
_CLOSED = r"\b(closed|в ?т[её]мную|стоя)\b"
_ALL_PASS = r"all[ -]?pass|распас(ы|овка)?"
_CONCEDED = r"conceded?|без тр[её]х|без 3"


class Refused(NamedTuple):
    """A deal that cannot be read: the cause, and its lines as they were written."""

    fault: InputError
    text: str


class Evening(NamedTuple):
    """The deals of a file in their order, with those that cannot be read."""

    title: str
    deals: tuple[Record | Refused, ...]


def read_records(text: str | bytes) -> tuple[Record, ...]:
    """The deals of a text or a file, which must all be sound.

    >>> hands = "first: AQ97.KQ8.A.J9", "second: K8.AJ97.KT8.8", "third: JT.T.QJ97.KQT"
    >>> (record,) = read_records("\\n".join([*hands, "торговля: пас 6♣ пас"]))
    >>> print(*record.talon, *record.turn)
    Ah 7h declaration 2
    """
    return tuple(map(sound, read_evening(text).deals))


def sound(deal: Record | Refused) -> Record:
    """The deal itself. One that was refused raises its fault."""
    if isinstance(deal, Refused):
        raise deal.fault
    return deal


def read_evening(text: str | bytes) -> Evening:
    """The deals of a text or a file. Rules hold until a later deal names others."""
    if not isinstance(text, str | bytes):
        raise InputError("A text is needed, not {kind}.", kind=type(text).__name__)
    if len(text) > MOST_BYTES:
        raise InputError("Records can be up to {n} kB long.", n=MOST_BYTES // 1000)
    title, cut_deals = cut(lines_of(text if isinstance(text, str) else decode(text)))
    if not cut_deals:
        raise InputError("There is no deal here. A record begins with the three hands.")
    if len(cut_deals) > MOST_RECORDS:
        raise InputError("A file can hold up to {n} deals.", n=MOST_RECORDS)
    deals: list[Record | Refused] = []
    in_force = None
    for lines in cut_deals:
        in_force = next((line for line in lines if line.key == "rules" and line.text), in_force)
        try:
            deals.append(_Reader(lines, in_force).read())
        except InputError as fault:
            deals.append(Refused(fault, "".join(f"{line.source}\n" for line in lines)))
    return Evening(title, tuple(deals))


class _Reader:
    def __init__(self, lines: list[Line], in_force: Line | None) -> None:
        """`in_force` is the latest line of rules, in this deal or an earlier one."""
        self._lines, self._in_force, self._record = lines, in_force, Record((), ())
        self._keys = {line.key for line in lines if line.text}
        self._acts: dict[int, int] = {}  # Those done by the end of each line.

    def read(self) -> Record:
        self._check_lines()
        if self._in_force:
            try:
                self._record = replace(self._record, rules=read_house(self._in_force.text))
            except InputError as error:
                raise at_line(self._in_force.number, error) from None
        self._take("rules", lambda _: self._record)
        for key in HANDS:
            if key not in self._keys:
                fault = InputError("The deal lacks hand {n}.", n=HANDS.index(key) + 1)
                raise at_line(next(line.number for line in self._lines if line.key), fault)
            self._take(key, self._hand)
        rest = Hand({*PACK}.difference(*self._record.hands))
        self._record = replace(self._record, talon=tuple(rest), names=self._bracketed_names())
        self._take("title", lambda text: replace(self._record, title=text))
        self._take("date", lambda text: replace(self._record, date=text))
        for key in (
            "names",
            "talon",
            "auction",
            "declarer",
            "discard",
            "contract",
            "whists",
            "play",
        ):
            self._take(key, getattr(self, f"_{key}"))
        return replace(self._record, comments=self._comments())

    def _check_lines(self) -> None:
        for line in self._lines:
            if line.fault:
                raise at_line(line.number, line.fault)
        if self._keys.isdisjoint(HANDS):
            first = next(line for line in self._lines if line.key)
            fault = InputError("No hands go with this line. A repeated key begins a new deal.")
            raise at_line(first.number, not_keyed() if first.bare else fault)

    def _take(self, key: str, read: Callable[[str], Record]) -> None:
        lines = [line for line in self._lines if line.key == key and line.text]
        for line in lines:
            try:
                if line is not lines[0] and key != "play":
                    raise InputError("The deal already has a line with this key.")
                self._record = read(line.text)
            except InputError as fault:
                raise at_line(line.number, fault) from None
            # A comment on the discard is one on the declaration.
            waits = key == "discard" and not self._record.declaration
            self._acts[line.number] = len(self._record.acts) + waits

    def _comments(self) -> tuple[tuple[int, str], ...]:
        """One on a line of its own goes with the line above."""
        comments, acts, most = [], 0, len(self._record.acts)
        for line in self._lines:
            acts = self._acts.get(line.number, acts)
            comments += [(min(acts, most), line.comment)] * bool(line.comment)
        return tuple(sorted(comments, key=lambda comment: comment[0]))

    def _bracketed_names(self) -> tuple[str, ...]:
        names = {line.key: line.name for line in self._lines if line.key in HANDS}
        return tuple(names[key].replace(",", " ") for key in HANDS) if any(names.values()) else ()

    def _hand(self, text: str) -> Record:
        reading = read_cards(text)
        if reading.low_cards:
            raise InputError("In an open deal every card is named: write no x.")
        check_ten(reading.cards)
        hands = *self._record.hands, reading.cards
        Hand(card for hand in hands for card in hand)  # Refuses a card that is dealt twice.
        return replace(self._record, hands=hands)

    def _names(self, text: str) -> Record:
        names = tuple(name.strip() for name in re.split("[,;]", text))
        if len(names) == self._record.rules.players + 1 == len(Seat) + 1:
            raise InputError("There are four names, but the rules are for three players.")
        if not len(Seat) <= len(names) <= self._record.rules.players:
            raise InputError("Give the players’ names from first hand on, parted by commas.")
        return replace(self._record, names=names)

    def _talon(self, text: str) -> Record:
        rest = Hand(self._record.talon)
        if read_loose_cards(text) != rest:
            raise InputError(
                "The three hands leave {card} and {other} for the talon.",
                **dict(zip(("card", "other"), rest, strict=True)),
            )
        # Their order matters only in an all-pass.
        try:
            turned = read_turned(text)
        except InputError:
            self._keys.remove("talon")
            return self._record
        return replace(self._record, talon=turned)

    def _auction(self, text: str) -> Record:
        text = "pass pass pass" if re.fullmatch(_ALL_PASS, tidy(text), re.IGNORECASE) else text
        return reduce(Record.after, read_auction(text, self._record.rules).calls, self._record)

    def _declarer(self, text: str) -> Record:
        record, seat = self._record, _seat_of(text, self._record.names[: len(Seat)])
        if record.calls and record.declarer is not seat:
            raise InputError("The calls do not make hand {n} declarer.", n=int(seat))
        return (
            record if record.calls else replace(record, named=Bid(seat, lowest_bid(record.rules)))
        )

    def _discard(self, text: str) -> Record:
        if len(discard := read_loose_cards(text)) != TALON:
            raise InputError("The discard is two cards; this one has {n}.", n=len(discard))
        won = self._record.won
        if won and won.contract == MISERE and "contract" not in self._keys:
            return self._record.after(Declaration(discard, MISERE))
        return self._record.discarding(discard)

    def _contract(self, text: str) -> Record:
        if re.fullmatch(_ALL_PASS, tidy(text), re.IGNORECASE) and not self._record.declarer:
            return self._record if self._record.calls else self._auction(text)
        if re.fullmatch(_CONCEDED, tidy(text), re.IGNORECASE):
            return self._record.after(CONCESSION)
        record, contract = self._record, read_contract(text)
        if record.named and contract == MISERE:  # Only a bid of misère leads to one.
            record = replace(record, named=Bid(record.named.seat, MISERE))
            if not record.discard:
                return record
        return record.after(Declaration(record.discard, contract))

    def _whists(self, text: str) -> Record:
        text, opened = re.subn(_OPEN, "", tidy(text), flags=re.IGNORECASE)
        whists = read_whists(re.sub(rf"{_CLOSED}|[()]", " ", text, flags=re.IGNORECASE))
        record = replace(self._record, lies_open=bool(opened))
        if not record.contract or has_choice(record.rules, record.contract):
            return reduce(Record.after, whists, record)
        if not is_checked(record.rules, record.contract):
            check_whists(record.rules, record.contract, whists)
        return record

    def _play(self, text: str) -> Record:
        record = self._record
        is_all_pass = record.calls and not (record.declarer or record.auction.turn)
        if (
            is_all_pass
            and convention_of(record.rules).talon_sets_suit
            and "talon" not in self._keys
        ):
            raise InputError("An all-pass needs the talon’s cards as turned, as in “talon: Ks 7d”.")
        return reduce(Record.after, read_play(re.sub(r"[/|\-–—]", " ", text)), record)


def _seat_of(text: str, names: tuple[str, ...]) -> Seat:
    """By a hand's number, or by a player's name in any case."""
    for spelt in (str, lambda name: tidy(name).casefold().replace("ё", "е")):
        if (known := [*map(spelt, names)]).count(spelt(text)) == 1:
            return Seat(known.index(spelt(text)) + 1)
    return read_seat(text)
