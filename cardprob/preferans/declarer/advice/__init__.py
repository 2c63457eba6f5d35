"""What to discard and declare. docs/advice.md tells how the choices are raced.

In reading order: `trials`, `standings`, `entrants`, `race`, `hidden`.
"""

from cardprob.preferans.declarer.advice.race import advise
from cardprob.preferans.declarer.advice.standings import Advice, Choice

__all__ = ["Advice", "Choice", "advise"]
