"""The tricks of one suit, played out alone."""

from collections.abc import Collection
from itertools import product
from math import comb

from cardprob.core.arguments import checked
from cardprob.core.cards import Card, Rank
from cardprob.core.distributions import Distribution
from cardprob.preferans.rules.pack import RANKS, SUITS, TRICKS, Hand
from cardprob.preferans.solver.search.one_suit import cashes
from cardprob.preferans.solver.search.owners import HIDDEN, fill


@checked
def holding_odds(holding: Collection[Rank]) -> Distribution:
    """Declarer leads every round, with open cards. Nobody ruffs, and nobody is thrown in.

    >>> holding_odds([Rank.ACE, Rank.KING, Rank.JACK]).counts
    (0, 0, 123266, 61490)
    """
    Hand(Card(SUITS[0], rank) for rank in holding)  # Refuses a repeated rank, or one too low.
    pattern = "".join("D" if rank in holding else HIDDEN for rank in RANKS)
    missing = pattern.count(HIDDEN)
    counts = [0] * (pattern.count("D") + 1)
    for hidden in map("".join, product("LR", repeat=missing)):
        counts[cashes(fill(pattern, hidden))] += comb(
            2 * TRICKS - missing, TRICKS - hidden.count("L")
        )
    return Distribution(tuple(counts), exact=True)
