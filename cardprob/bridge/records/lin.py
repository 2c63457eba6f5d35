"""LIN, as a file or inside a link; and links that give each hand as a parameter."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from urllib.parse import parse_qsl, unquote_plus

from cardprob.bridge.pack import Seat
from cardprob.bridge.records.boards import Entry, line_finder, seat_named
from cardprob.core.errors import InputError

_SEATS = (Seat.SOUTH, Seat.WEST, Seat.NORTH, Seat.EAST)
_DEALERS = dict(zip("1234", _SEATS, strict=True))
_HAND_IN_A_LINK = r"(?i)(?:^|[&;])[nesw]=[shdc]"


def lin_entries(text: str) -> Iterator[Entry]:
    for escaped_bar in ("md%257c", "md%7c"):  # A link inside a link is escaped twice.
        text = unquote_plus(text) if escaped_bar in text.lower() else text
    fields = [
        (field[1].lower(), unquote_plus(field[2]).strip(), field.start())
        for field in re.finditer(r"\b(\w\w)\|([^|]*)\|?", text)
    ]
    deals = [n for n, (name, _, _) in enumerate(fields) if name == "md"]
    ends = [-1, *deals, len(fields)]
    between = [fields[start + 1 : end] for start, end in pairwise(ends)]
    # A board's qx comes before its deal. Its heading may come before or after, but alike for all.
    headings_follow = not _number(between[0], "ah")
    line_at = line_finder(text)
    for n, index in enumerate(deals):
        _, deal, at = fields[index]
        number = _number(between[n][::-1], "qx") or _number(between[n + headings_follow], "ah")
        yield Entry(line_at(at), partial(_lin_hands, deal), _DEALERS.get(deal[:1]), number)


def link_entries(text: str) -> Iterator[Entry]:
    """As in handviewer.html?s=sakq…&w=…&n=…&d=n&b=7."""
    line_at = line_finder(text)
    for link in re.finditer(r"\?([^\s#\"'<>]+)", text):
        query = link[1].replace("&amp;", "&").lower().rstrip(".,)]")
        if re.search(_HAND_IN_A_LINK, query):
            values = dict(parse_qsl(query))
            dealer, number = seat_named(values.get("d", "")), values.get("b")
            yield Entry(line_at(link.start()), partial(_link_hands, query), dealer, number)


def _number(fields: Sequence[tuple[str, str, int]], wanted: str) -> str | None:
    """In a heading such as "Round 2, Board 7" the board's number is the one after the word."""
    value = next((value for name, value, _ in fields if name == wanted), "")
    found = re.search(r"(?i)(?:board|сдача)\W*(\d+)", value) or re.search(r"(\d+)", value)
    return found[1] if found else None


def _lin_hands(deal: str) -> dict[Seat, str]:
    texts = re.sub(r"^\d", "", deal).rstrip(",").split(",")
    if len(texts) > len(Seat):
        raise InputError("The md field has more than four hands.")
    return dict(zip(_SEATS, texts, strict=False))


def _link_hands(query: str) -> dict[Seat, str]:
    hands = [(Seat(name.upper()), hand) for name, hand in parse_qsl(query) if name in (*"nesw",)]
    if len(dict(hands)) < len(set(hands)):
        raise InputError("The link gives two hands to one seat.")
    return dict(hands)
