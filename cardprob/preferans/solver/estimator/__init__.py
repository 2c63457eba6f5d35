"""A small network that guesses a plan's tricks without solving. docs/solver.md describes it.

Its guesses choose what the solver is asked, and are never a final figure.
In reading order: `suits`, `network`, `guesses`.
"""

from cardprob.preferans.solver.estimator.guesses import (
    Shortlist,
    Weights,
    guess,
    leaning,
    shortlist,
    worth,
)

__all__ = [
    "Shortlist",
    "Weights",
    "guess",
    "leaning",
    "shortlist",
    "worth",
]
