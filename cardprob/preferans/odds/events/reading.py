"""Reads an event."""

from collections.abc import Sequence
from typing import Any

from cardprob.core.errors import InputError
from cardprob.core.grammar.parser import Parser, Sign, Token
from cardprob.core.logic import Tree, leaves
from cardprob.core.text import tidy
from cardprob.preferans.odds.events.denials import in_plain_logic
from cardprob.preferans.odds.events.phrases import Phrase, Prefix, misread, phrases
from cardprob.preferans.odds.events.statements import (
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
    return _EventParser(in_plain_logic([*phrases(" ".join(tidy(text).split()))])).whole()


def read_condition(text: str | None) -> Event | None:
    """An event, or None where nothing was written."""
    return read_event(text) if text and tidy(text) else None


class _EventParser(Parser):
    """The same grammar reads statements and, after a defender is named, that defender's traits."""

    _tokens: Sequence[Phrase]
    _in_traits = False

    def _statement(self, token: Token, depth: int) -> Tree[Any]:
        meaning = token.meaning
        if self._in_traits:
            return self._trait(token)
        if meaning is Prefix.AS_DEALT:
            return AsDealt(self._term(depth + 1))
        if isinstance(meaning, Who):
            self._in_traits = True
            traits = self._alternatives(depth + 1)
            self._in_traits = False
            return Has(meaning, traits)
        if _is_trait(token) and not isinstance(meaning, Guarded):
            raise InputError(
                "Say who has “{text}”: left, right, someone, each or neither.",
                text=token.text,
            )
        return meaning

    def _trait(self, token: Token) -> Tree[Any]:
        if isinstance(token.meaning, Together) and token.meaning.together:
            return Holds(token.meaning.cards)
        if not _is_trait(token):
            raise self._misread(token)
        return token.meaning

    def _misread(self, token: Token) -> InputError:
        return misread(token.text)

    def _goes_on(self) -> bool:
        return not self._in_traits or self._trait_follows()

    def _trait_follows(self) -> bool:
        """Is the next term, with all that it has in brackets, about the same defender?"""
        depth = 0
        for phrase in self._tokens[self._next + 1 :]:
            if phrase.meaning in (Sign.OPEN, Sign.CLOSE):
                depth += 1 if phrase.meaning is Sign.OPEN else -1
            elif phrase.meaning not in (Sign.NOT, Sign.AND, Sign.OR) and not _is_trait(phrase):
                return False
            if depth <= 0 and phrase.meaning is not Sign.NOT:
                break
        return True

    def _is_unclear(self, joint: int) -> bool:
        """A plain comma is "and", as saved links expect, but not in the list "♦K, ♥K or ♠K"."""
        if self._tokens[joint].text != ",":
            return super()._is_unclear(joint) and not self._tokens[joint].text.endswith(
                ("nor", "ни")
            )
        around = self._tokens[joint - 1 : joint + 4]
        are_cards = all(isinstance(each.meaning, Holds) for each in around[::2])
        return are_cards and len(around) == 5 and around[3].meaning is Sign.OR


def _is_trait(token: Token) -> bool:
    return isinstance(next(leaves(token.meaning)), Trait)
