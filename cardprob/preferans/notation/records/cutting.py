"""Cuts the lines of a file into its deals."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.preferans.notation.records.keys import HANDS, Line, at_line, make_a_deal

_HEADING = ("title", "date", "names", "rules")  # These usually stand above a deal's hands.


class Cut(NamedTuple):
    """The evening's own title, if it has one, and the lines of each deal."""

    title: str
    deals: list[list[Line]]


def cut(lines: Iterable[Line | None]) -> Cut:
    """A deal ends at a ruler, or where one of its keys comes again."""
    deals: list[list[Line]] = []
    waiting: list[Line] = []  # Lines above a ruler that have no hands of their own.
    for _, between_rulers in groupby(lines, lambda line: line is None):
        section = [*waiting, *filter(None, between_rulers)]
        waiting = [] if _has_hands(section) else section
        deals += [] if waiting or not section else _parted(section)
    if any(line.key or line.fault for line in waiting):
        deals.append(waiting)
    return Cut(_evening_title(deals[0]) if deals else "", deals)


def _parted(section: list[Line]) -> list[list[Line]]:
    deals = [*_at_repeated_keys(section)]
    for earlier, later in pairwise(deals):
        start = _heading_start(earlier, later)
        later[:0], earlier[start:] = earlier[start:], []
        _check_boundary(earlier, later)
    return deals


def _at_repeated_keys(section: list[Line]) -> Iterator[list[Line]]:
    deal: list[Line] = []
    keys: set[str] = set()
    for line in section:
        if (line.bare or line.key in keys) and make_a_deal(keys):
            yield deal
            deal, keys = [], set()
        deal.append(line)
        keys |= {line.key} - {"", "play"}
    yield deal


def _heading_start(earlier: list[Line], later: list[Line]) -> int:
    """Where those of the earlier deal's last lines begin that really head the later one."""
    taken = {"play", "tricks", *HANDS, *(line.key for line in later)} - {""}
    first_free = max(place for place, line in enumerate(earlier) if line.key in taken) + 1
    free, start = range(first_free, len(earlier)), len(earlier)
    if not later[0].after_gap:  # A paragraph is not parted.
        start = max((place for place in free if earlier[place].after_gap), default=start)
    for place in reversed(range(first_free, start)):
        line = earlier[place]
        if line.key not in ("", *_HEADING):
            break
        if line.after_gap or line.key == "title":
            start = place
    return start


def _check_boundary(earlier: list[Line], later: list[Line]) -> None:
    """A heading's key that touches both deals could be meant for either."""
    last = next(line for line in reversed(earlier) if line.key)
    is_parted = later[0].after_gap or later[0].key == "title" or not _has_hands(later)
    if last.key in _HEADING and not (is_parted or any(line.key == last.key for line in later)):
        fault = InputError(
            "This line may belong to the deal above it or to the one below. "
            "Part the two deals with a line of dashes."
        )
        raise at_line(last.number, fault)


def _evening_title(first_deal: list[Line]) -> str:
    """Of several titles above the first hands, only the last is the deal's. The rest leave it."""
    hands = next((n for n, line in enumerate(first_deal) if line.key in HANDS), 0)
    titles = [line for line in first_deal[:hands] if line.key == "title"][:-1]
    first_deal[:] = [line for line in first_deal if line not in titles]
    return ". ".join(line.text for line in titles)


def _has_hands(lines: list[Line]) -> bool:
    return make_a_deal({line.key for line in lines})
