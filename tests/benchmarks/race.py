"""Does the race keep its word? Each hand is raced on several samples, against exact figures.

The true best is sought among all that any of those races ever showed in its first rows, or ended
by calling too close: solving every one of a hand's lines would take many minutes. The estimator's
guesses are left out: they name no lead, and have a benchmark of their own.
"""

from argparse import ArgumentParser
from collections import Counter

from tests.benchmarks.hands import add_hand_options, chosen_hands
from tests.preferans.answers import advice_job, name, solved

SEEDS, ROWS = range(5), 3


def sampled_answers(case, seed):
    job = advice_job(case, seed=seed, open_cards=True)
    return [advice for advice in job.answers() if not advice.best.guessed]


def intervals(case, races):
    """For each interval that was shown: its kind, its sample's size, and whether it held."""
    for answers in races:
        for choice in {c for advice in answers for c in advice.choices[:ROWS] if not c.exact}:
            for figure in ("whists", "chance"):
                shown, exact = getattr(choice, figure), getattr(solved(case, choice), figure)
                yield figure, choice.tricks.total, shown.low <= exact.value <= shown.high


def losses(case, races):
    """For each race, the whists by which its winner falls short of the true best."""
    shown = [c for answers in races for advice in answers for c in advice.choices[:ROWS]]
    close = [c for answers in races for c in answers[-1].too_close[:ROWS]]
    best = max(solved(case, choice).whists.value for choice in {*shown, *close})
    return [best - answers[-1].best.whists.value for answers in races]


def main():
    parser = ArgumentParser()
    add_hand_options(parser)
    held, lost = Counter(), []
    for case in chosen_hands(parser.parse_args()):
        races = [sampled_answers(case, seed) for seed in SEEDS]
        held.update(intervals(case, races))
        lost += losses(case, races)
        print(name(case).ljust(28), *(f"{x:6.2f}" for x in lost[-len(SEEDS) :]), flush=True)
    for figure, size in sorted({key[:2] for key in held}):
        total = held[figure, size, True] + held[figure, size, False]
        print(
            f"{figure} from {size:4} layouts: {held[figure, size, True]} of {total} intervals held"
        )
    missed = [loss for loss in lost if loss > 0]
    print(f"{len(missed)} of {len(lost)} races missed the best, by at most {max(lost):.2f} whists.")


if __name__ == "__main__":
    main()
