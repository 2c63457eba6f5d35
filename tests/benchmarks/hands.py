"""The hands that a benchmark runs on, and its table with a row for each."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import geometric_mean

from tests.preferans.answers import ANSWERS, name
from tests.preferans.biddable import KINDS, biddable_hands


def add_hand_options(parser):
    parser.add_argument("--hands", type=int, default=0)
    parser.add_argument("--seed", type=int, default=0)


def chosen_hands(arguments, kinds=KINDS):
    if arguments.hands:
        return biddable_hands(arguments.hands, arguments.seed, kinds)
    return ANSWERS["benchmark"]


def afresh(work, *arguments):
    """In a new process, where every table is cold."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


def tabulate(cases, row_of):
    def show(label, cells, form=".2f"):
        print(label.ljust(28) + "".join(format(cell, f">14{form}") for cell in cells), flush=True)

    def mean(figures):
        return geometric_mean(figures) if min(figures) > 0 else float("nan")

    rows = []
    for case in cases:
        rows.append(row_of(case))
        if len(rows) == 1:
            show("hand, game, seat", rows[0], "")
        show(name(case), rows[-1].values())
    for label, summary in (("geometric mean", mean), ("least", min), ("most", max)):
        show(label, [summary([row[column] for row in rows]) for column in rows[0]])
    return rows
