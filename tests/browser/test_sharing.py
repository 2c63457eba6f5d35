import html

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
    assert "10,184756,100%,100%" in saved
    assert "10♠,♦8 ♦7,100%,66.67,exact" in saved

    script = table.page.url.replace("?", "embed.js?")
    snippet = table.page.locator("#script-line").input_value()
    assert (
        html.unescape(snippet) == f'<script src="{script}" title="{table.page.title()}"></script>'
    )


def test_back_leads_through_tools_and_whole_hands(table):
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
