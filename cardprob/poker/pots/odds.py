"""Chooses between counting and sampling, and turns a tally into figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import ceil

import numpy as np

from cardprob.core.arguments import Natural, checked
from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate, sampled_mean, sampled_share
from cardprob.core.jobs import Job, Round, Rounds, Work
from cardprob.core.weights import exact_share
from cardprob.core.workers import Part
from cardprob.poker.pack import BY_NUMBER, FLOP, NO_CARDS, Hand, Numbers
from cardprob.poker.pots.counting import ByBoards, ByClasses
from cardprob.poker.pots.heads_up import HeadsUp
from cardprob.poker.pots.sampling import GROUP_SIZE, Batch
from cardprob.poker.pots.table import Held, Table
from cardprob.poker.pots.tally import Tally
from cardprob.poker.strengths import CATEGORIES, Category

ENOUGH_DEALS, FEWEST_DEALS, MOST_TRIES = 1_000_000, 30, 20_000_000

# Work is counted in hands compared; about 30 million take a second.
_QUICK, _A_PART, _MOST_WORK = 20_000_000, 5_000_000, 20_000_000_000
_CLASSES_OF_BOARDS, _MOST_PAIRS = 25_000, 4_000_000
_OMAHA_COST = 20
_PARTS_A_ROUND, _FIRST_BATCH, _LARGEST_BATCH = 4, 2_000, 500_000
_DEALS_A_BATCH, _ROUGH_TRIES = 30_000, 10_000
_DIGITS = 15
_LIGHTEST = 1e-250  # A total weight. Near the end of a float's range, products lose their digits.


@dataclass(frozen=True)
class Player:
    """`win` is the chance to take the whole pot, `tie` to share it; `equity` is the mean share."""

    win: Estimate
    tie: Estimate
    equity: Estimate
    endings: dict[Category, Estimate]


@dataclass(frozen=True, eq=False)
class Equity:
    exact: bool
    progress: float
    _tally: Tally
    weighted: bool = False  # Then `outcomes` is no count.

    @property
    def outcomes(self) -> float:
        """Matchups times boards, each for its weight; or the size of the sample."""
        return float(self._tally.results[:1].sum())

    @cached_property
    def players(self) -> list[Player]:
        """Empty while a count is under way, or a sample is too small."""
        return [
            Player(
                self._chance(results, np.arange(len(results)) == 1),
                self._chance(results, np.arange(len(results)) > 1),
                self._equity(results),
                {
                    kind: self._chance(endings, np.arange(len(endings)) == n)
                    for n, kind in enumerate(CATEGORIES)
                },
            )
            for results, endings in zip(self._tally.results, self._tally.endings, strict=True)
        ]

    @cached_property
    def by_next_card(self) -> dict[Card, list[Estimate]]:
        """On the flop and the turn: everyone's equity after each card that can come."""
        least = _LIGHTEST if self.exact else FEWEST_DEALS
        return {
            card: [*map(self._equity, results)]
            for card, results in zip(BY_NUMBER, self._tally.with_card, strict=True)
            if results[:1].sum() > least
        }

    def _chance(self, cases: Numbers, truths: Numbers) -> Estimate:
        if self.exact:
            return exact_share(cases, truths, _DIGITS)
        return sampled_share(int(cases @ truths), int(cases.sum()))

    def _equity(self, results: Numbers) -> Estimate:
        shares = [0, *(1 / winners for winners in range(1, len(results)))]
        if self.exact:
            return exact_share(results, np.array(shares), _DIGITS)
        mean = float(results @ shares / results.sum())
        return sampled_mean(shares, results.astype(np.int64).tolist(), fall=mean, rise=1 - mean)


@checked
def equity(
    players: Sequence[Held],
    *,
    board: Hand = NO_CARDS,
    dead: Hand = NO_CARDS,
    omaha: bool = False,
    exact: bool = False,
    seed: Natural = 0,
) -> Job[Equity]:
    """Counted if that is quick or `exact` is asked for; else sampled.

    >>> from cardprob.poker import read_hand, read_range
    >>> found = equity([read_hand("AhKh"), read_range("QQ")]).result()
    >>> found.exact, round(found.players[0].equity.value, 4)
    (True, 0.4605)
    """
    table = Table(tuple(players), board, dead, 4 if omaha else 2)
    quick = _exact_parts(table, GROUP_SIZE, _QUICK)
    parts = quick or (_exact_parts(table, _MOST_PAIRS, _MOST_WORK) if exact else [])
    if exact and not parts:
        raise InputError(
            "There are too many deals to count exactly. Turn exact counting off for an estimate."
        )
    return Job(partial(_count, table, parts) if parts else partial(_sample, table, seed))


def rough_equity(players: Sequence[Held]) -> Work[Estimate | None]:
    """The first player's before the flop, from one small sample. None if too few deals came."""
    table = Table(tuple(players), NO_CARDS, NO_CARDS, 2)
    (tally,) = yield Round(None, [Batch(table, _ROUGH_TRIES, (0, 0))])
    found = Equity(exact=False, progress=1, _tally=tally)
    return found.players[0].equity if found.outcomes >= FEWEST_DEALS else None


def _exact_parts(table: Table, most_pairs: int, most_work: int) -> list[Part[Tally]]:
    matchups, flopped = table.matchups(most_pairs), len(table.board) >= FLOP
    if flopped and len(table.players) == table.hole_cards == 2:
        return [HeadsUp(table)]
    if not matchups:
        return []
    each = len(table.players) * (len(table.boards) if flopped else _CLASSES_OF_BOARDS)
    each *= _OMAHA_COST if table.hole_cards > 2 else 1
    if not flopped and len(matchups.weights) * each <= 24 * most_work:  # 24 orders of the suits.
        matchups = table.distinct(matchups)
    if len(matchups.weights) * each > most_work:
        return []
    size, kind = ceil(_A_PART / each), ByBoards if flopped else ByClasses
    return [
        kind(table, matchups.slice(start, size)) for start in range(0, len(matchups.weights), size)
    ]


def _count(table: Table, parts: Sequence[Part[Tally]]) -> Rounds[Equity]:
    """A count that is half done is no sample, so only its progress is shown until the end."""
    tally, nothing = None, Tally.empty(0)
    for start in range(0, len(parts), _PARTS_A_ROUND):
        so_far = Equity(exact=True, progress=start / len(parts), _tally=nothing) if start else None
        for counted in (yield Round(so_far, parts[start : start + _PARTS_A_ROUND])):
            tally = tally + counted if tally else counted
    assert tally
    if tally.results[0].sum() < _LIGHTEST:
        raise InputError("The weights of all possible deals are too small to count. Raise them.")
    weighted = any((seat.weights != 1).any() for seat in table.seats)
    yield Round(Equity(exact=True, progress=1, _tally=tally, weighted=weighted))


def _sample(table: Table, seed: int) -> Rounds[Equity]:
    tally, tries, number = Tally.empty(len(table.players)), _FIRST_BATCH, 0
    found, progress = None, 0.0
    while progress < 1:
        batches = [Batch(table, tries, (seed, number + n)) for n in range(_PARTS_A_ROUND)]
        tally, number = sum((yield Round(found, batches)), tally), number + len(batches)
        dealt = int(tally.results[0].sum())
        progress = min(max(dealt / ENOUGH_DEALS, tally.tried / MOST_TRIES), 1)
        found = Equity(
            exact=False,
            progress=progress,
            _tally=tally if dealt >= FEWEST_DEALS else Tally.empty(0),
        )
        tries = min(4 * tries, _LARGEST_BATCH, _DEALS_A_BATCH * tally.tried // max(dealt, 1))
    if dealt < FEWEST_DEALS:
        raise InputError(
            "The ranges block each other: only {n} of {tried} random deals had no card twice.",
            n=dealt,
            tried=tally.tried,
        )
    yield Round(found)
