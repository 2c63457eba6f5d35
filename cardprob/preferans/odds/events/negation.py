"""The same event with as few denials as will do: "not someone has" is "neither has"."""

from dataclasses import replace
from typing import Any

from cardprob.core.logic import And, Not, Or, Tree
from cardprob.preferans.odds.events.statements import (
    LONGEST,
    AsDealt,
    Has,
    Holds,
    Length,
    Together,
    Who,
)
from cardprob.preferans.rules.pack import Hand

_OPPOSITES = {Who.EITHER: Who.NEITHER, Who.NEITHER: Who.EITHER}


def simplified(tree: Tree[Any]) -> Tree[Any]:
    """Of an event, or of one defender's traits.

    >>> from cardprob.preferans import read_event
    >>> simplified(read_event("not left has 4+ spades")) == read_event("left has at most 3 spades")
    True
    """
    if isinstance(tree, Not):
        return _opposite(simplified(tree.term))
    if isinstance(tree, And | Or):
        return type(tree)(tuple(map(simplified, tree.terms)))
    if isinstance(tree, AsDealt):
        return AsDealt(simplified(tree.event))
    if not isinstance(tree, Has):
        return tree
    traits = simplified(tree.traits)
    if tree.who is Who.NEITHER and isinstance(traits, Not):
        return Has(Who.EACH, traits.term)
    if tree.who is Who.EACH and isinstance(traits, Not):
        return Has(Who.NEITHER, traits.term)
    return Has(tree.who, traits)


def _opposite(tree: Tree[Any]) -> Tree[Any]:
    """Of what is already simplified."""
    match tree:
        case Not(term):
            return term
        case And(terms):
            return Or(tuple(map(_opposite, terms)))
        case Or(terms):
            return And(tuple(map(_opposite, terms)))
        case AsDealt(event):
            return AsDealt(_opposite(event))
        case Has(who, _) if who in _OPPOSITES:
            return simplified(replace(tree, who=_OPPOSITES[who]))
        case Has(who, traits):
            return Has(Who.EITHER if who is Who.EACH else who, _opposite(traits))
        case Together(cards, together):
            return Together(cards, not together)
        case Holds(cards) if len(cards) > 1:
            return Or(tuple(Not(Holds(Hand([card]))) for card in cards))
        case Length(suit, least, most) if suit and (least > 0) == (most == LONGEST):
            return Length(suit, 0, least - 1) if least else Length(suit, most + 1, LONGEST)
    return Not(tree)
