"""A link's parameters, from and to its text."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from cardprob.core.errors import InputError


def read_link(query: str) -> dict[str, str]:
    return dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))


def write_link(link: Mapping[str, str]) -> str:
    return urlencode(link, safe="(),:")


def seal(text: str) -> str:
    """A text that is not to be read in the address by chance. It is no secret."""
    return urlsafe_b64encode(text.encode()).decode().rstrip("=")


def unseal(sealed: str) -> str:
    try:
        return urlsafe_b64decode(sealed + "==").decode()
    except ValueError:
        raise InputError("A part of this link is damaged.") from None
