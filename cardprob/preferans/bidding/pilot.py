"""The estimator knows nothing of a condition. A few solved deals tell which way each game leans.

They are not used again for the figures, which so stay free of bias.
"""

from collections.abc import Mapping
from math import fsum

import numpy as np

from cardprob.preferans.bidding.deals import Play
from cardprob.preferans.bidding.talons import Talons
from cardprob.preferans.contracts import Game
from cardprob.preferans.estimator import Weights, leaning
from cardprob.preferans.pack import TRICKS

_DEALS, _FIRST_DEAL = 40, 10**9
_HOPELESS = -80  # Whists, at a game's lowest bid.
_STEPS = range(-16, 17)
_DOUBT = 0.5  # Tricks. The whole pilot must be off by about so much for each step of leaning.


class Pilot:
    def __init__(self, talons: Talons, seed: int) -> None:
        drawn = talons.draw(np.random.default_rng([seed, 2]))[:_DEALS]
        self.guesses: dict[Play, Weights] = {}
        for game in Game:
            if talons.worth_of(game) > _HOPELESS:
                for deal, talon in enumerate(drawn, _FIRST_DEAL):
                    discard, weights = talons.candidate(game, talon)
                    self.guesses[Play(deal, talons.cards[talon], discard, game)] = weights

    def leanings(self, tricks: Mapping[Play, int]) -> dict[Game, int]:
        """For each game, the step at which the guesses add up to the solved tricks."""
        steps = {}
        for game in {play.game for play in self.guesses}:
            plays = [play for play in self.guesses if play.game is game]
            guessed = np.array([self.guesses[play] for play in plays])
            solved = sum(tricks[play] for play in plays)
            gaps = {s: abs(_tricks(leaning(guessed, s)) + _DOUBT * s - solved) for s in _STEPS}
            steps[game] = min(gaps, key=gaps.__getitem__)
        return steps


def _tricks(weights: Weights) -> float:
    return fsum(weights @ np.arange(TRICKS + 1) / weights.sum(axis=1))
