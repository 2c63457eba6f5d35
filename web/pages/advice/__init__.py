"""Twelve cards in; the discard, the contract and the odds out."""

from web.pages.advice.page import AdvicePage

__all__ = ["AdvicePage"]
