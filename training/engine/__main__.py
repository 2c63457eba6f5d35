"""Trains the engine's network by self-play, and writes its weights into the package."""

from argparse import ArgumentParser
from pathlib import Path
from time import monotonic

import numpy as np
import torch

from cardprob.preferans.engine import network
from training.engine.learner import Learner
from training.engine.losses import Losses

_ROOT = Path(__file__).parents[2]
_SAVE_EVERY = 60  # Seconds.
_SLOWING, _LAST_PACE = 0.5, 0.02  # Over this last share of the deals, the rates fall to that.


def main() -> None:
    parser = ArgumentParser("python build.py train engine", description=__doc__)
    parser.add_argument("--deals", type=int, default=4_000_000, help="in all, with earlier runs")
    parser.add_argument("--checkpoint", type=Path, default=_ROOT / ".cache" / "engine.pt")
    parser.add_argument("--weights", type=Path, default=Path(*network.__path__) / "weights.npz")
    parser.add_argument(
        "--after", type=int, metavar="N", help="go on from the weights, which have seen N deals"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)

    learner, saved, found = Learner(arguments.seed), monotonic(), []
    if arguments.checkpoint.exists():
        learner.load(arguments.checkpoint)
    elif arguments.after:
        learner.adopt(arguments.weights, arguments.after)
    while (left := 1 - learner.deals / arguments.deals) > 0:
        found.append(learner.learn(pace=min(1, left / _SLOWING + _LAST_PACE)))
        if monotonic() > saved + _SAVE_EVERY or learner.deals >= arguments.deals:
            learner.save(arguments.checkpoint)
            learner.export(arguments.weights)
            means = zip(Losses._fields, np.mean(found, axis=0), strict=True)
            print(f"{learner.deals:,} deals:", *(f"{n} {x:.4f}" for n, x in means), flush=True)
            saved, found = monotonic(), []


if __name__ == "__main__":
    main()
