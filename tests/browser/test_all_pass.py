from playwright.sync_api import expect

from cardprob.preferans import Seat, read_hand, value_all_pass
from cardprob.preferans.notation import read_play
from cardprob.wording.preferans.tables import TableWords

HAND = "A97.AJ8.Q8.K7"


def test_from_three_passes_to_the_card_with_the_figures_of_cpython(table):
    page = table.page
    table.follow(f"?tool=bidding&hand={HAND}&seat=3&auction=pass+pass+pass&lang=en")
    page.get_by_role("button", name="Go on to the all-pass").tap()
    for card in ("7c", "Qc", "9c"):
        page.tap(f".falling [value='{card}']")
        expect(page.locator(f".falling [value='{card}']")).to_have_count(0)
    table.wait("done")
    expect(table.verdict).to_have_text("Play ♣J.")
    seen = {"talon": read_play("7c"), "played": read_play("Qc 9c")}
    found = value_all_pass(read_hand(HAND), Seat.THIRD, **seen).result()
    expect(page.locator("#prospects")).to_have_text(TableWords("en").all_pass_prospects(found))
    table.press("lang", "ru")
    assert page.locator("nav").bounding_box()["height"] < 40  # One row of tabs.
