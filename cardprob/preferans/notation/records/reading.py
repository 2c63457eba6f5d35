"""Reads records. The lines of a deal may come in any order; they are taken in that of the game."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from itertools import groupby
from typing import NamedTuple

from cardprob.core.cards import Card
from cardprob.core.encodings import decode
from cardprob.core.errors import InputError
from cardprob.core.numbers import read_whole
from cardprob.core.text import tidy
from cardprob.preferans.notation import (
    read_cards,
    read_contract,
    read_loose_cards,
    read_play,
    read_seat,
    read_turned,
)
from cardprob.preferans.notation.calls import CONCEDED, read_auction
from cardprob.preferans.notation.house import read_house
from cardprob.preferans.notation.records.cutting import cut
from cardprob.preferans.notation.records.heading import is_versioned, read_heading
from cardprob.preferans.notation.records.keys import (
    HANDS,
    UNKNOWN,
    Line,
    at_line,
    lines_of,
    make_a_deal,
    not_keyed,
)
from cardprob.preferans.notation.whists import read_whists, take_opening
from cardprob.preferans.rules.acts import CONCESSION, Declaration, Kind
from cardprob.preferans.rules.auction import Bid, winning_bid
from cardprob.preferans.rules.contracts import MISERE, Seat
from cardprob.preferans.rules.house import convention_of, lowest_bid
from cardprob.preferans.rules.pack import NO_CARDS, PACK, TALON, Hand
from cardprob.preferans.rules.sheet import MOST_SHEET_DEALS, Sheet
from cardprob.preferans.rules.sheet import Refused as Refused
from cardprob.preferans.rules.state import State
from cardprob.preferans.rules.whisting import Opening, check_whists, has_choice, is_checked

MOST_BYTES, MOST_RECORDS = 400_000, 100

_COURSE = ("auction", "declarer", "discard", "contract", "whists", "play", "tricks")
_ALL_PASS = r"all[ -]?pass|распас(ы|овка)?"


class Evening(NamedTuple):
    """The deals of a file in their order, with those that cannot be read."""

    title: str
    deals: tuple[State | Refused, ...]


def read_records(text: str | bytes) -> tuple[State, ...]:
    """The deals of a text or a file, which must all be sound.

    >>> hands = "first: AQ97.KQ8.A.J9", "second: K8.AJ97.KT8.8", "third: JT.T.QJ97.KQT"
    >>> (record,) = read_records("\\n".join([*hands, "торговля: пас 6♣ пас"]))
    >>> print(*record.talon, *record.turn)
    Ah 7h declaration 2
    """
    return tuple(map(sound, read_evening(text).deals))


def sound(deal: State | Refused) -> State:
    """The deal itself. One that was refused raises its fault."""
    if isinstance(deal, Refused):
        raise deal.fault
    return deal


def read_evening(text: str | bytes) -> Evening:
    """The deals of a text or a file. Rules hold until a later deal names others."""
    if not (found := read_file(text)).deals:
        raise _no_deal()
    return Evening(found.title, found.deals)


def read_file(text: str | bytes) -> Sheet | Evening:
    """An evening's record is a sheet. Any other file is only its deals."""
    if not isinstance(text, str | bytes):
        raise InputError("A text is needed, not {kind}.", kind=type(text).__name__)
    if len(text) > MOST_BYTES:
        raise InputError("Records can be up to {n} kB long.", n=MOST_BYTES // 1000)
    lines = [*lines_of(text if isinstance(text, str) else decode(text))]
    return _sheet(lines) if is_versioned(lines) else _deals(lines)


def _deals(all_lines: list[Line | None]) -> Evening:
    title, cut_deals = cut(all_lines)
    if not cut_deals:
        raise _no_deal()
    if len(cut_deals) > MOST_RECORDS:
        raise InputError("A file can hold up to {n} deals.", n=MOST_RECORDS)
    deals: list[State | Refused] = []
    in_force = None
    for lines in cut_deals:
        in_force = next((line for line in lines if line.key == "rules" and line.text), in_force)
        deals.append(_deal(lines, in_force, State()))
    return Evening(title, tuple(deals))


def _sheet(all_lines: list[Line | None]) -> Sheet:
    """Only a ruler ends a deal here. One without names or rules has those that are due."""
    between_rulers = ([*filter(None, lines)] for _, lines in groupby(all_lines, bool))
    heading, *sections = (s for s in between_rulers if any(line.body or line.fault for line in s))
    if len(sections) > MOST_SHEET_DEALS:
        raise InputError("A score sheet holds up to {n} deals.", n=MOST_SHEET_DEALS)
    sheet, deals = read_heading(heading), []
    place = sheet.next
    for lines in sections:
        own = next((line for line in lines if line.key == "rules" and line.text), None)
        deals.append(deal := _deal(lines, own, State(rules=place.rules, names=place.names)))
        place = sheet.place_after(place, deal)
    return replace(sheet, deals=tuple(deals))


def _no_deal() -> InputError:
    return InputError("There is no deal here. A record begins with the three hands.")


def _deal(lines: list[Line], in_force: Line | None, blank: State) -> State | Refused:
    try:
        return _Reader(lines, in_force, blank).read()
    except InputError as fault:
        sources = {line.number: f"{line.source}\n" for line in lines}
        return Refused(fault, "".join(sources.values()))


class _Reader:
    def __init__(self, lines: list[Line], in_force: Line | None, blank: State) -> None:
        """`in_force` is the latest line of rules, in this deal or an earlier one."""
        self._lines, self._in_force, self._record = lines, in_force, blank
        self._keys = {line.key for line in lines if line.text}
        self._acts: dict[int, int] = {}  # Those done by the end of each line.

    def read(self) -> State:
        self._check_lines()
        if self._in_force:
            try:
                self._record = replace(self._record, rules=read_house(self._in_force.text))
            except InputError as error:
                raise at_line(self._in_force.number, error) from None
        self._take("rules", lambda _: self._record)
        for key in HANDS:
            if key not in self._keys and "tricks" not in self._keys:
                fault = InputError("The deal lacks hand {n}.", n=HANDS.index(key) + 1)
                raise at_line(next(line.number for line in self._lines if line.key), fault)
            self._take(key, partial(self._hand, HANDS.index(key)))
        if None not in self._record.hands:
            rest = Hand({*PACK}.difference(*filter(None, self._record.hands)))
            self._record = replace(self._record, talon=tuple(rest))
        self._record = replace(self._record, names=self._bracketed_names() or self._record.names)
        self._take("title", lambda text: replace(self._record, title=text))
        self._take("date", lambda text: replace(self._record, date=text))
        for key in ("names", "talon", *_COURSE):
            self._take(key, getattr(self, f"_{key}"))
        comments = self._comments()
        return replace(self._record, comments=comments) if comments else self._record

    def _check_lines(self) -> None:
        for line in self._lines:
            if line.fault:
                raise at_line(line.number, line.fault)
        if not make_a_deal(self._keys):
            first = next(line for line in self._lines if line.key)
            fault = InputError("No hands go with this line. A repeated key begins a new deal.")
            raise at_line(first.number, not_keyed() if first.bare else fault)

    def _take(self, key: str, read: Callable[[str], State]) -> None:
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
            # And one on the whists is on the last call, not on the choice of open or closed play.
            opens = key == "whists" and bool(self._record.opening)
            self._acts[line.number] = len(self._record.acts) + waits - opens

    def _comments(self) -> tuple[tuple[int, str], ...]:
        """One on a line of its own goes with the line above."""
        comments, acts, most = [], 0, len(self._record.acts)
        for line in self._lines:
            acts = self._acts.get(line.number, acts)
            comments += [(min(acts, most), line.comment)] * bool(line.comment)
        return tuple(sorted(comments, key=lambda comment: comment[0]))

    def _bracketed_names(self) -> tuple[str, ...]:
        names = {line.key: line.name for line in self._lines if line.key in HANDS}
        return (
            tuple(names.get(key, "").replace(",", " ") for key in HANDS)
            if any(names.values())
            else ()
        )

    def _hand(self, place: int, text: str) -> State:
        if _is_unknown(text):
            return self._record
        reading, hands = read_cards(text), [*self._record.hands]
        if reading.low_cards:
            raise InputError("In an open deal every card is named: write no x.")
        hands[place] = reading.cards
        return replace(self._record, hands=tuple(hands))

    def _names(self, text: str) -> State:
        names = tuple(name.strip() for name in re.split("[,;]", text))
        if len(names) == self._record.rules.players + 1 == len(Seat) + 1:
            raise InputError("There are four names, but the rules are for three players.")
        if not len(Seat) <= len(names) <= self._record.rules.players:
            raise InputError("Give the players’ names from first hand on, parted by commas.")
        return replace(self._record, names=names)

    def _talon(self, text: str) -> State:
        known = tidy(text).replace(UNKNOWN, " ").strip(" ,")
        cards, rest = read_loose_cards(known), Hand(filter(None, self._record.talon))
        if rest and (cards - rest or (cards != rest and UNKNOWN not in text)):
            raise InputError(
                "The three hands leave {card} and {other} for the talon.",
                **dict(zip(("card", "other"), rest, strict=True)),
            )
        if len(cards) > TALON or (len(cards) < TALON and UNKNOWN not in text):
            raise InputError("The talon is two cards; this one has {n}.", n=len(cards))
        try:
            turned: tuple[Card | None, ...] = read_turned(known)
        except InputError:
            turned = ()
        if not turned and (cards or rest):  # Their order matters only in an all-pass.
            self._keys.remove("talon")
        talon = (*(turned or cards), *rest - cards, None, None)[:TALON]
        is_second = len(cards) == 1 and tidy(text).startswith(UNKNOWN)
        return replace(self._record, talon=talon[::-1] if is_second else talon)

    def _auction(self, text: str) -> State:
        text = "pass pass pass" if re.fullmatch(_ALL_PASS, tidy(text), re.IGNORECASE) else text
        return reduce(State.after, read_auction(text, self._record.rules).calls, self._record)

    def _declarer(self, text: str) -> State:
        """His winning bid may follow, after a comma."""
        record, (who, comma, rest) = self._record, text.partition(",")
        seat = _seat_of(who.strip(), record.names[: len(Seat)])
        bid = read_contract(rest) if comma else None
        if not record.auction.calls:
            return replace(record, named=Bid(seat, bid or lowest_bid(record.rules)))
        if record.declarer is not seat:
            raise InputError("The calls do not make hand {n} declarer.", n=int(seat))
        winning_bid(record.auction, seat, record.rules, bid)
        return record

    def _discard(self, text: str) -> State:
        discard = NO_CARDS if _is_unknown(text) else read_loose_cards(text)
        if len(discard) != TALON and not _is_unknown(text):
            raise InputError("The discard is two cards; this one has {n}.", n=len(discard))
        won = self._record.won
        if won and won.contract == MISERE and "contract" not in self._keys:
            return self._record.after(Declaration(discard, MISERE))
        return self._record.discarding(discard)

    def _contract(self, text: str) -> State:
        if re.fullmatch(_ALL_PASS, tidy(text), re.IGNORECASE) and not self._record.declarer:
            return self._record if self._record.auction.calls else self._auction(text)
        if re.fullmatch(CONCEDED, tidy(text), re.IGNORECASE):
            return self._record.after(CONCESSION)
        record, contract = self._record, read_contract(text)
        if record.named and contract == MISERE:  # Only a bid of misère leads to one.
            record = replace(record, named=Bid(record.named.seat, MISERE))
        is_known = record.declarer and record.hands[record.declarer - 1]
        if is_known and not record.declaration and self._keys.isdisjoint(("discard", "tricks")):
            if record.named and contract == MISERE:
                return record
            raise InputError("Declarer discards two cards before he names the contract.")
        return record.after(Declaration(record.discard, contract))

    def _whists(self, text: str) -> State:
        opening, text = take_opening(text)
        record, whists = self._record, read_whists(re.sub("[()]", " ", text))
        if not record.contract or has_choice(record.rules, record.contract):
            record = reduce(State.after, whists, record)
        elif not is_checked(record.rules, record.contract):
            check_whists(record.rules, record.contract, whists)
        if opening and record.turn and record.turn.kind is Kind.OPENING:
            return record.after(opening)
        is_agreed = opening is Opening.OPEN and not record.lies_open
        return replace(record, agreed_open=True) if is_agreed else record

    def _play(self, text: str) -> State:
        record = self._record
        turns_talon = record.is_all_pass and convention_of(record.rules).talon_sets_suit
        if turns_talon and "talon" not in self._keys:
            raise InputError("An all-pass needs the talon’s cards as turned, as in “talon: Ks 7d”.")
        if record.turn and record.turn.kind is Kind.OPENING:
            record = record.after(Opening.CLOSED)
        return reduce(State.after, read_play(re.sub(r"[/|\-–—]", " ", text)), record)

    def _tricks(self, text: str) -> State:
        record, tricks = self._record, [*map(read_whole, re.findall(r"[^\s,;:/–—-]+", tidy(text)))]
        if not (score := record.score):
            return record.claimed(tricks)
        if any(tricks) and tricks not in ([*score.tricks], [*score.tricks[: len(Seat)]]):
            if not score.tricks:
                raise InputError("The deal was not played, so there are no tricks. Write 0 0 0.")
            taken = " ".join(map(str, score.tricks))
            raise InputError("The cards played give the tricks {list}.", list=taken)
        return record


def _is_unknown(text: str) -> bool:
    return not tidy(text).strip(UNKNOWN + " ")


def _seat_of(text: str, names: tuple[str, ...]) -> Seat:
    """By a hand's number, or by a player's name in any case."""
    for spelt in (str, lambda name: tidy(name).casefold().replace("ё", "е")):
        if (known := [*map(spelt, names)]).count(spelt(text)) == 1:
            return Seat(known.index(spelt(text)) + 1)
    return read_seat(text)
