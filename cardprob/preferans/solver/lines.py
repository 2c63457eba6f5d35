"""A line is one way to play twelve cards. Here it is put to the solver, part by part."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card
from cardprob.core.distributions import Distribution
from cardprob.core.jobs import Answer, Round
from cardprob.core.logic import And, Truths
from cardprob.core.workers import Steps
from cardprob.preferans.odds.events.statements import Event, Has, Holds, Who
from cardprob.preferans.odds.layouts import LAYOUTS, layouts_against
from cardprob.preferans.rules.contracts import Game, Seat
from cardprob.preferans.rules.pack import RANKS, SUITS, TRICKS, Hand
from cardprob.preferans.solver.search import Laid, Play, Solver, borrow_solver
from cardprob.preferans.solver.search.owners import DECLARER, HIDDEN, LEFT, RIGHT

Tricks = NDArray[np.int8]  # Declarer's, for each of some layouts.
IMPOSSIBLE = -1  # In place of tricks, where a layout is known not to be.

LEADER = {Seat.FIRST: DECLARER, Seat.SECOND: RIGHT, Seat.THIRD: LEFT}

_SWEEP_ROUNDS, _PARTS_A_ROUND = 3, 16


@dataclass(frozen=True)
class Line:
    twelve: Hand
    discard: Hand
    game: Game
    seat: Seat
    lead: Card | None = None
    given: Event | None = None

    @cached_property
    def play(self) -> Play:
        """The line in the solver's terms."""
        trump = self.game.trump
        trick: tuple[Laid, ...] = ()
        if self.lead:
            suit, rank = self.lead.suit, self.lead.rank
            above = sum(r > rank and Card(suit, r) not in self.discard for r in RANKS)
            trick = (Laid(SUITS.index(suit), above),)
        return Play(
            patterns(self.twelve, self.discard),
            SUITS.index(trump) if trump else None,
            self.game is Game.MISERE,
            LEADER[self.seat],
            trick,
        )

    @property
    def condition(self) -> Event | None:
        """What is given, and what a defender's lead shows."""
        if self.lead is None or self.seat is Seat.FIRST:
            return self.given
        shown = Has(Who.LEFT if self.seat is Seat.THIRD else Who.RIGHT, Holds(Hand([self.lead])))
        return shown if self.given is None else And((self.given, shown))

    @property
    def allowed(self) -> Truths:
        return _allowed(self.twelve, self.condition)

    @property
    def guess(self) -> int:
        """Where a search starts asking. A wrong guess costs only time."""
        return 1 if self.game is Game.MISERE else 6


@lru_cache(maxsize=1)
def _allowed(twelve: Hand, condition: Event | None) -> Truths:
    everywhere = np.ones(LAYOUTS, dtype=np.bool_)
    allowed = everywhere if condition is None else layouts_against(twelve).where(condition)
    allowed.flags.writeable = False  # Every thread gets this same array.
    return allowed


def patterns(twelve: Hand, discard: Hand) -> tuple[str, ...]:
    holdings = [(twelve.holding(suit), discard.holding(suit)) for suit in SUITS]
    return tuple(
        "".join("D" if rank in held else HIDDEN for rank in RANKS if rank not in discarded)
        for held, discarded in holdings
    )


def solver_for(twelve: Hand) -> Steps[Solver]:
    """It serves every discard."""
    return borrow_solver(patterns(twelve, Hand()))


def solve_layouts(
    line: Line,
    numbers: Iterable[int],
    sighted: Sequence[int] | None = None,
    *,
    guess: int | None = None,
) -> Steps[Tricks]:
    """Declarer's tricks in the given layouts.

    `sighted`, if known, are his tricks when he picks his lead for each: no fixed lead does better.
    """
    solver = yield from solver_for(line.twelve)
    layouts = layouts_against(line.twelve)
    tricks: list[int] = []
    guess = line.guess if guess is None else guess
    for index, number in enumerate(numbers):
        least, most = 0, TRICKS
        if sighted and line.game is Game.MISERE:
            least = guess = sighted[index]
        elif sighted:
            most = guess = sighted[index]
        tricks.append(solver.tricks(line.play, layouts[number], guess, least, most))
        guess = tricks[-1]
        yield None
    return np.array(tricks, dtype=np.int8)


@dataclass(frozen=True)
class Sample:
    """A part: some single layouts."""

    line: Line
    numbers: Sequence[int]

    def steps(self) -> Steps[Tricks]:
        return solve_layouts(self.line, self.numbers)


@dataclass(frozen=True)
class Sweep:
    """A part: all layouts of some divisions."""

    line: Line
    divisions: range

    def steps(self) -> Steps[Tricks]:
        line, guess = self.line, self.line.guess
        solver = yield from solver_for(line.twelve)
        layouts = layouts_against(line.twelve)
        swept = []
        for index in self.divisions:
            division = layouts.divisions[index]
            allowed = line.allowed[layouts.starts[index] : layouts.starts[index + 1]]
            wanted = allowed.reshape([len(ways) for ways in division])
            tricks = yield from solver.sweep(line.play, division, wanted, guess)
            swept.append(np.where(allowed, tricks.ravel(), np.int8(IMPOSSIBLE)))
            guess = int(swept[-1].max()) if allowed.any() else guess
        return np.concatenate(swept)


def sweep(
    line: Line, meanwhile: Callable[[float], Answer | None]
) -> Generator[Round[Answer], list[Tricks], Tricks]:
    """The tricks in every layout. `meanwhile` gives the answer to show for the share that is done.

    Each round spans all the divisions, so a worker who keeps to one end stays among his own proofs.
    """
    divisions = len(layouts_against(line.twelve).divisions)
    parts = [Sweep(line, span) for span in spans(divisions, _SWEEP_ROUNDS * _PARTS_A_ROUND)]
    swept = [np.empty(0, dtype=np.int8)] * len(parts)
    for turn in range(_SWEEP_ROUNDS):
        answer = meanwhile(turn / _SWEEP_ROUNDS)
        swept[turn::_SWEEP_ROUNDS] = yield Round(answer, parts[turn::_SWEEP_ROUNDS])
    return np.concatenate(swept)


def spans(length: int, pieces: int) -> list[range]:
    """`range(length)` in up to so many pieces of nearly equal size."""
    cuts = (range(length * i // pieces, length * (i + 1) // pieces) for i in range(pieces))
    return [span for span in cuts if span]


def tally(tricks: Tricks, *, exact: bool) -> Distribution:
    counts = np.bincount(tricks[tricks != IMPOSSIBLE], minlength=TRICKS + 1)
    return Distribution(tuple(counts.tolist()), exact)
