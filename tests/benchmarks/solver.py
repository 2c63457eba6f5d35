"""Speed and memory of the exact distribution, side by side with a brute-force solver in C.

Both are timed as whole commands. A hand's counts are checked against the reference's, and against
answers.json if it comes from there.
"""

import json
import subprocess
import sys
import time
from argparse import ArgumentParser
from itertools import cycle
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from tests.benchmarks.hands import add_hand_options, afresh, chosen_hands, tabulate
from tests.benchmarks.usage import children, peak_memory
from tests.preferans.answers import advice_job, name
from tests.preferans.biddable import KINDS

LEADERS = {1: "0", 2: "2", 3: "1"}
WITH_TENACES = ("trumps", "trumps", "trumps", "tenaces", "no trump", "misere")


def command(*words):
    """Its output, CPU seconds and peak memory in MB. For a process that has run no other."""
    return subprocess.check_output(words), *children()


def by_cardprob(case):
    options = [f"--{option}={case[option]}" for option in ("discard", "game", "seat")]
    words = ["-m", "cardprob", "preferans", "tricks", case["hand"], *options, "--json"]
    output, seconds, megabytes = afresh(command, sys.executable, *words)
    return json.loads(output)["counts"], seconds, megabytes


def advice(case):
    return advice_job(case).result().best.exact


def timed(work, case):
    """The result, CPU seconds, and the peak memory of the whole process in MB."""
    started = time.process_time()
    result = work(case)
    return result, time.process_time() - started, peak_memory()


def by_reference(program, case):
    arguments = [case["hand"], case["discard"], case["game"][0], LEADERS[case["seat"]]]
    output, seconds, _ = afresh(command, program, "dist", *arguments)
    return list(map(int, output.split())), seconds


def compiled(reference, folder):
    if not reference.is_file():
        sys.exit(f"There is no file {reference}.")
    if reference.suffix != ".c":
        return reference
    subprocess.run(["cc", "-O2", reference, "-o", Path(folder, "reference")], check=True)
    return Path(folder, "reference")


def row_of(case, program, with_advice):
    counts, seconds, megabytes = by_cardprob(case)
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
    parser.add_argument("--tenaces", action="store_true", help="in every sixth random hand")
    add_hand_options(parser)
    arguments = parser.parse_args()
    kinds = WITH_TENACES if arguments.tenaces else KINDS

    with TemporaryDirectory() as folder:
        program = arguments.reference and compiled(arguments.reference, folder)
        rows = tabulate(
            chosen_hands(arguments, kinds), lambda case: row_of(case, program, arguments.advice)
        )
    if program and arguments.hands:
        for kind in dict.fromkeys(kinds[: len(rows)]):
            ratios = [row["times faster"] for row, k in zip(rows, cycle(kinds)) if k == kind]
            print(f"{kind}: {geometric_mean(ratios):.1f} times faster")
    if program or not arguments.hands:
        print(f"All {len(rows)} distributions are exact to the layout.")


if __name__ == "__main__":
    main()
