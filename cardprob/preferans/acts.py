"""The four kinds of decision in a deal, and what a player can do at each."""

from enum import StrEnum
from typing import NamedTuple

from cardprob.core.cards import Card
from cardprob.preferans.auction import Call
from cardprob.preferans.contracts import Contract
from cardprob.preferans.pack import NO_CARDS, Hand
from cardprob.preferans.whisting import Whist


class Kind(StrEnum):
    CALL = "call"
    DECLARATION = "declaration"
    WHIST = "whist"
    CARD = "card"


class Declaration(NamedTuple):
    discard: Hand
    contract: Contract | None  # None concedes three down.


CONCESSION = Declaration(NO_CARDS, None)

Act = Call | Declaration | Whist | Card


def spelt(act: Act) -> str:
    """
    >>> spelt(None), spelt(CONCESSION)
    ('pass', 'concede')
    """
    if isinstance(act, Declaration):
        return f"{act.contract} {act.discard}" if act.contract else "concede"
    return str(act or "pass")
