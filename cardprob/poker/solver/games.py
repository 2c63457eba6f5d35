"""Kuhn poker, Leduc poker, and Hold'em from the turn or the river."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import inf
from typing import Annotated

import numpy as np

from cardprob.core.arguments import Between, checked
from cardprob.core.errors import InputError
from cardprob.poker.evaluator import showdowns
from cardprob.poker.notation import read_hand
from cardprob.poker.pack import (
    HOLDINGS,
    RIVER,
    TURN,
    Hand,
    Numbers,
    check_board,
    hand_of,
    numbers,
    others,
)
from cardprob.poker.ranges import Range
from cardprob.poker.solver.betting import Betting, Rules, TooLargeError, TreeBuilder
from cardprob.poker.solver.tree import Buckets, Game, Line, Side

MOST_HOLDING_BUCKETS, MOST_CARD_BUCKETS, MOST_ADDED = 40, 24, 8
_MOST_CHIPS = 10**15  # Regrets are stored in 32 bits.

# Nodes times holdings times boards. With buckets the full game is only measured, never stored.
MOST_CELLS, _MOST_TURN_CELLS, _MOST_MEASURED = 500_000, 4_000_000, 12_000_000
_MOST_TURN_NODES = 2500
_PAIR = 100  # In Leduc, above any single card.

_BetSize = Annotated[float, Between(-inf, endless=True)]  # Infinity is all in.


def kuhn() -> Game:
    """A jack, a queen and a king; antes of 1, and one bet of 1."""
    cards = numbers(read_hand("JsQsKs"))
    side = Side(tuple("KQJ"), cards[:, None], np.ones(len(cards)), {None: cards})
    return Game(TreeBuilder([Betting(bets=1, limit=1)]).root(ante=1), (side, side))


def leduc() -> Game:
    """Those ranks in two suits; antes of 1; a bet and a raise of 2, a public card, and of 4."""
    pack = read_hand("JsJhQsQhKsKh").from_the_top
    names, cards = tuple(map(str, pack)), numbers(pack)
    ranks = cards.astype(np.int64) // 4
    strengths = {card: ranks + _PAIR * (ranks == card // 4) for card in cards.tolist()}
    side = Side(names, cards[:, None], np.ones(len(cards)), {None: ranks, **strengths})
    tree = TreeBuilder([Betting(bets=2, limit=2), Betting(bets=2, limit=4)], cards.tolist())
    return Game(tree.root(ante=1), (side, side), 1 / (len(cards) - 2))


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
    added: Sequence[Line] = (),
) -> Game:
    """`sizes` are shares of the pot, after the call if it is a raise; `inf` is all in.

    With `limit`, every bet and raise is of that many chips. There are no more than `bets` of them.
    A bet of any other size joins the tree if it stands in one of the `added` lines.
    """
    check_board(board, least=RIVER)
    betting = Rules(pot, stack, sizes, limit, bets).betting()
    sides = _side(first, board, 1), _side(second, board, 2)
    tree = TreeBuilder([betting], most_nodes=MOST_CELLS // _widest(sides) - 1)
    try:
        root = tree.root(pot / 2, _few(added))
    except TooLargeError:
        raise InputError(
            "The tree is too large. Take fewer bet sizes or raises, or narrower ranges."
        ) from None
    return _with_lines(Game(root, sides, added=tree.added), added)


@checked
def turn(
    first: Range,
    second: Range,
    board: Hand,
    *,
    pot: float,
    stack: float,
    sizes: Sequence[_BetSize] = (0.5, 1),
    limit: _BetSize | None = None,
    bets: int = 3,
    added: Sequence[Line] = (),
    holding_buckets: Annotated[int, Between(1, MOST_HOLDING_BUCKETS)] | None = None,
    card_buckets: Annotated[int, Between(1, MOST_CARD_BUCKETS)] | None = None,
) -> Game:
    """Both streets, each with the betting of `river`, and every card between them.

    With buckets a smaller game is solved: on the river, like holdings or like cards play alike.
    """
    check_board(board, least=TURN, most=TURN)
    betting = Rules(pot, stack, sizes, limit, bets).betting()
    if max(pot, stack) > _MOST_CHIPS:
        raise InputError("The pot and the stack can be at most {n}.", n=_MOST_CHIPS)
    sides, cards = (_side(first, board, 1), _side(second, board, 2)), others(board).tolist()
    stored = (card_buckets or len(cards)) * (holding_buckets or _widest(sides))
    measured = len(cards) * _widest(sides)
    most = min(_MOST_TURN_CELLS // stored, _MOST_MEASURED // measured, _MOST_TURN_NODES)
    tree = TreeBuilder([betting] * 2, cards, most)
    try:
        root = tree.root(pot / 2, _few(added))
    except TooLargeError:
        raise _too_large(betting, pot, most) from None
    buckets = Buckets(holding_buckets, card_buckets)
    game = Game(root, sides, 1 / (len(cards) - 4), buckets if any(buckets) else None, tree.added)
    return _with_lines(game, added)


def _few(added: Sequence[Line]) -> Sequence[Line]:
    if len(added) > MOST_ADDED:
        raise InputError("At most {n} lines can be added to the tree.", n=MOST_ADDED)
    return added


def _with_lines(game: Game, added: Sequence[Line]) -> Game:
    for line in added:
        game.at(line)  # Refuses a line that no bet makes possible.
    return game


def _too_large(betting: Betting, pot: float, most_nodes: int) -> InputError:
    """Names the most sizes and bets that fit. A raise is kept before a second size."""
    counts = range(1, 2 if betting.limit else len(betting.sizes) + 1)
    cuts = product(counts, range(1, betting.bets + 1))
    fitting = [(1, 1)]
    for sizes, bets in cuts:
        with suppress(TooLargeError):
            smaller = replace(betting, bets=bets, sizes=sorted(betting.sizes)[:sizes])
            TreeBuilder([smaller] * 2, most_nodes=most_nodes).root(pot / 2)
            fitting.append((sizes, bets))
    sizes, bets = max(fitting, key=lambda cut: (cut[1] > 1, *cut))
    return InputError(
        "The tree is too large for these ranges. Cut the bet sizes to {sizes} and the bets and "
        "raises to {bets}; or take narrower ranges, a shorter stack, or buckets.",
        sizes=sizes,
        bets=bets,
    )


def _widest(sides: Sequence[Side]) -> int:
    return max(len(side.names) for side in sides)


def _side(holdings: Range, board: Hand, seat: int) -> Side:
    live = holdings.live(board, seat)
    cards, known = HOLDINGS[live.held], numbers(board)
    names = tuple(str(hand_of(pair)) for pair in cards)
    strengths: dict[int | None, Numbers] = {}
    for card in [None] if len(board) == RIVER else others(board).tolist():
        whole = known if card is None else np.append(known, np.uint8(card))
        possible = (cards != card).all(axis=1)
        strengths[card] = np.zeros(len(cards), np.int16)
        strengths[card][possible] = showdowns(cards[possible], whole[None])[:, 0]
    return Side(names, cards, live.weights[live.held], strengths)
