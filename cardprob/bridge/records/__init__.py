"""Deals in PBN, in LIN and in links."""

import re

from cardprob.bridge.records.boards import Board, Boards, Entry, Skipped, clashing_numbers
from cardprob.bridge.records.lin import lin_entries, link_entries
from cardprob.bridge.records.pbn import pbn_entries, write_pbn
from cardprob.core.errors import InputError
from cardprob.core.text import tidy

__all__ = [
    "LONGEST_RECORD",
    "Board",
    "Boards",
    "Skipped",
    "clashing_numbers",
    "find_board",
    "read_boards",
    "write_pbn",
]

LONGEST_RECORD = 5_000_000  # Characters.


def read_boards(text: str) -> Boards:
    """All the deals of a PBN or LIN text, or of a link that holds LIN or hands.

    A board that cannot be read is `skipped`. If none can be read, the first one's fault is raised.

    >>> (board,) = read_boards('[Dealer "?"] {a remark} [Deal "W:AK... .Q2.. - -"]')
    >>> board.hands["N"], board.dealer
    (read_hand('.Q2..'), None)
    """
    boards = Boards()
    for place, entry in enumerate(_entries(text), start=1):
        try:
            boards.append(entry.board(place))
        except InputError as fault:
            boards.skipped.append(Skipped(place, entry.number, fault))
    if not boards:
        raise boards.skipped[0].fault
    return boards


def find_board(text: str, wanted: str | None) -> Board:
    """One board, or the first. The cards of the others are not read.

    A board with no number goes by its place. "4:2" is the second of the boards numbered 4.
    """
    entries = _entries(text)
    if wanted is None:
        return entries[0].board(1)
    found = _numbered(entries, wanted)
    if not found and (match := re.fullmatch(r"(.+):([1-9][0-9]{0,5})", wanted)):
        found = _numbered(entries, match[1])[int(match[2]) - 1 :][:1]
    if not found:
        raise InputError("The file has no board “{text}”.", text=wanted)
    board, *others = (entries[place - 1].board(place) for place in found)
    if any(other.hands != board.hands for other in others):
        raise InputError(
            "The file has different deals as board {text}, {n} in all. "
            "Ask for {text}:1 to get the first, {text}:2 for the second.",
            text=wanted,
            n=len(found),
        )
    return board


def _numbered(entries: list[Entry], number: str) -> list[int]:
    """The boards that have this number, or else the one with no number that has this place."""
    wanted = number.lstrip("0")
    named = [n for n, e in enumerate(entries, 1) if e.number and e.number.lstrip("0") == wanted]
    return named or [n for n, e in enumerate(entries, 1) if not e.number and str(n) == wanted]


def _entries(text: str) -> list[Entry]:
    tidied = tidy(text, LONGEST_RECORD)
    # Empty lines at the top count in an error.
    text = "\n" * text[: len(text) - len(text.lstrip())].count("\n") + tidied
    if re.match(r"\s*[NESW]:", text, re.IGNORECASE):
        text = f'[Deal "{" ".join(text.split())}"]'
    if re.search(r"\[\s*Deal\b", text, re.IGNORECASE):
        entries = list(pbn_entries(text))
    else:
        entries = [*lin_entries(text), *link_entries(text)]
    if not entries:
        raise InputError("No deal was found: PBN needs a Deal tag, and LIN an md field.")
    return entries
