"""What the critic and the player learn from a batch of whole deals.

The critic learns each act's worth with all the cards seen, from the deals' ends by Retrace. The
player learns the same worths from his view alone, and so learns their mean over the hidden cards.
In open play he also learns the solver's worths.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from cardprob.preferans.engine.network.observation import HIDDEN_BITS
from cardprob.preferans.rules.pack import RANKS, SUITS
from cardprob.preferans.rules.tables import NONE, PLAYERS
from training.engine.games import Array, Decisions
from training.engine.lessons import Lessons
from training.engine.models import DEVICE, HOMES, Critic, Player

_TRACE = 0.75  # How much of a later surprise is believed at each earlier decision.
_VALUE, _HOMES, _TRICKS = 0.01, 0.05, 0.01  # The weights of the player's lesser lessons.
_WAVERING = 0.1  # Stakes: the temperature of his choice in a solved position.
_EVEN = 0.25  # There, this share of the errors' weight is spread evenly over the acts.


class Losses(NamedTuple):
    critic: Tensor
    worths: Tensor
    value: Tensor
    homes: Tensor
    tricks: Tensor
    solved: Tensor

    @property
    def total(self) -> Tensor:
        lesser = _VALUE * self.value + _HOMES * self.homes + _TRICKS * self.tricks
        return self.critic + self.worths + self.solved + lesser


def losses(player: Player, critic: Critic, batch: Decisions, lessons: Lessons | None) -> Losses:
    data = Decisions(*(torch.from_numpy(array).to(DEVICE) for array in batch))  # type: ignore[arg-type]
    rows = torch.arange(len(batch.deal), device=DEVICE)

    gains, values = critic(data.suits, data.true_patterns, data.whole)
    usual_gain = (data.careful[..., None] * gains).sum(dim=1)
    expected = values + gains[rows, data.slot] - usual_gain
    found = _surprises(batch, values.detach().cpu().numpy(), expected.detach().cpu().numpy())
    surprises = torch.from_numpy(found).to(DEVICE)
    critic_loss = (expected.detach() + surprises - expected).square().mean()

    own_gains = (gains.detach() * data.interests[:, None]).sum(dim=2)
    own_value, own_surprise = (
        (x * data.interests).sum(dim=1) for x in (values.detach(), surprises)
    )
    seen = player.linears["suits"].in_features
    # A decision of little weight is seldom shown to the player, which saves time.
    shown = torch.rand_like(data.weight) < data.weight
    data = Decisions(*(each[shown] for each in data))
    own_gains, own_value, own_surprise = own_gains[shown], own_value[shown], own_surprise[shown]
    opinion = player(data.suits[..., :seen], data.patterns, data.whole)
    # Each act counts as often as it is chosen. That of the critic's error which the deal revealed
    # is added to the act that was made, so the critic lessens the noise and brings little bias.
    errors = opinion.worths - own_gains
    errors = errors - (data.chances * errors).sum(dim=1, keepdim=True)
    corrections = 2 * own_surprise * errors[rows[: len(errors)], data.slot]
    worth_loss = ((data.chances * errors.square()).sum(dim=1) - corrections).mean()
    value_loss = (opinion.value - own_value - own_surprise).square().mean()

    homes = data.suits[..., seen : seen + HOMES * len(RANKS)].reshape(-1, len(SUITS), HOMES, 8)
    homes = homes * data.suits[:, :, None, HIDDEN_BITS]
    home_loss = -(opinion.homes.log_softmax(dim=2) * homes).sum() / homes.sum()
    trick_loss = functional.cross_entropy(
        opinion.tricks, torch.as_tensor(data.tricks).long(), ignore_index=NONE
    )
    solved_loss = _solved_loss(player, lessons) if lessons else torch.zeros_like(worth_loss)
    return Losses(critic_loss, worth_loss, value_loss, home_loss, trick_loss, solved_loss)


def _solved_loss(player: Player, lessons: Lessons) -> Tensor:
    """The error in the differences between the acts, and what his choice among them would lose.

    The error alone would spend the network on the size of blunders that it never makes.
    """
    *seen, solved = (torch.from_numpy(array).to(DEVICE) for array in lessons)
    is_open, solved, worths = ~solved.isnan(), solved.nan_to_num(), player(*seen).worths
    choice = (worths / _WAVERING).masked_fill(~is_open, -torch.inf).softmax(dim=1)
    shares = choice.detach().lerp(is_open / is_open.sum(dim=1, keepdim=True), _EVEN)
    errors = worths - solved
    errors = errors - (shares * errors).sum(dim=1, keepdim=True)
    best = solved.masked_fill(~is_open, -torch.inf).amax(dim=1, keepdim=True)
    return (shares * errors.square() + choice * (best - solved)).sum(dim=1).mean()


def _surprises(batch: Decisions, values: Array, expected: Array) -> Array:
    """By how much each act did better than the critic expected. All are as the critic counts."""
    rows, stake = np.arange(len(values)), batch.stake[:, None]
    places = (np.arange(PLAYERS) - batch.turn[:, None]) % PLAYERS
    values, expected = (np.take_along_axis(a, places, axis=1) * stake for a in (values, expected))
    is_last = (np.diff(batch.deal, append=NONE) != 0) | batch.is_judged
    surprises = np.where(is_last[:, None], batch.nets, np.roll(values, -1, axis=0)) - expected
    # What follows a careless act says less of the decisions before it.
    ratios = batch.careful[rows, batch.slot] / batch.chances[rows, batch.slot]
    traces = (_TRACE * np.roll(np.minimum(ratios, 1), -1) * ~is_last)[:, None]
    for span in (1, 2, 4, 8, 16):  # Each pass doubles the decisions that are summed.
        surprises = surprises + traces * np.roll(surprises, -span, axis=0)
        traces = traces * np.roll(traces, -span, axis=0)
    players = (np.arange(PLAYERS) + batch.turn[:, None]) % PLAYERS
    return np.asarray(np.take_along_axis(surprises, players, axis=1) / stake, dtype=np.float32)
