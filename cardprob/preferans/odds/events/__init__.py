"""Statements about the defenders' cards: what they are, how they are written, what they count.

docs/formats.md has the language.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
