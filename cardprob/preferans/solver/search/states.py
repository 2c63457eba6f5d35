"""The states that a suit can pass through, numbered, and the cards that lead between them.

Only a few thousand arise from one hand. They are tabulated when first met, and serve every suit,
game, discard and seat of that hand.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache
from itertools import combinations
from sys import intern
from typing import Any

from cardprob.preferans.odds.layouts import splits
from cardprob.preferans.solver.search.boxes import ONLY, EveryCard, Proof, SomeCard
from cardprob.preferans.solver.search.owners import (
    HIDDEN,
    LETTERS,
    PLAYERS,
    Owners,
    distinct_cards,
    fill,
)
from cardprob.preferans.solver.search.sorting import lengths_key

Lengths = tuple[int, ...]  # Declarer's, left's, right's.
# A suit's remaining cards and, in mid-trick, who is winning and how many can beat him.
Cards = tuple[Owners, int | None, int]

# The cards that a player may choose from: any; the one at this place in the suit; or those at these
# places among his own.
Place = int | range | None
NO_CARD = range(0)


class Role(IntEnum):
    """What a card can do in its trick. Suit lengths settle that before the trick starts."""

    THROWN = auto()  # It cannot win: a discard, or a card of a suit that will be ruffed.
    CONTENDS = auto()  # It may win, and so may a later card.
    DECIDES = auto()  # It is the last that may win.


class State:
    """`Cards` with their place in a box."""

    __slots__ = (
        "beaters",
        "bit",
        "family",
        "holders",
        "key",
        "lengths",
        "owners",
        "whole",
        "winner",
    )

    def __init__(self, cards: Cards, family: "Family", number: int) -> None:
        self.owners, self.winner, self.beaters = cards
        self.family = family
        self.bit = _bit(number)
        # Copies, because the search reads them millions of times.
        self.lengths = family.lengths
        self.holders = family.holders
        self.key = family.key
        self.whole = family.whole


class Family:
    """States with the same three lengths. The same players follow, so one proof can span them."""

    def __init__(self, table: "SuitTable", lengths: Lengths, members: Collection[Cards]) -> None:
        self.table = table
        self.lengths = lengths
        self.holders = sum(ONLY[player] for player in PLAYERS if lengths[player])
        self.key = lengths_key(lengths)
        self.whole = (1 << len(members)) - 1  # The set of all its states.
        self.states = {cards: State(cards, self, number) for number, cards in enumerate(members)}
        self.bits = [state.bit for state in self.states.values()]
        self._steps: dict[tuple[int, Role, Place], Step] = {}
        self._passing: dict[tuple[object, ...], int] = {}

    def step(self, player: int, role: Role, place: Place = None) -> "Step":
        if (player, role, place) not in self._steps:
            self._steps[player, role, place] = Step(self, player, role, place)
        return self._steps[player, role, place]

    def passing(self, test: Callable[..., bool], *arguments: Any) -> int:  # noqa: ANN401
        """The states that pass `test(owners, *arguments)`."""
        bits = self._passing.get((test, arguments))
        if bits is None:
            bits = self._passing[test, arguments] = sum(
                state.bit for state in self.states.values() if test(state.owners, *arguments)
            )
        return bits


@dataclass(slots=True)
class Move:
    place: int  # Of the card, from the top of the suit.
    after: State
    winner: int | None  # Of the trick so far, if this suit decides that.
    bit: int  # Stands for this outcome among all that the step can have.


# A move as it is kept, in the order of its fields. Plain tuples are the quickest to unpack.
PlainMove = tuple[int, State, int | None, int]


class Step:
    """One player plays a card of one suit, from any state of a family."""

    __slots__ = ("_moves", "_play", "_width", "every", "following", "some", "spread")

    def __init__(self, family: Family, player: int, role: Role, place: Place) -> None:
        states = family.states.values()
        outcomes = [_outcomes(state, player, role, place) for state in states]
        lengths = tuple(n - (owner == player) for owner, n in enumerate(family.lengths))
        if place == NO_CARD:
            following = family.table.family(family.lengths)
        elif place is not None:
            following = family.step(player, role).following
        elif role is Role.CONTENDS:
            members = {cards: None for choices in outcomes for _, cards, _ in choices}
            following = Family(family.table, lengths, members)
        else:
            following = family.table.family(lengths)
        self.following: Family = following

        # A deciding card has two results: the cards left, and who leads next. So its outcomes are
        # three copies of the following family, one for each winner. Multiplying a proof's states
        # by `spread[its leaders]` places them in the copies for which it holds.
        self._width = width = len(following.states) if role is Role.DECIDES else 0
        self.spread = _spreads(width)
        self._play = player, role, place
        self._moves: dict[State, tuple[PlainMove, ...]] = {}

        reach = []
        for choices in outcomes:
            bits = 0
            for _, cards, winner in choices:
                bits |= following.states[cards].bit << width * (winner or 0)
            reach.append(bits)
        self.some = SomeCard(family.bits, reach)
        self.every = EveryCard(family.bits, reach)

    def moves(self, state: State) -> tuple[PlainMove, ...]:
        """Listed only when asked for: the search reaches few of the states that its boxes hold."""
        if state not in self._moves:
            moves = []
            for card, cards, winner in _outcomes(state, *self._play):
                after = self.following.states[cards]
                number = after.bit.bit_length() - 1 + self._width * (winner or 0)
                moves.append((card, after, winner, _bit(number)))
            self._moves[state] = tuple(moves)
        return self._moves[state]


class SuitTable:
    """Every family that can come of some patterns: "DxDxxxxD" for A Q 7, or "DLDRRLLD" if open."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = dict.fromkeys(patterns)
        self.state = cache(self._state)
        self.family = cache(self._family)
        self._remnants = cache(self._new_remnants)

    def _state(self, owners: Owners) -> State:
        return self.family(tuple(map(owners.count, LETTERS))).states[owners, None, 0]

    def _family(self, lengths: Lengths) -> Family:
        own, left, right = lengths
        members = dict.fromkeys(
            fill(remnant, hidden)
            for remnant in self._remnants(sum(lengths))
            if remnant.count("D") == own
            for hidden in (splits(left, right) if HIDDEN in remnant else [""])
        )
        return Family(self, lengths, [(m, None, 0) for m in members if m.count("L") == left])

    def _new_remnants(self, cards: int) -> list[str]:
        picks = (pick for pattern in self._patterns for pick in combinations(pattern, cards))
        return list(dict.fromkeys(map("".join, picks)))


def anywhere(position: Sequence[State], leaders: int, verdict: int) -> Proof:
    """A proof that leans on nothing but the position's suit lengths."""
    a, b, c, d = position
    return [a.whole, b.whole, c.whole, d.whole, leaders, verdict]


def _outcomes(
    state: State, player: int, role: Role, fixed: Place
) -> list[tuple[int, Cards, int | None]]:
    """The place of each card that a player may play, what it leaves, and who is then winning."""
    owners, letter = state.owners, LETTERS[player]
    places = distinct_cards(owners, letter)
    if fixed == NO_CARD:
        return [(0, (owners, None, 0), state.winner)]
    if isinstance(fixed, range):
        own = [place for place, owner in enumerate(owners) if owner == letter]
        places = tuple(own[fixed.start : fixed.stop])
    elif fixed is not None:
        places = (fixed,) if owners[fixed] == letter else ()
    elif state.beaters and owners.startswith(2 * letter, state.beaters - 1):
        # The winning card lies on the table, yet it still parts the cards on either side of it.
        places += (state.beaters,)

    outcomes: list[tuple[int, Cards, int | None]] = []
    for place in places:
        rest = intern(owners[:place] + owners[place + 1 :])
        winner, beaters = state.winner, state.beaters
        if role is Role.THROWN:
            outcomes.append((place, (rest, None, 0), None))
            continue
        if winner is None or place < beaters:
            winner, beaters = player, place
        if role is Role.DECIDES:
            outcomes.append((place, (rest, None, 0), winner))
        else:
            # Cards of those who have played beat nothing; leaving them out merges equal states.
            beaters = len(rest[:beaters].rstrip(letter + LETTERS[winner]))
            outcomes.append((place, (rest, winner, beaters), winner))
    return outcomes


@cache
def _bit(number: int) -> int:
    """Made once: the tables hold each of these large numbers hundreds of times."""
    return 1 << number


@cache
def _spreads(width: int) -> list[int]:
    return [
        sum(1 << width * winner for winner in PLAYERS if leaders & ONLY[winner]) if width else 1
        for leaders in range(sum(ONLY) + 1)
    ]
