"""Solves deals, fits the network to them, and writes its weights into the package."""

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from cardprob.preferans.estimator import network
from training.export import export
from training.fitting import fit
from training.generations import all_labels

_ROOT = Path(__file__).parents[1]
_WIDTHS, _STEPS = (128, 96, 48), 16_000


def main() -> None:
    parser = ArgumentParser("python build.py train", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1, help="processes; each takes about 2 GB")
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.jobs) as executor:
        labels = all_labels(arguments.seed, _ROOT / ".cache" / "labels", executor)
    print(f"Fitting to {labels.tricks.size:,} solved deals.", flush=True)
    file = Path(network.__file__).with_name(network.WEIGHTS_FILE)
    export(fit(labels, _WIDTHS, _STEPS, arguments.seed), file, arguments.seed)
    print(f"Wrote {file.relative_to(_ROOT)}: {file.stat().st_size:,} bytes.")


if __name__ == "__main__":
    main()
