"""The processor's seconds for an act: at each effort, and for each computer player."""

import sys
import time
from argparse import ArgumentParser
from collections import defaultdict
from functools import partial
from statistics import fmean

from cardprob.preferans import analyse, choose_act
from tests.preferans.engine.moments import club_choices, stage_of

JOBS = {
    "quick": partial(analyse, effort="quick"),
    "usual": partial(analyse, effort="usual"),
    "club": partial(choose_act, strength="club"),
    "master": partial(choose_act, strength="master"),
}


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=[*JOBS], help="some of: " + ", ".join(JOBS))
    parser.add_argument("--hands", type=int, default=3 if sys.platform == "emscripten" else 10)
    parser.add_argument("--seed", type=int, default=0, help="of the first deal")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.hands)
    states = [state for seed in seeds for state in club_choices(seed)]
    print(f"{len(states)} acts of {len(seeds)} deals: the mean, and the longest.")
    for name in arguments.jobs:
        seconds = defaultdict(list)
        for state in states:
            started = time.process_time()
            JOBS[name](state).result()
            for stage in ("all", stage_of(state)):
                seconds[stage].append(time.process_time() - started)
        print(
            f"{name}:", "; ".join(f"{s} {fmean(t):.3f}, {max(t):.2f}" for s, t in seconds.items())
        )


if __name__ == "__main__":
    main()
