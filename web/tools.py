"""The table of tools. Nothing else outside a game's own folder knows the game."""

from pkgutil import resolve_name
from typing import Any, NamedTuple

from cardprob.wording.language import Language
from web.pages.preferans.remembered import REMEMBERED as REMEMBERED
from web.pages.tool import Tool


class Entry(NamedTuple):
    title: str  # Its Russian is in the tool's own folder.
    source: str  # The class, under `web.pages`.
    group: str = "reference"

    @property
    def game(self) -> str:
        return self.source.partition(".")[0]

    @property
    def folder(self) -> str:
        return "pages/" + self.source.rpartition(".")[0].replace(".", "/")

    def load(self) -> type[Tool[Any, Any]]:
        """A tool is imported on first use, so that it does not slow the start of another."""
        kind: type[Tool[Any, Any]] = resolve_name(f"web.pages.{self.source}")
        return kind


# By their names in links, in the order of the tabs.
TOOLS = {
    "advice": Entry("Declaring", "preferans.advice.tool:AdviceTool", "advice"),
    "table": Entry("Table", "preferans.table.tool:TableTool", "table"),
    "sheet": Entry("Score sheet", "preferans.sheet.tool:SheetTool", "evening"),
    "match": Entry("Duplicate match", "preferans.match.tool:MatchTool", "evening"),
    "problem": Entry("Problems", "preferans.problem.tool:ProblemTool", "problems"),
    "layouts": Entry("Splits and events", "preferans.layouts.tool:LayoutsTool"),
    "holdings": Entry("Holdings", "preferans.holdings.tool:HoldingsTool"),
    "talon": Entry("Talon", "preferans.talon.tool:TalonTool"),
    "tables": Entry("Tables", "preferans.tables.tool:TablesTool"),
    "bridge-chances": Entry("Conditions", "bridge.chances.tool:ChancesTool"),
    "bridge-suit": Entry("Suit play", "bridge.suit.tool:SuitTool"),
    "bridge-splits": Entry("Splits", "bridge.splits.tool:SplitsTool"),
    "bridge-tables": Entry("Tables", "bridge.tables.tool:TablesTool"),
    "poker-equity": Entry("Equity", "poker.equity.tool:EquityTool"),
    "poker-range": Entry("Range", "poker.range.tool:RangeTool"),
    "poker-odds": Entry("Decisions", "poker.odds.tool:OddsTool"),
    "poker-solver": Entry("Solver", "poker.solver.tool:SolverTool"),
    "poker-bankroll": Entry("Bankroll", "poker.bankroll.tool:BankrollTool"),
    "poker-hands": Entry("Combinations", "poker.hands.tool:HandsTool"),
    "tennis-match": Entry("Match", "tennis.match.tool:MatchTool"),
    "tennis-ratings": Entry("Ratings", "tennis.ratings.tool:RatingsTool"),
    "tennis-fixtures": Entry("Fixtures", "tennis.fixtures.tool:FixturesTool"),
}
DEFAULT_TOOL = "advice"  # For a link that names no tool and no list of tools.
# Links name these tabs too. The tool that has taken their place is told which, as `former`.
FORMER_TOOLS = dict.fromkeys(("bidding", "whist", "play", "all-pass", "review", "deal"), "table")
URGENT_TOOLS = ("advice", "table")  # Used between two calls, so they are loaded at the start.
URGENT_MODULES = ("cardprob.preferans.declarer.advice",)  # Likewise, by each compute worker.
MOST_TABS = 6  # A game with more shows them a group at a time.


def group_names(words: Language) -> dict[str, str]:
    say = words.say
    return {
        "advice": say("Declaring"),
        "table": say("Table"),
        "evening": say("Score"),
        "problems": say("Problems"),
        "reference": say("Reference"),
    }


class Heading(NamedTuple):
    name: str
    title: str
    motto: str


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
