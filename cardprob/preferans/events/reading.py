"""Reads an event. "Not" binds tightest, then "and", then "or"; nothing is ever run as code."""

from collections.abc import Callable
from typing import Any

from cardprob.core.errors import InputError
from cardprob.core.logic import DEEPEST, And, Not, Or, Tree, leaves
from cardprob.core.text import tidy
from cardprob.preferans.events.denials import in_plain_logic
from cardprob.preferans.events.phrases import Phrase, Sign, misread, phrases
from cardprob.preferans.events.statements import (
    AsDealt,
    Event,
    Guarded,
    Has,
    Holds,
    Together,
    Trait,
    Who,
)


def read_event(text: str) -> Event:
    """
    >>> read_event("Qd singleton or doubleton") == read_event("♦Д бланковая или вторая")
    True
    """
    return _Reader(in_plain_logic([*phrases(" ".join(tidy(text).split()))])).whole()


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
        return _as_trait(phrase) if traits else _as_statement(phrase)

    def _trait_follows(self) -> bool:
        """Is the next term, with all that it has in brackets, about the same defender?"""
        depth = 0
        for phrase in self._phrases[self._at + 1 :]:
            if phrase.meaning in (Sign.OPEN, Sign.CLOSE):
                depth += 1 if phrase.meaning is Sign.OPEN else -1
            elif phrase.meaning not in (Sign.NOT, Sign.AND, Sign.OR) and not _is_trait(phrase):
                return False
            if depth <= 0 and phrase.meaning is not Sign.NOT:
                break
        return True

    def _expect(self, sign: Sign) -> None:
        if self._phrases[self._at].meaning is not sign:
            raise _unexpected(self._phrases[self._at])
        self._at += 1


def _is_trait(phrase: Phrase) -> bool:
    return isinstance(next(leaves(phrase.meaning)), Trait)


def _as_trait(phrase: Phrase) -> Tree[Any]:
    if isinstance(phrase.meaning, Together) and phrase.meaning.together:
        return Holds(phrase.meaning.cards)
    if not _is_trait(phrase):
        raise _unexpected(phrase)
    return phrase.meaning


def _as_statement(phrase: Phrase) -> Tree[Any]:
    if isinstance(phrase.meaning, Sign):
        raise _unexpected(phrase)
    if _is_trait(phrase) and not isinstance(phrase.meaning, Guarded):
        raise InputError(
            "Say who has “{text}” at position {at}: left, right, either, each or neither.",
            text=phrase.text,
            at=phrase.at + 1,
        )
    return phrase.meaning


def _unexpected(phrase: Phrase) -> InputError:
    if phrase.meaning is Sign.END:
        return InputError("The statement breaks off at position {at}.", at=phrase.at + 1)
    return misread(phrase.text, phrase.at)
