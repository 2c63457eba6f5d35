"""The players and the cards in sight, and the matchups that they allow."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from cardprob.core.errors import InputError
from cardprob.poker.omaha import OmahaRange, live_hands
from cardprob.poker.pack import (
    HOLDING_OF,
    HOLDINGS,
    PACK,
    RIVER,
    SUITS,
    Hand,
    Numbers,
    bits,
    check_board,
    numbers,
    others,
)
from cardprob.poker.ranges import Range

MOST_PLAYERS = 9
_HOLDING_BITS = 11

Held = Hand | Range | OmahaRange


class Matchups(NamedTuple):
    """Holdings that some players can have at once."""

    cards: Numbers  # Matchup by player by card.
    weights: Numbers

    @property
    def used(self) -> Numbers:
        return bits(self.cards.reshape(len(self.cards), -1))

    def combined_with(self, other: "Matchups") -> "Matchups":
        own, others = np.nonzero(np.bitwise_and.outer(self.used, other.used) == 0)
        if not len(own):
            raise InputError("The ranges are impossible together: every deal needs a card twice.")
        cards = np.concatenate([self.cards[own], other.cards[others]], axis=1)
        return Matchups(cards, self.weights[own] * other.weights[others])

    def slice(self, start: int, size: int) -> "Matchups":
        return Matchups(self.cards[start : start + size], self.weights[start : start + size])


@dataclass(frozen=True)
class Table:
    players: tuple[Held, ...]
    board: Hand
    dead: Hand
    hole_cards: int

    def __post_init__(self) -> None:
        check_board(self.board)
        if not 2 <= len(self.players) <= MOST_PLAYERS:
            raise InputError("There must be two to nine players, not {n}.", n=len(self.players))
        for seat, player in enumerate(self.players, start=1):
            if isinstance(player, Range) and self.hole_cards > 2:
                raise InputError(
                    "In Omaha player {seat} needs four cards, or a range such as AAxx.", seat=seat
                )
            four = len(player) == 4 if isinstance(player, Hand) else isinstance(player, OmahaRange)
            if four and self.hole_cards == 2:
                raise InputError(
                    "Player {seat} has four cards, and a Hold’em hand has two. For equity, choose "
                    "Omaha.",
                    seat=seat,
                )
            if isinstance(player, Hand) and len(player) != self.hole_cards:
                raise InputError(
                    "Player {seat} needs {wanted} cards, and has {n}.",
                    seat=seat,
                    wanted=self.hole_cards,
                    n=len(player),
                )
        if len(self.dead) + RIVER + self.hole_cards * len(self.players) > len(PACK):
            raise InputError("So many cards are dead that the board cannot be dealt.")
        self.seats  # noqa: B018  # Refuses a range that is empty or blocked.

    def __getstate__(self) -> dict[str, object]:
        """The lists of Omaha hands take megabytes, so a worker makes its own."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def ranged(self) -> list[int]:
        return [seat for seat, held in enumerate(self.players) if not isinstance(held, Hand)]

    @property
    def to_come(self) -> int:
        return RIVER - len(self.board)

    @cached_property
    def seen(self) -> Hand:
        hands = (player for player in self.players if isinstance(player, Hand))
        return Hand(card for cards in (self.board, self.dead, *hands) for card in cards)

    @cached_property
    def seats(self) -> list[Matchups]:
        """What each player can hold, ignoring the other players' ranges."""
        seen = self.seen
        found = {held: self._holdings(held, seen) for held in dict.fromkeys(self.players)}
        return [found[held] for held in self.players]

    def _holdings(self, held: Held, seen: Hand) -> Matchups:
        if isinstance(held, Hand):
            return Matchups(numbers(held)[None, None], np.ones(1))
        seat = self.players.index(held) + 1
        if isinstance(held, OmahaRange):
            cards, weights = live_hands(held, seen, seat)
        else:
            live = held.live(seen, seat)
            cards, weights = HOLDINGS[live.held], live.weights[live.held]
        # Scaled up, so that a product of nine small weights does not vanish.
        return Matchups(cards[:, None], weights / weights.max())

    @cached_property
    def boards(self) -> Numbers:
        """Every whole board that the cards in sight allow, its new cards last."""
        coming = list(combinations(others(self.seen).tolist(), self.to_come))
        known = np.tile(numbers(self.board), (len(coming), 1))
        return np.hstack([known, np.array(coming, np.uint8).reshape(len(coming), self.to_come)])

    def groups(self, most: int, seats: Iterable[int]) -> list[tuple[list[int], Matchups]]:
        """These players in groups, each with all its matchups, made of at most `most` pairs."""
        groups: list[tuple[list[int], Matchups]] = []
        for seat in sorted(seats, key=lambda n: len(self.seats[n].weights)):
            members, matchups = [seat], self.seats[seat]
            if groups and len(groups[-1][1].weights) * len(matchups.weights) <= most:
                before, earlier = groups.pop()
                members, matchups = [*before, seat], earlier.combined_with(matchups)
            groups.append((members, matchups))
        return groups

    def matchups(self, most: int) -> Matchups | None:
        """Those of all the players, if there are few enough."""
        (members, found), *more = self.groups(most, range(len(self.players)))
        return None if more else Matchups(found.cards[:, np.argsort(members)], found.weights)

    def distinct(self, matchups: Matchups) -> Matchups:
        """Matchups that differ only by the names of the suits are one, with their weights added."""
        players = len(self.players)
        if len(matchups.weights) == 1 or self.hole_cards > 2 or players * _HOLDING_BITS > 63:
            return matchups
        holdings = HOLDING_OF[matchups.cards[..., 0], matchups.cards[..., 1]]
        shifts, least = _HOLDING_BITS * np.arange(players, dtype=np.int64), None
        for renamed in _renamings([self.board, self.dead]):
            codes = (HOLDING_OF[*renamed[HOLDINGS.T]][holdings] << shifts).sum(axis=1)
            least = codes if least is None else np.minimum(least, codes)
        _, examples, classes = np.unique(np.asarray(least), return_index=True, return_inverse=True)
        return Matchups(matchups.cards[examples], np.bincount(classes, matchups.weights))


def _renamings(fixed: Sequence[Hand]) -> list[Numbers]:
    """What the cards become under each change of suits that leaves these hands as they are."""
    ranks, suits = np.divmod(np.arange(len(PACK)), len(SUITS))
    changes = (
        len(SUITS) * ranks + np.array(order)[suits] for order in permutations(range(len(SUITS)))
    )
    hands = [numbers(cards) for cards in fixed]
    return [new for new in changes if all(bits(new[hand]) == bits(hand) for hand in hands)]
