"""A game as both players see it: who acts, what he can do, and what is in the pot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.poker.pack import BY_NUMBER, HOLDING_OF, Numbers
from cardprob.poker.ranges import CLASS_OF, CLASSES

FOLD, CHECK, CALL, BET, RAISE = "f", "x", "c", "b", "r"
ANY_CARD = "?"
ROUNDING = 1e-9  # Of a chip.

Line = tuple[str, ...]
Stakes = tuple[float, float]


@dataclass(frozen=True)
class Node:
    """With no player, the children are public cards. With no children, the hand is over."""

    stakes: Stakes  # What each has put in.
    player: int | None = None
    children: "Mapping[str, Node]" = field(default_factory=dict)
    folded: int | None = None
    card: int | None = None  # The public card, once it is dealt.

    def after(self, line: Line) -> "Node":
        return self.children[line[0]].after(line[1:]) if line else self

    def known(self, line: Line) -> Line:
        """As much of the line as the tree has."""
        if not line or line[0] not in self.children:
            return ()
        return line[0], *self.children[line[0]].known(line[1:])

    def lines(self) -> Iterator[Line]:
        yield ()
        for action, child in self.children.items():
            yield from ((action, *line) for line in child.lines())


class Deal(Mapping[str, Node]):
    """The public cards by name. The same betting follows each, so it is stored once."""

    def __init__(self, cards: Sequence[int], betting: Node) -> None:
        self.cards, self.betting = {str(BY_NUMBER[card]): card for card in cards}, betting

    def __getitem__(self, name: str) -> Node:
        return _with_card(self.betting, self.cards[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)


def _with_card(node: Node, card: int) -> Node:
    children = {action: _with_card(child, card) for action, child in node.children.items()}
    return replace(node, children=children, card=card)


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


class Buckets(NamedTuple):
    """How many groups stand for the holdings on a river, and how many for the river cards."""

    holdings: int | None = None
    cards: int | None = None


@dataclass(frozen=True, eq=False)
class Game:
    root: Node
    sides: tuple[Side, Side]
    card_chance: float = 1  # Of each public card, given both players' own.
    buckets: Buckets | None = None
    added: Sequence[str] = ()  # The bets that are of none of the sizes.
    all_in: float = inf  # The most that a player can have put in.

    @property
    def pot(self) -> float:
        return sum(self.root.stakes)

    @property
    def public_cards(self) -> list[int]:
        return [card for card in self.sides[0].strengths if card is not None]

    def is_all_in(self, stake: float) -> bool:
        return stake >= self.all_in - ROUNDING

    def to_the_card(self, line: Line) -> Line:
        """The line up to its public card and with it, or nothing if it has none."""
        dealt = (n for n in range(len(line) + 1) if self.at(line[:n]).card is not None)
        return line[: next(dealt, 0)]

    def at(self, line: Line) -> Node:
        node = self.root.after(known := self.root.known(line))
        if known == line:
            return node
        text, before = "-".join(line)[:80], "-".join(known)
        if isinstance(node.children, Deal):
            raise InputError(
                "After “{line}” a card is dealt, and it cannot be “{text}”. Write as in {example}.",
                line=before,
                text=line[len(known)][:12],
                example="-".join((*known, max(node.children))),
            )
        if not node.children:
            raise InputError(
                "There is no line “{text}”: the hand is over after {line}.", text=text, line=before
            )
        choices = ", ".join("-".join((*known, action)) for action in node.children)
        raise InputError(
            "There is no line “{text}”. The nearest are {lines}. Here x is a check, c a call, f a "
            "fold, b a bet of so many chips, and r a raise to so many.",
            text=text,
            lines=choices,
        )

    def player_at(self, line: Line) -> int:
        node, text = self.at(line), "-".join(line)
        if isinstance(node.children, Deal):
            raise InputError(
                "After “{text}” a card is dealt. Name it, as in {example}.",
                text=text,
                example="-".join((*line, max(node.children))),
            )
        if node.player is None:
            raise InputError("Nobody acts after “{text}”.", text=text)
        return node.player
