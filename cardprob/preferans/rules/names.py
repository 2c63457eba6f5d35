"""The names and titles that a score sheet takes: those that a line of its record can hold whole."""

import re
import unicodedata
from collections.abc import Sequence

from cardprob.core.arguments import argument
from cardprob.core.errors import InputError

LONGEST_NAME, LONGEST_TITLE = 60, 900

COMMENT_MARK = re.compile(r"(?:^|\s)#(?!\d)")  # “Deal #3” has no comment.
FORUM_TAG = re.compile(r"\[/?(code|pre|quote)\]", re.IGNORECASE)
_DIRECTION_MARKS = re.compile(r"[\ufeff\u202a-\u202e\u2066-\u2069]")


def plain_title(text: str, longest: int = LONGEST_TITLE) -> str:
    """The text with plain spaces, and none at its ends. One that a record would alter is refused.

    >>> plain_title(" Friday: deal #3, again ")
    'Friday: deal #3, again'
    """
    text = _DIRECTION_MARKS.sub("", text).replace("\xa0", " ").strip()
    if len(text) > longest:
        raise InputError("The text is longer than {n} characters.", n=longest)
    if any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in text):
        raise InputError("A name or a title is one line, with no tabs or control codes.")
    if COMMENT_MARK.search(text):
        raise InputError(
            "In “{text}”, the # would begin a comment. Put it before a digit, or inside a word.",
            text=text,
        )
    if tag := FORUM_TAG.search(text):
        raise InputError("A name or a title cannot hold the forum’s tag {text}.", text=tag[0])
    return text


def plain_name(text: str) -> str:
    """Likewise for a player's name, which stands in lists."""
    name = plain_title(text, LONGEST_NAME)
    if not name_key(name):
        raise InputError("Every player needs a name.")
    if re.search("[,;]", name):
        raise InputError(
            "The name “{text}” has a comma or a semicolon, and those part the names in a record.",
            text=name,
        )
    return name


def table_names(players: Sequence[str], count: int) -> tuple[str, ...]:
    """So many plain names, all different."""
    names = tuple(map(plain_name, argument("players", players, tuple[str, ...])))
    if len(names) != count:
        raise InputError(
            "The rules are for {n} players, but the names are {other}.", n=count, other=len(names)
        )
    keys = [*map(name_key, names)]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise InputError("Two players are called {name}.", name=name)
    return names


def name_key(name: str) -> str:
    """What two spellings of one name have in common.

    >>> name_key("Пётр  Ильич") == name_key("петр ильич")
    True
    """
    folded = unicodedata.normalize("NFKC", name).casefold().replace("ё", "е")
    seen = (char for char in folded if unicodedata.category(char) != "Cf")
    return " ".join("".join(seen).split())
