import pytest

from tests.web.visits import answered, visit
from web.links import read_link


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("poker-equity&p1=AcAs&p2=KhKd", "81.26%81.06%0.38%"),
        ("poker-equity&p1=JsTh7d6c&p2=9s9hKd2c&board=9c8d3s&omaha=1", "54.39%"),
        ("poker-range&range=AK&board=AsKd7c", "With the cards in sight: 9."),
        ("poker-odds&ours=&bet=50&from=outs&all_in=1", "Our chance 34.97%"),
        ("poker-odds&ours=&unseen=46&cards=1&bet=50&from=outs", "(implied odds) 105.56"),
        ("poker-odds&ours=KsKd&board=Qh7h2d&against=AhJh", "Our chance 54.34%"),
        ("poker-odds&ours=KsKd&board=Qh7h2d&against=AhJh", "We are ahead. His outs: 12"),
        ("poker-bankroll&chance=40&odds=2", "the Kelly stake is 10.00%"),
        ("poker-hands&cards=AhKd5c4c3s2d", "Straight: 5♣ 4♣ 3♠ 2♦ A♥"),
        ("poker-solver&first=&line=b1&game=kuhn", "−0.0556"),
        ("poker-solver&first=&fix=b1-f&game=kuhn", "gains player 1 +1.11"),
    ],
)
def test_a_link_opens_its_question_and_is_written_back_the_same(query, shown):
    app, text = answered(f"tool={query}")
    assert shown.replace(" ", "") in text.replace(" ", "")
    assert (app.link, app.tool.state) == (f"?tool={query}&lang=en", "done")


def test_a_point_that_may_mark_thousands_is_pointed_out():
    assert "“2.000” was read as 2." in visit("tool=poker-bankroll&bankroll=2.000")[1]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("poker-equity&p1=AhKh&p2=QQ&board=Ah2c3c", "A♥ appears twice"),
        ("poker-equity&p1=AA&p2=AA&p3=AA", "impossible together"),
        ("poker-equity&p1=A2%2B&p2=A2%2B&p3=A2%2B&p4=A2%2B&p5=A2%2B", "block each other"),
        ("poker-range&range=AA&board=AsAhAd", "block the whole range"),
        ("poker-range&range=AA&board=Ks9h4h&action=flush:100", "ever takes that action"),
        ("poker-odds&pot=lots", "Pot: “lots” is not a number"),
        ("poker-bankroll&chance=1&odds=200", "may mean 1% or 100%"),
        ("poker-solver&sizes=0.5,1", "half of the pot is 50"),
        ("poker-bankroll&deviation=0", "must be above 0"),
        ("poker-solver&game=kuhn&fix=b9", "no line “b9”"),
    ],
)
def test_a_fault_is_named_and_the_link_keeps_what_was_typed(monkeypatch, query, cause):
    monkeypatch.setattr("cardprob.poker.pots.odds.MOST_TRIES", 10_000)
    app, text = answered(f"tool={query}")
    assert cause in text
    assert app.tool.state == "error"
    assert read_link(f"tool={query}").items() <= read_link(app.link).items()


def test_the_grid_writes_the_text_but_never_wipes_a_slip():
    taps = ("cell", "QQ"), ("cell", "AA"), ("brush", "0.5"), ("cell", "AKs")
    assert visit("tool=poker-range&range=KK%2B", *taps)[0].tool.values["range"] == "KK-QQ,AKs:0.5"
    assert visit("tool=poker-range&range=KK,AZ", *taps)[0].tool.values["range"] == "KK,AZ"


def test_a_new_player_is_asked_for_his_cards():
    app, text = visit("tool=poker-equity", ("seats", "3"))
    assert "Give each player two cards" in text
    app, _ = visit("tool=poker-equity", ("seats", "3"), ("hand", "9s9d"))
    assert "p3=9s9d" in app.link
