"""Who went wrong in a deal and what it cost, problems to practise on, and a duplicate match.

For an evening's review, read `sieve`, `luck`, `performances` and then `evening`. For a match, read
`match`, `tickets` and `standings`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
