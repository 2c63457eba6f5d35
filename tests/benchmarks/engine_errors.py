"""The quick and the usual analysis against a deep one. It gives the figures for engine/errors.py.

The deep analysis here tries every act on all of its first 512 deals, so its own luck is counted
as the others' error.
"""

import random
from argparse import ArgumentParser
from collections import defaultdict
from itertools import count
from typing import NamedTuple

import numpy as np

from cardprob.core.estimates import sampled_share
from cardprob.preferans import Analysis, Kind, analyse
from cardprob.preferans.engine import errors
from cardprob.preferans.engine.network.observation import stakes
from cardprob.preferans.study.reviewing import is_mistake
from tests.preferans.engine.moments import club_choices, tables_of

DEALS = 512
NEARLY_THE_BEST = 0.15  # Stakes.
MORE_CARDS = 6  # For each decision of another kind: they are many, and mostly soon analysed.


class Case(NamedTuple):
    stake: float
    quick: Analysis
    usual: Analysis
    deep: Analysis

    def losses(self, analysis):
        """Each other act's loss against this analysis's best: as it says, and as the deep does."""
        options = [(each, self.deep.of(each.act)) for each in analysis.distinct]
        tried = [(ours, deep) for ours, deep in options if deep and deep.basis != "network"]
        return [(ours.loss, deep.loss.value - tried[0][1].loss.value) for ours, deep in tried[1:]]


def cases(each, seed):
    rng, found = random.Random(seed), defaultdict(list)
    wanted = {kind: each * (MORE_CARDS if kind is Kind.CARD else 1) for kind in Kind}
    for number in count(seed * 100_000):
        states = [*club_choices(number)]
        for kind in Kind:
            of_the_kind = [state for state in states if state.turn.kind is kind]
            rng.shuffle(of_the_kind)
            found[kind] += of_the_kind[: MORE_CARDS if kind is Kind.CARD else 1]
        if all(len(found[kind]) >= wanted[kind] for kind in Kind):
            return {kind: [*map(case_of, found[kind][: wanted[kind]])] for kind in Kind}
    raise AssertionError


def case_of(state):
    jobs = analyse(state, "quick"), analyse(state), analyse(state, deals=DEALS, seed=1)
    return Case(float(stakes(tables_of(state))[0]), *(job.result() for job in jobs))


def spreads(ours, deep):
    return abs(ours.value - deep.value) / errors.spread(ours.value)


def most(values):
    return f"{np.quantile(values, 0.95):.2f}"


def share(truths):
    chance = sampled_share(sum(truths), len(truths))
    return f"{sum(truths)} of {len(truths)} ({chance.low:.1%} to {chance.high:.1%})"


def report(by_kind):
    print("95% of the network's errors are within these; a loss and whists are in stakes.")
    for kind, own in by_kind.items():
        losses = [
            (abs(loss.value - true) - errors.SHARE_OF_A_LOSS * loss.value) / case.stake
            for case in own
            for loss, true in case.losses(case.quick)
        ]
        whists = [abs(c.quick.whists.value - c.deep.whists.value) / c.stake for c in own]
        print(f"  {kind}, {len(own)} positions: loss {most(losses)}, whists {most(whists)}")
    every = [case for own in by_kind.values() for case in own]
    both = [
        (ours.value / c.stake, true / c.stake) for c in every for ours, true in c.losses(c.quick)
    ]
    squares = [(ours - true) ** 2 for ours, true in both if ours < NEARLY_THE_BEST]
    print(
        f"  The standard error for an act that seems nearly the best: {np.mean(squares) ** 0.5:.2f}"
    )
    pairs = [(c.quick.forecast, c.deep.forecast) for c in every if c.quick.forecast]
    pairs = [(ours, deep) for ours, deep in pairs if deep]
    holds = [spreads(a.holds[card], b.holds[card]) for a, b in pairs for card in a.holds]
    downs = [spreads(a.down, b.down) for a, b in pairs]
    tricks = [abs(a.mean.value - b.mean.value) for a, b in pairs]
    print(f"  In spreads, a card's place {most(holds)} and the set {most(downs)}")
    print(f"  Mean tricks {most(tricks)}")

    for effort in ("quick", "usual"):
        pairs = [(case, getattr(case, effort)) for case in every]
        held = [a.low - 1e-6 <= b <= a.high + 1e-6 for c, own in pairs for a, b in c.losses(own)]
        theirs = [c.deep.of(own.best.act) for c, own in pairs]
        deeps = [own.of(c.deep.best.act) for c, own in pairs]
        lost = np.mean([option.loss.value for option in theirs if option])
        print(f"{effort}: its best act loses {lost:.2f} whists by the deep analysis.")
        print(f"  Intervals that hold the deep loss: {share(held)}")
        mistakes = [is_mistake(option.loss) for option in deeps if option]
        print(f"  The deep analysis's acts that it calls mistakes: {share(mistakes)}")


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=40, help="positions of each kind")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    report(cases(arguments.hands, arguments.seed))


if __name__ == "__main__":
    main()
