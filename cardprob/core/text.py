"""Typed and pasted text, made fit to read."""

import unicodedata

from cardprob.core.errors import InputError

MOST_CHARACTERS = 500
VOID_WORDS = "void|ренонс|нет"

_PLAIN_SIGNS = str.maketrans("♤♧♢♡❤‐‒–—―−", "♠♣♦♥♥------")


def tidy(text: str, most: int = MOST_CHARACTERS) -> str:
    """With one kind of space, dash and suit sign, and without what chats and editors add unseen.

    >>> tidy("«♤\\u00a0A\\u200e — ❤\\ufe0f»")
    '♠ A - ♥'
    """
    if not isinstance(text, str):
        raise InputError("A text is needed, not {kind}.", kind=type(text).__name__)
    if len(text) > most:
        raise InputError("The text is longer than {n} characters.", n=most)
    text = unicodedata.normalize("NFKC", text).replace("\r\n", "\n").replace("\r", "\n")
    seen = (c for c in text if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f")
    return "".join(seen).translate(_PLAIN_SIGNS).strip().strip("\"'«»“”").strip()


def word(*spellings: str) -> str:
    """A pattern for any of these, if no letter follows."""
    return rf"(?:{'|'.join(spellings)})(?![^\W\d])"
