"""One package for each tool, imported on first use so that no tool slows the start of another."""

from importlib import import_module
from typing import TYPE_CHECKING

from cardprob.wording.language import Language

if TYPE_CHECKING:
    from web.pages.tool import Tool

FRONT_DOOR = "advice"
TOOLS = (FRONT_DOOR, "layouts", "deal", "holdings", "talon", "tables")


def tool_class(name: str) -> "type[Tool]":
    found: type[Tool] = getattr(import_module(f"{__name__}.{name}"), f"{name.title()}Tool")
    return found


def titles(words: Language) -> dict[str, str]:
    return {
        "advice": words.say("Advice"),
        "layouts": words.say("Splits and events"),
        "deal": words.say("Open deal"),
        "holdings": words.say("Holdings"),
        "talon": words.say("Talon"),
        "tables": words.say("Tables"),
    }
