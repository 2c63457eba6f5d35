"""Deals in PBN, in LIN and in links."""

import re
from collections.abc import Iterator

from cardprob.bridge.records.boards import Board, Entry, places_by_number
from cardprob.bridge.records.lin import lin_entries, link_entries
from cardprob.bridge.records.pbn import pbn_entries, write_pbn
from cardprob.core.errors import InputError
from cardprob.core.text import tidy

__all__ = ["LONGEST_RECORD", "Board", "find_board", "places_by_number", "read_boards", "write_pbn"]

LONGEST_RECORD = 5_000_000  # Characters.


def read_boards(text: str) -> list[Board]:
    """All the deals of a PBN or LIN text, or of a link that holds LIN or hands.

    >>> (board,) = read_boards('[Dealer "?"] {a remark} [Deal "W:AK... .Q2.. - -"]')
    >>> board.hands["N"], board.dealer
    (read_hand('.Q2..'), None)
    """
    return [entry.board() for entry in _entries(text)]


def find_board(text: str, wanted: str | None) -> tuple[int, Board]:
    """One board with its place, or the first. The cards of the others are not read.

    A board with no number goes by its place. "4:2" is the second of the boards numbered 4.
    """
    entries = _entries(text)
    if wanted is None:
        return 1, entries[0].board()
    found = list(_numbered(entries, wanted))
    if not found and (match := re.fullmatch(r"(.+):([1-9][0-9]{0,5})", wanted)):
        found = list(_numbered(entries, match[1]))[int(match[2]) - 1 :][:1]
    if not found:
        raise InputError("The file has no board “{text}”.", text=wanted)
    place, board = found[0], entries[found[0] - 1].board()
    if any(entries[other - 1].board().hands != board.hands for other in found[1:]):
        raise InputError(
            "The file has different deals as board {text}, {n} in all. "
            "Ask for {text}:1 to get the first, {text}:2 for the second.",
            text=wanted,
            n=len(found),
        )
    return place, board


def _numbered(entries: list[Entry], number: str) -> Iterator[int]:
    for place, entry in enumerate(entries, start=1):
        if (entry.number or str(place)).lstrip("0") == number.lstrip("0"):
            yield place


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
