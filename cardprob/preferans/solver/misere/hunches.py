"""Which discards look worth mixing, and which lead, before anything is solved."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, combinations
from math import prod
from statistics import fmean
from typing import NamedTuple

from cardprob.core.cards import Card, Suit
from cardprob.preferans.rules.pack import PACK, SUITS, TRICKS, Hand
from cardprob.preferans.solver.estimator import guess
from cardprob.preferans.solver.lines import Line, patterns
from cardprob.preferans.solver.misere.fronts import Misere, merit
from cardprob.preferans.solver.plans import distinct_discards, distinct_leads
from cardprob.preferans.solver.search.owners import HIDDEN

_MOST_TRIED, _MOST_MIXED = 6, 3
_SOME_HOPE = 0.3  # Of getting through.
_EASY_DUCK = 4  # A lead above so many of their cards is a hole itself.


class Hunch(NamedTuple):
    """The estimator's view of a discard that the defenders see."""

    discard: Hand
    merit: float
    caught: float
    holes: frozenset[Suit]


def each_hunch(line: Line, discards: Sequence[Hand]) -> list[Hunch]:
    weights = guess([replace(line, discard=discard, lead=None) for discard in discards])
    chances = weights / weights.sum(axis=1, keepdims=True)
    merits = (chances @ [*map(merit, range(TRICKS + 1))]).round(6).tolist()
    holes = [holes_after(line.twelve, discard) for discard in discards]
    return [*map(Hunch, discards, merits, (1 - chances[:, 0]).round(6).tolist(), holes)]


def hunches(line: Line, discards: Sequence[Hand]) -> list[Hunch]:
    """Best first. Of the discards that leave holes in the same suits, only the best."""
    best: dict[frozenset[Suit], Hunch] = {}
    for hunch in sorted(each_hunch(line, discards), key=lambda hunch: -hunch.merit):
        best.setdefault(hunch.holes, hunch)
    return list(best.values())


class Likely(NamedTuple):
    """Discards to throw equally often, and a guess at their merit and their chance to be clean."""

    discards: tuple[Hand, ...]
    merit: float
    clean: float


def likely_mix(line: Line, discards: Sequence[Hand]) -> Likely:
    """It has the best-looking discard first."""
    first, *others = hunches(line, discards)[:_MOST_TRIED]
    mixes = ((first, *more) for n in range(_MOST_MIXED) for more in combinations(others, n))
    return max(map(_promise, mixes), key=lambda likely: likely.merit)


def likely_lead(line: Line) -> Card:
    """One that leaves the fewest holes; and then a low one, from a short suit."""
    twelve, discard = line.twelve, line.discard

    def danger(lead: Card) -> tuple[int, int]:
        holes = holes_after(twelve, discard | Hand([lead]))
        ducks = sum(rank < lead.rank for rank in (Hand(PACK) - twelve).holding(lead.suit))
        return len(holes) + (ducks >= _EASY_DUCK), ducks + len(twelve.holding(lead.suit))

    return min(distinct_leads(line), key=danger)


@lru_cache(maxsize=256)  # For the 231 talons of a hand.
def worth_mixing(line: Line) -> Misere | None:
    """The likely mix, if it is of several discards and has some hope."""
    likely = likely_mix(line, distinct_discards(line.twelve))
    is_worth = len(likely.discards) > 1 and likely.clean >= _SOME_HOPE
    return Misere(line, likely.discards) if is_worth else None


def holes_after(twelve: Hand, discard: Hand) -> frozenset[Suit]:
    """The suits in which some layout lets the defenders play under him.

    >>> from cardprob.preferans import read_hand
    >>> print(*holes_after(read_hand("K87.A97.J97.K87"), read_hand("K.A..")))
    h
    """
    suits = zip(SUITS, patterns(twelve, discard), strict=True)
    return frozenset(suit for suit, pattern in suits if _has_hole(pattern))


def _has_hole(pattern: str) -> bool:
    """Some card of his has more of theirs below it than of his own."""
    upward = pattern[::-1].rstrip(HIDDEN)
    leads = accumulate(1 if owner == HIDDEN else -1 for owner in upward)
    return any(lead >= 0 and owner != HIDDEN for lead, owner in zip(leads, upward, strict=True))


def _promise(mix: Sequence[Hunch]) -> Likely:
    """Suppose that holes are caught independently, and that the defenders can go for only one."""
    escapes = sum(h.caught for h in mix) - (1 - prod(1 - h.caught for h in mix))
    apart = min(map(_apart, combinations(mix, 2)), default=0)
    saved = apart * escapes / len(mix)
    return Likely(
        tuple(h.discard for h in mix),
        fmean(h.merit for h in mix) + saved * (merit(0) - merit(1)),
        1 - fmean(h.caught for h in mix) + saved,
    )


def _apart(pair: Iterable[Hunch]) -> float:
    """The share of one's holes that the other lacks, whichever is less."""
    one, other = (hunch.holes for hunch in pair)
    return min(len(one - other), len(other - one)) / max(len(one), len(other), 1)
