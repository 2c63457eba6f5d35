"""Reads a script: its definitions and its condition. The operators bind as in C."""

import re

from cardprob.bridge.conditions.scripts.functions import called
from cardprob.bridge.conditions.scripts.parts import COMPARISONS, Part, operated
from cardprob.bridge.conditions.statements import Condition
from cardprob.core.errors import InputError
from cardprob.core.grammar.parser import too_deep, unclosed, unfinished
from cardprob.core.logic import DEEPEST

LONGEST_SCRIPT = 5_000  # Characters.

_LEVELS = (("||",), ("&&",), ("==", "!="), ("<", "<=", ">", ">="), ("+", "-"), ("*", "/", "%"))
_SPELLINGS = {"or": "||", "and": "&&", "not": "!", "=": "==", "≥": ">=", "≤": "<=", "≠": "!="}
_KEYWORDS = r"(?:and|or|not|condition)\b"
_COMMENT_OR_LABEL = r'(?s)"[^"]*(?:"|$)|#[^\n]*|//[^\n]*|/\*.*?\*/'
_TOKEN = rf"(?i)(?!{_KEYWORDS})[a-z]\w* ?\([^()]*\)|\w+|&&|\|\||[=!<>]=|\S"
_SETTINGS = ("generate", "produce", "vulnerable", "dealer")  # Each has one word after it.
_OTHER_SCALES = ("pointcount", "altcount")


def is_script(text: str) -> bool:
    """Does it call a function? In words, no bracket holds a seat alone or before a comma."""
    call = rf"(?i)\b(?!{_KEYWORDS})[a-z]\w*\s*\(\s*(?:north|east|south|west)\s*[,)]"
    return bool(re.search(rf"{call}|\b(?:hcp|shape|hascard)\(", text))


def read_script(text: str) -> Condition:
    """
    >>> from cardprob.bridge import read_condition
    >>> script = "long = hearts(north) > 4  condition long && hcp(north) >= 12"
    >>> read_script(script) == read_condition("5+ hearts and 12+ points")
    True
    """
    return _Script(" ".join(re.sub(_COMMENT_OR_LABEL, " ", text).split())).condition()


class _Script:
    def __init__(self, text: str) -> None:
        self._text, self._tokens, self._next = text, [*re.finditer(_TOKEN, text)], 0
        self._defined: dict[str, Part] = {}

    def condition(self) -> Condition:
        found: list[Part] = []
        while command := self._peek():
            if command in _SETTINGS:
                self._next += 2
            elif command == "action":  # What `dealer` prints has no bearing on which deals pass.
                self._next += 1
                while self._peek() and not self._starts_a_command():
                    self._next += 1
            elif self._is_definition():
                name, self._next = self._tokens[self._next][0], self._next + 2
                self._defined[name] = self._choice(0)
            else:
                _refuse_if_lacking(command)
                self._take("condition")
                found.append(self._choice(0))
        if len(found) > 1:  # `dealer` would drop the first without a word.
            raise InputError("Put “and” or “or” before “{text}”.", text=found[1].text[:60])
        if not found:
            raise InputError("The script has no condition.")
        return found[0].condition

    def _is_definition(self) -> bool:
        name, sign, *_ = *(token[0] for token in self._tokens[self._next :][:2]), "", ""
        return name.isidentifier() and sign == "=" and name not in self._defined

    def _starts_a_command(self) -> bool:
        return self._peek() in ("condition", "predeal", *_OTHER_SCALES) or self._is_definition()

    def _choice(self, depth: int) -> Part:
        start, test = self._next, self._series(0, depth)
        if not self._take("?") or not self._peek():  # It may only end a question.
            return test
        then = self._choice(depth + 1)
        if not self._take(":"):
            raise self._unexpected()
        return operated("?", [test, then, self._choice(depth + 1)], self._since(start))

    def _series(self, level: int, depth: int) -> Part:
        """Operands joined by the signs of one level."""
        if level == len(_LEVELS):
            return self._operand(depth)
        start, first, part, signs = self._next, self._peek(), self._series(level + 1, depth), 0
        while sign := self._take(*_LEVELS[level]):
            part = operated(sign, [part, self._series(level + 1, depth)], self._since(start))
            signs += 1
            if sign in COMPARISONS and (first == "!" or signs > 1):
                raise InputError(
                    "dealer would not read “{text}” as it sounds. Write a denial as "
                    "not (a >= 12), and a range as a >= 12 and a <= 14.",
                    text=part.text[:60],
                )
        return part

    def _operand(self, depth: int) -> Part:
        if depth > DEEPEST:
            raise too_deep()
        start = self._next
        if self._take("!"):
            return operated("!", [self._operand(depth + 1)], self._since(start))
        if self._take("-"):
            return operated("-", [Part(0, ""), self._operand(depth + 1)], self._since(start))
        if self._take("("):
            inside = self._choice(depth + 1)
            if not self._take(")"):
                raise self._unexpected() if self._peek() else unclosed()
            return inside
        text = self._tokens[start][0] if self._peek() else ""
        if re.fullmatch("[0-9]{1,6}", text):
            part = Part(int(text), text)
        elif "(" in text:
            part = Part(called(text), text)
        elif text in self._defined:
            part = self._defined[text]
        else:
            raise self._unexpected()
        self._next += 1
        return part

    def _peek(self) -> str:
        """The next token in its usual spelling, or nothing at the end."""
        text = self._tokens[self._next][0].lower() if self._next < len(self._tokens) else ""
        return _SPELLINGS.get(text, text)

    def _take(self, *signs: str) -> str:
        sign = self._peek() if self._peek() in signs else ""
        self._next += bool(sign)
        return sign

    def _since(self, start: int) -> str:
        return self._text[self._tokens[start].start() : self._tokens[self._next - 1].end()]

    def _unexpected(self) -> InputError:
        if not self._peek():
            return unfinished()
        if [token[0] for token in self._tokens[self._next + 1 :][:1]] == ["("]:
            return unclosed()
        return InputError(
            "“{text}” is not defined. Write a condition all in dealer's syntax, or all in words.",
            text=self._tokens[self._next][0][:30],
        )


def _refuse_if_lacking(command: str) -> None:
    if command == "predeal":
        raise InputError("In place of “predeal”, enter those cards as the hands in sight.")
    if command in _OTHER_SCALES:
        raise InputError("“{text}” is not supported: points are always 4-3-2-1.", text=command)
