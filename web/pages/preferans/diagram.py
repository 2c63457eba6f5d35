"""A deal as a picture, for the page and for a forum."""

from textwrap import wrap

from markupsafe import Markup

from cardprob.preferans import Hand, Seat
from cardprob.preferans.rules.pack import SUITS
from cardprob.preferans.notation.records import Record
from web.pages.preferans.base import PreferansPage

_HANDS_HEIGHT, _LINE_HEIGHT, _LINE_LENGTH = 124, 18, 50


def diagram(words: PreferansPage, record: Record) -> Markup:
    """The cards still held, and how the deal came to this."""
    turn = record.turn
    seats = [
        (words.name_at(record, seat), Hand(hand), bool(turn and turn.seat is seat))
        for seat, hand in zip(Seat, record.position.hands, strict=True)
    ]
    seen = record.seen_by(record.declarer or Seat.FIRST)
    facts = [record.title, *words.story(seen), *words.on_the_table(seen)]
    if not (seen.talon or seen.turned):
        facts.insert(1, words.say("Talon: {cards}", cards=" ".join(map(words.card, record.talon))))
    lines = [line for fact in facts for line in wrap(fact, _LINE_LENGTH)]
    height = _HANDS_HEIGHT + _LINE_HEIGHT * len(lines)
    return words.render(
        "pages/preferans/diagram.svg", seats=seats, lines=lines, height=height, suits=SUITS
    )
