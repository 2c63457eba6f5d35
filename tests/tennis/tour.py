"""A tour with known truths: likings for clay, weak newcomers, ranks and a bookmaker."""

import random
from datetime import date, timedelta
from functools import cache
from math import exp

import numpy as np

from cardprob.tennis import rate, read_ratings
from cardprob.tennis.averaged import averaged_odds
from cardprob.tennis.chain import Serves
from cardprob.tennis.exact import START, USUAL_FORMAT
from cardprob.tennis.ratings.sample import _play
from cardprob.wording.spreadsheet import as_csv
from cardprob.wording.tennis.files import TennisWords

ADVANTAGES = {"Hard": 0.6, "Clay": 0.4}
FORM, LEAN, NEWCOMERS_LEVEL, OVERROUND = 0.2, 0.08, -0.2, 1.04
HEADER = "date,winner,loser,w_served,w_won,l_served,l_won,surface,w_odds,l_odds"


def averaged(serves, rules=USUAL_FORMAT, score=START):
    return averaged_odds([(serves.a, serves.b)], serves.doubts, rules, score)[0]


def logistic(x):
    return 1 / (1 + exp(-x))


@cache
def matches():
    """Each row's cells, and the winner's true chance. Even numbers like clay, and odd ones hard."""
    rng, played = np.random.default_rng(1), []
    strengths = [*rng.normal(0, 0.12, (50, 2)), *rng.normal(NEWCOMERS_LEVEL, 0.12, (300, 2))]
    for week in range(100):
        surface = "Clay" if week % 2 else "Hard"
        entered = rng.permutation([*range(50), *range(50 + 3 * week, 53 + 3 * week)]).tolist()
        for pair in zip(entered[::2], entered[1::2], strict=False):
            a, b = (strengths[n] + LEAN * (-1) ** (n + (surface == "Hard")) for n in pair)
            logits = ADVANTAGES[surface] + np.array([a[0] - b[1], b[0] - a[1]])
            serves = Serves(*map(logistic, logits), (FORM, FORM))
            chance = averaged(serves).win().value
            winner, points = _play([*map(logistic, logits + rng.normal(0, FORM, 2))], rng)
            names = f"P{pair[winner]}", f"P{pair[1 - winner]}"
            day = date(2020, 1, 6) + timedelta(weeks=week)
            cells = day, *names, *points[winner], *points[1 - winner], surface
            played.append((cells, 1 - chance if winner else chance))
    return played


@cache
def results(blunder=0):
    """The bookmaker knows the truth, and errs by that deviation in logits."""
    rng, rows = random.Random(1), [HEADER]
    for cells, chance in matches():
        believed = logistic(np.log(chance / (1 - chance)) + rng.gauss(0, blunder))
        odds = (f"{max(1 / OVERROUND / side, 1.01):.2f}" for side in (believed, 1 - believed))
        rows.append(",".join([*map(str, cells), *odds]))
    return "\n".join(rows)


@cache
def rated(blunder=0):
    return rate(results(blunder)).result().ratings


def saved(ratings, language="en"):
    words = TennisWords(language)
    return as_csv([words.exported(ratings)], words)


@cache
def without_odds():
    return read_ratings(saved(rate(results().replace("_odds", "_other")).result().ratings))
