"""How soon the review gives its verdicts, and how many of the deep analysis's acts it blames.

For the first, club players play whole deals. For the second, the deep analysis plays every seat.
"""

import time
from argparse import ArgumentParser
from collections import Counter
from itertools import count
from statistics import median

from cardprob.preferans import State, analyse, choose_act, review, write_act
from cardprob.preferans.engine.analysing import is_forced


def played(seed, choose):
    state = State.dealt(seed)
    while state.turn:
        state = state.after(state.legal_acts()[0] if is_forced(state) else choose(state))
    return state


def speed(deals):
    records = (played(seed, lambda state: choose_act(state).result().act) for seed in count())
    firsts, finals = [], []
    for record in (record for record in records if record.played):
        started, answers = time.process_time(), review(record).answers()
        next(answers)
        firsts.append(time.process_time() - started)
        *_, last = answers
        finals.append(time.process_time() - started)
        assert last.progress == 1
        if len(finals) == deals:
            break
    for label, seconds in (("First verdicts", firsts), ("Final verdicts", finals)):
        print(f"{label}: median {median(seconds):.2f} s, most {max(seconds):.2f} s, {deals} deals")


def fairness(seconds, seed):
    acts, blamed, end = Counter(), Counter(), time.process_time() + seconds
    while time.process_time() < end:
        record = played(seed, lambda state: analyse(state, "deep").result().best.act)
        found = review(record).result()
        acts.update(str(each.kind) for each in found.decisions if not each.forced)
        blamed.update(str(each.kind) for each in found.mistakes)
        for each in found.mistakes:
            print(f"Deal {seed}: {write_act(each.made)} is said to cost {each.cost.value:.1f}")
        seed += 1
    for kind, total in acts.items():
        print(f"{kind:12} {blamed[kind]} of {total}")
    print(f"Called mistakes: {blamed.total()} of {acts.total()} acts that had a choice.")


def main():
    parser = ArgumentParser()
    parser.add_argument("--deals", type=int, default=10, help="for the speed")
    parser.add_argument("--seconds", type=float, default=180, help="of CPU, for the deep acts")
    parser.add_argument("--seed", type=int, default=1000)
    arguments = parser.parse_args()
    if arguments.deals:
        speed(arguments.deals)
    fairness(arguments.seconds, arguments.seed)


if __name__ == "__main__":
    main()
