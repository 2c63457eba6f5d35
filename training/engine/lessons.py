"""Open play as the solver values it. Self-play alone is slow to find a line of several tricks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.engine.network.menu import SLOTS, Floats, Menu, Numbers
from cardprob.preferans.engine.network.observation import Bits, interests, observe, stakes
from cardprob.preferans.engine.network.policy import HUMAN, chances, drawn
from cardprob.preferans.engine.network.weights import Network
from cardprob.preferans.rules.contracts import BIDS, Seat
from cardprob.preferans.rules.masks import cards_in
from cardprob.preferans.rules.pack import PACK, TRICKS
from cardprob.preferans.rules.play import Position
from cardprob.preferans.rules.tables import MISERE_BID, NONE, OPEN, PLAYERS, Phase, Tables
from cardprob.preferans.solver.lines import LEADER
from cardprob.preferans.solver.open_play import OpenPlay
from training.engine.dealing import practice_deals, some_rules

_DEALT, _CONTRACTS, _MISERES = 1536, 160, 96  # The last two are the most that are solved.


class Lessons(NamedTuple):
    """What the player on turn saw, and each slot's worth in stakes: NaN for a slot not open."""

    suits: Bits
    patterns: NDArray[np.int16]
    whole: Bits
    worths: Floats

    @classmethod
    def joined(cls, lots: Sequence["Lessons"]) -> "Lessons":
        return cls._make(map(np.concatenate, zip(*lots, strict=True)))

    def only(self, rows: NDArray[np.integer] | slice) -> "Lessons":
        return Lessons._make(array[rows] for array in self)


def solved_lessons(
    weights: Mapping[str, Floats], seed: Sequence[int], dealt: int = _DEALT
) -> Lessons | None:
    """The network bids fresh deals and plays them open, and the solver values all its choices."""
    network, rng = Network(weights), np.random.default_rng(seed)
    if not len(tables := _opened(network, dealt, rng)):
        return None
    plays, lots = [open_play(tables, row) for row in range(len(tables))], []
    while tables.phase[0] != Phase.OVER:
        if (rows := Menu(tables).with_a_choice()).size:
            lots.append(lessons_at(tables[rows], [plays[row] for row in rows]))
        tables.play(moves := _moves(network, tables, rng))
        plays = [play.after(PACK[move]) for play, move in zip(plays, moves, strict=True)]
    return Lessons.joined(lots)


def _opened(network: Network, dealt: int, rng: np.random.Generator) -> Tables:
    """Deals that wait for their first card, with the defence open."""
    tables, _ = practice_deals(some_rules(rng), dealt, rng)
    while (rows := np.flatnonzero(tables.phase < Phase.PLAY)).size:
        moves = np.full(len(tables), NONE)
        moves[rows] = _moves(network, tables[rows], rng)
        tables.play(np.where(tables.phase == Phase.OPENING, OPEN, moves))
    rows = rng.permutation(np.flatnonzero(tables.lies_open & (tables.phase == Phase.PLAY)))
    is_misere = tables.contract[rows] == MISERE_BID
    return tables[np.append(rows[is_misere][:_MISERES], rows[~is_misere][:_CONTRACTS])]


def _moves(network: Network, tables: Tables, rng: np.random.Generator) -> Numbers:
    menu, lots = Menu(tables), rng.random((2, len(tables)))
    worths = network(observe(tables, menu)).worths
    return menu.moves(drawn(chances(worths, menu.priors, HUMAN), lots[0]), lots[1])


def open_play(tables: Tables, row: int) -> OpenPlay:
    declarer, contract = int(tables.declarer[row]), int(tables.contract[row])
    hands = [cards_in(mask) for mask in np.roll(tables.hands[row], -declarer).tolist()]
    position = Position.dealt(hands, BIDS[contract].game.trump, LEADER[Seat(declarer + 1)])
    return OpenPlay.of(position, misere=contract == MISERE_BID)


def lessons_at(tables: Tables, plays: Sequence[OpenPlay]) -> Lessons:
    menu, found = Menu(tables), []
    slots, legal = menu.slot_of_each_move(), tables.legal()
    for row, play in enumerate(plays):
        tricks = BIDS[tables.contract[row]].level
        for slot, move in {slots[row, m]: m for m in np.flatnonzero(legal[row])}.items():
            tricks = play.tricks(tricks, PACK[move])
            found.append((row, slot, tricks))
    rows, tried, taken = np.transpose(found)
    worths = np.full((len(tables), SLOTS), np.nan, dtype=np.float32)
    worths[rows, tried] = _worths(tables[rows], taken)
    return Lessons(*observe(tables, menu), worths)


def _worths(tables: Tables, tricks: Numbers) -> Floats:
    """To the one who decides, if declarer ends with these tricks."""
    rows, decider = np.arange(len(tables)), tables.decider
    defender = np.where(decider == tables.declarer, (decider + 1) % PLAYERS, decider)
    tables.tricks[:] = 0
    tables.tricks[rows, tables.declarer], tables.tricks[rows, defender] = tricks, TRICKS - tricks
    whists = (tables.nets()[:, :PLAYERS] * interests(tables, decider)).sum(axis=1)
    return np.asarray(whists / stakes(tables), dtype=np.float32)
