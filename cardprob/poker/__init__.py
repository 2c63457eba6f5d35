"""Poker: hands, equity, ranges, decisions, bankroll and equilibrium.

The names in `__all__` are the public ones.
"""

from cardprob.core.kelly import kelly
from cardprob.poker.bankroll import Bankroll
from cardprob.poker.decisions import Decision
from cardprob.poker.evaluator import best_five, evaluate
from cardprob.poker.kinds import Kind, after_action, make_up
from cardprob.poker.notation import read_hand
from cardprob.poker.outs import find_outs, hits
from cardprob.poker.pack import Hand
from cardprob.poker.pots.odds import equity
from cardprob.poker.range_notation import read_range
from cardprob.poker.ranges import Range
from cardprob.poker.runouts import categories
from cardprob.poker.solver.games import kuhn, leduc, river
from cardprob.poker.solver.solution import Fix, solve
from cardprob.poker.strengths import Category

__all__ = [
    "Bankroll",
    "Category",
    "Decision",
    "Fix",
    "Hand",
    "Kind",
    "Range",
    "after_action",
    "best_five",
    "categories",
    "equity",
    "evaluate",
    "find_outs",
    "hits",
    "kelly",
    "kuhn",
    "leduc",
    "make_up",
    "read_hand",
    "read_range",
    "river",
    "solve",
]
