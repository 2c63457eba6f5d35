"""Labels come in generations. Each is picked by a small scout that has learned from the earlier."""

from concurrent.futures import Executor
from functools import partial
from pathlib import Path

import numpy as np

from training.estimator.fitting import Network, certainties
from training.estimator.inputs import as_seen, seen_rows
from training.estimator.labelling import Labels, label
from training.estimator.plans import Floats, Plans, Scout, joined

_HANDS_A_FILE = 500
GENERATIONS = (2, 10, 28, 16, 10, 6)  # Files in each. The last holds only misères.
_SCOUT_WIDTHS, _SCOUT_STEPS, _SCOUT_DECAY = (64, 48, 32), 4000, 0.1


def all_labels(seed: int, folder: Path, executor: Executor) -> Labels:
    """Files that are already in `folder` are not made again, so a run can be resumed."""
    folder.mkdir(parents=True, exist_ok=True)
    done: list[Labels] = []
    for generation, count in enumerate(GENERATIONS):
        seeds = [(seed, generation, number) for number in range(count)]
        files = {each: folder / ("-".join(map(str, each)) + ".npz") for each in seeds}
        missing = [each for each in seeds if not files[each].exists()]
        scout = fitted_scout(joined(done), seed) if missing and done else None
        work = partial(label, _HANDS_A_FILE, scout, miseres=generation == len(GENERATIONS) - 1)
        runs = [executor.submit(work, each) for each in missing]
        for each, run in zip(missing, runs, strict=True):
            np.savez_compressed(files[each], **run.result()._asdict())
            print(f"Generation {generation}: file {each[-1] + 1} of {count}.", flush=True)
        done += [Labels(**np.load(file)) for file in files.values()]
    return joined(done)


def fitted_scout(labels: Labels, seed: int) -> Scout:
    network = Network(as_seen(), _SCOUT_WIDTHS, np.random.default_rng(seed))
    solved = certainties(labels.tricks).mean(axis=1)
    return partial(_guess, network.fit(seen_rows(labels.plans), solved, _SCOUT_STEPS, _SCOUT_DECAY))


def _guess(network: Network, plans: Plans) -> Floats:
    return network.chances(seen_rows(plans))
