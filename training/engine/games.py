"""Plays deals out with the network in every seat, and keeps what each decision can teach."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from cardprob.preferans.engine.network.menu import Floats, Menu
from cardprob.preferans.engine.network.observation import Observation, observe, stakes
from cardprob.preferans.engine.network.policy import Manner, chances, drawn
from cardprob.preferans.rules.tables import NONE, PLAYERS, Phase, Small, Tables
from training.engine.models import DEVICE, Player, secrets

_ROUND_SIZE = 32

Array = NDArray[Any]
Judge = Callable[[Observation, Small], Floats]  # Each slot's worth, given who decides.


class Decisions(NamedTuple):
    """Every decision that had a choice, deal after deal. Players are counted from first hand."""

    deal: Array
    suits: Array  # What the player saw, and then the critic's secrets.
    patterns: Array
    true_patterns: Array
    whole: Array
    turn: Array
    decider: Array
    stake: Array
    chances: Array  # With which each slot was drawn.
    careful: Array  # The chances of a player who makes no mistakes on purpose.
    slot: Array
    counts: Array  # False where the deal favoured another player, and so could mislead him.
    nets: Array  # At the end of the deal, by player.
    tricks: Array

    @classmethod
    def joined(cls, lots: Sequence["Decisions"]) -> "Decisions":
        return cls(*map(np.concatenate, zip(*lots, strict=True)))

    def only(self, rows: Array | slice) -> "Decisions":
        return Decisions(*(array[rows] for array in self))


def judge_of(player: Player) -> Judge:
    @torch.inference_mode()
    def judge(seen: Observation, _deciders: Small) -> Floats:
        # PyTorch makes new code for each size of batch, so the sizes are rounded up.
        count = len(seen.whole)
        rows = np.arange(-(-count // _ROUND_SIZE) * _ROUND_SIZE) % count
        opinion = player(*(torch.from_numpy(array[rows]).to(DEVICE) for array in seen))
        return np.asarray(opinion.worths[:count].cpu())

    return judge


def self_play(
    tables: Tables,
    favoured: Small,
    judge: Judge,
    manners: tuple[Manner, Manner],
    rng: np.random.Generator,
) -> Decisions:
    """Plays the tables out in the first manner. The second is the one whose worth is learned."""
    steps = []
    while not (tables.phase == Phase.OVER).all():
        menu = Menu(tables)
        slots, options = menu.priors.argmax(axis=1), np.count_nonzero(menu.priors, axis=1)
        if (rows := np.flatnonzero(options > 1)).size:
            thinking = tables[rows]
            its_menu = menu[rows]
            seen, hidden = observe(thinking, its_menu), secrets(thinking, its_menu)
            worths = judge(seen, decider := thinking.decider)
            policies = [chances(worths, its_menu.priors, manner) for manner in manners]
            slots[rows] = drawn(policies[0], rng.random(len(rows)))
            suits = np.concatenate([seen.suits, hidden.suits], axis=2)
            declares = (thinking.phase > Phase.CALL) & (favoured[rows] == thinking.declarer)
            counts = (favoured[rows] == NONE) | (favoured[rows] == decider) | declares
            inputs = suits, seen.patterns, hidden.patterns, seen.whole
            facts = thinking.turn, decider, stakes(thinking), *policies, slots[rows], counts
            steps.append((rows, *inputs, *facts))
        tables.play(np.where(options, menu.moves(slots, rng.random(len(tables))), NONE))

    order = np.argsort(np.concatenate([step[0] for step in steps]), kind="stable")
    columns = [np.concatenate(column)[order] for column in zip(*steps, strict=True)]
    deals, turns = columns[0], columns[5]
    taker = np.where(tables.declarer[deals] == NONE, turns, tables.declarer[deals])
    tricks = np.where(tables.count[deals] > 0, tables.tricks[deals, taker], NONE)
    return Decisions(*columns, tables.nets()[deals, :PLAYERS].astype(np.float32), tricks)
