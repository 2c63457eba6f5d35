"""A smaller game, in which like river cards or like holdings on a river are played alike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from cardprob.core.matrices import product
from cardprob.poker.pack import Numbers
from cardprob.poker.solver.engine import Engine
from cardprob.poker.solver.showdown import Tabled
from cardprob.poker.solver.stage import Seat, Stage, dealt, on_boards
from cardprob.poker.solver.street import Strategies
from cardprob.poker.solver.tree import ANY_CARD, Buckets, Game, Line

# Cards that differ only in suit tie, and so do many holdings. Platforms round sums differently, so
# figures are cut to this many digits before they are compared.
_DIGITS = 9


class SmallGame:
    def __init__(self, full: Engine, buckets: Buckets) -> None:
        game = full.game
        stage = dealt(game, game.public_cards)
        groups = np.arange(len(game.public_cards))
        if buckets.cards:
            stage, groups = _with_cards_grouped(game, stage, buckets.cards)
        if buckets.holdings:
            stage = _with_holdings_grouped(stage, buckets.holdings)
        self.engine = Engine(game, stage)
        cells = [seat.cells[groups].ravel() for seat in stage.seats]
        self._sources = {
            turns.key: _Source(
                [self.engine.row_of(line) for line in turns.lines],
                cells[turns.player] if ANY_CARD in turns.key else turns.seat.cells[0],
            )
            for turns in full.street.turns()
        }

    def in_full(self, strategies: Strategies) -> Strategies:
        return _InFull(strategies, self._sources)


class _Source(NamedTuple):
    """Where the small game keeps some turns of the full one. It plays more of them at a time."""

    rows: Sequence[tuple[Line, int]]
    cells: Numbers


class _InFull(Mapping[Line, Numbers]):
    """Each holding on each card plays as its bucket does. It is spelt out only when it is read."""

    def __init__(self, strategies: Strategies, sources: Mapping[Line, _Source]) -> None:
        self._strategies, self._sources = strategies, sources

    def __getitem__(self, key: Line) -> Numbers:
        (rows, cells), read = self._sources[key], cache(self._strategies.__getitem__)
        return np.array([read(small_key)[number] for small_key, number in rows]).take(cells, axis=2)

    def __iter__(self) -> Iterator[Line]:
        return iter(self._sources)

    def __len__(self) -> int:
        return len(self._sources)


def _with_cards_grouped(game: Game, full: Stage, count: int) -> tuple[Stage, Numbers]:
    """Cards are alike if they leave each holding at a like height among both ranges.

    On a group of cards a holding has its mean height. Returns each card's group too.
    """
    alive = np.hstack([seat.live for seat in full.seats])
    weights = np.hstack([side.weights / side.weights.sum() for side in game.sides])
    heights = np.array(
        [
            _heights(np.hstack([side.strengths[card] for side in game.sides]), weights * live)
            for card, live in zip(game.public_cards, alive, strict=True)
        ]
    )
    heights = np.where(alive, heights, np.average(heights, axis=0, weights=alive))
    groups = _clusters(heights * np.sqrt(weights), count)
    sums = [(heights * alive)[cards].mean(axis=0) for cards in groups]
    shares = [alive[cards].mean(axis=0) for cards in groups]
    strengths = [
        np.unique((total / share.clip(min=1e-9)).round(_DIGITS), return_inverse=True)[1]
        for total, share in zip(sums, shares, strict=True)
    ]
    split = [len(game.sides[0].names)]
    chances = np.array([len(cards) * game.card_chance for cards in groups])
    stage = on_boards(
        game, np.hsplit(np.array(strengths), split), np.hsplit(np.array(shares), split), chances
    )
    group_of = {card: number for number, cards in enumerate(groups) for card in cards}
    return stage, np.array([group_of[card] for card in sorted(group_of)])


def _heights(strengths: Numbers, weights: Numbers) -> Numbers:
    """The share of the weight below each strength, with half of that which equals it."""
    _, places = np.unique(strengths, return_inverse=True)
    equal = np.bincount(places, weights) / max(weights.sum(), 1e-200)
    return np.asarray((np.cumsum(equal) - equal / 2)[places])


def _clusters(points: Numbers, count: int) -> list[list[int]]:
    """Ward's method: keep joining the two clusters whose union adds the least variance."""
    clusters, sizes = {n: [n] for n in range(len(points))}, np.ones(len(points))
    costs = np.array([((points - point) ** 2).sum(axis=1) for point in points])
    np.fill_diagonal(costs, np.inf)
    while len(clusters) > count:
        a, b = divmod(int(costs.round(_DIGITS).argmin()), len(points))
        joined = (sizes + sizes[a]) * costs[a] + (sizes + sizes[b]) * costs[b] - sizes * costs[a, b]
        costs[a] = costs[:, a] = joined / (sizes + sizes[a] + sizes[b])
        costs[b] = costs[:, b] = np.inf
        sizes[a] += sizes[b]
        clusters[a] += clusters.pop(b)
    return [*clusters.values()]


@dataclass(frozen=True, eq=False)
class _GroupedSeat(Seat):
    """Its cells are the buckets on each board."""

    buckets: Numbers  # Board by holding.
    count: int

    @property
    def size(self) -> int:
        return len(self.live) * self.count

    @property
    def cells(self) -> Numbers:
        return np.asarray(self.buckets + self.count * np.arange(len(self.live))[:, None])

    @property
    def members(self) -> Numbers:
        """Each holding's share of each bucket: bucket by board by holding."""
        weights = (self.buckets == np.arange(self.count)[:, None, None]) * self.live * self.weights
        return np.asarray(weights / weights.sum(axis=2, keepdims=True).clip(min=1e-200))

    def spread(self, reach: Numbers) -> Numbers:
        cells = self.cells.ravel()
        return np.array([np.bincount(cells, (r * self.live).ravel(), self.size) for r in reach])

    def by_holding(self, values: Numbers) -> Numbers:
        cells = self.cells
        return np.array([row[cells] for row in values])


def _with_holdings_grouped(stage: Stage, count: int) -> Stage:
    """Holdings are alike if they have a like equity against the other's whole range."""
    seats = [_by_equity(stage.seats[p], stage.seats[1 - p], count) for p in (0, 1)]
    own, other = (seat.members for seat in seats)
    showdown, by_cell = stage.seats[0].showdown, other.reshape(count, -1)
    meetings, wins = (
        product(own.swapaxes(0, 1), met(by_cell).reshape(own.shape).swapaxes(0, 1))
        for met in (showdown.opposing, showdown.margin)
    )
    table = Tabled(meetings, wins)
    tables = table, table.for_the_opponent()
    return Stage([replace(seats[p], showdown=tables[p]) for p in (0, 1)], stage.chances)


def _by_equity(seat: Seat, other: Seat, count: int) -> _GroupedSeat:
    opposed = other.whole_range[None] / other.weights.max()
    edge = seat.showdown.margin(opposed) / seat.showdown.opposing(opposed).clip(min=1e-9)
    equities = ((1 + edge) / 2).reshape(seat.live.shape).clip(0, 1)
    buckets = np.minimum((equities * count).round(_DIGITS).astype(np.intp), count - 1)
    return _GroupedSeat(seat.live, seat.weights, seat.showdown, buckets, count)
