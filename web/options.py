"""The parts of a link that belong to the page as a whole, and not to a tool."""

import re
from collections.abc import Mapping

from cardprob.core.errors import InputError
from cardprob.wording.language import LANGUAGES
from web.settings import Setting, one_of
from web.tools import DEFAULT_TOOL, FORMER_TOOLS, TOOLS


def _read_tool(text: str) -> str:
    return one_of(TOOLS)(FORMER_TOOLS.get(text, text))


def _read_tools(text: str) -> list[str]:
    return list(dict.fromkeys(map(_read_tool, text.split(","))))


def _read_colour(text: str) -> str:
    if not re.fullmatch("#?[0-9a-fA-F]{6}", text):
        raise InputError("“{text}” is not a colour. Write it as 8a1538.", text=text)
    return text


# The page's scripts act on the last three. Here they are checked, and kept in the link.
_OPTIONS = {
    "tools": Setting(",".join(TOOLS), _read_tools),
    "theme": Setting("auto", one_of(("auto", "light", "dark"))),
    "accent": Setting("", _read_colour),
    "start": Setting("", one_of(("now", "tap"))),
}
_CHECKED = {
    "tool": Setting("", _read_tool),
    "lang": Setting("", one_of(LANGUAGES)),
    **_OPTIONS,
}


class Options:
    def __init__(self, link: Mapping[str, str]) -> None:
        faults = {name: _CHECKED[name].fault(link[name]) for name in _CHECKED if name in link}
        sound = {name: link[name] for name, fault in faults.items() if fault is None}
        self.faults = [(name, fault) for name, fault in faults.items() if fault]
        self.link = {name: sound[name] for name in _OPTIONS if name in sound}
        self.tools = _read_tools(sound.get("tools", _OPTIONS["tools"].default))
        self.default_tool = self.tools[0] if "tools" in sound else DEFAULT_TOOL
        named = sound.get("tool") or sound.get("tools", DEFAULT_TOOL).partition(",")[0]
        self.tool = _read_tool(named)
        self.former = {"former": named} if named in FORMER_TOOLS else {}
        if "tools" in sound:
            self.link["tools"] = ",".join(self.tools)
