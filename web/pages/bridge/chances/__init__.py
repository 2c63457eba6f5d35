"""The chance of any condition, given the cards in sight; and deals that meet it."""

from web.pages.bridge.chances.tool import ChancesTool

__all__ = ["ChancesTool"]
