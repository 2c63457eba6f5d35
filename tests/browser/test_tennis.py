from playwright.sync_api import expect

from cardprob.tennis import read_ratings
from tests.tennis.test_ratings import CLEAN


def test_from_a_file_of_results_to_a_match_and_to_fixtures(table):
    table.switch("tennis-ratings")
    results = {"name": "клуб.csv", "mimeType": "text/csv", "buffer": CLEAN.encode("cp1251")}
    table.page.set_input_files("[name=file]", results)
    expect(table.page.locator("#rated")).to_contain_text("Matches: 3. Players: 3.")
    with table.page.expect_download() as download:
        table.press("save")
    assert len(read_ratings(download.value.path().read_bytes()).players) == 3
    assert "tennis-ratings" in table.page.evaluate("localStorage.cardprob")
    assert table.fits_the_screen()

    table.press("pick", "Иванов")
    table.press("pick", "Петров")
    expect(table.verdict).to_contain_text("Иванов wins the match")
    expect(table.verdict).to_contain_text("±")
    assert "serve_rd_a=" in table.page.url
    assert set(table.chart()["dot_size"]) == {0}  # A forecast is charted by itself.

    table.switch("tennis-fixtures")
    fixtures = "player_a,player_b,odds\nИванов,Сидоров,50".encode("cp1251")
    table.page.set_input_files("[name=file]", {**results, "buffer": fixtures})
    expect(table.verdict).to_have_text("Worth a bet: 0 of 1")
    expect(table.page.locator("#fixtures")).to_contain_text("untested")
