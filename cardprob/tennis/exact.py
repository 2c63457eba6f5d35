"""The whole distribution of a match. Sets depend on each other only through who serves first."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from cardprob.tennis.chain import Serves, game, set_scores
from cardprob.tennis.outlook import Array, Outlook, Spread
from cardprob.tennis.rules import SET, A, B, FinalSet, Format, Pair, Score, played_to, won_by

USUAL_FORMAT, START = Format(), Score()

# For each winner and next server: the chances of each margin from −6, and of each number of games.
_Kernels = dict[Pair, tuple[Array, Array]]


def match_odds(serves: Serves, rules: Format = USUAL_FORMAT, score: Score = START) -> Outlook:
    """With points independent, and the chances taken as known.

    >>> found = match_odds(Serves(0.65, 0.62))
    >>> round(found.win().value, 4), round(found.margin.over(3.5).value, 4)
    (0.6466, 0.3876)
    """
    score.check(rules)

    @cache
    def chance(target: int, server: int) -> float:
        return float(game(serves.a, serves.b, target, server, no_ad=rules.no_ad))

    scores = cache(partial(set_scores, chance))  # The first set is usually like the later ones.

    @cache
    def fresh(ending: FinalSet, server: int) -> _Kernels:
        return _kernels([(scores(ending, server, (0, 0)), server)])

    # A margin's array starts from −6 for each set that it covers.
    live: dict[tuple[Pair, int], tuple[Array, Array]] = {
        (won_by(winner, score.sets), server): kernel
        for (winner, server), kernel in _current_set(serves, rules, score, scores).items()
    }
    shares: dict[Pair, float] = defaultdict(float)
    margins, totals = np.zeros(2 * SET * rules.best_of + 1), np.zeros(0)
    for played in range(1, rules.best_of + 1):
        following: dict[tuple[Pair, int], tuple[Array, Array]] = {}
        for (sets, server), (margin, total) in live.items():
            if rules.sets_to_win in sets:
                shares[sets] += float(margin.sum())
                margins[SET * (rules.best_of - played) :][: len(margin)] += margin
                totals = _sum(totals, total)
                continue
            for (winner, next_server), kernel in fresh(rules.ending(sets), server).items():
                key = won_by(winner, sets), next_server
                joined = np.convolve(margin, kernel[0]), np.convolve(total, kernel[1])
                if before := following.get(key):
                    joined = before[0] + joined[0], _sum(before[1], joined[1])
                following[key] = joined
        live = following
    least = score.earlier[A] - score.earlier[B] - SET * rules.best_of
    return Outlook(dict(shares), Spread(least, margins), Spread(sum(score.earlier), totals))


def _current_set(
    serves: Serves, rules: Format, score: Score, scores: Callable[..., dict[Pair, float]]
) -> _Kernels:
    ending, openers, parts = rules.ending(score.sets), score.openers(rules), []
    for opener in openers:
        first = opener ^ sum(score.games) % 2
        if score.points == (0, 0):
            starts = [(score.games, 1.0)]
        else:
            won = game(
                serves.a,
                serves.b,
                played_to(score.games, ending),
                opener,
                score.points,
                no_ad=rules.no_ad,
            )
            starts = [(won_by(A, score.games), won), (won_by(B, score.games), 1 - won)]
        for games, reach in (start for start in starts if start[1]):
            ends = scores(ending, first ^ sum(games) % 2, games)
            parts.append(
                ({end: share * reach / len(openers) for end, share in ends.items()}, first)
            )
    return _kernels(parts)


def _kernels(parts: list[tuple[dict[Pair, float], int]]) -> _Kernels:
    """Each part is the chances of a set's final scores, and who served first in it."""
    longest = max(sum(games) for ends, _ in parts for games in ends)
    kernels: _Kernels = defaultdict(lambda: (np.zeros(2 * SET + 1), np.zeros(longest + 1)))
    for ends, first in parts:
        for (a, b), share in ends.items():
            if share:
                margins, totals = kernels[int(b > a), first ^ (a + b) % 2]
                margins[SET + a - b] += share
                totals[a + b] += share
    return kernels


def _sum(one: Array, other: Array) -> Array:
    short, long = (one, other.copy()) if len(one) < len(other) else (other, one.copy())
    long[: len(short)] += short
    return long
