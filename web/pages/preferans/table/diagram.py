"""A deal as a picture, for a forum or a club's column."""

from textwrap import wrap

from markupsafe import Markup

from cardprob.preferans import Kind, Seat, State
from cardprob.preferans.rules import SUITS
from web.pages.preferans.base import PreferansPage

_HANDS_HEIGHT, _LINE_HEIGHT = 124, 18
# Letters as wide as "W" or "Ш" still fit: in a name, and in a line of the title.
_NAME_LENGTH, _TITLE_LENGTH, _LINE_LENGTH = 12, 30, 50


def diagram(words: PreferansPage, moment: State) -> Markup:
    """The cards still held, and how it came to this. A finished deal is shown before the lead."""
    state = moment if moment.turn else moment.until(len(moment.acts) - len(moment.played))
    turn = state.turn and (state.to_play if state.turn.kind is Kind.CARD else state.turn.seat)
    seats = [(_name(words, state, seat), state.held(seat), seat is turn) for seat in Seat]
    facts = [*words.story(state), *words.on_the_table(state)]
    if not state.declarer and all(state.talon):
        talon = words.say("Talon: {cards}", cards=words.listed(state.talon))
        turned = words.say("Talon: {cards}", cards=words.listed(state.turned))
        facts = [talon, *(fact for fact in facts if fact != turned)]
    lines = [
        *wrap(state.title, _TITLE_LENGTH),
        *(n for fact in facts for n in wrap(fact, _LINE_LENGTH)),
    ]
    height = _HANDS_HEIGHT + _LINE_HEIGHT * len(lines)
    drawn = {"seats": seats, "lines": lines, "height": height, "suits": SUITS}
    return words.render("pages/preferans/table/diagram.svg", **drawn)


def _name(words: PreferansPage, state: State, seat: Seat) -> str:
    name = words.name_at(state, seat)
    return name if len(name) <= _NAME_LENGTH else f"{name[: _NAME_LENGTH - 1]}…"
