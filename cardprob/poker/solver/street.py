"""One street of betting in arrays, and the streets that follow it.

Nodes are numbered level by level, so that a node's children are neighbours. Reach is a product down
the levels, and value a sum back up. Each step takes all the like turns of a level at once. A street
may have several roots: the rivers that follow different lines are played side by side.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cardprob.poker.pack import Numbers
from cardprob.poker.solver.stage import Seat, Stage
from cardprob.poker.solver.tree import ANY_CARD, Deal, Line, Node

# By `Turns.key`: the chances of the actions, as turn by action by cell.
Strategies = Mapping[Line, Numbers]

_MOST_AT_ONCE = 800_000  # Nodes times cells. More would be no quicker, and take more memory.


class Turns(NamedTuple):
    """Those of one level that have the same number of actions."""

    lines: Sequence[Line]
    player: int
    seat: Seat
    parents: Numbers
    children: slice

    @property
    def key(self) -> Line:
        return self.lines[0]

    @property
    def shape(self) -> tuple[int, int, int]:
        actions = (self.children.stop - self.children.start) // len(self.lines)
        return len(self.lines), actions, self.seat.size

    def options(self, by_node: Numbers) -> Numbers:
        """A view of the children's rows, as turn by action by cell."""
        return by_node[self.children].reshape(len(self.lines), -1, by_node.shape[1])


# Given the values of the actions, it returns those of the turns.
Choose = Callable[[Turns, Numbers], Numbers]


class _Plan:
    """How one player's reach is laid out: a row for each root, and for each action of his own."""

    def __init__(self, player: int, turns: Sequence[Turns], roots: int, nodes: int) -> None:
        self.row_of, self.size = np.arange(nodes), roots  # A node has the row that led to it.
        self.steps = list[tuple[Turns, Numbers, slice]]()  # With the rows before and after.
        for each in turns:
            before, actions = self.row_of[each.parents], each.shape[1]
            if each.player == player:
                after = slice(self.size, self.size + len(before) * actions)
                self.steps.append((each, before, after))
                self.row_of[each.children], self.size = range(after.start, after.stop), after.stop
            else:
                self.row_of[each.children] = before.repeat(actions)

    def reach(self, strategies: Strategies, start: Numbers) -> Numbers:
        reach = np.empty((self.size, start.shape[1]))
        reach[: len(start)] = start
        for turns, before, after in self.steps:
            taken = reach[after].reshape(turns.shape)
            np.multiply(reach[before, None], strategies[turns.key], taken)
        return reach


class Street:
    """Reaches come in as root by cell."""

    def __init__(self, roots: Mapping[Line, Node], stages: Sequence[Stage]) -> None:
        self.stage, self._turns = stages[0], list[Turns]()
        nodes, lines, done = [*roots.values()], [*roots], 0
        while done < len(nodes):
            alike = defaultdict(list)
            for number, node in enumerate(nodes[done:], done):
                if node.player is not None:
                    alike[node.player, len(node.children)].append(number)
            done = len(nodes)
            for (player, _), parents in alike.items():
                first = len(nodes)
                nodes += [child for n in parents for child in nodes[n].children.values()]
                lines += [(*lines[n], action) for n in parents for action in nodes[n].children]
                own, seat = [lines[n] for n in parents], self.stage.seats[player]
                self._turns.append(
                    Turns(own, player, seat, np.array(parents), slice(first, len(nodes)))
                )
        self.lines, self.pot = lines, sum(nodes[0].stakes)
        self._plans = [_Plan(player, self._turns, len(roots), len(nodes)) for player in (0, 1)]
        deals = {
            n: node.children for n, node in enumerate(nodes) if isinstance(node.children, Deal)
        }
        self._later = [
            (group, Street({(*lines[n], ANY_CARD): deals[n].betting for n in group}, stages[1:]))
            for group in _in_groups(deals, stages[-1])
        ]
        self._chips = np.array([[min(node.stakes)] for node in nodes])
        self._folds = np.flatnonzero([node.folded is not None for node in nodes])
        self._folders = np.array([nodes[number].folded for number in self._folds])
        self._showdowns = np.flatnonzero([not n.children and n.folded is None for n in nodes])

    def turns(self) -> Iterator[Turns]:
        yield from self._turns
        for _, street in self._later:
            yield from street.turns()

    def reaches(
        self, player: int, strategies: Strategies, start: Numbers
    ) -> Iterator[tuple[Turns, Numbers]]:
        """His own turns, each with how much of each cell comes there and takes each action."""
        plan = self._plans[player]
        reach = plan.reach(strategies, start)
        yield from ((turns, reach[after].reshape(turns.shape)) for turns, _, after in plan.steps)
        for deals, street in self._later:
            arriving = street.stage.seats[player].spread(reach[plan.row_of[deals]])
            yield from street.reaches(player, strategies, arriving)

    def values(
        self, player: int, strategies: Strategies, opposed: Numbers, choose: Choose
    ) -> Numbers:
        """Node by cell, and counterfactual: what it wins there, times the reach that opposes it."""
        seat, plan = self.stage.seats[player], self._plans[1 - player]
        reach, values = plan.reach(strategies, opposed), np.empty((len(self.lines), seat.size))
        if len(folds := self._folds):
            met = seat.showdown.opposing(reach[plan.row_of[folds]])
            met *= self._chips[folds] * np.where(self._folders == player, -1, 1)[:, None]
            values[folds] = met
        if len(shown := self._showdowns):
            met = seat.showdown.margin(reach[plan.row_of[shown]])
            met *= self._chips[shown]
            values[shown] = met
        for deals, street in self._later:
            arriving = street.stage.seats[1 - player].spread(reach[plan.row_of[deals]])
            later = street.values(player, strategies, arriving, choose)[: len(deals)].copy()
            values[deals] = street.stage.gathered(player, later)
        for turns in reversed(self._turns):
            options = turns.options(values)
            own = turns.player == player
            values[turns.parents] = choose(turns, options) if own else options.sum(axis=1)
        return values

    def played_values(self, player: int, strategies: Strategies, opposed: Numbers) -> Numbers:
        """As `values`, when he keeps to his strategy."""

        def follow(turns: Turns, options: Numbers) -> Numbers:
            return expected(strategies[turns.key], options)

        return self.values(player, strategies, opposed[None], follow)

    def best_values(self, player: int, strategies: Strategies, opposed: Numbers) -> Numbers:
        """By cell, from the one root."""
        values = self.values(player, strategies, opposed[None], lambda _, each: each.max(axis=1))
        return np.array(values[0])


def _in_groups(deals: Mapping[int, Deal], stage: Stage) -> list[list[int]]:
    """The nodes where a card is dealt, in groups whose next streets are played together."""
    cells, groups, room = max(seat.size for seat in stage.seats), list[list[int]](), 0
    for number, deal in deals.items():
        size = cells * sum(1 for _ in deal.betting.lines())
        if size > room:
            groups.append([])
            room = _MOST_AT_ONCE
        groups[-1].append(number)
        room -= size
    return groups


def expected(chances: Numbers, options: Numbers) -> Numbers:
    return np.asarray(np.einsum("tac,tac->tc", chances, options))
