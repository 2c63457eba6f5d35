"""A whole game in arrays: what strategies are worth, and what a best response wins."""

from collections import ChainMap
from typing import NamedTuple

import numpy as np

from cardprob.core.errors import InputError
from cardprob.poker.pack import Numbers
from cardprob.poker.solver.stage import Stage, dealt, live, opening
from cardprob.poker.solver.street import Strategies, Street, Turns
from cardprob.poker.solver.tree import ANY_CARD, Deal, Game, Line


class Place(NamedTuple):
    """`strategies[key][part]` is one turn on one board, as action by holding."""

    key: Line
    part: tuple[int, slice, slice]


class Engine:
    def __init__(self, game: Game, last: Stage | None = None) -> None:
        """`last` stands in for the street after the public card."""
        self.game, cards = game, game.public_cards
        stages = [opening(game), last or dealt(game, cards)] if cards else [opening(game)]
        self.street = Street({(): game.root}, stages)
        self._turns = {
            line: (turns, number)
            for turns in self.street.turns()
            for number, line in enumerate(turns.lines)
        }
        first, second = game.sides
        # Blocked deals are subtracted, which is exact only for whole weights.
        if not self.opposing(0, np.sign(second.weights)) @ np.sign(first.weights):
            raise InputError("The ranges are impossible together: every deal needs a card twice.")
        self._deals = float(self.opposing(0, second.weights) @ first.weights)
        if self._deals < 1e-9 * first.weights.sum() * second.weights.sum():
            raise InputError(
                "The ranges block each other: under a billionth of their weight can be dealt."
            )

    def opposing(self, player: int, reach: Numbers) -> Numbers:
        return np.asarray(self.street.stage.seats[player].showdown.opposing(reach[None])[0])

    def any_deal(self, weight: float) -> bool:
        """Whether deals of this weight are more than a trace of rounding."""
        return weight > 1e-12 * self._deals

    def place(self, line: Line) -> Place:
        node, general = self.game.root, list[str]()
        for action in line:
            general.append(ANY_CARD if isinstance(node.children, Deal) else action)
            node = node.children[action]
        return self.place_on(node.card, tuple(general))

    def row_of(self, line: Line) -> tuple[Line, int]:
        """The key and the row of a turn on all the boards. Its line has `ANY_CARD` for a card."""
        turns, number = self._turns[line]
        return turns.key, number

    def place_on(self, card: int | None, line: Line) -> Place:
        """For a line with `ANY_CARD` in place of this card."""
        turns, number = self._turns[line]
        board = 0 if card is None else self.game.public_cards.index(card)
        width = len(self.game.sides[turns.player].names)
        return Place(turns.key, (number, slice(None), slice(board * width, (board + 1) * width)))

    def reach(self, line: Line, strategies: Strategies) -> list[Numbers]:
        """How much of each holding each player brings along the line."""
        node, reach = self.game.root, [side.weights for side in self.game.sides]
        for done, action in enumerate(line):
            if node.player is not None:
                key, part = self.place(line[:done])
                chances = strategies[key][part][[*node.children].index(action)]
                reach[node.player] = reach[node.player] * chances
            node = node.children[action]
        return [r * live(side, node.card) for r, side in zip(reach, self.game.sides, strict=True)]

    def values(self, player: int, strategies: Strategies) -> Numbers:
        """Node of the first street by holding, when both keep to their strategies."""
        return self.street.played_values(player, strategies, self.game.sides[1 - player].weights)

    def best_worth(self, player: int, strategies: Strategies) -> float:
        opposed = self.game.sides[1 - player].weights
        return self.mean(player, self.street.best_values(player, strategies, opposed))

    def best_response(self, player: int, strategies: Strategies) -> Strategies:
        """Where actions are equally good, he keeps to the strategy that he had."""
        response = {}

        def respond(turns: Turns, options: Numbers) -> Numbers:
            best, before = options.max(axis=1, keepdims=True), strategies[turns.key]
            chances = (options >= best - 1e-12 * np.abs(best)) * np.add(before, 1e-30, dtype="f8")
            chances /= chances.sum(axis=1, keepdims=True)
            response[turns.key] = chances.astype(before.dtype)
            return np.asarray(best[:, 0])

        self.street.values(player, strategies, self.game.sides[1 - player].weights[None], respond)
        return amended(strategies, response)

    def bounds(self, strategies: Strategies) -> "Bounds":
        return Bounds(-self.best_worth(1, strategies), self.best_worth(0, strategies))

    def mean(self, player: int, values: Numbers) -> float:
        return float(values @ self.game.sides[player].weights / self._deals)


class Bounds(NamedTuple):
    """What the first player wins against a best response, and with one."""

    low: float
    high: float

    @property
    def exploitability(self) -> float:
        """What a best response wins, on average over the two seats. At equilibrium it is 0."""
        return max((self.high - self.low) / 2, 0)


def amended(strategies: Strategies, changes: dict[Line, Numbers]) -> Strategies:
    """The rest is shared, and not copied."""
    if isinstance(strategies, ChainMap):
        return ChainMap({**strategies.maps[0], **changes}, strategies.maps[1])
    return ChainMap(changes, strategies)  # type: ignore[arg-type]  # It is only read.
