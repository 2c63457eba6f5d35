"""Solves deals, fits the networks, and writes the estimator's weights into the package."""

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from cardprob.preferans.solver.estimator import network
from training.estimator.export import export
from training.estimator.fitting import Network
from training.estimator.generations import all_labels, fitted_scout
from training.estimator.inputs import as_seen, seen_rows
from training.estimator.plans import joined, plans_of_a_hand, plans_of_a_risky_misere
from training.estimator.teacher import fitted_teacher, lessons

_ROOT = Path(__file__).parents[2]
_HANDS, _MISERES, _PLANS_A_HAND = 150_000, 40_000, 8  # That the teacher is asked about.
_WIDTHS, _STEPS, _DECAY = (128, 96, 48, 48), 50_000, 0.02


def main() -> None:
    parser = ArgumentParser("python build.py train estimator", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1, help="processes; each takes about 2 GB")
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.jobs) as executor:
        labels = all_labels(arguments.seed, _ROOT / ".cache" / "labels", executor)

    print(f"Fitting the teacher to {labels.tricks.size:,} solved deals.", flush=True)
    rng = np.random.default_rng(arguments.seed)
    teacher, scout = fitted_teacher(labels, rng), fitted_scout(labels, arguments.seed)

    print(f"Asking it about {_HANDS + _MISERES:,} hands.", flush=True)
    picks = [plans_of_a_hand] * _HANDS + [plans_of_a_risky_misere] * _MISERES
    plans = joined([pick(rng, scout, _PLANS_A_HAND) for pick in picks])
    taught = lessons(teacher, plans, rng)

    print("Fitting the estimator.", flush=True)
    estimator = Network(as_seen(), _WIDTHS, rng).fit(seen_rows(plans), taught, _STEPS, _DECAY)
    file = Path(network.__file__).with_name(network.WEIGHTS_FILE)
    export(estimator, file, rng)
    print(f"Wrote {file.relative_to(_ROOT)}: {file.stat().st_size:,} bytes.")


if __name__ == "__main__":
    main()
