"""The distribution that shows a question's answer, where there is one."""

from typing import NamedTuple

from cardprob.bridge.conditions.statements import Amount, Condition, Seats
from cardprob.bridge.known import Known, counter_of, spelt_out
from cardprob.bridge.measures import Kind, Measure
from cardprob.bridge.pack import ALL_POINTS, SUITS, THIRTEEN
from cardprob.core.distributions import Distribution
from cardprob.core.logic import And, Or, leaves


class Chart(NamedTuple):
    """Of one measure, or of the longest of several suits. Some values `meet` the event."""

    seats: Seats
    measures: tuple[Measure, ...]
    spread: Distribution
    meet: frozenset[int]


def chart_of(known: Known, event: Condition) -> Chart | None:
    """None unless the charted value alone decides the event, and can be counted exactly."""
    event = spelt_out(known, event)
    statements = [*leaves(event)]
    amounts = [s for s in statements if isinstance(s, Amount) and not s.is_about_cards]
    if amounts != statements or len({amount.seats for amount in amounts}) != 1:
        return None
    seats, measures = amounts[0].seats, tuple(dict.fromkeys(a.measure for a in amounts))
    if len(measures) > 1 and not {*measures} <= {Measure(Kind.CARDS, suit) for suit in SUITS}:
        return None
    most = THIRTEEN if measures[0].suit else ALL_POINTS
    values = [_highest_is(n, seats, measures) for n in range(most + 1)]
    given: Condition = And(()) if known.given is None else spelt_out(known, known.given)
    if not (counter := counter_of(known, And((*values, event, given)))):
        return None
    counts = [counter.count(And((value, given))) for value in values]
    hits = [counter.count(And((value, given, event))) for value in values]
    if any(0 < hit < count for hit, count in zip(hits, counts, strict=True)):
        return None
    while not counts[-1]:
        counts.pop()
    meet = frozenset(n for n, hit in enumerate(hits) if hit)
    return Chart(seats, measures, Distribution(tuple(counts), exact=True), meet)


def _highest_is(n: int, seats: Seats, measures: tuple[Measure, ...]) -> Condition:
    reached: Condition = Or(tuple(Amount(seats, measure, n, n) for measure in measures))
    return And((reached, *(Amount(seats, measure, 0, n) for measure in measures)))
