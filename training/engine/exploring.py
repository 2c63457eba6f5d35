"""Acts before the play that are tried on purpose.

A network that makes only what it already likes never learns an eight, no trump or a misère.
"""

import numpy as np

from cardprob.preferans.engine.network.menu import SLOT_OF_MOVE, SLOTS, Floats
from cardprob.preferans.engine.network.observation import from_his_place
from cardprob.preferans.rules.contracts import BIDS, MISERE, Contract, Game
from cardprob.preferans.rules.tables import FIRST_BID, MISERE_BID, Phase, Tables
from training.engine.dealing import holes

_MOST_HOLES = 4.2  # About one hand in eight is so near to a misère.
_OTHER_WORDS = 0.4  # Calls and whists are tried this much less often than contracts.
_BY_HABIT = 0.6  # People choose open or closed play by habit, so both must be practised often.


def _nearness(liked: Contract, other: Contract) -> float:
    if MISERE in (liked, other):
        return 0
    if other.game is liked.game:
        return {1: 4, 2: 1, -1: 1}.get(other.level - liked.level, 0)
    if other.level != liked.level:
        return 0
    return 2 if other.game is Game.NO_TRUMP else 0.3


_BID_SLOTS = SLOT_OF_MOVE[FIRST_BID : FIRST_BID + len(BIDS)]
_NEAR = np.zeros((SLOTS, SLOTS), dtype=np.float32)
_NEAR[np.ix_(_BID_SLOTS, _BID_SLOTS)] = [[_nearness(a, b) for b in BIDS] for a in BIDS]


def explored(tables: Tables, chances: Floats, priors: Floats, share: float) -> Floats:
    """The chances of each slot, with about this share given to the acts that are worth a try."""
    if not (
        rows := np.flatnonzero((tables.phase < Phase.PLAY) & (tables.phase != Phase.DISCARD))
    ).size:
        return chances
    phase, misere = tables.phase[rows], _BID_SLOTS[MISERE_BID]
    near = _NEAR[chances[rows].argmax(axis=1)] + 0.01
    tries = priors[rows] * np.where((phase == Phase.CONTRACT)[:, None], near, 1)
    is_low = holes(from_his_place(tables, tables.hands)[0, rows]) < _MOST_HOLES
    tries[:, misere] *= np.where(phase == Phase.CALL, 20 * is_low, 1)
    shares = share * np.where(phase == Phase.CONTRACT, 1, _OTHER_WORDS)
    shares[phase == Phase.OPENING] = _BY_HABIT
    mixed = chances.copy()
    mixed[rows] += shares[:, None] * (tries / tries.sum(axis=1, keepdims=True) - chances[rows])
    return mixed
