"""Fills in the cards that a record leaves unknown, but that its play has revealed."""

from dataclasses import replace

from cardprob.preferans.rules.acts import Declaration
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.pack import PACK, TRICKS, Hand
from cardprob.preferans.rules.state import State


def completed(record: State) -> State:
    """Whoever has seen the last card of a deal knows all three hands, and the discard."""
    hands = [
        hand or _played_out(record, seat) for seat, hand in zip(Seat, record.hands, strict=True)
    ]
    rest = Hand({*PACK}.difference(record.talon, *filter(None, hands)))
    if len(rest) == TRICKS:
        hands = [hand or rest for hand in hands]
    record = replace(record, hands=tuple(hands))

    declarer = record.declarer
    if declarer and len(record.played_by(declarer)) == TRICKS and (thrown := record.held(declarer)):
        known = Declaration(thrown, record.contract)
        acts = (known if isinstance(act, Declaration) else act for act in record.acts)
        return replace(record, acts=tuple(acts))
    return record


def _played_out(record: State, seat: Seat) -> Hand | None:
    """His hand as dealt, if he has played all of it. Declarer's ten may be partly the talon's."""
    cards = record.played_by(seat)
    return Hand(cards) if len(cards) == TRICKS and seat is not record.declarer else None
