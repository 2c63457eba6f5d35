"""A simulated season, for the example and for testing: its players' true strengths are known."""

from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from cardprob.tennis.chance import logistic
from cardprob.tennis.outlook import Array
from cardprob.tennis.ratings.season import DRIFT, FORM, NEWCOMER
from cardprob.tennis.rules import (
    GAME,
    A,
    B,
    FinalSet,
    is_over,
    played_to,
    tiebreak_server,
    won_by,
)

ADVANTAGE = 0.5  # Logits: an average server wins 62% of his points.
_FIRST_DAY = date(2001, 1, 1)


class Simulated(NamedTuple):
    text: str  # A file of results, in the simple form.
    strengths: dict[str, Array]  # Serve and return in the last week, in logits.


def simulated_season(
    players: int = 24,
    weeks: int = 60,
    *,
    seed: int = 0,
    spread: float = NEWCOMER,
    name: str = "Simulated",
) -> Simulated:
    """Everyone plays once a week, point by point, to the best of three sets."""
    rng, names = np.random.default_rng(seed), [f"{name} {n + 1:02}" for n in range(players)]
    strengths = rng.normal(0, spread, (players, 2))
    rows = ["date,winner,loser,w_served,w_won,l_served,l_won"]
    for week in range(weeks):
        strengths += rng.normal(0, DRIFT, strengths.shape)
        for pair in rng.permutation(players)[: players // 2 * 2].reshape(-1, 2):
            logits = (
                ADVANTAGE + strengths[pair, 0] - strengths[pair[::-1], 1] + rng.normal(0, FORM, 2)
            )
            winner, points = _play(logistic(logits).tolist(), rng)
            day, order = _FIRST_DAY + timedelta(weeks=week), (winner, 1 - winner)
            cells = [day, *(names[pair[n]] for n in order), *(x for n in order for x in points[n])]
            rows.append(",".join(map(str, cells)))
    return Simulated("\n".join(rows) + "\n", dict(zip(names, strengths, strict=True)))


def _play(serves: list[float], rng: np.random.Generator) -> tuple[int, list[list[int]]]:
    """The winner; and each player's points served, and those of them won."""
    sets, games, opener, tally, draws = (0, 0), (0, 0), A, [[0, 0], [0, 0]], list[float]()
    while max(sets) < 2:
        points, target = (0, 0), played_to(games, FinalSet.TIEBREAK)
        while max(points) < target or abs(points[A] - points[B]) < 2:
            server = opener if target == GAME else tiebreak_server(opener, sum(points))
            draws = draws or rng.random(200).tolist()
            held = draws.pop() < serves[server]
            tally[server] = [tally[server][0] + 1, tally[server][1] + held]
            points = won_by(winner := server if held else 1 - server, points)
        games, opener = won_by(winner, games), 1 - opener
        if is_over(games, FinalSet.TIEBREAK):
            sets, games = won_by(winner, sets), (0, 0)
    return winner, tally
