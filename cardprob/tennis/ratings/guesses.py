"""What the scores tell of the points, where a file has no serve figures."""

import numpy as np

from cardprob.tennis.chain import USUAL_K, USUAL_OFFSET, hold
from cardprob.tennis.chance import logistic
from cardprob.tennis.outlook import Array
from cardprob.tennis.ratings.history import History

_USUAL_SETS = 50  # The usual worth of the serve weighs as so many sets that reached five all.
_POINTS_PER_SET = 2  # Such a set says as much of that worth as so many points.
_POINTS_PER_RESULT = 40  # A result with no score says as much as so many on each serve.
# How far apart the two players' logits of a point lie: by luck in a match, and in a close set.
_LUCK, _CLOSE_SET = 0.45, 0.45

# By the logit of a point on serve.
_LEVELS = np.linspace(0, 1.5, 31)
_POINT = logistic(_LEVELS)
_HOLD, _BETTER, _WORSE = (hold(logistic(_LEVELS + n * _CLOSE_SET / 2)) for n in (0, 1, -1))
_STEEPNESS = np.gradient(_HOLD, _LEVELS)
_POINTS_PER_GAME = _STEEPNESS**2 / (2 * _HOLD * (1 - _HOLD) * _POINT * (1 - _POINT))
# From five all a set goes to a tiebreak if both hold, or if both are broken.
_TO_TIEBREAK = _BETTER * _WORSE + (1 - _BETTER) * (1 - _WORSE)


def share_on_serve(matches: History) -> float:
    """The share of points that servers win. Where few are counted, the tiebreaks show it."""
    tiebreaks, others = matches.long_sets.sum(axis=0).tolist()
    usual = np.interp(USUAL_K * USUAL_OFFSET, _LEVELS, _TO_TIEBREAK)
    sets = tiebreaks + others + _USUAL_SETS
    guess = np.interp((tiebreaks + _USUAL_SETS * usual) / sets, _TO_TIEBREAK, _POINT)
    weight = _POINTS_PER_SET * sets
    return float((matches.won.sum() + weight * guess) / (matches.served.sum() + weight))


def guessed_points(matches: History, expected: Array) -> tuple[Array, Array]:
    """The share of his serve points that each player won, and how many points it is worth.

    A score shows only the gap between the two shares. So their level is taken from `expected`,
    which has the logits that the ratings foretold.
    """
    counted = matches.counted[:, None]
    shares = matches.won / matches.served.clip(min=1)
    if counted.all():
        return shares, matches.served
    level, lead = expected.mean(axis=1), expected @ [1, -1]
    games = matches.games.sum(axis=1)
    margins = matches.games @ [1, -1] / games.clip(min=1)
    by_games = margins / np.interp(level, _LEVELS, _STEEPNESS)
    # A bare win shows that the gap was above 0, which is the more news the less it was foretold.
    by_result = lead + 2.5 * _LUCK * logistic(-1.6 * lead / _LUCK)
    guessed = logistic(level[:, None] + np.where(games, by_games, by_result)[:, None] * [0.5, -0.5])
    points = np.where(
        games, games * np.interp(level, _LEVELS, _POINTS_PER_GAME), _POINTS_PER_RESULT
    )
    return np.where(counted, shares, guessed), np.where(counted, matches.served, points[:, None])
