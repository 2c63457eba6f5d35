"""The page, as a player handles it."""

import re
import time

from playwright.sync_api import expect

from web.links import write_link
from web.tools import DEFAULT_TOOL, TOOLS

PATIENCE = 300_000  # Milliseconds. Only a hang should reach it: no test here is about speed.
DOUBLE_TAP = 260  # Milliseconds.
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "locale": "ru-RU"}
FOLLOW = "link => (history.pushState(0, '', link), dispatchEvent(new Event('popstate')))"
QUICK = "?hand=AKQJT987.AK.87.&bid=10s&lang=en"
# A link to each of the other tools. They open on their examples, but for those that take long.
OTHER_TOOLS = {tool: f"?tool={tool}" for tool in TOOLS if tool != DEFAULT_TOOL}
TIMID = "1: AKQJT987.AK..\n2: .QJT987.AKQJ.\n3: ..T987.AKQJT9\ndeclarer: 1\ndiscard: ...87\n"
TIMID += "contract: 6s # Count!\nwhists: pass pass"
OTHER_TOOLS["table"] += "&" + write_link({"record": TIMID})
OTHER_TOOLS["problem"] += "&cards=AKQJT987.AK..87&declarer=1"


class Table:
    def __init__(self, context, site):
        self.context, self.site = context, site
        self.page = page = context.new_page()
        self.requests, self.complaints = [], []
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.context.on("response", lambda r: r.status < 400 or self.complaints.append(r.url))
        page.on("pageerror", self.complaints.append)
        page.on(
            "console", lambda m: m.type in ("error", "warning") and self.complaints.append(m.text)
        )
        page.set_default_timeout(PATIENCE)
        self.field, self.verdict = page.locator("#hand:visible"), page.locator("#verdict")

    def pretend(self, **device):
        """Facts of `navigator`, which decide the number of workers."""
        for name, value in device.items():
            self.page.add_init_script(
                f"Object.defineProperty(navigator, '{name}', {{value: {value}}})"
            )
        return self

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()

    def open(self, query):
        self.page.goto(self.site + query)
        return self.live()

    def follow(self, query):
        self.page.evaluate(FOLLOW, query)

    def live(self):
        expect(self.page.locator("#preview")).to_have_count(0)
        return self

    def reset(self):
        self.forget()
        self.follow("?hand=&seat=1&lang=en")
        self.wait("done")
        self.page.locator("details[open]").evaluate_all("all => all.forEach(d => d.open = false)")
        if self.page.get_attribute("html", "lang") != "en":
            self.press("lang", "en")

    def forget(self):
        """Empties what the browser stores, as another tab would."""
        self.page.evaluate(
            "localStorage.clear(), dispatchEvent(new StorageEvent('storage', { key: 'cardprob' }))"
        )

    def switch(self, tool):
        if self.page.locator(f"[data-door={TOOLS[tool].game}][aria-pressed=false]").count():
            self.page.tap(f"[data-door={TOOLS[tool].game}]")
            self.page.wait_for_selector(f"[data-door={TOOLS[tool].game}][aria-pressed=true]")
        if self.page.locator(f"#groups:visible [data-group={TOOLS[tool].group}]").count():
            self.page.tap(f"#groups [data-group={TOOLS[tool].group}]")
            self.page.wait_for_selector(
                f"#groups [data-group={TOOLS[tool].group}][aria-pressed=true]"
            )
        if self.page.locator("nav:visible").count():
            self.page.tap(f"nav [value={tool}]")
        self.wait("done", "error")

    def press(self, name, value=None):
        self.page.tap(f"button[name='{name}']" + (f"[value='{value}']" if value else ""))
        self.wait("done", "error")

    def touch(self, name, value):
        """Taps without waiting for the engine, but too slowly for a double tap."""
        self.page.tap(f"button[name='{name}'][value='{value}']")
        self.page.wait_for_timeout(DOUBLE_TAP)

    def choose(self, seat=None, **selects):
        if seat:
            self.page.check(f"[name=seat][value='{seat}']")
        for name, value in selects.items():
            self.page.select_option(f"[name={name}]", value)

    def tap(self, *cards):
        for card in cards:
            self.page.tap(f".card[value='{card}']")

    def until(self, holds):
        """For what no locator can wait for."""
        deadline = time.monotonic() + PATIENCE / 1000
        while not holds():
            assert time.monotonic() < deadline, self.complaints
            self.page.wait_for_timeout(50)

    def wait(self, *states):
        expect(self.page.locator("html")).to_have_attribute(
            "data-state", re.compile("|".join(states))
        )

    def cards(self, selector="[aria-pressed=true]"):
        return self.page.locator(f".card{selector}").evaluate_all(
            "cards => cards.map(c => c.value)"
        )

    def rows(self, selector):
        rows = self.page.locator(f"{selector} tbody tr").all_inner_texts()
        return [row.replace("\u00a0", " ").strip().split("\t") for row in rows]

    def chart(self, name="chances"):
        return self.page.evaluate("name => Bokeh.documents[0].get_model_by_name(name).data", name)

    def fits_the_screen(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
