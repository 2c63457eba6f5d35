"""A duplicate match: everybody plays the same deals, in the same seats, against the engine."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, NamedTuple

from cardprob.core.arguments import Between, check_fields, checked
from cardprob.core.jobs import Job, Round, Rounds, inline
from cardprob.core.workers import Steps
from cardprob.preferans.engine.opponents import Strength, choose_act
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.state import State

MOST_MATCHES, MOST_BOARDS = 9_999_999, 99

_AT_ONCE = 2  # Boards in a round.


class Board(NamedTuple):
    """One deal of a match. Its `number` is the seed of both its cards and the engine's acts."""

    number: int
    seat: Seat  # The player's.


@dataclass(frozen=True)
class Match:
    """What a club publishes.

    >>> [(number, int(seat)) for number, seat in Match(7, deals=4).boards]
    [(701, 1), (702, 3), (703, 2), (704, 1)]
    """

    number: Annotated[int, Between(1, MOST_MATCHES)]
    deals: Annotated[int, Between(1, MOST_BOARDS)] = 12
    rules: Rules = field(default_factory=Rules)
    strength: Strength = Strength.CLUB

    def __post_init__(self) -> None:
        check_fields(self)

    @property
    def boards(self) -> tuple[Board, ...]:
        """The deal passes clockwise, but the player never sits out."""
        first = self.number * (MOST_BOARDS + 1) + 1
        return tuple(Board(first + n, Seat(-n % len(Seat) + 1)) for n in range(self.deals))

    def dealt(self, board: Board) -> State:
        return State.dealt(board.number, self.rules)

    def nets(self, deals: Sequence[State]) -> tuple[float, ...]:
        """The player's whists in each of these deals that is over, from the first board on."""
        pairs = zip(self.boards, deals, strict=False)
        return tuple(deal.score.net[board.seat - 1] for board, deal in pairs if deal.score)


class Par(NamedTuple):
    """The engine's own play of the boards so far, and its whists in the player's seat."""

    deals: tuple[State, ...]
    nets: tuple[float, ...]
    progress: float

    @property
    def total(self) -> float:
        return sum(self.nets)


@checked
def match_par(match: Match) -> Job[Par]:
    """What the engine scores when it takes the player's seat too."""
    return Job(partial(_rounds, match))


def _rounds(match: Match) -> Rounds[Par]:
    deals: list[State] = []
    while len(deals) < match.deals:
        answer = Par(tuple(deals), match.nets(deals), len(deals) / match.deals)
        due = match.boards[len(deals) :][:_AT_ONCE]
        deals += yield Round(answer, [_Playing(match, board) for board in due])
    yield Round(Par(tuple(deals), match.nets(deals), 1.0))


@dataclass(frozen=True)
class _Playing:
    """A part: one board, with the engine in every seat."""

    match: Match
    board: Board

    def steps(self) -> Steps[State]:
        deal = self.match.dealt(self.board)
        while deal.turn:
            move = yield from inline(choose_act(deal, self.match.strength, seed=self.board.number))
            deal = deal.after(move.act)
        return deal
