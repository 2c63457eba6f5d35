"""Rows whose year is mistyped. One in the future would make every player look long idle."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

_YEAR, _MONTH = 365.25, 31
_MOST_OF_A_YEAR = 300  # Days. No break between two seasons is as long.


def stray_places(days: Sequence[int]) -> list[int]:
    """The places of the few days that stand far before or after the rest, given in a file's order.

    >>> stray_places([0, 7, 14, 21 + 365, 28, 35])
    [3]
    """
    few = min(max(3, len(days) // 100), len(days) // 5)
    if not few:
        return []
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

    return sorted([*beyond_a_gap(order[few::-1]), *beyond_a_gap(order[-few - 1 :])])


def _is_years_off(days: Sequence[int], place: int) -> bool:
    """Whether the day would fit the rows above and below it, were it in another year."""
    gaps = [abs(days[place] - days[n]) for n in (place - 1, place + 1) if 0 <= n < len(days)]
    return all(gap > _MOST_OF_A_YEAR and (gap + _MONTH) % _YEAR <= 2 * _MONTH for gap in gaps)
