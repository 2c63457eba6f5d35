"""What beats you: a few plain statements that account for most of the layouts that go wrong."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cardprob.core.arguments import checked
from cardprob.core.cards import Card, Rank
from cardprob.core.distributions import Distribution
from cardprob.core.estimates import Share
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.core.logic import And, packed, unpacked
from cardprob.preferans.odds.events.statements import (
    LONGEST,
    Breaks,
    Event,
    Guarded,
    Has,
    Holds,
    Length,
    Statement,
    Together,
    Who,
)
from cardprob.preferans.odds.layouts import layouts_against
from cardprob.preferans.rules.contracts import MISERE, Contract, Seat
from cardprob.preferans.rules.pack import PACK, SUITS, TRICKS, Hand
from cardprob.preferans.solver.lines import IMPOSSIBLE, Line, Tricks, sweep, tally
from cardprob.preferans.solver.tricks import checked_line

MOST_REASONS, MOST_TERMS = 4, 3
_BEAM = 6
_TERM_COST = 0.75  # A longer statement must be that much better.
_ENOUGH = 0.03  # A reason must explain this share of the cases.


@dataclass(frozen=True)
class Cause:
    """A statement about the hidden cards, and how many layouts with the result it covers."""

    event: Event
    share: Share  # Of all layouts, those in which the statement is true.
    hits: int  # Of those, the ones with the result in question.
    fresh: int  # Of the hits, the ones that no earlier reason covers.
    example: tuple[Hand, ...]  # The three hands in one of those.


@dataclass(frozen=True)
class Account:
    """The layouts with some result, and the reasons for them."""

    share: Share
    reasons: tuple[Cause, ...]

    @property
    def unexplained(self) -> int:
        return self.share.count - sum(reason.fresh for reason in self.reasons)


@dataclass(frozen=True)
class Explanation:
    tricks: Distribution
    down: Account
    extra: Account  # An overtrick. There is none in misère.


@checked
def explain(
    hand: Hand,
    discard: Hand,
    contract: Contract,
    seat: Seat,
    *,
    lead: Card | None = None,
    given: Event | None = None,
) -> Job[Explanation]:
    """Why the contract fails, and where an overtrick comes from, for the ten cards of `hand`."""
    line = checked_line(hand, discard, contract.game, seat, lead, given)
    return Job(partial(_rounds, line, contract))


def _rounds(line: Line, contract: Contract) -> Rounds[Explanation]:
    tricks = yield from sweep(line, lambda _: None)
    if contract == MISERE:
        results = (1, TRICKS), (TRICKS + 1, TRICKS + 1)
    else:
        results = (0, contract.level - 1), (contract.level + 1, TRICKS)
    down, extra = yield Round(None, [_RuleSearch(line, tricks, *span) for span in results])
    yield Round(Explanation(tally(tricks, exact=True), down, extra))


class _Theory(NamedTuple):
    """Statements that hold together, and a bit for each layout in which they do."""

    terms: tuple[Statement, ...]
    layouts: int


@dataclass(frozen=True)
class _RuleSearch:
    """A part: account for the layouts with `least` to `most` tricks, the largest reason first."""

    line: Line
    tricks: Tricks
    least: int
    most: int

    def steps(self) -> Generator[None, None, Account]:
        possible = packed(self.tricks != IMPOSSIBLE)
        target = packed((self.tricks >= self.least) & (self.tricks <= self.most))
        total, open_cases = possible.bit_count(), target
        reasons: list[Cause] = []
        clues: list[_Theory] = []
        if target not in (0, possible):
            layouts = layouts_against(self.line.twelve)
            for statement in _statements(self.line.twelve):
                clues.append(_Theory((statement,), packed(layouts.where(statement)) & possible))
                yield
        while clues and open_cases and len(reasons) < MOST_REASONS:
            terms, true = yield from _best_theory(clues, open_cases, possible & ~target)
            fresh = true & open_cases
            if fresh.bit_count() < _ENOUGH * target.bit_count():
                break
            event = terms[0] if len(terms) == 1 else And(terms)
            share, hits = Share(true.bit_count(), total), (true & target).bit_count()
            reasons.append(Cause(event, share, hits, fresh.bit_count(), self._example(fresh)))
            open_cases &= ~true
        return Account(Share(target.bit_count(), total), tuple(reasons))

    def _example(self, layouts: int) -> tuple[Hand, ...]:
        """The one with the most even suits, so that nothing in it is odd but the reason."""
        twelve, numbers = self.line.twelve, np.flatnonzero(unpacked(layouts, len(self.tricks)))
        against = layouts_against(twelve)
        number = numbers[against.unevenness()[numbers].argmin()]
        return twelve - self.line.discard, *against.hands(int(number))


def _best_theory(
    clues: list[_Theory], open_cases: int, innocent: int
) -> Generator[None, None, _Theory]:
    """A beam search for the statement that covers most open cases and few innocent layouts."""
    usual = open_cases.bit_count() / (open_cases | innocent).bit_count()

    def merit(theory: _Theory) -> float:
        fresh = (theory.layouts & open_cases).bit_count()
        rate = fresh / (fresh + (theory.layouts & innocent).bit_count()) if fresh else 0
        # A statement tells nothing unless the result is likelier with it than without.
        return fresh * max(rate - usual, 0) ** 2 * _TERM_COST ** len(theory.terms)

    clues = [clue for clue in clues if clue.layouts & open_cases]
    beam = sorted(clues, key=merit, reverse=True)[:_BEAM]
    found = list(beam)
    for _ in range(MOST_TERMS - 1):
        longer: dict[int, _Theory] = {}
        for theory in beam:
            joined = (_Theory(theory.terms + c.terms, theory.layouts & c.layouts) for c in clues)
            for best in sorted(joined, key=merit, reverse=True)[:_BEAM]:
                longer.setdefault(best.layouts, best)
            yield
        beam = sorted(longer.values(), key=merit, reverse=True)[:_BEAM]
        found += beam
    return max(found, key=merit)


def _statements(twelve: Hand) -> Iterator[Statement]:
    """What a player might say of these cards, plainest first: that order settles ties."""
    hidden = Hand(PACK) - twelve
    sides = (Who.EITHER, Who.LEFT, Who.RIGHT)
    tops = []
    for suit in SUITS:
        cards = [card for card in hidden if card.suit is suit]
        missing = len(cards)
        for longer in range(missing, (missing - 1) // 2, -1):
            yield Breaks(suit, longer, missing - longer, by_side=False)
        for who in sides:
            yield from (
                Has(who, Length(suit, n, LONGEST)) for n in range(missing // 2 + 1, missing)
            )
            yield from (Has(who, Length(suit, 0, n)) for n in range(missing // 2 + 1))
        # Only a card above one of declarer's can matter by itself.
        lowest = min(twelve.holding(suit), default=Rank.ACE)
        high = [card for card in cards if card.rank > lowest][:3]
        tops += high[:1]
        for held in [*(high[:n] for n in range(1, len(high) + 1)), *([c] for c in high[1:])]:
            yield from _about(Hand(held), missing)
    for pair in combinations(tops, 2):
        yield from (Together(Hand(pair), together) for together in (True, False))


def _about(cards: Hand, missing: int) -> Iterator[Statement]:
    yield from (Has(who, Holds(cards)) for who in (Who.LEFT, Who.RIGHT))
    if len(cards) > 1:
        yield from (Together(cards, together) for together in (True, False))
    for length in range(len(cards), min(missing, 5)):
        yield Guarded(cards, frozenset(range(len(cards), length + 1)))
        yield Guarded(cards, frozenset(range(length + 1, LONGEST + 1)))
