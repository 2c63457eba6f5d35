"""How long a player waits for the advice: on the page and at the command line, with one worker
and with two. All times are by the clock, so nothing else should be running."""

import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from cardprob.preferans import Hand
from tests.benchmarks.hands import add_hand_options, afresh, chosen_hands, tabulate
from tests.browser.host import Host, launch
from tests.browser.table import PATIENCE, PHONE, Table
from tests.preferans.answers import advice_job, bid, solved, twelve
from web.bundle.site import DIST

GLANCE, NEAR_ENOUGH = 3, 0.5  # Seconds, and whists.
# Taps a card, and notes for each frame with a verdict the seconds gone by and the progress shown.
_WATCH = """async (card, toTheEnd) => {
  const roots = root => [root, ...[...root.querySelectorAll("*")].flatMap(
    node => node.shadowRoot ? roots(node.shadowRoot) : [])];
  const verdict = roots(document).find(root => root.querySelector(".prompt"));
  const frames = [], start = performance.now();
  card.click();
  while (toTheEnd ? frames.at(-1)?.[1] !== 1 : !frames.length) {
    await new Promise(go => setTimeout(() => requestAnimationFrame(go), frames.length ? 30 : 0));
    const progress = verdict.querySelector("progress")?.value ?? 1;
    const seconds = (performance.now() - start) / 1000;
    if (verdict.querySelector("#verdict")) frames.push([seconds, progress]);
  }
  return frames;
}"""


def open_page(browser, site, cores):
    table = Table(browser.new_context(**PHONE), site)
    table.pretend(hardwareConcurrency=cores, deviceMemory=8)
    table.open("?lang=en").wait("done")
    return table


def tap_the_last(table, cards, link, *, to_the_end):
    *others, last = cards
    table.follow(f"?hand={Hand(others)}&{link}&lang=en")
    table.wait("done")
    expect(table.page.locator(".card[aria-pressed=true]")).to_have_count(len(others))
    return table.page.locator(f".card[value='{last}']").evaluate(_WATCH, to_the_end)


def on_the_page(table, case):
    link = f"seat={case['seat']}&bid={bid(case)}"
    frames = tap_the_last(table, twelve(case), link, to_the_end=True)
    table.wait("done")
    return frames


def in_cpython(case):
    started = time.perf_counter()
    return list(advice_job(case).answers()), time.perf_counter() - started


def by_the_command(case, jobs):
    line = f"preferans advise {twelve(case)} --seat {case['seat']} --bid {bid(case)} --jobs {jobs}"
    started = time.perf_counter()
    subprocess.check_output([sys.executable, "-m", "cardprob", *line.split()])
    return time.perf_counter() - started


def row_of(pages, case):
    answers, alone = afresh(in_cpython, case)
    one, two = (on_the_page(page, case) for page in pages)
    # The page passes through the same answers, and its progress bar tells which was on screen.
    seen = max((progress for seconds, progress in two if seconds <= GLANCE), default=0)
    top = min(answers, key=lambda advice: abs(advice.progress - seen)).best
    return {
        "first advice": two[0][0],
        "lost at 3 s": answers[-1].best.whists.value - solved(case, top).whists.value,
        "whole advice": two[-1][0],
        "2 workers": one[-1][0] / two[-1][0],
        "2 jobs": by_the_command(case, 1) / by_the_command(case, 2),
        "vs CPython": one[-1][0] / alone,
    }


def main():
    parser = ArgumentParser()
    add_hand_options(parser)
    cases = chosen_hands(parser.parse_args())
    expect.set_options(timeout=PATIENCE)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        shutil.copytree(DIST, Path(folder, "site"))
        with Host(Path(folder)) as host:
            browser = launch(playwright)
            pages = [open_page(browser, f"{host.url}site/", cores) for cores in (1, 2)]
            rows = tabulate(cases, partial(row_of, pages))
    settled = sum(
        row["first advice"] <= GLANCE and row["lost at 3 s"] <= NEAR_ENOUGH for row in rows
    )
    print(f"After {GLANCE} s the top was within {NEAR_ENOUGH} whists for {settled} of {len(rows)}.")


if __name__ == "__main__":
    main()
