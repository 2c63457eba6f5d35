"""The score sheet on a phone, with the browser's real storage."""

import json

from playwright.sync_api import expect

from tests.browser.table import PHONE

FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }; 0"


def stored_files(table):
    return json.loads(table.page.evaluate("localStorage.cardprob"))["files"]


def write_an_all_pass(table):
    for name, value in ("score", "next"), ("declarer", "-"), ("taken", "0 4"), ("taken", "1 3"):
        table.press(name, value)
    button = table.page.locator("[name=write]").bounding_box()
    assert button["y"] + button["height"] <= PHONE["viewport"]["height"]
    table.press("write")


def test_an_evening_is_stored_beside_another_tabs_and_a_refusal_is_told(table):
    page = table.page
    table.switch("sheet")
    for n, name in enumerate(("Anna", "Boris", "Vera")):
        page.fill(f"#name{n}-field", name)
    table.press("begin")
    expect(table.verdict).to_contain_text("Vera deals")
    # Another tab stores an evening, and this one has not been told of it yet.
    page.evaluate(
        """() => {
            const memory = JSON.parse(localStorage.cardprob);
            memory.files["evening.1"] = "evening format: 1\\nplayers: Olga, Petr, Ivan\\n";
            localStorage.cardprob = JSON.stringify(memory);
        }"""
    )
    write_an_all_pass(table)
    expect(page.locator("#earlier [name=open]")).to_contain_text("Olga")
    assert sorted(text.count("tricks") for text in stored_files(table).values()) == [0, 1]
    assert table.fits_the_screen()

    page.evaluate("window.setItem = Storage.prototype.setItem; " + FULL)
    write_an_all_pass(table)
    expect(page.locator("#unstored-evening")).to_be_visible()
    page.evaluate("Storage.prototype.setItem = window.setItem; 0")
    page.locator("#hints").evaluate("hints => hints.hidden = true")
    write_an_all_pass(table)
    expect(page.locator("#unstored-evening")).to_have_count(0)
    assert sorted(text.count("tricks") for text in stored_files(table).values()) == [0, 3]
