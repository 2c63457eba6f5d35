"""From ratings to a point, from a point to a game or a tiebreak, and from games to a set.

The chances may be numbers, or arrays for many matches at once.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from math import hypot, inf
from typing import Annotated, NamedTuple, Self

import numpy as np

from cardprob.core.arguments import Between, Natural, Probability, argument, check_fields, checked
from cardprob.core.errors import InputError
from cardprob.tennis.caution import Review
from cardprob.tennis.chance import Chance, logistic
from cardprob.tennis.rules import (
    GAME,
    MOST_GAMES,
    SET,
    A,
    B,
    FinalSet,
    Pair,
    check_points,
    endless_match,
    is_over,
    played_to,
    tiebreak_server,
)

Deviation = Annotated[float, Between(0)]
Points = tuple[float, float]  # A figure for each player's serve.

USUAL_K = 1 / 250
USUAL_OFFSET = 100  # At the usual k. Equal ratings then win 60% of the points on serve.
_NEGLIGIBLE = 1e-16


class _Player(NamedTuple):
    serve: float
    returning: float
    serve_deviation: float = 0
    return_deviation: float = 0


class Player(_Player):
    """Two ratings, and their Glicko-2 deviations."""

    __slots__ = ()

    @checked
    def __new__(
        cls, serve: float, returning: float, serve_deviation: float = 0, return_deviation: float = 0
    ) -> Self:
        if min(serve_deviation, return_deviation) < 0:
            raise InputError("A deviation cannot be negative.")
        return super().__new__(cls, serve, returning, serve_deviation, return_deviation)


class Matchup(NamedTuple):
    """Two rated players, and all that turns their ratings into chances."""

    a: Player
    b: Player
    k: float
    offset: float
    form: float
    shift: float = 0  # Added in A's contest and taken off in B's: what the two ratings leave out.
    review: Review | None = None
    best_of: int = 3  # It matters only with a review. A `Match` sets its own.
    is_forecast: bool = False  # The ratings are of our making, with a review or without.

    def serves(self) -> "Serves":
        return Serves(*self.chances(), matchup=self)

    def chances(self, nudges: Pair = (0, 0)) -> tuple[float, float, Points]:
        """As `Serves` has them. `nudges` move each contest by so many of its deviations."""
        if not 0 < self.k < inf or self.form < 0:
            raise InputError("The scale must be above 0, and a deviation not below it.")
        pairs, shift = ((self.a, self.b), (self.b, self.a)), self.shift
        gaps = [server.serve - other.returning + self.offset for server, other in pairs]
        if self.review and self.best_of == 5:
            shift += (self.review.stretch - 1) * (shift + (gaps[A] - gaps[B]) / 2)
        points, doubts = [], []
        for n, (server, other) in enumerate(pairs):
            deviations = server.serve_deviation, other.return_deviation
            gap = gaps[n] + (-shift if n else shift) + nudges[n] * hypot(*deviations)
            points.append(float(logistic(self.k * gap)))
            doubts.append(self.k * hypot(*deviations, self.form))
        return points[A], points[B], (doubts[A], doubts[B])


@dataclass(frozen=True)
class Serves:
    """Each player's chance of a point on his own serve, and the deviation of its logit.

    If they were made from ratings, `matchup` has those and the offset.
    """

    a: Probability
    b: Probability
    doubts: tuple[Deviation, Deviation] = (0, 0)
    matchup: Matchup | None = field(default=None, kw_only=True, compare=False, repr=False)

    def __post_init__(self) -> None:
        check_fields(self)

    @classmethod
    @checked
    def from_ratings(
        cls,
        a: Player,
        b: Player,
        *,
        k: float = USUAL_K,
        offset: float | None = None,
        form: float = 0,
    ) -> "Serves":
        """In rating points: `offset` is what serving is worth, and `form` a day's deviation.

        With no offset given, equal ratings win 60% of the points on serve.

        >>> round(Serves.from_ratings(Player(1500, 1500), Player(1500, 1500)).a, 4)
        0.5987
        """
        return Matchup(a, b, k, offset_or_usual(offset, k), form).serves()

    @classmethod
    @checked
    def from_holds(cls, a: Probability, b: Probability, *, no_ad: bool = False) -> "Serves":
        return cls(_point_for(a, no_ad=no_ad), _point_for(b, no_ad=no_ad))


def offset_or_usual(offset: float | None, k: float) -> float:
    """The serve offset in rating points. The usual one is worth the same share on any scale."""
    if offset is not None:
        return offset
    return k and USUAL_OFFSET * (USUAL_K / k)


@checked
def hold(point: Chance, score: tuple[Natural, Natural] = (0, 0), *, no_ad: bool = False) -> Chance:
    """The server's chance of the game. In `score` his points come first, counted as 0, 1, 2…

    >>> round(hold(0.65), 4)
    0.8296
    """
    if hasattr(point, "shape"):  # Of an array, the first and the last in order stand for all.
        values = np.sort(np.asarray(point), axis=None)
        argument("point", [*values[:1], *values[-1:]], list[Probability])
    else:
        argument("point", point, Probability)
    check_points(score, GAME, no_ad=no_ad)
    return _hold(point, score, no_ad=no_ad)


def _hold(point: Chance, score: Pair = (0, 0), *, no_ad: bool) -> Chance:
    won, deuce = _race(lambda _played: point, score, GAME)
    return won + deuce * (point if no_ad else point**2 / (point**2 + (1 - point) ** 2))


def tiebreak(a: Chance, b: Chance, target: int, first: int = A, score: Pair = (0, 0)) -> Chance:
    """A's chance. Once it is level near the end, each pair of points has one serve of each."""
    points = a, 1 - b
    won, level = _race(lambda played: points[tiebreak_server(first, played)], score, target)
    wins, losses = a * (1 - b), (1 - a) * b
    stuck = wins + losses == 0
    if np.any(stuck * level):
        raise endless_match()
    return won + level * wins / (wins + losses + stuck)


def game(
    a: Chance, b: Chance, target: int, server: int, score: Pair = (0, 0), *, no_ad: bool
) -> Chance:
    """A's chance of a game or a tiebreak."""
    if target != GAME:
        return tiebreak(a, b, target, server, score)
    return (
        1 - _hold(b, (score[B], score[A]), no_ad=no_ad) if server else _hold(a, score, no_ad=no_ad)
    )


def set_scores(
    chance: Callable[[int, int], Chance], ending: FinalSet, server: int, start: Pair = (0, 0)
) -> dict[Pair, Chance]:
    """`chance(target, server)` is A's in a game. A tiebreak counts as one, so serve alternates."""
    live: dict[Pair, Chance] = {start: 1.0}
    ended: dict[Pair, Chance] = {}
    for played in range(MOST_GAMES):
        following: dict[Pair, Chance] = defaultdict(float)
        for games, reach in live.items():
            if is_over(games, ending):
                ended[games] = reach
            elif min(games) < SET or np.any(reach > _NEGLIGIBLE):
                won = chance(played_to(games, ending), server ^ played % 2)
                following[games[A] + 1, games[B]] += reach * won
                following[games[A], games[B] + 1] += reach * (1 - won)
        if not (live := following):
            return ended
    raise endless_match()


def _race(point: Callable[[int], Chance], score: Pair, target: int) -> tuple[Chance, Chance]:
    """The chances that the first player gets there first, and that it is level near the end."""
    if min(score) >= target - 1:
        next_point = point(sum(score))
        return {1: (next_point, 1 - next_point), 0: (0.0, 1.0), -1: (0.0, next_point)}[
            score[0] - score[1]
        ]
    # The chances of reaching each score in a row of the table, by the second player's points.
    columns = range(score[1], target)
    row: list[Chance] = [1.0] + [0.0] * (len(columns) - 1)
    for own in range(score[0], target):
        across = 0.0
        for n, other in enumerate(columns):
            reach, chance = row[n] + across, point(own + other)
            row[n], across = reach * chance, reach * (1 - chance)
    return sum(row[:-1]), reach


def _point_for(held: float, *, no_ad: bool) -> float:
    """The chance of a point that gives this chance to hold, by bisection."""
    low, high = 0.0, 1.0
    while 0 < held < 1 and low < (middle := (low + high) / 2) < high and high - low > 1e-16:
        low, high = (middle, high) if _hold(middle, no_ad=no_ad) < held else (low, middle)
    return high if held else 0.0
