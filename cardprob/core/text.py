"""Typed and pasted text, made fit to read."""

import unicodedata

from cardprob.core.errors import InputError

MOST_CHARACTERS = 500
VOID_WORDS = "void|ренонс|нет"

_PLAIN_SIGNS = dict(zip("♤♧♢♡❤‐‒–—―−", "♠♣♦♥♥------", strict=True))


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
    # One pass for each odd character: a loop over all would take seconds on a long record.
    for char in () if text.isascii() else set(text):
        if unicodedata.category(char) == "Cf" or char in "\ufe0e\ufe0f":
            text = text.replace(char, "")
        elif char in _PLAIN_SIGNS:
            text = text.replace(char, _PLAIN_SIGNS[char])
    return text.strip().strip("\"'«»“”").strip()


def word(*spellings: str) -> str:
    """A pattern for any of these, if no letter follows."""
    return rf"(?:{'|'.join(spellings)})(?![^\W\d])"
