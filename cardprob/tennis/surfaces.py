"""The surfaces that ratings tell apart."""

import re
from unicodedata import normalize

from cardprob.core.errors import InputError

SURFACES = ("hard", "clay", "grass")
ANY_SURFACE = len(SURFACES)  # The number of a surface that is not given.

# Carpet is too rare to be rated by itself, and plays most like a hard court.
_SPELLINGS = ("hard|carpet|acrylic|хард|ков[её]р|тв[её]рд", "clay|грунт|земл", "grass|трав")


def read_surface(text: str) -> int:
    """Its place in `SURFACES`.

    >>> [read_surface(text) for text in ("Hard (indoor)", "грунт", "GRASS", "")]
    [0, 1, 2, 3]
    """
    if not text.strip():
        return ANY_SURFACE
    plain = normalize("NFKC", text).lower()
    named = [n for n, words in enumerate(_SPELLINGS) if re.search(words, plain)]
    if len(named) != 1:
        raise InputError(
            "“{text}” is not one of: {list}.", text=text[:30], list=", ".join(SURFACES)
        )
    return named[0]
