"""Counting with no play: layouts, statements about them, the talon, and the deals that fit."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
