"""What the players can hold on a street.

A street is played on all its boards at once. A player's arrays have a column for each cell: a
holding on a board or, with buckets, a group of holdings on a group of boards.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cardprob.poker.pack import Numbers, bits
from cardprob.poker.solver.showdown import Showdown, Sorted, Tabled
from cardprob.poker.solver.tree import Game, Side


@dataclass(frozen=True, eq=False)
class Seat:
    """One player's cells. The arrays are board by holding."""

    cells: Numbers
    width: int  # Cells on a board.
    live: Numbers  # 0 if the holding has the public card; a share, for a group of cards.
    weights: Numbers  # By holding.
    showdown: Showdown

    @property
    def size(self) -> int:
        return len(self.cells) * self.width

    @property
    def whole_range(self) -> Numbers:
        return self.spread(self.weights)

    def spread(self, by_holding: Numbers) -> Numbers:
        """What comes to each cell."""
        return np.bincount(self.cells.ravel(), (self.live * by_holding).ravel(), self.size)


class Stage(NamedTuple):
    seats: Sequence[Seat]
    chances: Numbers  # Of each board.

    def gathered(self, player: int, by_cell: Numbers) -> Numbers:
        """What each holding expects before the card is dealt."""
        seat = self.seats[player]
        return np.asarray(self.chances @ (by_cell[seat.cells] * seat.live))


def opening(game: Game) -> Stage:
    """The first street. If a card is to come, a showdown here is one of players who are all in."""
    if not game.public_cards:
        return dealt(game, [None])
    first, second = game.sides
    apart = np.bitwise_and.outer(bits(second.cards), bits(first.cards)) == 0
    wins = np.zeros(apart.shape, np.int8)
    for card in game.public_cards:
        own, other = (side.strengths[card] for side in game.sides)
        signs = np.less.outer(other, own).astype(np.int8) - np.greater.outer(other, own)
        wins += signs * np.outer(live(second, card), live(first, card))
    table = Tabled(apart[None], (wins * apart)[None], game.card_chance)
    seats = [
        _seat(side, np.ones((1, len(side.names))), showdown)
        for side, showdown in zip(game.sides, (table, table.for_the_opponent()), strict=True)
    ]
    return Stage(seats, np.ones(1))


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
    seats = [_seat(game.sides[p], alive[p], Sorted(*ranked[p], *ranked[1 - p])) for p in (0, 1)]
    return Stage(seats, chances)


def live(side: Side, card: int | None) -> Numbers:
    return np.asarray((side.cards != card).all(axis=1))


def _seat(side: Side, alive: Numbers, showdown: Showdown) -> Seat:
    cells = np.arange(alive.size).reshape(alive.shape)
    return Seat(cells, len(side.names), alive, side.weights, showdown)
