"""Speed and memory of the exact distribution, side by side with a brute-force solver in C.

Each hand is solved in a new process, from cold tables. Its counts are checked against the
reference's, and against answers.json if it comes from there.
"""

import re
import resource
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.hands import add_hand_options, afresh, chosen_hands, tabulate
from tests.preferans.answers import advice_job, job, name

LEADERS = {1: "0", 2: "2", 3: "1"}


def distribution(case):
    return list(job(case).result().tricks.counts)


def advice(case):
    return advice_job(case).result().best.exact


def timed(work, case):
    """The result, CPU seconds, and the peak memory of the whole process in MB."""
    started = time.process_time()
    result = work(case)
    return result, time.process_time() - started, peak_memory()


def peak_memory():
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    # On Linux that figure would start from the parent's.
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1e3


def by_reference(program, case):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    arguments = [case["hand"], case["discard"], case["game"][0], LEADERS[case["seat"]]]
    counts = subprocess.check_output([program, "dist", *arguments]).split()
    return list(map(int, counts)), spent() - before


def compiled(reference, folder):
    if not reference.is_file():
        sys.exit(f"There is no file {reference}.")
    if reference.suffix != ".c":
        return reference
    subprocess.run(["cc", "-O2", reference, "-o", Path(folder, "reference")], check=True)
    return Path(folder, "reference")


def row_of(case, program, with_advice):
    counts, seconds, megabytes = afresh(timed, distribution, case)
    assert counts == case.get("counts", counts), f"{name(case)}: {counts}"
    row = {"seconds": seconds, "MB": megabytes}
    if program:
        judged, row["reference s"] = by_reference(program, case)
        assert counts == judged, f"{name(case)}: {counts}, but the reference has {judged}"
        row["times faster"] = row["reference s"] / seconds
    if with_advice:
        is_exact, row["advice s"], row["advice MB"] = afresh(timed, advice, case)
        assert is_exact, name(case)
    return row


def main():
    parser = ArgumentParser()
    parser.add_argument("reference", nargs="?", type=Path)
    parser.add_argument("--advice", action="store_true")
    add_hand_options(parser)
    arguments = parser.parse_args()

    with TemporaryDirectory() as folder:
        program = arguments.reference and compiled(arguments.reference, folder)
        rows = tabulate(
            chosen_hands(arguments), lambda case: row_of(case, program, arguments.advice)
        )
    if program or not arguments.hands:
        print(f"All {len(rows)} distributions are exact to the layout.")


if __name__ == "__main__":
    main()
