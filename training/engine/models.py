"""The two networks on PyTorch: the player, and a critic that sees all the cards."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from cardprob.preferans.engine.network.layers import Layers, forward
from cardprob.preferans.engine.network.menu import NO_TRUMP_SLOTS, SLOTS, SUIT_SLOTS, Menu
from cardprob.preferans.engine.network.observation import (
    Observation,
    from_his_place,
    observe,
    unary,
)
from cardprob.preferans.engine.network.ranks import (
    LENGTHS,
    PATTERNS,
    by_suit,
    from_the_bottom,
    from_the_top,
    pattern,
)
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.pack import RANKS, SUITS, TRICKS
from cardprob.preferans.rules.tables import PLAYERS, Tables
from training.engine.dealing import shuffled

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Half-width floats double the speed where the hardware has them, and halve it where it has not.
FLOAT = (
    torch.bfloat16
    if torch.cuda.is_available() or torch.cpu._is_avx512_bf16_supported()
    else torch.float32
)
HOMES = 3  # Of a hidden card: left, right, or out of play.
_PATTERN_WIDTH = 16
_WORD_SLOTS = SLOTS - NO_TRUMP_SLOTS


class Shape(NamedTuple):
    suit_width: int
    whole_width: int
    blocks: int


def secrets(tables: Tables, menu: Menu) -> Observation:
    """What only the critic is told. Its first bits say in which of the `HOMES` each card is."""
    hands = by_suit(from_his_place(tables, tables.hands))
    in_hands, on_table = hands[0] | hands[1] | hands[2], by_suit(tables.trick | tables.best)
    homes = np.stack([*hands[1:], ~(in_hands | on_table), by_suit(tables.talon[:, 0])])
    low = from_the_bottom(hands, in_hands)
    ranks = np.concatenate([from_the_top(homes, menu.out), low]).transpose(1, 2, 0)
    lengths = unary([(length, 4) for length in LENGTHS.take(hands[1:])])
    suits = np.concatenate([np.unpackbits(np.ascontiguousarray(ranks), axis=2), lengths], axis=2)
    return Observation(suits, pattern(low[1], low[2], in_hands), suits[:, 0, :0])


class _Network(nn.Module):
    def __init__(self, shape: Shape, *, sees_all: bool, outputs: tuple[int, int]) -> None:
        super().__init__()
        tables = shuffled(Rules(), 1, np.random.default_rng())
        seen, hidden = observe(tables, Menu(tables)), secrets(tables, Menu(tables))
        suit, whole, self.blocks = shape
        sizes = {
            "suits": (seen.suits.shape[2] + sees_all * hidden.suits.shape[2], suit),
            "patterns": (_PATTERN_WIDTH, suit),
            "whole": (seen.whole.shape[1], whole),
            "down": (whole, suit),
            "suit_head": (suit, outputs[0]),
            "whole_head": (whole, outputs[1]),
        }
        for block in range(self.blocks):
            sizes |= {f"suit_{end}{block}": (suit, suit) for end in ("in", "out")}
            sizes |= {f"whole_{end}{block}": (whole, whole) for end in ("in", "out")}
            sizes |= {f"down{block}": (whole, suit), f"up{block}": (suit, whole)}
        has_bias = ("suits", "whole", "down", "suit_head")
        self.linears = nn.ModuleDict(
            {n: nn.Linear(*size, bias=n.startswith(has_bias)) for n, size in sizes.items()}
        )
        self.table = nn.Embedding(PATTERNS, _PATTERN_WIDTH)
        with torch.no_grad():
            self.table.weight.mul_(0.05)
            for name, weights in self.linears.named_parameters():
                weights.mul_(0.05 if "head" in name else 2 if name.startswith("suits") else 1)

    def outputs(self, suits: Tensor, patterns: Tensor, whole: Tensor) -> tuple[Tensor, Tensor]:
        def linear(name: str, inputs: Tensor) -> Tensor:
            return self.linears[name](inputs)  # type: ignore[no-any-return]

        with torch.autocast(DEVICE.type, FLOAT, enabled=torch.float32 != FLOAT):
            layers = Layers(linear, self.table, torch.relu, self.blocks)
            suits, whole = forward(layers, suits.to(FLOAT), patterns.int(), whole.to(FLOAT))
            return linear("suit_head", suits).float(), linear("whole_head", whole).float()


class Opinion(NamedTuple):
    """The player's outputs. Worths are in stakes, and the last two are logits."""

    worths: Tensor  # By slot, up to a constant.
    value: Tensor
    homes: Tensor  # By suit, home and rank among the cards still out.
    tricks: Tensor  # Declarer's in the whole deal, or his own in an all-pass.


class Player(_Network):
    def __init__(self, shape: Shape) -> None:
        outputs = SUIT_SLOTS + HOMES * len(RANKS), _WORD_SLOTS + 1 + TRICKS + 1
        super().__init__(shape, sees_all=False, outputs=outputs)

    def forward(self, suits: Tensor, patterns: Tensor, whole: Tensor) -> Opinion:
        suits, whole = self.outputs(suits, patterns, whole)
        worths = torch.cat([suits[..., :SUIT_SLOTS].flatten(1), whole[:, :_WORD_SLOTS]], dim=1)
        homes = suits[..., SUIT_SLOTS:].reshape(-1, len(SUITS), HOMES, len(RANKS))
        return Opinion(worths, whole[:, _WORD_SLOTS], homes, whole[:, _WORD_SLOTS + 1 :])


class Critic(_Network):
    def __init__(self, shape: Shape) -> None:
        outputs = PLAYERS * SUIT_SLOTS, PLAYERS * (_WORD_SLOTS + 1)
        super().__init__(shape, sees_all=True, outputs=outputs)

    def forward(self, suits: Tensor, patterns: Tensor, whole: Tensor) -> tuple[Tensor, Tensor]:
        """In stakes, for each player from the one on turn: each slot's gain, and the value."""
        suits, whole = self.outputs(suits, patterns, whole)
        words, value = whole[:, PLAYERS:], whole[:, :PLAYERS]
        return torch.cat([suits.flatten(1), words], dim=1).reshape(-1, SLOTS, PLAYERS), value
