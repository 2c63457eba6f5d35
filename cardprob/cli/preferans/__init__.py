"""`cardprob preferans …`"""

from cardprob.wording.preferans.tables import TableWords

WORDS = TableWords
# Each module, and the commands that its `add_commands` adds.
MODULES = {
    "bid": ("bid",),
    "all_pass": ("all-pass",),
    "tricks": ("tricks",),
    "explain": ("explain",),
    "advise": ("advise",),
    "contract": ("whist", "play"),
    "analyse": ("analyse",),
    "table": ("table",),
    "review": ("review",),
    "evening": ("sheet", "standings"),
    "counting": ("splits", "event"),
    "tables": ("holding", "talon", "tables"),
    "solve": ("solve",),
}
