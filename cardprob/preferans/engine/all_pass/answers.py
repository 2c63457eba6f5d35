"""What a simulated all-pass says, from the tricks of its deals."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from cardprob.core.cards import Card
from cardprob.core.distributions import Distribution
from cardprob.core.estimates import Estimate, exactly, sampled_mean
from cardprob.preferans.engine.all_pass.sheet import Whists, net_whists, players_of
from cardprob.preferans.engine.all_pass.tables import CARDS, Small
from cardprob.preferans.rules.pack import TRICKS, Hand
from cardprob.preferans.rules.scoring import WHISTS_A_POINT
from cardprob.preferans.rules.house import convention_of
from cardprob.preferans.engine.situation import Situation


@dataclass(frozen=True)
class CardWorth:
    """For the whole deal, with the tricks that he has taken already."""

    card: Card
    tricks: Distribution
    whists: Estimate
    loss: Estimate  # Whists, against the best card in the same deals.


@dataclass(frozen=True)
class AllPass:
    """On his turn `cards` has every legal card, best first, and the rest is for the best."""

    tricks: Distribution
    whists: Estimate
    means: tuple[Estimate, ...]  # The tricks of each seat, and of a dealer who takes part.
    cards: tuple[CardWorth, ...]
    progress: float

    @property
    def best(self) -> tuple[Card, ...]:
        """The best card and its equals."""
        return tuple(worth.card for worth in self.cards if worth.loss.exact)

    @property
    def too_close(self) -> tuple[Card, ...]:
        """Those that the sample cannot tell from the best."""
        return tuple(w.card for w in self.cards if not w.loss.exact and w.loss.low <= 0)


def summed_up(situation: Situation, tricks: Mapping[Hand, Small], progress: float) -> AllPass:
    """`tricks` has the same deals' ends after each set of equal cards, or after none."""
    rules, seat, over = situation.rules, situation.seat - 1, len(situation.played) == CARDS
    whists = {cards: net_whists(rules, ends)[seat] for cards, ends in tricks.items()}
    ranked = sorted(tricks, key=lambda cards: -round(whists[cards].mean(), 9))
    best, step = ranked[0], WHISTS_A_POINT * convention_of(rules).trick_price

    def counted(taken: Small) -> Distribution:
        return Distribution(tuple(np.bincount(taken, minlength=TRICKS + 1).tolist()), exact=over)

    def mean(sample: Whists) -> Estimate:
        values, counts = np.unique(sample.round(9), return_counts=True)
        sampled = sampled_mean(values.tolist(), counts.tolist(), fall=step, rise=step)
        return exactly(sampled.value) if over else sampled

    worths = []
    for cards in ranked:
        loss = exactly(0) if cards == best else mean(whists[best] - whists[cards])
        figures = counted(tricks[cards][seat]), mean(whists[cards]), loss
        worths += [CardWorth(card, *figures) for card in cards]
    means = tuple(counted(taken).mean() for taken in tricks[best][: players_of(rules)])
    return AllPass(counted(tricks[best][seat]), mean(whists[best]), means, tuple(worths), progress)
