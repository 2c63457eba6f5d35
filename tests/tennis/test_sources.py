"""Results as they are published: with no serve figures, packed, and in several files."""

import gzip
import random
import re
from datetime import date, timedelta
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from cardprob.core.errors import InputError
from cardprob.tennis import Match, Serves, hold, price_fixtures, rate, read_ratings
from cardprob.tennis.files.scores import read_games
from cardprob.tennis.files.sheet import text_of
from tests.tennis import tour
from tests.tennis.test_ratings import CLEAN, TOUR
from tests.tennis.workbooks import workbook

# Some short names fit two players, and some are no shortening of the full one.
PLAYERS = {
    "Petra Aldren": "Aldren P.",
    "Tilde Borsk": "Borsk T.",
    "Mona Van Torr": "Van Torr M.",
    "Karin Van Torr": "Van Torr K.",
    "Zofia Świderek": "Swiderek Z.",
    "Karla Plenk": "Plenk Ka.",
    "Krista Plenk": "Plenk K.",
    "Kate Makrova": "Makrova E.",
    "Jana Wolde": "Gajdos J.",
    "Rita Balda Agort": "Balda R.",
}
STRENGTHS = np.linspace(0.25, -0.25, len(PLAYERS))
PUBLIC = (
    "ATP,Date,Surface,Best of,Winner,Loser,WPts,LPts,W1,L1,W2,L2,W3,L3,Comment,PSW,PSL,B365W,B365L"
)


def sets_of(holds, rng):
    """A match played game by game. A tiebreak is one more game, on either serve."""
    sets, server = [], rng.randrange(2)
    while abs(sum(np.sign(a - b) for a, b in sets)) < 2 and len(sets) < 3:
        games = [0, 0]
        while max(games) < 6 or (max(games) == 6 and min(games) > 4):
            serving = rng.randrange(2) if games == [6, 6] else server
            games[serving if rng.random() < holds[serving] else 1 - serving] += 1
            server = 1 - server
        sets.append(games)
    return sets


@cache
def season(level=0.5, weeks=104):
    """Each match's week, surface, winner, loser and sets."""
    rng, matches = random.Random(1), []
    for week in range(weeks):
        drawn = rng.sample(range(len(PLAYERS)), len(PLAYERS))
        for pair in zip(drawn[::2], drawn[1::2], strict=True):
            gap = STRENGTHS[pair[0]] - STRENGTHS[pair[1]]
            logits = (level + side * gap + rng.gauss(0, 0.2) for side in (1, -1))
            sets = sets_of([hold(tour.logistic(logit)) for logit in logits], rng)
            order = slice(None, None, 1 if sets[-1][0] > sets[-1][1] else -1)
            monday = date(2020, 1, 6) + timedelta(weeks=week)
            surface = ("Hard", "Clay")[week % 2]
            matches.append((monday, surface, *pair[order], [games[order] for games in sets]))
    return matches


def serve_file(matches):
    rows, names = (
        ["tourney_date,surface,winner_name,loser_name,score,w_served,w_won,l_served,l_won"],
        [*PLAYERS],
    )
    for monday, surface, winner, loser, sets in matches:
        score, lead = " ".join(f"{a}-{b}" for a, b in sets), sum(a - b for a, b in sets)
        players = f"{names[winner]},{names[loser]}"
        rows.append(f"{monday:%Y%m%d},{surface},{players},{score},70,{44 + lead},70,{43 - lead}")
    return "\n".join(rows)


def public_file(matches=None):
    """A match is played from a day before its tournament's date to 12 days after."""
    rows, names, rng = [PUBLIC], [*PLAYERS.values()], random.Random(0)
    for monday, surface, winner, loser, sets in matches or season():
        day = monday + timedelta(rng.choice([-1, 0, 2, 4, 6, 12]))
        games = ",".join([*map(str, np.ravel(sets)), "", ""][:6])
        chance = tour.logistic(6 * (STRENGTHS[winner] - STRENGTHS[loser]))
        odds = ",".join(
            f"{1 + margin * (1 / p - 1):.2f}"
            for margin in (0.95, 0.85)
            for p in (chance, 1 - chance)
        )
        players = f"{names[winner]},{names[loser]},{1000 - winner},{1000 - loser}"
        rows.append(f"1,{day:%d/%m/%Y},{surface},3,{players},{games},Completed,{odds}")
    return "\n".join(rows)


NAMED = serve_file(season())


@pytest.mark.parametrize("level", [0.25, 0.6])
def test_scores_alone_show_the_strengths_and_what_serving_is_worth(level):
    found = rate(re.sub(r"(PS|B365)[WL]", "x", public_file(season(level, 400)))).result()
    ratings, names = found.ratings, [*PLAYERS.values()]
    assert (found.matches, found.results_only, ratings.knows_serves) == (2000, 2000, False)
    errors = []
    for a, b in combinations(range(len(names)), 2):
        gap = STRENGTHS[a] - STRENGTHS[b]
        truth = Serves(tour.logistic(level + gap), tour.logistic(level - gap), (0.2, 0.2))
        ours = Match(ratings.serves(names[a], names[b])).outlook()
        true = tour.averaged(truth)
        errors.append(
            (ours.win().value - true.win().value, ours.total.mean.value - true.total.mean.value)
        )
    of_chance, of_games = np.abs(errors).mean(axis=0)
    assert of_chance < 0.07  # A coin's would be 0.25.
    assert of_games < 0.8
    assert ratings.k * ratings.offset == pytest.approx(level, abs=0.1)
    assert not read_ratings(tour.saved(ratings)).knows_serves


def test_wins_alone_put_the_players_in_order():
    rows = (f"{monday},P{winner},P{loser}" for monday, _, winner, loser, _ in season())
    players = rate("\n".join(["date,winner,loser", *rows])).result().ratings.players
    assert np.corrcoef([int(player.name[1:]) for player in players], range(10))[0, 1] > 0.9


def test_past_odds_improve_the_forecast():
    without = rate(tour.results().replace("_odds", "_other")).result().ratings
    assert tour.rated().calibration.brier < without.calibration.brier - 0.002


@pytest.mark.parametrize("comment", ["Retired", "Walkover", "Awarded", "Disqualified", "Cancelled"])
def test_a_match_that_was_cut_short_does_not_count(comment):
    found = rate(public_file(season()[:50]).replace("Completed", comment, 1)).result()
    assert (found.matches, found.skipped, found.impossible) == (49, [2], ())


def test_a_comment_in_free_text_stops_nothing():
    assert (
        not rate(public_file(season()[:50]).replace("Completed", "Great return")).result().skipped
    )


def test_a_bookmakers_columns_are_the_odds():
    file = public_file()
    for asked, code in ("", "B365"), ("pinnacle", "PS"), ("ps", "PS"):
        found = rate(file, bookmaker=asked).result()
        plain = rate(file.replace(f"{code}W,{code}L", "w_odds,l_odds")).result()
        assert (found.ratings, found.files[0].bookmaker) == (plain.ratings, code)
    assert found.ratings.forecaster.careers["Borsk T."].rank_points == 999
    with pytest.raises(InputError, match="MaxW, MaxL"):
        rate(file, bookmaker="Max").result()


@pytest.mark.pyodide
def test_joined_files_rate_as_one_file_with_all_their_columns():
    columns = (row.split(",") for row in public_file().splitlines())
    rows = zip(NAMED.splitlines(), columns, strict=True)
    whole = rate(
        "\n".join(",".join([row, *cells[6:8], *cells[-2:]]) for row, cells in rows)
    ).result()
    years = public_file(season()[:260]), public_file(season()[260:])
    for files in ([NAMED, public_file()], [*years, NAMED]):
        found = rate(files).result()
        assert (found.matches, found.shared, found.ratings) == (520, 520, whole.ratings)


def test_files_that_only_overlap_keep_every_match_once():
    found = rate([serve_file(season()[:300]), public_file(season()[200:])]).result()
    assert (found.matches, found.shared, found.results_only) == (520, 100, 220)
    assert {(player.name, player.matches) for player in found.ratings.players} == {
        (name, 104) for name in PLAYERS
    }


def test_a_file_given_twice_adds_nothing_and_the_next_season_loses_nothing():
    for write in (serve_file, public_file):
        assert (
            rate([write(season())] * 2).result().ratings == rate(write(season())).result().ratings
        )
        assert rate([write(season()[:260]), write(season()[260:])]).result().matches == 520


def test_a_fault_names_its_file():
    with pytest.raises(InputError, match="File 2: No header"):
        rate([CLEAN, "junk"]).result()


@pytest.mark.parametrize(
    ("score", "games"),
    [
        ("6-4 7-6(10)", (13, 10, 1, 0)),
        ("6:4, 5:7, 7:6 (7:5)", (18, 17, 1, 1)),
        ("4-6 6-0 [10-3]", (11, 6, 0, 0)),
        *((text, (0, 0, 0, 0)) for text in ("", "2-0", "4-6 3-6", "6-4 3-6", "06.апр")),
    ],
)
def test_the_games_of_a_score(score, games):
    assert read_games(score) == games


def test_two_columns_of_one_name_must_agree():
    header, *rows = TOUR.splitlines()

    def twinned(*cells):
        lines = zip(["Best.of", *cells], [header, *rows], strict=True)
        return rate("\n".join(map(",".join, lines))).result()

    assert twinned("3", "3.0", "").ratings == rate(TOUR).result().ratings
    with pytest.raises(InputError, match=r"Row 3: The column “best_of” appears twice.*5, 3"):
        twinned("3", "5", "3")


@pytest.mark.pyodide
def test_a_gzipped_file():
    packed = gzip.compress(CLEAN.encode("cp1251"))
    assert text_of(packed) == CLEAN
    with pytest.raises(InputError, match="damaged or cut short"):
        text_of(packed[:-9])
    with pytest.raises(InputError, match="Unpacked, the file is larger than 1 MB"):
        text_of(gzip.compress(bytes(10**6 + 1)), 10**6)


def test_a_workbook_rates_as_its_csv_does():
    years = public_file(season()[:60]), public_file(season()[60:100])
    clean = rate(years).result()
    assert rate(workbook("Notes", *years)).result()[:2] == clean[:2]
    with pytest.raises(InputError, match="workbook cannot be read"):
        rate(workbook(*years)[:-99]).result()


def test_a_stray_cell_far_from_the_table_is_refused_unless_it_is_empty():
    def with_corner(cell):
        return workbook("a,b", last_row=f'<row r="1048576"><c r="XFD1048576"{cell}</row>')

    assert text_of(with_corner(' s="1"/>')).split() == ["a,b"]
    with pytest.raises(InputError, match=r"row 1,?048,?576 and column 16,?384"):
        text_of(with_corner("><v>1</v></c>"))


def test_a_sheet_is_measured_even_if_its_cells_have_no_addresses():
    with pytest.raises(InputError, match="row 300 and column 300"):
        text_of(workbook("a\n" * 299 + "," * 299 + "b"), 10**6)


def test_headings_may_be_russian_and_players_numbered():
    results = "\n13.01.2031;Орлов;Ершов;6-0 6-1;грунт\n20.01.2031;Ершов;Орлов;7-6 7-6;трава"
    headings = "date;winner;loser;score;surface", "Дата;Победитель;Проигравший;Счёт;Покрытие"
    ratings, russian = (rate(heading + results).result().ratings for heading in headings)
    assert (russian.players, russian.knows_surfaces) == (ratings.players, True)
    for heading in ("Игрок 1;Игрок 2;Ставка;Кф", "Player_1;Player_2;Bet;Odds"):
        (row,) = price_fixtures(heading + "\nОрлов;Ершов;Ершов;2,5", ratings).result().rows
        assert (row.fixture.names, row.price.offer) == (("Орлов", "Ершов"), (("B", None), 2.5))
