"""Declarer's tricks with open cards, proved for many layouts at once. docs/solver.md teaches it.

In reading order: `owners`, `one_suit`, `boxes`, `sorting`, `states`, `choices`, `order`, `turns`,
`bounds`, `misere_bounds`, `search`, `grid`, `solver`.
"""

from cardprob.preferans.solver.solver import Lead, Play, Solver, new_solver

__all__ = ["Lead", "Play", "Solver", "new_solver"]
