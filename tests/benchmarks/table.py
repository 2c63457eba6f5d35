"""How long a player waits at the table, in Chromium with two workers: for the engine's reply, for
the first advice after a tap, and for the review of a deal and of an evening. All times are by the
clock, so nothing else should be running."""

import shutil
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from cardprob.preferans import (
    Kind,
    State,
    Strength,
    choose_act,
    write_act,
    write_record,
    write_sheet,
)
from cardprob.preferans.engine.analysing import is_forced
from tests.benchmarks.evening import evening
from tests.benchmarks.waiting import open_page
from tests.browser.host import Host, launch
from tests.browser.table import FOLLOW, PATIENCE
from web.bundle.site import DIST
from web.links import seal, write_link
from web.pages.preferans.sheet.links import packed

DEALS, EVERY = range(101, 107), 5
# Does something, and gives the seconds until each of some selectors finds its match.
_WATCH = f"""async ([tapped, link, awaited]) => {{
  const roots = root => [root, ...[...root.querySelectorAll("*")].flatMap(
    node => node.shadowRoot ? roots(node.shadowRoot) : [])];
  const all = roots(document);
  const find = selector => all.map(root => root.querySelector(selector)).find(Boolean);
  const start = performance.now(), times = [];
  if (tapped) find(tapped).click();
  else ({FOLLOW})(link);
  for (const selector of awaited) {{
    while (!find(selector)) await new Promise(requestAnimationFrame);
    times.push((performance.now() - start) / 1000);
  }}
  return times;
}}"""


def played(number):
    state = State.dealt(number)
    while state.turn:
        state = state.after(choose_act(state).result().act)
    return state


def button(moment, act):
    name = "card" if moment.turn.kind is Kind.CARD else "word"
    return f"#cloth [name={name}][value='{write_act(act)}']"


def handovers(deal):
    """Moments at which one tap hands the turn to another player, in the middle of a trick."""
    for moment, act in zip(deal.moments(), deal.acts, strict=True):
        then = moment.after(act)
        if moment.turn.kind is Kind.DECLARATION or is_forced(moment) or is_forced(then):
            continue
        is_at_once = then.table.trick or then.turn.kind in (Kind.CALL, Kind.WHIST)
        if is_at_once and then.turn.seat is not moment.turn.seat:
            yield moment, act, then


def opened(table, **link):
    table.follow("?" + write_link({"tool": "table", **link, "lang": "en"}))
    table.page.wait_for_timeout(100)


def reply(table, moment, act, strength):
    seat = str(int(moment.turn.seat))
    opened(table, mode="play", sealed=seal(write_record(moment)), seat=seat, strength=strength)
    table.wait("done")
    answered = f"#acts li:nth-child({len(moment.acts) + 2}):not(.end)"
    return table.page.evaluate(_WATCH, [button(moment, act), "", [answered]])[0]


def first_advice(table, moment, act, then):
    seat = then.turn.seat
    opened(table, mode="follow", record=write_record(moment.view(seat)), seat=str(int(seat)))
    expect(table.page.locator(button(moment, act)).first).to_be_visible()
    return table.page.evaluate(_WATCH, [button(moment, act), "", [".saying .basis"]])[0]


def review(table, deal):
    table.follow("?hand=&lang=en")
    table.wait("done")
    link = "?" + write_link({"tool": "table", "record": write_record(deal), "lang": "en"})
    return table.page.evaluate(_WATCH, ["", link, ["#review", "#review[data-progress='1.0']"]])


def evenings_review(table, sheet):
    record = packed(write_sheet(sheet))
    table.follow("?" + write_link({"tool": "sheet", "packed": record, "lang": "en"}))
    table.wait("done")
    tapped, reviewed = "[name=review][value=evening]", "#best[data-progress='1.0']"
    return table.page.evaluate(_WATCH, [tapped, "", [reviewed]])[0]


def tell(what, seconds):
    tenth = quantiles(seconds, n=10, method="inclusive")[-1]
    print(
        f"{what}: median {median(seconds):.2f} s, 9 in 10 within {tenth:.2f} s, of {len(seconds)}"
    )


def main():
    deals, sheet = [*map(played, DEALS)], evening()
    taps = [each for deal in deals for each in handovers(deal)][::EVERY]
    expect.set_options(timeout=PATIENCE)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        shutil.copytree(DIST, Path(folder, "site"))
        with Host(Path(folder)) as host:
            table = open_page(launch(playwright), f"{host.url}site/", cores=2)
            print(f"The very first reply: {reply(table, *taps[0][:2], Strength.CLUB):.2f} s")
            review(table, played(0))  # Both workers load the engine.
            for strength in (Strength.CLUB, Strength.MASTER):
                tell(f"The reply, {strength}", [reply(table, *each[:2], strength) for each in taps])
            tell("The first advice", [first_advice(table, *each) for each in taps])
            first, final = zip(*(review(table, deal) for deal in deals), strict=True)
            tell("A review's first verdicts", first)
            tell("Its final ones", final)
            seconds = evenings_review(table, sheet)
            print(f"The review of an evening of {len(sheet.deals)} deals: {seconds:.0f} s")


if __name__ == "__main__":
    main()
