"""A condition from the bidding, once the talon has been seen."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cardprob.core.logic import And, Not, Or, Tree
from cardprob.preferans.odds.events import Event
from cardprob.preferans.odds.events.statements import AsDealt, Breaks, Has, Length, Together, Who
from cardprob.preferans.rules.pack import PACK, Hand


def after_talon(given: Event, twelve: Hand) -> Event | None:
    """The same condition, less the statements that the talon settles: twelve cards refuse those.

    One that the talon contradicts is left whole, so that it is still refused.

    >>> from cardprob.preferans import read_event, read_hand
    >>> given = read_event("s not 3-0 and left has h >= 4")
    >>> rest = after_talon(given, read_hand("AKJ987.K87.Q87."))
    >>> rest == read_event("left has h >= 4")
    True
    """
    hidden = Hand(PACK) - twelve

    def settle(said: Any) -> Any:  # noqa: ANN401
        if isinstance(said, AsDealt):
            event = _folded(said.event, settle)
            return event if isinstance(event, bool) else AsDealt(event)
        if isinstance(said, Has):
            traits = _folded(said.traits, settle)
            if isinstance(traits, bool):
                return traits != (said.who is Who.NEITHER)
            return replace(said, traits=traits)
        if isinstance(said, Breaks):
            return said.first + said.second == len(hidden.holding(said.suit)) and said
        if isinstance(said, Length) or not said.cards - hidden:
            return said
        return isinstance(said, Together) and not said.together

    rest = _folded(given, settle)
    return None if rest is True else given if rest is False else rest


def _folded(tree: Tree[Any], settle: Callable[[Any], Any]) -> Any:  # noqa: ANN401
    """True, False, or what is left of the tree. `settle` gives the same for a leaf."""
    if isinstance(tree, Not):
        term = _folded(tree.term, settle)
        return not term if isinstance(term, bool) else Not(term)
    if not isinstance(tree, And | Or):
        return settle(tree)
    terms, deciding = [_folded(term, settle) for term in tree.terms], isinstance(tree, Or)
    if any(term is deciding for term in terms):
        return deciding
    rest = tuple(term for term in terms if not isinstance(term, bool))
    return type(tree)(rest) if len(rest) > 1 else rest[0] if rest else not deciding
