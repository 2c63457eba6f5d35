"""The standings of a duplicate match, from the texts that its players have posted."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from cardprob.core.arguments import checked
from cardprob.core.encodings import decode
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, Round, Rounds, relay
from cardprob.core.workers import Steps
from cardprob.preferans.engine.network.weights import engine_version
from cardprob.preferans.engine.opponents import may_choose
from cardprob.preferans.rules.names import name_key
from cardprob.preferans.study.match import Match, Par, match_par
from cardprob.preferans.study.tickets import Ticket, Unreadable, read_tickets

MOST_PASTED_BYTES = 2_000_000

_AT_ONCE = 2  # Texts in a round.


class Entry(NamedTuple):
    """A result that has passed the check. Equal totals share a `place`."""

    place: int
    name: str
    total: float
    nets: tuple[float, ...]  # By board.


class Rejected(NamedTuple):
    """A text that does not count. They are numbered from 1, as they were pasted."""

    number: int
    name: str  # Empty if it cannot be read.
    fault: InputError


class Standings(NamedTuple):
    """The `entries` are best first. There is no `match` if no text could be read."""

    match: Match | None
    engine: str
    entries: tuple[Entry, ...]
    rejected: tuple[Rejected, ...]
    par: Par | None  # It comes with the last answer.
    progress: float


@checked
def match_standings(text: str | bytes, match: Match | None = None) -> Job[Standings]:
    """Checks every result in the text by playing its deals again.

    The match is by default the one that most of the players name. Of several sound results under
    one name, the first counts.
    """
    if len(text) > MOST_PASTED_BYTES:
        raise InputError("The results can be up to {n} kB long.", n=MOST_PASTED_BYTES // 1000)
    if not (tickets := [*read_tickets(text if isinstance(text, str) else decode(text))]):
        raise InputError("There is no result here. Each has a code in braces, after “cardprob”.")
    votes = {(name_key(each.name), each.match): 1 for each in tickets if isinstance(each, Ticket)}
    named = Counter(each for _, each in votes)
    return Job(partial(_rounds, tickets, match or max(named, key=named.__getitem__, default=None)))


_Verdict = tuple[float, ...] | InputError


def _rounds(tickets: list[Ticket | Unreadable], match: Match | None) -> Rounds[Standings]:
    verdicts: dict[Ticket, _Verdict] = {}
    for ticket in tickets:
        if isinstance(ticket, Ticket) and (fault := _misfit(ticket, match)):
            verdicts[ticket] = fault
    due = [each for each in dict.fromkeys(tickets) if isinstance(each, Ticket)]
    due = [ticket for ticket in due if ticket not in verdicts]
    for done in range(0, len(due), _AT_ONCE):
        answer, lot = _ranked(tickets, verdicts, match), due[done : done + _AT_ONCE]
        parts = [*map(_Replaying, lot)]
        found = yield Round(answer._replace(progress=done / (len(due) + 1)), parts)
        verdicts |= zip(lot, found, strict=True)
    answer = _ranked(tickets, verdicts, match)
    if match and answer.entries:

        def meanwhile(par: Par) -> Standings:
            return answer._replace(progress=(len(due) + par.progress) / (len(due) + 1))

        answer = answer._replace(par=(yield from relay(match_par(match), meanwhile)))
    yield Round(answer)


def _misfit(ticket: Ticket, match: Match | None) -> InputError | None:
    """What shows without playing its deals."""
    if ticket.match != match:
        if match and ticket.match.number == match.number:
            return InputError("It was played with other rules, opponents or number of deals.")
        return InputError("It is from another match, number {text}.", text=str(ticket.match.number))
    if ticket.engine != engine_version():
        return InputError(
            "It was played against engine {text}, and this is engine {other}.",
            text=ticket.engine,
            other=engine_version(),
        )
    if ticket.finished < ticket.match.deals:
        return InputError(
            "The match is not finished: the deals played are {n} of {total}.",
            n=ticket.finished,
            total=ticket.match.deals,
        )
    return None


def _ranked(
    tickets: list[Ticket | Unreadable], verdicts: dict[Ticket, _Verdict], match: Match | None
) -> Standings:
    counted: dict[str, tuple[Ticket, tuple[float, ...]]] = {}
    rejected = []
    for number, ticket in enumerate(tickets, start=1):
        verdict = verdicts.get(ticket) if isinstance(ticket, Ticket) else ticket.fault
        if isinstance(verdict, InputError):
            rejected.append(Rejected(number, ticket.name, verdict))
        elif verdict and isinstance(ticket, Ticket):
            if first := counted.get(name_key(ticket.name)):
                rejected.append(Rejected(number, ticket.name, _repeated(first[0], ticket)))
            counted.setdefault(name_key(ticket.name), (ticket, verdict))
    totals = [round(sum(nets), 6) for _, nets in counted.values()]
    entries = (
        Entry(1 + sum(other > total for other in totals), ticket.name, total, nets)
        for (ticket, nets), total in zip(counted.values(), totals, strict=True)
    )
    best_first = tuple(sorted(entries, key=lambda entry: entry.place))
    return Standings(match, engine_version(), best_first, tuple(rejected), None, 1.0)


def _repeated(first: Ticket, later: Ticket) -> InputError:
    if later == first:
        return InputError("It is a copy of an earlier text, and counts once.")
    return InputError("This name has an earlier result, and only the first counts.")


@dataclass(frozen=True)
class _Replaying:
    """A part: one text's deals, with each of the engine's acts checked."""

    ticket: Ticket

    def steps(self) -> Steps[_Verdict]:
        match = self.ticket.match
        try:
            deals = [*self.ticket.deals()]
        except InputError as fault:
            return fault
        for n, (board, deal) in enumerate(zip(match.boards, deals, strict=True), start=1):
            for moment, act in zip(deal.moments(), deal.acts, strict=True):
                if moment.turn and moment.turn.seat is board.seat:
                    continue
                if not (yield from may_choose(moment, act, match.strength, board.number)):
                    return InputError(
                        "In deal {n}, act {act} is not the one that the engine makes.",
                        n=n,
                        act=len(moment.acts) + 1,
                    )
        return match.nets(deals)
