"""Ready hands. Only the cards are given: the answers are worked out like any other."""

from typing import NamedTuple

from cardprob.preferans import Contract, Hand, Seat, read_contract, read_hand
from cardprob.wording.language import Language
from web.pages.advice.question import FIRST_EXAMPLE


class Example(NamedTuple):
    hand: Hand
    seat: Seat
    bid: Contract


EXAMPLES = [
    Example(read_hand(hand), Seat(seat), read_contract(bid))
    for hand, seat, bid in [
        (FIRST_EXAMPLE, 1, "6s"),
        ("AKQ.AKQ.AQ9.AQ7", 1, "6s"),
        ("QT9.AKJ7..AKQ97", 3, "6s"),
        ("AKJ97.Q87.AK8.9", 2, "6s"),
        ("K87.A97.987.K87", 2, "misere"),
    ]
]


def example_names(words: Language) -> list[str]:
    return [
        words.say("Two ace-queens"),
        words.say("The same with a nine"),
        words.say("Seven or eight?"),
        words.say("A queen third on the side"),
        words.say("A misère with a hole"),
    ]
