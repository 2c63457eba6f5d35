"""A file's bytes as text, in whatever encoding an editor or a spreadsheet saved them."""

from cardprob.core.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1251", "cp1252"]


def decode(file: bytes) -> str:
    """
    >>> {decode("Кубок".encode(code)) for code in ("utf-8-sig", "utf-16", "cp1251")}
    {'Кубок'}
    """
    from charset_normalizer import from_bytes  # Most runs open no file, and need not load it.

    found = from_bytes(
        file,
        cp_isolation=_ENCODINGS,
        steps=8,
        chunk_size=32_768,  # The default sample of 2.5 kB misses a few names among many.
        language_threshold=1,  # Off: English headers would outvote Russian names.
        preemptive_behaviour=False,  # A PBN file may name a charset that it is not in.
    ).best()
    if found is None:
        raise InputError("The file is not text in one known encoding. Save all of it as UTF-8.")
    return str(found)
