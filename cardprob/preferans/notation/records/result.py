"""What is written on the sheet after a recorded deal."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardprob.preferans.engine.all_pass.sheet import net_whists
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.pack import TRICKS
from cardprob.preferans.notation.records.record import Record
from cardprob.preferans.rules.scoring import WHISTS_A_POINT, concession, settle
from cardprob.preferans.rules.whisting import Whist, calls_of


class Result(NamedTuple):
    """Each runs from first hand on, and then the dealer of four. The last three need a contract."""

    net: tuple[float, ...]
    tricks: tuple[int, ...] = ()  # None of them if there was no play.
    pool: tuple[float, ...] = ()
    mountain: tuple[float, ...] = ()
    whists: tuple[float, ...] = ()  # On declarer.


def result_of(record: Record) -> Result | None:
    """None until the deal is over. A half that the first defender has not answered ends it."""
    if record.turn and record.whists != (Whist.PASS, Whist.HALF):
        return None
    rules, declarer, winners = record.rules, record.declarer, record.position.table.winners
    tricks = tuple(map(winners.count, range(len(Seat) + 1)))
    shown = tricks[: rules.players] if len(winners) == TRICKS else ()
    if not declarer:
        net = net_whists(rules, np.array(tricks, dtype=np.int8)[:, None])[: rules.players, 0]
        return Result(tuple(net.tolist()), shown)

    def by_seat(from_declarer: Sequence[object]) -> tuple[float, ...]:
        seats = [from_declarer[(seat - declarer) % len(Seat)] for seat in Seat]
        return tuple(np.array([*seats, *from_declarer[len(Seat) :]], dtype=np.float64).tolist())

    others = rules.players - 1
    if not record.contract:
        lost = concession(rules, record.seen_by(declarer).contracts[0]) or 0
        points = -lost * rules.players / others / WHISTS_A_POINT
        nets, mountain = [lost, *[-lost / others] * others], [points, *[0] * others]
        return Result(by_seat(nets), mountain=by_seat(mountain))
    own_first = np.roll(tricks[: len(Seat)], 1 - declarer).tolist()
    score = settle(rules, record.contract, calls_of(record.whists), own_first)
    columns = [score.pool, *[0] * others], score.mountain, [0, *score.whists_on_declarer]
    return Result(by_seat(score.net), shown, *map(by_seat, columns))
