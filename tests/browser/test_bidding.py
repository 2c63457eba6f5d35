from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from cardprob.preferans import Seat, read_hand, value_bids
from tests.web.visits import answered

HAND = "AKQJT987.A.7."  # Quick to solve.
NOTE_THE_CHART = """() => {
    const source = Bokeh.documents[0].get_model_by_name("gains");
    window.charts = [];
    source.properties.data.change.connect(() => charts.push(source.data));
}"""


def test_from_ten_cards_to_the_advice_and_back_with_the_figures_of_cpython(table):
    page = table.page
    table.follow("?tool=bidding&hand=AKQJT987.A..&seat=1&lang=en")
    expect(page.locator(".prompt")).to_have_text("Pick 1 more card.")
    page.evaluate(NOTE_THE_CHART)
    table.tap("7d")
    table.wait("done")
    first, *_, last = page.evaluate("charts")
    guessed = next(value_bids(read_hand(HAND), Seat.FIRST).answers())
    assert sorted(first["value"]) == sorted(worth.guess for worth in guessed.bids)
    assert (set(first["fill"]), set(last["outline"])) == ({0}, {0})
    box = table.verdict.bounding_box()
    assert box["y"] + box["height"] + page.evaluate("scrollY") <= page.viewport_size["height"]
    assert "Ad" in table.cards("[data-mark=helps]")

    # The file has every bid's figure, and the plan for each talon.
    with page.expect_download() as download:
        table.press("csv")
    with ThreadPoolExecutor() as thread:  # Playwright keeps this thread's event loop.
        app, _ = thread.submit(answered, page.url.partition("?")[2]).result()
    assert download.value.path().read_bytes().decode() == app.page.view.report.csv(app.words)

    chart = page.locator(".bk-Figure:visible")
    chart.tap(position={"x": chart.bounding_box()["width"] - 24, "y": 60})
    expect(page.locator("#chosen")).to_have_text("If you play misère")
    page.locator("#bid-6s").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#chosen")).to_have_text("If you win at 7♣")
    expect(page.locator("#bid-7c")).to_be_focused()
    expect(page.locator("#bids .guess")).to_have_count(0)

    page.tap("#talon [value=Kc]")
    page.tap("#talon [value='8d']")
    expect(table.field).to_have_value("♠AKQJ10987 ♣AK ♦87 ♥—")
    assert page.url.endswith("?hand=AKQJT987.AK.87.&seat=1&bid=7c&lang=en")
    page.go_back()
    expect(page.locator("#chosen")).to_have_text("If you win at 7♣")
    page.get_by_role("button", name="Clear").tap()
    expect(page.locator(".prompt")).to_have_text("Pick 10 cards.")
    expect(chart).to_have_count(0)
