"""One hand, whose bids are sharpened one after another without solving any deal twice."""

from dataclasses import replace
from functools import partial

from cardprob.core.jobs import Job, converted
from cardprob.preferans.engine.bidding.answers import Bidding
from cardprob.preferans.engine.bidding.sample import Sample
from cardprob.preferans.engine.bidding.sampling import USUAL_MARGIN, Sampling
from cardprob.preferans.engine.bidding.talons import Talons
from cardprob.preferans.rules.contracts import Contract
from cardprob.preferans.engine.situation import Situation


class Study:
    """It belongs to one thread. `latest` is the last answer of any of its jobs."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.latest: Bidding | None = None
        self._sampling = Sampling(Sample(Talons(situation), seed=0))

    def sharpen(self, bid: Contract) -> Job[Bidding]:
        """As `value_bids`, but a bid keeps an earlier figure that rests on more deals."""
        job = Job(partial(self._sampling.run, bid, USUAL_MARGIN))
        return converted(job, self._with_earlier_figures)

    def _with_earlier_figures(self, bidding: Bidding) -> Bidding:
        pairs = zip(bidding.bids, (self.latest or bidding).bids, strict=True)
        bidding = replace(bidding, bids=tuple(max(pair, key=lambda w: w.deals) for pair in pairs))
        self.latest = replace(bidding, chosen=bidding.at(bidding.chosen.bid))
        return self.latest
