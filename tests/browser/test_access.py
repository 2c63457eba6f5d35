"""Small screens, both themes, a screen reader's needs, and the keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import OTHER_TOOLS, QUICK
from web.bundle.environment import NODE_MODULES
from web.tools import TOOLS

AXE = (NODE_MODULES / "axe-core/axe.min.js").read_text(encoding="utf-8")


def serious_findings(table):
    table.page.evaluate(f"window.axe || (() => {{ {AXE} }})()")
    return table.page.evaluate(
        """async () => (await axe.run({ resultTypes: ["violations"] })).violations
            .filter(({ impact }) => ["serious", "critical"].includes(impact))
            .map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary])"""
    )


@pytest.mark.parametrize("tool", TOOLS)
def test_each_tool_with_everything_open(table, tool):
    if "hand" in TOOLS[tool].load().shared:
        table.follow(QUICK)
    if tool in ("table", "problem"):  # Their examples take long.
        table.follow(OTHER_TOOLS[tool])
    table.switch(tool)
    # The long reference tables are all alike, and would take axe a minute.
    table.page.locator("details:not(#two-suits, #combinations)").evaluate_all(
        "all => all.forEach(details => details.open = true)"
    )
    for language, scheme in ("ru", "dark"), ("en", "light"):
        table.page.emulate_media(color_scheme=scheme)
        table.press("lang", language)
        expect(table.page.locator("html")).to_have_attribute("data-theme", scheme)
        assert serious_findings(table) == []
        assert table.fits_the_screen()


@pytest.mark.parametrize(
    "link", ["table&entering=1", "table&deal=7&hints=1", "play&play=As", "play&play=As.8s.7s"]
)
def test_the_cloth_in_both_themes(table, link):
    table.follow(f"?tool={link}")
    table.wait("done")
    for scheme in "dark", "light":
        table.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        expect(table.page.locator("html")).to_have_attribute("data-theme", scheme)
        assert serious_findings(table) == []


@pytest.mark.parametrize("look", ["theme=light", "accent=ffee00", "accent=000080&theme=dark"])
def test_the_preview_in_any_colour(visit, look):
    visit.page.goto(f"{visit.site}?start=tap&{look}")
    visit.wait("idle")
    assert serious_findings(visit) == []


def test_cards_are_picked_with_the_keyboard(table):
    keys = table.page.keyboard
    table.page.locator("#groups button").last.focus()
    for key in ("Tab", "Enter", "ArrowDown", "ArrowRight", "Space", "Tab", "Tab"):
        keys.press(key)
    expect(table.field).to_be_focused()
    expect(table.field).to_have_value("♠A ♣K ♦— ♥—")
