"""The page before Python has started."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import QUICK
from tests.browser.test_offline import wait_for_snapshots
from web.tools import TOOLS

LENINGRAD = '{"format": 1, "rules": {"rules": "leningrad"}}'


def test_the_first_paint_is_the_worked_example_and_needs_no_other_script(visit, host):
    host.hold("page.js")
    visit.page.goto(visit.site, wait_until="commit")
    expect(visit.verdict).to_have_text("Снесите ♦7 ♥7, закажите 8БК, ходите с ♠Т.")
    assert [row[1] for row in visit.rows("#tricks")] == ["78 536", "105 626", "594"]
    assert len(visit.cards()) == 12
    assert visit.fits_the_screen()


def test_taps_are_kept_and_the_progress_is_true(visit, host):
    download = host.hold("app.bin")
    visit.page.goto(visit.site + "?lang=en")
    sizes = {path.name: path.stat().st_size for path in host.folder.glob("assets-*/*.bin")}
    del sizes["network.bin"]  # It comes last, and the first advice does not wait for it.
    arrived = 1 - sizes["app.bin"] / sum(sizes.values())
    visit.page.wait_for_function(
        "share => Math.abs(document.querySelector('progress').value - share) < 1e-6", arg=arrived
    )

    visit.tap("Qc", "Ad", "Qd", "Ah", "Qh", "7h", "Js", "Ts", "9s", "8s", "7s", "8d")
    expect(visit.verdict).to_have_count(0)
    visit.choose(seat="2", bid="10s")
    visit.page.tap("#rules summary")
    visit.page.select_option("[name=rules]", "rostov")
    visit.field.focus()
    download.set()

    visit.live().wait("done")
    expect(visit.field).to_have_value("♠AKQJ10987 ♣AK ♦87 ♥—")
    expect(visit.field).to_be_focused()
    expect(visit.page.locator("[name=rules]")).to_be_visible()
    expect(visit.verdict).to_have_text("Discard ♦8 ♦7 and declare 10♠.")
    assert visit.page.url.endswith("?hand=AKQJT987.AK.87.&seat=2&bid=10s&rules=rostov&lang=en")
    assert visit.complaints == []

    # The rules and the hand are remembered, and the example is not shown under other rules.
    visit.page.goto(visit.site + "?start=tap")
    expect(visit.page.locator("#idle")).to_be_visible()
    expect(visit.verdict).to_have_count(0)
    visit.page.tap("#idle button")
    expect(visit.live().page.locator("#rules summary")).to_have_text("Правила: Ростов, втроём")
    visit.page.tap("#recent summary")
    visit.page.tap(".recent button")
    expect(visit.page).to_have_url(re.compile(r"hand=AKQJT987.AK.87.&seat=2&bid=10s"))


def test_another_question_is_never_shown_the_examples_answer(visit, host):
    host.hold("app.bin")
    visit.page.goto(visit.site + "?hand=AKQ.AKQ.AQ9.AQ7&seat=3")
    expect(visit.field).to_have_value("♠ТКД ♣ТКД ♦ТД9 ♥ТД7")
    expect(visit.page.locator("[name=seat][value='3']")).to_be_checked()
    expect(visit.verdict).to_have_count(0)

    visit.page.goto(visit.site + "?tools=poker-equity")
    expect(visit.page.locator(".subject")).to_have_text("Покер: Эквити")

    visit.page.goto(visit.site + "?hand=<img src=x>&tools=<b>,advice&tool=__proto__&accent=<i>")
    expect(visit.field).to_have_value("<img src=x>")
    assert visit.complaints == []


def test_each_tab_keeps_its_own_cards_and_the_rules_outlive_a_reload(visit, host):
    download = host.hold("app.bin")
    visit.page.goto(visit.site + "licences.html")
    visit.page.evaluate("text => localStorage.setItem('cardprob', text)", LENINGRAD)
    visit.page.goto(visit.site + "?lang=en&given=s+3-2&bid=7h")
    visit.page.get_by_role("button", name="Clear").tap()
    expect(visit.page.locator("[name=bid]")).to_have_value("6s")
    visit.tap("As", "Kc")
    visit.page.reload()
    expect(visit.field).to_have_value("♠A ♣K ♦— ♥—")

    visit.page.tap(f"#groups [data-group={TOOLS['talon'].group}]")
    visit.page.tap("nav [value=talon]")
    expect(visit.field).to_have_value("♠KJ987 ♣J987 ♦A ♥—")
    visit.tap("Ad", "Ah")
    visit.page.tap("nav [value=layouts]")
    expect(visit.field).to_have_value("♠A ♣K ♦— ♥—")
    visit.tap("7h")
    visit.page.tap("nav [value=talon]")
    expect(visit.field).to_have_value("♠KJ987 ♣J987 ♦— ♥A")
    download.set()

    visit.live().wait("done")
    expect(visit.field).to_have_value("♠KJ987 ♣J987 ♦— ♥A")
    visit.switch("advice")
    assert visit.page.url.endswith("?hand=A.K..7&seat=1&rules=leningrad&lang=en")

    # A link's own rules hold through a change of tab, and Back.
    visit.follow("?tool=talon&rules=sochi&lang=en")
    expect(visit.page.locator("nav [value=talon]")).to_have_attribute("aria-current", "page")
    visit.switch("tables")
    visit.page.go_back()
    expect(visit.page.locator("nav [value=talon]")).to_have_attribute("aria-current", "page")
    visit.switch("advice")
    expect(visit.page.locator("#rules summary")).to_have_text("Rules: Sochi, three players")
    assert visit.complaints == []


def test_a_first_visit_is_answered_before_the_live_page_is_drawn(visit, host):
    scripts = host.hold("bokeh.js")
    visit.page.goto(visit.site + "?hand=AKQJT987.AK.87.&bid=10s&lang=en", wait_until="commit")
    expect(visit.page.locator("#preview #verdict")).to_contain_text("♦8 ♦7")
    visit.tap("7d")
    expect(visit.verdict).to_have_count(0)
    scripts.set()
    expect(visit.live().page.get_by_text("Pick 1 more card.")).to_be_visible()


@pytest.mark.parametrize("framed", [False, True])
def test_a_tap_during_a_return_visits_start(visit, host, framed):
    visit.pretend(hardwareConcurrency=2)  # With more, a kept drawing is there from the first.
    visit.open(QUICK).wait("done")
    wait_for_snapshots(visit)

    # The tap is made in the same breath as the start, so Python finds it waiting.
    visit.page.add_init_script(
        """window.Worker = class extends Worker {
            constructor(...given) {
                super(...given);
                queueMicrotask(() => document.querySelector("[name=seat][value='2']").click());
            }
        };"""
    )
    article = f'<iframe width=340 height=700 src="index.html{QUICK}&start=now"></iframe>'
    (host.folder / "article.html").write_text(f"<link rel=icon href=data:,>{article}")
    visit.page.goto(visit.site + ("article.html" if framed else QUICK))
    page = visit.page.frames[-1]
    page.wait_for_selector("[data-state=done], [data-state=error]")
    assert visit.complaints == []
    expect(page.locator("#verdict")).to_have_text("Discard ♦8 ♦7 and declare 10♠.")
    expect(page.locator("[name=seat][value='2']")).to_be_checked()


# Makes a worker pass for Safari's, and notes Pyodide's two modules that need garbage collection.
AS_ON_A_MAC = """
if (!self.collected) {
    Object.defineProperty(navigator, "platform", { value: "MacIntel" });
    self.collected = [];
    const note = (made) => {
        const names = ["Jsv_GetError_import", "trampoline_call"];
        collected.push(...names.filter((name) => made.exports?.[name] && !made.exports.malloc));
        return made;
    };
    const { Instance, instantiate } = WebAssembly;
    WebAssembly.instantiate = (...given) => instantiate(...given).then(note);
    WebAssembly.Instance = new Proxy(Instance, { construct: (_, on) => note(new Instance(...on)) });
}
"""


@pytest.mark.parametrize(("touch_points", "modules"), [(0, 2), (5, 0)], ids=["Mac", "iPad"])
def test_an_ipad_is_spared_webassemblys_garbage_collection(visit, host, touch_points, modules):
    for script in host.folder.glob("assets-*/pyodide/*.js"):
        script.write_bytes(AS_ON_A_MAC.encode() + script.read_bytes())
    visit.pretend(maxTouchPoints=touch_points)
    said = []
    visit.page.on("console", lambda message: said.append(message.text))
    for _first_and_later in range(2):
        visit.open(QUICK).wait("done")
        expect(visit.verdict).to_have_text("Discard ♦8 ♦7, declare 10♠, lead ♠A.")
        found = [worker.evaluate("collected.length") for worker in visit.page.workers]
        assert found == [modules, modules]
        wait_for_snapshots(visit)
    assert not any("Error" in text for text in said), "the snapshots were to be used"


QUESTIONS = {
    "holdings&holding=AT9": ["Т109", "КВ9"],
    "bridge-suit&north=AQT&south=xxx": ["ТД10", "xxx"],
    "bridge-chances&south=AK.Q.J.T&event=<b>": ["♠ТК ♥Д ♦В ♣10", "<b>"],
    "bridge-chances&south=AK.Q.J.T&west=Q...&hide=W": [],
    "poker-equity": ["A♥ K♥", "JJ+,AJs+", "J♣ 7♥ 2♥"],
    "poker-equity&p1=TcTs&p2=AK": ["10♣ 10♠", "AK"],
    "poker-odds&from=outs&outs=8&bet=50": ["8", "100", "50"],
    "problem&cards=K8.AJ97.KT8.8&seat=2&auction=6s+pass&comment=QQ": [
        "♠К8 ♣ТВ97 ♦К108 ♥8",
        "вторая рука",
        "6♠, пас",
    ],
    "problem&record=first:+A...7+%23+why%0Aplay:+As%0Aplay:+7h": ["♠Т ♥7", "♠Т ♥7"],
    "tennis-match&from=points&point_a=70%25": ["70%", "62%", "3"],
    "tennis-match": ["Орлов", "1560", "1510", "Соколов", "1540", "1495", "3"],
}


def test_a_problem_asks_its_question_with_no_python(visit):
    position = "first:+%3F%0Asecond:+K8.AJ97.KT8.8%0Athird:+%3F%0Aauction:+6s"
    visit.page.goto(f"{visit.site}?start=tap&tools=problem&position={position}&ask=call&lang=en")
    expect(visit.page.locator(".diagram .question")).to_have_text("What do you call?")
    expect(visit.page.locator(".diagram dd")).to_have_text(["♠K8 ♣AJ97 ♦K108 ♥8", "6♠"])
    expect(visit.page.get_by_role("button", name="Give your answer")).to_be_visible()


def test_a_question_is_shown_with_no_python(visit, host):
    for link, lines in QUESTIONS.items():
        visit.page.goto(f"{visit.site}?start=tap&tools={link}")
        visit.wait("idle")
        expect(visit.page.locator(".diagram dd")).to_have_text(lines)
        assert visit.fits_the_screen()
        assert not visit.page.workers
    assert not any(path.endswith("worker.js") or "pyodide" in path for path in host.requests)
