"""A link's parameters, from and to its text."""

from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode


def read_link(query: str) -> dict[str, str]:
    return dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))


def write_link(link: Mapping[str, str]) -> str:
    return urlencode(link, safe="(),:")
