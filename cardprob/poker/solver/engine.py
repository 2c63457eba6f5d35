"""Discounted CFR, with the whole tree in arrays.

Nodes are numbered level by level, so that a node's children are neighbours. A strategy has a row
for each node and a column for each holding: the chance that the player's own choice leads there
from the parent. Reach is then a product down the levels, and value a sum back up.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from cardprob.core.errors import InputError
from cardprob.poker.pack import Numbers
from cardprob.poker.solver.showdown import Showdown
from cardprob.poker.solver.tree import Game, Node

Strategies = tuple[Numbers, Numbers]

_SELDOM = 1e-3  # Below this reach the average is noise, so the current strategy is used.


class _Level(NamedTuple):
    nodes: slice
    parents: Numbers  # Of each node.
    families: Numbers  # Where each parent's children start.


class Engine:
    def __init__(self, game: Game) -> None:
        self.game, self.nodes, self.lines = game, [game.root], [tuple[str, ...]()]
        self._levels, parents, start = list[_Level](), [0], 0
        while any(node.children for node in self.nodes[start:]):
            end = len(self.nodes)
            for number in range(start, end):
                for action, child in self.nodes[number].children.items():
                    self.nodes.append(child)
                    self.lines.append((*self.lines[number], action))
                    parents.append(number)
            level, start = np.array(parents[end:]), end
            self._levels.append(_Level(slice(end, len(parents)), level, _starts(level)))
        self.players = [_Player(game, self.nodes, np.array(parents), player) for player in (0, 1)]
        first, second = game.sides
        self._deals = float(
            self.players[0].showdowns[None].opposing(second.weights[None])[0] @ first.weights
        )
        if self._deals < 1e-9 * first.weights.sum() * second.weights.sum():
            raise InputError("The ranges are impossible together: every deal needs a card twice.")

    def reach(self, player: int, strategy: Numbers) -> Numbers:
        reach = np.empty_like(strategy)
        reach[0] = self.game.sides[player].weights
        for level in self._levels:
            reach[level.nodes] = reach[level.parents] * strategy[level.nodes]
        return reach

    def values(self, player: int, strategies: Strategies) -> Numbers:
        """Counterfactual: what each holding wins from each node, times the opponent's reach."""
        values = self.players[player].payoffs(self.reach(1 - player, strategies[1 - player]))
        for level in reversed(self._levels):
            weighed = values[level.nodes] * strategies[player][level.nodes]
            values[level.parents[level.families]] = np.add.reduceat(weighed, level.families)
        return values

    def worth(self, player: int, strategies: Strategies) -> float:
        return float(
            self.values(player, strategies)[0] @ self.game.sides[player].weights / self._deals
        )

    def best_response(self, player: int, strategies: Strategies) -> Strategies:
        """Where actions are equally good, he keeps to the strategy that he had."""
        own, response = self.players[player], strategies[player].copy()
        values = own.payoffs(self.reach(1 - player, strategies[1 - player]))
        for level in reversed(self._levels):
            here, sizes = values[level.nodes], np.diff(level.families, append=len(level.parents))
            best = np.maximum.reduceat(here, level.families).repeat(sizes, axis=0)
            chances = (here >= best - 1e-12 * np.abs(best)) * (response[level.nodes] + 1e-30)
            chances /= np.add.reduceat(chances, level.families).repeat(sizes, axis=0)
            response[level.nodes] = np.where(
                own.chooses[level.nodes, None], chances, response[level.nodes]
            )
            values[level.parents[level.families]] = np.add.reduceat(
                here * response[level.nodes], level.families
            )
        return (strategies[0], response) if player else (response, strategies[1])

    def exploitability(self, strategies: Strategies) -> float:
        """What a best response wins, on average over the two seats. At equilibrium it is 0."""
        return max(sum(self.worth(p, self.best_response(p, strategies)) for p in (0, 1)) / 2, 0)


@dataclass(frozen=True, eq=False)
class Regrets:
    """Where the iterations have got to. It never changes, so any thread may carry on from it."""

    engine: Engine
    iterations: int
    # By player. The regrets and the sums of strategies are for the rows that he chooses.
    _regrets: Sequence[Numbers]
    _sums: Sequence[Numbers]
    _current: Sequence[Numbers]

    @classmethod
    def initial(cls, engine: Engine) -> Self:
        zeros = [np.zeros_like(own.fixed[own.rows]) for own in engine.players]
        even = [own.strategy(each) for own, each in zip(engine.players, zeros, strict=True)]
        return cls(engine, 0, zeros, zeros, even)

    def iterated(self) -> "Regrets":
        """The discounts are those of Brown and Sandholm: powers of 1.5, 0 and 2."""
        engine, t = self.engine, self.iterations + 1
        discounted, sums, current = [], [], [*self._current]
        for player, own in enumerate(engine.players):
            values = engine.values(player, (current[0], current[1]))
            regrets = self._regrets[player] + values[own.rows] - values[own.parents]
            discounted.append(regrets * np.where(regrets > 0, t**1.5 / (t**1.5 + 1), 0.5))
            sums.append(self._sums[player] + t**2 * engine.reach(player, current[player])[own.rows])
            current[player] = own.strategy(regrets.clip(min=0))
        return Regrets(engine, t, discounted, sums, current)

    def average(self) -> Strategies:
        found = []
        for player, own in enumerate(self.engine.players):
            average = own.strategy(self._sums[player])
            reach = self.engine.reach(player, average)
            seldom = reach[own.parents] < _SELDOM * reach[0]
            average[own.rows] = np.where(seldom, self._current[player][own.rows], average[own.rows])
            found.append(average)
        return found[0], found[1]


class _Player:
    def __init__(self, game: Game, nodes: list[Node], parents: Numbers, player: int) -> None:
        own, other = game.sides[player], game.sides[1 - player]
        self.chooses = np.array(
            [n > 0 and nodes[p].player == player for n, p in enumerate(parents)]
        )
        self.rows = np.flatnonzero(self.chooses)
        self.parents = parents[self.rows]
        self._families = _starts(self.parents)
        self._family = np.cumsum(np.diff(self.parents, prepend=-1) > 0) - 1
        # He cannot hold the public card; nothing else that is not his choice changes his reach.
        self.fixed = np.array([(own.cards != node.card).all(axis=1) for node in nodes], np.float64)
        self.showdowns = {
            card: Showdown(own.cards, strengths, other.cards, other.strengths[card])
            for card, strengths in own.strengths.items()
        }
        ends = defaultdict(list)
        for number, node in enumerate(nodes):
            if not node.children:
                chips = min(node.stakes) * (1 if node.card is None else game.card_chance)
                folded = node.folded is not None
                ends[None if folded else node.card, folded].append(
                    (number, -chips if node.folded == player else chips)
                )
        self._ends = {
            kind: [*map(np.array, zip(*each, strict=True))] for kind, each in ends.items()
        }

    def strategy(self, weights: Numbers) -> Numbers:
        """In proportion to the weights, or evenly where all are 0."""
        strategy, weights = self.fixed.copy(), weights + 1e-200
        strategy[self.rows] = weights / np.add.reduceat(weights, self._families)[self._family]
        return strategy

    def payoffs(self, reach: Numbers) -> Numbers:
        values = np.zeros_like(self.fixed)
        for (card, folded), (rows, chips) in self._ends.items():
            met = self.showdowns[card].opposing if folded else self.showdowns[card].margin
            values[rows] = chips[:, None] * met(reach[rows])
        return values


def _starts(parents: Numbers) -> Numbers:
    return np.flatnonzero(np.diff(parents, prepend=-1))
