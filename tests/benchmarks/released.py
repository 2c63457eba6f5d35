"""The advice as a whole command, side by side with an earlier commit: its time and its winner."""

import io
import json
import subprocess
import sys
import tarfile
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.hands import add_hand_options, chosen_hands, tabulate
from tests.benchmarks.usage import children
from tests.preferans.answers import bid, twelve

ROOT, EARLIER = Path(__file__).parents[2], "4f62823"
SLOWEST = [
    {"hand": "AQT.A.AKJ.AQJ", "discard": ".J9..", "game": "s", "seat": 3},
    {"hand": "K87.Q97.J.K87", "discard": "..87.", "game": "s", "seat": 1},
]


def advised(folder, case):
    """CPU seconds, and the winner's whists."""
    command = f"preferans advise {twelve(case)} --seat {case['seat']} --bid {bid(case)} --json"
    before = children()[0]
    printed = subprocess.check_output(
        [sys.executable, "-m", "cardprob", *command.split()], cwd=folder
    )
    return children()[0] - before, json.loads(printed)["choices"][0]["whists"]


def main():
    parser = ArgumentParser()
    add_hand_options(parser)
    gains = []

    def row_of(case):
        (before, won_before), (now, won) = advised(folder, case), advised(ROOT, case)
        gains.append(won - won_before)
        return {"earlier s": before, "now s": now, "times faster": before / now, "gain": gains[-1]}

    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", EARLIER, "cardprob"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        tabulate(chosen_hands(parser.parse_args()), row_of)
        tabulate(SLOWEST, row_of)
    worse, better = sum(gain < 0 for gain in gains), sum(gain > 0 for gain in gains)
    print(f"Of {len(gains)} winners, {worse} are worse than at {EARLIER} and {better} better.")


if __name__ == "__main__":
    main()
