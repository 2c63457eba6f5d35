"""Parts that count the showdowns of given matchups: board by board, or by classes of boards."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from cardprob.poker.evaluator import showdowns
from cardprob.poker.pack import FLOP, PACK, RANKS, SUITS, Numbers, bits, numbers
from cardprob.poker.pots.table import Matchups, Table
from cardprob.poker.pots.tally import Tally
from cardprob.poker.runouts import runouts
from cardprob.poker.strengths import FIVE, RANK_KEYS, SEVEN, by_flush, by_ranks, rank_sets

_AT_ONCE = 100_000  # Showdowns.
_MASKS = np.arange(1 << len(RANKS))


@dataclass(frozen=True)
class ByBoards:
    """From the flop on."""

    table: Table
    matchups: Matchups

    def steps(self) -> Generator[None, None, Tally]:
        boards, tally = self.table.boards, Tally.empty(len(self.table.players))
        coming, lookups = boards[:, len(self.table.board) :], []
        for held in self.matchups.cards.transpose(1, 0, 2):
            _, examples, rows = np.unique(bits(held), return_index=True, return_inverse=True)
            lookups.append((showdowns(held[examples], boards), rows))
            yield
        used, dealt, size = self.matchups.used, bits(coming), max(_AT_ONCE // len(boards), 1)
        for start in range(0, len(used), size):
            cut = slice(start, start + size)
            possible = np.bitwise_and.outer(used[cut], dealt) == 0
            strengths = np.stack([each[rows[cut]].ravel() for each, rows in lookups])
            weights = (possible * self.matchups.weights[cut, None]).ravel()
            tally.count(strengths, weights, np.tile(coming, (len(possible), 1)))
            yield
        return tally


@dataclass(frozen=True)
class ByClasses:
    """Before the flop, when there are up to 1.7 million boards."""

    table: Table
    matchups: Matchups

    def steps(self) -> Generator[None, None, Tally]:
        table, tally = self.table, Tally.empty(len(self.table.players))
        board, gone = numbers(table.board), numbers(table.board | table.dead)
        for holdings, weight in zip(*self.matchups, strict=True):
            unseen = np.delete(np.arange(len(PACK)), np.concatenate([gone, holdings.ravel()]))
            players = [(_Omaha if len(cards) > 2 else _Holdem)(cards, board) for cards in holdings]
            enough = {suit: min(p.needs(suit) for p in players) for suit in range(len(SUITS))}
            classes = runouts(unseen, table.to_come, enough)
            strengths = [
                np.concatenate(
                    [player.strengths(each.suit, each.ranks, each.masks) for each in classes]
                )
                for player in players
            ]
            tally.count(
                np.stack(strengths), weight * np.concatenate([each.ways for each in classes])
            )
            yield
        return tally


class _Holdem:
    def __init__(self, cards: Numbers, board: Numbers) -> None:
        self._own, self._board = _suit_masks(cards), _suit_masks(board)
        self._plain = self._by_ranks(cards // len(SUITS), board // len(SUITS))

    def needs(self, suit: int) -> int:
        """How many cards of a suit must come for a flush."""
        return FIVE - (self._own[suit] | self._board[suit]).bit_count()

    def strengths(self, suit: int | None, ranks: Numbers, masks: Numbers) -> Numbers:
        plain = self._plain.take(ranks)
        if suit is None:
            return plain
        return np.asarray(
            np.maximum(plain, self._flushes(self._own[suit], masks | self._board[suit]))
        )

    def _by_ranks(self, own: Numbers, board: Numbers) -> Numbers:
        known = RANK_KEYS[SEVEN][own].sum() + RANK_KEYS[SEVEN][board].sum()
        return np.asarray(by_ranks(SEVEN).take(known + _set_keys(FIVE - len(board))))

    def _flushes(self, own: int, boards: Numbers) -> Numbers:
        return by_flush().take(boards | own)


class _Omaha(_Holdem):
    """Exactly two cards from the hand, and three from the board."""

    def needs(self, suit: int) -> int:
        return FLOP - self._board[suit].bit_count() if self._own[suit].bit_count() >= 2 else SEVEN

    def _by_ranks(self, own: Numbers, board: Numbers) -> Numbers:
        coming = rank_sets(FIVE - len(board))
        keys = RANK_KEYS[FIVE][np.hstack([np.tile(board, (len(coming), 1)), coming]).T]
        threes = np.array([sum(three) for three in combinations(keys, FLOP)])
        twos = {sum(two) for two in combinations(RANK_KEYS[FIVE][own].tolist(), 2)}
        return np.asarray(np.max([by_ranks(FIVE).take(threes + two) for two in twos], axis=(0, 1)))

    def _flushes(self, own: int, boards: Numbers) -> Numbers:
        return _omaha_flushes(own).take(boards)


@cache
def _omaha_flushes(own: int) -> Numbers:
    """By the board's ranks in the suit: the best of any three of them with any two of these."""
    three = (_MASKS[:, None] >> np.arange(len(RANKS)) & 1).sum(axis=1) == FLOP
    best = np.zeros(len(_MASKS), dtype=np.uint16)
    for two in combinations([1 << rank for rank in range(len(RANKS)) if own >> rank & 1], 2):
        best = np.maximum(best, by_flush()[_MASKS | sum(two)] * three)
    for rank in range(len(RANKS)):
        best = np.maximum(best, best[_MASKS & ~(1 << rank)])
    return best


@cache
def _set_keys(size: int) -> Numbers:
    return np.asarray(RANK_KEYS[SEVEN][rank_sets(size)].sum(axis=1, dtype=np.intp))


def _suit_masks(cards: Numbers) -> list[int]:
    masks = [0] * len(SUITS)
    for card in cards.tolist():
        masks[card % len(SUITS)] |= 1 << card // len(SUITS)
    return masks
