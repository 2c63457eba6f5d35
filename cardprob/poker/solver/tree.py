"""A game as both players see it: who acts, what he can do, and what is in the pot."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cardprob.poker.pack import HOLDING_OF, Numbers
from cardprob.poker.ranges import CLASS_OF, CLASSES

FOLD, CHECK, CALL, BET, RAISE = "f", "x", "c", "b", "r"

Stakes = tuple[float, float]


@dataclass(frozen=True)
class Node:
    """With no player, the children are public cards. With no children, the hand is over."""

    stakes: Stakes  # What each has put in.
    player: int | None = None
    children: "Mapping[str, Node]" = field(default_factory=dict)
    folded: int | None = None
    card: int | None = None  # The public card, once it is dealt.

    def after(self, line: tuple[str, ...]) -> "Node":
        return self.children[line[0]].after(line[1:]) if line else self

    def lines(self) -> Iterator[tuple[str, ...]]:
        yield ()
        for action, child in self.children.items():
            yield from ((action, *line) for line in child.lines())


class Side(NamedTuple):
    names: tuple[str, ...]
    cards: Numbers
    weights: Numbers
    strengths: Mapping[int | None, Numbers]  # By public card.

    @property
    def classes(self) -> tuple[str, ...]:
        """Each holding's cell of the grid, or in a toy game its rank."""
        if self.cards.shape[1] == 1:
            return tuple(name[0] for name in self.names)
        return tuple(CLASSES[n] for n in CLASS_OF[HOLDING_OF[*self.cards.T]])


@dataclass(frozen=True, eq=False)
class Game:
    root: Node
    sides: tuple[Side, Side]
    card_chance: float = 1  # Of each public card, given both players' own.

    @property
    def pot(self) -> float:
        return sum(self.root.stakes)


@dataclass(frozen=True)
class Betting:
    """One round. `sizes(stakes, bets)` are the totals that the next bet can bring a stake up to."""

    start: float
    sizes: Callable[[Stakes, int], list[float]]
    ending: Callable[[Stakes], Node]
    card: int | None = None

    def first(self) -> Node:
        return self._turn(0, (self.start, self.start), bets=0)

    def _turn(self, player: int, stakes: Stakes, bets: int) -> Node:
        level = (max(stakes), max(stakes))
        if bets:
            children = {FOLD: Node(stakes, folded=player, card=self.card), CALL: self.ending(level)}
        else:
            children = {CHECK: self.ending(level) if player else self._turn(1, stakes, 0)}
        for total in self.sizes(stakes, bets):
            raised = (stakes[0], total) if player else (total, stakes[1])
            action = f"{RAISE if bets else BET}{round(total - self.start, 2):.12g}"
            children[action] = self._turn(1 - player, raised, bets + 1)
        return Node(stakes, player, children, card=self.card)
