"""The networks while they learn, with all that is needed to stop and go on later."""

from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import torch

from cardprob.preferans.engine.network.policy import CAREFUL, HUMAN
from training.engine.dealing import practice_deals, some_rules
from training.engine.games import Decisions, Style, judge_of, self_play
from training.engine.lessons import Lessons
from training.engine.losses import losses
from training.engine.models import DEVICE, Critic, Player, Shape
from training.engine.muon import Muon
from training.engine.teacher import Teacher

PLAYER, CRITIC = Shape(96, 160, 3), Shape(96, 160, 3)

_HOUSES_A_ROUND, _DEALS_A_HOUSE, _BATCH = 4, 1024, 4096  # The batch is in decisions.
_RATE, _MATRIX_RATE, _TABLE_RATE = 1e-3, 2e-3, 1e-2
_WARM_UP, _COOLING = 20_000, 600_000  # Deals.
_LISTENING = 40_000  # Deals. A new critic learns for so long before it teaches a trained player.
_EXPLORING = 0.35  # At first. It falls to under a third of that.
_AVERAGED = 0.95  # Of the weights that are shipped, the part that each round keeps.


class Learner:
    def __init__(self, seed: int) -> None:
        torch.manual_seed(seed)
        self.deals, self._seed = 0, seed
        self._teaches_from = 0
        self.player, self.critic = Player(PLAYER).to(DEVICE), Critic(CRITIC).to(DEVICE)
        self.average = deepcopy(self.player)
        named = [*self.player.named_parameters(), *self.critic.named_parameters()]
        tables = [weights for name, weights in named if "table" in name]
        rest = [(name, weights) for name, weights in named if "table" not in name]
        matrices = [weights for name, weights in rest if weights.ndim == 2 and "head" not in name]
        others = [weights for name, weights in rest if weights.ndim == 1 or "head" in name]
        groups = [{"params": tables, "lr": _TABLE_RATE}, {"params": others}]
        self._optimisers = [
            Muon(matrices, _MATRIX_RATE, 0.02),
            torch.optim.AdamW(groups, _RATE, (0.9, 0.99), weight_decay=0.02, fused=True),
        ]
        self._rates = [group["lr"] for each in self._optimisers for group in each.param_groups]

    def learn(self, pace: float, teacher: Teacher | None) -> list[float]:
        """One round of play and learning, at this share of the full rates. Gives mean losses."""
        groups = (group for each in self._optimisers for group in each.param_groups)
        for group, rate in zip(groups, self._rates, strict=True):
            group["lr"] = rate * pace * min(1, (self.deals + 1000) / _WARM_UP)
        if teacher:
            teacher.prepare(self._shipped(), (self._seed, self.deals))
        played = self._played()
        starts = range(0, len(played.deal) - _BATCH, _BATCH)
        batches = (played.only(slice(start, start + _BATCH)) for start in starts)
        found = [self._step(batch, teacher.lessons() if teacher else None) for batch in batches]
        with torch.no_grad():
            for mean, now in zip(self.average.parameters(), self.player.parameters(), strict=True):
                mean.lerp_(now, 1 - _AVERAGED)
        return [*np.mean(found, axis=0)]

    def export(self, file: Path) -> None:
        """Writes the averaged player, as the package reads it."""
        np.savez_compressed(unfinished := file.with_suffix(".part.npz"), **self._shipped())
        unfinished.replace(file)

    def adopt(self, file: Path, deals: int) -> None:
        """Goes on from exported weights. They have no critic, so it starts as the player's copy."""
        arrays, critic = np.load(file), self.critic.state_dict()
        names = self.player.state_dict()
        weights = {n: torch.from_numpy(arrays[n.removeprefix("linears.")]) for n in names}
        for network in (self.player, self.average):
            network.load_state_dict(weights)
        for name, each in weights.items():
            if "head" not in name and "table" not in name:
                critic[name][..., : each.shape[-1]] = each
        self.deals, self._teaches_from = deals, deals + _LISTENING

    def save(self, file: Path) -> None:
        states = [part.state_dict() for part in self._parts]
        torch.save((self.deals, states), unfinished := file.with_suffix(".part"))
        unfinished.replace(file)

    def load(self, file: Path) -> None:
        self.deals, states = torch.load(file, map_location=DEVICE)
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(state)

    @property
    def _parts(self) -> list[torch.nn.Module | torch.optim.Optimizer]:
        return [self.player, self.critic, self.average, *self._optimisers]

    def _shipped(self) -> dict[str, Any]:
        named = self.average.state_dict().items()
        return {name.removeprefix("linears."): each.half().cpu().numpy() for name, each in named}

    def _played(self) -> Decisions:
        """Fresh deals under several rules, in a random order."""
        rng = np.random.default_rng([self._seed, self.deals])
        heat = 1 + 3 * max(0, 1 - self.deals / _COOLING)  # A beginner must try more.
        human, careful = ([(share, heat * t) for share, t in each] for each in (HUMAN, CAREFUL))
        exploring = _EXPLORING * max(0.3, 1 - self.deals / (4 * _COOLING))
        numbers, lots = rng.permutation(_HOUSES_A_ROUND * _DEALS_A_HOUSE), []
        for own in np.split(numbers, _HOUSES_A_ROUND):
            lot = self._practised(len(own), Style(human, careful, exploring), rng)
            lots.append(lot._replace(deal=own[lot.deal]))
        self.deals += len(numbers)
        played = Decisions.joined(lots)
        return played.only(np.argsort(played.deal, kind="stable"))

    def _practised(self, deals: int, style: Style, rng: np.random.Generator) -> Decisions:
        tables, favoured = practice_deals(some_rules(rng), deals, rng)
        return self_play(tables, favoured, judge_of(self.player), style, rng)

    def _step(self, batch: Decisions, lessons: Lessons | None) -> list[float]:
        found = losses(self.player, self.critic, batch, lessons)
        (found.total if self.deals > self._teaches_from else found.critic).backward()
        for network in (self.player, self.critic):
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1, foreach=True)
        for optimiser in self._optimisers:
            optimiser.step()
            optimiser.zero_grad()
        return [loss.item() for loss in found]
