"""What the defenders of a misère must achieve, while they cannot tell which cards were thrown.

Declarer's hand is taken to hold every card that it may hold. A suspicion names those that are
really gone if it is right, and the tricks that he must then be made to take.
"""

from collections.abc import Iterable
from functools import cache, cached_property
from itertools import groupby
from typing import NamedTuple

Spot = tuple[int, int]  # A suit, and a place from the top among declarer's own cards of it.


class Suspicion(NamedTuple):
    gone: frozenset[Spot]
    need: int


class Option(NamedTuple):
    """Declarer plays one of some cards that tell the defenders the same."""

    suit: int
    cards: range  # Places among his own.
    after: "Doubt"


class Doubts:
    """Makes each doubt once, so that one can be compared and looked up by its identity."""

    def __init__(self) -> None:
        self._made = cache(lambda lengths, suspicions: Doubt(self, lengths, suspicions))

    def of(self, lengths: tuple[int, ...], suspicions: Iterable[Suspicion]) -> "Doubt":
        """A need that is met drops out. Of two for the same cards, the greater counts."""
        needs = {gone: need for gone, need in sorted(suspicions, key=lambda s: s.need) if need > 0}
        return self._made(lengths, frozenset(Suspicion(*pair) for pair in needs.items()))


class Doubt:
    """The suspicions that the play has not ruled out. The defence must meet all their needs."""

    def __init__(
        self, doubts: Doubts, lengths: tuple[int, ...], suspicions: frozenset[Suspicion]
    ) -> None:
        self._doubts, self._lengths = doubts, lengths
        self.suspicions = sorted(suspicions, key=lambda s: (-s.need, sorted(s.gone)))

    @cached_property
    def after_trick(self) -> "Doubt":
        """Declarer has taken one."""
        fewer = (Suspicion(gone, need - 1) for gone, need in self.suspicions)
        return self._doubts.of(self._lengths, fewer)

    @cached_property
    def singly(self) -> list["Doubt"]:
        return [self._doubts.of(self._lengths, [suspicion]) for suspicion in self.suspicions]

    @cached_property
    def known_gone(self) -> Option | None:
        """A card that is gone whichever is right, and the doubt once it has left his hand."""
        for suit, place in sorted(frozenset.intersection(*(s.gone for s in self.suspicions))):
            return Option(suit, range(place, place + 1), self._less((suit, place), self.suspicions))
        return None

    @cached_property
    def options(self) -> list[Option]:
        """To play a card rules out the suspicions in which it is gone."""
        options = []
        for suit, length in enumerate(self._lengths):
            holders = [
                [s for s in self.suspicions if (suit, n) not in s.gone] for n in range(length)
            ]
            for left, group in groupby(range(length), holders.__getitem__):
                top, *rest = group
                if left:
                    cards = range(top, top + 1 + len(rest))
                    options.append(Option(suit, cards, self._less((suit, top), left)))
        return options

    def if_void(self, suit: int) -> "Doubt":
        """Those in which he has none of the suit."""
        spots = {(suit, place) for place in range(self._lengths[suit])}
        return self._doubts.of(self._lengths, (s for s in self.suspicions if spots <= s.gone))

    def _less(self, spot: Spot, suspicions: Iterable[Suspicion]) -> "Doubt":
        suit, place = spot

        def moved_up(gone: frozenset[Spot]) -> frozenset[Spot]:
            return frozenset((s, n - (s == suit and n > place)) for s, n in gone - {spot})

        lengths = tuple(length - (s == suit) for s, length in enumerate(self._lengths))
        return self._doubts.of(lengths, (Suspicion(moved_up(s.gone), s.need) for s in suspicions))
