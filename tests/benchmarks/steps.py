"""How long a player waits on the page for each step of a deal, with two workers.

All times are by the clock, so nothing else should be running."""

import shutil
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from cardprob.preferans.rules.acts import Declaration, Kind
from cardprob.preferans.notation.records import Record, write_record
from cardprob.preferans.study.problems import usual_act
from cardprob.preferans.rules.whisting import Whist, speaker
from tests.benchmarks.hands import add_hand_options
from tests.benchmarks.misere import GUESSES
from tests.benchmarks.waiting import open_page
from tests.browser.host import Host, launch
from tests.browser.table import PATIENCE
from tests.preferans.answers import twelve
from tests.preferans.dealt import dealt_contract
from web.bundle.site import DIST
from web.links import write_link


def waited(table, link, sign):
    """The seconds until the sign of a first answer shows, and until the last answer."""
    table.follow("?hand=&lang=en")
    table.wait("done")
    started = time.perf_counter()
    table.follow("?" + write_link({**link, "lang": "en"}))
    table.page.wait_for_selector(sign)
    first = time.perf_counter() - started
    table.wait("done")
    return first, time.perf_counter() - started


def whole_record(deal):
    record = Record(tuple(deal.hands.values()), tuple(deal.talon))
    for act in (*deal.auction.calls, Declaration(deal.discard, deal.contract)):
        record = record.after(act)
    while turn := record.turn:
        record = record.after(Whist.WHIST if turn.kind is Kind.WHIST else usual_act(record, *turn))
    return write_record(record)


def whist_link(deal):
    seat = speaker(deal.declarer, 0)
    seats = {"seat": int(seat), "declarer": int(deal.declarer)}
    cards = {"hand": deal.hands[seat], "talon": deal.talon}
    return {"tool": "whist", "contract": deal.contract, **seats, **cards}


def all_pass_link(deal):
    return {"tool": "all-pass", "hand": deal.hands[speaker(deal.declarer, 0)], "seat": 2}


def main():
    parser = ArgumentParser()
    add_hand_options(parser)
    arguments = parser.parse_args()
    deals = [dealt_contract([arguments.seed, n]) for n in range(arguments.hands or 4)]
    miseres = [{"hand": twelve(case), "seat": case["seat"], "bid": "misere"} for case in GUESSES]
    reviews = [{"tool": "review", "record": whole_record(deal)} for deal in deals]
    questions = {
        "a misère's solved mix": (miseres, "#whists:has-text('±')"),
        "the whist": (map(whist_link, deals), "#calls"),
        "the all-pass": (map(all_pass_link, deals), "#verdict:not(:has-text('Counting'))"),
        "the review": (reviews, "#decisions b:not(:has-text('…'))"),
    }
    expect.set_options(timeout=PATIENCE)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        shutil.copytree(DIST, Path(folder, "site"))
        with Host(Path(folder)) as host:
            table = open_page(launch(playwright), f"{host.url}site/", cores=2)
            for name, (links, sign) in questions.items():
                times = zip(*(waited(table, link, sign) for link in links), strict=True)
                first, last = (f"{geometric_mean(t):.1f} s (most {max(t):.1f})" for t in times)
                print(f"{name}: first {first}, last {last}", flush=True)


if __name__ == "__main__":
    main()
