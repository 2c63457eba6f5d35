"""Plays deals to their end, with the network in every seat. Each seat sees only its own view."""

import numpy as np
from numpy.typing import NDArray

from cardprob.core.workers import Steps
from cardprob.preferans.engine.catchers import JUDGED, end_miseres, fresh_miseres, judged_chances
from cardprob.preferans.engine.network.menu import Menu
from cardprob.preferans.engine.network.observation import observe
from cardprob.preferans.engine.network.policy import CAREFUL, chances, drawn
from cardprob.preferans.engine.network.weights import trained
from cardprob.preferans.rules.tables import NONE, Phase, Tables


def play_out(
    tables: Tables, deals: NDArray[np.intp], rng: np.random.Generator, *, judges_miseres: bool
) -> Steps[None]:
    """`deals` numbers each table's deal. Tables of one deal draw the same lots, so luck cancels."""
    is_judged, fates = rng.random((2, deals.max() + 1))[:, deals]
    is_judged = is_judged < JUDGED * judges_miseres
    while (tables.phase != Phase.OVER).any():
        if (rows := (fresh := fresh_miseres(tables))[is_judged[fresh]]).size:
            end_miseres(tables, rows, drawn(judged_chances(tables[rows]), fates[rows]))
        menu, lots = Menu(tables), rng.random((2, deals.max() + 1))[:, deals]
        slots = menu.priors.argmax(axis=1)
        if (rows := menu.with_a_choice()).size:
            thinking = menu[rows]
            worths = trained()(observe(tables[rows], thinking)).worths
            slots[rows] = drawn(chances(worths, thinking.priors, CAREFUL), lots[0, rows])
        tables.play(np.where(tables.phase == Phase.OVER, NONE, menu.moves(slots, lots[1])))
        yield None
