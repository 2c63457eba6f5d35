"""What each bid is worth with ten cards. docs/bidding.md tells how it is found.

In reading order: `talons`, `deals`, `pilot`, `answers`, `sampling`, `study`;
and `outs` and `conditions`.
"""

from cardprob.preferans.bidding.answers import Bidding, BidWorth
from cardprob.preferans.bidding.sampling import value_bids
from cardprob.preferans.bidding.talons import TalonPlan

__all__ = ["BidWorth", "Bidding", "TalonPlan", "value_bids"]
