"""One misère with the defenders' cards open and the discard face down, card by card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardprob.core.cards import Card
from cardprob.core.workers import Steps
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.pack import PACK, Hand
from cardprob.preferans.rules.play import Position
from cardprob.preferans.solver.misere.catching import MOST_SUSPECTS, Catching
from cardprob.preferans.solver.misere.fronts import Vector
from cardprob.preferans.solver.open_play import owners_of
from cardprob.preferans.solver.plans import same_discard
from cardprob.preferans.solver.search import borrow_solver
from cardprob.preferans.solver.search.owners import DECLARER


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
        discard, (kept, *defence) = twelve - self.dealt[DECLARER], self.position.hands
        position = replace(self.position, hands=((*kept, *discard), *defence))
        catching = Catching(solver, twelve, self.seat, position)
        # The real discard is always among them, in place of one that differs in touching cards.
        suspects = [discard if same_discard(twelve, s, discard) else s for s in catching.suspects]
        if discard not in suspects:
            suspects[MOST_SUSPECTS - 1 :] = [discard]

        ways, after = tuple((yield from catching.ways(suspects))), {}
        for card in position.legal() if position.table.turn != DECLARER else ():
            after[card] = tuple((yield from catching.after(card).ways(suspects)))
        unseen = Hand({card for pair in catching.possible for card in pair})
        return Guessing(tuple(suspects), unseen, ways, after)
