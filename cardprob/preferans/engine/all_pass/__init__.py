"""The all-pass, by simulation. docs/all-pass.md tells the method.

In reading order: `tables`, `sheet`, `patterns`, `policy`, `deals`, `answers`, `sampling`.
"""

from cardprob.preferans.engine.all_pass.answers import AllPass, CardWorth
from cardprob.preferans.engine.all_pass.deals import Results, play_out
from cardprob.preferans.engine.all_pass.sampling import rank_cards, value_all_pass

__all__ = ["AllPass", "CardWorth", "Results", "play_out", "rank_cards", "value_all_pass"]
