"""The players' accounts on the score sheet, and how a deal's entries are added to them."""

from collections.abc import Sequence
from typing import NamedTuple

from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.scoring import WHISTS_A_POINT, Entries, Score


class Account(NamedTuple):
    """One player's totals. `net` is what he wins, in whists, if the sheet is settled now."""

    name: str
    pool: float
    mountain: float  # It is below zero if he has written off more than he had.
    whists: tuple[float, ...]  # On each player in the sheet's order, with 0 on himself.
    net: float
    closed: bool  # His pool is full.


class Aid(NamedTuple):
    """Points past a closed pool. With nobody to help, they come off the helper's own mountain."""

    helper: str
    helped: str | None
    points: float


class Ledger:
    """The accounts while deals are being added to them."""

    def __init__(self, players: Sequence[str], rules: Rules, pool: int | None) -> None:
        self._players, self._pool, self._totals = players, pool, Entries(rules)
        self._only_the_sum_counts = rules.convention == "leningrad"

    def accounts(self) -> tuple[Account, ...]:
        totals = self._totals.score()
        columns = totals.pool, totals.mountain, totals.whists_on, totals.net
        closed = map(self._is_closed, range(len(self._players)))
        return tuple(map(Account, self._players, *columns, closed))

    def add(self, score: Score, names: Sequence[str]) -> tuple[Aid, ...]:
        """`names` are those of the deal's seats. Each writes his own points before anyone helps."""
        totals, players = self._totals, [*map(self._players.index, names)]
        for seat, player in enumerate(players):
            totals.pool[player] += score.pool[seat]
            totals.mountain[player] += score.mountain[seat]
            for other, whists in zip(players, score.whists_on[seat], strict=True):
                totals.whists_on[player][other] += whists
        if self._pool is None or self._only_the_sum_counts:
            return ()
        return tuple(aid for player in players for aid in self._pass_on(player, self._pool))

    def _is_closed(self, player: int) -> bool:
        pools = self._totals.pool
        if self._pool is None:
            return False
        if self._only_the_sum_counts:
            return sum(pools) >= self._pool * len(pools)
        return pools[player] >= self._pool

    def _pass_on(self, helper: int, full: int) -> list[Aid]:
        """American aid: to the highest open pool, and of equal ones to the nearest on his left."""
        totals, names, given = self._totals, self._players, []
        others = [(helper + step) % len(names) for step in range(1, len(names))]
        while (points := totals.pool[helper] - full) > 0:
            if needy := [other for other in others if totals.pool[other] < full]:
                helped = max(needy, key=totals.pool.__getitem__)
                points = min(points, full - totals.pool[helped])
                totals.pool[helped] += points
                totals.whists_on[helper][helped] += WHISTS_A_POINT * points
                given.append(Aid(names[helper], names[helped], points))
            else:
                totals.mountain[helper] -= points
                given.append(Aid(names[helper], None, points))
            totals.pool[helper] -= points
        return given
