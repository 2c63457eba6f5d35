"""Hands, calls and records as players write them. docs/formats.md lists the spellings.

For a hand, `tokens` cuts the text up, `letters` settles the signs that have two meanings, `suits`
finds the suit of each rank, and `hands` puts the steps together.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
