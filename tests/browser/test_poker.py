from playwright.sync_api import expect


def test_equity_from_the_picker_and_the_grid(table):
    table.switch("poker-equity")
    table.press("edit", "p2")
    table.press("p2", None)  # The first such button takes every hand.
    expect(table.page.locator("#p2-text")).to_have_value("random")
    table.page.fill("#p2-text", "JJ")
    table.press("cell", "QQ")
    table.press("cell", "JJ")
    expect(table.page.locator("#p2-text")).to_have_value("QQ")
    expect(table.verdict).to_contain_text("A♥ K♥: 53.23%")
    table.press("edit", "board")
    table.tap("3h")
    expect(table.verdict).to_contain_text("A♥ K♥: 100%")


def test_a_solved_river_is_walked_and_exploited(table):
    table.switch("poker-solver")
    table.page.tap("#accuracy summary")
    table.press("chart")
    expect(table.page.locator("#history")).to_be_visible()
    falling = table.chart("second 0")["y"]
    assert 10 ** falling[0] > 5 > 0.5 > 10 ** falling[-1]  # Per cent of the pot.
    table.press("line", "b100")
    expect(table.verdict).to_contain_text("Player 2")
    table.page.tap("#fixing > summary")
    table.choose(add_fix="b100-f")
    expect(table.page.locator("#gain")).to_contain_text("player 1 gains +")
    expect(table.page.locator("#moves")).to_contain_text("Fold100.0%")
    table.page.go_back()
    expect(table.page.locator("#gain")).to_have_count(0)
    expect(table.page.locator("#pot")).to_contain_text("The pot is 200. A call costs 100.")
    table.page.go_back()
    expect(table.verdict).to_contain_text("Player 1")
    table.press("chart")


def test_a_number_is_typed_without_losing_a_digit(table):
    table.switch("poker-odds")
    pot = table.page.locator("#pot-number")
    pot.fill("")
    pot.press_sequentially("1 980,0", delay=15)
    expect(table.page.locator("#pot-odds")).to_contain_text("to win 1,980 needs a chance of 1.00%.")
    pot.fill("100")


def test_the_turn_is_walked_to_a_river(table):
    table.follow(
        "?tool=poker-solver&game=turn&first=QQ,QJs&second=KQs&board=Ks9h4d2c"
        "&bets=1&within=1&card_buckets=6&line=x-x&lang=en"
    )
    table.press("line", "x-x-Th")
    expect(table.page.locator("#accuracy")).to_contain_text("solved again, hand by hand")
    expect(table.page.locator("#strategy .mixed")).to_have_text(["QQ", "QJs"])
