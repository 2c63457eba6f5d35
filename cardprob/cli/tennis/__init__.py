"""`cardprob tennis …`"""

from cardprob.wording.tennis.files import TennisWords

WORDS = TennisWords
# Each module, and the commands that its `add_commands` adds.
MODULES = {
    "match": ("match",),
    "files": ("rate", "fixtures", "sample"),
}
