"""Joins statements. "Not" binds tightest, then "and", then "or"; nothing is ever run as code."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, Protocol

from cardprob.core.errors import InputError
from cardprob.core.logic import DEEPEST, And, Not, Or, Tree
from cardprob.core.text import word


class Sign(Enum):
    AND = auto()
    OR = auto()
    NOT = auto()
    OPEN = auto()
    CLOSE = auto()
    END = auto()


SIGNS = {
    Sign.OR: rf"(?:, ?)?{word('or|или')}|\|+",
    Sign.AND: rf"(?:, ?)?{word('and|и')}|[&,]+",
    Sign.NOT: word("not|не") + "|!",
    Sign.OPEN: r"\(",
    Sign.CLOSE: r"\)",
}


class Token(Protocol):
    """A piece of the text: a `Sign`, or anything that the game's parser knows."""

    @property
    def meaning(self) -> object: ...
    @property
    def text(self) -> str: ...


class Parser(ABC):
    """Reads one list of tokens, which ends with `Sign.END`."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens, self._next = tokens, 0

    def whole(self) -> Tree[Any]:
        tree = self._alternatives(0)
        self._expect(Sign.END)
        return tree

    @abstractmethod
    def _statement(self, token: Token, depth: int) -> Tree[Any]:
        """The statement that starts with a token that is no sign."""

    @abstractmethod
    def _misread(self, token: Token) -> InputError:
        """The error for a token that is out of place, with the game's own examples."""

    def _goes_on(self) -> bool:
        """Does what follows the next "and" or "or" belong to the series being read?"""
        return True

    def _is_unclear(self, joint: int) -> bool:
        """Can this "and", in a series with an "or", be heard as the weaker of the two?"""
        return "," in self._tokens[joint].text

    def _alternatives(self, depth: int) -> Tree[Any]:
        joints: list[int] = []
        terms = [self._conjunction(depth, joints)]
        while self._take(Sign.OR):
            terms.append(self._conjunction(depth, joints))
        if len(terms) == 1:
            return terms[0]
        for joint in filter(self._is_unclear, joints):
            raise _unclear_joint(*self._tokens[joint : joint + 2])
        return Or(tuple(terms))

    def _conjunction(self, depth: int, joints: list[int]) -> Tree[Any]:
        terms = [self._term(depth)]
        while self._take(Sign.AND):
            joints.append(self._next - 1)
            terms.append(self._term(depth))
        return terms[0] if len(terms) == 1 else And(tuple(terms))

    def _term(self, depth: int) -> Tree[Any]:
        token = self._tokens[self._next]
        if depth > DEEPEST:
            raise too_deep()
        self._next += 1
        if token.meaning is Sign.NOT:
            return Not(self._term(depth + 1))
        if token.meaning is Sign.OPEN:
            inside = self._alternatives(depth + 1)
            self._expect(Sign.CLOSE)
            return inside
        if isinstance(token.meaning, Sign):
            raise unfinished() if token.meaning is Sign.END else self._misread(token)
        return self._statement(token, depth)

    def _take(self, sign: Sign) -> bool:
        taken = self._tokens[self._next].meaning is sign and self._goes_on()
        self._next += taken
        return taken

    def _expect(self, sign: Sign) -> None:
        if (token := self._tokens[self._next]).meaning is not sign:
            raise unclosed() if token.meaning is Sign.END else self._misread(token)
        self._next += 1


def too_deep() -> InputError:
    return InputError("Brackets and “not” may be nested no deeper than {n} levels.", n=DEEPEST)


def unclosed() -> InputError:
    return InputError("A bracket is not closed.")


def unfinished() -> InputError:
    return InputError("The statement is not finished.")


def unclear_denial(token: Token) -> InputError:
    return InputError(
        "It is not clear whether “{text}” is denied too. Put “no” or “has” before it.",
        text=token.text,
    )


def _unclear_joint(joint: Token, following: Token) -> InputError:
    if "," in joint.text:
        return InputError(
            "With “or”, the comma before “{text}” can be read two ways. Use brackets.",
            text=following.text,
        )
    return InputError(
        "With “or”, the words around “{text}” can be grouped two ways. Use brackets.",
        text=following.text,
    )
