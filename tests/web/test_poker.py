import re
from html import unescape

import pytest

from cardprob.core.estimates import Estimate
from cardprob.poker import Hand
from cardprob.poker.facing_a_bet import Prospects
from tests.web.visits import answered, markup, visit
from web.bundle.preview import LocalPool
from web.links import read_link


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("poker-equity&p1=AcAs&p2=KhKd", "81.26%81.06%0.38%"),
        ("poker-equity&p1=JsTh7d6c&p2=9s9hKd2c&board=9c8d3s&omaha=1", "54.39%"),
        ("poker-range&range=AK&board=AsKd7c", "With the cards in sight: 9."),
        ("poker-range&range=AK,QQ&board=AsKd7c", "hands: two pair (60%), lower pair (40%)."),
        ("poker-odds&ours=&bet=50&from=outs&all_in=1", "Our chance 34.97%"),
        ("poker-odds&ours=&unseen=46&cards=1&bet=50&from=outs", "(implied odds) 105.56"),
        ("poker-odds&ours=KsKd&board=Qh7h2d&against=AhJh&all_in=1", "Our chance 54.34%"),
        ("poker-odds&ours=KsKd&board=Qh7h2d&against=AhJh", "We are ahead. His outs: 12"),
        ("poker-bankroll&chance=40&odds=2", "if you stake 10.00%"),
        ("poker-bankroll&chance=50&odds=%2B150", "if you stake 16.67%"),
        ("poker-hands&cards=AhKd5c4c3s2d", "Straight: 5♣ 4♣ 3♠ 2♦ A♥"),
        ("poker-solver&first=&line=b1&game=kuhn", "−0.0556"),
        ("poker-solver&first=&fix=b1-f&game=kuhn", "player 1 gains +1.11"),
    ],
)
def test_a_link_opens_its_question_and_is_written_back_the_same(query, shown):
    app, text = answered(f"tool={query}")
    assert shown.replace(" ", "") in text.replace(" ", "")
    assert (app.link, app.state) == (f"?tool={query}&lang=en", "done")


def test_a_point_that_may_mark_thousands_is_refused():
    assert "“2.000” the point may mark thousands" in visit("tool=poker-bankroll&bankroll=2.000")[1]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("poker-equity&p1=AhKh&p2=QQ&board=Ah2c3c", "A♥ appears twice"),
        ("poker-equity&p1=AA&p2=AA&p3=AA", "impossible together"),
        ("poker-equity&p1=A2%2B&p2=A2%2B&p3=A2%2B&p4=A2%2B&p5=A2%2B", "block each other"),
        ("poker-range&range=AA&board=AsAhAd", "block the whole range"),
        ("poker-range&range=AA&board=Ks9h4h&action=flush:100", "ever bets"),
        ("poker-odds&pot=lots", "Pot: “lots” is not a number"),
        ("poker-odds&pot=%24100&bet=5bb", "“$100” and “5bb” are in different units"),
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
    assert app.state == "error"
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


FLUSH_DRAW = "tool=poker-odds&ours=6h5h&board=AhJh9c&bet=40"
NINE_OUTS = "tool=poker-odds&from=outs&bet=40"


def test_naming_his_hand_does_not_buy_a_second_card():
    assert "Fold: a call loses 13.19 on average." in visit(NINE_OUTS)[1]
    assert "Fold: a call loses" in answered(FLUSH_DRAW)[1]
    # Nine hearts of 45 cards. After K♥ or 9♥ he has two pair, and 4 of 44 rivers fill them.
    worth = 140 * (9 - 2 * 4 / 44) / 45 - 40
    app, text = answered(FLUSH_DRAW + "&against=AsKd")
    assert f"Fold: a call loses {-worth:.2f} on average." in text
    assert "The call buys only the next card" in text
    assert "All in: we see every card to come" in text
    assert app.page.view.report.lines[0].startswith("Fold")


def test_all_in_buys_both_cards_and_says_so():
    text = visit(NINE_OUTS + "&all_in=1")[1]
    assert f"Call: it wins {140 * 378 / 1081 - 40:.2f} on average." in text
    assert "For the next card alone, our chance would be 19.15% and a call worth −13.19." in text
    assert "Call: it wins" in answered(FLUSH_DRAW + "&against=AsKd&all_in=1")[1]


@pytest.mark.parametrize("board", ["QhJhTh", "QhJhTh2c", "QhJhTh2c2d"])
def test_a_royal_flush_calls_on_every_street(board):
    text = answered(f"tool=poker-odds&ours=AhKh&board={board}")[1]
    assert "Our chance100.00%" in text.replace("chance ", "chance")
    assert "Call: it wins 100 on average." in text
    assert "he is taken to play the best 40% of hands" in text


def test_his_range_is_painted_and_decided_against():
    taps = ("edit", "against"), ("as_range", "1"), ("cell", "AA")
    app, text = answered("tool=poker-odds&ours=KsKd&board=Qh7h2d9c3s", *taps)
    assert "against=AA" in app.link
    assert "Fold: a call loses 20 on average." in text
    assert "Our chance is counted against AA." in text


def test_a_call_at_the_pot_odds_is_as_good_as_a_fold():
    assert "Call or fold" in visit("tool=poker-odds&from=equity&equity=20&bet=25")[1]


@pytest.mark.parametrize(
    ("tool", "plain", "typed"),
    [
        ("odds", "pot=1500&bet=40", "pot=%241,500&bet=40%24"),
        ("bankroll", "bankroll=3000", "bankroll=3k&win_rate=5bb/100&deviation=80+bb"),
        ("solver", "pot=80&stack=40", "pot=80+руб.&stack=40₽"),
    ],
)
def test_sums_may_have_units(tool, plain, typed):
    first, second = (answered(f"tool=poker-{tool}&{sums}")[0] for sums in (plain, typed))
    assert (second.state, second.page.view.report.lines) == ("done", first.page.view.report.lines)
    assert second.page.view.report.tables == first.page.view.report.tables


@pytest.mark.parametrize(
    ("last_hand", "left"),
    [
        ("equity&p1=AA&p2=KK&p3=QQ&board=2c3c4d&dead=9s", "p1="),
        ("range&range=AK&board=2c3c4d&ours=9s9d&action=nothing:5", "range="),
        (
            "odds&ours=6h5h&board=AhJh9c&against=AsKd&implied=9&all_in=1&at_least=flush",
            "ours=&pot=&bet=&folds=0",
        ),
        ("solver&first=AA&second=KK&board=2c3c4d9sTs&line=x&fix=b50-f", "first=&pot=&stack="),
        ("hands", "cards="),
    ],
)
def test_clear_leaves_nothing_of_the_last_hand_and_no_answer(last_hand, left):
    app, text = visit(f"tool=poker-{last_hand}", ("clear", ""))
    assert app.link.partition("&")[2] == f"{left}&lang=en"
    assert app.state == "done"
    assert 'class="badge' not in markup(app)
    assert "missing" not in text


def test_after_clear_the_pot_is_asked_for():
    taps = ("clear", ""), ("hand", "JhTh"), ("edit", "board"), ("hand", "9h8h2d")
    assert "Enter the pot and the bet." in visit("tool=poker-odds", *taps)[1]


def test_a_stroke_paints_or_wipes_as_its_first_cell_says():
    def after(*taps):
        return visit("tool=poker-range&range=KK", *taps)[0].tool.values["range"]

    assert after(("cell", "AA KK QQ")) == "QQ+"
    assert after(("cell", "KK QQ")) == after(("best", "0")) == ""
    assert after(("best", "3"), ("cell", "88")) == "99+"


def test_a_weight_that_was_rounded_down_is_pointed_out():
    assert "read as 1: Tc9d:1.005" in visit("tool=poker-range&range=AA,Tc9d:+1.005")[1]


@pytest.mark.parametrize("slot", ["range&range", "equity&p2", "odds&against", "solver&second"])
def test_the_reading_of_connectors_with_a_plus_is_named(slot):
    assert "“JTs+” was read as JTs." in visit(f"tool=poker-{slot}=JTs%2B")[1]


def test_an_omaha_range_is_typed():
    app, text = answered("tool=poker-equity&omaha=1&p1=AAxx+ds&p2=JdTd9c8c&board=Qd7c2s5h3h")
    assert (app.state, "AAxxds: " in text, "Combinations: 864" in text) == ("done", True, True)
    assert "is an Omaha range" in visit("tool=poker-equity&p1=AAxx&p2=KK")[1]


TURN = "tool=poker-solver&game=turn&first=QQ,QJs&second=KQs&board=Ks9h4d2c&bets=1&within=1"


def test_the_turn_is_walked_to_a_river_that_is_solved_again():
    app, _ = answered(f"{TURN}&card_buckets=6&line=x-x")
    assert markup(app).count('value="x-x-') == 48
    app, text = answered(f"{TURN}&card_buckets=6&line=x-x-Th")
    assert (app.state, "solved again, hand by hand" in text) == ("done", True)
    assert [row[0] for row in app.page.view.report.tables[1][1:]] == ["QQ", "QJs"]


def test_the_fifth_card_is_put_aside_for_the_turn():
    link, to_turn = "tool=poker-solver&first=AA&second=KK&board=2c3c9sAh4d", ("game", "turn")
    assert visit(link, to_turn)[0].tool.values["board"] == "2c3c9sAh"
    assert visit(link, to_turn, ("game", "limit"))[0].tool.values["board"] == "2c3c9sAh4d"
    assert visit("tool=poker-solver&game=turn")[0].tool.values["board"] == "Ks9h7s4h"


@pytest.mark.parametrize(
    ("size", "added", "shown"),
    [
        ("33,5", "x-b33.5", "other sizes too: Bet 33.50."),
        ("50", "", "Bet 50 Player 1"),
        ("900", "", "the most 200"),
        ("", "", "number"),
    ],
)
def test_another_size(size, added, shown):
    link = "tool=poker-solver&first=AA,65s&second=QQ&board=Ks9h4d2c7s&line=x"
    app, text = answered(link, ("size", size), ("add_size", "x-b"))
    assert (app.tool.values["added"], shown in text) == (added, True)


def test_a_fix_follows_the_pot_as_it_is_retyped():
    link = "tool=poker-solver&fix=b100-f=QQ;x-b50&line=b30-r110&added=b30"
    app, text = answered(link, *(("pot", typed) for typed in ("1000", "", "0", "8x", "80")))
    found = [app.tool.values[name] for name in ("fix", "line", "added")]
    assert found == ["b80-f=QQ;x-b40", "b24-r88", "b24"]
    assert "player 1 gains" in text


RIVER = "tool=poker-solver&first=AA,65s,53&second=QQ&board=Ks9h4d2c7s&stack=100&sizes=100"


class CountingPool(LocalPool):
    rounds = 0

    def run(self, parts):
        self.rounds += 1
        return super().run(parts)


def rounds_for(*actions):
    app, text = visit(RIVER, *actions, pool=(pool := CountingPool()))
    return pool.rounds, app, text


def test_each_point_shows_the_pot_the_stacks_and_the_worth():
    text = answered(f"{RIVER}&within=0.02&line=b100")[1]
    assert "Bet 100 (all in) Player 2 most often plays" in text
    assert "The pot is 200. A call costs 100. Play goes this way in 34.6% of hands." in text
    assert "Stack leftall in100" in text
    assert float(re.search(r"Wins on average(\d+\.\d)", text)[1]) == pytest.approx(200, abs=0.3)
    assert "Both are all in" in answered(f"{RIVER}&line=b100-c")[1]
    assert "Player 1 takes the pot" in answered(f"{RIVER}&line=b100-f")[1]


@pytest.mark.parametrize("first", [("done", ""), ("wait", "")])
def test_back_steps_back_without_solving_again(first):
    steps = ("line", "b100"), ("add_fix", "b100-f"), ("line", "b100-f")
    rounds, app, text = rounds_for(first, *steps, ("visit", f"{RIVER}&line=b100&lang=en"))
    assert (rounds, app.place) == (rounds_for()[0], len(steps))
    assert (app.tool.values["fix"], "Player 2 most often plays" in text) == ("", True)


def test_back_from_another_size_finds_the_earlier_solution():
    steps = ("done", ""), ("size", "30"), ("add_size", "b"), ("done", "")
    rounds, app, text = rounds_for(*steps, ("visit", RIVER))
    assert (rounds, app.state, "Bet 30" in text) == (rounds_for(*steps)[0], "done", False)


def test_a_link_to_another_spot_is_solved_anew():
    other = RIVER.replace("QQ", "KK")
    assert rounds_for(("done", ""), ("visit", other))[2] == answered(other)[1]


def test_each_button_under_a_game_that_is_too_large_makes_it_fit():
    link = "tool=poker-solver&game=turn&first=70%25&second=70%25&board=Ks9h4d2c&stack=300"
    cuts = re.findall('name="cut" value="([^"]*)"', markup(visit(link)[0]))
    assert len(cuts) == 3
    for cut in cuts:
        app, text = visit(link, ("cut", unescape(cut)))
        assert (app.state, "too large" in text) == ("done", False)


def test_a_fix_is_shown_in_words_and_may_be_typed_in_them():
    text = answered(RIVER, ("fix", "bet 100, call = QQ"))[1]
    assert "After Bet 100 (all in), player 2 with QQ always plays: call (all in)." in text


@pytest.mark.parametrize(("bet", "advice"), [(10, "Call."), (1000, "Fold."), (50, "It is close")])
def test_an_early_decision_takes_a_side_only_beyond_its_margin(bet, advice):
    app, _ = visit(f"tool=poker-odds&ours=9s8s&board=&pot=100&bet={bet}&with_bet=0")
    early = Prospects(0.25, 0.25, Hand(), assumed=True, sampled=Estimate(0.25, 0.24, 0.26))
    view = app.tool.view(app.tool.read(), early)
    assert f'"verdict">{advice}' in view.first[0]
    assert ("±" in view.first[0], view.report) == (True, None)


@pytest.mark.parametrize(
    ("link", "taps", "is_folded"),
    [
        ("solver", [], True),
        ("solver", [("pot", "")], True),
        ("solver", [("edit", "first")], False),
        ("solver", [("edit", "second"), ("edit", "second")], True),
        ("solver", [("clear", "")], False),
        ("range&range=", [("cell", "AA")], False),
        ("equity", [("as_range", "1")], False),
    ],
)
def test_a_phone_shows_the_grid_when_a_range_is_tapped_or_wanted(link, taps, is_folded):
    assert ("slots folded" in markup(visit(f"tool=poker-{link}", *taps)[0])) == is_folded
