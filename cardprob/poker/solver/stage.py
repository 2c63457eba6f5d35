"""What the players can hold on a street.

A street is played on all its boards at once. A player's arrays have a column for each cell: a
holding on a board or, with buckets, a group of holdings on a group of boards.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from cardprob.poker.pack import Numbers, bits
from cardprob.poker.solver.showdown import AllIn, Showdown, Sorted
from cardprob.poker.solver.tree import Game, Side


@dataclass(frozen=True, eq=False)
class Seat:
    """One player's cells, which are his holdings on each board."""

    live: Numbers  # Board by holding: 0 if it has the public card; a share, for a group of cards.
    weights: Numbers  # By holding.
    showdown: Showdown

    @property
    def size(self) -> int:
        return self.live.size

    @property
    def cells(self) -> Numbers:
        """Board by holding."""
        return np.arange(self.size).reshape(self.live.shape)

    @property
    def whole_range(self) -> Numbers:
        return np.asarray(self.spread(self.weights[None])[0])

    def spread(self, reach: Numbers) -> Numbers:
        """What comes to each cell, given line by holding."""
        return np.asarray(reach[:, None] * self.live).reshape(len(reach), -1)

    def by_holding(self, values: Numbers) -> Numbers:
        """From line by cell to line by board by holding."""
        return values.reshape(-1, *self.live.shape)


class Stage(NamedTuple):
    seats: Sequence[Seat]
    chances: Numbers  # Of each board.

    def gathered(self, player: int, values: Numbers) -> Numbers:
        """What each holding expects on each line, before the card is dealt."""
        seat = self.seats[player]
        return np.asarray((seat.by_holding(values) * (self.chances[:, None] * seat.live)).sum(1))


def opening(game: Game) -> Stage:
    """The first street. If a card is to come, a showdown here is one of players who are all in."""
    if not game.public_cards:
        return dealt(game, [None])
    first, second = game.sides
    wins = np.zeros((len(first.names), len(second.names)), np.int8)
    for card in game.public_cards:
        own, other = (side.strengths[card] for side in game.sides)
        signs = np.greater.outer(own, other).view(np.int8) - np.less.outer(own, other)
        signs[~live(first, card)] = signs[:, ~live(second, card)] = 0
        wins += signs
    table = np.where(np.bitwise_and.outer(bits(first.cards), bits(second.cards)), 0.0, wins)
    level = [np.ones((1, len(side.names)), np.int16) for side in game.sides]
    stage = on_boards(game, level, level, np.ones(1))
    ends = (table, game.card_chance), (table.T, -game.card_chance)
    seats = [replace(s, showdown=AllIn(s.showdown, *ends[p])) for p, s in enumerate(stage.seats)]
    return stage._replace(seats=seats)


def dealt(game: Game, cards: Sequence[int | None]) -> Stage:
    """The last street, with a board for each of these cards."""
    strengths = [np.array([side.strengths[card] for card in cards]) for side in game.sides]
    alive = [np.array([live(side, card) for card in cards]) for side in game.sides]
    return on_boards(game, strengths, alive, np.full(len(cards), game.card_chance))


def on_boards(
    game: Game, strengths: Sequence[Numbers], alive: Sequence[Numbers], chances: Numbers
) -> Stage:
    """The strengths and the live shares are by player, and then board by holding."""
    ranked = [(side.cards, each) for side, each in zip(game.sides, strengths, strict=True)]
    seats = [
        Seat(alive[p].astype(np.float64), side.weights, Sorted(*ranked[p], *ranked[1 - p]))
        for p, side in enumerate(game.sides)
    ]
    return Stage(seats, chances)


def live(side: Side, card: int | None) -> Numbers:
    return np.ones(len(side.cards), np.bool_) if card is None else (side.cards != card).all(axis=1)
