"""The table that a player draws up on paper: a row for each way in which two hands can oblige."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from math import comb, prod
from typing import NamedTuple

from cardprob.core.cards import Card
from cardprob.core.counting import Cases, Count, Event, Unseen
from cardprob.core.errors import InputError
from cardprob.core.logic import leaves

MOST_CASES = 2000

Lot = frozenset[Card]
Case = frozenset[tuple[Lot, int]]  # The first hand's number from each lot; other cards are pooled.
Order = Callable[[Lot], tuple[int, int]]


class Pick(NamedTuple):
    """The first hand holds `taken` of these cards."""

    cards: tuple[Card, ...]
    taken: int

    @property
    def ways(self) -> int:
        return comb(len(self.cards), self.taken)


@dataclass(frozen=True)
class Row:
    picks: tuple[Pick, ...]  # Each from one suit.
    pool: Pick
    mirrored: bool  # The same with the hands changed over is counted too.

    @property
    def layouts(self) -> int:
        return prod(pick.ways for pick in (*self.picks, self.pool)) * (2 if self.mirrored else 1)


def working(unseen: Unseen, event: Event) -> list[Row]:
    """Rows that do not overlap, and whose layouts add up to the event's."""
    statements = list(leaves(event))
    cases = Cases(unseen, [*statements, Count(0, frozenset(), 0, 0)])
    chosen = cases.truths(event)
    if chosen.sum() > MOST_CASES:
        raise InputError("The working has more than {n} cases, too many for a table.", n=MOST_CASES)
    named = {card for statement in statements for card in statement.cards}
    columns = [
        [(lot, taken) for taken in numbers[chosen].tolist()]
        for lot, numbers in zip(cases.classes, cases.held[0], strict=True)
        if lot <= named
    ]
    rows = {frozenset(column[row] for column in columns) for row in range(chosen.sum())}
    # One join can spoil another, so a few orders are tried.
    place = {card: index for index, card in enumerate(unseen.cards)}
    orders: list[Order] = [
        lambda lot: (-len(lot), min(place[card] for card in lot)),
        lambda lot: (-len(lot), -min(place[card] for card in lot)),
        lambda lot: (len(lot), min(place[card] for card in lot)),
    ]
    return min((_merge_mirrors(unseen, _shorten(unseen, rows, order)) for order in orders), key=len)


def _shorten(unseen: Unseen, rows: set[Case], order: Order) -> set[Case]:
    """Join lots, or pool them, wherever the rows run through every way to divide them.

    That is Vandermonde's identity: C(a, i) C(b, n − i), summed over i, is C(a + b, n).
    """
    while True:
        lots = sorted({lot for row in rows for lot, _ in row}, key=order)
        joins: list[tuple[Lot, ...]] = [(lot,) for lot in lots]
        joins += [(a, b) for a, b in combinations(lots, 2) if len({c.suit for c in a | b}) == 1]
        before = rows
        for join in joins:
            rows = _join(unseen, rows, join)
        if rows == before:
            return rows


def _join(unseen: Unseen, rows: set[Case], lots: tuple[Lot, ...]) -> set[Case]:
    """Make one lot of two; or, given one lot, put it into the pool."""
    families: dict[Case, list[Case]] = defaultdict(list)
    for row in rows:
        parts = {(lot, taken) for lot, taken in row if lot in lots}
        if len(parts) == len(lots):
            joined = (frozenset().union(*lots), sum(taken for _, taken in parts))
            families[row - parts | ({joined} if len(lots) > 1 else set())].append(row)
    shorter = set(rows)
    for whole, members in families.items():
        if sum(_weight(unseen, row) for row in members) == _weight(unseen, whole):
            shorter.difference_update(members)
            shorter.add(whole)
    return shorter


def _weight(unseen: Unseen, case: Case) -> int:
    pool = len(unseen.cards) - sum(len(lot) for lot, _ in case)
    ways = prod(comb(len(lot), taken) for lot, taken in case)
    return ways * comb(pool, unseen.places[0] - sum(taken for _, taken in case))


def _merge_mirrors(unseen: Unseen, cases: set[Case]) -> list[Row]:
    def order(case: Case) -> list[tuple[int, int, int]]:
        picks = _row(unseen, case).picks
        return [(unseen.cards.index(cards[0]), -taken, len(cards)) for cards, taken in picks]

    rows, left = [], set(cases)
    for case in sorted(cases, key=order):
        if case in left:
            left.remove(case)
            mirror = frozenset((lot, len(lot) - taken) for lot, taken in case)
            mirrored = unseen.places[0] == unseen.places[1] and mirror in left
            left -= {mirror} if mirrored else set()
            rows.append(_row(unseen, case, mirrored=mirrored))
    return rows


def _row(unseen: Unseen, case: Case, *, mirrored: bool = False) -> Row:
    picks = [Pick(tuple(c for c in unseen.cards if c in lot), taken) for lot, taken in case]
    picks.sort(key=lambda pick: unseen.cards.index(pick.cards[0]))
    pool = tuple(card for card in unseen.cards if not any(card in lot for lot, _ in case))
    return Row(tuple(picks), Pick(pool, unseen.places[0] - sum(n for _, n in case)), mirrored)
