"""The five kinds of decision in a deal, and what a player can do at each."""

from enum import StrEnum
from typing import NamedTuple

from cardprob.core.arguments import argument
from cardprob.core.cards import Card
from cardprob.preferans.rules.auction import Call
from cardprob.preferans.rules.contracts import Contract, Seat
from cardprob.preferans.rules.pack import NO_CARDS, Hand
from cardprob.preferans.rules.whisting import Opening, Whist


class Kind(StrEnum):
    """What is being decided."""

    CALL = "call"
    DECLARATION = "declaration"
    WHIST = "whist"
    OPENING = "opening"
    CARD = "card"


class Turn(NamedTuple):
    """Who decides next, and what. A whister who has opened the cards decides for his partner."""

    kind: Kind
    seat: Seat


class Declaration(NamedTuple):
    """Declarer's discard and contract. The discard is empty if it is not known."""

    discard: Hand
    contract: Contract | None  # None concedes three down, with no discard.


CONCESSION = Declaration(NO_CARDS, None)

Act = Call | Declaration | Whist | Opening | Card


def write_act(act: Act) -> str:
    """An act as JSON has it.

    >>> write_act(None), write_act(CONCESSION)
    ('pass', 'concede')
    """
    act = argument("act", act, Act)
    if isinstance(act, Declaration):
        return f"{act.contract} {act.discard or '?'}" if act.contract else "concede"
    return str(act or "pass")
