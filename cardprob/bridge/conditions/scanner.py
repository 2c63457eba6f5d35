"""Cuts a condition into signs and statements, and gives each statement its seats."""

import re

from cardprob.bridge.conditions.meanings import misread
from cardprob.bridge.conditions.neighbours import check_apart
from cardprob.bridge.conditions.phrases import PHRASES
from cardprob.bridge.conditions.spellings import SEATS, seats_named
from cardprob.bridge.conditions.statements import Seats
from cardprob.bridge.conditions.topics import Phrase
from cardprob.bridge.pack import Seat
from cardprob.core.errors import InputError
from cardprob.core.grammar.parser import SIGNS, Sign, unclear_denial
from cardprob.core.grammar.phrasebook import Match
from cardprob.core.text import word

_FILLER = word("has|have|holds?|is|opened|with|the|an?|any|hand|suit|есть|рука|расклад") + "|:"
_LAST_WORD = word("hand|suit|рука|расклад")


def scan(text: str) -> list[Phrase]:
    return _Scanner(text).phrases()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self._found: list[Phrase] = []
        self._seats: Seats = (Seat.NORTH,)
        self._after_denial = False

    def phrases(self) -> list[Phrase]:
        while self._statement():
            while self._sign(Sign.CLOSE):
                pass
            if self._take("$"):
                break
            if not (self._sign(Sign.OR) or self._sign(Sign.AND)):
                self._found.append(Phrase(Sign.AND, ""))
        return [*self._found, Phrase(Sign.END, "")]

    def _statement(self) -> bool:
        """Reads one, with the words that lead up to it. False if the text ends first."""
        unused_seat, follows_closely = "", True
        while not self._phrase(follows_closely=follows_closely):
            self._after_denial = False
            if self._sign(Sign.NOT) or self._sign(Sign.OPEN):
                unused_seat, follows_closely = "", False
            elif seat := self._take(SEATS):
                self._change_seat(seat, unused_seat)
                unused_seat, follows_closely = seat[1], False
            elif not self._take(_FILLER):
                if rest := self._text[self._at :].split():
                    raise misread(rest[0])
                return False
        return True

    def _change_seat(self, seat: Match, unused_seat: str) -> None:
        if unused_seat and seats_named(seat[1]) != self._seats:
            raise InputError(
                "Nothing is said of “{text}” before “{other}”.", text=unused_seat, other=seat[1]
            )
        self._seats = seats_named(seat[1])

    def _phrase(self, *, follows_closely: bool) -> bool:
        found = PHRASES.longest(self._text, self._at, lambda entry, m: entry.read(m, self._seats))
        if not found:
            return False
        match, entry, meaning = found
        phrase = Phrase(meaning, match[0].strip(), entry.topic, self._seats)
        if follows_closely and self._found and not self._found[-1].text:
            check_apart(self._found[:-1], phrase)
        self._check_denial(phrase, match)
        self._found.append(phrase)
        self._at = match.end()
        self._take(f"(?:{_LAST_WORD})?")
        return True

    def _check_denial(self, phrase: Phrase, match: Match) -> None:
        """In "no ♠K ♥Q" the "no" may be meant for both."""
        said = match.groupdict()
        deniable = any(map(said.get, ("cards", "honour", "short")))
        if deniable and self._after_denial and not said.get("no"):
            raise unclear_denial(phrase)
        self._after_denial = deniable and bool(said.get("no"))

    def _sign(self, sign: Sign) -> bool:
        if match := self._take(SIGNS[sign]):
            self._found.append(Phrase(sign, match[1]))
        return bool(match)

    def _take(self, pattern: str) -> Match | None:
        match = re.compile(rf" ?({pattern}) ?", re.IGNORECASE).match(self._text, self._at)
        self._at = match.end() if match else self._at
        return match
