"""Three models of a match, and how their constants are fitted.

Each gives a gap: the logit of A's point on serve, less that of B's. The chain does the rest, so
every model can price any bet in any format.
"""

from functools import cache
from itertools import islice
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from cardprob.tennis.chain import game, set_scores
from cardprob.tennis.chance import logistic, logit
from cardprob.tennis.outlook import Array
from cardprob.tennis.ratings.careers import Traits
from cardprob.tennis.ratings.guesses import guessed_points, share_on_serve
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
        "debut": (0, 0.1),
        "inexperience": (0, 0.15),
        "greenness": (0, 0.2),
        "habit": (0, 0.05),
        "rest": (0, 0.03),
        "company": (0, 0.3),
        "rank": (0, 0.05),
        "early_rank": (0, 0.05),
        "age": (0, 0.1),
        "prime": (0, 0.1),
        "wins": (0, 0.1),
        "workload": (0, 0.05),
        "market": (0.5, 0.25),
        "market_lean": (0.5, 0.25),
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
_STRETCH = np.array([[1], [0.15]])  # 1 ± 0.15
_HALF_LIFE = 730  # Days. A tour changes, so a match counts for half after that long.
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
    stretch: float = 1  # Of a gap in five sets, where favourites do better than length explains.

    def gaps(self, traits: Array) -> Array:
        """By model and match, in three sets."""
        return np.array([traits[:, n] @ w for n, w in zip(_PLACES, self.weights, strict=True)])

    def stretches(self, matches: History) -> Array:
        return np.where(matches.best_of == 5, self.stretch, 1)

    def logits(self, matches: History, before: Before) -> Array:
        """Of each one's point on serve, by the two ratings alone."""
        return np.asarray(
            np.take(self.advantages, matches.surfaces)[:, None] + self.slope * before.contests
        )

    def noise(self, matches: History, before: Before) -> Array:
        """A match is won about as often as the gap outweighs a normal noise of this deviation."""
        levels = self.logits(matches, before).mean(axis=1)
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
    today = matches.days[int(0.98 * len(matches))]  # The very last date may be a slip of the pen.
    recency = 0.5 ** ((today - matches.days) / _HALF_LIFE).clip(0, 30)
    found = Constants(*_fit_points(matches, before.contests, recency), FORM, ())
    rows = matches.finished
    matches, before, recency = matches[rows], before.of(rows), recency[rows]
    long = matches.best_of == 5

    def with_weights(found: Constants, models: int) -> Constants:
        scaled = before.traits * (found.stretches(matches) / found.noise(matches, before))[:, None]
        priors = (np.array([*traits.values()]).T for traits in MODELS.values())
        fits = (_fit_wins(scaled[:, n], recency, p) for n, p in zip(_PLACES, priors, strict=True))
        return found._replace(weights=(*islice(fits, models), *USUAL_WEIGHTS[models:]))

    # The gaps, the stretch and the form each depend a little on the others.
    for _ in range(2):
        gaps = with_weights(found, 1).gaps(before.traits)[0]
        leads = gaps / found.noise(matches, before)
        (stretch,) = _fit_wins(leads[long, None], recency[long], _STRETCH)
        found = found._replace(stretch=min(max(stretch, 0.5), 2))
        gaps = gaps * found.stretches(matches)
        found = found._replace(form=_fit_form(found, matches, before, gaps, recency))
    return with_weights(found, len(MODELS))


def _fit_points(
    matches: History, contests: Array, recency: Array
) -> tuple[float, tuple[float, ...]]:
    """Logistic regression of points, by Newton's method in steps of bounded size."""
    won, served = ((x * recency[:, None]).ravel() for x in (matches.won, matches.served))
    surfaces = np.repeat(matches.surfaces, 2) == np.arange(ANY_SURFACE)[:, None]
    inputs = np.vstack([contests.ravel(), np.ones(len(won)), surfaces])
    centre = np.array([1, logit(share_on_serve(matches)), *[0] * ANY_SURFACE])
    prior, fitted = (
        np.diag([_SLOPE_PRECISION, _SLOPE_PRECISION, *[_SURFACE_PRECISION] * ANY_SURFACE]),
        centre,
    )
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


def _fit_wins(inputs: Array, recency: Array, usual: Array) -> tuple[float, ...]:
    """Probit regression by Fisher's scoring. Every row is a win, and there is no intercept."""
    centre, deviation = usual
    prior, fitted = np.diag(deviation**-2), centre
    for _ in range(25):
        leads = (inputs @ fitted).clip(-5, 5)
        chances, steepness = logistic(win_logit(leads)), 1.5976 + 3 * 0.070566 * leads**2
        information = (inputs.T * recency * steepness**2 * chances * (1 - chances)) @ inputs + prior
        score = inputs.T @ (recency * steepness * (1 - chances)) - prior @ (fitted - centre)
        fitted = fitted + (step := np.linalg.solve(information, score)).clip(-0.5, 0.5)
        if np.abs(step).max() < 1e-4:
            break
    return tuple(fitted.tolist())


def _fit_form(
    found: Constants, matches: History, before: Before, gaps: Array, recency: Array
) -> float:
    """By likelihood: how much further the gaps on the day stray than luck and doubt explain."""
    rows = matches.counted | matches.games.any(axis=1)
    matches, before, gaps, recency = matches[rows], before.of(rows), gaps[rows], recency[rows]
    shares, served = guessed_points(matches, found.logits(matches, before))
    won, lost = shares * served + 0.5, (1 - shares) * served + 0.5
    on_the_day = np.log(won / lost) @ [1, -1]
    explained = (1 / won + 1 / lost).sum(axis=1) + (found.slope * before.doubt) ** 2
    excess, variance = (on_the_day - gaps) ** 2 - explained, 2 * FORM**2
    for _ in range(8 if len(gaps) else 0):
        measured = np.average(excess, weights=recency / (explained + variance) ** 2)
        pooled = (len(gaps) * measured + _USUAL_MATCHES * 2 * FORM**2) / (
            len(gaps) + _USUAL_MATCHES
        )
        variance = float(np.clip(pooled, 2 * 0.05**2, 2 * 0.4**2))
    return float(np.sqrt(variance / 2))
