"""Two lines of play side by side, each of which needs some split of its own suit."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from cardprob.bridge.pack import THIRTEEN
from cardprob.bridge.splits import NOTHING_KNOWN, suit_splits
from cardprob.core.arguments import checked
from cardprob.core.errors import InputError
from cardprob.core.estimates import Share
from cardprob.core.text import tidy, word

_SPLIT = r"([0-9]{1,2})\s*([-:])\s*([0-9]{1,2})"


class Line(NamedTuple):
    missing: int
    west: frozenset[int]  # His lengths with which it works.

    def __str__(self) -> str:
        """Empty if no split will do."""
        pairs = [(west, self.missing - west) for west in sorted(self.west)]
        return ",".join(
            f"{west}{'-' if east in self.west else ':'}{east}"
            for west, east in pairs
            if west >= east or east not in self.west
        )


class Comparison(NamedTuple):
    first: Share
    second: Share
    either: Share
    both: Share


def read_line(text: str) -> Line:
    """Splits of one suit: 5-3 is either way round, and 5:3 is five with West.

    >>> print(read_line("2:4 or 3-3, 4:2, 5:1"))
    3-3,4-2,5:1
    """
    parts = re.split(rf"\s*(?:[,;]|{word('or|или')})\s*", tidy(text))
    found = [match.groups() for part in parts if (match := re.fullmatch(_SPLIT, part))]
    totals = {int(west) + int(east) for west, _, east in found}
    if len(found) < len(parts) or len(totals) > 1 or max(totals) > THIRTEEN:
        raise InputError("“{text}” is not splits of one suit, such as 4-4,5-3 or 5:3.", text=text)
    lengths = (n for west, sign, east in found for n in ([west] if sign == ":" else [west, east]))
    return Line(totals.pop(), frozenset(map(int, lengths)))


@checked
def compare_lines(
    first: Line, second: Line, *, vacant: Sequence[int] = NOTHING_KNOWN
) -> Comparison:
    """The two suits share the vacant places, so the lines are not independent."""
    for line in (first, second):
        if not all(0 <= length <= line.missing for length in line.west):
            raise InputError(
                "West can hold only from 0 to {n} of the missing cards.", n=line.missing
            )
    joint = suit_splits([first.missing, second.missing], vacant=vacant, by_side=True)
    working = [(s.lengths[0][0] in first.west, s.lengths[1][0] in second.west) for s in joint]

    def share(works: Callable[[tuple[bool, bool]], bool]) -> Share:
        counts: Iterable[int] = (
            s.share.count for s, w in zip(joint, working, strict=True) if works(w)
        )
        return Share(sum(counts), joint[0].share.total)

    return Comparison(share(lambda w: w[0]), share(lambda w: w[1]), share(any), share(all))
