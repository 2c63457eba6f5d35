"""A small network that guesses a plan's tricks without solving. docs/estimator.md describes it.

Its guesses choose what the solver is asked, and are never a final figure.
In reading order: `suits`, `network`, `guesses`, `glance`.
"""

from cardprob.preferans.engine.glance import bid_worths, contract_worths
from cardprob.preferans.solver.estimator.guesses import (
    Shortlist,
    Weights,
    discard_worths,
    guess,
    leaning,
    shortlist,
    worth,
)

__all__ = [
    "Shortlist",
    "Weights",
    "bid_worths",
    "contract_worths",
    "discard_worths",
    "guess",
    "leaning",
    "shortlist",
    "worth",
]
