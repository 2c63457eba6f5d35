"""Do the bids' intervals hold? A long run is cut into short ones, and each is set against the rest.

The rest is a sample too, so the interval is widened by just its standard error's share.
"""

from argparse import ArgumentParser
from collections import Counter
from math import hypot
from statistics import fmean, stdev

from cardprob.core.estimates import Z95
from cardprob.core.jobs import Job, Round
from cardprob.preferans import Rules, Seat, read_contract, read_hand
from cardprob.preferans.declarer.bids.answers import Tally
from cardprob.preferans.declarer.bids.dealing import Shuffled
from cardprob.preferans.declarer.bids.sample import Sample
from cardprob.preferans.declarer.bids.sampling import FAIR, FULL, ROUGH
from cardprob.preferans.declarer.bids.talons import Talons
from cardprob.preferans.engine.bids import before_a_call
from cardprob.preferans.rules.auction import Auction
from tests.benchmarks.bids import before_the_talon
from tests.benchmarks.hands import add_hand_options, chosen_hands
from tests.preferans.answers import name

DEALS = 6 * FAIR
BIDS = [*map(read_contract, ["6s", "7h", "8h", "9h"])]


def long_run(sample, bid):
    def rounds():
        yield from sample.grow(DEALS)
        yield Round((yield from sample.played([(bid, deal) for deal in range(DEALS)])))

    return Job(rounds).result()


def intervals(sample, bid):
    """For each short run: its size, and whether its interval held."""
    talons, results = sample.talons, long_run(sample, bid)
    drawn, whole = sample.drawn(range(DEALS)).tolist(), Tally(bid, talons)
    whole.add(drawn, results)
    for size in (ROUGH, FAIR, FULL):
        for start in range(0, len(drawn) - size + 1, size):
            short = Tally(bid, talons)
            short.add(drawn[start : start + size], results[start : start + size])
            rest = whole.errors[:start] + whole.errors[start + size :]
            miss = whole.worth.guess + fmean(rest) - short.worth.whists.value
            yield (
                size,
                abs(miss) <= hypot(short.worth.whists.margin, Z95 * stdev(rest) / len(rest) ** 0.5),
            )


def main():
    parser = ArgumentParser()
    add_hand_options(parser)
    held = Counter()
    for case in map(before_the_talon, chosen_hands(parser.parse_args())):
        info = before_a_call(read_hand(case["hand"]), Seat(case["seat"]), Rules(), None, Auction())
        sample = Sample(Talons(info), 0, Shuffled)
        for bid in [read_contract("misere")] if case["game"] == "misere" else BIDS:
            held.update(intervals(sample, bid))
        print(name(case), flush=True)
    for size in (ROUGH, FAIR, FULL):
        print(f"From {size:3} deals: {held[size, True]} held, and {held[size, False]} did not.")


if __name__ == "__main__":
    main()
