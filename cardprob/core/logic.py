"""And, or and not, over statements of any kind."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Leaf = TypeVar("Leaf")
Other = TypeVar("Other")
Truths = NDArray[np.bool_]

DEEPEST = 12  # The nesting that a typed text may have.


@dataclass(frozen=True)
class And(Generic[Leaf]):
    terms: "tuple[Tree[Leaf], ...]"


@dataclass(frozen=True)
class Or(Generic[Leaf]):
    terms: "tuple[Tree[Leaf], ...]"


@dataclass(frozen=True)
class Not(Generic[Leaf]):
    term: "Tree[Leaf]"


Tree: TypeAlias = Leaf | And[Leaf] | Or[Leaf] | Not[Leaf]


# mypy cannot tell a leaf from a branch of this recursive union, hence the `Any` below.
def any_of(terms: Sequence[Any]) -> Tree[Any]:
    return terms[0] if len(terms) == 1 else Or(tuple(terms))


def leaves(tree: Tree[Any]) -> Iterator[Any]:
    if isinstance(tree, And | Or):
        for term in tree.terms:
            yield from leaves(term)
    elif isinstance(tree, Not):
        yield from leaves(tree.term)
    else:
        yield tree


def substitute(tree: Tree[Any], meaning: Callable[[Any], Tree[Other]]) -> Tree[Other]:
    if isinstance(tree, And | Or):
        terms = tuple(substitute(term, meaning) for term in tree.terms)
        return And(terms) if isinstance(tree, And) else Or(terms)
    if isinstance(tree, Not):
        return Not(substitute(tree.term, meaning))
    return meaning(tree)


def evaluate(tree: Tree[Any], truths: Callable[[Any], Truths], size: int) -> Truths:
    """The tree's truth in each of `size` cases. An `And` of nothing is true in all."""
    if isinstance(tree, And | Or):
        join = np.logical_and if isinstance(tree, And) else np.logical_or
        terms = (evaluate(term, truths, size) for term in tree.terms)
        return reduce(join, terms, np.full(size, isinstance(tree, And)))
    if isinstance(tree, Not):
        return ~evaluate(tree.term, truths, size)
    return truths(tree)


def packed(truths: Truths) -> int:
    """A bit for each case, the first lowest. Such sets are quicker to join and count."""
    return int.from_bytes(np.packbits(truths, bitorder="little").tobytes(), "little")


def unpacked(bits: int, size: int) -> Truths:
    octets = np.frombuffer(bits.to_bytes(-(-size // 8), "little"), dtype=np.uint8)
    return np.unpackbits(octets, count=size, bitorder="little").view(np.bool_)
