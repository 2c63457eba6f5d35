"""Holds what a program passes to a public name to that name's annotations.

It is lenient where the meaning is plain: an enum may come as its value, a tuple as a list, and a
number as numpy's. The function then gets the annotated type.
"""

import reprlib
from collections import abc
from collections.abc import Callable
from dataclasses import fields
from enum import Enum
from functools import cache, wraps
from inspect import signature
from math import inf, isinf
from numbers import Number
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    NamedTuple,
    ParamSpec,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

import numpy as np

from cardprob.core.errors import InputError
from cardprob.core.logic import And, Not, Or, leaves

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Hint = Any
Value = Any


class Between(NamedTuple):
    """Marks the ends of an annotated number. Infinity passes only if `endless`."""

    least: float
    most: float = inf
    endless: bool = False


Probability = Annotated[float, Between(0, 1)]
Natural = Annotated[int, Between(0)]
Positive = Annotated[int, Between(1)]


class _WrongTypeError(Exception):
    """The value is of another type altogether, so another member of a union may take it."""


def checked(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    parameters = signature(function)

    @wraps(function)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        given, hints = parameters.bind(*args, **kwargs), _hints(function)
        for name in [name for name in given.arguments if name in hints]:
            given.arguments[name] = argument(name, given.arguments[name], hints[name])
        return function(*given.args, **given.kwargs)

    return call


def check_fields(instance: Value) -> None:
    """Likewise for a frozen dataclass, from its `__post_init__`. Only its arguments are checked."""
    hints = _hints(instance.__class__)
    for name in (field.name for field in fields(instance) if field.init):
        object.__setattr__(instance, name, argument(name, getattr(instance, name), hints[name]))


def argument(name: str, value: Value, hint: Hint) -> Value:
    """
    >>> argument("point", 65, Probability)
    Traceback (most recent call last):
    cardprob.core.errors.InputError: point must be from 0 to 1, not 65.
    """
    try:
        return _conformed(name, value, hint)
    except _WrongTypeError as wrong:
        (culprit,) = wrong.args
        raise InputError(
            "{name} takes {wanted}; {text} is of type {kind}.",
            name=name,
            wanted=_described(hint),
            text=reprlib.repr(culprit),
            kind=_described(type(culprit)),
        ) from None


@cache
def _hints(owner: Callable[..., object]) -> dict[str, Hint]:
    return get_type_hints(owner, include_extras=True)


def _conformed(name: str, value: Value, hint: Hint) -> Value:
    if type(value) is hint and not isinstance(value, float | tuple):
        return value
    origin: Hint = get_origin(hint)
    inner = get_args(hint)
    if origin is Annotated:
        return _number(name, value, *inner)
    if origin in (Union, UnionType):
        return _either(name, value, inner)
    if origin in (And, Or, Not):
        for leaf in leaves(_instance(value, origin)):
            _conformed(name, leaf, inner[0])
        return value
    if origin in (dict, abc.Mapping):
        pairs = _instance(value, abc.Mapping).items()
        return dict(_conformed(name, pair, tuple[inner]) for pair in pairs)  # type: ignore[valid-type]
    if origin in (tuple, list, frozenset, abc.Sequence, abc.Collection, abc.Iterable):
        return _several(name, value, origin, inner)
    return _single(name, value, origin or hint)


def _single(name: str, value: Value, kind: Hint) -> Value:
    if kind is Any:
        return value
    if kind in (int, float):
        return _number(name, value, kind, Between(-inf))
    if kind is bool:
        return bool(_instance(value, bool | int | np.bool_ | np.integer | None))
    if issubclass(kind, Enum):
        return _member(name, value, kind)
    if issubclass(kind, tuple):  # A named one.
        return kind(*_several(name, value, tuple, tuple(_hints(kind).values())))
    return _instance(value, kind)


def _instance(value: Value, kind: Hint) -> Value:
    if not isinstance(value, kind):
        raise _WrongTypeError(value)
    return value


def _either(name: str, value: Value, options: tuple[Hint, ...]) -> Value:
    if type(value) in options and not isinstance(value, float):  # That must also be finite.
        return value
    if value is None and NoneType in options:
        return None
    culprit = value
    for option in options:
        try:
            return _conformed(name, value, option)
        except _WrongTypeError as wrong:
            culprit = wrong.args[0] if culprit is value else culprit
    raise _WrongTypeError(culprit)


def _several(name: str, value: Value, origin: type, inner: tuple[Hint, ...]) -> Value:
    if isinstance(value, str | bytes) or not np.iterable(value):
        raise _WrongTypeError(value)
    items = list(value)
    hints = inner if origin is tuple and ... not in inner else inner[:1] * len(items)
    if len(items) != len(hints):
        raise InputError(
            "{name} takes {wanted} values together, not {n}.",
            name=name,
            wanted=len(hints),
            n=len(items),
        )
    build = origin if origin in (list, frozenset) else tuple
    return build(_conformed(name, item, hint) for item, hint in zip(items, hints, strict=True))


def _member(name: str, value: Value, kind: type[Enum]) -> Enum:
    if isinstance(value, Enum) and not isinstance(value, kind | str):
        raise _WrongTypeError(value)
    try:
        return kind(_instance(value, str | int | np.integer))
    except ValueError:
        choices = ", ".join(str(member.value) for member in kind)
        raise InputError(
            "In {name}, “{text}” is not one of: {list}.", name=name, text=str(value), list=choices
        ) from None


def _number(name: str, value: Value, kind: type, ends: Between) -> float:
    facts = {"name": name, "text": str(_instance(value, Number))}
    if isinstance(value, complex):
        raise _WrongTypeError(value)
    if value != value or (not isinstance(value, int) and isinf(value) and not ends.endless):
        raise InputError("{name} must be a finite number, not {text}.", **facts)
    if kind is int and value != int(value):
        raise InputError("{name} must be a whole number, not {text}.", **facts)
    if value < ends.least and ends.most == inf:
        raise InputError("{name} must be at least {least}, not {text}.", least=ends.least, **facts)
    if not ends.least <= value <= ends.most:
        raise InputError(
            "{name} must be from {least} to {most}, not {text}.", **ends._asdict(), **facts
        )
    number: float = int(value) if kind is int else value
    return number


def _described(hint: Hint) -> str:
    """As a program would write it, and with the game, since each game has a `Hand`."""
    origin: Hint = get_origin(hint)
    inner = [each for each in get_args(hint) if each is not ...]
    if origin is Annotated:
        return _described(inner[0])
    if origin in (Union, UnionType):
        return " | ".join(
            _described(each) for each in inner if get_origin(each) not in (And, Or, Not)
        )
    if origin:
        return f"{origin.__name__}[{', '.join(map(_described, inner))}]"
    if hint is NoneType:
        return "None"
    package, _, module = hint.__module__.partition(".")
    game = module.partition(".")[0]
    return f"{game}.{hint.__name__}" if package == "cardprob" and game != "core" else hint.__name__
