"""Speed and memory of the exact distribution, side by side with a brute-force solver in C.

Each hand is solved in a new process, from cold tables, and its counts are checked.
"""

import resource
import subprocess
import sys
import time
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from cardprob.preferans import Seat, advise, read_contract, read_hand
from tests.preferans.answers import ANSWERS, job, name

LEADERS = {1: "0", 2: "2", 3: "1"}


def distribution(case):
    counts = list(job(case).result().tricks.counts)
    assert counts == case["counts"], f"{name(case)}: {counts}"


def advice(case):
    twelve = read_hand(case["hand"]) | read_hand(case["discard"])
    bid = read_contract("misere" if case["game"] == "misere" else "6s")
    advise(twelve, Seat(case["seat"]), bid=bid).result()


def timed(work, case):
    started = time.process_time()
    work(case)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.process_time() - started, peak / (1e6 if sys.platform == "darwin" else 1e3)


def measure(work, case):
    """CPU seconds, and the peak memory of the whole process in MB."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(timed, work, case).result()


def reference_seconds(program, case):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    arguments = [case["hand"], case["discard"], case["game"][0], LEADERS[case["seat"]]]
    counts = subprocess.check_output([program, "dist", *arguments]).split()
    assert list(map(int, counts)) == case["counts"], f"the reference on {name(case)}"
    return spent() - before


def compiled(reference, folder):
    if not reference.is_file():
        sys.exit(f"There is no file {reference}.")
    if reference.suffix != ".c":
        return reference
    subprocess.run(["cc", "-O2", reference, "-o", Path(folder, "reference")], check=True)
    return Path(folder, "reference")


def row_of(case, program, with_advice):
    row = dict(zip(("seconds", "MB"), measure(distribution, case), strict=True))
    if program:
        row["reference s"] = reference_seconds(program, case)
        row["times faster"] = row["reference s"] / row["seconds"]
    if with_advice:
        row["advice s"], row["advice MB"] = measure(advice, case)
    return row


def main():
    parser = ArgumentParser()
    parser.add_argument("reference", nargs="?", type=Path)
    parser.add_argument("--advice", action="store_true")
    arguments = parser.parse_args()

    def show(label, cells, form=".2f"):
        print(label.ljust(28) + "".join(format(cell, f">14{form}") for cell in cells), flush=True)

    rows = []
    with TemporaryDirectory() as folder:
        program = arguments.reference and compiled(arguments.reference, folder)
        for case in ANSWERS["benchmark"]:
            rows.append(row_of(case, program, arguments.advice))
            if len(rows) == 1:
                show("hand, game, seat", rows[0], "")
            show(name(case), rows[-1].values())
    for label, summary in (("geometric mean", geometric_mean), ("least", min), ("most", max)):
        show(label, [summary([row[column] for row in rows]) for column in rows[0]])
    print(f"All {len(rows)} distributions are exact to the layout.")


if __name__ == "__main__":
    main()
