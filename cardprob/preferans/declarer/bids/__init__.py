"""Bid or pass, and what each bid is worth with ten cards. docs/bidding.md tells how it is found.

In reading order: `turn`, `plans`, `talons`, `dealing`, `deals`, `pilot`, `sample`; for the call,
`contest`, `rivals`, `forecast`; then `answers`, `sampling`, `study`; and `outs` and `conditions`.
"""

from cardprob.preferans.engine.bidding.answers import Bidding, BidWorth
from cardprob.preferans.engine.bidding.forecast import CallAdvice, CallWorth
from cardprob.preferans.engine.bidding.sampling import rank_calls, value_bids
from cardprob.preferans.engine.bidding.talons import TalonPlan

__all__ = [
    "BidWorth",
    "Bidding",
    "CallAdvice",
    "CallWorth",
    "TalonPlan",
    "rank_calls",
    "value_bids",
]
