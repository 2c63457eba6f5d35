"""How long the quick questions take: playing a deal out, an event's chance, and an open deal."""

import random
import sys
from functools import partial
from statistics import median, quantiles
from time import perf_counter, process_time

from cardprob.preferans import (
    Deal,
    Game,
    Hand,
    Known,
    Seat,
    State,
    read_event,
    read_hand,
)
from cardprob.preferans.rules.pack import PACK
from cardprob.preferans.solver.deal import deal_out
from tests.preferans.dealt import random_deal
from tests.preferans.random_events import random_event

clock = perf_counter if sys.platform == "emscripten" else process_time  # Pyodide has no CPU time.

HAND = read_hand("AKQ.AKQ.AQ9.AQ7")
HIDDEN = list(Hand(PACK) - HAND)
# The worst there is: it tells all twenty cards apart, so each layout is a case of its own.
EVERY_CARD = " or ".join(
    f"left {a} and {b}" for a, b in zip(HIDDEN[::2], HIDDEN[1::2], strict=True)
)


def timed(work):
    started = clock()
    result = work()
    return 1000 * (clock() - started), result


def heading():
    print(f"{f'Milliseconds on {sys.platform}':40}{'median':>12}{'9 in 10':>12}{'most':>12}")


def show(label, times):
    figures = median(times), quantiles(times, n=10)[-1], max(times)
    print(f"{label:40}" + "".join(f"{figure:12.1f}" for figure in figures))


def play_out(deal, *, with_views):
    state = State(deal.hands, deal.talon, deal.rules)
    for act in deal.acts:
        if with_views:
            state.view(state.turn.seat)
        state = state.after(act)
    return state.score


def main():
    rng, known = random.Random(0), Known(HAND)
    heading()
    deals = [deal for deal in map(random_deal, range(300)) if deal.played]
    for label, views in ("Playing a deal out", False), ("With a view at every act", True):
        show(label, [timed(partial(play_out, deal, with_views=views))[0] for deal in deals])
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


if __name__ == "__main__":
    main()
