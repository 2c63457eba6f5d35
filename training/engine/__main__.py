"""Trains the engine's network by self-play, and writes its weights into the package."""

from argparse import ArgumentParser, Namespace
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

import numpy as np

from cardprob.preferans.engine import network
from training.engine.teacher import Teacher

if TYPE_CHECKING:
    from training.engine.learner import Learner

_CACHE = Path(__file__).parents[2] / ".cache"
_SAVE_EVERY = 60  # Seconds.
_SLOWING, _LAST_PACE = 0.5, 0.02  # Over this last share of the deals, the rates fall to that.
_EXPLOITERS_PACE = 0.3  # It starts from trained weights, which the full rates would shake.


def main() -> None:
    arguments = _arguments()
    import torch  # Only now, so that `--help` works without it.

    from training.engine.exploiter import Exploiter
    from training.engine.learner import Learner

    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    learner = Learner(arguments.seed)
    arguments.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if arguments.checkpoint.exists():
        learner.load(arguments.checkpoint)
    elif arguments.after:
        learner.adopt(arguments.weights, arguments.after)

    if arguments.exploiter:
        deals = range(learner.deals, learner.deals + arguments.deals)
        _train(Exploiter(learner), None, deals, _EXPLOITERS_PACE, arguments.exploiter, None)
    else:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            teacher, deals = Teacher(process, arguments.seed), range(arguments.deals)
            _train(learner, teacher, deals, 1, arguments.weights, arguments.checkpoint)


def _arguments() -> Namespace:
    parser = ArgumentParser("python build.py train engine", description=__doc__)
    parser.add_argument("--deals", type=int, default=4_000_000, help="in all, with earlier runs")
    parser.add_argument(
        "--checkpoint", type=Path, default=_CACHE / "engine.pt", help="a run goes on from here"
    )
    parser.add_argument("--weights", type=Path, default=Path(*network.__path__) / "weights.npz")
    parser.add_argument(
        "--after", type=int, metavar="N", help="go on from the weights, which have seen N deals"
    )
    parser.add_argument(
        "--exploiter",
        type=Path,
        metavar="FILE",
        help="train a copy only to beat the network, for --deals more, and write it here",
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.exploiter and not (arguments.after or arguments.checkpoint.exists()):
        parser.error("An exploiter needs a trained network: give --checkpoint or --after.")
    return arguments


def _train(
    learner: "Learner",
    teacher: Teacher | None,
    deals: range,
    pace: float,
    weights: Path,
    checkpoint: Path | None,
) -> None:
    from training.engine.losses import Losses

    saved, found = monotonic(), []
    while (left := (deals.stop - learner.deals) / len(deals)) > 0:
        found.append(learner.learn(pace * min(1, left / _SLOWING + _LAST_PACE), teacher))
        if monotonic() > saved + _SAVE_EVERY or learner.deals >= deals.stop:
            if checkpoint:
                learner.save(checkpoint)
            learner.export(weights)
            means = zip(Losses._fields, np.mean(found, axis=0), strict=True)
            print(f"{learner.deals:,} deals:", *(f"{n} {x:.4f}" for n, x in means), flush=True)
            saved, found = monotonic(), []


if __name__ == "__main__":
    main()
