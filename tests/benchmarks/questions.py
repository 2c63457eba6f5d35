"""How long the quick questions take: an event's chance, an open deal, and an all-pass."""

import random
import sys
from statistics import median, quantiles
from time import perf_counter

from cardprob.preferans import (
    Deal,
    Game,
    Hand,
    Known,
    Rules,
    Seat,
    read_event,
    read_hand,
    value_all_pass,
)
from cardprob.preferans.solver.deal import deal_out
from cardprob.preferans.rules.pack import PACK
from tests.preferans.random_events import random_event

HAND = read_hand("AKQ.AKQ.AQ9.AQ7")
HIDDEN = list(Hand(PACK) - HAND)
# The worst there is: it tells all twenty cards apart, so each layout is a case of its own.
EVERY_CARD = " or ".join(
    f"left {a} and {b}" for a, b in zip(HIDDEN[::2], HIDDEN[1::2], strict=True)
)


def timed(work):
    started = perf_counter()
    result = work()
    return 1000 * (perf_counter() - started), result


def heading():
    print(f"{f'Milliseconds on {sys.platform}':40}{'median':>12}{'9 in 10':>12}{'most':>12}")


def show(label, times):
    figures = median(times), quantiles(times, n=10)[-1], max(times)
    print(f"{label:40}" + "".join(f"{figure:12.1f}" for figure in figures))


def all_passes(rng):
    """First hand's lead in Rostov is the slowest, with ten cards to choose from."""
    first, close = [], []
    for _ in range(20):
        job = value_all_pass(Hand(rng.sample(PACK, 10)), Seat.FIRST, rules=Rules("rostov"))
        started, times = perf_counter(), []
        for answer in job.answers():
            times.append(1000 * (perf_counter() - started))
            if answer.tricks.mean().margin <= 0.1:
                break
        first.append(times[0])
        close.append(times[-1])
    show("An all-pass's first answer (20)", first)
    show("Its tricks to ±0.1", close)


def main():
    rng, known = random.Random(0), Known(HAND)
    heading()
    events = [random_event(rng, HIDDEN) for _ in range(200)]
    show("An event (200 random ones)", [timed(lambda e=e: known.chance(e))[0] for e in events])
    worst = [timed(lambda: known.chance(read_event(EVERY_CARD)))[0] for _ in range(10)]
    show("An event naming all 20 cards", worst)

    first, later = [], []
    for _ in range(40):
        deal = Deal(deal_out([Hand()] * 3, rng), rng.choice(list(Game)), rng.choice(list(Seat)))
        while deal.legal:
            spent, outcomes = timed(deal.outcomes().result)
            (later if deal.played else first).append(spent)
            deal = deal.after(outcomes.best)
    show("An open deal's first position (40)", first)
    show("Its later positions", later)
    all_passes(rng)


if __name__ == "__main__":
    main()
