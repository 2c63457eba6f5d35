"""What to discard and declare. docs/solver.md tells how the choices are raced.

In reading order: `trials`, `standings`, `entrants`, `race`, `hidden`.
"""

from cardprob.preferans.declarer.advice.entrants import Twelve
from cardprob.preferans.declarer.advice.race import advise_twelve
from cardprob.preferans.declarer.advice.standings import Advice, Choice

__all__ = ["Advice", "Choice", "Twelve", "advise_twelve"]
