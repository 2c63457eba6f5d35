import html
import re

from playwright.sync_api import expect


def copied(table, label):
    table.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table.page.get_by_role("button", name=label).first.tap()
    expect(table.page.get_by_text("Copied")).to_be_visible()
    expect(table.page.get_by_text("Copied")).to_have_count(0)
    return table.page.evaluate("navigator.clipboard.readText()")


def test_the_link_the_text_the_file_and_the_snippet(table):
    table.choose(bid="10s")
    table.field.fill("AKQJT987.AK.87.")
    table.wait("done")
    assert copied(table, "Copy link") == table.page.url
    lines = copied(table, "Copy as text").splitlines()
    assert lines[0] == "♠AKQJ10987 ♣AK ♦87 ♥—"
    assert "Discard ♦8 ♦7, declare 10♠, lead ♠A." in lines
    assert lines[-3:] == ["10 | 184,756 | 100% | 100%", "", table.page.url]

    with table.page.expect_download() as download:
        table.press("csv")
    saved = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    contents = copied(table, "Copy the contents")
    assert contents.removeprefix("\ufeff").splitlines() == saved
    assert "10,184756,100%,100%" in saved
    assert "10♠,♦8 ♦7,100%,,66.67,exact" in saved

    script = table.page.url.replace("?", "embed.js?")
    snippet = table.page.locator("#script-line").input_value()
    assert (
        html.unescape(snippet) == f'<script src="{script}" title="{table.page.title()}"></script>'
    )


def test_back_leads_through_tools_and_whole_hands(table):
    table.switch("tables")  # From now on its group opens it, with no other tool on the way.
    table.switch("advice")
    table.choose(bid="10s")
    table.field.fill("AKQJT987.AK.87.")
    table.wait("done")
    for card in ("7d", "7h"):
        table.tap(card)
        table.wait("done")
    table.switch("tables")
    table.page.go_back()
    expect(table.field).to_have_value("♠AKQJ10987 ♣AK ♦8 ♥7")
    table.page.go_back()
    expect(table.field).to_have_value("♠AKQJ10987 ♣AK ♦87 ♥—")
    expect(table.verdict).to_have_text("Discard ♦8 ♦7, declare 10♠, lead ♠A.")


def test_back_from_an_example_returns_to_its_reason(table):
    table.follow("?hand=AKQ.AKQ.AQ7.AQ7&bid=10nt&lang=en")
    example = table.page.locator("[name=replay]").last
    example.scroll_into_view_if_needed()
    table.wait("done")
    example.scroll_into_view_if_needed()
    place = example.bounding_box()["y"]
    example.tap()
    expect(table.page.locator("#cloth")).to_be_visible()
    table.page.go_back()
    expect(example).to_be_in_viewport()
    assert abs(example.bounding_box()["y"] - place) < 2


def test_a_browser_that_does_not_print_is_named(table):
    table.switch("tables")
    table.page.evaluate("window.print = () => {}; 0")
    table.page.get_by_role("button", name="Print").tap()
    expect(table.page.get_by_text("Printing has not begun.")).to_be_visible()


def test_a_plain_frame_is_offered_at_the_height_of_its_view(table):
    for tool in ("holdings", "tables"):
        table.switch(tool)
        height = table.page.evaluate("document.body.offsetHeight")
        table.page.tap("#embed summary")
        expect(line := table.page.locator("#frame-line")).to_be_visible()
        table.page.wait_for_timeout(100)
        table.wait("done")
        assert 0 <= int(re.search(r'height="(\d+)"', line.input_value())[1]) - height < 150
        table.page.tap("#embed summary")


def test_a_deal_is_saved_as_a_picture(table):
    table.follow("?tool=review&lang=en")
    with table.page.expect_download() as download:
        table.page.locator("[name=save][value=png]").dispatch_event("click")
    picture = download.value.path().read_bytes()
    assert picture.startswith(b"\x89PNG")
    assert int.from_bytes(picture[16:20]) == 720
