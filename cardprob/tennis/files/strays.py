"""Rows whose year is mistyped. One in the future would make every player look long idle."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

_YEAR, _MONTH = 365.25, 31
_FORTNIGHT = 16  # Days: the longest tournament.
_MOST_OF_A_YEAR = 300  # Days. No break between two seasons is as long.


def stray_places(days: Sequence[int]) -> list[int]:
    """The places of the few days whose year is likely to be wrong, given in a file's order.

    >>> stray_places([0, 7, 14, 21 + 365, 28, 35])
    [3]
    >>> stray_places([0, 7, 14, 21 + 365, 28, *range(35, 700, 7)])
    [3]
    """
    few = min(max(3, len(days) // 100), len(days) // 5)
    if not few:
        return []
    return sorted({*_outside(days, few), *_out_of_order(days, few)})


def _outside(days: Sequence[int], few: int) -> list[int]:
    """Those that stand far before or after all the rest."""
    order = np.argsort(days, kind="stable").tolist()
    longest_break = int(np.diff(np.sort(days)[few:-few]).max(initial=0))

    def beyond_a_gap(outwards: Sequence[int]) -> Iterator[int]:
        for n, (inner, outer) in enumerate(pairwise(outwards), start=1):
            gap = abs(days[outer] - days[inner])
            if gap > max(_MOST_OF_A_YEAR, 2 * longest_break) or (
                gap > longest_break + _MONTH and _is_years_off(days, outer)
            ):
                yield from outwards[n:]
                return

    return [*beyond_a_gap(order[few::-1]), *beyond_a_gap(order[-few - 1 :])]


def _out_of_order(days: Sequence[int], few: int) -> list[int]:
    """In a file that is in order of date, short runs that are whole years off their neighbours."""
    jumps = (1 + np.flatnonzero(np.abs(np.diff(days)) > _MOST_OF_A_YEAR)).tolist()
    strays, explained = list[int](), set()
    for start, end in pairwise([0, *jumps, len(days)]):
        around = [days[n] for n in (start - 1, end) if 0 <= n < len(days)]
        is_short = end - start <= (few if around[1:] else 1)
        if around and is_short and abs(around[0] - around[-1]) <= 2 * _MONTH:
            offs = (abs(days[start] - day) + _FORTNIGHT for day in around)
            if any(off % _YEAR <= 2 * _FORTNIGHT for off in offs):
                strays += range(start, end)
                explained |= {start, end}
    # Seasons may stand in any order. With more jumps than that, the rows are not in order of date.
    seasons = 1 + (max(days) - min(days)) / _YEAR
    others = len({*jumps} - explained)
    return strays if len(strays) <= few and others <= min(seasons, len(days) / 20) else []


def _is_years_off(days: Sequence[int], place: int) -> bool:
    """Whether the day would fit the rows above and below it, were it in another year."""
    gaps = [abs(days[place] - days[n]) for n in (place - 1, place + 1) if 0 <= n < len(days)]
    return all(gap > _MOST_OF_A_YEAR and (gap + _MONTH) % _YEAR <= 2 * _MONTH for gap in gaps)
