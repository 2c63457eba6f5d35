"""Solving from the turn in Chromium: the time, and the page's memory. Linux only.

Given the folder of another build, such as an earlier release, it measures that one too.
"""

import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.benchmarks.poker import TURNS, WIDE
from tests.benchmarks.start import page_memory
from tests.browser.host import Host, launch
from tests.browser.table import PATIENCE, PHONE, Table
from web.bundle.site import DIST
from web.links import write_link

_DEEP = {"first": WIDE[0], "second": WIDE[1], "stack": 1000, "sizes": 75, "bets": 2, "within": 1}
SPOTS = {
    **{board: _DEEP | {"board": board} for board in TURNS},
    "Near the limit": {"first": "50%", "second": "50%", "board": TURNS[0]},
}


def page_seconds(browser):
    """The processor time of the page's process, with all its workers."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return sum(each["cpuTime"] for each in processes if each["type"] == "renderer")


def solved(table, spot):
    """Seconds of the processor and of the clock, and the most megabytes."""
    browser = table.context.browser
    texts = {"tool": "poker-solver", "game": "turn", **spot, "lang": "en"}
    before, started, peak = page_seconds(browser), time.perf_counter(), 0
    table.follow("?" + write_link({name: str(text) for name, text in texts.items()}))
    table.wait("working")
    while (state := table.page.get_attribute("html", "data-state")) == "working":
        peak = max(peak, page_memory())
        time.sleep(0.2)
    assert state == "done"
    clock = time.perf_counter() - started
    return page_seconds(browser) - before, clock, max(peak, page_memory())


def measure(playwright, site, cores):
    with launch(playwright) as browser:
        table = Table(browser.new_context(**PHONE), site)
        table.pretend(hardwareConcurrency=cores, deviceMemory=8)
        table.open("?tool=poker-solver&lang=en").wait("done")
        time.sleep(5)  # For every worker to start.
        print(f"{f'Workers: {cores}':16}{'CPU, s':>8}{'clock, s':>10}{'MB':>6}")
        print(f"{'Before':34}{page_memory():6.0f}")
        for name, spot in SPOTS.items():
            print("{:16}{:8.1f}{:10.1f}{:6.0f}".format(name, *solved(table, spot)), flush=True)


def main():
    expect.set_options(timeout=PATIENCE)
    with (
        TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        Host(Path(folder)) as host,
    ):
        for number, build in enumerate([DIST, *sys.argv[1:]]):
            shutil.copytree(build, Path(folder, str(number)))
            print(build)
            for cores in (1, 2):
                measure(playwright, f"{host.url}{number}/", cores)


if __name__ == "__main__":
    main()
