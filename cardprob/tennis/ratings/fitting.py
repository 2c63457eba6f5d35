"""From a history to ratings: play it through, try forecasts on later matches, then fit on all."""

from collections.abc import Generator
from itertools import pairwise

import numpy as np

from cardprob.tennis.chain import USUAL_K
from cardprob.tennis.chance import logistic
from cardprob.tennis.ratings.careers import Career, Careers, Traits, trait_gaps
from cardprob.tennis.ratings.forecast import Forecaster, Ratings
from cardprob.tennis.ratings.history import History
from cardprob.tennis.ratings.market import Market
from cardprob.tennis.ratings.models import (
    USUAL_WEIGHTS,
    Before,
    Constants,
    fit_constants,
    win_logit,
)
from cardprob.tennis.ratings.season import PointRatings, Rated, measure_tour
from cardprob.tennis.ratings.trial import (
    Forecasts,
    Replay,
    calibrate,
    compare,
    measure_caution,
    plain_elo,
    replay,
)
from cardprob.tennis.surfaces import ANY_SURFACE

_FIFTHS = (0.2, 0.4, 0.6, 0.8)
_MOST_FITTED = 20_000  # The latest matches. More would add time, and an older game.
_WARM_UP, _LONGEST_WARM_UP = 0.15, 1500  # A share of the first matches, when all are newcomers.


def fit(history: History, names: list[str]) -> Generator[None, None, Ratings]:
    last_fifth = history.cut(_FIFTHS[-1])
    before, players, careers = yield from play_through(history, names, last_fifth)
    elo = yield from plain_elo(history)

    tried, replayed = yield from _try_out(history, before)
    later = history.finished[last_fifth:]
    calibration = rivals = None
    if tried and later.any():
        chances = tried[-1].chances
        calibration, rivals = calibrate(chances[:, 0]), compare(chances, elo[last_fifth:][later])

    constants = fitted_before(history, before, len(history))
    k, newcomer = constants.slope * USUAL_K, (players.pop().player, careers.pop())
    known = {
        rated.name: each for rated, each in zip(players, careers, strict=True) if rated.matches
    }
    return Ratings(
        [rated for rated in players if rated.matches],
        k,
        constants.advantages[ANY_SURFACE] / k,
        calibration,
        Forecaster(known, newcomer, constants, measure_caution(tried)),
        rivals,
        replayed,
    ).ranked()


def play_through(
    history: History, names: list[str], measured: int
) -> Generator[None, None, tuple[Before, list[Rated], list[Career]]]:
    """The tour is judged by its first `measured` matches.

    The last of the players is one more, who never plays, and so stays a newcomer.
    """
    everyone = np.arange(len(names) + 1)
    points = PointRatings(len(everyone), measure_tour(history[: measured or None]))
    market = Market(len(everyone))
    careers = Careers(len(everyone), points.leans, market)
    size = len(history)
    before = Before(np.zeros((size, len(Traits._fields))), np.zeros((size, 2)), np.zeros(size))
    for week, rows in history.by_week():
        matches = history[rows]
        mu, phi = points.at(matches.players, week)
        strengths = mu.sum(axis=-1) - points.start
        known = careers.at(matches.players, week)
        before.traits[rows] = trait_gaps(strengths, known, matches.surfaces)
        before.contests[rows] = mu[..., 0] - mu[:, ::-1, 1]
        before.doubt[rows] = np.sqrt((phi**2).sum(axis=(1, 2)))
        on_the_day = points.play(matches, week)
        if matches.odds.any():
            market.play(matches, week, strengths @ [1, -1], on_the_day)
        careers.play(matches[matches.finished], week, strengths[matches.finished])
        yield
    last = careers.at(everyone, week + 1).tolist()
    return before, points.rated([*names, ""]), [*map(Career._make, last)]


def _try_out(
    history: History, before: Before
) -> Generator[None, None, tuple[list[Forecasts], Replay | None]]:
    """Odds are replayed from the second fifth on. Without them only the last fifth is tried."""
    shares = _FIFTHS if history.odds.any() else _FIFTHS[-1:]
    tried, opening = [], None
    for start, end in pairwise([*sorted({*map(history.cut, shares)}), len(history)]):
        rows = start + np.flatnonzero(history.finished[start:end])
        if len(rows) and start:
            constants = fitted_before(history, before, start)
            tried.append(forecasts(constants, history[rows], before.of(rows)))
            if not opening:  # Weights that were fitted to these matches would flatter them.
                rows = np.flatnonzero(history.finished[:start])
                unfitted = constants._replace(weights=USUAL_WEIGHTS)
                opening = forecasts(unfitted, history[rows], before.of(rows))
            yield
    return tried, replay(opening, tried) if opening else None


def fitted_before(history: History, before: Before, end: int) -> Constants:
    weeks = history.weeks
    first = max(min(int(_WARM_UP * end), _LONGEST_WARM_UP), end - _MOST_FITTED)
    rows = slice(np.searchsorted(weeks, weeks[first]), end)
    return fit_constants(history[rows], before.of(rows))


def forecasts(constants: Constants, matches: History, before: Before) -> Forecasts:
    gaps, noise = constants.gaps(before.traits), constants.noise(matches, before)
    gaps *= constants.stretches(matches)
    return Forecasts(logistic(win_logit(gaps / noise)).T, matches.odds)
