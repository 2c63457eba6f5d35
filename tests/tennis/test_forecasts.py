import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest

from cardprob.core.errors import InputError
from cardprob.tennis import (
    FinalSet,
    Format,
    Match,
    Serves,
    price_fixtures,
    rate,
    read_offers,
    read_ratings,
    read_score,
)
from cardprob.tennis.bets import Untested
from cardprob.tennis.caution import ENOUGH_RESULTS
from tests.tennis import tour
from tests.tennis.test_ratings import CLEAN, EXPORTED


def priced(rows, ratings=None, header="player_a,player_b,odds"):
    return price_fixtures(f"{header}\n{rows}", ratings or tour.without_odds()).result()


def last_fifth():
    return [match for match in tour.matches() if match[0][0] >= tour.matches()[80 * 26][0][0]]


def test_the_fit_finds_the_surfaces_the_form_and_the_newcomers_level():
    ratings = tour.rated()
    hard, clay = ratings.forecaster.constants.advantages[:2]
    assert hard - clay == pytest.approx(0.2, abs=0.04)
    assert ratings.form * ratings.k == pytest.approx(tour.FORM, abs=0.035)
    regulars = np.mean([sum(p.player[:2]) for p in ratings.players[:50]])
    newcomer = sum(ratings.forecaster.newcomer[0][:2])
    assert (newcomer - regulars) / 250 == pytest.approx(2 * tour.NEWCOMERS_LEVEL, abs=0.12)


def test_a_liking_for_clay_shows_in_the_fixtures():
    rows = "\n".join(f"P{n},P{n + 1},{name}" for n in range(0, 50, 2) for name in ("грунт", "HARD"))
    found = priced(rows, header="player_a,player_b,Surface")
    clay, hard = np.reshape([row.price.win.value for row in found.rows], (-1, 2)).T
    assert (clay > hard).all()
    assert (clay - hard).mean() > 0.2
    assert not found.unused


def test_the_forecast_is_near_the_truth_and_ahead_of_a_plain_elo():
    ratings, played, errors = defaultdict(float), Counter(), []

    def chance(cells):
        return 1 / (1 + 10 ** ((ratings[cells[2]] - ratings[cells[1]]) / 400))

    for _, group in groupby((cells for cells, _ in tour.matches()), key=lambda cells: cells[0]):
        for cells, surprise in [(cells, 1 - chance(cells)) for cells in group]:
            errors.append(surprise**2)
            for name, sign in (cells[1], 1), (cells[2], -1):
                ratings[name] += sign * surprise * 250 / (played[name] + 5) ** 0.4
                played[name] += 1
    found, best = tour.rated(), np.mean([(1 - truth) ** 2 for _, truth in last_fifth()])
    assert found.rivals.elo.brier == pytest.approx(np.mean(errors[-len(last_fifth()) :]))
    assert found.calibration.brier < min(best + 0.015, found.rivals.elo.brier - 0.01)


def test_the_ranking_puts_the_barely_known_and_the_absent_last():
    players = tour.rated().players
    assert [player.barely_known for player in players] == [False] * 50 + [True] * len(players[50:])
    best = players[0].name
    rows = (row for row in tour.results().split() if row < "2020-10" or f"{best}," not in row)
    ratings = rate("\n".join([tour.HEADER, *rows])).result().ratings
    assert ratings.players[49].name == best
    assert [*map(ratings.is_absent, ratings.players[48:50])] == [False, True]


@pytest.mark.parametrize(
    ("rules", "score"),
    [(Format(), ()), (Format(5, FinalSet.LONG_TIEBREAK, no_ad=True), ("4-6", "3-3", "15-30"))],
)
def test_an_averaged_match_is_the_simulated_one(rules, score):
    serves, score = Serves(0.66, 0.61, (0.25, 0.2)), read_score(rules, *score)
    averaged, sampled = tour.averaged(serves, rules, score), Match(serves, rules, score, seed=1)
    for offer in read_offers("A; B +3.5; over 23; under 37.5"):
        ours, theirs = (
            offer.bet.chances(each)[0] for each in (averaged, sampled.simulated(40_000))
        )
        assert ours.value == pytest.approx(theirs.value, abs=1.5 * theirs.margin)


def test_a_bookmaker_who_knows_the_truth_is_hardly_ever_flagged():
    replay = tour.rated().replay
    assert replay.matches == 80 * 26
    assert replay.unchecked.bets > replay.matches / 3
    assert replay.unchecked.returned.low < 1 / tour.OVERROUND - 1 < replay.unchecked.returned.high
    assert replay.unchecked.claimed > replay.unchecked.returned.high
    assert not replay.flagged or replay.flagged.bets < replay.matches / 100
    assert not priced("P0,P1,30", tour.rated()).rows[0].price.flagged


def test_a_careless_bookmaker_pays_at_least_what_is_claimed():
    flagged = tour.rated(blunder=1).replay.flagged
    assert flagged.bets > 200
    assert flagged.returned.low > 0
    assert flagged.returned.high > flagged.claimed


def test_the_replay_does_not_look_ahead():
    """Later weeks are turned round, so that what they teach would lose on the earlier ones."""
    header, *rows = tour.results(blunder=1).split()
    cut = 80 * 26
    bare = [row.rsplit(",", 2)[0] for row in rows[cut:]]
    turned = [re.sub(r"(P\d+),(P\d+)", r"\2,\1", row) for row in bare]
    first, second = (
        rate("\n".join([header, *rows[:cut], *later])).result().ratings.replay
        for later in (bare, turned)
    )
    assert first == second


def on_clay(rows, ratings, more=""):
    rows = "\n".join(f"P0,P1,clay,{row}" for row in rows)
    return priced(rows, ratings, "player_a,player_b,surface,odds" + more).rows


LADDER = [round(1.05**n, 2) for n in range(1, 70)]


def test_a_flag_needs_every_model_and_the_allowance():
    ratings = tour.rated(blunder=1)
    _, trust, overround = ratings.forecaster.caution
    prices = [row.price for row in on_clay(LADDER, ratings)]
    for odds, price in zip(LADDER, prices, strict=True):
        market, ours = odds ** (np.log(0.5) / np.log(2 / overround)), price.win.value
        ratio = (market / (1 - market)) ** (1 - trust) * (ours / (1 - ours)) ** trust
        safe = min(ratio / (1 + ratio), ours)
        assert price.safe_edge == pytest.approx(safe * odds - 1)
        assert price.flagged == (min(safe, *price.others) * odds >= 1.08)
        assert (price.stake > 0) == price.flagged
    assert any(price.tempting and not price.flagged for price in prices)
    assert prices[-1].flagged
    assert not replace(prices[-1], others=(0.5, 0.01)).flagged


def test_results_without_odds_flag_nothing_and_show_the_difference():
    for odds, (_, price) in zip(LADDER, on_clay(LADDER, tour.without_odds()), strict=True):
        assert (price.flagged, price.stake, price.safe_edge) == (False, 0, None)
        assert price.untested is Untested.NO_ODDS
        assert price.difference == pytest.approx(price.win.value - 1 / odds)


def test_bare_saved_ratings_flag_nothing():
    (row,) = priced("Иванов,=Петров,50", read_ratings(EXPORTED)).rows
    assert (row.price.tempting, row.price.flagged, row.price.stake) == (True, False, 0)


@pytest.mark.parametrize(
    ("surface", "sets", "bet", "reason"),
    [
        ("clay", "", "A", None),
        ("", "", "A", Untested.NO_SURFACE),
        ("clay", "6-4", "A", Untested.IN_PLAY),
        ("clay", "", "A -1.5", Untested.GAMES),
        ("clay", "", "over 20.5", Untested.GAMES),
    ],
)
def test_only_the_kind_of_bet_that_past_odds_tested_is_flagged(surface, sets, bet, reason):
    serves = tour.rated(blunder=1).serves("P0", "P1", surface=surface)
    (price,) = Match(serves, score=read_score(Format(), sets)).prices(read_offers(f"{bet} @ 30"))
    assert (price.tempting, price.untested) == (True, reason)
    assert price.flagged == (price.stake > 0) == (reason is None)


def test_the_file_that_is_asked_for_is_enough_to_measure_the_trust():
    header, *rows = tour.results(blunder=1).split()
    for length in (ENOUGH_RESULTS, len(rows)):
        bare = [row.rsplit(",", 2)[0] for row in rows[-length:-ENOUGH_RESULTS]]
        found = rate("\n".join([header, *bare, *rows[-ENOUGH_RESULTS:]])).result()
        assert found.ratings.forecaster.caution.trust is not None


def test_the_users_models_count():
    rows = on_clay(["30,50", "30,2"], tour.rated(blunder=1), ",model_1")
    assert [(row.price.flagged, row.agreeing) for row in rows] == [(True, 1), (False, 0)]


@pytest.mark.parametrize("final_set", [FinalSet.TIEBREAK, FinalSet.ADVANTAGE])
def test_the_two_sides_of_a_forecast_add_up(final_set):
    ratings, rules = tour.without_odds(), Format(5, final_set)
    ours, theirs = (
        Match(ratings.serves(*names), rules, read_score(rules, server="toss")).prices(
            read_offers(bet)
        )[0]
        for names, bet in ((("P2", "P5"), "A -2"), (("P5", "P2"), "A +2"))
    )
    sums = np.add((ours.win.value, *ours.others), (theirs.win.value, *theirs.others))
    assert sums + ours.push.value == pytest.approx(1, abs=0.025 if ours.trials else 1e-9)


def test_an_unrated_player_is_a_newcomer_who_is_marked_and_never_flagged():
    rows = priced("\n".join(f"Nobody,P{n},900/1" for n in range(50))).rows
    header = "player_a,player_b,surface,odds"
    (tested,) = priced("Nobody,P0,clay,900/1", tour.rated(blunder=1), header).rows
    assert (tested.price.safe_edge > 1, tested.price.flagged) == (True, False)
    won = [
        chance for cells, chance in tour.matches() if int(cells[2][1:]) >= 50 > int(cells[1][1:])
    ]
    lost = [c for cells, c in tour.matches() if int(cells[1][1:]) >= 50 > int(cells[2][1:])]
    truth = np.mean([*lost, *(1 - chance for chance in won)])
    assert np.mean([row.price.win.value for row in rows]) == pytest.approx(truth, abs=0.05)
    assert {(row.fixture.unrated, row.price.flagged) for row in rows} == {(("Nobody",), False)}
    with pytest.raises(InputError, match="No player in the file has a rating"):
        priced("Nobody,Else,2")


@pytest.mark.pyodide
@pytest.mark.parametrize("language", ["en", "ru"])
def test_saved_ratings_forecast_as_the_fitted_ones_do(language):
    fitted = tour.rated(blunder=1)
    ours, theirs = (
        priced("P0,P1,9,clay\nP3,Nobody,3,", ratings, "player_a,player_b,odds,surface").rows
        for ratings in (fitted, read_ratings(tour.saved(fitted, language)))
    )
    for (_, one), (_, other) in zip(ours, theirs, strict=True):
        assert (other.win.value, other.safe, *other.others) == pytest.approx(
            (one.win.value, one.safe, *one.others), abs=2e-4
        )


@pytest.mark.parametrize(
    ("column", "cell", "rows", "cause"),
    [
        ("form", "7", 1, "Row 3: The fitted constants must be the same"),
        ("played", "-1", 1, "Row 2: .*“played” is impossible"),
        ("trust", "2", 3, "“trust” is impossible"),
        ("miss", "", 3, "“miss” is empty"),
    ],
)
def test_damaged_saved_ratings_are_refused(column, cell, rows, cause):
    table = [row.split(",") for row in tour.saved(rate(CLEAN).result().ratings).splitlines()]
    for row in table[1 : 1 + rows]:
        row[table[0].index(column)] = cell
    with pytest.raises(InputError, match=cause):
        read_ratings("\n".join(map(",".join, table)))


def test_ratings_of_the_first_release_know_no_surface():
    ratings = read_ratings(EXPORTED.replace("offset\n", "offset;rank;form\n"))
    found = priced("Иванов,=Петров,clay", ratings, "player_a,player_b,surface")
    assert found.unused == ("surface",)
    with pytest.raises(InputError, match="do not tell surfaces apart"):
        ratings.serves("Иванов", "=Петров", surface="clay")


def test_a_senseless_extra_cell_is_named_and_its_row_still_counts():
    header, first, second, third = CLEAN.split()
    rows = f"{header},surface,w_odds,l_odds", f"{first},ice,2,1.8", f"{second},clay,150,130", third
    found = rate("\n".join(rows)).result()
    assert (found.matches, found.files[0].unread) == (3, [("surface", [2]), ("w_odds", [3])])


def test_five_sets_stretch_the_gap_about_the_same_level():
    ratings = read_ratings(Path(__file__).with_name("saved.csv").read_bytes())
    short, long = (Match(ratings.serves("P0", "P1"), Format(n)).serves for n in (3, 5))
    before, after = (np.log([p / (1 - p) for p in (each.a, each.b)]) for each in (short, long))
    assert (after.sum(), after @ [1, -1]) == pytest.approx((before.sum(), 1.2 * before @ [1, -1]))
    assert Match(long).serves.a == short.a


def test_a_saved_forecast_keeps_its_meaning():
    ratings = read_ratings(Path(__file__).with_name("saved.csv").read_bytes())
    rows = priced("P0,P1,3,clay\nP1,Nobody,3,", ratings, "player_a,player_b,odds,surface").rows
    found = [(price.win.value, *price.others, price.safe) for _, price in rows]
    assert found[0] == pytest.approx((0.912, 0.8635, 0.7467, 0.7747), abs=1e-4)
    assert found[1] == pytest.approx((0.8648, 0.7054, 0.9671, None), abs=1e-4)  # It has no surface.


@pytest.mark.parametrize(
    ("cell", "points"), [("2.400", 2400), ("2,400", 2400), ("2 400", 2400), ("2.000", 0)]
)
def test_ranking_points_may_have_a_mark_of_thousands(cell, points):
    header, first, *_ = CLEAN.split()
    found = rate(f'{header},w_rank_points\n{first},"{cell}"').result()
    assert found.ratings.forecaster.careers["Иванов"].rank_points == points
    assert bool(found.files[0].unread) == (not points)
    if points:
        saved = tour.saved(found.ratings).replace(",2400,", f',"{cell}",')
        assert read_ratings(saved).forecaster.careers["Иванов"].rank_points == points
