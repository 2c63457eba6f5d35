"""What players ask of one hand's suits: support, top honours, stoppers and two-suiters."""

from cardprob.bridge.conditions import spellings as s
from cardprob.bridge.conditions.meanings import both_suits, length, misread, one_seat
from cardprob.bridge.conditions.statements import (
    Amount,
    Condition,
    Formula,
    Operation,
    Quantity,
    Seats,
    Suitless,
)
from cardprob.bridge.measures import LENGTH, Kind, Measure, top_cards
from cardprob.bridge.notation import read_holding
from cardprob.bridge.pack import RANKS, SIDES, SUITS, THIRTEEN, Seat
from cardprob.core.cards import Suit
from cardprob.core.grammar.amounts import NO_LIMIT
from cardprob.core.grammar.phrasebook import Match, named
from cardprob.core.logic import And, Or, any_of

_USUAL_SUPPORT, _SHORTEST_SUIT, _STOPPING_HONOURS = 3, 4, RANKS[:4]
_OPENING_POINTS = 12


def support(match: Match, seats: Seats) -> Condition | None:
    """So many cards or more in partner's suit, and three if no number is said."""
    (seat,), size = one_seat(match, seats), match.groupdict().get("size")
    least, most = s.size_named(size) if size else (_USUAL_SUPPORT, NO_LIMIT)
    if least > most or (least if most == NO_LIMIT else most) > THIRTEEN // 2:
        return None  # Points, as in "6-9 support".
    partner = tuple(other for side in SIDES if seat in side for other in side if other is not seat)
    return _in_its_suit(match, Amount(seats, LENGTH, least, most), partner)


def of_the_top(match: Match, seats: Seats) -> Condition:
    """As in "2 of the top 3", "a top honour" or "2 of ♠AKQ": so many or more."""
    said, (least, most) = match.groupdict(), s.size_named(match["size"] or "1")
    if "top" in said:
        measure = top_cards(s.number_named(match["top"] or "3"))
    else:
        ranks = read_holding(match["ranks"].upper().replace("T", "10")).ranks
        measure = Measure(Kind.CARDS, None, frozenset(ranks))
    amount, everywhere = Amount(seats, measure, least, most), said.get("everywhere")
    if least > most or (least > len(measure.ranks) and not everywhere):
        raise misread(match[0])
    owners = (Seat.SOUTH,) if said.get("mine") else seats
    return amount if everywhere else _in_its_suit(match, amount, owners)


def _in_its_suit(match: Match, amount: Amount, owners: Seats) -> Condition:
    said = match.groupdict()
    if not ((where := said["where"] or said.get("where_after")) or said.get("any")):
        return Suitless(amount, owners, match[0])
    return any_of([amount.within(suit) for suit in (s.suits_named(where) if where else SUITS)])


def yarborough(match: Match, seats: Seats) -> Condition:
    return Amount(one_seat(match, seats), top_cards(5), 0, 0)


def opening_values(match: Match, seats: Seats) -> Condition:
    return Amount(one_seat(match, seats), Measure(Kind.POINTS), _OPENING_POINTS, NO_LIMIT)


def stopper(match: Match, seats: Seats) -> Condition:
    return _stopped(seats, s.suits_named(match["where"])[0])


def two_stoppers(match: Match, seats: Seats) -> Condition:
    return And(tuple(_stopped(seats, suit) for suit in both_suits(match)))


def _stopped(seats: Seats, suit: Suit) -> Condition:
    """A, Kx, Qxx or Jxxx. A side has a stopper if either of its hands has."""
    ways: list[Condition] = []
    for seat in seats:
        for guards, rank in enumerate(_STOPPING_HONOURS):
            honour = Amount((seat,), Measure(Kind.CARDS, suit, frozenset([rank])), 1, 1)
            guarded: Condition = And((honour, length((seat,), suit, guards + 1, NO_LIMIT)))
            ways.append(guarded if guards else honour)
    return Or(tuple(ways))


def shortness(match: Match, seats: Seats) -> Condition:
    """A singleton or a void."""
    return length(one_seat(match, seats), s.suits_named(match["where"])[0], 0, 1)


def two_suits(match: Match, seats: Seats) -> Condition:
    """ "Both majors" are four or more of each, and "5-4 in the majors" is either way round."""
    said, seat, suits = match.groupdict(), one_seat(match, seats), named(match["pair"], s.PAIRS)
    first, second = s.AMOUNTS.numbers(said["size"]) if said.get("size") else [_SHORTEST_SUIT] * 2
    may_be_longer = not said.get("size") or said["at_least"] or said["or_more"]

    def holds(suit: Suit, n: int) -> Condition:
        return length(seat, suit, n, NO_LIMIT if may_be_longer else n)

    ways = dict.fromkeys([(first, second), (second, first)])
    return any_of([And(tuple(map(holds, suits, way))) for way in ways])


def longer(match: Match, seats: Seats) -> Condition:
    suits = (s.suits_named(match[name])[0] for name in ("one", "other"))
    lengths = tuple(Quantity(seats, Measure(Kind.CARDS, suit)) for suit in suits)
    return Formula(Operation(">", lengths), match[0])
