"""Reads a condition."""

from collections.abc import Sequence
from typing import cast

from cardprob.bridge.conditions.meanings import misread
from cardprob.bridge.conditions.neighbours import may_reach_over_or
from cardprob.bridge.conditions.scanner import scan
from cardprob.bridge.conditions.statements import Condition
from cardprob.bridge.conditions.topics import Phrase
from cardprob.core.errors import InputError
from cardprob.core.grammar.parser import Parser, Token
from cardprob.core.text import tidy


def read_condition(text: str) -> Condition:
    """A seat holds for all that follows until another is named. The first, unless named, is North.

    >>> read_condition("partner is balanced 15-17") == read_condition("равномер и 15-17 очков")
    True
    """
    return _ConditionParser(scan(" ".join(tidy(text).split()))).whole()


class _ConditionParser(Parser):
    _tokens: Sequence[Phrase]

    def _statement(self, token: Token, _depth: int) -> Condition:
        return cast("Condition", token.meaning)

    def _misread(self, token: Token) -> InputError:
        return misread(token.text)

    def _is_unclear(self, joint: int) -> bool:
        return super()._is_unclear(joint) or may_reach_over_or(self._tokens, joint)
