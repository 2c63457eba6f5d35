"""Serve and return ratings, week by week. Here they are in logits.

A match is two contests: each player's serve against the other's return, scored by the share of
serve points won. The points are not independent: they share the day's form, and an opponent whose
rating is uncertain. So a contest's weight comes from the sum of those three variances.

Where a match has no serve figures, the two shares are guessed from its score.
"""

from typing import NamedTuple

import numpy as np

from cardprob.tennis.chain import USUAL_K, Player
from cardprob.tennis.chance import logistic, logit
from cardprob.tennis.outlook import Array
from cardprob.tennis.ratings.beliefs import Beliefs
from cardprob.tennis.ratings.glicko import AVERAGE, Contests, Rating, update
from cardprob.tennis.ratings.guesses import guessed_points, share_on_serve
from cardprob.tennis.ratings.history import History
from cardprob.tennis.surfaces import ANY_SURFACE

# Standard deviations: of a newcomer's strength, its drift in a week, and a day's form. A file
# that is long enough has its own first and last.
NEWCOMER, DRIFT, FORM = 0.25, 0.01, 0.15
FEW_MATCHES = 20  # With fewer, a player is barely known.

# Likewise, of a liking for a surface, and of the starting level with its drift.
_LEAN, _START, _START_DRIFT = 0.06, 0.1, 0.003
_FURTHEST, _MOST_DRIFT = 2.5, 0.05
_ENOUGH_TO_MEASURE, _USUAL_PLAYERS, _USUAL_POINTS = 200, 10, 500
_KINDS = _SERVE, _RETURN = np.arange(2)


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

    @property
    def barely_known(self) -> bool:
        return self.matches < FEW_MATCHES


class Tour(NamedTuple):
    """What the players of one file are like."""

    advantages: Array  # By surface: the logit of an average server's point.
    spreads: Array  # Of serve and of return, between players.
    form: float


def measure_tour(matches: History) -> Tour:
    """By moments: two contests of one player share his strength, and nothing else."""
    usual, matches = share_on_serve(matches), matches[matches.counted]
    won, served = matches.won, matches.served
    on_surface = [
        np.bincount(matches.surfaces, x.sum(axis=1), ANY_SURFACE + 1) for x in (won, served)
    ]
    shares = (on_surface[0] + _USUAL_POINTS * usual) / (on_surface[1] + _USUAL_POINTS)
    advantages = np.log(shares / (1 - shares))
    if len(matches) < _ENOUGH_TO_MEASURE:
        return Tour(advantages, np.full(2, NEWCOMER), FORM)
    variance = usual * (1 - usual)  # Of one point.
    surplus = (won / served - shares[matches.surfaces, None]) / variance
    sides = matches.players, matches.players[:, ::-1]
    spreads = np.array([_shared_variance(side.ravel(), surplus.ravel()) for side in sides])
    unexplained = np.average(surplus**2 - 1 / (served * variance), weights=served) - spreads.sum()
    form = float(np.clip(unexplained, 0.1**2, 0.3**2)) ** 0.5
    return Tour(advantages, np.sqrt(spreads.clip(0.1**2, 0.5**2)), form)


def _shared_variance(players: Array, surplus: Array) -> float:
    n, total, squares = (np.bincount(players, surplus**power) for power in range(3))
    pairs, weights = (n * (n - 1)).clip(min=1), (n - 1).clip(0, FEW_MATCHES) / FEW_MATCHES
    measured = weights @ ((total**2 - squares) / pairs)
    return float((measured + _USUAL_PLAYERS * NEWCOMER**2) / (weights.sum() + _USUAL_PLAYERS))


class PointRatings:
    """Rating number 2 × player is his serve, and the next is his return."""

    def __init__(self, players: int, tour: Tour) -> None:
        self._tour = tour
        self._widest = np.tile(tour.spreads, players)
        self._mu, self._phi = np.zeros(2 * players), self._widest.copy()
        self._sigma, self._rated_until = np.full(2 * players, DRIFT), np.zeros(2 * players)
        self._matches = np.zeros(players, np.intp)
        self._start = Beliefs(2, _START)  # Where a newcomer's two ratings begin.
        self.leans = Beliefs.by_surface(players, _LEAN)  # Added to both ratings on that surface.

    @property
    def start(self) -> float:
        """A newcomer's serve and return together."""
        return float(self._start.mean.sum())

    def at(self, players: Array, week: int) -> tuple[Array, Array]:
        """The ratings and their deviations before that week, with serve and return in a last axis.

        An idle player's deviation grows, but never past a newcomer's.
        """
        own = 2 * players[..., None] + _KINDS
        idle = (week - self._rated_until[own]).clip(min=0)
        phi = np.sqrt(self._phi[own] ** 2 + idle * self._sigma[own] ** 2)
        mu = np.where(self._matches[players, None], self._mu[own], self._start.mean)
        return mu, np.minimum(phi, self._widest[own])

    def play(self, matches: History, week: int) -> Array:
        """Returns each match's gap on the day: the logit of the winner's serve, less the loser's.

        Arrays here are by match, side and kind. A serve faces the other side's return.
        """
        pairs, tour = matches.players, self._tour
        own, on_surface = 2 * pairs[..., None] + _KINDS, (pairs, matches.surfaces[:, None])
        mu, phi = self._mu[own], self._phi[own] = self.at(pairs, week)
        other, leans = _facing(own), self.leans.mean[on_surface]
        advantage = tour.advantages[matches.surfaces, None, None]
        against = _facing(mu) + advantage * [-1, 1] - (leans - leans[:, ::-1])[..., None]
        shares, served = guessed_points(matches, (mu - against)[..., _SERVE])
        scores = np.stack([shares, 1 - shares[:, ::-1]], axis=-1)
        points = np.stack([served, served[:, ::-1]], axis=-1)

        # The doubt about an opponent does not average out over several meetings with him.
        keys = (pairs.astype(np.int64) * len(self._matches) + pairs[:, ::-1]).ravel()
        _, pair, meetings = np.unique(keys, return_inverse=True, return_counts=True)
        doubt = meetings[pair].reshape(-1, 2, 1) * (_facing(phi) ** 2 + self._sigma[other] ** 2)
        variance = logistic(advantage) * logistic(-advantage)  # Of one point.
        weights = 1 / (1 / points + variance * (tour.form**2 + doubt))

        # To a lean and to the starting level, the player's own rating is one more doubt.
        lesser = 1 / (1 / weights + variance * phi**2)
        surprise, information = lesser * (scores - logistic(mu - against)), lesser * variance
        guessed = ~matches.counted
        for figures in (surprise, information):  # A score does not tell serve from return.
            figures[guessed] = figures[guessed].mean(axis=-1, keepdims=True)
        self.leans.learn(on_surface, surprise.sum(axis=-1), information.sum(axis=-1))
        known = self._matches[pairs] > 0
        if (debuts := ~known & known[:, ::-1]).any():
            self._start.blur(_KINDS, _START_DRIFT**2)
            self._start.learn(_KINDS, surprise[debuts].sum(axis=0), information[debuts].sum(axis=0))

        self._update(own, against, _facing(phi), scores, weights)
        if guessed.any():
            by_scores = ~np.isin(pairs, pairs[~guessed], kind="table")
            moves = (self._mu[own] - mu).mean(axis=-1, keepdims=True)
            self._mu[own[by_scores]] = (mu + moves)[by_scores]
        self._rated_until[own] = week + 1
        np.add.at(self._matches, pairs, 1)
        return np.asarray(logit(shares.clip(0.2, 0.9)) @ [1, -1])

    def _update(self, own: Array, *columns: Array) -> None:
        active, places = np.unique(own.ravel(), return_inverse=True)
        contests = Contests(places, *(column.ravel() for column in columns))
        mu, phi, sigma = update(self._mu[active], self._phi[active], self._sigma[active], contests)
        # The update is one linear step, so extreme results would overshoot.
        self._mu[active], self._phi[active] = mu.clip(-_FURTHEST, _FURTHEST), phi
        self._sigma[active] = sigma.clip(max=_MOST_DRIFT)

    def rated(self, names: list[str]) -> list[Rated]:
        """After the last week, in rating points."""
        mu, phi = self.at(np.arange(len(names)), int(self._rated_until.max()))
        columns = AVERAGE + mu.ravel() / USUAL_K, phi.ravel() / USUAL_K, self._sigma
        ratings = [*map(Rating, *(column.tolist() for column in columns))]
        return [*map(Rated, names, ratings[::2], ratings[1::2], self._matches.tolist())]


def _facing(figures: Array) -> Array:
    return figures[:, ::-1, ::-1]
