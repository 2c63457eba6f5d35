"""Kuhn poker, Leduc poker, and Hold'em from the turn or the river."""

from collections.abc import Sequence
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
from cardprob.poker.solver.betting import Betting, Rules, TreeBuilder
from cardprob.poker.solver.cuts import Outline
from cardprob.poker.solver.tree import Buckets, Game, Line, Side

MOST_HOLDING_BUCKETS, MOST_CARD_BUCKETS, MOST_ADDED = 40, 24, 8
_MOST_CHIPS = 10**15  # Regrets are stored in 32 bits.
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
    return _holdem((first, second), board, Rules(pot, stack, sizes, limit, bets), added, Buckets())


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
    if max(pot, stack) > _MOST_CHIPS:
        raise InputError("The pot and the stack can be at most {n}.", n=_MOST_CHIPS)
    rules, buckets = Rules(pot, stack, sizes, limit, bets), Buckets(holding_buckets, card_buckets)
    return _holdem((first, second), board, rules, added, buckets)


def _holdem(
    ranges: tuple[Range, Range], board: Hand, rules: Rules, added: Sequence[Line], buckets: Buckets
) -> Game:
    all_in = rules.betting().all_in
    if len(added) > MOST_ADDED:
        raise InputError("At most {n} bets of other sizes can be added. Remove some.", n=MOST_ADDED)
    sides = _side(ranges[0], board, 1), _side(ranges[1], board, 2)
    cards = others(board).tolist() if len(board) == TURN else []
    widest = max(len(side.names) for side in sides)
    root, other_sizes = Outline(rules, added, widest, cards, buckets).tree()
    chance = 1 / (len(cards) - 4) if cards else 1
    game = Game(root, sides, chance, buckets if any(buckets) else None, other_sizes, all_in)
    for line in added:
        game.at(line)  # Refuses a line that no bet makes possible.
    return game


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
