"""How missing cards are split between two hands."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import comb, prod

from cardprob.core.errors import InputError
from cardprob.core.estimates import Share


@dataclass(frozen=True)
class Split:
    """The two hands' lengths in each suit, and the layouts that have them."""

    lengths: tuple[tuple[int, int], ...]
    share: Share


def by_left_lengths(missing: Sequence[int], places: Sequence[int]) -> dict[tuple[int, ...], int]:
    """
    >>> by_left_lengths([2], [10, 10])
    {(0,): 43758, (1,): 97240, (2,): 43758}
    """
    others = sum(places) - sum(missing)
    if others < 0:
        raise InputError(
            "{missing} missing cards do not fit into {places} vacant places.",
            missing=sum(missing),
            places=sum(places),
        )
    return {
        lengths: prod(map(comb, missing, lengths)) * comb(others, places[0] - sum(lengths))
        for lengths in product(*(range(cards + 1) for cards in missing))
        if 0 <= places[0] - sum(lengths) <= others
    }


def listed(
    missing: Sequence[int], layouts: Mapping[tuple[int, ...], int], *, by_side: bool
) -> list[Split]:
    """Longest on the left first. Unless `by_side`, a split and its mirror image are one."""
    merged: Counter[tuple[tuple[int, int], ...]] = Counter()
    for lefts, count in layouts.items():
        lengths = tuple((left, cards - left) for left, cards in zip(lefts, missing, strict=True))
        mirror = tuple((right, left) for left, right in lengths)
        merged[lengths if by_side else max(lengths, mirror)] += count
    total = merged.total()
    return [Split(key, Share(merged[key], total)) for key in sorted(merged, reverse=True)]
