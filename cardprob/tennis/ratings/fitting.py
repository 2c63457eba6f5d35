"""Fits k and the offset on the earlier matches, and tries the forecasts on the later ones."""

import re
from collections.abc import Generator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from cardprob.core.arguments import checked
from cardprob.core.cells import unescaped
from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate, sampled_share
from cardprob.tennis.chain import USUAL_K, Player, Serves, game, logistic, set_scores
from cardprob.tennis.outlook import Array
from cardprob.tennis.ratings.season import FORM, Rated, Results, play_through
from cardprob.tennis.rules import A, B, FinalSet

_FITTED_SHARE = 0.8
_BANDS = 5  # Of the favourite's chance, from 50%.
_PRIOR_PRECISION = 25  # The slope is 1 ± 0.2 until a file shows otherwise.
_NODES, _NODE_WEIGHTS = np.array([-(3**0.5), 0, 3**0.5]), np.array([1, 4, 1]) / 6  # Gauss-Hermite.


class UnratedError(InputError):
    """A name that the ratings lack. The row that holds it may be sound."""


class Band(NamedTuple):
    matches: int
    forecast: float
    won: Estimate


class Calibration(NamedTuple):
    """How the favourites did in the later matches, each forecast from before its week."""

    bands: list[Band]
    brier: float  # The mean squared error; a coin has 0.25.


@dataclass(frozen=True)
class Ratings:
    players: list[Rated]  # The strongest first.
    k: float
    offset: float
    calibration: Calibration | None = None

    @property
    def form(self) -> float:
        return FORM / self.k

    @checked
    def serves(self, a: str, b: str) -> Serves:
        first, second = self._player(a), self._player(b)
        return Serves.from_ratings(first, second, k=self.k, offset=self.offset, form=self.form)

    def _player(self, name: str) -> Player:
        for spelling in (name, unescaped(name), *_older_spellings(name)):
            if rated := self._by_name.get(name_key(spelling)):
                return rated.player
        raise UnratedError("“{name}” has no rating.", name=name)

    @cached_property
    def _by_name(self) -> dict[str, Rated]:
        return {name_key(player.name): player for player in self.players}


def _older_spellings(name: str) -> list[str]:
    """The first release saved a name that looks like a score or a number in another spelling."""
    if not re.fullmatch(r"[+−-]?\d[\d,.:% -]*", name):
        return []
    return [name.translate(str.maketrans("-:", "–∶")), name.replace(",", "").removeprefix("+")]


def name_key(name: str) -> str:
    return " ".join(name.casefold().replace("ё", "е").split())


def fit(results: Results) -> Generator[None, None, Ratings]:
    earlier = max(round(_FITTED_SHARE * len(results.days)), 1)
    won, served = results.won[:earlier].ravel(), results.served[:earlier].ravel()
    advantage = float(np.log((won.sum() + 1) / ((served - won).sum() + 1)))
    season = yield from play_through(results, advantage)
    intercept, slope = _regress(season.gaps[:earlier].ravel(), won, served, advantage)
    logits, doubts = (
        intercept + slope * season.gaps[earlier:],
        np.hypot(slope * season.doubts[earlier:], FORM),
    )
    return Ratings(
        sorted(season.players, key=lambda p: (-p.serve.rating - p.returning.rating, p.name)),
        slope * USUAL_K,
        intercept / slope / USUAL_K,
        _calibrate(_forecasts(logits, doubts, results.best_of[earlier:])) if len(logits) else None,
    )


def _regress(gaps: Array, won: Array, served: Array, advantage: float) -> tuple[float, float]:
    """Logistic regression of points on the gap, by Newton's method in steps of bounded size."""
    inputs, fitted = np.stack([np.ones_like(gaps), gaps]), np.array([advantage, 1.0])
    prior, centre = np.diag([1e-3, _PRIOR_PRECISION]), fitted.copy()
    for _ in range(12):
        chances = logistic(fitted @ inputs)
        information = (inputs * served * chances * (1 - chances)) @ inputs.T + prior
        (a, b), (_, d) = information
        score = inputs @ (won - served * chances) - prior @ (fitted - centre)
        fitted += (np.array([[d, -b], [-b, a]]) @ score / (a * d - b * b)).clip(-0.5, 0.5)
    return float(fitted[0]), max(float(fitted[1]), 0.05)


def _forecasts(logits: Array, doubts: Array, best_of: Array) -> Array:
    """The winners' chances, averaged over the logits' difference. Their sum matters little."""
    shifts = np.outer(_NODES, np.hypot(*doubts.T)) / 2
    a, b = (logistic(x).clip(0.01, 0.99) for x in (logits[:, A] + shifts, logits[:, B] - shifts))
    chance = cache(lambda target, server: game(a, b, target, server, no_ad=False))
    ends = set_scores(chance, FinalSet.TIEBREAK, A).items()
    s = sum(share for games, share in ends if games[A] > games[B])
    return np.asarray(
        _NODE_WEIGHTS @ np.where(best_of == 5, s**3 * (10 - 15 * s + 6 * s**2), s**2 * (3 - 2 * s))
    )


def _calibrate(forecasts: Array) -> Calibration:
    # An even forecast has no favourite, and the file's order must not supply one.
    judged = forecasts[np.abs(forecasts - 0.5) > 1e-9]
    favourites = np.maximum(judged, 1 - judged)
    band_of = (2 * _BANDS * (favourites - 0.5)).astype(np.intp).clip(max=_BANDS - 1)
    bands = [
        Band(n, float(favourites[rows].mean()), sampled_share(int((judged[rows] > 0.5).sum()), n))
        for rows in (band_of == band for band in range(_BANDS))
        if (n := int(rows.sum()))
    ]
    return Calibration(bands, float(((1 - forecasts) ** 2).mean()))
