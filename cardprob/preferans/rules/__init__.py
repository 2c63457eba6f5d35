"""Cards, contracts, the auction, whists, tricks and scoring; `State`, which plays a deal by them.

`tables` has the same rules for many deals at once. For the score sheet, read `results`, `terms`,
`accounts`, `fitting` and then `sheet`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
