"""Fits a deal to its place on the score sheet: to the seats and the rules that are due there."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.preferans.rules.auction import Bid
from cardprob.preferans.rules.contracts import BIDS, Seat
from cardprob.preferans.rules.house import Rules, lowest_bid
from cardprob.preferans.rules.names import name_key, table_names
from cardprob.preferans.rules.results import deal_of, is_result_alone, result_of
from cardprob.preferans.rules.state import State


class Place(NamedTuple):
    """What is due in one deal. `names` run from first hand on, and end with the dealer."""

    names: tuple[str, ...]
    rules: Rules  # With the price of a trick and the lowest bid that are in force.
    run: int  # The all-passes in a row before it.

    @property
    def dealer(self) -> str:
        return self.names[-1]


def passed_on(names: tuple[str, ...]) -> tuple[str, ...]:
    """The seats of the next deal."""
    return (*names[1:], *names[:1])


def named(deal: State, due: tuple[str, ...]) -> State:
    """The deal with every name as the sheet spells it. One without names takes the seats due."""
    if sorted(deal.names) == sorted(due):
        return deal
    spellings = {name_key(name): name for name in due}
    for name in filter(None, deal.names):
        if name_key(name) not in spellings:
            raise InputError("{name} is not at this table.", name=name)
    given = [spellings.get(name_key(name)) for name in (*deal.names, *[""] * len(due))][: len(due)]
    others = (name for name in due if name not in given)
    names = table_names([name or next(others) for name in given], len(due))
    return replace(deal, names=names)


def under(deal: State, rules: Rules) -> State:
    """The same deal by other rules. It is refused if they do not allow it."""
    if rules == deal.rules:
        return deal
    if is_result_alone(deal) and len(deal.names) == rules.players:
        with suppress(InputError):
            return replace(deal, rules=rules, named=_bid_under(deal, rules))
        return _rebuilt(deal, deal.names, rules)
    return replace(deal, rules=rules, named=_bid_under(deal, rules))


def seated(deal: State, names: tuple[str, ...]) -> State:
    """The same players' result from other seats. It is refused if anyone's score would change."""
    if names == deal.names:
        return deal
    if is_result_alone(deal):
        with suppress(InputError):
            if _entries(moved := _rebuilt(deal, names, deal.rules)) == _entries(deal):
                return moved
    if len(names) > len(Seat) and names[-1] != deal.names[-1]:
        raise InputError("It was {name}’s turn to deal and to sit out.", name=names[-1])
    raise InputError("The order from first hand should have been: {list}.", list=", ".join(names))


def _bid_under(deal: State, rules: Rules) -> Bid | None:
    """A winning bid that was only taken to be the lowest is the lowest by these rules too."""
    bid, lowest = deal.named, lowest_bid(rules)
    if bid and deal.contract and bid.contract == lowest_bid(deal.rules):
        return Bid(bid.seat, min(lowest, deal.contract, key=BIDS.index))
    return bid


def _rebuilt(deal: State, names: tuple[str, ...], rules: Rules) -> State:
    moved = deal_of(result_of(deal), names, rules)
    comments = tuple((min(acts, len(moved.acts)), text) for acts, text in deal.comments)
    return replace(moved, title=deal.title, date=deal.date, comments=comments)


def _entries(deal: State) -> dict[str, object]:
    """Each player's, whatever his seat."""
    score, names = deal.score, deal.names
    assert score
    whists = (dict(zip(names, row, strict=True)) for row in score.whists_on)
    return dict(zip(names, zip(score.pool, score.mountain, whists, strict=True), strict=True))
