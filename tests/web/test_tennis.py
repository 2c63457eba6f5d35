import gzip
import json
import zlib
from base64 import b64encode
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

import pytest

from cardprob.tennis import price_fixtures
from tests.tennis import tour
from tests.tennis.test_ratings import CLEAN, EXPORTED
from tests.tennis.test_sources import NAMED, public_file
from tests.web.visits import answered, markup, visit


def file(text, name="club.csv"):
    content = text.encode("cp1251") if isinstance(text, str) else text
    return f"{name}\n{b64encode(content).decode()}"


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("tennis-match&from=points", "A wins the match: 64.66%"),
        (
            "tennis-match&point_a=68&point_b=60&sets=0-1&games=3-3&points=15-30&from=points",
            "45.18%",
        ),
        ("tennis-match&serve_rd_a=50&view=sets", "the prices come from it"),
        ("tennis-match&bets=A+-3+%40+2.5&from=points", "2.50: worth a bet"),
        ("tennis-ratings", "These results are simulated"),
        (
            "tennis-fixtures&rows=player_a,player_b,point_a,point_b,odds%0AX,Y,65,62,1.7",
            "Worth a bet: 1 of 1",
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
        assert "the server wins 60%" in shown
    assert "server wins 55%" in answered("tool=tennis-match&offset=80", ("scale", "400"))[1]
    assert "server wins 56%" in answered("tool=tennis-match&scale=400")[1]


def test_a_total_is_not_priced_without_the_games_of_the_finished_sets():
    link = "tool=tennis-match&from=points&bets=over+22.5;A+%40+3&sets="
    app, text = answered(link + "0-1")
    assert "Not priced: over 22.5 games." in text
    assert "Mean total of games, from this set on" in text
    assert [row[0] for row in app.page.view.report.tables[0][1:]] == ["Player A to win"]
    app, text = answered(link + "4-6")
    assert [row[0] for row in app.page.view.report.tables[0][1:]] == [
        "over 22.5 games",
        "Player A to win",
    ]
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
    assert "Those we advised" in again
    assert app.page.view.second.curves.lines == view.second.curves.lines
    elo = [100 * band.won.value for band in tour.rated(blunder=1).rivals.elo.bands]
    assert view.second.curves.lines[1] == elo


def test_ratings_that_were_kept_without_the_later_figures_still_open():
    saved = Path(tour.__file__).with_name("saved.csv").read_text("utf-8")
    text = json.dumps({"name": "old.csv", "saved": saved, "trial": [None, None, [500, None, None]]})
    packed = b64encode(zlib.compress(text.encode())).decode()
    stored = json.dumps({"format": 1, "files": {"tennis-ratings": packed}})
    shown = answered("tool=tennis-ratings", stored=stored)[1]
    assert "From old.csv. Players: 2" in shown
    assert "were replayed: 500." in shown


def test_only_the_player_makes_the_browser_forget_the_ratings():
    stored = after_rating()[0]
    app, text = answered(
        "tool=tennis-ratings", ("file", file("junk")), ("close", "0"), stored=stored
    )
    assert (app.memory.text, "From club.csv." in text) == (stored, True)
    app, text = answered("tool=tennis-ratings", ("example", ""), stored=stored)
    assert ("files" in app.memory.text, "simulated" in text) == (False, True)


@pytest.mark.parametrize("damage", ['"x', '5, "y": "', '"eJw'])
def test_damaged_kept_ratings_leave_the_example(damage):
    stored = after_rating()[0].replace('"tennis-ratings": "', f'"tennis-ratings": {damage}')
    assert "Simulated" in markup(answered("tool=tennis-ratings", stored=stored)[0])


def test_names_travel_into_a_match_whose_link_opens_anywhere():
    picks = ("pick", "P2"), ("pick", "P5"), ("surface", "clay")
    app, text = answered("tool=tennis-ratings", *picks, stored=after_rating()[0])
    fixture = "player_a,player_b,surface\nP2,P5,clay"
    price = price_fixtures(fixture, tour.rated(blunder=1)).result().rows[0].price
    elsewhere = answered(app.link)[1]
    for shown in (text, elsewhere):
        assert f"P2 wins the match: {100 * price.win.value:.1f}" in shown
        assert f"wins and losses alone, P2 has {price.others[0]:.1%}" in shown
    assert "Surface: clay" in elsewhere
    assert "wins and losses alone" not in answered(app.link, ("from", "ratings"))[1]


def test_a_match_link_is_flagged_only_with_the_surface_that_was_tested():
    picks = ("pick", "P0"), ("pick", "P1"), ("bets", "A @ 30")
    for surface, flag in ("", "looks good, but is untested"), ("clay", "worth a bet"):
        app, _ = answered(
            "tool=tennis-ratings", *picks, ("surface", surface), stored=after_rating()[0]
        )
        assert f"P0 to win at 30.00: {flag}." in answered(app.link)[1]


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
    assert "Worth a bet: 1 of 2" in text
    assert "No rating: Nobody (rows 3)" in text
    assert "left after our past errors" in text


@cache
def with_names():
    return answered("tool=tennis-ratings", ("file", file(NAMED.encode())))[0].memory.text


def test_files_are_opened_together_added_and_closed():
    serves, odds = (
        file(NAMED.encode(), "serves.csv"),
        file(gzip.compress(public_file().encode()), "odds.gz"),
    )
    together = answered("tool=tennis-ratings", ("file", f"{serves}\0{odds}"))[1]
    assert together == answered("tool=tennis-ratings", ("file", serves), ("more", odds))[1]
    assert "Matches: 520. Players: 10." in together
    assert "count once: 520." in together
    picks = ("file", f"{serves}\0{odds}"), ("close", "0"), ("bookmaker", "PS")
    alone = answered("tool=tennis-ratings", *picks)[1]
    assert "from results alone" in alone
    assert "Odds used: Pinnacle." in alone


def test_the_tab_that_saves_ratings_opens_them():
    app, text = answered("tool=tennis-ratings", ("save", ""), stored=with_names())
    saved = file(app.download[1].encode(), "saved.csv")
    app, again = answered("tool=tennis-ratings", ("file", saved))
    assert "From saved.csv. Players: 10" in again
    listed = (each.split("Find a player")[1].split("How good")[0] for each in (text, again))
    assert len({*listed}) == 1
    assert (
        "wins the match"
        in answered(
            "tool=tennis-match&from=players&player_a=Aldren&player_b=Borsk", stored=app.memory.text
        )[1]
    )


def test_players_are_chosen_by_name_and_priced_as_in_fixtures():
    typed = ("player_a", "aldren"), ("surface", "clay"), ("player_b", "Swiderek Z.")
    bets = "bets", "Aldren @ 1.5; Swiderek +2.5 @ 1.9"
    app, text = answered("tool=tennis-match", *typed, bets, stored=with_names())
    rows = "rows=player_a,player_b,surface,bet,odds%0AAldren,Swiderek,clay,Swiderek+%2B2.5,1.9"
    listed = answered(f"tool=tennis-fixtures&{rows}", stored=with_names())[0]
    handicap = app.page.view.report.lines[3]
    assert handicap.startswith("Zofia Świderek +2.5 games at 1.90")
    assert handicap.split("give it ")[1][:-1] == listed.page.view.report.tables[0][1][2]
    for shown in (text, answered(app.link)[1]):
        assert shown.index("fair odds") < shown.index("Petra Aldren to win at 1.50")


def test_a_doubtful_name_shows_no_figure_and_offers_players():
    app, text = answered("tool=tennis-match", ("player_a", "Van Torr"), stored=with_names())
    assert "wins the match" not in text
    assert "serve_a" not in app.link
    assert all(f'name="player_a" value="{n} Van Torr"' in markup(app) for n in ("Mona", "Karin"))
    assert "first open a file" in answered(app.link)[1]


def test_the_surface_stays_for_the_next_two_players():
    picks = ("pick", "Petra Aldren"), ("pick", "Tilde Borsk")
    steps = ("surface", "clay"), ("tool", "tennis-ratings"), *picks
    app, text = answered("tool=tennis-match", *steps, stored=with_names())
    assert "surface=clay" in app.link
    assert "Petra Aldren wins" in text


def test_a_match_follows_ratings_that_are_opened_later():
    later = ("tool", "tennis-ratings"), ("file", file(public_file())), ("done", "")
    steps = ("player_a", "Aldren"), ("player_b", "Borsk"), *later, ("tool", "tennis-match")
    text = answered("tool=tennis-match", *steps, stored=with_names())[1]
    assert "Aldren P. wins the match" in text
    assert "wins than Borsk T. " in text


def test_typed_chances_take_names_and_a_new_match_starts_with_a_toss():
    typed = ("from", "points"), ("player_a", "Ann"), ("bets", "ann @ 1.8")
    app, text = answered("tool=tennis-match", *typed)
    assert "Ann to win at 1.80: worth a bet" in text
    assert "server=toss" in app.link
    assert "Player A serves next" in answered("tool=tennis-match&from=points")[1]


def test_warnings_are_folded_above_the_fixtures_but_skipped_rows_are_counted_in_sight():
    rows = "player_a,player_b,point_a,point_b\n" + "X,Y,65,62\n" * 3 + "X,Z,165,62"
    app, _ = answered("tool=tennis-fixtures", ("rows", rows))
    assert "<summary>Rows skipped: 1. What to check</summary>" in markup(app)


def test_the_example_has_names_that_are_never_looked_up():
    app, text = answered("tool=tennis-match", ("bets", "Borsk 2.9"))
    assert "made up Aldren wins the match" in text
    assert "Borsk to win at 2.90" in answered(app.link)[1]
    assert "Орлов выиграет матч" in answered("tool=tennis-match", ("lang", "ru"))[1]
    assert "made up" not in answered("tool=tennis-match", ("player_a", "Ann"))[1]
    text = answered(app.link, ("from", "players"), stored=with_names())[1]
    assert "Name two different players" in text


def test_a_name_in_russian_gets_its_suggestion_beside_the_price():
    rows = "rows", "player_a,player_b\nАльдрен,Borsk\nNobody,Borsk"
    app, _ = answered("tool=tennis-fixtures", rows, stored=with_names())
    assert '"fault">“Альдрен” has no rating. Did you mean Petra Aldren?' in markup(app)
    assert '"fault">No rating: Nobody' in markup(app)
