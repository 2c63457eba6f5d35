"""The built site in a real WebKit, the engine of every iPhone's browser. Linux only.

It needs Debian's webkit2gtk-driver, xvfb and xauth.
"""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

from tests.browser.host import Host
from tests.browser.table import QUICK
from web.bundle.environment import ROOT
from web.bundle.site import DIST

PATIENCE = 300  # Seconds.
LINK = "?hand=AKQ.AKQ.AQ7.AQ7&bid=8nt&lang=en"
# The live page is in shadow roots, which WebDriver's selectors do not enter.
FIND = """
    const all = (root) => [...root.querySelectorAll("*")].flatMap(
        (element) => (element.shadowRoot ? [element, ...all(element.shadowRoot)] : element));
    const find = (selector) => all(document).find((element) => element.matches(selector));
    const text = (selector) => find(selector)?.textContent.replace(/\\s+/g, " ").trim();
    const state = document.documentElement.dataset.state;
"""
SNAPSHOTS = """caches.keys().then(async (names) => {
    const shelf = await caches.open(names.find((name) => name.includes("snapshots")));
    const keys = (await shelf.keys()).filter(({ url }) => !url.endsWith(".bin"));
    const saved = await Promise.all(keys.map((key) => shelf.match(key)));
    return saved.map((response) => response.headers.get("Facts")).sort();
})"""


class WebKit:
    """The few commands of WebDriver that this check needs."""

    def __init__(self, port):
        self._port, self._session = port, "/session"
        wanted = {"alwaysMatch": {"timeouts": {"script": 1000 * PATIENCE}}}
        opened = self.command("", capabilities=wanted)
        self._session += f"/{opened['sessionId']}"
        self.version = opened["capabilities"]["browserVersion"]

    def command(self, path, method="POST", **arguments):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)
        body = json.dumps(arguments) if method == "POST" else None
        connection.request(method, self._session + path, body)
        response = connection.getresponse()
        value = json.load(response)["value"]
        if response.status >= 400:
            raise RuntimeError(value)
        return value

    def value(self, expression):
        return self.command("/execute/sync", script=f"{FIND} return {expression};", args=[])

    def wait(self, expression):
        until = time.monotonic() + PATIENCE
        while not (value := self.value(expression)):
            if self.value("state === 'error'") or time.monotonic() > until:
                sys.exit(f"Never true: {expression}\n{self.value('document.body.innerText')}")
            time.sleep(0.2)
        return value

    def click(self, selector):
        (element,) = self.wait(f"find({json.dumps(selector)})").values()
        self.command(f"/element/{element}/click")

    def wait_until_done(self):
        self.wait("!find('#preview') && state === 'done'")


@contextmanager
def webkit():
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        sys.exit("This check needs: apt-get install webkit2gtk-driver xvfb xauth")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = subprocess.Popen(
        ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"],
        env=os.environ | {"no_proxy": "*"},
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        while driver.poll() is None:
            with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield WebKit(port)
    finally:
        os.killpg(driver.pid, signal.SIGTERM)


def visit(browser, host, link):
    """Returns the seconds until the page was live."""
    browser.command("/url", url=host.url + link)
    browser.wait("!find('#preview')")
    live = browser.value("performance.now()") / 1000
    browser.wait_until_done()
    return live


def a_first_visit(browser, host):
    live = visit(browser, host, LINK)
    assert browser.value("text('#verdict')") == "Discard ♦7 ♥7, declare 8 no trump, lead ♠A."
    counts = browser.value("text('#tricks')")
    assert all(count in counts for count in ("78,536", "105,626", "594")), counts
    print(f"A first visit gives the exact advice; it was live in {live:.1f} s.")


def a_later_visit(browser, host):
    browser.wait("!find('#offline-ready').hidden")
    kept = browser.wait(f"{SNAPSHOTS}.then((facts) => facts.length === 2 && facts)")
    live = visit(browser, host, QUICK)
    assert browser.value("text('#verdict')") == "Discard ♦8 ♦7, declare 10♠, lead ♠A."
    assert browser.value(SNAPSHOTS) == kept, "a snapshot was made anew, so it was not read"
    browser.click(".card[value='7d']")
    browser.wait("text('.prompt') === 'Pick 1 more card.'")
    print(f"A later one reads its snapshots, and answers a tap; it was live in {live:.1f} s.")


def a_frame(browser, host):
    browser.command("/url", url=host.other_site + "licences.html")
    embed = json.dumps(f"{host.url}embed.js?tools=holdings&holding=AQ9&lang=en")
    script = f"Object.assign(document.createElement('script'), {{ src: {embed} }})"
    browser.value(f"document.body.replaceChildren({script})")
    browser.command("/frame", id=browser.wait("find('iframe')"))
    assert "AQ9" in browser.wait("text('.diagram')")
    browser.click("#idle button")
    browser.wait_until_done()
    assert "74,360" in browser.value("text('#holdings')")
    browser.wait("Math.abs(document.body.offsetHeight - innerHeight) <= 1")
    browser.command("/frame", id=None)


def main():
    guide = (ROOT / "docs/webmaster.md").read_text(encoding="utf-8")
    with Host(DIST) as host, webkit() as browser:
        print(f"WebKitGTK {browser.version}")
        (host.policy,) = re.findall("^Content-Security-Policy: (.*)", guide, re.MULTILINE)
        a_first_visit(browser, host)
        a_later_visit(browser, host)
        host.policy = ""
        a_frame(browser, host)
        print("A frame in another site starts, answers and fits its height.")


if __name__ == "__main__":
    main()
