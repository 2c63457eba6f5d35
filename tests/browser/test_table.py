"""Whole deals at the table on a phone: nothing scrolls, nothing moves, and nothing is lost."""

from playwright.sync_api import expect

from cardprob.preferans import read_records
from tests.browser.table import PHONE, TIMID
from web.links import write_link
from web.pages.preferans.table.example import EXAMPLE

(DEAL,) = read_records(EXAMPLE)
PARTS = "#cloth, .saying, #keys, #pad, .strip"
NEXT = "#cloth [name=word], #cloth [name=card][aria-disabled=false]"


def layout(table):
    """Where each part of the table is. All of it must be on the screen."""
    boxes = [each.bounding_box() for each in table.page.locator(PARTS).all()]
    assert table.page.evaluate("scrollY") == 0
    assert max(box["y"] + box["height"] for box in boxes) <= PHONE["viewport"]["height"]
    assert table.fits_the_screen()
    return boxes


def steps(table):
    return table.page.locator("#acts li:not(.end)")


def test_a_deal_is_followed_to_its_score_with_one_tap_for_each_act(table):
    table.forget()  # Or the table would go on with the deal of an earlier test.
    table.follow("?tool=table")
    table.press("lang", "ru")
    table.touch("start", "follow")
    table.touch("seat", "3")
    table.tap(*DEAL.hands[2])
    table.touch("word", "6s")
    first = layout(table)
    taps = ["pass", "pass", "Ah", "7h", "6s", "whist", "pass", "closed"]
    for text in taps:
        table.touch("card" if text in ("Ah", "7h") else "word", text)
        assert layout(table) == first
    while (done := steps(table).count()) < len(DEAL.acts):
        table.touch("card", str(DEAL.acts[done]))
        expect(steps(table).nth(done)).to_be_attached()
        assert layout(table) == first
    expect(table.verdict).to_contain_text("Игра 6♠ сыграна.")

    table.touch("at", "back")
    link = table.page.url
    table.switch("sheet")
    table.page.go_back()
    expect(table.page.locator("#acts .later")).to_have_count(1)
    assert table.page.url == link


def test_a_game_is_played_to_its_score_with_the_keyboard_alone(table):
    table.follow("?tool=table&deal=11&seat=1&lang=en")
    page = table.page
    page.locator("#key-word-pass").focus()
    first = layout(table)
    while not page.locator("#score").count():
        # The focus stays on the cloth, and Tab leads from there to an act.
        assert page.locator("#cloth :focus").count()
        for key in ["Tab"] * 12 + ["Shift+Tab"] * 30:
            if page.locator(NEXT).and_(page.locator(":focus")).count():
                break
            page.keyboard.press(key)
        done = steps(table).count()
        page.keyboard.press("Enter")
        expect(steps(table).nth(done)).to_be_attached()
        table.wait("done")
        expect(page.locator("#news")).not_to_be_empty()
        assert layout(table) == first
    expect(page.get_by_role("button", name="Next deal")).to_be_focused()


def test_a_double_tap_is_one_act(table):
    record = "first: ?\nsecond: ?\nthird: JT.T.QJ97.KQT"
    table.follow("?" + write_link({"tool": "table", "record": record}))
    table.page.locator("#key-word-pass").evaluate(
        """key => [1, 2].forEach(
            detail => key.dispatchEvent(new MouseEvent("click", { bubbles: true, detail })))"""
    )
    table.wait("done")
    expect(steps(table)).to_have_count(1)


def test_a_mistake_opens_its_moment_which_becomes_a_problem(table):
    table.follow("?" + write_link({"tool": "table", "record": TIMID, "lang": "en"}))
    table.page.locator("#switch-at").tap()
    expect(table.verdict).to_contain_text("is a mistake")
    link = table.page.locator("#problem [data-copy]").first.get_attribute("data-copy")
    table.follow(link[link.index("?") :])
    expect(table.verdict).to_contain_text("What do you discard and declare?")
    expect(table.page.get_by_text("Count!")).to_have_count(0)
    for name, value in (("card", "8h"), ("card", "7h"), ("word", "6s")):
        table.touch(name, value)
    expect(table.verdict).to_contain_text("Better is")
    expect(table.page.get_by_text("Count!")).to_be_visible()
    layout(table)


def test_a_seats_name_fits_beside_its_whole_hand(table):
    table.follow("?" + write_link({"tool": "table", "record": EXAMPLE, "lang": "ru"}))
    table.touch("lang", "ru")
    name = table.page.locator("#near-player b")
    expect(name).to_have_text("Первая рука")
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")


def test_the_advices_sentence_needs_no_scrolling(table):
    table.follow("?hand=AKQJT987.AK.87.&bid=10s&lang=ru")
    expect(table.verdict).to_be_visible()
    box = table.verdict.bounding_box()
    assert box["y"] + box["height"] + table.page.evaluate("scrollY") <= PHONE["viewport"]["height"]
