"""Offline means: the server stopped, the browser restarted, and its ordinary cache emptied."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import OTHER_TOOLS, QUICK
from tests.tennis.test_ratings import CLEAN
from tests.tennis.test_sources import NAMED, public_file
from tests.tennis.workbooks import workbook
from web.bundle.environment import ROOT

NEVER_OPENED = {
    "index.html?hand=AKQJT98.AKQ.87.&seat=2&bid=10s": "Discard ♦8 ♦7 and declare 10♠.",
    "?tool=layouts&hand=AKQ.AKQ.AKJ.AKQ&event=Qd+singleton+or+doubleton": "61,490",
    "?tool=deal&play=Qs": "With best play declarer takes 0 tricks.",
    "?tool=holdings&holding=AQ9": "74,360 (40.25%)",
    "?tool=talon&wanted=AQ.A..": "60 (25.97%)",
    "?tool=tables&missing=4": "91,520",
    "?tool=bridge-suit&north=AQT&south=xxx": "3 tricks or more: 24.00%",
    "?tool=poker-equity&p1=AcAs&p2=KhKd": "81.26%",
    "?tool=tennis-match&from=points": "A wins the match: 64.66%",
}
SNAPSHOTS = """async (use) => {
    const names = await caches.keys();
    const shelf = await caches.open(names.find((name) => name.includes("snapshots")));
    const keys = (await shelf.keys()).filter(({ url }) => !url.endsWith(".bin"));
    return Promise.all(keys.map((key) => eval(use)(shelf, key)));
}"""
IS_ZIPPED = """async (shelf, key) =>
    (await shelf.match(key)).headers.get("Content-Type") === "application/gzip" """
DAMAGE = """async (shelf, key) => {
    const saved = await shelf.match(key);
    const memory = new Uint8Array(await saved.arrayBuffer());
    memory[memory.length >> 1] ^= 1;
    await shelf.put(key, new Response(memory, { headers: saved.headers }));
}"""
BREAK_COMPONENTS = """async (shelf, key) => {
    const saved = await shelf.match(key);
    const text = await saved.text();
    await shelf.put(key, new Response(text.replaceAll("export ", "exp(rt "), saved));
    return text.includes("export ");
}"""


def ready(table):
    table.wait("done")
    expect(table.page.locator("#offline-ready")).to_be_visible()


def wait_for_snapshots(table, condition="() => true"):
    table.until(lambda: sum(table.page.evaluate(SNAPSHOTS, condition)) >= 2)


def devtools(table, command):
    return table.context.new_cdp_session(table.page).send(command)


def test_every_tool_works_offline_from_a_new_link(restart, host):
    """All under the guide's content security policy."""
    guide = (ROOT / "docs/webmaster.md").read_text(encoding="utf-8")
    (host.policy,) = re.findall("^Content-Security-Policy: (.*)", guide, re.MULTILINE)
    with restart() as table:
        ready(table.open(QUICK))
        assert table.complaints == []
        assert devtools(table, "Page.getInstallabilityErrors") == {"installabilityErrors": []}
        wait_for_snapshots(table, IS_ZIPPED)
        assert table.page.evaluate("navigator.storage.estimate()")["usage"] < 90e6
    assert sum(path.endswith("wasm.bin") for path in host.requests) == 1
    host.stop()

    with restart() as table:
        devtools(table, "Network.clearBrowserCache")
        table.pretend(hardwareConcurrency=4)  # With fewer, the kept drawing is not used.
        said = []
        table.page.on("console", lambda message: said.append(message.text))
        for link, answer in NEVER_OPENED.items():
            # One real load is enough; the other links are followed as Back would.
            (table.open if "html" in link else table.follow)(link + "&lang=en")
            expect(table.page.get_by_text(answer).first).to_be_visible()
        for tool, link in OTHER_TOOLS.items():
            table.follow(link + "&lang=en")
            expect(table.page.locator(f"nav [value={tool}]")).to_have_attribute(
                "aria-current", "page"
            )
            table.wait("done")
            expect(table.page.locator("#status .badge, #verdict, #title").first).to_be_visible()
        # The library that decodes a file is first imported here.
        table.follow("?tool=tennis-ratings&lang=en")
        results = {"name": "club.csv", "mimeType": "text/csv", "buffer": CLEAN.encode("cp1251")}
        table.page.set_input_files("[name=file]", results)
        expect(table.page.get_by_text("Сидоров").first).to_be_visible()
        # So is the one that reads a workbook, which no start fetches.
        files = {
            "odds.xlsx": workbook(public_file()),
            "serves.csv.gz": gzip.compress(NAMED.encode()),
        }
        table.page.set_input_files(
            "[name=file]",
            [{"name": name, "mimeType": "", "buffer": file} for name, file in files.items()],
        )
        expect(table.page.locator("#rated")).to_contain_text("count once: 520.")
        assert table.complaints == []
        assert not any("Error" in text for text in said), "the snapshots were to be used"

        table.page.evaluate(SNAPSHOTS, DAMAGE)
        drawings = SNAPSHOTS.replace("snapshots", "drawing")
        assert table.page.evaluate(drawings, BREAK_COMPONENTS) == [True]
        table.open(QUICK).wait("done")
        expect(table.verdict).to_have_text("Discard ♦8 ♦7, declare 10♠, lead ♠A.")
        assert sum("The snapshot is damaged." in text for text in said) == 2


def release(folder):
    """Replaces the build with another, all of whose files have new names."""
    (old,) = folder.glob("assets-*")
    old.rename(folder / "assets-second")
    for name in ("index.html", "sw.js"):
        text = (folder / name).read_text(encoding="utf-8").replace(old.name, "assets-second")
        (folder / name).write_text(text.replace('VERSION = "', 'VERSION = "2'), encoding="utf-8")


def is_second(table):
    return "assets-second" in table.page.content()


def look_for_a_release(table):
    """The state in which its service worker ends."""
    return table.page.evaluate(
        """async () => {
            const found = await (await navigator.serviceWorker.ready).update();
            const worker = found.installing ?? found.waiting;
            while (worker?.state === "installing") await new Promise((go) => setTimeout(go, 50));
            return worker?.state ?? "redundant";
        }"""
    )


def test_the_old_build_works_until_the_new_one_is_whole_and_accepted(visit, host):
    ready(visit.open(QUICK))
    # The club's own service worker clears all caches. Ours are filled again when they can be.
    host.broken.add("index.html")
    visit.page.evaluate("caches.keys().then((all) => all.map((name) => caches.delete(name)))")
    expect(visit.page.get_by_text("Here the page needs a connection.")).to_be_visible()
    expect(visit.page.locator("#offline-ready")).to_be_hidden()
    host.broken.clear()
    visit.page.evaluate("dispatchEvent(new Event('online'))")
    ready(visit)

    release(host.folder)
    host.broken.add("app.bin")
    assert look_for_a_release(visit) == "redundant"

    host.broken.clear()
    pack = host.folder / "assets-second" / "app.bin"
    whole = pack.read_bytes()
    pack.write_bytes(whole[:-1000])  # Still being uploaded.
    assert look_for_a_release(visit) == "redundant"
    ready(visit.open(QUICK))
    expect(visit.page.locator("#update")).to_be_hidden()

    pack.write_bytes(whole)
    assert look_for_a_release(visit) == "installed"
    expect(visit.page.get_by_text("A new version is ready.")).to_be_visible()
    assert not is_second(visit)

    host.stop()
    with visit.page.expect_navigation():
        visit.page.get_by_role("button", name="Update").tap()
    ready(visit.live())
    assert is_second(visit)
    expect(visit.verdict).to_have_text("Discard ♦8 ♦7, declare 10♠, lead ♠A.")
    assert sum("files" in name for name in visit.page.evaluate("caches.keys()")) == 1


def keep_without_python(table):
    """Has the service worker keep the build, as a first answer does."""
    table.page.goto(table.site + "?start=tap")
    table.page.evaluate("navigator.serviceWorker.register('sw.js').then(() => {})")
    table.page.wait_for_function("navigator.serviceWorker.controller")


@pytest.mark.parametrize("file", ["page.js", "app-worker.js"])
def test_a_kept_build_that_cannot_start_offers_its_update(visit, host, file):
    keep_without_python(visit)
    (assets,) = host.folder.glob("assets-*")
    visit.page.evaluate(
        """async (file) => {
            const files = await caches.open((await caches.keys()).find((n) => n.includes("files")));
            const headers = { "Content-Type": "text/javascript" };
            await files.put(file, new Response("throw new TypeError('a slip')", { headers }));
        }""",
        f"{assets.name}/{file}",
    )
    release(host.folder)
    visit.page.goto(visit.site + QUICK)
    expect(visit.page.get_by_text("A new version is ready.")).to_be_visible()
    expect(visit.page.get_by_text("stopped because of an error of its own.")).to_be_visible()
    with visit.page.expect_navigation():
        visit.page.get_by_role("button", name="Update").tap()
    ready(visit.live())
    assert is_second(visit)
    expect(visit.verdict).to_have_text("Discard ♦8 ♦7, declare 10♠, lead ♠A.")


def test_the_kept_page_has_the_hosts_headers_and_follows_their_changes(visit, host):
    def policy():
        response = visit.page.goto(visit.site + "?start=tap")
        assert response.from_service_worker
        return response.headers.get("content-security-policy")

    host.policy = "object-src 'none'"
    keep_without_python(visit)
    assert policy() == host.policy

    host.policy = "worker-src 'none'"
    visit.until(lambda: policy() == host.policy)  # Each visit fetches the headers for the next.
    host.stop()
    visit.page.goto(visit.site + QUICK)
    expect(visit.page.get_by_text("security settings do not let")).to_be_visible()


def test_an_update_keeps_every_tabs_question_and_spares_an_open_file(visit, host):
    ready(visit.open(QUICK))
    visit.follow("?tool=poker-equity&p1=AcAs&p2=KhKd&lang=en")
    expect(visit.page.get_by_text("81.26%").first).to_be_visible()
    visit.follow("?tool=tennis-ratings&lang=en")
    results = {"name": "club.csv", "mimeType": "text/csv", "buffer": CLEAN.encode()}
    visit.page.set_input_files("[name=file]", results)
    expect(visit.page.get_by_text("Сидоров").first).to_be_visible()

    # The player accepts the release in another window.
    release(host.folder)
    assert look_for_a_release(visit) == "installed"
    visit.page.evaluate(
        """async () => {
            const { waiting } = await navigator.serviceWorker.ready;
            await new Promise((taken) => {
                navigator.serviceWorker.addEventListener("controllerchange", taken);
                waiting.postMessage("take over");
            });
        }"""
    )
    expect(visit.page.get_by_text("A new version is ready.")).to_be_visible()
    assert not is_second(visit)

    with visit.page.expect_navigation():
        visit.page.get_by_role("button", name="Update").tap()
    ready(visit.live())
    assert is_second(visit)
    visit.switch("poker-equity")
    expect(visit.page.get_by_text("81.26%").first).to_be_visible()


@pytest.mark.parametrize("granted", [False, True])
def test_lasting_storage_is_asked_for_and_promised_only_if_granted(visit, granted):
    visit.page.add_init_script(
        f"navigator.storage.persist = async () => (window.asked = true, {int(granted)} > 0)"
    )
    ready(visit.open(QUICK))
    visit.choose(seat="2")
    visit.page.wait_for_function("window.asked")
    warning = visit.page.get_by_text("The browser may delete what it has stored.")
    expect(warning).to_be_visible(visible=not granted)


def test_with_storage_denied_it_works_online(restart, tmp_path):
    (tmp_path / "profile" / "Default").mkdir(parents=True)
    (tmp_path / "profile" / "Default" / "Preferences").write_text(
        '{"profile": {"default_content_setting_values": {"cookies": 2}}}'
    )
    with restart() as table:
        table.open(QUICK)
        expect(table.page.get_by_text("The browser refuses to store anything")).to_be_visible()
        table.wait("done")
        assert table.page.evaluate("try { localStorage } catch { 'denied' }") == "denied"
        expect(table.verdict).to_have_text("Discard ♦8 ♦7, declare 10♠, lead ♠A.")
        expect(table.page.get_by_text("Here the page needs a connection.")).to_be_visible()
