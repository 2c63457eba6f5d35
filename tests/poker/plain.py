"""Poker by the rule book, slowly, to judge the tables by."""

from collections import Counter
from functools import cache
from itertools import combinations

from cardprob.poker.pack import BY_NUMBER, HOLDINGS, hand_of

ORDER = [[1] * 5, [2, 1, 1, 1], [2, 2, 1], [3, 1, 1], "straight", "flush", [3, 2], [4, 1], "both"]


@cache
def five(cards):
    groups = sorted(((n, r) for r, n in Counter(c.rank for c in cards).items()), reverse=True)
    ranks = [rank for _, rank in groups]
    ranks = [5, 4, 3, 2, 1] if ranks == [14, 5, 4, 3, 2] else ranks
    straight, flush = (
        len(ranks) == 5 and ranks[0] - ranks[4] == 4,
        len({c.suit for c in cards}) == 1,
    )
    kind = "both" if straight and flush else "flush" if flush else "straight" if straight else None
    return ORDER.index(kind or [n for n, _ in groups]), *ranks


def value(hole, board=()):
    if len(hole) == 4:
        return max(five(a + b) for a in combinations(hole, 2) for b in combinations(board, 3))
    return max(map(five, combinations([*hole, *board], 5)))


def holdings(weights):
    return [(tuple(hand_of(HOLDINGS[n])), weight) for n, weight in enumerate(weights) if weight]


def sample(rng, size, ranks=13, suits=4):
    """Cards from a part of the pack, so that rare hands come up."""
    low = rng.randrange(13)
    pack = [BY_NUMBER[4 * ((low + r) % 13) + s] for r in range(ranks) for s in range(suits)]
    return rng.sample(pack, size)
