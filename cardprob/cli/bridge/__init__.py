"""`cardprob bridge …`"""

from cardprob.wording.bridge.tables import BridgeWords

WORDS = BridgeWords
# Each module, and the commands that its `add_commands` adds.
MODULES = {
    "suits": ("split", "lines", "suit"),
    "tables": ("hand", "totals"),
    "deals": ("chance", "deal", "read"),
}
