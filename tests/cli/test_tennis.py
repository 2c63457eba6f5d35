import pytest

from tests.tennis.test_ratings import CLEAN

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
    alone = facts(f"match Иванов =Петров --ratings '{ratings}' --server toss --bets 'A @ 2'")
    assert priced["probability"] == alone["prices"][0]["probability"]


def test_the_sample_says_that_it_is_simulated(cardprob):
    assert all("Simulated" in row for row in cardprob("sample")[1].splitlines()[1:])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("match 1 1", "for ever"),
        ("match 165 60", "not a chance"),
        ("match 1600 1500 --from ratings", "serve/return"),
        ("match 1600/1500 1500/1500", "need --from ratings"),
        ("match 65 60 --games 7-5 --points 5-4", "set is over"),
        ("match 65 60 --games 6-6 --points AD-40", "is a tiebreak"),
        ("match 65 60 --bets 'A @ 1'", "above 1"),
        ("match '\x1b[2J' 60", "“\ufffd[2J” is not a number"),
        ("match 65 60 --offset 100", "needs --from ratings"),
        ("match 65 60 --matches 0", "Simulate 1 to"),
        ("rate no-such-file --lang ru", "Не удаётся прочитать"),
    ],
)
def test_bad_input(cardprob, command, cause):
    status, out, err = cardprob(command)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
