"""Preferans: the rules, exact odds, an engine for hidden cards, and the review of deals.

The names in `__init__.pyi` are the public interface. The folders behind them may change. Each
uses only those before it: `rules`, `notation`, `odds`, `solver`, `declarer`, `engine`, `study`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
