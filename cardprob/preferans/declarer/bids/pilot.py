"""The estimator knows nothing of a condition. A few solved deals tell which way each game leans.

They are not used again for the figures, which so stay free of bias.
"""

from collections.abc import Sequence
from math import fsum

import numpy as np

from cardprob.preferans.declarer.bids.plans import Plan
from cardprob.preferans.declarer.bids.talons import Talons
from cardprob.preferans.rules.contracts import BIDS, Game
from cardprob.preferans.rules.pack import TRICKS
from cardprob.preferans.solver.estimator import Weights, leaning

PILOT_DEALS = 40

_HOPELESS = -80  # Whists, at a game's lowest bid.
_STEPS = range(-16, 17)
_DOUBT = 0.5  # Tricks. The whole pilot must be off by about so much for each step of leaning.


def hopeful_games(talons: Talons) -> list[Game]:
    lowest = {bid.game: bid for bid in reversed(BIDS)}
    return [g for g in Game if talons.mean(talons.plans.whists(lowest[g])[:, 0]) > _HOPELESS]


def leanings(results: Sequence[tuple[Plan, int]]) -> dict[Game, int]:
    """For each game, the step at which the guesses add up to the solved tricks."""
    steps = {}
    for game in {plan.game for plan, _ in results}:
        guessed = np.array([plan.weights for plan, _ in results if plan.game is game])
        solved = sum(tricks for plan, tricks in results if plan.game is game)
        gaps = {s: abs(_tricks(leaning(guessed, s)) + _DOUBT * s - solved) for s in _STEPS}
        steps[game] = min(gaps, key=gaps.__getitem__)
    return steps


def _tricks(weights: Weights) -> float:
    return fsum(weights @ np.arange(TRICKS + 1) / weights.sum(axis=1))
