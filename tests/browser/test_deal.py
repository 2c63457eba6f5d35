"""A deal's steps on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import PHONE
from tests.cli.test_deal_steps import LAY_DOWN
from web.links import write_link


def is_on_the_first_screen(table):
    table.page.evaluate("scrollTo(0, 0)")
    box = table.verdict.bounding_box()
    return box["y"] + box["height"] <= PHONE["viewport"]["height"]


def test_from_the_whist_to_the_play_and_back(table):
    table.follow("?tool=whist&hand=KQJ.AK.AK8.AK&lang=en")
    table.press("talon", "7c")
    table.press("talon", "7d")
    expect(table.verdict).to_have_text("Whist.")
    assert is_on_the_first_screen(table)
    table.press("step", "play")
    table.press("card", "As")
    expect(table.verdict).to_have_text("Play ♠K/Q/J.")
    assert table.fits_the_screen()
    table.page.go_back()
    expect(table.verdict).to_have_text("Whist.")


def test_a_mistake_opens_its_moment_which_becomes_a_problem(table):
    table.follow("?" + write_link({"tool": "review", "record": f"{LAY_DOWN}contract: 6s # Count!"}))
    table.page.locator("#mistakes [name=at]").tap()
    moment = table.page.locator("#mistakes .moment")
    expect(moment.locator("svg")).to_be_visible()
    link = moment.locator("[data-copy]").first.get_attribute("data-copy")
    table.follow(link[link.index("?") :])
    expect(table.page.locator("#question")).to_contain_text("What do you discard and declare?")
    expect(table.page.get_by_text("Count!")).to_have_count(0)
    for name, value in (("throw", "8h"), ("throw", "7h"), ("choose", "9s")):
        table.press(name, value)
    expect(table.verdict).to_contain_text("Better is 10")
    expect(table.page.get_by_text("Count!")).to_be_visible()


@pytest.mark.parametrize(
    "link", ["hand=AKQJT987.AK.87.&bid=10s", "tool=bidding&hand=AKQJT987.A.7.&seat=1"]
)
def test_the_answers_sentence_needs_no_scrolling(table, link):
    table.follow(f"?{link}&lang=ru")
    expect(table.verdict).to_be_visible()
    assert is_on_the_first_screen(table)
