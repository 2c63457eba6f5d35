from base64 import b64encode
from functools import cache
from urllib.parse import urlencode

import pytest

from cardprob.tennis import price_fixtures
from tests.tennis import tour
from tests.tennis.test_ratings import CLEAN, EXPORTED
from tests.web.visits import answered, markup, visit


def file(text, name="club.csv"):
    return f"{name}\n{b64encode(text.encode('cp1251')).decode()}"


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("tennis-match&from=points", "A wins the match: 64.66%"),
        (
            "tennis-match&point_a=68&point_b=60&sets=0-1&games=3-3&points=15-30&from=points",
            "45.18%",
        ),
        ("tennis-match&serve_rd_a=50&view=sets", "the prices come from it"),
        ("tennis-match&bets=A+-3+%40+2.5&from=points", "+10.3% 7.9% value"),
        ("tennis-ratings", "These results are simulated"),
        (
            "tennis-fixtures&rows=player_a,player_b,point_a,point_b,odds%0AX,Y,65,62,1.7",
            "Flagged: 1 of 1",
        ),
    ],
)
def test_a_link_opens_its_question_and_is_written_back_the_same(query, shown):
    app, text = answered(f"tool={query}")
    assert shown.replace(" ", "") in text.replace(" ", "")
    assert (app.link, app.state) == (f"?tool={query}&lang=en", "done")


def test_a_bad_bet_leaves_the_match_in_sight():
    app, text = visit("tool=tennis-match&bets=over")
    assert app.state == "error"
    assert "is not a bet" in text
    assert "A wins the match" in text


@pytest.mark.parametrize(
    ("upload", "shown"),
    [
        (file(CLEAN), "Matches: 3. Players: 3."),
        (file(CLEAN.replace("81", "x")), "Row 3"),
        ("big.csv\n!", "up to 64 MB"),
    ],
)
def test_a_file_of_results(upload, shown):
    assert shown in answered("tool=tennis-ratings", ("file", upload))[1]


def test_names_in_a_file_stay_text():
    app, _ = answered(
        "tool=tennis-ratings", ("file", file(CLEAN.replace("Петров", "<img src=x>"), "<img>.csv"))
    )
    assert "&lt;img src=x&gt;" in markup(app)
    assert "<img" not in markup(app)


def test_fixtures_by_name_from_saved_ratings():
    rows = ("file", file("player_a;player_b\nИванов;=Петров"))
    assert "Or give a file of ratings" in answered("tool=tennis-fixtures", rows)[1]
    assert (
        "Иванов — =Петров"
        in answered("tool=tennis-fixtures", rows, ("ratings_file", file(EXPORTED)))[1]
    )


def test_fixtures_by_name_from_the_ratings_in_a_link():
    rows = "player_a;player_b\nИванов;=Петров"
    link = urlencode({"tool": "tennis-fixtures", "rows": rows, "ratings": EXPORTED})
    assert "Иванов — =Петров" in answered(link)[1]


RATED_ROW = (
    "rows=player_a,player_b,serve_a,return_a,serve_b,return_b,bet"
    "%0AX,Y,1560,1510,1540,1495,over+22.5"
)


@pytest.mark.parametrize(("named", "chance"), [("", "59.52%"), ("&offset=0", "52.61%")])
def test_both_tabs_take_the_same_offset_and_a_link_keeps_its_own(named, chance):
    for link in ("tennis-match&server=toss&bets=over+22.5", f"tennis-fixtures&{RATED_ROW}"):
        app, text = answered(f"tool={link}{named}")
        assert chance in text
        assert named in app.link
        assert 'class="remark"' not in markup(app)


def test_the_usual_offset_follows_a_typed_scale_and_any_other_stays():
    app, text = answered("tool=tennis-match", ("scale", "4"), ("scale", "400"))
    for shown in (text, answered(app.link)[1]):
        assert "The serve offset is 160: equal ratings win 60%" in shown
    assert "offset is 90:" in answered("tool=tennis-match&offset=90", ("scale", "400"))[1]
    assert "offset is 100:" in answered("tool=tennis-match&scale=400")[1]


def test_a_total_is_not_priced_without_the_games_of_the_finished_sets():
    link = "tool=tennis-match&from=points&bets=over+22.5;A+%40+3&sets="
    app, text = answered(link + "0-1")
    assert "Not priced: over 22.5." in text
    assert "Total games, from this set on" in text
    assert [row[0] for row in app.page.view.report.tables[2][1:]] == ["A"]
    app, text = answered(link + "4-6")
    assert [row[0] for row in app.page.view.report.tables[2][1:]] == ["over 22.5", "A"]
    assert "from this set on" not in text


@pytest.mark.parametrize("tool", ["tennis-fixtures", "tennis-ratings"])
def test_nothing_is_labelled_before_there_is_a_result(tool):
    app, text = visit(f"tool={tool}")
    assert "Counting…" in text
    assert "badge" not in markup(app)
    assert "badge" in markup(answered(f"tool={tool}")[0])


def test_a_number_that_may_mean_thousands_is_refused():
    for query in ("tool=tennis-match&matches=2.000", "tool=tennis-fixtures&offset=2.000"):
        assert "“2.000” the point may mark thousands" in answered(query)[1]


@cache
def after_rating():
    """What the browser stores, and what the page showed."""
    app, text = answered("tool=tennis-ratings", ("file", file(tour.results(blunder=1))))
    return app.memory.text, app.page.view, text


def test_ratings_and_their_trial_survive_a_reload():
    stored, view, text = after_rating()
    app, again = answered("tool=tennis-ratings", stored=stored)
    assert "From club.csv." in again
    assert again.split("Find a player")[1] == text.split("Find a player")[1]
    assert "Edge claimed" in again
    assert app.page.view.second.curves.lines == view.second.curves.lines
    elo = [100 * band.won.value for band in tour.rated(blunder=1).rivals.elo.bands]
    assert view.second.curves.lines[1] == elo


def test_only_the_player_makes_the_browser_forget_the_ratings():
    stored = after_rating()[0]
    app, text = answered(
        "tool=tennis-ratings", ("file", file("junk")), ("close", ""), stored=stored
    )
    assert (app.memory.text, "From club.csv." in text) == (stored, True)
    app, text = answered("tool=tennis-ratings", ("example", ""), stored=stored)
    assert ("files" in app.memory.text, "simulated" in text) == (False, True)


@pytest.mark.parametrize("damage", ['"x', '5, "y": "', '"eJw'])
def test_damaged_kept_ratings_leave_the_example(damage):
    stored = after_rating()[0].replace('"tennis-ratings": "', f'"tennis-ratings": {damage}')
    assert "Simulated" in markup(visit("tool=tennis-ratings", stored=stored)[0])


def test_names_travel_into_a_match_whose_link_opens_anywhere():
    picks = ("pick", "P2"), ("pick", "P5"), ("surface", "clay"), ("server", "toss")
    app, text = answered("tool=tennis-ratings", *picks, stored=after_rating()[0])
    fixture = "player_a,player_b,surface\nP2,P5,clay"
    price = price_fixtures(fixture, tour.rated(blunder=1)).result().rows[0].price
    elsewhere = answered(app.link)[1]
    for shown in (text, elsewhere):
        assert f"P2 wins the match: {100 * price.win.value:.1f}" in shown
        assert f"By results alone it is {price.others[0]:.1%}" in shown
    assert "Surface: clay" in elsewhere
    assert "A wins the match" in answered(app.link, ("unnamed", ""))[1]


def test_a_match_link_is_flagged_only_with_the_surface_that_was_tested():
    picks = ("pick", "P0"), ("pick", "P1"), ("bets", "A @ 30")
    for surface, flag in ("", "untested"), ("clay", "value"):
        app, _ = answered(
            "tool=tennis-ratings", *picks, ("surface", surface), stored=after_rating()[0]
        )
        assert answered(app.link)[0].page.view.report.tables[-1][1][-1] == flag


def test_the_chart_of_a_forecast_adds_up_to_its_headline():
    picks = ("pick", "P0"), ("pick", "P1"), ("view", "sets")
    app, text = answered("tool=tennis-ratings", *picks, stored=after_rating()[0])
    won = sum(bar.chance.value for bar in app.page.view.bars if bar.stressed)
    assert f"P0 wins the match: {100 * won:.1f}" in text
    assert "Exact" not in text


def test_names_in_a_link_stay_text():
    assert "<img" not in markup(answered("tool=tennis-match&name_a=<img>&name_b=<img>")[0])


def test_fixtures_use_the_kept_ratings_and_mark_an_unrated_player():
    rows = "rows=player_a,player_b,odds,surface%0AP0,P1,30,clay%0ANobody,P1,90,clay"
    text = answered(f"tool=tennis-fixtures&{rows}", stored=after_rating()[0])[1]
    assert "Flagged: 1 of 2" in text
    assert "No rating: Nobody (rows 3)" in text
    assert "allows for our model's measured error" in text
