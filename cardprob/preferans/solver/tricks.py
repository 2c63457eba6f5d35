"""How the tricks fall for one discard and game: first in a sample of layouts, then in all."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from cardprob.core.arguments import Natural, Probability, check_fields, checked
from cardprob.core.cards import Card
from cardprob.core.distributions import Distribution
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.preferans.odds.events import Event, Known
from cardprob.preferans.odds.layouts import sample
from cardprob.preferans.rules.contracts import Game, Seat
from cardprob.preferans.rules.pack import TALON, TRICKS, Hand
from cardprob.preferans.solver.lines import Line, Sample, spans, sweep, tally

_SAMPLES = {32: 0.15, 256: 0.4}  # Their sizes, and about what share of the work is then done.
_PARTS_A_SAMPLE = 16


@dataclass(frozen=True)
class Odds:
    """Declarer's tricks, and the share of the work that is done."""

    tricks: Distribution
    progress: Probability

    def __post_init__(self) -> None:
        check_fields(self)


@checked
def trick_odds(
    hand: Hand,
    discard: Hand,
    game: Game,
    seat: Seat,
    *,
    lead: Card | None = None,
    given: Event | None = None,
    seed: Natural = 0,
) -> Job[Odds]:
    """Declarer's tricks with the ten cards of `hand`, when all cards are open and all play best.

    Without `lead`, the first lead too is the best for each layout. A defender's `lead` leaves only
    the half of the layouts in which he holds it, and `given` only those in which it is true.

    >>> from cardprob.preferans import read_hand
    >>> hand, discard = read_hand("AKQ.AKQ.AQT.A"), read_hand("...Q7")
    >>> trick_odds(hand, discard, Game.NO_TRUMP, Seat.FIRST).result().tricks.counts[9]
    184756
    """
    return Job(partial(_rounds, checked_line(hand, discard, game, seat, lead, given), seed))


def checked_line(
    hand: Hand, discard: Hand, game: Game, seat: Seat, lead: Card | None, given: Event | None
) -> Line:
    if len(hand) != TRICKS:
        raise InputError("Ten cards are kept after the discard; this hand has {n}.", n=len(hand))
    if len(discard) != TALON:
        raise InputError("The discard is two cards; this one has {n}.", n=len(discard))
    line = Line(hand | discard, discard, game, seat, lead, given)
    if lead:
        Hand([lead])  # Refuses a card of another pack.
    if lead and line.seat is Seat.FIRST and lead not in hand:
        raise InputError("On first hand you lead, and {card} is not among your ten.", card=lead)
    if lead and line.seat is not Seat.FIRST and lead in line.twelve:
        raise InputError("From this seat a defender leads, and {card} is your card.", card=lead)
    Known(line.twelve, line.condition)  # Refuses an impossible condition.
    return line


def _rounds(line: Line, seed: int) -> Rounds[Odds]:
    order = sample(line.allowed, max(_SAMPLES), seed)
    odds, tricks = None, np.empty(0, dtype=np.int8)
    for size, progress in _SAMPLES.items():
        fresh = np.sort(order[len(tricks) : size])
        parts = [Sample(line, fresh[span].tolist()) for span in spans(len(fresh), _PARTS_A_SAMPLE)]
        tricks = np.concatenate([tricks, *(yield Round(odds, parts))])
        odds = Odds(tally(tricks, exact=False), progress)

    # The layouts swept so far are no fair sample, so the estimate stands until all are in.
    estimate = tally(tricks, exact=False)
    tricks = yield from sweep(line, lambda done: Odds(estimate, progress + (1 - progress) * done))
    yield Round(Odds(tally(tricks, exact=True), 1.0))
