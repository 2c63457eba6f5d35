"""Decisions with hidden cards. docs/engine.md tells the method.

In reading order: `analysis`, `network`, `history`, `opinion`, `belief`, `catchers`, `playouts`,
`solving`, `misere`, `evidence`, `trials`, `errors`, `standings`, `forecasts`, `findings`,
`reasons`, `reporting`, `analysing`, `opponents`. Then come the short ways to ask: `questions`,
`bids`, `twelve`, `declaring`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
