"""`cardprob poker …`"""

from cardprob.wording.poker.strategies import PokerWords

WORDS = PokerWords
# Each module, and the commands that its `add_commands` adds.
MODULES = {
    "hands": ("equity", "range", "hand", "categories"),
    "money": ("outs", "draw", "decide", "kelly", "ruin"),
    "solve": ("solve",),
}
