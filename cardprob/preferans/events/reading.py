"""Reads an event. "Not" binds tightest, then "and", then "or"; nothing is ever run as code."""

from collections.abc import Callable
from typing import Any

from cardprob.core.errors import InputError
from cardprob.core.logic import And, Not, Or, Tree
from cardprob.preferans.events.phrases import Phrase, Sign, misread, phrases
from cardprob.preferans.events.statements import AsDealt, Event, Has, Trait, Who
from cardprob.preferans.notation.tokens import tidy

DEEPEST = 12


def read_event(text: str) -> Event:
    """
    >>> read_event("Qd singleton or doubleton") == read_event("♦Д бланковая или вторая")
    True
    """
    return _Reader(list(phrases(" ".join(tidy(text).split())))).whole()


def read_condition(text: str | None) -> Event | None:
    """An event, or None where nothing was written."""
    return read_event(text) if text and tidy(text) else None


class _Reader:
    """The same grammar reads statements and, after a defender is named, that defender's traits."""

    def __init__(self, found: list[Phrase]) -> None:
        self._phrases, self._at = found, 0

    def whole(self) -> Event:
        event: Event = self._any(0, traits=False)
        self._expect(Sign.END)
        return event

    def _any(self, depth: int, *, traits: bool) -> Tree[Any]:
        return self._series(Sign.OR, Or, lambda: self._all(depth, traits=traits), traits=traits)

    def _all(self, depth: int, *, traits: bool) -> Tree[Any]:
        return self._series(Sign.AND, And, lambda: self._one(depth, traits=traits), traits=traits)

    def _series(
        self, sign: Sign, join: type[And[Any] | Or[Any]], read: Callable[[], Any], *, traits: bool
    ) -> Tree[Any]:
        terms = [read()]
        while self._phrases[self._at].meaning is sign and (not traits or self._trait_follows()):
            self._at += 1
            terms.append(read())
        return terms[0] if len(terms) == 1 else join(tuple(terms))

    def _one(self, depth: int, *, traits: bool) -> Tree[Any]:
        phrase = self._phrases[self._at]
        meaning, at = phrase.meaning, phrase.at + 1
        if depth > DEEPEST:
            raise InputError("At position {at}, the nesting is deeper than {n}.", at=at, n=DEEPEST)
        self._at += 1
        if meaning is Sign.NOT:
            return Not(self._one(depth + 1, traits=traits))
        if meaning is Sign.OPEN:
            inside = self._any(depth + 1, traits=traits)
            self._expect(Sign.CLOSE)
            return inside
        if meaning is Sign.AS_DEALT and not traits:
            return AsDealt(self._one(depth + 1, traits=False))
        if isinstance(meaning, Who) and not traits:
            return Has(meaning, self._any(depth + 1, traits=True))
        if isinstance(meaning, Trait) and not traits:
            raise InputError(
                "Say who has “{text}” at position {at}: left, right, either, each or neither.",
                text=phrase.text,
                at=at,
            )
        if isinstance(meaning, Sign | Who) or isinstance(meaning, Trait) != traits:
            raise _unexpected(phrase)
        return meaning

    def _trait_follows(self) -> bool:
        ahead = (phrase.meaning for phrase in self._phrases[self._at + 1 :])
        return isinstance(next(m for m in ahead if m not in (Sign.NOT, Sign.OPEN)), Trait)

    def _expect(self, sign: Sign) -> None:
        if self._phrases[self._at].meaning is not sign:
            raise _unexpected(self._phrases[self._at])
        self._at += 1


def _unexpected(phrase: Phrase) -> InputError:
    if phrase.meaning is Sign.END:
        return InputError("The statement breaks off at position {at}.", at=phrase.at + 1)
    return misread(phrase.text, phrase.at)
