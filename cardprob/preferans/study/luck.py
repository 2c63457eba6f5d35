"""What the cards of a deal were worth: the whists that the network gets with them in every seat."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from cardprob.core.estimates import Z95, Estimate
from cardprob.core.workers import Steps
from cardprob.preferans.engine.history import dealt_as
from cardprob.preferans.engine.playouts import play_out
from cardprob.preferans.rules.state import State
from cardprob.preferans.rules.tables import Tables

_PLAYOUTS = 16


def shows_every_card(deal: State) -> bool:
    return None not in (*deal.hands, *deal.talon)


@dataclass(frozen=True)
class Valuing:
    """A part: deals under the same rules, played again from the first call.

    It gives their worth by deal and seat, with the dealer of four. What was really done with the
    cards makes no difference to it.
    """

    deals: Sequence[State]

    def steps(self) -> Steps[list[tuple[Estimate, ...]]]:
        rows = np.arange(len(self.deals)).repeat(_PLAYOUTS)
        tables = Tables.joined([*map(dealt_as, self.deals)])[rows]
        tables.lies_open[:] = False
        rng = np.random.default_rng(0)
        yield from play_out(tables, np.arange(len(rows)), rng, judges_miseres=True)
        nets = tables.nets().reshape(len(self.deals), _PLAYOUTS, -1)
        means, margins = nets.mean(axis=1), Z95 * nets.std(axis=1, ddof=1) / sqrt(_PLAYOUTS)
        ends = means.tolist(), (means - margins).tolist(), (means + margins).tolist()
        return [tuple(map(Estimate, *deal)) for deal in zip(*ends, strict=True)]
