"""Exact card odds in pure Python and numpy. Each game is a subpackage: `cardprob.preferans`."""

from cardprob.core.errors import InputError

__all__ = ["InputError"]
__version__ = "0.1.0"
