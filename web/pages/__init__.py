"""One package for each tool, imported on first use so that no tool slows the start of another."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from cardprob.wording.language import Language

if TYPE_CHECKING:
    from web.pages.tool import Tool

FRONT_DOOR = "advice"
# A link names a tool as game-tool, but a preferans tool by itself.
TOOLS = (
    *(FRONT_DOOR, "layouts", "deal", "holdings", "talon", "tables"),
    *("bridge-chances", "bridge-suit", "bridge-splits", "bridge-tables"),
    *("poker-equity", "poker-range", "poker-odds", "poker-solver", "poker-bankroll", "poker-hands"),
    *("tennis-match", "tennis-ratings", "tennis-fixtures"),
)


class Heading(NamedTuple):
    name: str
    title: str
    motto: str


def game_of(tool: str) -> str:
    return tool.rpartition("-")[0] or "preferans"


def folder_of(tool: str) -> str:
    return f"pages/{game_of(tool)}/{tool.rpartition('-')[2]}"


def tool_class(tool: str) -> "type[Tool]":
    package = folder_of(tool).split("/")
    found: type[Tool] = getattr(
        import_module(".".join(["web", *package])), f"{package[-1].title()}Tool"
    )
    return found


def headings(words: Language) -> dict[str, Heading]:
    say = words.say
    return {
        "preferans": Heading(
            say("Preferans"),
            say("Preferans, counted exactly"),
            say("Odds over all 184,756 layouts"),
        ),
        "bridge": Heading(
            say("Bridge"), say("Bridge, counted exactly"), say("Odds of hands, splits and suits")
        ),
        "poker": Heading(
            say("Poker"), say("Poker, counted exactly"), say("Equity, odds and equilibrium")
        ),
        "tennis": Heading(
            say("Tennis"), say("Tennis, counted exactly"), say("From ratings to a whole match")
        ),
    }


def titles(words: Language) -> dict[str, str]:
    return {
        "advice": words.say("Advice"),
        "layouts": words.say("Splits and events"),
        "deal": words.say("Open deal"),
        "holdings": words.say("Holdings"),
        "talon": words.say("Talon"),
        "tables": words.say("Tables"),
        "bridge-chances": words.say("Conditions"),
        "bridge-suit": words.say("Suit play"),
        "bridge-splits": words.say("Splits"),
        "bridge-tables": words.say("Tables"),
        "poker-equity": words.say("Equity"),
        "poker-range": words.say("Range"),
        "poker-odds": words.say("Decisions"),
        "poker-solver": words.say("Solver"),
        "poker-bankroll": words.say("Bankroll"),
        "poker-hands": words.say("Combinations"),
        "tennis-match": words.say("Match"),
        "tennis-ratings": words.say("Ratings"),
        "tennis-fixtures": words.say("Fixtures"),
    }
