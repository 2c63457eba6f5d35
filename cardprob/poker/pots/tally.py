"""Showdowns added up: how often each player loses, wins alone, or shares the pot so many ways."""

from dataclasses import dataclass

import numpy as np

from cardprob.poker.pack import PACK, Numbers
from cardprob.poker.strengths import CATEGORIES, category_of


@dataclass
class Tally:
    """A result is 0 for a loss, or else the number of winners."""

    results: Numbers  # Player by result.
    endings: Numbers  # Player by category.
    with_card: Numbers  # Card that came to the board, by player, by result.
    tried: int = 0  # Random deals, with those in which two players drew the same card.

    @classmethod
    def empty(cls, players: int) -> "Tally":
        results = (players, players + 1)
        return cls(
            np.zeros(results), np.zeros((players, len(CATEGORIES))), np.zeros((len(PACK), *results))
        )

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(own + vars(other)[name] for name, own in vars(self).items()))

    def count(self, strengths: Numbers, weights: Numbers, coming: Numbers | None = None) -> None:
        """`strengths` is player by showdown, and `coming` is showdown by new card of the board."""
        winning = strengths == strengths.max(axis=0)
        results, kinds = winning * winning.sum(axis=0, dtype=np.uint8), len(strengths) + 1
        for player, own in enumerate(results):
            self.results[player] += np.bincount(own, weights, kinds)
            self.endings[player] += np.bincount(
                category_of().take(strengths[player]), weights, len(CATEGORIES)
            )
            for cards in () if coming is None else coming.T:
                cases = np.bincount(cards.astype(np.intp) * kinds + own, weights, len(PACK) * kinds)
                self.with_card[:, player] += cases.reshape(len(PACK), kinds)
