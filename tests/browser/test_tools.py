import re

from playwright.sync_api import expect


def test_from_what_beats_you_to_playing_the_layout(table):
    table.choose(seat="3", bid="8h")
    table.field.fill("QT9.AKJ7..AKQ97")
    table.wait("done")
    reason = table.page.locator("#reasons .down li")
    expect(reason).to_contain_text("♣ 4-0")
    reason.get_by_text("Example").tap()
    expect(table.verdict).to_contain_text("With best play declarer takes 7 tricks.")
    assert "tool=table" in table.page.url
    table.page.go_back()
    expect(table.verdict).to_contain_text("declare 8♥")
    table.page.go_forward()
    expect(table.verdict).to_contain_text("With best play declarer takes 7 tricks.")


def test_what_is_known_changes_the_advice(table):
    table.choose(bid="10s")
    table.field.fill("AKQJT987.AQ.87.")
    table.wait("done")
    expect(table.page.locator("#chance")).to_have_text("2.2%")
    table.page.tap("#known > summary")
    known = table.page.locator("[name=given]")
    known.fill("left has ♣ >= 7")
    table.wait("error")
    expect(table.page.locator("#known .fault")).to_contain_text("impossible")
    known.fill("Kc singleton")
    table.wait("done")
    expect(table.page.locator("#chance")).to_have_text("100%")
    expect(table.page.locator("#status")).to_contain_text("over all 4,004 layouts")
    expect(table.page.get_by_text("Given that ♣K singleton.")).to_be_visible()
    table.press("given.remove")
    expect(known).to_have_value("")


def test_an_event_by_tapping_and_by_typing(table):
    table.switch("layouts")
    table.field.fill("AKQ.AKQ.AKJ.AKQ")
    text, count = table.page.locator("[name=event]"), table.page.locator("#event-count")
    text.fill("")
    table.page.tap("#event-draft summary")
    table.page.select_option("[name='event.kind']", "guarded")
    table.press("event.card", "Qd")
    table.press("event.add", "and")
    expect(text).to_have_value("♦Q singleton or doubleton")
    expect(count).to_have_text("61,490")
    table.page.check("[name=working]")
    expect(table.page.locator("#working")).to_be_visible()
    assert [row[-1] for row in table.rows("#working")] == ["51,480", "10,010", "61,490"]
    assert abs(table.chart("trace")["chance"][-1] - 33.28) < 1
    with table.page.expect_download() as download:
        table.page.get_by_role("link", name="CSV").tap()
    assert download.value.path().read_text(encoding="utf-8-sig").endswith("In all,,61490\n")

    text.fill("")
    text.press_sequentially("left has Qd and <b>", delay=15)
    expect(table.page.locator("#event-editor .fault")).to_contain_text("“<b>” is not understood")
    expect(text).to_have_value("left has Qd and <b>")
    text.fill("")

    table.press("suits", "d")
    assert table.rows("#splits")[-1] == ["3-2", "128,700", "69.66%"]
    assert table.fits_the_screen()


def test_holdings_talon_and_tables(table):
    table.switch("holdings")
    for rank in ("8", "9"):
        table.press("holding", rank)
    assert ["2", "74,360 (40.25%)", "0 (0%)"] in table.rows("#holdings")

    table.switch("talon")
    table.press("wanted", "Kd")
    assert table.rows("#talons")[0][1:] == ["111 (48.05%)", "15 (6.49%)"]

    table.switch("tables")
    table.page.select_option("[name='missing.1']", "")
    table.wait("done")
    assert table.rows("#splits")[0] == ["5-0", "6,006", "3.25%"]
    for name in ("two-suits", "combinations"):
        table.page.tap(f"#{name} summary")
    expect(table.page.locator(".map")).to_have_count(36)
    assert table.fits_the_screen()


def test_clearing_or_deleting_a_whole_hand_starts_a_new_deal(table):
    for wipe in table.page.get_by_role("button", name="Clear").tap, table.field.clear:
        table.follow("?tool=layouts&given=d+3-2&right_played=J...&lang=en")
        expect(table.page.locator("#known > summary")).to_contain_text("3-2")
        wipe()
        expect(table.page).to_have_url(re.compile(r"\?tool=layouts&hand=&event=&lang=en$"))

    table.page.tap("#known > summary")
    table.page.fill("#given-text", "d 3-2")
    for text in "K", "", "AKQ AKQ AKJ AKQ":  # A mistyped first card costs nothing.
        table.field.fill(text)
    expect(table.page.get_by_text("Layouts in all: 128,700.")).to_be_visible()
    table.press("given.remove")
    table.page.fill("#event-text", "Qd singleton or doubleton")
    expect(table.page.locator("#event-chance")).to_have_text("33.28%")


def test_a_hand_typed_with_its_discard_is_judged(table):
    table.choose(seat="2", bid="10s")
    table.field.fill("ТКДВ9; ТКД; Т; 7 (8б 8ч)")
    table.wait("done")
    expect(table.page.locator(".remark:not(#practical)").last).to_contain_text(
        "With your discard of ♦8 ♥8"
    )
