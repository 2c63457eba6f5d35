"""Labels come in generations. Each is picked by a small scout that has learned from the earlier."""

from concurrent.futures import Executor
from pathlib import Path

import numpy as np

from training.fitting import Labels, Network, fit, joined
from training.labelling import label

_HANDS_A_FILE = 500
GENERATIONS = (2, 10, 28, 80)  # Files in each.
_SCOUT_WIDTHS, _SCOUT_STEPS_A_FILE = (96, 48, 32), 120


def all_labels(seed: int, folder: Path, executor: Executor) -> Labels:
    """Files that are already in `folder` are not made again, so a run can be resumed."""
    folder.mkdir(parents=True, exist_ok=True)
    done: list[Labels] = []
    for generation, count in enumerate(GENERATIONS):
        seeds = [(seed, generation, number) for number in range(count)]
        files = {each: folder / ("-".join(map(str, each)) + ".npz") for each in seeds}
        missing = [each for each in seeds if not files[each].exists()]
        scout = _scout(done, seed) if missing else None
        runs = [executor.submit(label, _HANDS_A_FILE, scout, each) for each in missing]
        for each, run in zip(missing, runs, strict=True):
            np.savez_compressed(files[each], **run.result()._asdict())
            print(f"Generation {generation}: file {each[-1] + 1} of {count}.", flush=True)
        done += [Labels(**np.load(file)) for file in files.values()]
    return joined(done)


def _scout(done: list[Labels], seed: int) -> Network | None:
    steps = _SCOUT_STEPS_A_FILE * len(done)
    return fit(joined(done), _SCOUT_WIDTHS, max(steps, 600), seed) if done else None
