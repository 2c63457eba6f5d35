"""Kuhn poker, Leduc poker, and the river of Hold'em."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Annotated

import numpy as np

from cardprob.core.arguments import Between, checked
from cardprob.core.errors import InputError
from cardprob.poker.evaluator import showdowns
from cardprob.poker.notation import read_hand
from cardprob.poker.pack import HOLDINGS, RIVER, Hand, Numbers, check_board, hand_of, numbers
from cardprob.poker.ranges import Range
from cardprob.poker.solver.tree import Betting, Game, Node, Side, Stakes

MOST_SIZES, MOST_BETS, MOST_CELLS = 4, 4, 500_000
_PAIR = 100  # In Leduc, above any single card.

_BetSize = Annotated[float, Between(-inf, endless=True)]  # Infinity is all in.


def kuhn() -> Game:
    """A jack, a queen and a king; antes of 1, and one bet of 1."""
    cards = numbers(read_hand("JsQsKs"))
    side = Side(tuple("KQJ"), cards[:, None], np.ones(len(cards)), {None: cards})
    return Game(Betting(1, _fixed(1, most=1), Node).first(), (side, side))


def leduc() -> Game:
    """Those ranks in two suits; antes of 1; a bet and a raise of 2, a public card, and of 4."""
    pack = read_hand("JsJhQsQhKsKh").from_the_top
    names, cards = tuple(map(str, pack)), numbers(pack)
    ranks = cards.astype(np.int64) // 4
    strengths = {int(card): ranks + _PAIR * (ranks == card // 4) for card in cards}
    by_card: dict[int | None, Numbers] = {None: ranks}
    by_card.update(strengths.items())
    side = Side(names, cards[:, None], np.ones(len(cards)), by_card)

    def deal(stakes: Stakes) -> Node:
        rounds = (
            Betting(stakes[0], _fixed(4, most=2), partial(Node, card=c), c) for c in strengths
        )
        return Node(
            stakes, None, {name: each.first() for name, each in zip(names, rounds, strict=True)}
        )

    return Game(Betting(1, _fixed(2, most=2), deal).first(), (side, side), 1 / (len(cards) - 2))


TOYS = {"kuhn": kuhn, "leduc": leduc}
TOY_ACCURACY = 0.0002


@checked
def river(
    first: Range,
    second: Range,
    board: Hand,
    *,
    pot: float,
    stack: float,
    sizes: Sequence[_BetSize] = (0.5, 1),
    limit: _BetSize | None = None,
    bets: int = 3,
) -> Game:
    """`sizes` are shares of the pot, after the call if it is a raise; `inf` is all in.

    With `limit`, every bet and raise is of that many chips. There are no more than `bets` of them.
    """
    check_board(board, least=RIVER)
    if pot <= 0 or stack < 0:
        raise InputError("The pot must be above 0, and the stack not below it.")
    if not (1 <= len(sizes) <= MOST_SIZES and min(sizes) > 0 and (limit is None or limit > 0)):
        raise InputError("Give one to four bet sizes, each above 0.")
    if not 1 <= bets <= MOST_BETS:
        raise InputError("A round has one to four bets and raises.")
    start = pot / 2

    def totals(stakes: Stakes, made: int) -> list[float]:
        top, last = max(stakes), max(stakes) - min(stakes)
        more = [limit] if limit else [max(size * 2 * top, last) for size in sizes]
        capped = {min(start + round(top + chips - start, 2), start + stack) for chips in more}
        return sorted(total for total in capped if total > top + 1e-9 and made < bets)

    game = Game(
        Betting(start, totals, Node).first(), (_side(first, board, 1), _side(second, board, 2))
    )
    if sum(1 for _ in game.root.lines()) * max(len(side.names) for side in game.sides) > MOST_CELLS:
        raise InputError(
            "The tree is too large. Take fewer bet sizes or raises, or narrower ranges."
        )
    return game


def _fixed(size: float, *, most: int) -> Callable[[Stakes, int], list[float]]:
    return lambda stakes, bets: [max(stakes) + size] * (bets < most)


def _side(holdings: Range, board: Hand, seat: int) -> Side:
    live = holdings.live(board, seat)
    cards = HOLDINGS[live.held]
    names = tuple(str(hand_of(pair)) for pair in cards)
    return Side(
        names, cards, live.weights[live.held], {None: showdowns(cards, numbers(board)[None])[:, 0]}
    )
