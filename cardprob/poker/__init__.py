"""Poker: hands, equity, ranges, decisions, bankroll and equilibrium.

The names in `__all__` are the public ones.
"""

from typing import TYPE_CHECKING

from cardprob.core.lazy import lazy_names

if TYPE_CHECKING:
    from cardprob.core.kelly import kelly as kelly
    from cardprob.poker.bankroll import Bankroll as Bankroll
    from cardprob.poker.decisions import Decision as Decision
    from cardprob.poker.evaluator import best_five as best_five
    from cardprob.poker.evaluator import evaluate as evaluate
    from cardprob.poker.facing_a_bet import prospects as prospects
    from cardprob.poker.kinds import Kind as Kind
    from cardprob.poker.kinds import after_action as after_action
    from cardprob.poker.kinds import make_up as make_up
    from cardprob.poker.notation import read_hand as read_hand
    from cardprob.poker.omaha import OmahaRange as OmahaRange
    from cardprob.poker.omaha import read_omaha_range as read_omaha_range
    from cardprob.poker.outs import find_outs as find_outs
    from cardprob.poker.outs import hits as hits
    from cardprob.poker.pack import Hand as Hand
    from cardprob.poker.pots.odds import equity as equity
    from cardprob.poker.range_notation import read_range as read_range
    from cardprob.poker.ranges import Range as Range
    from cardprob.poker.runouts import categories as categories
    from cardprob.poker.solver.games import kuhn as kuhn
    from cardprob.poker.solver.games import leduc as leduc
    from cardprob.poker.solver.games import river as river
    from cardprob.poker.solver.games import turn as turn
    from cardprob.poker.solver.profile import Fix as Fix
    from cardprob.poker.solver.resolving import solve_again as solve_again
    from cardprob.poker.solver.solution import solve as solve
    from cardprob.poker.strengths import Category as Category
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "cardprob.core.kelly": "kelly",
            ".bankroll": "Bankroll",
            ".decisions": "Decision",
            ".evaluator": "best_five evaluate",
            ".kinds": "Kind after_action make_up",
            ".notation": "read_hand",
            ".omaha": "OmahaRange read_omaha_range",
            ".outs": "find_outs hits",
            ".pack": "Hand",
            ".pots.odds": "equity",
            ".facing_a_bet": "prospects",
            ".range_notation": "read_range",
            ".ranges": "Range",
            ".runouts": "categories",
            ".solver.games": "kuhn leduc river turn",
            ".solver.profile": "Fix",
            ".solver.resolving": "solve_again",
            ".solver.solution": "solve",
            ".strengths": "Category",
        },
    )
