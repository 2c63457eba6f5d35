"""Bridge: the dealer beside Debian's `dealer`, records, conditions and suit combinations."""

import os
import random
import re
import shutil
import subprocess
import sys
from functools import partial
from itertools import compress
from time import perf_counter

import numpy as np

from cardprob.bridge import (
    Known,
    Seat,
    best_plans,
    read_boards,
    read_condition,
    read_hand,
    write_pbn,
)
from cardprob.bridge.pack import SUITS, mask_of
from cardprob.core.cards import Rank
from cardprob.core.logic import evaluate
from tests.benchmarks.questions import heading, show, timed
from tests.bridge.test_conditions import condition, ending
from tests.bridge.test_scripts import expression

PEER = shutil.which("dealer", path=os.environ.get("PATH", "") + os.pathsep + "/usr/games")
DEALS = 200_000
SCRIPT = f"""generate 100000000
produce {DEALS}
condition shape(north, any 4333 + any 4432 + any 5332) && hcp(north) >= 15 && hcp(north) <= 17
action average hcp(east)
"""


def run_dealer(script):
    return subprocess.run([PEER, "-s", "1"], input=script, capture_output=True, text=True).stdout


def dealers():
    """Both make whole deals, and look at a second hand."""
    started = perf_counter()
    known = Known(given=read_condition("north balanced 15-17"))
    sample = known.sample(read_condition("east 10+ points"), size=DEALS).result()
    ours = sample.accepted / (perf_counter() - started)
    print(f"North balanced 15-17: {ours:,.0f} deals a second")
    if not PEER:
        return print("Install Debian's dealer to have it timed too.")
    started = perf_counter()
    theirs = int(re.search(r"Produced (\d+)", run_dealer(SCRIPT))[1]) / (perf_counter() - started)
    return print(f"dealer: {theirs:,.0f} a second. Ours is {ours / theirs:.1f} times that.")


def scripts(rng, count=300, size=200):
    """Random conditions in dealer's syntax. Both programs judge the same deals."""
    script = f"generate {size} produce {size} condition {{}} action printpbn"
    deals = [board.hands for board in read_boards(run_dealer(script.format(1)))]
    holdings = {
        seat: [np.array([mask_of(deal[seat].holding(suit)) for deal in deals]) for suit in SUITS]
        for seat in Seat
    }
    alike = 0
    for _ in range(count):
        text = f"{expression(rng, [*Seat])[0]} && hcp(north) >= 0"
        output = run_dealer(script.format(text))
        theirs = [board.hands for board in read_boards(output)] if "[Deal " in output else []
        truths = evaluate(read_condition(text), lambda each: each.truths(holdings), size)
        alike += theirs == [*compress(deals, truths)]
    print(f"Of {count} random scripts, {alike} pass the same deals as in dealer.")


def records(size=5_000):
    text = write_pbn(Known().sample(size=size, keep=size).result().deals)
    standard, typed = (timed(partial(read_boards, t))[0] for t in (text, text.replace("T", "10")))
    print(f"A PBN file is read {typed / standard:.1f} times as fast as one with 10 for T.")


def sides():
    known, aces = Known(given=read_condition("we have 33+ points")), read_condition("we 4 aces")
    exact, sampled = timed(partial(known.chance, aces))[0], timed(known.sample(aces).result)[0]
    print(f"Four aces in 33+ points are counted {sampled / exact:.0f} times as fast as sampled.")


def conditions(rng):
    south, times, sampled = {Seat.SOUTH: read_hand("KJ975.K4.Q83.762")}, [], 0
    while len(times) < 100:
        example = ending(rng, (0, 0, 0, 0))[1][0]
        given = rng.choice(["balanced 15-17", "5+ hearts 11-21", "6 clubs and 7 losers"])
        event = condition(rng, ["north", "north", "we"], example)[0]
        spent, share = timed(
            lambda g=given, e=event: Known(south, read_condition(g)).chance(read_condition(e))
        )
        times.append(spent)
        sampled += share is None
    show(f"A condition (100; {sampled} not exact)", times)


def suits(rng):
    times = []
    for _ in range(60):
        cards, length = rng.sample(list(Rank), 6), rng.choice([3, 3, 4, 4, 5])
        spent, found = timed(best_plans(cards[:length], cards[length:]).result)
        assert not found.refused
        times.append(spent)
    show("Seven missing, every target (60)", times)


if __name__ == "__main__":
    if sys.platform != "emscripten":
        dealers()
        if PEER:
            scripts(random.Random(0))
    records()
    sides()
    heading()
    conditions(random.Random(0))
    suits(random.Random(0))
