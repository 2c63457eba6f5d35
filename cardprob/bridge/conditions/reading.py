"""Reads a condition."""

import re
from collections.abc import Sequence
from typing import cast

from cardprob.bridge.conditions.meanings import misread
from cardprob.bridge.conditions.neighbours import may_reach_over_or
from cardprob.bridge.conditions.scanner import scan
from cardprob.bridge.conditions.scripts.reading import LONGEST_SCRIPT, is_script, read_script
from cardprob.bridge.conditions.spellings import BUT
from cardprob.bridge.conditions.statements import Condition
from cardprob.bridge.conditions.topics import Phrase
from cardprob.core.errors import InputError
from cardprob.core.grammar.parser import Parser, Token
from cardprob.core.text import tidy


def read_condition(text: str) -> Condition:
    """A seat holds for all that follows until another is named. The first, unless named, is North.

    A text that calls a function, such as hcp(north), is read as a script of `dealer`.

    >>> read_condition("partner is balanced 15-17") == read_condition("равномер и 15-17 очков")
    True
    """
    if is_script(script := tidy(text, LONGEST_SCRIPT)):
        return read_script(script)
    return _ConditionParser(scan(" ".join(tidy(text).split()).rstrip("?. "))).whole()


class _ConditionParser(Parser):
    _tokens: Sequence[Phrase]

    def _statement(self, token: Token, _depth: int) -> Condition:
        return cast("Condition", token.meaning)

    def _misread(self, token: Token) -> InputError:
        return misread(token.text)

    def _is_unclear(self, joint: int) -> bool:
        is_but = bool(re.fullmatch(BUT, self._tokens[joint].text, re.IGNORECASE))
        return is_but or super()._is_unclear(joint) or may_reach_over_or(self._tokens, joint)
