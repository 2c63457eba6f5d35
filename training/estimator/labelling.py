"""Has the solver play some plans in random layouts."""

import gc
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.pack import RANKS, SUITS, TRICKS
from cardprob.preferans.solver.estimator.suits import MISERE_ROLE, PATTERNS, TRUMP_ROLE, Integers
from cardprob.preferans.solver.lines import LEADER
from cardprob.preferans.solver.search import Play, Solver
from cardprob.preferans.solver.search.owners import HIDDEN
from training.estimator.inputs import MISSING, PATTERN_TEXTS
from training.estimator.plans import Plans, Scout, joined, plans_of_a_hand, plans_of_a_risky_misere

# A hand's plans meet the same layouts, whose proofs they share.
_PLANS, _MISERE_PLANS, _LAYOUTS = 8, 4, 2


class Labels(NamedTuple):
    """For each plan: its rows and seat, a few layouts, and the tricks that it took in them."""

    rows: Integers
    seats: Integers
    layouts: Integers  # A bit for each hidden card, from the top of the spades: set if left's.
    tricks: NDArray[np.int8]

    @property
    def plans(self) -> Plans:
        return Plans(self.rows, self.seats)


def label(hands: int, scout: Scout | None, seed: tuple[int, ...], *, miseres: bool) -> Labels:
    rng = np.random.default_rng(seed)
    pick, count = (plans_of_a_risky_misere, _MISERE_PLANS) if miseres else (plans_of_a_hand, _PLANS)
    return joined([_label_one(rng, pick(rng, scout, count)) for _ in range(hands)])


def _label_one(rng: np.random.Generator, plans: Plans) -> Labels:
    rows, seats = plans
    layouts = [rng.permutation(list("LR" * TRICKS)) for _ in range(_LAYOUTS)]
    tricks = [[_solve(plan, Seat(seats[0]), layout) for layout in layouts] for plan in rows]
    numbers = (np.array(layouts) == "L") @ (1 << np.arange(2 * TRICKS, dtype=np.int32))[::-1]
    return Labels(rows, seats, np.tile(numbers, (len(rows), 1)), np.array(tricks, dtype=np.int8))


def _solve(rows: Integers, seat: Seat, owners: NDArray[np.str_]) -> int:
    roles, patterns = np.divmod(rows, PATTERNS)
    layout = ["".join(suit) for suit in np.split(owners, MISSING[patterns].cumsum()[:-1])]
    # With trumps first and the rest by length, more hands meet in the same proofs.
    order = sorted(range(len(SUITS)), key=lambda s: (roles[s] != TRUMP_ROLE, len(layout[s])))
    suits, misere = tuple(PATTERN_TEXTS[patterns[suit]] for suit in order), MISERE_ROLE in roles
    play = Play(suits, 0 if TRUMP_ROLE in roles else None, misere, LEADER[seat])
    return _solver().tricks(play, [layout[suit] for suit in order], 1 if misere else 7, 0, TRICKS)


@cache
def _solver() -> Solver:
    """One for every hand, since each suit is a remnant of its pattern. It grows to about 2 GB."""
    gc.disable()  # It makes no cycles, and walking its tables would take most of the time.
    return Solver([(HIDDEN + "D") * len(RANKS)] * len(SUITS), most_proofs=3_000_000)
