"""Glickman's Glicko-2 update, for many players at once. Here ratings are in logits."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, Self

import numpy as np

from cardprob.core.arguments import Between, checked
from cardprob.core.errors import InputError
from cardprob.tennis.chain import Deviation
from cardprob.tennis.chance import logistic
from cardprob.tennis.outlook import Array

AVERAGE, USUAL_TAU = 1500, 0.5
_GLICKMANS_SCALE, _TOLERANCE, _MOST_STEPS = 173.7178, 1e-9, 100
_LARGEST = 1e6
_Tau = Annotated[float, Between(1e-9, 1000)]  # Below that, the search for a root cannot move.


class _Rating(NamedTuple):
    rating: float
    deviation: float
    volatility: float


class Rating(_Rating):
    __slots__ = ()

    @checked
    def __new__(cls, rating: float, deviation: float, volatility: float) -> Self:
        if deviation < 0:
            raise InputError("A deviation cannot be negative.")
        if volatility < 0:
            raise InputError("A volatility cannot be negative.")
        return super().__new__(cls, rating, deviation, volatility)


class Contests(NamedTuple):
    """The contests of one period. One of weight w counts as w games with that mean score."""

    players: Array
    opponents: Array  # Their ratings.
    deviations: Array  # The opponents'.
    scores: Array
    weights: Array


@checked
def glicko2(
    player: Rating, games: Sequence[tuple[float, Deviation, float]], *, tau: _Tau = USUAL_TAU
) -> Rating:
    """One period, on Glickman's scale. A game is an opponent's rating and deviation, and a score.

    >>> after = glicko2(Rating(1500, 200, 0.06), [(1400, 30, 1), (1550, 100, 0), (1700, 300, 0)])
    >>> round(after.rating, 2), round(after.deviation, 2)
    (1464.05, 151.52)
    """
    ratings, deviations, scores = np.array(games, dtype=np.float64).reshape(-1, 3).T
    if not (
        min(player.deviation, player.volatility, tau) > 0 and ((scores >= 0) & (scores <= 1)).all()
    ):
        raise InputError(
            "The deviation, the volatility and tau must be above 0, and a score from 0 to 1."
        )
    if np.abs([*player, *ratings, *deviations]).max() > _LARGEST:
        raise InputError("Ratings and deviations go up to {n}.", n=int(_LARGEST))
    mu, phi, sigma = np.array(
        [[player.rating - AVERAGE], [player.deviation], [player.volatility]], np.float64
    )
    mu, phi = mu / _GLICKMANS_SCALE, phi / _GLICKMANS_SCALE
    if len(games):
        opponents = (ratings - AVERAGE) / _GLICKMANS_SCALE, deviations / _GLICKMANS_SCALE
        contests = Contests(np.zeros(len(games), np.intp), *opponents, scores, np.ones(len(games)))
        mu, phi, sigma = update(mu, phi, sigma, contests, tau)
    else:
        phi = np.hypot(phi, sigma)
    return Rating(
        AVERAGE + _GLICKMANS_SCALE * float(mu[0]), _GLICKMANS_SCALE * float(phi[0]), float(sigma[0])
    )


def update(
    mu: Array, phi: Array, sigma: Array, contests: Contests, tau: float = USUAL_TAU
) -> tuple[Array, Array, Array]:
    """Every one of the players has a contest. The names are those of the paper."""
    players, opponents, deviations, scores, weights = contests
    g = 1 / np.sqrt(1 + 3 * deviations**2 / np.pi**2)
    expected = logistic(g * (mu[players] - opponents))
    v = 1 / np.bincount(players, weights * g**2 * expected * (1 - expected)).clip(min=1e-12)
    surprise = np.bincount(players, weights * g * (scores - expected))
    sigma = _volatility(phi**2 + v, (v * surprise) ** 2, np.log(sigma**2), tau)
    phi = 1 / np.sqrt(1 / (phi**2 + sigma**2) + 1 / v)
    return mu + phi**2 * surprise, phi, sigma


def _volatility(spread: Array, change: Array, before: Array, tau: float) -> Array:
    """The root of the paper's function, by the Illinois method."""

    def f(x: Array) -> Array:
        variance = np.exp(x)
        return np.asarray(
            variance * (change - spread - variance) / (2 * (spread + variance) ** 2)
            - (x - before) / tau**2
        )

    a = before
    b = np.where(change > spread, np.log((change - spread).clip(min=1e-300)), before - tau)
    while (short := (change <= spread) & (f(b) < 0)).any():
        b = b - tau * short
    at_a, at_b = f(a), f(b)
    for _ in range(_MOST_STEPS):
        if not (going := (np.abs(b - a) > _TOLERANCE) & (at_b != 0)).any():
            break
        c = np.where(going, a + (a - b) * at_a / np.where(going, at_b - at_a, 1), b)
        at_c = f(c)
        crossed = going & (at_c * at_b <= 0)
        a, at_a = np.where(crossed, b, a), np.where(crossed, at_b, at_a / 2)
        b, at_b = c, at_c
    return np.asarray(np.exp(b / 2))
