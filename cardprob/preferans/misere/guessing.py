"""One misère with the defenders' cards open and the discard face down, card by card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from cardprob.core.cards import Card
from cardprob.core.workers import Steps
from cardprob.preferans.contracts import Game, Seat
from cardprob.preferans.lines import Line, patterns
from cardprob.preferans.misere.fronts import Front, Vector, spots
from cardprob.preferans.misere.hunches import hunches
from cardprob.preferans.open_play import OpenPlay, owners_of
from cardprob.preferans.pack import NO_CARDS, PACK, SUITS, TALON, Hand
from cardprob.preferans.play import Position
from cardprob.preferans.solver import Solver, borrow_solver
from cardprob.preferans.solver.owners import DECLARER

_MOST_SUSPECTS = 4
_SENSIBLE = 0.8  # In clean misères. A discard that looks worse than the best by more is not feared.


@dataclass(frozen=True)
class Guessing:
    """What the defenders know, and can force.

    `suspects` are the sensible discards that the play has not ruled out, and `unseen` the cards
    that declarer may have thrown. Each way to defend is his tricks in the whole deal for each
    suspect: `ways` are the best from here, and `after` the best after each card of a defender.
    """

    suspects: tuple[Hand, ...]
    unseen: Hand
    ways: tuple[Vector, ...]
    after: dict[Card, tuple[Vector, ...]]

    @property
    def must_guess(self) -> bool:
        """Now or later."""
        return len(self.ways) > 1

    @property
    def safe_cards(self) -> tuple[Card, ...]:
        """Those that give up no way. If a defender has none, the guess is now."""
        return tuple(card for card, ways in self.after.items() if ways == self.ways)

    @property
    def guesses_now(self) -> bool:
        return bool(self.after) and not self.safe_cards


@dataclass(frozen=True)
class Guess:
    """A part. `dealt` are the three hands of ten, from declarer's."""

    dealt: Sequence[Hand]
    seat: Seat
    position: Position

    def steps(self) -> Steps[Guessing]:
        twelve = Hand(PACK) - self.dealt[1] - self.dealt[2]
        solver = yield from borrow_solver(owners_of([twelve, *self.dealt[1:]]))
        discard, table = twelve - self.dealt[DECLARER], self.position.table
        held = Hand(self.position.hands[DECLARER]) | discard
        pairs = [discard, *map(Hand, combinations(reversed([*held]), TALON))]
        voids = table.voids[DECLARER]
        possible = [pair for pair in pairs if all(c.suit not in voids for c in held - pair)]
        suspects = _sensible(Line(twelve, NO_CARDS, Game.MISERE, self.seat), possible)

        ways, after = (yield from self._ways(solver, held, suspects, None)), {}
        for card in self.position.legal() if table.turn != DECLARER else ():
            after[card] = yield from self._ways(solver, held, suspects, card)
        return Guessing(suspects, Hand({card for pair in possible for card in pair}), ways, after)

    def _ways(
        self, solver: Solver, held: Hand, suspects: Sequence[Hand], card: Card | None
    ) -> Steps[tuple[Vector, ...]]:
        def holding(cards: Hand) -> OpenPlay:
            hands = (tuple(cards), *self.position.hands[1:])
            return OpenPlay(solver, replace(self.position, hands=hands), misere=True)

        taken = self.position.table.winners.count(DECLARER)
        seen = tuple(holding(held - suspect).tricks(1, card) - taken for suspect in suspects)
        # A void that he has shown must be a void to the search too.
        maybe = held - Hand(c for c in held if all(c in suspect for suspect in suspects))
        gone = [spots([*maybe], (c for c in suspect if c in maybe)) for suspect in suspects]
        front = Front(solver, holding(maybe).play(card), ("",) * len(SUITS), gone, seen)
        ways = yield from front.whole()
        return tuple(sorted((tuple(taken + n for n in way) for way in ways), reverse=True))


def _sensible(line: Line, possible: Sequence[Hand]) -> tuple[Hand, ...]:
    """The first is the real one, which is always among them."""
    real, twelve = possible[0], line.twelve
    distinct = {patterns(twelve, pair): pair for pair in reversed(possible)}
    ranked = hunches(line, [*reversed(distinct.values())])
    good = [hunch for hunch in ranked if hunch.merit >= ranked[0].merit - _SENSIBLE]
    feared = [h.discard for h in good if not any(g.holes < h.holes for g in good)][:_MOST_SUSPECTS]
    return tuple(feared if real in feared else [*feared[: _MOST_SUSPECTS - 1], real])
