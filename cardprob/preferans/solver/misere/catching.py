"""The best defence of a misère whose discard the defenders have not seen.

They take him to have thrown any of the sensible discards that the play has not ruled out, each as
often. Where it costs them nothing, they also punish a poor one.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from cardprob.core.cards import Card
from cardprob.preferans.rules.contracts import Game, Seat
from cardprob.preferans.rules.pack import NO_CARDS, SUITS, TALON, TRICKS, Hand
from cardprob.preferans.rules.play import Position
from cardprob.preferans.solver.lines import Line, patterns
from cardprob.preferans.solver.misere.fronts import Front, Vector, spots
from cardprob.preferans.solver.misere.hunches import hunches
from cardprob.preferans.solver.open_play import OpenPlay
from cardprob.preferans.solver.plans import same_discard
from cardprob.preferans.solver.search import Solver
from cardprob.preferans.solver.search.owners import DECLARER

MOST_SUSPECTS = 4
_ROUT = 2  # Tricks still to come.
_OPEN = ("",) * len(SUITS)  # A layout with no hidden cards.
_SENSIBLE = 0.8  # In clean misères. A discard that looks worse than the best by more is not feared.


@dataclass(frozen=True)
class Catching:
    """Players are numbered from declarer. In `position` he still holds the two cards thrown.

    Every number of tricks is his, in the whole deal.
    """

    solver: Solver
    twelve: Hand
    seat: Seat
    position: Position

    @cached_property
    def possible(self) -> list[Hand]:
        """The discards that the play has not ruled out, low cards first."""
        voids = self.position.table.voids[DECLARER]
        pairs = map(Hand, combinations(reversed([*self._held]), TALON))
        return [pair for pair in pairs if all(c.suit not in voids for c in self._held - pair)]

    @cached_property
    def suspects(self) -> tuple[Hand, ...]:
        """The sensible ones among them, best first."""
        distinct = {patterns(self.twelve, pair): pair for pair in reversed(self.possible)}
        line = Line(self.twelve, NO_CARDS, Game.MISERE, self.seat)
        ranked = hunches(line, [*reversed(distinct.values())])
        good = [hunch for hunch in ranked if hunch.merit >= ranked[0].merit - _SENSIBLE]
        feared = (h.discard for h in good if not any(g.holes < h.holes for g in good))
        return tuple(feared)[:MOST_SUSPECTS]

    def after(self, card: Card) -> "Catching":
        return replace(self, position=self.position.after(card))

    def ways(self, discards: Sequence[Hand]) -> Generator[None, None, list[Vector]]:
        """Every defence that no other improves on, as his tricks with each of these discards."""
        found = yield from self._front(discards).whole()
        return sorted(map(self._in_all, found), reverse=True)

    def best_way(self) -> Generator[None, None, Vector]:
        """The defence that does best against the suspects."""
        way = yield from self._front(self.suspects).against([1] * len(self.suspects))
        return self._in_all(way)

    def tricks(self, way: Vector, discard: Hand) -> int:
        """The most that he can be given with this discard, by a defence that keeps to `way`.

        If every suspect costs him many tricks, that search is slow and settles little. A poor
        discard is then taken to cost him what it would with open cards.
        """
        if (place := self._place(discard)) is not None:
            return way[place]
        if min(way) - self._taken >= _ROUT:
            return self.with_open_cards(discard)
        front, needs = self._front((*self.suspects, discard)), [n - self._taken for n in way]
        more = 0 if any(needs) else front.seen[-1]
        while more < front.seen[-1] and front.forces((*needs, more + 1)):
            more += 1
        return self._taken + more

    def with_open_cards(self, discard: Hand) -> int:
        """His tricks if the defenders knew this discard."""
        return self._holding(self._held - discard).tricks(1)

    def fates(self, discard: Hand) -> Generator[None, None, list[int]]:
        """His tricks after each guess that the defenders may make, given his real discard.

        They go for as many suspects as they can, however many tricks each would bring: he would
        not often risk a great many.
        """
        seen = self.with_open_cards(discard)
        if seen == self._taken:
            return [seen]
        ways = yield from self._front(self.suspects, most=1).whole()
        guesses = [way for way in ways if sum(way) == max(map(sum, ways))]
        if (place := self._place(discard)) is None:
            wider = self._front((*self.suspects, discard), most=1)
            guesses, place = [(*way, wider.forces((*way, 1))) for way in guesses], -1
        return [seen if guess[place] else self._taken for guess in guesses]

    def _place(self, discard: Hand) -> int | None:
        """Among the suspects, of one that differs from it only in touching cards."""
        alike = (same_discard(self.twelve, suspect, discard) for suspect in self.suspects)
        return next((place for place, is_same in enumerate(alike) if is_same), None)

    @cached_property
    def _held(self) -> Hand:
        return Hand(self.position.hands[DECLARER])

    @property
    def _taken(self) -> int:
        return self.position.table.winners.count(DECLARER)

    def _in_all(self, way: Vector) -> Vector:
        return tuple(self._taken + n for n in way)

    def _holding(self, cards: Hand) -> OpenPlay:
        hands = (tuple(cards), *self.position.hands[1:])
        return OpenPlay(self.solver, replace(self.position, hands=hands), misere=True)

    def _front(self, discards: Sequence[Hand], most: int = TRICKS) -> Front:
        held = self._held
        plays = (self._holding(held - each).play() for each in discards)
        seen = tuple(self.solver.tricks(play, _OPEN, 1, 0, most) for play in plays)
        # A void that he has shown must be a void to the search too.
        maybe = held - Hand(c for c in held if all(c in discard for discard in discards))
        gone = [spots([*maybe], (c for c in discard if c in maybe)) for discard in discards]
        return Front(self.solver, self._holding(maybe).play(), _OPEN, gone, seen)
