"""Open cards: one deal, all layouts, and a misère's hidden discard. See docs/solver.md."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
