"""Plays deals out with the network in every seat, and keeps what each decision can teach."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from cardprob.preferans.engine.catchers import JUDGED, end_miseres, fresh_miseres, judged_chances
from cardprob.preferans.engine.network.menu import Floats, Menu
from cardprob.preferans.engine.network.observation import (
    Observation,
    from_his_place,
    interests,
    observe,
    stakes,
)
from cardprob.preferans.engine.network.policy import Manner, chances, drawn
from cardprob.preferans.rules.tables import NONE, PLAYERS, Phase, Small, Tables
from training.engine.exploring import explored
from training.engine.models import DEVICE, Player, secrets

_ROUND_SIZE = 32
_LEAST_BELIEF = 0.1

Array = NDArray[Any]
Judge = Callable[[Observation, Small], Floats]  # Each slot's worth, given who decides.


class Style(NamedTuple):
    """How the deals are played. The critic learns the worth of careful play all the same."""

    human: Manner
    careful: Manner
    exploring: float


class Decisions(NamedTuple):
    """Every decision that had a choice, deal after deal. Players are counted from first hand."""

    deal: Array
    decider: Array
    suits: Array  # What the player saw, and then the critic's secrets.
    patterns: Array
    true_patterns: Array
    whole: Array
    turn: Array
    interests: Array  # How much each player's net counts, from the one on turn.
    stake: Array
    chances: Array  # With which each slot was drawn.
    careful: Array  # The chances of a player who makes no mistakes on purpose.
    slot: Array
    weight: Array  # Low where a favoured hand or a trial of another player could mislead him.
    nets: Array  # At the end of the deal, by player.
    is_judged: Array  # It ends a misère's discard, and `nets` are the estimator's.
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
    tables: Tables, favoured: Small, judge: Judge, style: Style, rng: np.random.Generator
) -> Decisions:
    """Plays the tables out."""
    steps, everyone = [], np.arange(PLAYERS)
    believable = np.ones((len(tables), PLAYERS), dtype=np.float32)  # The deal, to each player.
    judged = np.full((len(tables), PLAYERS), np.nan, dtype=np.float32)
    while not (tables.phase == Phase.OVER).all():
        fresh = fresh_miseres(tables)
        if (fresh := fresh[rng.random(len(fresh)) < JUDGED]).size:
            judged[fresh] = _judged_nets(tables[fresh])
        menu = Menu(tables)
        slots, options = menu.priors.argmax(axis=1), np.count_nonzero(menu.priors, axis=1)
        if (rows := np.flatnonzero(options > 1)).size:
            thinking, its_menu = tables[rows], menu[rows]
            seen, hidden = observe(thinking, its_menu), secrets(thinking, its_menu)
            worths = judge(seen, decider := thinking.decider)
            human, careful = (chances(worths, its_menu.priors, manner) for manner in style[:2])
            tried = explored(thinking, human, its_menu.priors, style.exploring)
            slots[rows] = drawn(tried, rng.random(len(rows)))

            declares = (thinking.phase > Phase.CALL) & (favoured[rows] == thinking.declarer)
            is_fair = (favoured[rows] == NONE) | (favoured[rows] == decider) | declares
            suits = np.concatenate([seen.suits, hidden.suits], axis=2)
            inputs = suits, seen.patterns, hidden.patterns, seen.whole
            sides = from_his_place(thinking, interests(thinking, decider)).T
            facts = thinking.turn, sides, stakes(thinking), tried, careful, slots[rows]
            last_discard = (thinking.phase == Phase.DISCARD) & (thinking.discard > 0)
            weights = is_fair * believable[rows, decider]
            steps.append((rows, decider, *inputs, *facts, weights, last_discard))

            made = np.arange(len(rows)), slots[rows]
            odds = np.clip(human[made] / tried[made], _LEAST_BELIEF, 1)
            odds[thinking.phase == Phase.OPENING] = 1  # A habit says nothing of the cards.
            believable[rows] *= np.where(everyone == decider[:, None], 1, odds[:, None])
        tables.play(np.where(options, menu.moves(slots, rng.random(len(tables))), NONE))

    order = np.argsort(np.concatenate([step[0] for step in steps]), kind="stable")
    *columns, last_discard = (np.concatenate(column)[order] for column in zip(*steps, strict=True))
    deals, turns = columns[0], columns[Decisions._fields.index("turn")]
    taker = np.where(tables.declarer[deals] == NONE, turns, tables.declarer[deals])
    tricks = np.where(tables.count[deals] > 0, tables.tricks[deals, taker], NONE)
    is_judged = last_discard & ~np.isnan(judged[deals, 0])
    nets = np.where(is_judged[:, None], judged[deals], tables.nets()[deals, :PLAYERS])
    return Decisions._make([*columns, nets.astype(np.float32), is_judged, tricks])


def _judged_nets(miseres: Tables) -> Array:
    """By table and player: the mean whists, by the estimator. The misère is played all the same."""
    chances, rows = judged_chances(miseres), np.arange(len(miseres))
    ends = miseres[rows.repeat(chances.shape[1])]
    end_miseres(ends, np.arange(len(ends)), np.tile(np.arange(chances.shape[1]), len(rows)))
    nets = ends.nets()[:, :PLAYERS].reshape(*chances.shape, PLAYERS)
    return np.asarray((chances[..., None] * nets).sum(axis=1))
