"""Seeded random hands on which a player might win the bidding, in the form of answers.json."""

import random
from itertools import combinations, cycle, islice, pairwise

from cardprob.core.cards import Rank
from cardprob.core.workers import perform
from cardprob.preferans import Game, Hand, Seat
from cardprob.preferans.odds.layouts import LAYOUTS
from cardprob.preferans.rules.pack import PACK, RANKS, SUITS, TALON, TWELVE
from cardprob.preferans.solver.lines import Line, Sample

_TRIED, _MADE = 6, 2  # A hand is biddable if it makes in two of six random layouts.
# Misères and no-trumps are dealt more often than at a table, to have enough of them.
KINDS = ("trumps", "trumps", "trumps", "trumps", "no trump", "misere")


def biddable_hands(count, seed, kinds=KINDS):
    """The kinds take turns, and seats vary. "tenaces" is no-trumps with three or more of them."""
    rng = random.Random(seed)
    for kind in islice(cycle(kinds), count):
        line = _deal_until_biddable(rng, kind)
        yield {
            "hand": str(line.twelve - line.discard),
            "discard": str(line.discard),
            "game": str(line.game),
            "seat": int(line.seat),
        }


def _deal_until_biddable(rng, kind):
    while True:
        twelve, seat = Hand(rng.sample(PACK, TWELVE)), rng.choice(list(Seat))
        plan = _misere(twelve) if kind == "misere" else _trick_game(twelve, kind)
        if plan and (kind != "tenaces" or _tenaces(twelve - plan[0]) >= 3):
            line = Line(twelve, *plan, seat)
            tricks = perform(Sample(line, rng.sample(range(LAYOUTS), _TRIED)))
            if (tricks == 0 if kind == "misere" else tricks >= 6).sum() >= _MADE:
                return line


def _trick_game(twelve, kind):
    """The longest suit is trumps, and the two lowest cards of the short suits go."""
    longest = max(SUITS, key=lambda suit: (len(twelve.holding(suit)), twelve.holding(suit)))
    aces = sum(card.rank is Rank.ACE for card in twelve)
    if aces < 3 if kind != "trumps" else len(twelve.holding(longest)) < 4 or not aces:
        return None
    spare = sorted(
        twelve, key=lambda c: (c.suit is longest, c.rank + 2 * len(twelve.holding(c.suit)))
    )
    return Hand(spare[:TALON]), Game(longest.value) if kind == "trumps" else Game.NO_TRUMP


def _tenaces(hand):
    """The suits in which two of the cards from the ten up have one missing between them."""
    honours = [[rank for rank in hand.holding(suit) if rank >= Rank.TEN] for suit in SUITS]
    return sum(any(high - low == 2 for high, low in pairwise(ranks)) for ranks in honours)


def _misere(twelve):
    def holes(discard):
        """By the players' rule, a suit's n-th lowest card is safe up to the 7, 9, J or K."""
        kept = twelve - discard
        return sum(
            RANKS[::-1].index(rank) > 2 * n
            for suit in SUITS
            for n, rank in enumerate(reversed(kept.holding(suit)))
        )

    if sum(card.rank >= Rank.QUEEN for card in twelve) > 4:
        return None
    discard = min(map(Hand, combinations(twelve, TALON)), key=holes)
    return (discard, Game.MISERE) if holes(discard) <= 2 else None
