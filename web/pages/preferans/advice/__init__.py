"""Twelve cards in; the discard, the contract, the odds and their reasons out."""

from web.pages.preferans.advice.tool import AdviceTool

__all__ = ["AdviceTool"]
