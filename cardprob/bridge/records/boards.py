"""A board, and the place in a record that it is read from."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from operator import or_, xor
from typing import NamedTuple

from cardprob.bridge.notation import read_named_cards
from cardprob.bridge.pack import PACK, SUITS, THIRTEEN, WHOLE_SUIT, Hand, Seat, hand_of, mask_of
from cardprob.core.cards import Rank
from cardprob.core.errors import InputError

_SEATS = {name: seat for seat in Seat for name in (seat.value, seat.name)}
_SUITS = {suit: {card for card in PACK if card.suit is suit} for suit in SUITS}
_RUN = "([AKQJT2-9]*)"
# As in PBN, AK.Q32..J9; or as in LIN, SAKHQ32DCJ9.
_STANDARD_HAND = re.compile(rf"(?:S(?!.*\.)|(?!.*[HDC])){_RUN}[.H]{_RUN}[.D]{_RUN}[.C]{_RUN}")


@dataclass(frozen=True)
class Board:
    """A hand that the record does not give is empty. `place` counts the file's boards from 1."""

    hands: Mapping[Seat, Hand]
    dealer: Seat | None = None
    number: str | None = None
    place: int = field(default=1, compare=False)


class Skipped(NamedTuple):
    """A board that cannot be read."""

    place: int
    number: str | None
    fault: InputError


class Boards(list[Board]):
    """The boards of a record that could be read. The others are in `skipped`."""

    def __init__(self, boards: Iterable[Board] = (), skipped: Iterable[Skipped] = ()) -> None:
        super().__init__(boards)
        self.skipped = list(skipped)


class Entry(NamedTuple):
    """A board whose cards are still text. Reading them is the slow part of reading a record."""

    line: int
    split: Callable[[], Mapping[Seat, str]]  # Parts the deal into hands, or raises its fault.
    dealer: Seat | None
    number: str | None

    def board(self, place: int) -> Board:
        try:
            return Board(_hands(self.split()), self.dealer, self.number, place)
        except InputError as error:
            raise InputError("Line {line}: {problem}", line=self.line, problem=error) from error


def line_finder(record: str) -> Callable[[int], int]:
    """What gives the line of any offset in the record."""
    starts = [0, *(end.end() for end in re.finditer("\n", record))]
    return partial(bisect_right, starts)


def seat_named(text: str) -> Seat | None:
    return _SEATS.get(text.upper())


def clashing_numbers(boards: Iterable[Board]) -> dict[str, list[int]]:
    """The board numbers that stand for different deals, each with its places in the file."""
    numbered = defaultdict(list)
    for board in boards:
        if board.number:
            numbered[board.number].append(board)
    return {
        number: [board.place for board in same]
        for number, same in numbered.items()
        if any(board.hands != same[0].hands for board in same[1:])
    }


def _hands(texts: Mapping[Seat, str]) -> dict[Seat, Hand]:
    hands = _standard_hands(texts) or _typed_hands(texts)
    short = [seat for seat, hand in hands.items() if len(hand) < THIRTEEN]
    if len(short) == 1:  # The cards that are left can be nowhere else.
        others = {card for seat, hand in hands.items() if seat not in short for card in hand}
        hands[short[0]] = hand_of(
            mask_of(card.rank for card in _SUITS[suit] - others) for suit in SUITS
        )
    return hands


def _standard_hands(texts: Mapping[Seat, str]) -> dict[Seat, Hand] | None:
    """The quick way, for a sound deal as programs write it. None for any other."""
    masks, dealt = {}, [0] * len(SUITS)
    for seat in Seat:
        if not (hand := _STANDARD_HAND.fullmatch(texts.get(seat) or "...")):
            return None
        masks[seat] = [_mask(holding) for holding in hand.groups()]
        before, dealt = dealt, [*map(or_, dealt, masks[seat])]
        new_cards = sum(map(int.bit_count, map(xor, before, dealt)))
        if not sum(map(len, hand.groups())) == new_cards <= THIRTEEN:
            return None
    return {seat: hand_of(held) for seat, held in masks.items()}


@lru_cache(maxsize=WHOLE_SUIT + 1)
def _mask(holding: str) -> int:
    return mask_of(rank for rank in Rank if rank.letter in holding)


def _typed_hands(texts: Mapping[Seat, str]) -> dict[Seat, Hand]:
    deal = " ".join(texts.values()).upper()
    if re.search("[XХ×]", deal):
        raise InputError("In a record every card is named: write no x.")
    hands = {seat: read_named_cards(_with_tens(texts.get(seat, ""), deal)) for seat in Seat}
    Hand(card for hand in hands.values() for card in hand)  # No card is in two.
    return hands


def _with_tens(hand: str, deal: str) -> str:
    """In these formats T is the ten. So is its Russian twin, unless the ranks are in Russian."""
    is_latin = re.search("[QJ]", hand, re.IGNORECASE) or deal.count("A") == len(Seat)
    return re.sub("[TТ]" if is_latin else "T", "10", hand, flags=re.IGNORECASE)
