"""Declarer's tricks with open cards, proved for many layouts at once. docs/solver.md teaches it.

In reading order: `owners`, `one_suit`, `boxes`, `sorting`, `states`, `choices`, `order`, `turns`,
`bounds`, `misere_bounds`, `search`, `doubts`, `hidden`, `grid`, `solver`.
"""

from cardprob.preferans.solver.search.solver import Play, Solver, borrow_solver
from cardprob.preferans.solver.search.turns import Laid

__all__ = ["Laid", "Play", "Solver", "borrow_solver"]
