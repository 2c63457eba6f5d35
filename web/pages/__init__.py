"""One package for each tool."""

from web.pages.advice import AdviceTool
from web.pages.deal import DealTool
from web.pages.holdings import HoldingsTool
from web.pages.layouts import LayoutsTool
from web.pages.tables import TablesTool
from web.pages.talon import TalonTool
from web.pages.tool import Tool

FRONT_DOOR = "advice"
TOOLS: dict[str, type[Tool]] = {
    FRONT_DOOR: AdviceTool,
    "layouts": LayoutsTool,
    "deal": DealTool,
    "holdings": HoldingsTool,
    "talon": TalonTool,
    "tables": TablesTool,
}
