"""How the forecasts did on matches that they had not seen: beside Elo, and against the odds."""

from collections import defaultdict
from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from cardprob.core.estimates import Z95, Estimate, sampled_mean, sampled_share
from cardprob.tennis.bets import USUAL_THRESHOLD
from cardprob.tennis.caution import FEWEST_ODDS, Caution
from cardprob.tennis.chance import logistic, logit
from cardprob.tennis.outlook import Array
from cardprob.tennis.ratings.history import History

_BANDS = 5  # Of the favourite's chance, from 50%.
_UNTRIED_MISS = 0.5


class Band(NamedTuple):
    matches: int
    forecast: float
    won: Estimate


class Calibration(NamedTuple):
    """How the favourites did in the later matches, each forecast from before its week."""

    bands: list[Band]
    brier: float  # The mean squared error; a coin has 0.25.


class Rivals(NamedTuple):
    """Other forecasts of the same matches."""

    elo: Calibration
    gain: Estimate  # Elo's Brier score less ours.
    briers: tuple[float, float]  # Of the rating of results, and of the other columns.


class Bets(NamedTuple):
    """At one unit each."""

    bets: int
    claimed: float  # The mean edge.
    returned: Estimate  # The mean profit.


class Replay(NamedTuple):
    matches: int
    flagged: Bets | None  # Their edge is the one that allows for the error.
    unchecked: Bets | None  # All that had the edge by our model alone, with no allowance.
    briers: tuple[float, float] | None = None  # Ours and the bookmaker's, on those matches.


class Forecasts(NamedTuple):
    """Of the winners."""

    chances: Array  # By match and model.
    odds: Array

    def priced(self) -> "Forecasts":
        return Forecasts(*(column[self.odds[:, 0] > 0] for column in self))


def plain_elo(history: History) -> Generator[None, None, Array]:
    """Each winner's chance before the week, with K = 250 / (matches + 5)^0.4."""
    ratings, played = defaultdict[int, float](float), defaultdict[int, int](int)
    leads = np.zeros(len(history))
    for _, rows in history.by_week():
        pairs = history.players[rows].tolist()
        leads[rows] = [ratings[winner] - ratings[loser] for winner, loser in pairs]
        for winner, loser in pairs:
            surprise = 1 / (1 + 10 ** ((ratings[winner] - ratings[loser]) / 400))
            for player, sign in (winner, 1), (loser, -1):
                ratings[player] += sign * surprise * 250 / (played[player] + 5) ** 0.4
                played[player] += 1
        yield
    return np.asarray(1 / (1 + 10 ** (-leads / 400)))


def calibrate(chances: Array) -> Calibration:
    # An even forecast has no favourite, and the file's order must not supply one.
    judged = chances[np.abs(chances - 0.5) > 1e-9]
    favourites = np.maximum(judged, 1 - judged)
    band_of = (2 * _BANDS * (favourites - 0.5)).astype(np.intp).clip(max=_BANDS - 1)
    bands = [
        Band(n, float(favourites[rows].mean()), sampled_share(int((judged[rows] > 0.5).sum()), n))
        for rows in (band_of == band for band in range(_BANDS))
        if (n := int(rows.sum()))
    ]
    return Calibration(bands, float(((1 - chances) ** 2).sum()) / max(len(chances), 1))


def compare(chances: Array, elo: Array) -> Rivals:
    errors = (1 - chances) ** 2
    gains = ((1 - elo) ** 2 - errors[:, 0]).tolist()
    _, results, columns = errors.mean(axis=0).tolist()
    gain = sampled_mean(gains, [1] * len(gains), fall=0.25, rise=0.25)
    return Rivals(calibrate(elo), gain, (results, columns))


def measure_caution(tried: list[Forecasts]) -> Caution:
    """The miss is that of the latest forecasts. All of them count against the odds."""
    if not tried:
        return Caution(_UNTRIED_MISS)
    miss = _miss(calibrate(tried[-1].chances[:, 0]).bands)
    chances, odds = _together(tried).priced()
    if len(odds) < FEWEST_ODDS:
        return Caution(miss)
    caution = Caution(miss, overround=max(float((1 / odds).sum(axis=1).mean()), 1))
    market = caution.implied(odds) @ [0.5, -0.5]
    return caution._replace(trust=_trust(market, logit(chances[:, 0]) - market))


def _miss(bands: list[Band]) -> float:
    """The bands' root mean square, in logits. Luck stays in it, so a short file misses more."""
    squares, information = 1.0, _UNTRIED_MISS**-2
    for matches, forecast, won in bands:
        variance = max(forecast * (1 - forecast), 0.01)
        squares += matches * (won.value - forecast) ** 2 / variance
        information += matches * variance
    return float(np.sqrt(squares / information))


def _trust(market: Array, differences: Array) -> float:
    """Logistic regression of the results on how far the model differed from the odds.

    The odds get a slope of their own, or a merely more timid model could take credit for it.
    """
    inputs, fitted = np.stack([differences, market]), np.zeros(2)
    for _ in range(12):
        chances = logistic(market + fitted @ inputs)
        variances = np.linalg.inv((inputs * chances * (1 - chances)) @ inputs.T + np.eye(2))
        fitted += (variances @ (inputs @ (1 - chances) - fitted)).clip(-0.5, 0.5)
    return float(np.clip(fitted[0] - Z95 * np.sqrt(variances[0, 0]), 0, 1))


def replay(opening: Forecasts, tried: list[Forecasts]) -> Replay | None:
    """Each stretch is flagged with the caution taught by the earlier ones, or by the opening."""
    matches, flagged, unchecked = 0, [], []
    for n, stretch in enumerate(tried):
        chances, odds = stretch.priced()
        matches, caution = matches + len(odds), measure_caution(tried[:n] or [opening])
        for side, backed in enumerate((chances, 1 - chances)):
            offered = odds[:, side]
            edges = backed * offered[:, None] - 1
            safe = caution.safe_chance(backed[:, 0], offered) * offered - 1
            profits = offered * (side == 0) - 1
            agreed = (np.minimum(safe, edges.min(axis=1)) >= USUAL_THRESHOLD) & bool(caution.trust)
            flagged.append(np.stack([safe, offered, profits])[:, agreed])
            tempting = edges[:, 0] >= USUAL_THRESHOLD
            unchecked.append(np.stack([edges[:, 0], offered, profits])[:, tempting])
    if not matches:
        return None
    chances, odds = _together(tried).priced()
    ours, theirs = (float(((1 - each) ** 2).mean()) for each in (chances[:, 0], fair_chances(odds)))
    flagged_bets, unchecked_bets = (_settle(*np.hstack(bets)) for bets in (flagged, unchecked))
    return Replay(matches, flagged_bets, unchecked_bets, (ours, theirs))


def fair_chances(odds: Array) -> Array:
    """The bookmaker's for the winners, with his margin taken off both sides in proportion."""
    return np.asarray(odds[:, 1] / odds.sum(axis=1))


def _together(tried: list[Forecasts]) -> Forecasts:
    return Forecasts(*map(np.concatenate, zip(*tried, strict=True)))


def _settle(edges: Array, odds: Array, profits: Array) -> Bets | None:
    if not len(edges):
        return None
    returned = sampled_mean(profits.tolist(), [1] * len(edges), fall=1, rise=float(odds.mean()))
    return Bets(len(edges), float(edges.mean()), returned)
