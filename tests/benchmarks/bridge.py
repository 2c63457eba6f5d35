"""Bridge: the dealer beside Debian's `dealer`, exact conditions, and suit combinations."""

import os
import random
import re
import shutil
import subprocess
import sys
from time import perf_counter

from cardprob.bridge import Known, Seat, best_plans, read_condition, read_hand
from cardprob.core.cards import Rank
from tests.benchmarks.questions import heading, show, timed
from tests.bridge.test_conditions import condition, ending

DEALS = 200_000
SCRIPT = f"""generate 100000000
produce {DEALS}
condition shape(north, any 4333 + any 4432 + any 5332) && hcp(north) >= 15 && hcp(north) <= 17
action average hcp(east)
"""


def dealers():
    """Both make whole deals, and look at a second hand."""
    started = perf_counter()
    known = Known(given=read_condition("north balanced 15-17"))
    sample = known.sample(read_condition("east 10+ points"), size=DEALS).result()
    ours = sample.accepted / (perf_counter() - started)
    print(f"North balanced 15-17: {ours:,.0f} deals a second")
    if not (peer := shutil.which("dealer", path=os.environ["PATH"] + os.pathsep + "/usr/games")):
        return print("Install Debian's dealer to have it timed too.")
    started = perf_counter()
    output = subprocess.run([peer, "-s", "1"], input=SCRIPT, capture_output=True, text=True).stdout
    theirs = int(re.search(r"Produced (\d+)", output)[1]) / (perf_counter() - started)
    return print(f"dealer: {theirs:,.0f} a second. Ours is {ours / theirs:.1f} times that.")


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
    heading()
    conditions(random.Random(0))
    suits(random.Random(0))
