"""The club's pages come from another site than ours, and storage is partitioned between sites."""

import json
import re
import shutil
from hashlib import sha256
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.host import Host
from tests.browser.table import FOLLOW, OTHER_TOOLS
from web.bundle import packages
from web.bundle.environment import NODE_MODULES, ROOT

_QUICK_TOOLS = ("holdings,talon", "tables,talon", "layouts,talon")


@pytest.fixture
def club(tmp_path, host):
    """An article with five embeds, on a site of its own."""
    (folder := tmp_path / "club").mkdir()
    page = Path(__file__).with_name("article.html").read_text(encoding="utf-8")
    (folder / "index.html").write_text(page.replace(' src="', f' src="{host.site}'), "utf-8")
    with Host(folder, types={".mjs": "text/javascript", ".wasm": "application/wasm"}) as club:
        club.folder = folder
        yield club


def frame_of(table, title):
    element = table.page.locator(f"iframe[title='{title}']")
    element.scroll_into_view_if_needed()
    expect(element.content_frame.locator("html")).to_have_attribute("data-state", "idle")
    return element, element.content_frame


def fits(element):
    element.scroll_into_view_if_needed()  # A frame out of sight is not laid out.
    frame = element.element_handle().content_frame()
    frame.wait_for_function(
        "Math.ceil(document.body.getBoundingClientRect().height) === innerHeight"
    )
    return frame.evaluate("document.documentElement.scrollWidth <= innerWidth")


def every_tool_keeps_to_its_height(element):
    frame = element.content_frame
    for tool, link in OTHER_TOOLS.items():
        element.element_handle().content_frame().evaluate(FOLLOW, link)
        expect(frame.locator(f"nav [value={tool}]")).to_have_attribute("aria-current", "page")
        expect(frame.locator("html")).to_have_attribute("data-state", "done")
        assert fits(element), tool


def test_an_article_with_five_diagrams_online_and_offline(restart, host, club):
    with restart() as table:
        table.page.goto(club.other_site)
        titles = table.page.locator("iframe").evaluate_all("all => all.map(f => f.title)")
        assert len([frame_of(table, title) for title in titles]) == 5
        assert [path for path in host.requests if re.search("bin|bokeh|pyodide|sw", path)] == []

        element, frame = frame_of(table, "Заказ и снос")
        assert fits(element)
        expect(frame.locator("#hand")).to_have_value("♠Д109 ♣ТКВ7 ♦— ♥ТКД97")
        before = element.bounding_box()["height"]
        frame.locator("[name=bid]").select_option("10nt")
        expect(frame.locator("#preview")).to_have_count(0)
        expect(frame.locator("#verdict")).to_contain_text("закажите 10БК")
        expect(frame.locator("#rules summary")).to_have_text("Правила: Ленинград, вчетвером")
        expect(frame.locator("nav button")).to_have_text(["Снос и заказ", "Стол"])
        expect(frame.locator("nav [aria-current=page]")).to_have_css("color", "rgb(138, 21, 56)")
        assert fits(element)
        assert element.bounding_box()["height"] > before + 500
        idle = [f.get_attribute("html", "data-state") == "idle" for f in table.page.frames[1:]]
        assert sorted(idle) == [False, True, True, True, True]
        expect(frame.locator("#offline-ready")).to_be_visible()
        every_tool_keeps_to_its_height(element)
        assert table.complaints == []

        table.page.goto(host.site + "?start=tap")
        assert table.page.evaluate("caches.keys()") == [], "storage was to be partitioned"
    host.stop()

    with restart() as table:
        table.context.new_cdp_session(table.page).send("Network.clearBrowserCache")
        table.page.goto(club.other_site)
        _, frame = frame_of(table, "Сравнение мастей")
        frame.locator("#idle button").tap()
        expect(frame.locator("#holdings")).to_contain_text("В среднем")


# What Firefox does to a frame when third-party cookies are blocked.
DENIED = """if (window !== top) {
    const deny = () => { throw new DOMException("The operation is insecure.", "SecurityError"); };
    window.BroadcastChannel = function () { deny(); };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
        Object.defineProperty(window, name, { get: deny });
    }
    for (const store of [caches, navigator.locks, navigator.storage, navigator.serviceWorker]) {
        for (const name of ["open", "match", "request", "persist", "register", "getRegistration"]) {
            if (name in store) store[name] = async () => deny();
        }
    }
}"""


@pytest.mark.parametrize("browser_rules", ["", DENIED], ids=["usual", "storage denied"])
def test_frames_leave_back_to_the_article_and_only_two_keep_a_python(
    visit, host, club, browser_rules
):
    visit.page.add_init_script(browser_rules)
    # Chromium may keep a worker that has workers of its own, with all its memory.
    (app,) = host.folder.glob("assets-*/app-worker.js")
    app.write_bytes(b"delete self.Worker;" + app.read_bytes())
    frames = [f"{host.site}embed.js?tools={tools}&lang=en&start=now" for tools in _QUICK_TOOLS]
    article = "".join(f'<script src="{frame}"></script>' for frame in frames)
    (club.folder / "three.html").write_text(
        f'<link rel=icon href=data:,><body>{article}<p style="height: 900px">'
    )
    visit.page.goto(club.other_site + "three.html")
    entries = visit.page.evaluate("history.length")
    for element in visit.page.locator("iframe").all():
        element.scroll_into_view_if_needed()
        expect(element.content_frame.locator("#status .badge").first).to_be_visible()

    def paused():
        return [frame for frame in visit.page.frames[1:] if frame.is_visible("#paused")]

    def pythons():
        targets = devtools.send("Target.getTargets")["targetInfos"]
        return sum(host.site in each["url"] and "app-worker" in each["url"] for each in targets)

    devtools = visit.context.browser.new_browser_cdp_session()
    visit.until(lambda: len(paused()) == 1)
    visit.until(lambda: pythons() == 2)

    (frame,) = paused()
    # In another site's frame that lies far down, Chromium's emulated tap gives no click.
    frame.click("#paused button")
    expect(frame.locator("html")).to_have_attribute("data-state", "done")
    expect(frame.locator("#status")).to_have_count(1)
    assert len(paused()) == 1

    # A change of tool from far down, as by "Example", brings the frame's top into view.
    frame.locator("#share").evaluate("row => row.scrollIntoView()")
    frame.locator("nav [value=talon]").dispatch_event("click")
    expect(frame.locator("nav [aria-current=page][value=talon]")).to_be_in_viewport()
    assert visit.page.evaluate("history.length") == entries
    assert visit.complaints == []


def test_messages_from_other_windows_are_ignored(visit, club):
    visit.page.goto(club.other_site)
    (element, first), (_, second) = (frame_of(visit, t) for t in ("Заказ и снос", "Шанс события"))
    assert fits(element)
    height = element.bounding_box()["height"]
    element.evaluate("f => { addEventListener('message', ({ data }) => window.last = data); }")

    # Another frame of our own origin, and the club's own page, claim a height.
    second.locator("body").evaluate(
        "() => parent.postMessage({ cardprob: 'height', height: 7 }, '*')"
    )
    visit.page.evaluate("postMessage({ cardprob: 'height', height: 8 }, '*')")
    visit.page.wait_for_function("window.last")
    assert element.bounding_box()["height"] == height

    # A greeting from a neighbour would send the heights to the wrong origin.
    second.locator("body").evaluate(
        "() => parent.frames[0].postMessage({ cardprob: 'hello' }, '*')"
    )
    first.locator("main").evaluate("main => main.style.paddingBottom = '100px'")
    assert fits(element)
    assert element.bounding_box()["height"] == height + 100


def test_the_guides_own_pyodide_page(visit, host, club):
    guide = (ROOT / "docs/webmaster.md").read_text(encoding="utf-8")
    (page,) = re.findall(r"```html\n(<script type=\"module\">.*?)```", guide, re.DOTALL)
    (club.folder / "own.html").write_text(f"<meta charset=utf-8>{page}", encoding="utf-8")
    shutil.copytree(host.folder, club.folder / "odds", ignore=shutil.ignore_patterns("assets-*"))

    # A full Pyodide distribution has these; the one from npm only lists them.
    pyodide = shutil.copytree(NODE_MODULES / "pyodide", club.folder / "pyodide")
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    for name in ("numpy", "micropip", "lazy-loader"):
        (wheel,) = packages.wheels().glob(f"{name.replace('-', '_')}-*")
        shutil.copy(wheel, pyodide)
        digest = sha256(wheel.read_bytes()).hexdigest()
        lock["packages"][name] |= {"file_name": wheel.name, "sha256": digest}
    (pyodide / "pyodide-lock.json").write_text(json.dumps(lock))

    visit.page.goto(club.url + "own.html")
    expect(visit.page.locator("body")).to_contain_text("Share(count=61490, total=184756)")
