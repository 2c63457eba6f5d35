"""The states that one suit can pass through, numbered, and the cards that lead between them.

Only a few thousand arise from one hand. They are tabulated when first met, and serve every game,
discard and seat of that hand.
"""

from collections.abc import Callable, Iterable
from enum import IntEnum, auto
from functools import cache, lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from cardprob.preferans.solver.boxes import (
    LEADER_BITS,
    LEADERS,
    STRIDE,
    EveryCard,
    SomeCard,
    state_bit,
)
from cardprob.preferans.solver.owners import (
    HIDDEN,
    LETTERS,
    PLAYERS,
    Owners,
    distinct_cards,
    fill,
    without,
)

Lengths = tuple[int, ...]  # Declarer's, left's, right's.


class Role(IntEnum):
    """What a card can do in its trick. Suit lengths settle that before the trick starts."""

    THROWN = auto()  # It cannot win: a discard, or a card of a suit that will be ruffed.
    CONTENDS = auto()  # It may win, and so may a later card.
    DECIDES = auto()  # It is the last that may win.


class Cards(NamedTuple):
    """A suit's remaining cards and, in mid-trick, who is winning and how many can beat him."""

    owners: Owners
    winner: int | None = None
    beaters: int = 0


class State:
    """`Cards` with their place in a box."""

    __slots__ = ("bit", "cards", "family", "holders", "key", "lengths", "owners")

    def __init__(self, cards: Cards, family: "Family", number: int) -> None:
        self.cards = cards
        self.family = family
        self.bit = state_bit(family.table.suit, number)
        # Copies, because the search reads them millions of times.
        self.owners = cards.owners
        self.lengths = family.lengths
        self.holders = family.holders
        self.key = family.key


class Family:
    """States with the same three lengths. The same players follow, so one proof can span them."""

    def __init__(self, table: "SuitTable", lengths: Lengths, members: Iterable[Cards]) -> None:
        self.table = table
        self.lengths = lengths
        self.holders: int = sum(1 << player for player in PLAYERS if lengths[player])
        self.key: int = sum(lengths[player] << 4 * player for player in PLAYERS) << 12 * table.suit
        self.states = {cards: State(cards, self, number) for number, cards in enumerate(members)}
        self.mask = sum(state.bit for state in self.states.values())
        self._steps: dict[tuple[int, Role, int | None], Step] = {}
        self._failing: dict[tuple[object, ...], int] = {}

    def step(self, player: int, role: Role, place: int | None = None) -> "Step":
        if (player, role, place) not in self._steps:
            self._steps[player, role, place] = Step(self, player, role, place)
        return self._steps[player, role, place]

    def failing(self, test: Callable[..., bool], *arguments: Any) -> int:  # noqa: ANN401
        """The bits that confine a proof to the states which pass `test(owners, *arguments)`."""
        bits = self._failing.get((test, arguments))
        if bits is None:
            bits = self._failing[test, arguments] = sum(
                state.bit for state in self.states.values() if not test(state.owners, *arguments)
            )
        return bits


class Move(NamedTuple):
    place: int  # Of the card, from the top of the suit.
    after: State
    winner: int | None  # Of the trick so far, if this suit decides that.
    bit: int  # Stands for this outcome among the step's targets.


class Step:
    """One player plays a card of one suit, from any state of a family.

    With `place`, the card is fixed: that is how a first lead is imposed.
    """

    __slots__ = ("every", "following", "mask", "moves", "some", "spread", "targets")

    def __init__(self, family: Family, player: int, role: Role, place: int | None) -> None:
        outcomes = {s: _outcomes(s.cards, player, role, place) for s in family.states.values()}
        lengths = tuple(n - (owner == player) for owner, n in enumerate(family.lengths))
        if place is not None:
            following = family.step(player, role).following
        elif role is Role.CONTENDS:
            members = (cards for choices in outcomes.values() for _, cards in choices)
            following = Family(family.table, lengths, dict.fromkeys(members))
        else:
            following = family.table.family(lengths)

        # A deciding card has two results: the cards left, and who leads next. So its targets are
        # three copies of the following family, one for each winner. Multiplying a proof's states
        # by `spread[its leader bits]` places them in the copies for which it holds.
        width = STRIDE * len(following.states) if role is Role.DECIDES else 0
        copies = [1 << width * winner for winner in PLAYERS]
        self.following: Family = following
        self.mask = following.mask
        self.spread = _spreads(copies) if width else None
        self.targets = following.mask * (sum(copies) if width else 1)

        def move(card: int, cards: Cards) -> Move:
            after = following.states[Cards(cards.owners) if width else cards]
            return Move(card, after, cards.winner, after.bit * copies[cards.winner or 0])

        self.moves = {
            state: [move(card, cards) for card, cards in choices]
            for state, choices in outcomes.items()
        }
        reach = [(state.bit, sum({m.bit for m in moves})) for state, moves in self.moves.items()]
        self.some = SomeCard(reach)
        self.every = EveryCard(reach)


class SuitTable:
    """Every family that can come of a pattern: "DxDxxxxD" for A Q 7, or "DLDRRLLD" if open.

    Several patterns, parted by spaces, give one table that serves them all.
    """

    def __init__(self, suit: int, pattern: str) -> None:
        self.suit = suit
        self._patterns = pattern.split(" ")
        self._families: dict[Lengths, Family] = {}

    def state(self, owners: Owners) -> State:
        lengths = tuple(map(owners.count, LETTERS))
        return self.family(lengths).states[Cards(owners)]

    def family(self, lengths: Lengths) -> Family:
        if lengths not in self._families:
            own, left, right = lengths
            picks = (pick for each in self._patterns for pick in combinations(each, sum(lengths)))
            remnants = dict.fromkeys(map("".join, picks))
            members = (
                fill(remnant, hidden)
                for remnant in remnants
                if remnant.count("D") == own
                for hidden in (splits(left, right) if HIDDEN in remnant else [""])
            )
            cards = (Cards(owners) for owners in members if owners.count("L") == left)
            self._families[lengths] = Family(self, lengths, cards)
        return self._families[lengths]


@cache
def splits(left: int, right: int) -> list[Owners]:
    """Every way for the defenders to hold so many cards of a suit.

    >>> splits(1, 2)
    ['LRR', 'RLR', 'RRL']
    """
    places = range(left + right)
    return [
        "".join("L" if place in held else "R" for place in places)
        for held in combinations(places, left)
    ]


@lru_cache(maxsize=8192)  # The four suits have many states in common.
def _outcomes(cards: Cards, player: int, role: Role, place: int | None) -> list[tuple[int, Cards]]:
    """Each card that a player may play, and what it leaves."""
    choices = _choices(cards, LETTERS[player], place)
    return [(card, _after(cards, card, player, role)) for card in choices]


def _choices(cards: Cards, player: str, place: int | None) -> list[int]:
    if place is not None:
        return [place] if cards.owners[place] == player else []
    # The winning card lies on the table, yet it still parts the cards on either side of it.
    over, under = cards.owners[: cards.beaters], cards.owners[cards.beaters :]
    return [*(len(over) + i for i in distinct_cards(under, player)), *distinct_cards(over, player)]


def _after(cards: Cards, place: int, player: int, role: Role) -> Cards:
    rest = without(cards.owners, place)
    if role is Role.THROWN:
        return Cards(rest)
    winner, beaters = cards.winner, cards.beaters
    if winner is None or place < beaters:
        winner, beaters = player, place
    # Cards of those who have played beat nothing; leaving them out merges equal states.
    return Cards(rest, winner, len(rest[:beaters].rstrip(LETTERS[player] + LETTERS[winner])))


def _spreads(copies: list[int]) -> list[int]:
    return [
        sum(copy for copy, bit in zip(copies, LEADER_BITS, strict=True) if not ruled_out & bit)
        for ruled_out in range(LEADERS + 1)
    ]
