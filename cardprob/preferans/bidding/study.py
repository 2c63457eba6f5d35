"""One hand, whose bids are sharpened one after another without solving any deal twice."""

from dataclasses import replace
from functools import partial

from cardprob.core.jobs import Job, Rounds, converted
from cardprob.preferans.bidding.answers import Bidding
from cardprob.preferans.bidding.deals import Play
from cardprob.preferans.bidding.sampling import USUAL_MARGIN, Sampling
from cardprob.preferans.bidding.talons import Talons
from cardprob.preferans.contracts import Contract
from cardprob.preferans.situation import Situation


class Study:
    """It belongs to one thread. `latest` is the last answer of any of its jobs."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.latest: Bidding | None = None
        self._talons = Talons(situation)
        self._tricks: dict[Play, int] = {}

    def sharpen(self, bid: Contract) -> Job[Bidding]:
        """As `value_bids`, but a bid keeps an earlier figure that rests on more deals."""
        return converted(Job(partial(self._rounds, bid)), self._with_earlier_figures)

    def _rounds(self, bid: Contract) -> Rounds[Bidding]:
        return Sampling(self._talons, bid, USUAL_MARGIN, 0, self._tricks).run()

    def _with_earlier_figures(self, bidding: Bidding) -> Bidding:
        pairs = zip(bidding.bids, (self.latest or bidding).bids, strict=True)
        bidding = replace(bidding, bids=tuple(max(pair, key=lambda w: w.deals) for pair in pairs))
        self.latest = replace(bidding, chosen=bidding.at(bidding.chosen.bid))
        return self.latest
