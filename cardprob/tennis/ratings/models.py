"""Three models of a match, and how their constants are fitted.

Each gives a gap: the logit of A's point on serve, less that of B's. The chain does the rest, so
every model can price any bet in any format.
"""

from functools import cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from cardprob.tennis.chain import game, set_scores
from cardprob.tennis.chance import logistic, logit
from cardprob.tennis.outlook import Array
from cardprob.tennis.ratings.careers import Traits
from cardprob.tennis.ratings.history import History
from cardprob.tennis.ratings.season import FORM
from cardprob.tennis.rules import A, B, FinalSet
from cardprob.tennis.surfaces import ANY_SURFACE

# Each model's traits. A weight is so much ± so much until a file shows otherwise.
MODELS = {
    "points": {
        "points": (0.7, 0.25),
        "lean": (0.6, 0.3),
        "results": (0.05, 0.05),
        "inexperience": (0, 0.15),
        "habit": (0, 0.05),
        "rest": (0, 0.03),
        "company": (0, 0.3),
        "rank": (0, 0.05),
        "early_rank": (0, 0.05),
    },
    "results": {"results": (0.25, 0.1), "results_lean": (0.25, 0.1)},
    "columns": {
        "rank": (0, 0.15),
        "rank_points": (0, 0.05),
        "age": (0, 0.1),
        "prime": (0, 0.1),
        "wins": (0.1, 0.15),
        "inexperience": (0, 0.3),
        "habit": (0, 0.1),
        "rest": (0, 0.03),
    },
}
USUAL_WEIGHTS = tuple(tuple(usual for usual, _ in each.values()) for each in MODELS.values())
_PLACES = [[Traits._fields.index(trait) for trait in traits] for traits in MODELS.values()]
_SLOPE_PRECISION, _SURFACE_PRECISION = 25, 400  # As for 1 ± 0.2, and for 0 ± 0.05.
_USUAL_MATCHES = 50  # The usual form weighs as so many.
_LEVELS, _TRIAL_GAP = np.linspace(-1, 2, 31), 0.3


class Before(NamedTuple):
    """What was known before each match's week, in logits."""

    traits: Array
    contests: Array  # Each one's serve less the other's return.
    doubt: Array  # The four ratings' deviations together.

    def of(self, rows: slice | Array) -> "Before":
        return Before(*(column[rows] for column in self))


class Constants(NamedTuple):
    slope: float  # Of a point's logit, on a contest's difference of ratings.
    advantages: tuple[float, ...]  # The server's, by surface.
    form: float
    weights: tuple[tuple[float, ...], ...]  # In the order of `MODELS`.

    def gaps(self, traits: Array) -> Array:
        """By model and match."""
        return np.array([traits[:, n] @ w for n, w in zip(_PLACES, self.weights, strict=True)])

    def noise(self, matches: History, before: Before) -> Array:
        """A match is won about as often as the gap outweighs a normal noise of this deviation."""
        levels = np.take(self.advantages, matches.surfaces) + self.slope * before.contests.mean(1)
        short, long = (np.interp(levels, _LEVELS, luck) for luck in _luck())
        doubts = (self.slope * before.doubt) ** 2 + 2 * self.form**2
        return np.asarray(np.sqrt(np.where(matches.best_of == 5, long, short) ** 2 + doubts))


def win_logit(lead: Array) -> Array:
    """The logit of the normal distribution function, by Page's cubic."""
    lead = lead.clip(-5, 5)
    return np.asarray(1.5976 * lead + 0.070566 * lead**3)


@cache
def _luck() -> Array:
    """The noise of the points alone, in three sets and in five, at each level of serving."""
    a, b = logistic(_LEVELS + _TRIAL_GAP / 2), logistic(_LEVELS - _TRIAL_GAP / 2)
    chance = cache(lambda target, server: game(a, b, target, server, no_ad=False))
    ends = set_scores(chance, FinalSet.TIEBREAK, A).items()
    s = sum(share for games, share in ends if games[A] > games[B])
    won = s**2 * (3 - 2 * s), s**3 * (10 - 15 * s + 6 * s**2)
    return np.asarray(_TRIAL_GAP / np.vectorize(NormalDist().inv_cdf)(won))


def fit_constants(matches: History, before: Before) -> Constants:
    """The matches all have their points."""
    slope, advantages = _fit_points(matches, before.contests)
    matches, before = matches[matches.finished], before.of(matches.finished)

    def weights(form: float, model: int) -> tuple[float, ...]:
        noise = Constants(slope, advantages, form, ()).noise(matches, before)
        prior = np.array([*[*MODELS.values()][model].values()])
        return _fit_wins(before.traits[:, _PLACES[model]] / noise[:, None], *prior.T)

    # The form and the gaps each depend a little on the other.
    gaps = before.traits[:, _PLACES[0]] @ weights(FORM, 0)
    form = _fit_form(matches, gaps, slope * before.doubt)
    return Constants(slope, advantages, form, tuple(weights(form, n) for n in range(len(MODELS))))


def _fit_points(matches: History, contests: Array) -> tuple[float, tuple[float, ...]]:
    """Logistic regression of points, by Newton's method in steps of bounded size."""
    won, served = matches.won.ravel(), matches.served.ravel()
    surfaces = np.repeat(matches.surfaces, 2) == np.arange(ANY_SURFACE)[:, None]
    inputs = np.vstack([contests.ravel(), np.ones(len(won)), surfaces])
    centre = np.array([1, logit((won.sum() + 1) / (served.sum() + 2)), *[0] * ANY_SURFACE])
    prior, fitted = np.diag([_SLOPE_PRECISION, 1e-3, *[_SURFACE_PRECISION] * ANY_SURFACE]), centre
    for _ in range(12):
        chances = logistic(fitted @ inputs)
        information = (inputs * served * chances * (1 - chances)) @ inputs.T + prior
        score = inputs @ (won - served * chances) - prior @ (fitted - centre)
        fitted = fitted + (step := np.linalg.solve(information, score)).clip(-0.5, 0.5)
        if np.abs(step).max() < 1e-6:
            break
    usual = fitted[1] + fitted[2:] @ surfaces.sum(axis=1) / max(len(won), 1)
    advantages = np.where(surfaces.any(axis=1), fitted[1] + fitted[2:], usual)
    return max(float(fitted[0]), 0.05), (*advantages.tolist(), float(usual))


def _fit_wins(inputs: Array, centre: Array, deviation: Array) -> tuple[float, ...]:
    """Probit regression by Fisher's scoring. Every row is a win, and there is no intercept."""
    prior, fitted = np.diag(deviation**-2), centre
    for _ in range(25):
        leads = (inputs @ fitted).clip(-5, 5)
        chances, steepness = logistic(win_logit(leads)), 1.5976 + 3 * 0.070566 * leads**2
        information = (inputs.T * steepness**2 * chances * (1 - chances)) @ inputs + prior
        score = inputs.T @ (steepness * (1 - chances)) - prior @ (fitted - centre)
        fitted = fitted + (step := np.linalg.solve(information, score)).clip(-0.5, 0.5)
        if np.abs(step).max() < 1e-4:
            break
    return tuple(fitted.tolist())


def _fit_form(matches: History, gaps: Array, doubt: Array) -> float:
    """By likelihood: how much further the gaps on the day stray than luck and doubt explain."""
    won, lost = matches.won + 0.5, matches.served - matches.won + 0.5
    on_the_day = np.log(won / lost) @ [1, -1]
    explained = (1 / won + 1 / lost).sum(axis=1) + doubt**2
    excess, variance = (on_the_day - gaps) ** 2 - explained, 2 * FORM**2
    for _ in range(8 if len(gaps) else 0):
        measured = np.average(excess, weights=(explained + variance) ** -2)
        pooled = (len(gaps) * measured + _USUAL_MATCHES * 2 * FORM**2) / (
            len(gaps) + _USUAL_MATCHES
        )
        variance = float(np.clip(pooled, 2 * 0.05**2, 2 * 0.4**2))
    return float(np.sqrt(variance / 2))
