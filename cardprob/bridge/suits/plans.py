"""The best plan for each number of tricks, in real cards."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial
from math import comb, prod
from typing import NamedTuple

from cardprob.bridge.pack import RANKS, check_vacant
from cardprob.bridge.splits import NOTHING_KNOWN
from cardprob.bridge.suits import positions as p
from cardprob.bridge.suits.cards import Ranks, SuitCards
from cardprob.bridge.suits.first_trick import best_layouts
from cardprob.bridge.suits.plays import Play, first_plays
from cardprob.bridge.suits.search import Search, TooMuchWorkError
from cardprob.core.arguments import Natural, checked
from cardprob.core.cards import Rank
from cardprob.core.errors import InputError
from cardprob.core.estimates import Share
from cardprob.core.jobs import Job, Round, Rounds

_TRICKS_SHOWN = 2


class Layout(NamedTuple):
    """One of `combinations` that differ only in equal cards; `share` is of them all."""

    west: Ranks
    east: Ranks
    combinations: int
    share: Share
    won: bool


@dataclass(frozen=True)
class Plan:
    tricks: int
    share: Share
    layouts: tuple[Layout, ...]
    play: Play | None  # None where top cards are enough, or nothing is.


@dataclass(frozen=True)
class Plans:
    """By the number of tricks. A target that was past the limit of work is `refused`."""

    plans: dict[int, Plan]
    refused: tuple[int, ...]
    progress: float

    @property
    def boldest(self) -> Plan | None:
        """The plan for the most tricks that can be had at all."""
        return max(
            self.plans.values(),
            key=lambda p: p.tricks if p.share.count else -p.tricks,
            default=None,
        )


@checked
def best_plans(
    north: Sequence[Rank],
    south: Sequence[Rank],
    *,
    tricks: Natural | None = None,
    vacant: Sequence[int] = NOTHING_KNOWN,
) -> Job[Plans]:
    """For a target, or for each.

    Declarer leads every round, from either hand; West sits over South.

    >>> from cardprob.bridge import read_holdings
    >>> round(best_plans(*read_holdings("AJ9", "xxx")).result().plans[2].share.chance.value, 2)
    0.38
    """
    if len({*north, *south}) < len(north) + len(south) or not (north or south):
        raise InputError("North and South need at least one card between them, and none twice.")
    check_vacant(tuple(vacant))
    missing = [rank for rank in Rank if rank not in (*north, *south)]
    if len(missing) > sum(vacant):
        raise InputError(
            "{missing} missing cards do not fit into {places} vacant places.",
            missing=len(missing),
            places=sum(vacant),
        )
    suit = SuitCards.of((tuple(north), tuple(south)), missing)
    targets = range(max(len(north), len(south)), 0, -1) if tricks is None else [tricks]
    return Job(partial(_rounds, [Target(suit, target, tuple(vacant)) for target in targets]))


def refusal(tricks: int) -> InputError:
    return InputError(
        "The best play for {tricks} or more tricks would take too long to find. "
        "Write x for the small cards that do not matter.",
        tricks=tricks,
    )


def _rounds(targets: Sequence["Target"]) -> Rounds[Plans]:
    found = Plans({}, (), 0)
    for done, target in enumerate(targets, start=1):
        (plan,) = yield Round(found, [target])
        plans = found.plans | ({target.tricks: plan} if plan else {})
        refused = found.refused + (() if plan else (target.tricks,))
        found = Plans(plans, refused, done / len(targets))
    yield Round(found)


@dataclass(frozen=True)
class Target:
    """A part: the plan for so many tricks, or None if it is past the limit of work."""

    suit: SuitCards
    tricks: int
    vacant: tuple[int, ...]

    def steps(self) -> Generator[None, None, Plan | None]:
        search, position = Search(), self.suit.position(self.tricks)
        layouts = [self._layout(west) for west in p.layouts(position.runs)]
        try:
            won = yield from best_layouts(search, position, [each.share.count for each in layouts])
            won &= sum(1 << n for n, layout in enumerate(layouts) if layout.share.count)
            play = yield from first_plays(search, self.suit, position, won, _TRICKS_SHOWN)
        except TooMuchWorkError:
            return None
        marked = [layout._replace(won=bool(won >> n & 1)) for n, layout in enumerate(layouts)]
        share = Share(sum(each.share.count for each in marked if each.won), layouts[0].share.total)
        marked.sort(key=lambda layout: (len(layout.west), layout.west), reverse=True)
        return Plan(self.tricks, share, tuple(each for each in marked if each.share.count), play)

    def _layout(self, held: p.Runs) -> Layout:
        runs = [self.suit.run(n) for n in range(len(held))]
        west = {rank for run, n in zip(runs, held, strict=True) for rank in run[:n]}
        east = {rank for run in runs for rank in run} - west
        ways, places = prod(map(comb, map(len, runs), held)), sum(self.vacant)
        room = self.vacant[p.WEST] - len(west)
        count = ways * comb(places - len(west) - len(east), room) if room >= 0 else 0
        share = Share(count, comb(places, self.vacant[p.WEST]))
        return Layout(_from_the_top(west), _from_the_top(east), ways, share, won=False)


def _from_the_top(ranks: set[Rank]) -> Ranks:
    return tuple(rank for rank in RANKS if rank in ranks)
