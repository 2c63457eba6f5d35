"""Outs, and the chance to hit them."""

from dataclasses import dataclass
from math import comb

from cardprob.core.arguments import checked
from cardprob.core.distributions import Distribution
from cardprob.core.errors import InputError
from cardprob.poker.evaluator import best_five
from cardprob.poker.kinds import KINDS, Kind, kinds_on
from cardprob.poker.pack import (
    FLOP,
    HOLDING_OF,
    NO_CARDS,
    PACK,
    RIVER,
    TURN,
    Hand,
    check_board,
    numbers,
)

MOST_CARDS = 1000
TARGETS = KINDS[: KINDS.index(Kind.WEAK_PAIR) + 1]


@dataclass(frozen=True)
class Outs:
    cards: dict[Kind, Hand]  # By what they make.
    unseen: int
    to_come: int
    at_least: Kind | None  # None against a hand.
    his: bool = False  # We are ahead, so these are the opponent's outs.

    @property
    def count(self) -> int:
        return sum(map(len, self.cards.values()))


@checked
def find_outs(
    hand: Hand, board: Hand, *, at_least: Kind = Kind.TWO_PAIR, against: Hand = NO_CARDS
) -> Outs:
    """The next cards that improve the hand to a kind; or, `against` a hand, that take the lead.

    >>> from cardprob.poker import read_hand
    >>> find_outs(read_hand("JhTh"), read_hand("9h8h2d")).count
    15
    """
    check_board(board, least=FLOP, most=TURN)
    if len(hand) != 2 or len(against) not in (0, 2):
        raise InputError("Outs need two hole cards, and two for an opponent if he is given.")
    if (
        his := bool(against)
        and best_five(hand | board).strength > best_five(against | board).strength
    ):
        hand, against = against, hand
    unseen, holding = Hand(PACK) - (hand | board | against), HOLDING_OF[*numbers(hand)]
    now, found = kinds_on(board)[holding], dict.fromkeys(KINDS, NO_CARDS)
    for card in unseen:
        later = board | Hand([card])
        made = kinds_on(later)[holding]
        if against:
            is_out = best_five(hand | later).strength > best_five(against | later).strength
        else:
            is_out = made < now and made <= min(KINDS.index(at_least), len(TARGETS) - 1)
        found[KINDS[made]] |= Hand([card] * bool(is_out))
    kinds = {kind: cards for kind, cards in found.items() if cards}
    return Outs(kinds, len(unseen), RIVER - len(board), None if against else at_least, his)


@checked
def hits(outs: int, unseen: int, drawn: int) -> Distribution:
    """How many of the outs are among the cards drawn.

    >>> round(hits(9, 47, 2).at_least(1).value, 4)
    0.3497
    """
    if not (0 <= outs <= unseen <= MOST_CARDS and 0 <= drawn <= unseen):
        raise InputError(
            "{outs} outs and {drawn} cards drawn do not fit into {unseen} unseen cards, of at "
            "most {most}.",
            outs=outs,
            drawn=drawn,
            unseen=unseen,
            most=MOST_CARDS,
        )
    counts = (comb(outs, n) * comb(unseen - outs, drawn - n) for n in range(min(outs, drawn) + 1))
    return Distribution(tuple(counts), exact=True)


def rule_of_thumb(outs: int, drawn: int) -> float:
    """The rule of 2 and 4."""
    return min(outs * drawn * 2 / 100, 1)
