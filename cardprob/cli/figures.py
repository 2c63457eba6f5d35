"""Figures that may be sampled, as JSON."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import TypeAlias

from cardprob.core.estimates import Estimate

_Figures: TypeAlias = "Estimate | Sequence[_Figures] | Mapping[str, _Figures] | None"


def with_margins(**figures: _Figures) -> dict[str, object]:
    """The values, and under `margins` their ±, in the same shape.

    >>> with_margins(wins=[Estimate(0.5, 0.25, 0.75)], chance=None)
    {'wins': [0.5], 'chance': None, 'margins': {'wins': [0.25], 'chance': None}}
    """
    values = {name: _each(some, attrgetter("value")) for name, some in figures.items()}
    return {**values, "margins": _each(figures, attrgetter("margin"))}


def whists_json(whists: Estimate | None) -> dict[str, object]:
    """Whists have their ± beside them, as `margin`."""
    return {"whists": whists and whists.value, "margin": whists and whists.margin}


def _each(figures: _Figures, part: Callable[[Estimate], float]) -> object:
    if isinstance(figures, Mapping):
        return {name: _each(some, part) for name, some in figures.items()}
    if isinstance(figures, Sequence):
        return [_each(some, part) for some in figures]
    return figures and part(figures)
