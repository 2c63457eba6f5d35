"""A suit as far as it matters: runs of missing cards, and declarer's cards between them.

Missing cards with none of declarer's between them are equals, and a plan loses nothing by not
telling them apart. So a layout is West's number of cards from each run, and a set of layouts is one
integer.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

NORTH, SOUTH = 0, 1
WEST, EAST = 0, 1
NOTHING = -1  # In place of a card, from a hand that has none.

Layouts = int
Runs = tuple[int, ...]


class Position(NamedTuple):
    """The runs go from the lowest up. A card of declarer's is the number of runs that it beats."""

    hands: tuple[tuple[int, ...], ...]
    runs: Runs
    need: int
    void: int | None = None  # A defender who has shown out.


class Lead(NamedTuple):
    hand: int
    card: int

    @property
    def second(self) -> int:
        return WEST if self.hand == SOUTH else EAST


class Trick(NamedTuple):
    lead: Lead
    second: int
    third: int
    fourth: int

    @property
    def won(self) -> bool:
        return max(self.lead.card, self.third) > max(self.second, self.fourth)

    @property
    def by_side(self) -> tuple[int, int]:
        """West's run and East's."""
        return (
            (self.second, self.fourth) if self.lead.second == WEST else (self.fourth, self.second)
        )


def leads(position: Position) -> Iterator[Lead]:
    """The lowest first."""
    found = {Lead(hand, card) for hand in (NORTH, SOUTH) for card in position.hands[hand]}
    return iter(sorted(found, key=lambda lead: (lead.card, -lead.hand)))


def thirds(position: Position, lead: Lead) -> list[int]:
    return sorted(set(position.hands[1 - lead.hand])) or [NOTHING]


def winners(position: Position) -> int:
    """The tricks that top cards take by themselves."""
    tops = sum(hand.count(len(position.runs)) for hand in position.hands)
    return min(tops, max(map(len, position.hands)))


def after(position: Position, trick: Trick) -> Position:
    """A run that is used up goes, and declarer's cards on either side of it become equals."""
    runs, hands = list(position.runs), [list(hand) for hand in position.hands]
    for run in trick.by_side:
        if run != NOTHING:
            runs[run] -= 1
    hands[trick.lead.hand].remove(trick.lead.card)
    if trick.third != NOTHING:
        hands[1 - trick.lead.hand].remove(trick.third)
    beaten = [sum(map(bool, runs[:card])) for card in range(len(runs) + 1)]
    void = trick.by_side.index(NOTHING) if NOTHING in trick.by_side else None
    return Position(
        tuple(tuple(beaten[card] for card in hand) for hand in hands),
        tuple(filter(None, runs)),
        position.need - trick.won,
        void,
    )


@cache
def layouts(runs: Runs) -> tuple[Runs, ...]:
    return tuple(product(*(range(cards + 1) for cards in runs)))


@cache
def possible(runs: Runs, void: int | None) -> Layouts:
    count = len(layouts(runs))
    return (1 << count) - 1 if void is None else 1 if void == WEST else 1 << count - 1


@cache
def allowing(runs: Runs, side: int, run: int) -> Layouts:
    """The layouts in which a defender can play from a run, or must show out."""
    held = (_held(runs, west, side) for west in layouts(runs))
    return sum(
        (not any(own) if run == NOTHING else own[run] > 0) << n for n, own in enumerate(held)
    )


@cache
def origins(runs: Runs, west: int, east: int) -> Sequence[Layouts]:
    """For each layout after the defenders have played so, the one that it was, if any."""
    left = [cards - (run == west) - (run == east) for run, cards in enumerate(runs)]
    number = {layout: n for n, layout in enumerate(layouts(runs))}
    legal = allowing(runs, WEST, west) & allowing(runs, EAST, east)
    before = (tuple(n + (run == west) for run, n in enumerate(now)) for now in layouts(tuple(left)))
    return tuple(1 << number[layout] & legal for layout in before)


def playable(position: Position, side: int, among: Layouts) -> Iterator[tuple[int, Layouts]]:
    """Each run that a defender can play from, or nothing, and the layouts in which he can."""
    for run in (*range(len(position.runs)), NOTHING):
        if where := among & allowing(position.runs, side, run):
            yield run, where


def members(chosen: Layouts) -> Iterator[int]:
    while chosen:
        yield (lowest := chosen & -chosen).bit_length() - 1
        chosen ^= lowest


def _held(runs: Runs, west: Runs, side: int) -> Runs:
    return west if side == WEST else tuple(cards - n for cards, n in zip(runs, west, strict=True))
