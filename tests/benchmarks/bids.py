"""The worth of bids: time and memory until the bid that matters is within ±2 whists."""

import random
import time
from argparse import ArgumentParser

from cardprob.preferans import Hand, Seat, read_hand, value_bids
from cardprob.preferans.rules.contracts import MISERE
from tests.benchmarks.hands import add_hand_options, afresh, chosen_hands, tabulate
from tests.benchmarks.usage import peak_memory
from tests.preferans.answers import twelve


def before_the_talon(case):
    """Ten of a biddable hand's twelve cards."""
    cards = random.Random(case["hand"]).sample([*twelve(case)], 10)
    return {**case, "hand": str(Hand(cards))}


def row_of(case):
    """The bid that matters is the last that is guessed to pay."""
    hand, seat = read_hand(case["hand"]), Seat(case["seat"])
    started = time.process_time()
    first = next(value_bids(hand, seat).answers())
    guessed = time.process_time()
    bid = MISERE if case["game"] == "misere" else (first.limit or first.bids[0]).bid
    chosen = value_bids(hand, seat, bid=bid).result().chosen
    assert chosen.whists.margin <= 2
    seconds = {"first table s": guessed - started, "±2 s": time.process_time() - guessed}
    return {**seconds, "deals": chosen.deals, "MB": peak_memory()}


def main():
    parser = ArgumentParser()
    add_hand_options(parser)
    cases = map(before_the_talon, chosen_hands(parser.parse_args()))
    tabulate(cases, lambda case: afresh(row_of, case))


if __name__ == "__main__":
    main()
