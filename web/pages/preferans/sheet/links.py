"""An evening in a link, and how a link's evening meets the one that the browser has stored."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.preferans import Sheet
from cardprob.preferans.notation import MOST_BYTES
from web.memory import Memory
from web.pages.inputs import Values
from web.pages.preferans.stored import evening_keys, evening_text, keep_evening, sheet_of

LONGEST_PACKED = 7000  # Characters. Many hosts refuse an address of more than 8,000.


class Opened(NamedTuple):
    """The stored evening to show. `other` is the link's, if that is a different version of it."""

    key: str
    other: Sheet | None = None


@lru_cache(maxsize=2)  # Every redraw asks.
def packed(text: str) -> str:
    """Nothing, if the evening is too long for a link."""
    code = urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    return code if len(code) <= LONGEST_PACKED else ""


def opened(memory: Memory, link: Values) -> Opened:
    """A link never replaces what is stored, but it may add deals to it."""
    key, text = link.get("evening", ""), link.get("record") or _unpacked(link.get("packed", ""))
    if not text:
        if key and not evening_text(memory, key):
            raise InputError("This evening is too long for a link. Ask for it as a file.")
        return Opened(key or "".join(evening_keys(memory)[:1]))
    sheet, key = sheet_of(text), key or f"0{sha256(text.encode()).hexdigest()[:8]}"
    stored = sheet_of(own) if (own := evening_text(memory, key)) else None
    if stored and _begins_with(stored, sheet):
        return Opened(key)
    if stored and not _begins_with(sheet, stored):
        return Opened(key, sheet)
    keep_evening(memory, key, sheet)
    return Opened(key)


def _begins_with(whole: Sheet, start: Sheet) -> bool:
    return replace(whole, deals=whole.deals[: len(start.deals)]) == start


def _unpacked(code: str) -> str:
    if not code:
        return ""
    try:
        stream = zlib.decompressobj()
        text = stream.decompress(urlsafe_b64decode(code + "=="), MOST_BYTES)
        if stream.eof:
            return text.decode()
    except (ValueError, zlib.error):
        pass
    raise InputError("A part of this link is damaged.")
