"""A network that sees all three hands. It passes what it has learned on to the estimator.

One solved layout says little of a plan's chances, since it is mostly luck. The teacher sees the
luck, so it learns more from each; and it can be asked of any number of layouts.
"""

from itertools import combinations

import numpy as np

from cardprob.preferans.rules.pack import TRICKS
from cardprob.preferans.solver.estimator.network import OUTCOMES
from training.estimator.fitting import Network, certainties
from training.estimator.inputs import as_placed, placed_rows
from training.estimator.labelling import Labels
from training.estimator.plans import Floats, Plans

_WIDTHS, _STEPS, _DECAY = (128, 128, 96, 64), 24_000, 0.1
_LAYOUTS, _PLANS_AT_ONCE = 32, 2048


def fitted_teacher(labels: Labels, rng: np.random.Generator) -> Network:
    cases = np.vstack([placed_rows(labels.plans, layouts) for layouts in labels.layouts.T])
    solved = certainties(labels.tricks.T.ravel())
    return Network(as_placed(), _WIDTHS, rng).fit(cases, solved, _STEPS, _DECAY)


def lessons(teacher: Network, plans: Plans, rng: np.random.Generator) -> Floats:
    """The plans' chances, by the teacher's mean over some random layouts."""
    lefts = combinations(range(2 * TRICKS), TRICKS)
    layouts = np.array([sum(1 << card for card in left) for left in lefts], dtype=np.int32)
    chances = np.zeros((len(plans.rows), OUTCOMES), dtype=np.float32)
    for start in range(0, len(chances), _PLANS_AT_ONCE):
        span = slice(start, start + _PLANS_AT_ONCE)
        some = Plans(plans.rows[span], plans.seats[span])
        for drawn in rng.choice(layouts, (_LAYOUTS, len(some.rows))):
            chances[span] += teacher.chances(placed_rows(some, drawn)) / _LAYOUTS
    return chances
