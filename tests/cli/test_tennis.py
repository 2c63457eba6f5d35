import csv
import gzip
from pathlib import Path

import pytest

from cardprob.tennis import read_ratings
from tests.tennis import tour
from tests.tennis.test_ratings import CLEAN
from tests.tennis.test_sources import NAMED, public_file

GAME = "tennis"


def test_a_match_from_points_holds_or_ratings(facts):
    found = facts("match 0.65 62%")
    assert (found["win"], found["mean_margin"]) == pytest.approx(
        (0.646591161959205, 1.5953255496722243)
    )
    assert found["mean_total"] == pytest.approx(sum(int(n) * p for n, p in found["total"].items()))
    assert [price["bet"] for price in found["prices"]] == ["A -2.5", "A -3.5", "A -4.5", "A -5.5"]
    assert found["simulated"]["matches"] == 3000
    assert facts("match 0.8296446444954129 0.77586270623177 --from holds")["win"] == pytest.approx(
        found["win"]
    )
    assert facts("match 1600/1500 1500/1500 --from ratings --offset 150")["points"][
        0
    ] == pytest.approx(0.73105858)
    assert facts("match 1 0")["win"] == 1


def test_simulated_figures_have_margins_and_exact_ones_have_none(facts):
    match = "match 65 62 --bets 'over 22 @ 2'"
    found = facts(match)
    simulated = found["simulated"]
    assert found["margins"]["win"] == found["prices"][0]["margins"]["edge"] == 0
    assert simulated["margins"]["win"] == pytest.approx(1.96 * simulated["standard_error"], 0.02)
    assert simulated["margins"]["mean_total"] == pytest.approx(
        1.96 * found["sd_total"] / simulated["matches"] ** 0.5, 0.05
    )
    for games in "margin", "total":
        assert found["margins"][f"sd_{games}"] == max(found["margins"][games].values()) == 0
        assert 0 < simulated["margins"][f"sd_{games}"] < simulated["margins"][f"mean_{games}"]
        assert simulated["margins"][games].keys() == simulated[games].keys()
        assert min(simulated["margins"][games].values()) > 0
    assert min(facts(f"{match} --momentum 2")["prices"][0]["margins"].values()) > 0


def test_a_live_score_and_a_price(facts, cardprob):
    live = "match 68 60 --sets 0-1 --games 3-3 --points 15-30 --bets 'A @ 2.5; over 16'"
    found = facts(live)
    assert (found["win"], found["prices"][0]["flagged"]) == (pytest.approx(0.451790152622995), True)
    assert "+12.9%" in cardprob(live)[1]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_from_results_to_fixtures_by_way_of_saved_ratings(facts, tmp_path, language):
    results, ratings, fixtures = (
        tmp_path / f"{name}.csv" for name in ("results", "ratings", "fixtures")
    )
    results.write_text(CLEAN.replace("Петров", "=Петров"), "cp1251")
    fixtures.write_text("player_a,player_b,odds\nИванов,=Петров,2\n", "utf-8")
    rated = facts(f"rate '{results}' --csv '{ratings}' --lang {language}")
    assert (rated["matches"], len(rated["players"])) == (3, 3)
    assert "'=Петров" in ratings.read_text("utf-8")
    (priced,) = facts(f"fixtures '{fixtures}' --ratings '{ratings}'")["fixtures"]
    alone = facts(f"match Иванов =Петров --ratings '{ratings}' --bets 'A @ 2'")
    assert priced["probability"] == alone["prices"][0]["probability"]


@pytest.mark.parametrize(("language", "flag"), [("en", "untested"), ("ru", "не проверено")])
def test_ratings_that_met_no_odds_flag_nothing(cardprob, facts, tmp_path, language, flag):
    results, ratings, fixtures = (tmp_path / f"{name}.csv" for name in ("results", "saved", "next"))
    results.write_text(cardprob("sample")[1], "utf-8")
    fixtures.write_text("player_a,player_b,bet,odds\nSimulated 01,Simulated 02,A,6\n", "utf-8")
    (remark,) = facts(f"rate '{results}' --csv '{ratings}' --lang {language}")["remarks"]
    assert "w_odds" in remark
    command = f"fixtures '{fixtures}' --ratings '{ratings}' --lang {language}"
    found = facts(command)
    (row,) = found["fixtures"]
    assert (row["flagged"], row["stake"], row["untested"]) == (False, 0, "no_odds")
    assert row["difference"] == pytest.approx(row["probability"] - 1 / 6)
    assert found["remarks"] == [remark]
    assert flag in cardprob(command)[1]


@pytest.mark.parametrize(
    "match",
    [
        "P0 P1 --ratings '{saved}'",
        "P0 P1 --ratings '{saved}' --best-of 5 --final-set advantage",
        "1600/1550 1500/1500 --from ratings --form 60",
        "65 62 --momentum 5",
        "65 62 --momentum 5 --bets 'A; A @ 1.78; A @ 1.74; A @ 1.7'",
    ],
)
def test_a_match_has_one_chance(cardprob, facts, match):
    saved = Path(tour.__file__).with_name("saved.csv")
    command = "match --details --bets A " + match.format(saved=saved)
    found, text = facts(command), cardprob(command)[1]
    assert {price["probability"] for price in found["prices"]} == {found["win"]}
    assert found["margins"]["win"] == found["prices"][0]["margin"] > 0
    won = sum(chance for score, chance in found["sets"].items() if score > score[::-1])
    assert won == pytest.approx(found["win"])
    assert text.count(text.splitlines()[0].split(": ")[1]) >= 3  # Also the summary, and the bet.
    assert "Exact" not in text
    assert "The match" not in text
    if "@" in match:
        assert {price["matches"] for price in found["prices"]} == {10_000}


def test_the_sample_says_that_it_is_simulated(cardprob):
    assert all("Simulated" in row for row in cardprob("sample")[1].splitlines()[1:])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("match 1 1", "for ever"),
        ("match 1.495/1510 1540/1495 --from ratings", "may mark thousands"),
        ("fixtures - --ratings -", "Only one of the files"),
        ("match 165 60", "not a chance"),
        ("match 1600 1500 --from ratings", "serve/return"),
        ("match 1600/1500 1500/1500", "need --from ratings"),
        ("match 65 60 --games 7-5", "With games at 7-5 the set is over"),
        ("match 65 60 --games 7-5 --points 5-4", "set is over"),
        ("match 65 60 --games 6-6 --points AD-40", "is a tiebreak"),
        ("match 65 60 --bets 'A @ 1'", "above 1"),
        ("match '\x1b[2J' 60", "“\ufffd[2J” is not a number"),
        ("match 65 60 --offset 100", "needs --from ratings"),
        ("match 65 60 --surface clay", "needs --ratings"),
        ("match 65 60 --matches 0", "Simulate 1 to"),
        ("rate no-such-file --lang ru", "Не удаётся прочитать"),
    ],
)
def test_bad_input(cardprob, command, cause):
    status, out, err = cardprob(command)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_missing_offset_is_100_for_a_match_and_for_fixtures(cardprob, facts, tmp_path):
    match = "match 1560/1510 1540/1495 --from ratings --bets 'under 22.5 @ 2.3'"
    usual, level = (facts(match + more)["prices"][0] for more in ("", " --offset 0"))
    assert (usual["edge"], usual["flagged"]) == (pytest.approx(-0.069, abs=5e-4), False)
    assert (level["edge"], level["flagged"]) == (pytest.approx(0.089, abs=5e-4), True)
    assert cardprob(match) == cardprob(f"{match} --offset 100")
    doubled = facts("match 3120/3020 3080/2990 --from ratings --scale 500")
    assert doubled["points"] == pytest.approx(facts(match)["points"])

    (file := tmp_path / "fixtures.csv").write_text(
        "player_a,player_b,serve_a,return_a,serve_b,return_b,bet,offset\n"
        "X,Y,1560,1510,1540,1495,over 22.5,\nX,Y,1560,1510,1540,1495,over 22.5,0\n"
    )
    without, given = facts(f"fixtures '{file}'"), facts(f"fixtures '{file}' --offset 0")
    chances = [row["probability"] for found in (without, given) for row in found["fixtures"]]
    assert chances == pytest.approx([0.5952, 0.5261, 0.5261, 0.5261], abs=5e-5)
    assert without["remarks"] == given["remarks"] == []


def test_with_a_count_of_sets_only_the_winner_is_priced(cardprob, facts):
    match = "match 65 62 --bets 'over 22.5 @ 20; A @ 3; B -1.5' --sets"
    total, winner, handicap = facts(f"{match} 0-1")["prices"]
    assert (total["probability"], total["flagged"], handicap["probability"]) == (None, False, None)
    assert total.keys() == winner.keys()
    assert winner["probability"] == pytest.approx(facts(f"{match} 4-6")["prices"][1]["probability"])
    assert "Not priced: over 22.5 games; Player B −1.5 games." in cardprob(f"{match} 0-1")[1]


NAMES = ["1-2", "1,234", "007", "4:1", "+5", "1e5", "50%", "1/2", "May 5", "TRUE", "'=x", "'7"]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_saved_names_stay_text_and_come_back_whole(facts, tmp_path, language):
    results, saved = tmp_path / "results.csv", tmp_path / "ratings.csv"
    rows = [f'2024-01-15,"{name}",\'t Hart,70,48,66,37' for name in NAMES]
    results.write_text("\n".join([CLEAN.split()[0], *rows]), "utf-8")
    rated = facts(f"rate '{results}' --csv '{saved}' --lang {language}")["players"]
    names = [player["name"] for player in rated]
    assert {*names} == {*NAMES, "'t Hart", "=x"} - {"'=x"}
    assert [player.name for player in read_ratings(saved.read_bytes()).players] == names
    cells = csv.reader(saved.read_text("utf-8").splitlines(), delimiter=",;"[language == "ru"])
    assert [row[0] for row in cells][1:] == [f"'{name}" for name in names]


@pytest.mark.parametrize(("language", "named"), [("en", "Row 5: Points won"), ("ru", "Строка 5: ")])
def test_an_impossible_row_is_named(cardprob, facts, tmp_path, language, named):
    (file := tmp_path / "results.csv").write_text(CLEAN + "2024-03-21,X,Y,79,88,72,43", "utf-8")
    assert named in cardprob(f"rate '{file}' --lang {language}")[1]
    found = facts(f"rate '{file}'")
    assert (found["matches"], found["skipped"]) == (3, [5])


def test_odds_are_replayed_and_a_forecast_shows_each_model(cardprob, facts, tmp_path):
    results, ratings, fixtures = (tmp_path / f"{name}.csv" for name in ("results", "saved", "next"))
    results.write_text(tour.results(blunder=1), "utf-8")
    fixtures.write_text("player_a,player_b,surface,odds\nP0,P1,clay,9\nP0,X,ice,9\n", "utf-8")
    rated, flagged = facts(f"rate '{results}' --csv '{ratings}'"), tour.rated(1).replay.flagged
    assert (rated["replay"]["bets"], rated["replay"]["edge"]) == (flagged.bets, flagged.claimed)
    assert rated["brier"] < rated["elo"]["brier"]

    found = facts(f"fixtures '{fixtures}' --ratings '{ratings}'")
    known, unknown = found["fixtures"]
    assert (known["flagged"], unknown["flagged"], unknown["unrated"]) == (True, False, ["X"])
    assert known["safe_edge"] < known["edge"]
    assert "“surface” that make no sense" in found["remarks"][-1]
    match = f"match P0 P1 --ratings '{ratings}' --surface clay --details --bets 'P0 @ 9'"
    assert facts(match)["prices"][0]["consensus"] == known["consensus"]
    assert f"{known['consensus']['columns']:.1%}" in cardprob(match)[1]


def test_from_downloaded_files_to_a_price(cardprob, facts, tmp_path):
    serves, odds, saved = (tmp_path / name for name in ("serves.csv.gz", "odds.csv", "saved.csv"))
    serves.write_bytes(gzip.compress(NAMED.encode()))
    odds.write_text(public_file(), "utf-8")
    rated = facts(f"rate '{odds}' '{serves}' --bookmaker pinnacle --csv '{saved}'")
    assert (rated["matches"], rated["repeated"], rated["results_only"]) == (520, 520, 0)
    assert [each["bookmaker"] for each in rated["files"]] == ["PS", None]
    text = cardprob(f"match 'Aldren P.' swiderek --ratings '{saved}' --bets 'Aldren @ 1.01'")[1]
    verdict, fair, _, judged = text.splitlines()[:4]
    assert verdict.startswith("Petra Aldren wins the match")
    assert "Zofia Świderek" in fair
    assert judged.startswith("Petra Aldren to win at 1.01: not worth it.")
