"""How long an evening's review takes, and how much it finds of what the single reviews do.

It also prints a checksum of the engine's acts in a match, which must be the same on every device.
"""

import sys
import time
import zlib
from dataclasses import replace

from cardprob.preferans import (
    Match,
    Sheet,
    State,
    Terms,
    choose_act,
    match_par,
    review,
    review_evening,
    write_record,
)

DEALS = 30
PLAYERS = {"Club": "club", "First beginner": "beginner", "Second beginner": "beginner"}


def evening():
    sheet = Sheet([*PLAYERS], terms=Terms(prices=(1, 2, 3), lowest_bids=(6, 7, 7)))
    for seed in range(DEALS):
        deal = replace(State.dealt(seed, sheet.next.rules), names=sheet.next.names)
        while deal.turn:
            strength = PLAYERS[deal.names[deal.turn.seat - 1]]
            deal = deal.after(choose_act(deal, strength, seed=seed).result().act)
        sheet = sheet.added(deal)
    return sheet


def show(label, answer):
    costs = (
        f"{each.name} {each.cost.value:.0f} ± {each.cost.margin:.0f}" for each in answer.players
    )
    print(f"{label}: {', '.join(costs)}; {len(answer.mistakes)} mistakes")


def main():
    sheet = evening()
    deals = [*sheet.deals, *match_par(Match(1, DEALS)).result().deals]
    checksum = zlib.crc32("".join(map(write_record, deals)).encode())
    print(f"The engine's {sum(len(deal.acts) for deal in deals)} acts: {checksum:08x}")
    started = time.process_time()
    answer = review_evening(sheet).result()
    show(f"{DEALS} deals in {time.process_time() - started:.1f} s", answer)
    if sys.platform != "emscripten":
        reviews = {number: review(deal).result() for number, deal in enumerate(sheet.deals)}
        show("From the single reviews", review_evening(sheet, reviews=reviews).result())


if __name__ == "__main__":
    main()
