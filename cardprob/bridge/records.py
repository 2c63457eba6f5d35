"""Deals in PBN and LIN."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import unquote_plus

from cardprob.bridge.notation import read_hand
from cardprob.bridge.pack import PACK, THIRTEEN, Hand, Seat
from cardprob.core.errors import InputError
from cardprob.core.text import tidy

LONGEST_RECORD = 5_000_000  # Characters.

_CLOCKWISE = tuple(Seat)
_LIN_SEATS = (Seat.SOUTH, Seat.WEST, Seat.NORTH, Seat.EAST)
_PBN_TOKEN = re.compile(
    r"""
      ^%.* | ;.* | \{[^}]*\}?
    | \[\s*(?P<tag>\w+)\s*["“”](?P<value>(?:\\.|[^"“”\\\n])*)["“”]\s*\]
    | (?P<broken>\[\s*Deal\b.*)
    | (?P<gap>\n[^\S\n]*(?=\n))
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Board:
    """A hand that the record does not give is empty."""

    hands: Mapping[Seat, Hand]
    dealer: Seat | None = None
    number: str | None = None


def read_boards(text: str) -> list[Board]:
    """All the deals of a PBN or LIN text, or of a link that holds LIN.

    >>> (board,) = read_boards('[Dealer "?"] {a remark} [Deal "W:AK... .Q2.. - -"]')
    >>> board.hands[Seat.NORTH], board.dealer
    (read_hand('.Q2..'), None)
    """
    lines = "\n" * text[: len(text) - len(text.lstrip())].count("\n")  # They count in an error.
    text = lines + tidy(text, LONGEST_RECORD)
    text = unquote_plus(text) if "md%7c" in text.lower() else text
    if re.match(r"\s*[NESW]:", text, re.IGNORECASE):
        text = f'[Deal "{" ".join(text.split())}"]'
    is_pbn = re.search(r"\[\s*Deal\b", text, re.IGNORECASE)
    if boards := list(_read_pbn(text) if is_pbn else _read_lin(text)):
        return boards
    raise InputError("No deal was found: PBN needs a Deal tag, and LIN an md field.")


def places_by_number(boards: Sequence[Board]) -> dict[str, list[int]]:
    """Where each board number stands in a file, counting from 1."""
    places = defaultdict(list)
    for place, board in enumerate(boards, start=1):
        if board.number:
            places[board.number].append(place)
    return places


def write_pbn(deals: Iterable[Mapping[Seat, Hand]]) -> str:
    """Dealer and vulnerability go round as on a set of duplicate boards."""
    games = []
    for n, hands in enumerate(deals):
        tags = {
            "Board": n + 1,
            "Dealer": _CLOCKWISE[n % 4],
            "Vulnerable": ("None", "NS", "EW", "All")[(n + n // 4) % 4],
            "Deal": "N:" + " ".join(str(hands[seat]) for seat in _CLOCKWISE),
        }
        games.append("".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()))
    return "% PBN 2.1\n" + "\n".join(games)


def _read_pbn(text: str) -> Iterator[Board]:
    before: dict[str, tuple[str, int]] = {}
    for game in _games(text):
        # A value of # repeats that of the game before.
        tags = {tag: before.get(tag, v) if v[0] == "#" else v for tag, v in game.items()}
        before = before | tags
        known = {tag: value for tag, (value, _) in tags.items() if value not in ("", "?", "#")}
        if "deal" in known:
            with _on_line(text, tags["deal"][1]):
                dealer = next((s for s in Seat if s == known.get("dealer", "").upper()), None)
                yield Board(_pbn_hands(known["deal"]), dealer, known.get("board"))


def _games(text: str) -> Iterator[dict[str, tuple[str, int]]]:
    """The tags of each game, with their places. An empty line or a repeated tag starts the next."""
    tags: dict[str, tuple[str, int]] = {}
    for token in _PBN_TOKEN.finditer(text):
        tag = (token["tag"] or "").lower()
        if token["broken"]:
            with _on_line(text, token.start()):
                raise InputError("The Deal tag lacks a quote or its closing bracket.")
        if (token["gap"] and "deal" in tags) or (
            tag in tags and tag in ("board", "dealer", "deal")
        ):
            yield tags
            tags = {}
        if tag:
            tags[tag] = token["value"].strip(), token.start()
    yield tags


def _pbn_hands(deal: str) -> dict[Seat, Hand]:
    first, _, rest = deal.upper().partition(":")
    if first.strip() not in _CLOCKWISE or len(texts := rest.split()) != len(Seat):
        raise InputError("A deal is a seat, a colon and four hands, with a dash for one not known.")
    start = _CLOCKWISE.index(Seat(first.strip()))
    seats = _CLOCKWISE[start:] + _CLOCKWISE[:start]
    return _deal(seats, ["" if text == "-" else text for text in texts])


def _read_lin(text: str) -> Iterator[Board]:
    fields = list(re.finditer(r"\b(\w\w)\|([^|]*)\|?", text))
    names = [field[1].lower() for field in fields]
    for index, field in enumerate(fields):
        if names[index] != "md":
            continue
        digit, hands = re.findall(r"(\d?)(.*)", field[2].strip(), re.DOTALL)[0]
        near = (f[2] for f in fields[max(index - 3, 0) : index] if f[1].lower() == "qx")
        after = (f[2] for f in fields[index : index + 4] if f[1].lower() == "ah")
        number = re.search(r"\d+", next(near, "") or next(after, ""))
        dealer = _LIN_SEATS[int(digit) - 1] if digit in ("1", "2", "3", "4") else None
        with _on_line(text, field.start()):
            if len(texts := hands.rstrip(",").split(",")) > len(Seat):
                raise InputError("The md field has more than four hands.")
            yield Board(_deal(_LIN_SEATS, texts), dealer, number[0] if number else None)


def _deal(seats: Sequence[Seat], texts: Sequence[str]) -> dict[Seat, Hand]:
    if any("x" in text.lower() for text in texts):
        raise InputError("In a record every card is named: write no x.")
    hands = dict.fromkeys(Seat, Hand()) | dict(zip(seats, map(read_hand, texts), strict=False))
    dealt = Hand(card for hand in hands.values() for card in hand)
    if sorted(map(len, hands.values())) == [0, THIRTEEN, THIRTEEN, THIRTEEN]:
        return {seat: hand or Hand(PACK) - dealt for seat, hand in hands.items()}
    return hands


@contextmanager
def _on_line(text: str, at: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        line = text.count("\n", 0, at) + 1
        raise InputError("Line {line}: {problem}", line=line, problem=error) from error
