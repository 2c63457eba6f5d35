"""One street of betting in arrays, and the streets that follow it.

Nodes are numbered level by level, so that a node's children are neighbours. Reach is a product down
the levels, and value a sum back up. Each step takes all the like turns of a level at once.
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


class Street:
    def __init__(self, root: Node, stages: Sequence[Stage], line: Line = ()) -> None:
        self.stage, self._turns = stages[0], list[Turns]()
        nodes, lines, done = [root], [line], 0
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
        self._size = len(nodes)
        self._later = {
            number: Street(node.children.betting, stages[1:], (*lines[number], ANY_CARD))
            for number, node in enumerate(nodes)
            if isinstance(node.children, Deal)
        }
        self._chips = np.array([[min(node.stakes)] for node in nodes])
        self._folds = np.flatnonzero([node.folded is not None for node in nodes])
        self._folders = np.array([nodes[number].folded for number in self._folds])
        self._showdowns = np.flatnonzero([not n.children and n.folded is None for n in nodes])

    def turns(self) -> Iterator[Turns]:
        yield from self._turns
        for street in self._later.values():
            yield from street.turns()

    def reaches(
        self, player: int, strategies: Strategies, start: Numbers
    ) -> Iterator[tuple[Turns, Numbers]]:
        """His own turns, each with how much of each cell he brings there."""
        reach = self._reach(player, strategies, start)
        yield from ((t, reach[t.parents, None]) for t in self._turns if t.player == player)
        for number, street in self._later.items():
            arriving = street.stage.seats[player].spread(reach[number])
            yield from street.reaches(player, strategies, arriving)

    def values(
        self, player: int, strategies: Strategies, opposed: Numbers, choose: Choose
    ) -> Numbers:
        """Counterfactual: what each cell wins from here, times the reach that opposes it."""
        seat, reach = self.stage.seats[player], self._reach(1 - player, strategies, opposed)
        values = np.empty((self._size, seat.size))
        if len(folds := self._folds):
            won = self._chips[folds] * np.where(self._folders == player, -1, 1)[:, None]
            values[folds] = won * seat.showdown.opposing(reach[folds])
        if len(shown := self._showdowns):
            values[shown] = self._chips[shown] * seat.showdown.margin(reach[shown])
        for number, street in self._later.items():
            arriving = street.stage.seats[1 - player].spread(reach[number])
            later = street.values(player, strategies, arriving, choose)
            values[number] = street.stage.gathered(player, later)
        for turns in reversed(self._turns):
            options = turns.options(values)
            own = turns.player == player
            values[turns.parents] = choose(turns, options) if own else options.sum(axis=1)
        return np.array(values[0])

    def best_values(self, player: int, strategies: Strategies, opposed: Numbers) -> Numbers:
        return self.values(player, strategies, opposed, lambda _, options: options.max(axis=1))

    def _reach(self, player: int, strategies: Strategies, start: Numbers) -> Numbers:
        reach = np.empty((self._size, len(start)))
        reach[0] = start
        for turns in self._turns:
            if turns.player == player:
                np.multiply(reach[turns.parents, None], strategies[turns.key], turns.options(reach))
            else:
                turns.options(reach)[:] = reach[turns.parents, None]
        return reach


def expected(chances: Numbers, options: Numbers) -> Numbers:
    return np.asarray(np.einsum("tac,tac->tc", chances, options))
