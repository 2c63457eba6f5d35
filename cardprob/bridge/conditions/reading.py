"""Reads a condition. "Not" binds tightest, then "and", then "or"; nothing is ever run as code."""

import re

from cardprob.bridge.conditions.meanings import Seats, misread
from cardprob.bridge.conditions.phrases import PHRASES
from cardprob.bridge.conditions.spellings import SEATS, seats_named
from cardprob.bridge.conditions.statements import Condition
from cardprob.bridge.pack import Seat
from cardprob.core.errors import InputError
from cardprob.core.logic import DEEPEST, And, Not, Or
from cardprob.core.text import tidy, word

_AND, _OR, _NOT = word("and|и") + "|[&,]+", word("or|или") + r"|\|+", word("not|не") + "|!"
_FILLER = word("has|have|holds?|is|opened|with|the|an?|any|hand|suit|есть|рука|расклад") + "|:"


def read_condition(text: str) -> Condition:
    """A seat holds for all that follows until another is named. The first, unless named, is North.

    >>> read_condition("partner is balanced 15-17") == read_condition("равномер и 15-17 очков")
    True
    """
    return _Reader(" ".join(tidy(text).split())).whole()


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self._seats: Seats = (Seat.NORTH,)
        self._denied = False

    def whole(self) -> Condition:
        condition = self._any(0)
        if not self._take("$"):
            raise self._unexpected()
        return condition

    def _any(self, depth: int) -> Condition:
        commas: list[int] = []
        terms = [self._all(depth, commas)]
        while self._take(_OR):
            terms.append(self._all(depth, commas))
        if commas and terms[1:]:
            raise InputError(
                "With “or”, the comma at position {at} can be read two ways. Use brackets.",
                at=commas[0] + 1,
            )
        return terms[0] if len(terms) == 1 else Or(tuple(terms))

    def _all(self, depth: int, commas: list[int]) -> Condition:
        terms = [self._one(depth)]
        # "And" may be left out, as in "balanced 15-17".
        while (joint := self._take(_AND)) or not self._take(rf"(?={_OR}|\)|$)"):
            commas += [joint.start(1)] if joint and "," in joint[1] else []
            terms.append(self._one(depth))
        return terms[0] if len(terms) == 1 else And(tuple(terms))

    def _one(self, depth: int) -> Condition:
        if depth > DEEPEST:
            at = self._at + 1
            raise InputError("At position {at}, the nesting is deeper than {n}.", at=at, n=DEEPEST)
        self._take("")
        while not (phrase := self._phrase()):
            self._denied = False
            if self._take(_NOT):
                return Not(self._one(depth + 1))
            if self._take(r"\("):
                inside = self._any(depth + 1)
                if not self._take(r"\)"):
                    raise self._unexpected()
                return inside
            if seats := self._take(SEATS):
                self._seats = seats_named(seats[1])
            elif not self._take(_FILLER):
                raise self._unexpected()
        return phrase

    def _phrase(self) -> Condition | None:
        found = [(m, read) for p, read in PHRASES if (m := p.match(self._text, self._at))]
        for match, read in sorted(found, key=lambda pair: -pair[0].end()):
            if statement := read(match, self._seats):
                self._pass(match)
                return statement
        return None

    def _pass(self, match: re.Match[str]) -> None:
        said = match.groupdict()
        deniable = bool(said.get("cards") or said.get("honour") or said.get("short"))
        if deniable and self._denied and not said.get("no"):
            raise InputError(
                "It is not clear whether “{text}” at position {at} is denied too. "
                "Put “no” or “has” before it.",
                text=match[0],
                at=match.start() + 1,
            )
        self._at, self._denied = match.end(), deniable and bool(said.get("no"))
        self._take(word("hand|suit|рука|расклад"))

    def _take(self, pattern: str) -> re.Match[str] | None:
        match = re.compile(rf" ?({pattern}) ?", re.IGNORECASE).match(self._text, self._at)
        self._at = match.end() if match else self._at
        return match

    def _unexpected(self) -> InputError:
        if rest := self._text[self._at :].split():
            return misread(rest[0], self._at)
        return InputError("The statement breaks off at position {at}.", at=self._at + 1)
