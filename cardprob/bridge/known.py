"""What a player can see and knows, and the chances that follow."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from math import ceil, comb
from typing import NamedTuple

from cardprob.bridge.conditions.statements import (
    Amount,
    Condition,
    Quantity,
    Seats,
    parts_of,
    seats_in,
    terms,
)
from cardprob.bridge.conditions.suitless import with_suits
from cardprob.bridge.dealer import Batch
from cardprob.bridge.exact import HandCounter, TooManyCasesError
from cardprob.bridge.measures import Measure
from cardprob.bridge.pack import ALL_POINTS, SIDES, Hand, Seat, hand_of
from cardprob.bridge.seen import Seen
from cardprob.core.arguments import Natural, Positive, check_fields, checked
from cardprob.core.distributions import Distribution
from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate, Share, sampled_share
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.core.logic import And

ENOUGH_DEALS, FEWEST_DEALS = 100_000, 30
MOST_TRIES = 20_000_000

_ANYTHING: Condition = And(())
_BATCHES_A_ROUND = 4
_TRIES_A_BATCH, _WHOLE_DEALS_A_BATCH = 500_000, 10_000
_MOST_WHOLE_DEALS = 2_000_000


@dataclass(frozen=True)
class Sample:
    """Of `tried` random deals, `accepted` met what is given, and `hits` of those the event too."""

    tried: int
    accepted: int
    hits: int
    deals: tuple[Mapping[Seat, Hand], ...]  # The first of those accepted.
    progress: float

    @property
    def chance(self) -> Estimate | None:
        """None while what is given is too rare to tell anything by."""
        return sampled_share(self.hits, self.accepted) if self.accepted >= FEWEST_DEALS else None

    @property
    def shortage(self) -> InputError:
        """What to say when too few deals were accepted."""
        return InputError(
            "What is known is too rare, or impossible: of {tried} random deals, {n} agreed with "
            "it. Loosen it, or enter the cards that you know.",
            n=self.accepted,
            tried=self.tried,
        )


class _FirstHand(NamedTuple):
    """The seat to deal first, what is given of it alone, and the share of its hands that pass."""

    seat: Seat
    condition: Condition
    passing: float


@dataclass(frozen=True)
class Known:
    """The cards seen in any hands, and a condition. All deals that agree are equally likely.

    `low_cards` are those cards of the hands that were written as x. Each is any small card.

    >>> from cardprob.bridge import read_condition, read_hand
    >>> known = Known({Seat.SOUTH: read_hand("KJ975.K4.Q83.762")}, read_condition("balanced 15-17"))
    >>> round(known.chance(read_condition("we have 8+ spades")).chance.value, 2)
    0.71
    """

    hands: Mapping[Seat, Hand] = field(default_factory=dict)
    given: Condition | None = None
    low_cards: Hand = field(default_factory=Hand)

    def __post_init__(self) -> None:
        check_fields(self)
        if not self._first_hand.passing:
            raise _impossible()

    @checked
    def chance(self, event: Condition) -> Share | None:
        """Exactly, out of the hands that the one hidden seat, or side, in question can hold.

        None if several hidden hands must be told apart, or too many single cards, or a card
        that an x may be: use `sample`.
        """
        both: Condition = And((spelt_out(self, event), self._given))
        if not (counter := self._counter(both)):
            return None
        if not (total := counter.count(self._given)):
            raise _impossible()
        return Share(counter.count(both), total)

    @checked
    def spread(self, seats: tuple[Seat, ...], measure: Measure) -> Distribution | None:
        """How many hands have each value of a measure; None where `chance` would be."""
        if not seats or len(set(seats)) < len(seats):
            raise InputError("Name at least one seat, and none twice.")
        values = [Amount(seats, measure, n, n) for n in range(ALL_POINTS + 1)]
        if not (counter := self._counter(And((*values, self._given)))):
            return None
        counts = [counter.count(And((value, self._given))) for value in values]
        while counts and not counts[-1]:
            counts.pop()
        return Distribution(tuple(counts), exact=True)

    @checked
    def sample(
        self,
        event: Condition = _ANYTHING,
        *,
        size: Positive = ENOUGH_DEALS,
        keep: Natural = 0,
        seed: Natural = 0,
    ) -> Job[Sample]:
        """Until `size` meet what is given or the tries run out. The first `keep` are kept."""
        return Job(partial(self._rounds, spelt_out(self, event), size, keep, seed))

    def _rounds(self, event: Condition, size: int, keep: int, seed: int) -> Rounds[Sample]:
        seat, first, passing = self._first_hand
        tries = min(_TRIES_A_BATCH, ceil(min(size, _WHOLE_DEALS_A_BATCH) / passing))
        most = min(MOST_TRIES, _MOST_WHOLE_DEALS / passing)
        most = most if most * passing >= 1 else 1  # Not even one deal is to be expected.
        tried = accepted = hits = number = 0
        deals: list[Mapping[Seat, Hand]] = []
        sample = None
        while sample is None or sample.progress < 1:
            batch = partial(
                Batch, self._seen, seat, first, self._given, event, tries, keep - len(deals)
            )
            seeds = range(number, number := number + _BATCHES_A_ROUND)
            for dealt in (yield Round(sample, [batch((seed, n)) for n in seeds])):
                tried, accepted, hits = tried + tries, accepted + dealt.accepted, hits + dealt.hits
                deals += map(_hands, dealt.deals[: keep - len(deals)].tolist())
            sample = Sample(
                tried, accepted, hits, tuple(deals), min(max(accepted / size, tried / most), 1)
            )
            tries = min(_TRIES_A_BATCH, ceil(_WHOLE_DEALS_A_BATCH / passing))
        yield Round(sample)

    @cached_property
    def _given(self) -> Condition:
        return _ANYTHING if self.given is None else with_suits(self.given, self.hands)

    @cached_property
    def _seen(self) -> Seen:
        return Seen.of(self.hands, self.low_cards)

    @cached_property
    def _first_hand(self) -> _FirstHand:
        places, found = self._seen.places, []
        # Of two hidden hands either will do.
        for seat in list(places)[: 1 if len(places) == 2 else None] or [Seat.NORTH]:
            decided = tuple(term for term in terms(self._given) if self._decides(seat, term))
            own: Condition = And(decided)
            counter = self._counter(own, seat) if decided else None
            hands = comb(sum(places.values()), places.get(seat, 0))
            found.append(_FirstHand(seat, own, counter.count(own) / hands if counter else 1.0))
        return min(found, key=lambda option: option.passing)

    def _decides(self, seat: Seat, condition: Condition) -> bool:
        """Do this seat's cards decide it? With only two hands hidden, one gives the other."""
        if self._seen.depends_on_low_cards(condition):
            return False
        places = self._seen.places
        return len(places) <= 2 or seats_in(condition) & places.keys() <= {seat}

    def _counter(self, condition: Condition, seat: Seat | None = None) -> HandCounter | None:
        hidden = tuple(each for each in self._seen.places if each in seats_in(condition))
        may_pool = seat is None and self._is_about_the_total(hidden, condition)
        seat = seat or next(iter([*hidden, *self._seen.places, Seat.NORTH]))
        with suppress(TooManyCasesError):
            if self._decides(seat, condition):
                return HandCounter(self._seen, seat, condition)
            if may_pool:
                return HandCounter(replace(self._seen, pooled=hidden), seat, condition)
        return None

    def _is_about_the_total(self, hidden: Seats, condition: Condition) -> bool:
        """Are two partners asked only what they hold together, as in "we have 33+ points"?"""
        if hidden not in SIDES or self._seen.depends_on_low_cards(condition):
            return False
        return all(
            isinstance(each, Quantity) and each.seats == hidden and each.measure.is_card_by_card
            for each in parts_of(condition)
            if {*each.seats} & {*hidden}
        )


def spelt_out(known: Known, condition: Condition) -> Condition:
    """With every suit that the player has left to be understood from what is known."""
    return with_suits(condition, known.hands, [known._given])


def depends_on_low_cards(known: Known, event: Condition) -> bool:
    """Can the chance of the event change with which cards the x's are?"""
    return known._seen.depends_on_low_cards(And((spelt_out(known, event), known._given)))


def counter_of(known: Known, condition: Condition) -> HandCounter | None:
    """What counts any condition made of this one's statements; None if it must be sampled."""
    return known._counter(condition)


def _hands(masks: list[list[int]]) -> dict[Seat, Hand]:
    return dict(zip(Seat, map(hand_of, masks), strict=True))


def _impossible() -> InputError:
    return InputError("The condition is impossible: no deal meets it.")
