"""What a holding has made of a board; a range's make-up; and what an action tells of it."""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cache, lru_cache

import numpy as np

from cardprob.core.arguments import checked
from cardprob.core.errors import InputError
from cardprob.core.numbers import read_sure_chance
from cardprob.core.text import tidy
from cardprob.poker.evaluator import strengths_of
from cardprob.poker.pack import (
    FLOP,
    HOLDINGS,
    RANKS,
    RIVER,
    SUITS,
    Hand,
    Numbers,
    check_board,
    numbers,
)
from cardprob.poker.ranges import Range
from cardprob.poker.strengths import CATEGORIES, Category, category_of


class Kind(StrEnum):
    """From the best down. Only what the hole cards add to the board counts."""

    STRAIGHT_FLUSH = "straight_flush"
    FOUR_OF_A_KIND = "four_of_a_kind"
    FULL_HOUSE = "full_house"
    FLUSH = "flush"
    STRAIGHT = "straight"
    THREE_OF_A_KIND = "three_of_a_kind"
    TWO_PAIR = "two_pair"
    OVERPAIR = "overpair"
    TOP_PAIR = "top_pair"
    WEAK_PAIR = "weak_pair"
    FLUSH_DRAW = "flush_draw"
    STRAIGHT_DRAW = "straight_draw"  # Two ranks complete it.
    GUTSHOT = "gutshot"
    NOTHING = "nothing"


KINDS = tuple(Kind)
DRAWS = (Kind.FLUSH_DRAW, Kind.STRAIGHT_DRAW, Kind.GUTSHOT)
_RANKS, _SUITS = np.divmod(HOLDINGS.astype(np.int64), len(SUITS))


@lru_cache(maxsize=64)
def kinds_on(board: Hand) -> Numbers:
    """Each holding's best kind, as a place in `KINDS`."""
    return np.asarray(np.argmax([_holdings_by_kind(board)[kind] for kind in Kind], axis=0))


@lru_cache(maxsize=2)
def _holdings_by_kind(board: Hand) -> dict[Kind, Numbers]:
    """For each kind, which of the 1,326 holdings have it, whatever else they have."""
    check_board(board, least=FLOP)
    common = numbers(board)
    ranks, suits = np.divmod(common.astype(np.int64), len(SUITS))
    strengths = strengths_of(np.hstack([HOLDINGS, np.tile(common, (len(HOLDINGS), 1))]))
    made = {kind: category_of()[strengths] == n for n, kind in enumerate(CATEGORIES)}
    better = strengths > (strengths_of(common[None])[0] if len(board) == RIVER else 0)
    pocket, hit = _RANKS[:, 0] == _RANKS[:, 1], np.isin(_RANKS, ranks)
    hits, to_come = hit.any(axis=1), len(board) < RIVER

    in_suit = (
        np.bincount(suits, minlength=len(SUITS))[_SUITS] + 1 + (_SUITS[:, :1] == _SUITS[:, 1:])
    )
    on_board = np.bitwise_or.reduce(1 << ranks)
    together = on_board | np.bitwise_or.reduce(1 << _RANKS, axis=1)
    tops = _straight_tops()
    ends = sum(
        tops[together | 1 << rank] > tops[on_board | 1 << rank] for rank in range(len(RANKS))
    )
    drawing = to_come & (tops[together] == 0)
    return {
        Kind.STRAIGHT_FLUSH: made[Category.STRAIGHT_FLUSH] & better,
        Kind.FOUR_OF_A_KIND: made[Category.FOUR_OF_A_KIND] & hits,
        Kind.FULL_HOUSE: made[Category.FULL_HOUSE] & better,
        Kind.FLUSH: made[Category.FLUSH] & better,
        Kind.STRAIGHT: made[Category.STRAIGHT] & better,
        Kind.THREE_OF_A_KIND: made[Category.THREE_OF_A_KIND] & hits,
        Kind.TWO_PAIR: made[Category.TWO_PAIR] & hit.all(axis=1),
        Kind.OVERPAIR: pocket & better & (_RANKS[:, 0] > ranks.max()),
        Kind.TOP_PAIR: better & (ranks.max() == _RANKS).any(axis=1),
        Kind.WEAK_PAIR: better & (pocket | hits),
        Kind.FLUSH_DRAW: to_come & (in_suit == 4).any(axis=1),
        Kind.STRAIGHT_DRAW: drawing & (ends > 1),
        Kind.GUTSHOT: drawing & (ends == 1),
        Kind.NOTHING: np.ones(len(HOLDINGS), dtype=np.bool_),
    }


@checked
def make_up(holdings: Range, board: Hand) -> dict[Kind, float]:
    """The combinations of each kind. A holding counts once, for the best thing that it has.

    >>> from cardprob.poker import read_hand, read_range
    >>> make_up(read_range("99+,AK"), read_hand("Ks9h4h"))[Kind.TOP_PAIR]
    12.0
    """
    counts = np.bincount(kinds_on(board), holdings.without(board).weights, len(KINDS))
    return dict(zip(KINDS, counts.tolist(), strict=True))


def draws(holdings: Range, board: Hand) -> dict[Kind, float]:
    """The combinations with each draw, whatever else they have."""
    return {
        kind: float(holdings.without(board).weights @ _holdings_by_kind(board)[kind])
        for kind in DRAWS
    }


@checked
def after_action(holdings: Range, board: Hand, chances: Mapping[Kind, float]) -> Range:
    """Bayes's rule, given how often each kind takes the action. A kind left out never does."""
    likelihoods = np.array([chances.get(kind, 0) for kind in Kind], dtype=np.float64)
    if not ((likelihoods >= 0) & (likelihoods <= 1)).all():
        raise InputError("A chance must be from 0 to 100%.")
    after = Range.of(holdings.without(board).weights * likelihoods[kinds_on(board)])
    if not len(after.held):
        raise InputError(
            "No hand of this range ever bets. Give a chance to a kind of hand that it holds."
        )
    return after


def read_action(text: str) -> dict[Kind, float]:
    """As in top_pair:80,flush_draw:50%."""
    chances = {}
    for item in filter(str.strip, re.split(r"[,;](?![0-9])", tidy(text))):
        name, _, chance = item.strip().replace("=", ":").partition(":")
        if name not in KINDS:
            raise InputError("“{text}” is not one of: {list}.", text=name, list=", ".join(KINDS))
        chances[Kind(name)] = read_sure_chance(chance)
    return chances


@cache
def _straight_tops() -> Numbers:
    """By a mask of ranks: its best straight, from 1 for the wheel; or 0."""
    masks = np.arange(1 << len(RANKS))
    ace_low_too = masks << 1 | masks >> len(RANKS) - 1
    return np.asarray(
        np.max([(ace_low_too >> low & 31 == 31) * (low + 1) for low in range(10)], axis=0)
    )
