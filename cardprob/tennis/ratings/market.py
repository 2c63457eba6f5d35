"""What a bookmaker's past odds said of each player, beyond what his points showed.

The odds of a match imply a gap between its players. Whatever of it the ratings do not explain is
put down to the two players and to their likings for the surface, by a Kalman filter.
"""

import numpy as np

from cardprob.tennis.outlook import Array
from cardprob.tennis.ratings.beliefs import Beliefs
from cardprob.tennis.ratings.history import History
from cardprob.tennis.surfaces import ANY_SURFACE

# Standard deviations, in logits of a point: of a newcomer's standing, its drift in a week, a
# liking for a surface, and what is peculiar to one match.
_NEWCOMER, _DRIFT, _LEAN, _NOISE = 0.2, 0.025, 0.1, 0.1
_HALF_LIFE = 52  # Weeks.
_GAPS_PER_LOGIT = 0.29, 0.23  # Of the chance to win, in three sets and in five.
_POINTS_WEIGHT = 0.7  # So much of the ratings' gap is taken as explained.
_DAYS_WEIGHT = 0.1  # The odds are moved so far towards what happened on the day.
_MOST_AT_ONCE = 64  # Matches. They are solved together, at a cost of their number cubed.
_SIDES = np.array([1, -1])


class Market:
    def __init__(self, players: int) -> None:
        self._standings = Beliefs(players, _NEWCOMER)
        self._leans = Beliefs.by_surface(players, _LEAN)
        self._last_week = np.zeros(players)

    def at(self, players: Array, week: int) -> Array:
        """Each one's standing before that week, and then his likings, in a last axis."""
        kept = 0.5 ** ((week - self._last_week[players]) / _HALF_LIFE)
        standings = kept * self._standings.mean[players]
        return np.concatenate([standings[..., None], self._leans.mean[players, :ANY_SURFACE]], -1)

    def play(self, matches: History, week: int, rated: Array, played: Array) -> None:
        """`rated` has each match's gap by the ratings, and `played` the gap on the day."""
        rows = np.flatnonzero(matches.odds[:, 0])
        pairs, odds = matches.players[rows], matches.odds[rows]
        self._standings.mean[pairs] = self.at(pairs, week)[..., 0]
        self._standings.blur(pairs, (week - self._last_week[pairs]) * _DRIFT**2)
        self._last_week[pairs] = week
        implied = np.log(odds[:, 1] / odds[:, 0]) * np.take(
            _GAPS_PER_LOGIT, matches.best_of[rows] == 5
        )
        gaps = implied + _DAYS_WEIGHT * (played[rows] - implied) - _POINTS_WEIGHT * rated[rows]
        for start in range(0, len(rows), _MOST_AT_ONCE):
            batch = slice(start, start + _MOST_AT_ONCE)
            self._learn(pairs[batch], matches.surfaces[rows[batch], None], gaps[batch])

    def _learn(self, pairs: Array, surfaces: Array, gaps: Array) -> None:
        """A player has several matches in a week, so their surprises are weighed together."""
        standings, leans, on_surface = self._standings, self._leans, (pairs, surfaces)
        own, lean = 1 / standings.precision[pairs], 1 / leans.precision[on_surface]
        surprises = gaps - (standings.mean[pairs] + leans.mean[on_surface]) @ _SIDES
        same_surface = surfaces == surfaces.T
        covariances = _NOISE**2 * np.eye(len(pairs))
        for one, other in np.ndindex(2, 2):
            shared = own[:, one, None] + same_surface * lean[:, one, None]
            covariances += (
                _SIDES[one] * _SIDES[other] * shared * (pairs[:, one, None] == pairs[:, other])
            )
        pulls = np.linalg.solve(covariances, surprises)[:, None] * _SIDES
        doubt = _NOISE**2 + (own + lean).sum(axis=1, keepdims=True)
        for beliefs, places, variance in (standings, pairs, own), (leans, on_surface, lean):
            np.add.at(beliefs.mean, places, pulls * variance)
            np.add.at(beliefs.precision, places, 1 / (doubt - variance))
