import re

import pytest
from playwright.sync_api import expect

SURE = "AKQJT987.AK.87."  # Quick to solve.
HARD = "AJ87.K98.K7.AK9"


def test_the_classic_hand_and_then_a_nine_for_the_seven(table):
    table.field.fill("Т К Д; Т К Д; Т Д 7; Т Д 7")
    expect(table.page.locator("#whists")).to_contain_text("±")
    expect(table.page.locator("#status progress")).to_be_visible()
    table.wait("done")
    expect(table.verdict).to_have_text("Discard ♦7 ♥7, declare 8 no trump, lead ♠A.")
    counts = [row[:2] for row in table.rows("#tricks")]
    assert counts == [["8", "78,536"], ["9", "105,626"], ["10", "594"]]
    chart = table.chart()
    assert dict(zip(chart["name"], chart["chance"], strict=True))["9+"] == pytest.approx(
        106220 / 184756
    )
    expect(table.page.locator(".bk-Figure:visible")).to_have_count(1)
    assert table.cards("[data-mark=discard]") == ["7d", "7h"]
    assert table.fits_the_screen()

    # The runner-up was sampled. Opened, it is counted in full.
    table.page.tap("[id='8nt_...Q7']")
    expect(table.page.locator("#opened")).to_contain_text("Exact, over all 184,756 layouts.")
    assert [row[:2] for row in table.rows("#opened .tricks")] == [["8", "94,380"], ["9", "90,376"]]
    assert table.fits_the_screen()

    table.tap("9d", "7d")
    table.wait("done")
    expect(table.verdict).to_contain_text("Discard ♥Q ♥7, declare 8 no trump")
    expect(table.field).to_have_value("♠AKQ ♣AKQ ♦AQ9 ♥AQ7")
    assert table.page.url.endswith("?hand=AKQ.AKQ.AQ9.AQ7&seat=1&lang=en")


def test_the_picker_and_the_text_follow_each_other(table):
    table.tap("As", "Th")
    expect(table.field).to_have_value("♠A ♣— ♦— ♥10")
    expect(table.page.locator(".prompt")).to_have_text("Pick 10 more cards.")
    table.field.fill("")
    table.field.press_sequentially("кд9; тх")
    table.wait("done")
    expect(table.field).to_have_value("кд9; тх")
    assert table.cards() == ["Ks", "Qs", "9s", "Ac", "7c"]
    table.page.get_by_role("button", name="Clear").tap()
    expect(table.field).to_have_value("")


def test_an_old_answer_is_hidden_before_python_has_heard_of_the_change(table):
    table.choose(bid="10s")
    table.field.fill(SURE)
    table.wait("done")
    expect(table.page.locator(".remark").first).to_have_text(
        "Exactly as good: 10NT discarding ♦8 ♦7."
    )
    seen = table.verdict.evaluate(
        """(verdict, card) => {
            const before = getComputedStyle(verdict).visibility;
            card.click();
            return [before, getComputedStyle(verdict).visibility];
        }""",
        table.page.locator(".card[value=As]").element_handle(),
    )
    assert seen == ["visible", "hidden"]
    expect(table.page.locator(".prompt")).to_have_text("Pick 1 more card.")
    expect(table.verdict).to_have_count(0)


BURST = """async (pack, taps) => {
    for (const [n, card] of taps.entries()) {
        pack.querySelector(`[value="${card}"]`).click();
        await new Promise((go) => setTimeout(go, n % 20 ? 3 : 60));
    }
}"""
WATCH_MEMORY = """() => {
    const { grow } = WebAssembly.Memory.prototype;
    self.grown = 0;
    WebAssembly.Memory.prototype.grow = function (pages) {
        self.grown += pages;
        return grow.call(this, pages);
    };
}"""


def test_two_hundred_rapid_taps_end_on_the_right_answer_and_leave_nothing_behind(table):
    page, devtools = table.page, table.context.new_cdp_session(table.page)

    def burst():
        table.choose(bid="6s")
        table.field.fill(HARD)
        expect(table.verdict).to_be_visible()
        last = ["Qs", "Kh", "Ts", "Ah", "9s", "Kd", "9c", "Ac", "8c", "8d"]
        page.locator(".pack").evaluate(BURST, ["Ks", "9h"] * 95 + last)
        table.choose(bid="10s")
        table.wait("done")
        expect(table.field).to_have_value("♠AKQJ10987 ♣AK ♦87 ♥—")
        expect(table.verdict).to_have_text("Discard ♦8 ♦7, declare 10♠, lead ♠A.")
        devtools.send("HeapProfiler.collectGarbage")
        nodes = devtools.send("Memory.getDOMCounters")["nodes"]
        return len(page.workers), nodes, devtools.send("Runtime.getHeapUsage")["usedSize"]

    # The solver's table fills as it works, so finish once: else growth depends on timing.
    table.field.fill(HARD)
    expect(table.verdict).to_be_visible()
    table.wait("done")
    workers, nodes, heap = burst()
    for worker in page.workers:
        worker.evaluate(WATCH_MEMORY)
    later_workers, later_nodes, later_heap = burst()
    assert later_workers == workers <= 5
    assert later_nodes < nodes + 100
    assert later_heap < heap + 1e6
    assert [worker.evaluate("grown") for worker in page.workers] == [0] * workers


def test_a_misere_in_russian(table):
    table.page.select_option("select[name=ask]", label="A misère with a hole")
    table.page.get_by_role("button", name="RU").click()
    table.wait("done")
    expect(table.verdict).to_have_text("Снесите наугад любые две из ♠К ♣Т ♥К.")
    assert [row[:2] for row in table.rows("#tricks")] == [["0", "54 924"], ["1", "129 832"]]
    expect(table.page.locator("#chance")).to_have_text("67 ± 2%")
    expect(table.page.get_by_text("29,7%").first).to_be_visible()  # With open cards.
    expect(table.field).to_have_value("♠К87 ♣Т97 ♦987 ♥К87")
    assert table.page.title() == "Преферанс: точный расчёт"
    assert table.fits_the_screen()


def test_a_fault_is_named_and_marked_and_the_cards_stay(table):
    table.field.fill("AK.Q..")
    table.field.fill("AKK.Q..")
    table.wait("error")
    expect(table.page.locator("#fault")).to_have_text("♠K appears twice.")
    assert table.cards("[data-mark=fault]") == ["Ks"]
    assert table.cards() == ["As", "Ks", "Qc"]


def test_all_comes_from_the_sites_own_folder(table):
    table.wait("done")
    fetched = [url for url in table.requests if not url.startswith(("blob:", "data:"))]
    assert [url for url in fetched if not url.startswith(table.site)] == []
    assert any(re.search(r"/wheel\.bin$", url) for url in fetched)


def test_a_link_with_rules_an_x_and_a_bad_part(table):
    page = table.page
    table.press("lang", "ru")
    table.follow("?hand=AKQJT987.AK.8x.&bid=10s&rules=leningrad&players=4&seat=<img src=x>")
    table.wait("done")
    expect(page.locator("#whists")).to_have_text("+150,00")
    expect(page.get_by_text("младшие свободные карты: ♦7")).to_be_visible()
    expect(page.locator(".fault").first).to_contain_text(
        "«seat» есть ошибка. Рука может быть 1, 2 или 3, а не «<img src=x>»"
    )
    expect(page.locator("img")).to_have_count(0)

    page.locator("#rules summary").tap()
    for option in "whisted_ten", "always_whist":
        page.check(f"[name={option}]")
        table.wait("done")
    expect(page.locator("#whists")).to_have_text("+175,00")
    assert "whisted_ten=1&always_whist=1" in page.url
