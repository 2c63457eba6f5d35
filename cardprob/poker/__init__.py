"""Poker: hands, equity, ranges, decisions, bankroll and equilibrium.

The public names are those in `__init__.pyi`. Each is imported when it is first used.
"""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
