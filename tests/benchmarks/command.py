"""How long a quick command takes, against a Python that only imports numpy."""

import subprocess
import sys
import time

RUNS = 15
COMMANDS = ("preferans splits 5", "bridge split 5", "poker kelly 60 1", "tennis match 65 62")


def seconds(*words):
    started = time.perf_counter()
    subprocess.run([sys.executable, *words], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def main():
    for command in COMMANDS:
        pairs = [
            (seconds("-c", "import numpy"), seconds("-m", "cardprob", *command.split()))
            for _ in range(RUNS)
        ]
        numpy, ours = map(min, zip(*pairs, strict=True))
        print(f"{command:20}{1000 * ours:4.0f} ms, {ours / numpy:.2f} times `import numpy`")


if __name__ == "__main__":
    main()
