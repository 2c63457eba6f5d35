"""The rules of betting, and the tree that they give."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.poker.solver.tree import (
    BET,
    CALL,
    CHECK,
    FOLD,
    RAISE,
    ROUNDING,
    Deal,
    Line,
    Node,
    Stakes,
)

WAGER = re.compile(rf"([{BET}{RAISE}])([0-9]{{1,15}}(?:\.[0-9]+)?)")
MOST_SIZES, MOST_BETS = 4, 4


class TooLargeError(Exception):
    """The tree has more nodes than were allowed."""


@dataclass(frozen=True)
class Betting:
    """One street. `sizes` are shares of the pot after the call, unless there is a `limit`."""

    bets: int
    limit: float | None = None
    sizes: Sequence[float] = ()
    all_in: float = inf  # The most that a player can have put in.

    def totals(self, start: float, stakes: Stakes) -> list[float]:
        """What a bet or a raise can bring a stake up to."""
        top, last = max(stakes), max(stakes) - min(stakes)
        more = [self.limit] if self.limit else [max(size * 2 * top, last) for size in self.sizes]
        totals = (min(start + round(top + chips - start, 2), self.all_in) for chips in more)
        return [total for total in totals if total > top + ROUNDING]

    def check(self, action: str, start: float, stakes: Stakes) -> None:
        """Refuses a bet of the player's own choosing that the rules forbid."""
        most = round(self.all_in - start, 2)
        least = min(max(round(2 * max(stakes) - min(stakes) - start, 2), 0.01), most)
        if self.limit:
            raise InputError(
                "In limit every bet has one size, so there is no “{text}”. Here it is {wager}.",
                text=action,
                wager=wager(action[0], self.totals(start, stakes)[0] - start),
            )
        if not least <= float(action[1:]) <= most:
            raise InputError(
                "“{text}” cannot be bet here: the least is {least}, and the most {most}.",
                text=action,
                least=written(least),
                most=written(most),
            )


class Rules(NamedTuple):
    """The sums and sizes of a Hold'em spot."""

    pot: float
    stack: float
    sizes: Sequence[float]
    limit: float | None
    bets: int

    def betting(self) -> Betting:
        pot, stack, sizes, limit, bets = self
        if pot <= 0 or stack < 0:
            raise InputError("The pot must be above 0, and the stack not below it.")
        if not (1 <= len(sizes) <= MOST_SIZES and min(sizes) > 0 and (limit is None or limit > 0)):
            raise InputError("Give one to four bet sizes, each above 0.")
        if not 1 <= bets <= MOST_BETS:
            raise InputError("A round has one to four bets and raises.")
        return Betting(bets, limit, sizes, pot / 2 + stack)


def carried(line: Line, old: Rules, new: Rules) -> Line:
    """The same line with other sums: each bet keeps its share of the pot.

    >>> old = Rules(pot=100, stack=400, sizes=[0.5], limit=None, bets=3)
    >>> carried(("b50", "r150", "c", "Ah", "b100"), old, old._replace(pot=80))
    ('b40', 'r120', 'c', 'Ah', 'b80')
    """
    before, after, found = _Pot(old), _Pot(new), []
    for action in line:
        if match := WAGER.fullmatch(action):
            size = before.size_of(chips := float(match[2]))
            before.raise_to(chips)
            after.raise_to(chips := after.chips_for(size))
            found.append(wager(match[1], chips))
        else:
            found.append(action)
        if action == CALL:
            before.call()
            after.call()
    return tuple(found)


class _Pot:
    """The stakes along one line."""

    def __init__(self, rules: Rules) -> None:
        self._betting, self._start = rules.betting(), rules.pot / 2
        self._stakes = self._start, self._start

    def chips_for(self, size: float) -> float:
        totals = replace(self._betting, sizes=[size]).totals(self._start, self._stakes)
        return round(max(totals, default=self._betting.all_in) - self._start, 2)

    def size_of(self, chips: float) -> float:
        sizes = [size for size in (*self._betting.sizes, inf) if self.chips_for(size) == chips]
        top = max(self._stakes)
        return sizes[0] if sizes else (self._start + chips - top) / (2 * top)

    def raise_to(self, chips: float) -> None:
        self._stakes = max(self._stakes), self._start + chips

    def call(self) -> None:
        self._start = max(self._stakes)
        self._stakes = self._start, self._start


def wager(kind: str, chips: float) -> str:
    """A bet or a raise is named by all that the player has then put in on this street."""
    return kind + written(chips)


def written(chips: float) -> str:
    return f"{round(chips, 2):.12g}"


class _Spot(NamedTuple):
    street: int
    start: float  # What each had put in before this street.
    stakes: Stakes
    added: Sequence[Line]  # What is left of the added lines that come here.
    player: int = 0
    bets: int = 0

    def after(self, action: str) -> "_Spot":
        added = [line[1:] for line in self.added if line[:1] == (action,)]
        return self._replace(added=added, player=1 - self.player)


class TreeBuilder:
    """One of the cards is dealt between two streets."""

    def __init__(
        self, streets: Sequence[Betting], cards: Sequence[int] = (), most_nodes: float = inf
    ) -> None:
        self._streets, self._cards, self._room = streets, cards, most_nodes
        self.added: list[str] = []  # The bets that are of none of the sizes.

    def root(self, ante: float, added: Sequence[Line] = ()) -> Node:
        """Besides its own sizes, the tree gets the bets along the `added` lines."""
        return self._turn(_Spot(0, ante, (ante, ante), added))

    def _turn(self, spot: _Spot) -> Node:
        stakes, player = spot.stakes, spot.player
        if spot.bets:
            children = {FOLD: Node(stakes, folded=player), CALL: self._ending(spot.after(CALL))}
        else:
            children = {CHECK: (self._ending if player else self._turn)(spot.after(CHECK))}
        for action, total in self._wagers(spot).items():
            raised = (stakes[0], total) if player else (total, stakes[1])
            children[action] = self._turn(
                spot.after(action)._replace(stakes=raised, bets=spot.bets + 1)
            )
        self._room -= len(children)
        if self._room < 0:
            raise TooLargeError
        return Node(stakes, player, children)

    def _ending(self, spot: _Spot) -> Node:
        stake, street = max(spot.stakes), spot.street + 1
        if street == len(self._streets) or stake >= self._streets[street].all_in - ROUNDING:
            return Node((stake, stake))
        first = _Spot(street, stake, (stake, stake), [line[1:] for line in spot.added])
        return Node(first.stakes, None, Deal(self._cards, self._turn(first)))

    def _wagers(self, spot: _Spot) -> dict[str, float]:
        """From the smallest up, each with the stake that it makes."""
        betting, start, stakes = self._streets[spot.street], spot.start, spot.stakes
        if spot.bets >= betting.bets or max(stakes) >= betting.all_in - ROUNDING:
            return {}
        kind = RAISE if spot.bets else BET
        totals = {wager(kind, n - start): n for n in sorted(betting.totals(start, stakes))}
        for match in (WAGER.fullmatch(line[0]) for line in spot.added if line):
            if match and match[1] == kind and (action := match[0]) not in totals:
                betting.check(action, start, stakes)
                is_all_in = action == wager(kind, betting.all_in - start)
                totals[action] = betting.all_in if is_all_in else start + float(match[2])
                self.added.append(action)
        return dict(sorted(totals.items(), key=lambda each: each[1]))
