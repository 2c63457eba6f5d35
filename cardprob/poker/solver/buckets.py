"""A smaller game, in which like river cards or like holdings on a river are played alike."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from cardprob.poker.pack import Numbers
from cardprob.poker.solver.engine import Engine
from cardprob.poker.solver.showdown import Tabled
from cardprob.poker.solver.stage import Seat, Stage, dealt, on_boards
from cardprob.poker.solver.street import Strategies
from cardprob.poker.solver.tree import ANY_CARD, Buckets, Game, Line


class SmallGame:
    def __init__(self, game: Game, buckets: Buckets) -> None:
        stage = dealt(game, game.public_cards)
        groups = np.arange(len(game.public_cards))
        if buckets.cards:
            stage, groups = _with_cards_grouped(game, stage, buckets.cards)
        if buckets.holdings:
            stage = _with_holdings_grouped(stage, buckets.holdings)
        self.engine = Engine(game, stage)
        cells = [seat.cells[groups].ravel() for seat in stage.seats]
        later = (turns for turns in self.engine.street.turns() if ANY_CARD in turns.key)
        self._cells = {turns.key: cells[turns.player] for turns in later}

    def in_full(self, strategies: Strategies) -> Strategies:
        return _InFull(strategies, self._cells)


class _InFull(Mapping[Line, Numbers]):
    """Each holding on each card plays as its bucket does. It is spelt out only when it is read."""

    def __init__(self, strategies: Strategies, cells: Mapping[Line, Numbers]) -> None:
        self._strategies, self._cells = strategies, cells

    def __getitem__(self, key: Line) -> Numbers:
        chances = self._strategies[key]
        return chances.take(self._cells[key], axis=2) if key in self._cells else chances

    def __iter__(self) -> Iterator[Line]:
        return iter(self._strategies)

    def __len__(self) -> int:
        return len(self._strategies)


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
        np.unique(total / share.clip(min=1e-9), return_inverse=True)[1]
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
        a, b = divmod(int(costs.argmin()), len(points))
        joined = (sizes + sizes[a]) * costs[a] + (sizes + sizes[b]) * costs[b] - sizes * costs[a, b]
        costs[a] = costs[:, a] = joined / (sizes + sizes[a] + sizes[b])
        costs[b] = costs[:, b] = np.inf
        sizes[a] += sizes[b]
        clusters[a] += clusters.pop(b)
    return [*clusters.values()]


def _with_holdings_grouped(stage: Stage, count: int) -> Stage:
    """Holdings are alike if they have a like equity against the other's whole range."""
    seats = [_by_equity(stage.seats[p], stage.seats[1 - p], count) for p in (0, 1)]
    own, other = (_members(seat) for seat in seats)
    showdown, by_cell = stage.seats[0].showdown, other.reshape(count, -1)
    meetings, wins = (
        np.einsum("obh,ibh->boi", met(by_cell).reshape(own.shape), own)
        for met in (showdown.opposing, showdown.margin)
    )
    table = Tabled(meetings, wins)
    tables = table, table.for_the_opponent()
    return Stage([replace(seats[p], showdown=tables[p]) for p in (0, 1)], stage.chances)


def _by_equity(seat: Seat, other: Seat, count: int) -> Seat:
    opposed = other.whole_range[None] / other.weights.max()
    edge = seat.showdown.margin(opposed) / seat.showdown.opposing(opposed).clip(min=1e-9)
    equities = ((1 + edge) / 2).reshape(seat.cells.shape).clip(0, 1)
    buckets = np.minimum((equities * count).astype(np.intp), count - 1)
    return replace(seat, cells=buckets + count * np.arange(len(buckets))[:, None], width=count)


def _members(seat: Seat) -> Numbers:
    """Each holding's share of each bucket: bucket by board by holding."""
    within = seat.cells % seat.width == np.arange(seat.width)[:, None, None]
    weights = within * seat.live * seat.weights
    return np.asarray(weights / weights.sum(axis=2, keepdims=True).clip(min=1e-200))
