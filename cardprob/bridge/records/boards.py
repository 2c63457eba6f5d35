"""A board, and the place in a record that it is read from."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardprob.bridge.notation import read_named_cards
from cardprob.bridge.pack import PACK, THIRTEEN, Hand, Seat
from cardprob.core.errors import InputError

_SEATS = {name: seat for seat in Seat for name in (seat.value, seat.name)}


@dataclass(frozen=True)
class Board:
    """A hand that the record does not give is empty."""

    hands: Mapping[Seat, Hand]
    dealer: Seat | None = None
    number: str | None = None


class Entry(NamedTuple):
    """A board whose cards are still text. Reading them is the slow part of reading a record."""

    record: str
    at: int
    deal: str
    split: Callable[[str], Mapping[Seat, str]]  # The format's way to part a deal into hands.
    dealer: Seat | None
    number: str | None

    def board(self) -> Board:
        try:
            return Board(_hands(self.split(self.deal)), self.dealer, self.number)
        except InputError as error:
            raise on_line(self.record, self.at, error) from error


def on_line(record: str, at: int, problem: InputError) -> InputError:
    line = record.count("\n", 0, at) + 1
    return InputError("Line {line}: {problem}", line=line, problem=problem)


def seat_named(text: str) -> Seat | None:
    return _SEATS.get(text.upper())


def places_by_number(boards: Sequence[Board]) -> dict[str, list[int]]:
    """Where each board number stands in a file, counting from 1."""
    places = defaultdict(list)
    for place, board in enumerate(boards, start=1):
        if board.number:
            places[board.number].append(place)
    return places


def _hands(texts: Mapping[Seat, str]) -> dict[Seat, Hand]:
    deal = " ".join(texts.values()).upper()
    if re.search("[XХ×]", deal):
        raise InputError("In a record every card is named: write no x.")
    hands = {seat: read_named_cards(_with_tens(texts.get(seat, ""), deal)) for seat in Seat}
    dealt = Hand(card for hand in hands.values() for card in hand)
    short = [seat for seat, hand in hands.items() if len(hand) < THIRTEEN]
    if len(short) == 1:  # The cards that are left can be nowhere else.
        hands[short[0]] |= Hand(PACK) - dealt
    return hands


def _with_tens(hand: str, deal: str) -> str:
    """In these formats T is the ten. So is its Russian twin, unless the ranks are in Russian."""
    is_latin = re.search("[QJ]", hand, re.IGNORECASE) or deal.count("A") == len(Seat)
    return re.sub("[TТ]" if is_latin else "T", "10", hand, flags=re.IGNORECASE)
