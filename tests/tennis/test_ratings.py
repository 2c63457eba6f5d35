import pickle
import re
from datetime import date
from functools import cache

import numpy as np
import pytest

from cardprob.core.errors import InputError
from cardprob.tennis import Rating, glicko2, price_fixtures, rate, read_ratings
from cardprob.tennis.files.dates import read_days
from cardprob.tennis.ratings.sample import ADVANTAGE, simulated_season
from tests.tennis.answers import ANSWERS

CLEAN = """date,winner,loser,w_served,w_won,l_served,l_won
2024-01-15,Иванов,Петров,70,48,66,37
2024-02-03,Петров,Сидоров,81,55,90,52
2024-03-20,Сидоров,Иванов,60,41,58,30
"""
TOUR = """tourney_id,tourney_date,winner_name,loser_name,score,best_of,\
w_svpt,w_1stWon,w_2ndWon,l_svpt,l_1stWon,l_2ndWon
x,20240115,Иванов,Петров,6-4 6-4,3,70,30,18,66,25,12
x,20240203,Петров,Сидоров,,3,81.0,40.0,15.0,90,40,12
x,20240320,Сидоров,Иванов,6-2 6-4,3,60,30,11,58,20,10
"""
EXPORTED = """player;serve;serve_rd;serve_volatility;return;\
return_rd;return_volatility;matches;scale;offset
Иванов;1560,0;20,0;0,0100;1510,0;21,0;0,0100;40;250,0;120,0
'=Петров;1490,0;30,0;0,0100;1480,0;31,0;0,0100;12;250,0;120,0
"""


def figures(file, **options):
    players = rate(file, **options).result().ratings.players
    return {player.name.lower(): player[1:] for player in players}


@cache
def season(spread, seed):
    truth = simulated_season(100, 60, seed=seed, spread=spread)
    return truth.strengths, rate(truth.text).result().ratings


@pytest.mark.pyodide
@pytest.mark.parametrize(("before", "games", "after"), ANSWERS["glicko"])
def test_the_known_updates(before, games, after):
    assert glicko2(Rating(*before), games) == pytest.approx(after, rel=1e-7)


@pytest.mark.parametrize("spread", [0.25, 0.2])
def test_known_strengths_are_recovered_with_honest_deviations(spread):
    """Also where the players differ less than the model expects."""
    strengths, ratings = season(spread, 1)
    truth = 250 * np.array([strengths[player.name] for player in ratings.players])
    found = np.array([player.player for player in ratings.players])
    errors = found[:, :2] - truth
    errors = (errors - errors.mean(axis=0)) / found[:, 2:]
    assert all(np.corrcoef(found[:, n], truth[:, n])[0, 1] > 0.93 for n in (0, 1))
    assert 0.85 < errors.std() < 1.15


def test_the_fit_finds_the_scale_and_the_offset():
    ratings = season(0.25, 1)[1]
    assert (1 / ratings.k, ratings.k * ratings.offset) == pytest.approx((250, ADVANTAGE), rel=0.1)


def test_forecasts_of_later_matches_are_calibrated():
    calibrations = [season(0.25, seed)[1].calibration for seed in (1, 2, 3)]
    assert all(sum(band.matches for band in each.bands) == 600 for each in calibrations)
    assert all(each.brier < 0.2 for each in calibrations)
    for bands in zip(*(each.bands for each in calibrations), strict=True):
        surplus = sum(band.matches * (band.won.value - band.forecast) for band in bands)
        variance = sum(band.matches * band.forecast * (1 - band.forecast) for band in bands)
        assert abs(surplus) < 2.9 * variance**0.5


def test_an_idle_players_deviation_grows_and_nothing_else_changes():
    later = figures(CLEAN + "2025-03-19,Орлов,Козлов,60,41,58,30\n")["петров"][0]
    sooner = figures(CLEAN + "2024-03-27,Орлов,Козлов,60,41,58,30\n")["петров"][0]
    assert later.rating == sooner.rating
    assert later.deviation**2 - sooner.deviation**2 == pytest.approx(
        51 * (250 * later.volatility) ** 2
    )


def dated(spelling):
    return re.sub(r"(\d{4})-(\d\d)-(\d\d)", spelling, CLEAN)


@pytest.mark.parametrize(
    "file",
    [
        TOUR,
        CLEAN.encode("cp1251"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "Results, 2024\n\n"
        + CLEAN.upper().replace(",", ";").replace(";70;", ";70,0;").replace("\n", ";\n;;;\n"),
        CLEAN.replace("w_won", "W Won").replace("Сидоров,Иванов", " сидоров , ИВАНОВ"),
        "\n".join([CLEAN.split()[0], *CLEAN.split()[:0:-1]]),
        dated(r"\3.\2.\1"),
        dated(r"\2/\3/\1 14:30"),
        dated(r"\3/\2/24"),
        CLEAN.replace("2024-01-15", '"Jan 15, 2024"')
        .replace("2024-02-03", "3 февраля 2024 г.")
        .replace("2024-03-20", "45371"),
    ],
    ids=range(11),
)
def test_files_as_people_save_them_give_the_clean_result(file):
    found, clean = figures(file), figures(CLEAN)
    assert found.keys() == clean.keys()
    assert all(np.allclose(found[name][:2], clean[name][:2]) for name in clean)


@pytest.mark.pyodide
def test_a_bare_result_counts_and_a_retirement_without_points_does_not():
    found = rate(
        CLEAN + "2024-03-21,Орлов,Иванов,,,,\n\n2024-03-22,Орлов,Петров,NA,RET,0,0\n"
    ).result()
    assert (found.matches, found.skipped, len(found.ratings.players)) == (4, [7], 4)


def test_repeated_rows_are_no_new_evidence():
    header, *rows = CLEAN.splitlines()
    found = rate("\n".join([header, *rows * 60])).result()
    assert (found.matches, found.repeated) == (3, 177)
    assert found.ratings.players == rate(CLEAN).result().ratings.players


def test_a_whole_season_within_a_few_weeks_does_not_blow_the_ratings_up():
    truth = simulated_season(4, 300, spread=0.15)
    crowded = re.sub(r"(?m)^200(\d)-\d\d-\d\d", r"2001-0\1-01", truth.text)
    for usual, found in zip(
        *(sorted(rate(text).result().ratings.players) for text in (truth.text, crowded)),
        strict=True,
    ):
        assert abs(sum(found.player[:2]) - sum(usual.player[:2])) < 60


def test_a_file_joined_from_two_encodings_is_refused():
    header, first, *rest = CLEAN.splitlines(keepends=True)
    with pytest.raises(InputError, match="not text in one known encoding"):
        figures((header + first).encode() + "".join(rest).encode("cp1251"))


def test_short_names_tell_the_encoding():
    header = CLEAN.splitlines(keepends=True)[0]
    for names, encoding in ("ли,ву", "cp1251"), ("joão,conceição", "cp1252"):
        assert {*figures(f"{header}2024-01-15,{names},9,6,9,5".encode(encoding))} == {
            *names.split(",")
        }


def test_a_fixtures_format_counts_and_columns_that_do_not_are_named():
    file = "player_a,player_b,point_a,point_b,bet,final_set,line,model_odds\n"
    file += "X,Y,65,62,over 27.5,match_tiebreak,-3,1.7"
    found = price_fixtures(file).result()
    assert (found.rows[0].price.win.value, found.unused) == (0, ("line", "model_odds"))


def test_dates_that_could_be_either_way_round_are_asked_about():
    file = dated(r"\2/0\2/\1").replace("/001", "/02").replace("/002", "/03").replace("/003", "/04")
    with pytest.raises(InputError, match="Row 2: In “01/02/2024”"):
        figures(file)
    assert figures(file, day_first=True)
    days = [read_days({"01/02/2024": 2}, day_first=first)["01/02/2024"] for first in (True, False)]
    assert days == [date(2024, 2, 1).toordinal(), date(2024, 1, 2).toordinal()]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (CLEAN.replace("81,55", "81,95"), "Row 3: Points won"),
        (CLEAN.replace("81,55", "81,many"), "Row 3: “many” is not a number"),
        (CLEAN.replace("02-03", "02-30"), "Row 3: “2024-02-30” is not a date"),
        (CLEAN.replace("Петров,Сидоров", "Петров,петров"), "Row 3: .* cannot play himself"),
        (CLEAN.replace("Петров,Сидоров", "Петров,"), "Row 3: A player's name"),
        (CLEAN.replace("Петров,Сидоров", '"Петров,Сидоров'), "Row 3 has a stray"),
        (CLEAN.replace("81,55", "81,0,55"), "Row 3: It has more cells"),
        (CLEAN.replace("l_won", "won"), "columns: l_won"),
        (TOUR.replace("l_svpt", "x"), "columns: l_svpt"),
        (CLEAN.split()[0], "no match"),
        (dated(r"24-\2-\3"), "Row 2: .* the year may come first"),
        (b"", "No header"),
        (b"PK\x03\x04", "workbook"),
    ],
    ids=range(13),
)
def test_an_error_names_the_row_and_the_cause(file, cause):
    with pytest.raises(InputError, match=cause):
        rate(file).result()


@pytest.mark.pyodide
def test_fixtures_with_other_models():
    file = """Player A;Player B;point_a;point_b;hold_a;hold_b;best_of;bet;odds;model_x;model_y
    One;Two;65%;0,62;;;3;;1,700;0,7;55
    One;Two;;;50;50;5;B +2,5;;;0,4
    Иванов;'=петров;;;;;;over 22;1,9;;"""
    first, second, third = price_fixtures(file, read_ratings(EXPORTED)).result().rows
    assert first.price.edge.value == pytest.approx(0.646591161959205 * 1.7 - 1)
    assert (first.mean, first.agreeing) == (pytest.approx((0.646591161959205 + 1.25) / 3), 1)
    assert (second.price.win.value, second.agreeing) == (pytest.approx(1 - 0.3997181159726537), 0)
    assert third.price.trials >= 3000
    assert third.fixture.match.serves.a == pytest.approx(1 / (1 + np.exp(-200 / 250)))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a,b,0.6,,", "exactly one of"),
        ("a,b,1,1,", "for ever"),
        ("a,b,0.6,0.6,0.9", "above 1"),
        ("Итого,,65,62,3.4", "row of totals"),
        ("a,b,,,", "“a” has no"),
    ],
)
def test_a_bad_fixture_is_named_by_its_row(row, cause):
    with pytest.raises(InputError, match=f"Row 2: .*{cause}"):
        price_fixtures(
            f"player_a,player_b,point_a,point_b,odds\n{row}", read_ratings(EXPORTED)
        ).result()


@pytest.mark.parametrize(
    ("name", "saved"),
    [("1-2", "1–2"), ("4:1", "4∶1"), ("1,234", "1234"), ("'t Hart", "'t Hart"), ("'1-2", "'1-2")],
)
def test_a_player_is_found_under_the_spelling_in_a_saved_file(name, saved):
    ratings = read_ratings(EXPORTED.replace("Иванов", saved))
    assert ratings.serves(name, "=Петров") == read_ratings(EXPORTED).serves("Иванов", "=Петров")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2024-03-21,Орлов,Козлов,79,88,72,43", "Points won"),
        ("2024-03-21,Орлов,Козлов,79,-1,72,43", "Points won"),
        ("2024-03-21,Орлов,Козлов,79,4O,72,43", "not a number"),
        ("2024-03-21,Орлов,орлов,79,48,72,43", "cannot play himself"),
        ("2024-03-21,Орлов,,79,48,72,43", "name is missing"),
        ("2024-02-30,Орлов,Козлов,79,48,72,43", "not a date"),
        ("31/31/2024,Орлов,Козлов,79,48,72,43", "not a date"),
        ("2024-03-21,Орлов, А.,Козлов,79,48,72,43", "more cells"),
    ],
)
def test_one_impossible_row_is_named_and_changes_no_rating(row, cause):
    header, *rows = dated(r"\2/\3/\1").splitlines()
    found = rate("\n".join([header, row, *rows])).result()
    assert (found.matches, found.skipped, found.repeated) == (3, [2], 0)
    assert cause in str(found.impossible[0].error)
    assert found.ratings == rate(CLEAN).result().ratings


def test_a_file_with_two_columns_exchanged_is_refused():
    swapped = CLEAN.replace("w_served,w_won", "w_won,w_served") + "2024-03-21,A,B,40,40,60,30"
    with pytest.raises(InputError, match=r"impossible: 3 of 4\. Row 2: Points won"):
        rate(swapped).result()


def test_impossible_fixtures_are_named_and_the_rest_are_priced():
    good = "X,Y,65,62,1.7\n" * 50
    file = f"player_a,player_b,point_a,point_b,odds\nX,Y,65,62,0.9\n{good}X,Y,165,62,2\n{good}"
    found = price_fixtures(file).result()
    assert [bad.row for bad in found.impossible] == [2, 53]
    assert [row.fixture.row for row in found.rows] == [*range(3, 53), *range(54, 104)]


@pytest.mark.parametrize("rating", ["1.560", "1,560", "1.495"])
def test_a_rating_whose_point_may_mark_thousands_is_refused(rating):
    fixture = f"player_a;player_b;serve_a;return_a;serve_b;return_b;scale\nX;Y;{rating};1;1;1;"
    with pytest.raises(InputError, match=f"Row 2: In “{rating}” .* thousands"):
        price_fixtures(fixture)
    with pytest.raises(InputError, match=f"Row 2: In “{rating}” .* thousands"):
        read_ratings(EXPORTED.replace("1560,0", rating))
    assert price_fixtures(fixture + "1").result().rows  # In logits, it can only be a decimal.


def test_results_still_unpack_and_carry_their_bad_rows_between_processes():
    found = pickle.loads(pickle.dumps(rate(CLEAN + "2024-03-21,X,Y,79,88,72,43").result()))
    assert (len(found), found.impossible[0].row) == (6, 5)
    assert len(price_fixtures("player_a,player_b,point_a,point_b\nX,Y,65,62").result()) == 3


def test_an_unrated_player_does_not_stop_even_a_short_file():
    file = "player_a,player_b\nИванов,Орлов\nИванов,=Петров"
    found = price_fixtures(file, read_ratings(EXPORTED)).result()
    assert [row.fixture.row for row in found.rows] == [3]
    assert str(found.impossible[0].error) == "Row 2: “Орлов” has no rating."
