"""All that is known of a player besides his points: results, experience, rank, age and odds."""

from typing import NamedTuple, Self

import numpy as np

from cardprob.core.errors import InputError
from cardprob.tennis.chance import logistic
from cardprob.tennis.outlook import Array
from cardprob.tennis.ratings.beliefs import Beliefs
from cardprob.tennis.ratings.history import History
from cardprob.tennis.ratings.market import Market
from cardprob.tennis.surfaces import ANY_SURFACE

YEAR = 52  # Weeks.

# Standard deviations of the rating of results, in logits of a match: a newcomer's, its drift in a
# week, a liking for a surface, and the starting level with its drift.
_NEWCOMER, _DRIFT, _LEAN, _START, _START_DRIFT = 0.7, 0.035, 0.3, 0.5, 0.015
_FURTHEST = 8
_WINS_HALF_LIFE, _COMPANY_HALF_LIFE, _WORKLOAD_HALF_LIFE = 26, 100, 6  # Weeks.
_EVEN_COMPANY = 3  # So many opponents of a newcomer's level are added to everyone's.
_UNRANKED, _USUAL_AGE = 1500, 25
_LARGEST, _NOT_NEGATIVE = 10**6, ("played", "idle", "recent", "rank", "age")


class Career(NamedTuple):
    """The names are columns of saved ratings. A figure that is not known is 0."""

    hard: float  # Added to serve and to return on that surface, in logits.
    clay: float
    grass: float
    results: float  # The rating of results alone, and what each surface adds to it.
    results_hard: float
    results_clay: float
    results_grass: float
    played_hard: float
    played_clay: float
    played_grass: float
    played: float  # Finished matches, with statistics or without.
    idle_weeks: float
    recent_wins: float
    company: float  # How far his opponents' serve and return were above a newcomer's.
    rank: float
    rank_points: float
    age: float
    recent_matches: float
    market: float  # What past odds added to his serve and return, and to those on each surface.
    market_hard: float
    market_clay: float
    market_grass: float

    def checked(self) -> Self:
        """For one that was read from a file."""
        for name, figure in zip(self._fields, self, strict=True):
            if abs(figure) > _LARGEST or (figure < 0 and name.startswith(_NOT_NEGATIVE)):
                raise InputError("The figure for “{name}” is impossible.", name=name)
        return self


_BY_SURFACE = [
    Career._fields.index(f"{kind}hard") for kind in ("", "results_", "played_", "market_")
]


class Traits(NamedTuple):
    """What a forecast weighs. For a match, each is one player's less the other's."""

    points: Array
    lean: Array
    results: Array
    results_lean: Array
    debut: Array
    inexperience: Array  # It fades in a few matches, and the next in a few dozen.
    greenness: Array
    habit: Array  # How much of his play was on this surface.
    rest: Array
    wins: Array
    company: Array
    rank: Array
    early_rank: Array  # A rank says most while the ratings know least.
    rank_points: Array
    age: Array
    prime: Array
    workload: Array
    market: Array
    market_lean: Array


def trait_gaps(strengths: Array, careers: Array, surfaces: Array) -> Array:
    """A row of `Traits` for each match. The first two arguments are by match and side."""
    leans, results_leans, played_on, market_leans = (
        careers[..., n : n + ANY_SURFACE] for n in _BY_SURFACE
    )
    career = Career._make(np.moveaxis(careers, -1, 0))
    played, rank, age = map(np.asarray, (career.played, career.rank, career.age))
    given = (surfaces != ANY_SURFACE)[:, None]
    # With no surface given, each is taken to play on his usual mix of them.
    usual_mix = played_on / played.clip(min=1)[..., None]
    mix = np.where(given[..., None], surfaces[:, None, None] == np.arange(ANY_SURFACE), usual_mix)
    inexperience = 1 / (1 + played / 3)
    standing = np.log(_UNRANKED / np.where(rank > 0, rank, _UNRANKED))
    decades = np.where(age > 0, age - _USUAL_AGE, 0) / 10
    traits = Traits(
        points=strengths,
        lean=2 * (mix * leans).sum(axis=-1),
        results=np.asarray(career.results),
        results_lean=(mix * results_leans).sum(axis=-1),
        debut=played == 0,
        inexperience=inexperience,
        greenness=1 / (1 + played / 20),
        habit=given * (np.log1p((mix * played_on).sum(axis=-1)) - np.log1p(played)),
        rest=np.log1p(np.minimum(career.idle_weeks, YEAR)),
        wins=np.log1p(career.recent_wins),
        company=np.asarray(career.company),
        rank=standing,
        early_rank=standing * inexperience,
        rank_points=np.log1p(career.rank_points),
        age=decades,
        prime=-(decades**2),
        workload=np.log1p(career.recent_matches),
        market=np.asarray(career.market),
        market_lean=(mix * market_leans).sum(axis=-1),
    )
    return np.asarray(-np.diff(np.stack(traits, axis=-1), axis=1)[:, 0])


class Careers:
    def __init__(self, players: int, leans: Beliefs, market: Market) -> None:
        self._leans, self._market = leans, market
        self._results, self._start = Beliefs(players, _NEWCOMER), Beliefs(1, _START)
        self._results_leans = Beliefs.by_surface(players, _LEAN)
        self._played_on = np.zeros((players, ANY_SURFACE + 1))
        self._facts = np.zeros((players, 3))
        # The four sums fade with time, and are kept as they stood in the player's last week.
        self._wins, self._opponents, self._company, self._workload = np.zeros((4, players))
        self._last_week = np.zeros(players)

    def at(self, players: Array, week: int) -> Array:
        """Each one's `Career` before that week, in a last axis."""
        played_on = self._played_on[players]
        played = played_on.sum(axis=-1)
        idle = np.where(played, week - self._last_week[players], 0)
        kept = 0.5 ** (idle / _COMPANY_HALF_LIFE)
        results = np.where(played, self._results.mean[players], self._start.mean)
        wins = self._wins[players] * 0.5 ** (idle / _WINS_HALF_LIFE)
        company = kept * self._company[players] / (kept * self._opponents[players] + _EVEN_COMPANY)
        parts = (
            self._leans.mean[players, :ANY_SURFACE],
            results[..., None],
            self._results_leans.mean[players, :ANY_SURFACE],
            played_on[..., :ANY_SURFACE],
            np.stack([played, idle, wins, company], axis=-1),
            self._facts[players],
            (self._workload[players] * 0.5 ** (idle / _WORKLOAD_HALF_LIFE))[..., None],
            self._market.at(players, week),
        )
        return np.concatenate(parts, axis=-1)

    def play(self, matches: History, week: int, strengths: Array) -> None:
        """`strengths` are the players' serve and return together, above a newcomer's."""
        pairs = matches.players
        idle, known = week - self._last_week[pairs], self._played_on[pairs].sum(axis=-1) > 0
        self._results.mean[pairs[~known]] = self._start.mean
        self._results.blur(pairs, idle * _DRIFT**2)
        self._rate_results(matches, debuts=~known & known[:, ::-1])
        for sums, half_life, added in (
            (self._wins, _WINS_HALF_LIFE, np.broadcast_to([1.0, 0.0], pairs.shape)),
            (self._workload, _WORKLOAD_HALF_LIFE, 1.0),
            (self._opponents, _COMPANY_HALF_LIFE, 1.0),
            (self._company, _COMPANY_HALF_LIFE, strengths[:, ::-1]),
        ):
            sums[pairs] *= 0.5 ** (idle / half_life)
            np.add.at(sums, pairs, added)
        np.add.at(self._played_on, (pairs, matches.surfaces[:, None]), 1)
        self._last_week[pairs] = week
        match, side, fact = np.nonzero(matches.facts)
        self._facts[pairs[match, side], fact] = matches.facts[match, side, fact]

    def _rate_results(self, matches: History, debuts: Array) -> None:
        pairs, results = matches.players, self._results
        on_surface = pairs, matches.surfaces[:, None]
        levels = results.mean[pairs] + self._results_leans.mean[on_surface]
        g = 1 / np.sqrt(1 + 3 / np.pi**2 / results.precision[pairs[:, ::-1]])
        expected = logistic(g * (levels - levels[:, ::-1]))
        surprise, information = g * ([1, 0] - expected), g**2 * expected * (1 - expected)
        results.learn(pairs, surprise, information)
        results.mean[pairs] = results.mean[pairs].clip(-_FURTHEST, _FURTHEST)
        self._results_leans.learn(on_surface, surprise, information)
        if debuts.any():
            only = np.zeros(debuts.sum(), np.intp)
            self._start.blur(only, _START_DRIFT**2)
            self._start.learn(only, surprise[debuts], information[debuts])
