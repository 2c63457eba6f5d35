"""A misère whose discard the defenders do not see. docs/solver.md gives the model and the method.

In reading order: `fronts`, `mixes`, `hunches`, `search`, `worth`, `catching`, `guessing`.
"""

from cardprob.preferans.solver.misere.mixes import Mix

__all__ = ["Mix"]
