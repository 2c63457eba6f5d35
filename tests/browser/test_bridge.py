from playwright.sync_api import expect

from cardprob.bridge import read_boards


def test_a_condition_from_the_picker_to_a_pbn_file(table):
    table.switch("bridge-chances")
    chance = table.page.locator("#chance")
    expect(chance).to_have_text("71.15%")
    assert table.page.title() == "Bridge, counted exactly"
    table.tap("2c", "2s")
    expect(table.field).to_have_value("♠KJ9752 ♥K4 ♦Q83 ♣76")
    expect(chance).to_have_text("100%")

    table.page.fill("[name=event]", "west has ♠A")
    table.wait("done")
    expect(chance).to_contain_text("±")
    with table.page.expect_download() as download:
        table.page.tap("#pbn")
    boards = read_boards(download.value.path().read_text())
    assert [str(board.hands["S"]) for board in boards] == ["KJ9752.K4.Q83.76"] * 16

    table.switch("advice")
    assert len(table.cards("")) == 32


def test_a_suit_is_searched_on_the_workers_and_totals_are_exact(table):
    table.switch("bridge-suit")
    expect(table.verdict).to_have_text("2 tricks or more: 37.73%")
    table.page.fill("[name=north]", "AQT")
    table.wait("done")
    table.press("tricks", "2")
    expect(table.verdict).to_have_text("2 tricks or more: 76.00%")
    assert table.chart()["name"] == ["1+", "2+", "3+"]

    table.switch("bridge-tables")
    table.page.tap("#small-cards > summary")
    assert table.rows("#deals")[1][-1].endswith("7,811,544,503,918,790,990,995,915,520")


def test_the_preview_shows_the_game_of_its_link(visit):
    visit.page.goto(f"{visit.site}?start=tap&tool=bridge-suit&lang=en")
    expect(visit.page.locator("nav button:visible")).to_have_count(4)
    expect(visit.page.locator("#games [aria-pressed=true]")).to_have_text("Bridge")
    visit.page.goto(f"{visit.site}?start=tap&tools=advice,deal&lang=en")
    expect(visit.page.locator("#games")).to_be_hidden()
