"""Results, and the ratings that follow from them week by week.

A match is two contests: each player's serve against the other's return, scored by the share of
serve points won. The points are not independent: they share the day's form, and an opponent whose
rating is uncertain. So a contest's weight comes from the sum of those three variances.
"""

from collections.abc import Generator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cardprob.tennis.chain import USUAL_K, Player
from cardprob.tennis.outlook import Array
from cardprob.tennis.ratings.glicko import AVERAGE, Contests, Rating, update

PERIOD = 7  # Days, from a Monday.
# Standard deviations in logits: of a newcomer's strength, its drift in a week, and a day's form.
NEWCOMER, DRIFT, FORM = 0.25, 0.01, 0.15
_FURTHEST, _MOST_DRIFT = 2.5, 0.05
_SERVE, _RETURN = 0, 1


@dataclass(frozen=True, eq=False)
class Results:
    """In order of date. Where there are two columns, the winner's is first."""

    names: list[str]
    days: Array  # As `date.toordinal` counts them.
    players: Array
    served: Array
    won: Array
    best_of: Array


class Rated(NamedTuple):
    name: str
    serve: Rating
    returning: Rating
    matches: int

    @property
    def player(self) -> Player:
        return Player(
            self.serve.rating, self.returning.rating, self.serve.deviation, self.returning.deviation
        )


class Season(NamedTuple):
    """The last ratings; and for each contest, what was known before its week, in logits."""

    players: list[Rated]
    gaps: Array
    doubts: Array


def play_through(results: Results, advantage: float) -> Generator[None, None, Season]:
    """`advantage` is the logit of an average server's point. A rating is 2 × player + its kind."""
    mu = np.zeros(2 * len(results.names))
    phi, sigma = np.full_like(mu, NEWCOMER), np.full_like(mu, DRIFT)
    weeks = (results.days - 1) // PERIOD
    last_week, gaps, doubts = np.full_like(mu, weeks[0]), *np.zeros((2, *results.served.shape))

    def add_idle_weeks(ratings: Array, until: int) -> None:
        """An idle player's deviation grows, but never past a newcomer's."""
        idle = (until - last_week[ratings]).clip(min=0)
        phi[ratings] = np.sqrt(phi[ratings] ** 2 + idle * sigma[ratings] ** 2).clip(max=NEWCOMER)
        last_week[ratings] = until + 1

    for start, end in pairwise([*np.flatnonzero(np.diff(weeks, prepend=-1)), len(weeks)]):
        pairs, points = results.players[start:end], results.served[start:end].ravel()
        servers, returners = (2 * pairs + _SERVE).ravel(), (2 * pairs[:, ::-1] + _RETURN).ravel()
        own, other = np.concatenate([servers, returners]), np.concatenate([returners, servers])
        active, places = np.unique(own, return_inverse=True)
        add_idle_weeks(active, weeks[start])
        gaps[start:end] = (mu[servers] - mu[returners]).reshape(-1, 2)
        doubts[start:end] = np.hypot(phi[servers], phi[returners]).reshape(-1, 2)

        shares = results.won[start:end].ravel() / points
        variance = np.exp(advantage) / (1 + np.exp(advantage)) ** 2  # Of one point.
        # The doubt about an opponent does not average out over several meetings with him.
        _, pair, meetings = np.unique(
            own.astype(np.int64) * len(mu) + other, return_inverse=True, return_counts=True
        )
        doubt = meetings[pair] * (phi[other] ** 2 + sigma[other] ** 2)
        weights = 1 / (1 / np.tile(points, 2) + variance * (FORM**2 + doubt))
        against = mu[other] + np.repeat([-advantage, advantage], len(points))
        contests = Contests(
            places, against, phi[other], np.concatenate([shares, 1 - shares]), weights
        )
        mu[active], phi[active], sigma[active] = update(
            mu[active], phi[active], sigma[active], contests
        )
        # The update is one linear step, so extreme results would overshoot.
        mu[active] = mu[active].clip(-_FURTHEST, _FURTHEST)
        sigma[active] = sigma[active].clip(max=_MOST_DRIFT)
        yield
    add_idle_weeks(np.arange(len(mu)), weeks[-1] + 1)
    columns = (AVERAGE + mu / USUAL_K).tolist(), (phi / USUAL_K).tolist(), sigma.tolist()
    ratings, played = [*map(Rating, *columns)], np.bincount(results.players.ravel()).tolist()
    return Season([*map(Rated, results.names, ratings[::2], ratings[1::2], played)], gaps, doubts)
