from base64 import b64encode

import pytest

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
    assert (app.link, app.tool.state) == (f"?tool={query}&lang=en", "done")


def test_a_bad_bet_leaves_the_match_in_sight():
    app, text = visit("tool=tennis-match&bets=over")
    assert app.tool.state == "error"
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
