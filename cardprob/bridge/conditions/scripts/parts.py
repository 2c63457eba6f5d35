"""A piece of an expression, both as arithmetic and as the plainest condition that it makes."""

from dataclasses import dataclass

from cardprob.bridge.conditions.statements import (
    Amount,
    Condition,
    Expression,
    Formula,
    Operation,
    Quantity,
    Shape,
    compute,
)
from cardprob.bridge.pack import SIDES
from cardprob.core.errors import InputError
from cardprob.core.grammar.amounts import NO_LIMIT
from cardprob.core.logic import And, Not, Or

COMPARISONS = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}  # And mirrored.

# Definitions can be used in each other, so a short script could ask for any amount of work.
_MOST_OPERATIONS, _MOST_LEVELS = 2_000, 100


@dataclass(frozen=True)
class Part:
    expression: Expression
    text: str
    plain: Condition | None = None  # Where it is true, if that takes no formula.
    operations: int = 0
    levels: int = 0

    @property
    def condition(self) -> Condition:
        if isinstance(self.expression, Shape):
            return self.expression
        if isinstance(quantity := self.expression, Quantity):
            is_one_card = quantity.measure.suit and len(quantity.measure.ranks) == 1
            return Amount(quantity.seats, quantity.measure, 1, 1 if is_one_card else NO_LIMIT)
        return self.plain or Formula(self.expression, self.text)


def operated(sign: str, parts: list[Part], text: str) -> Part:
    operations = 1 + sum(part.operations for part in parts)
    levels = 1 + max(part.levels for part in parts)
    if operations > _MOST_OPERATIONS or levels > _MOST_LEVELS:
        raise InputError(
            "With its definitions written out, the condition has more than {n} operations, "
            "or more than {levels} in a row.",
            n=_MOST_OPERATIONS,
            levels=_MOST_LEVELS,
        )
    operands = tuple(part.expression for part in parts)
    if sign in "/%" and not (isinstance(operands[1], int) and operands[1]):
        raise InputError("In “{text}”, the divisor must be a number other than 0.", text=text[:60])
    return Part(_simplest(Operation(sign, operands)), text, _plain(sign, parts), operations, levels)


def _simplest(operation: Operation) -> Expression:
    """Numbers alone are worked out, and the sum of two partners is one quantity."""
    match operation:
        case Operation("+", (Quantity(one, measure), Quantity(other, same))) if measure == same:
            sides = (side for side in SIDES if sorted(side) == sorted(one + other))
            return next((Quantity(side, measure) for side in sides), operation)
    if all(isinstance(each, int) and abs(each) < 10**6 for each in operation.operands):
        return int(compute(operation, NotImplemented))
    return operation


def _plain(sign: str, parts: list[Part]) -> Condition | None:
    match sign, *(part.expression for part in parts):
        case "!", _:
            return Not(parts[0].condition)
        case "&&" | "||", _, _:
            join = And if sign == "&&" else Or
            sides = (part.condition for part in parts)
            return join(tuple(t for s in sides for t in (s.terms if isinstance(s, join) else [s])))
        case _, Quantity() as quantity, int(n) if sign in COMPARISONS:
            return _amount(quantity, sign, n)
        case _, int(n), Quantity() as quantity if sign in COMPARISONS:
            return _amount(quantity, COMPARISONS[sign], n)
    return None


def _amount(quantity: Quantity, sign: str, n: int) -> Condition | None:
    bounds = {"<": (0, n - 1), "<=": (0, n), ">": (n + 1, NO_LIMIT), ">=": (n, NO_LIMIT)}
    least, most = bounds.get(sign, (n, n))
    if not 0 <= least <= most <= NO_LIMIT:
        return None
    amount = Amount(quantity.seats, quantity.measure, least, most)
    return Not(amount) if sign == "!=" else amount
