import random
from dataclasses import replace
from math import sqrt
from statistics import fmean, stdev

import numpy as np
import pytest

from cardprob.core.errors import InputError
from cardprob.tennis import FinalSet, Format, Match, Player, Serves, hold, read_offers, read_score
from cardprob.tennis.bets import Bet, Offer, Price
from cardprob.tennis.chain import game, set_scores, tiebreak
from cardprob.tennis.chance import logistic
from cardprob.tennis.exact import START
from cardprob.tennis.outlook import deviation_of
from cardprob.tennis.rules import Score
from cardprob.tennis.simulation import simulate
from cardprob.wording.tennis.files import TennisWords
from tests.tennis import plain
from tests.tennis.answers import ANSWERS

SERVES = Serves(0.68, 0.6)
MATCH_POINT, LONG_SHOT = Score((2, 0), (5, 4), (3, 0)), Offer(Bet("over", 12.5), 250)
FORMATS = [
    Format(3, ending, no_ad)
    for ending, no_ad in zip(FinalSet, (False, True, False, True), strict=True)
]


def near(value):
    return pytest.approx(value, abs=1e-12)


def named(chances):
    return {
        "{}-{}".format(*score): getattr(chance, "value", chance)
        for score, chance in chances.items()
    }


def agree(sampled, exact):
    return abs(sampled.value - exact.value) <= 1.8 * sampled.margin


def test_holding_from_every_score_and_back_to_the_point():
    assert named({(a, b): hold(0.65, (a, b)) for a in range(4) for b in range(4)}) == near(
        ANSWERS["holds"]
    )
    for point, no_ad in (0.6, False), (0.3, True), (1, False), (0, False):
        assert Serves.from_holds(hold(point, no_ad=no_ad), 0.5, no_ad=no_ad).a == near(point)


def test_ratings_give_points():
    serves = Serves.from_ratings(Player(1750, 1600, 30), Player(1500, 1500, 0, 40), offset=0)
    assert (serves.a, serves.b, *serves.doubts) == near(
        (0.7310585786300049, 0.401312339887548, 0.2, 0)
    )
    level = Player(1500, 1500)
    assert Serves.from_ratings(level, level, offset=154.7598021015559).b == near(0.65)


@pytest.mark.parametrize("scale", [1, 173.7, 250, 400])
def test_with_no_offset_equal_ratings_win_three_serve_points_in_five_on_any_scale(scale):
    serves = Serves.from_ratings(Player(7, 7), Player(7, 7), k=1 / scale)
    assert (serves.a, serves.b) == pytest.approx((0.6, 0.6), abs=0.002)


@pytest.mark.parametrize("case", ANSWERS["sets"])
def test_the_known_sets(case):
    a, b = case["serve_point_a"], case["serve_point_b"]

    def scores(ending):
        return set_scores(lambda target, server: game(a, b, target, server, no_ad=False), ending, 1)

    assert (tiebreak(a, b, 7), tiebreak(a, b, 10)) == near(
        (case["tiebreak_to_7"], case["tiebreak_to_10"])
    )
    assert named(scores(FinalSet.TIEBREAK)) == near(case["scores_b_serves_first"])
    assert sum(p for (x, y), p in scores(FinalSet.ADVANTAGE).items() if x > y) == near(
        case["advantage_set"]
    )


@pytest.mark.pyodide
@pytest.mark.parametrize("case", ANSWERS["matches"])
def test_the_known_matches(case):
    rules, serves = Format(case["best_of"]), Serves(case["serve_point_a"], case["serve_point_b"])
    found = Match(serves, rules, read_score(rules, server=case["first_server"])).exact()
    assert (found.win().value, named(found.sets)) == (near(case["win"]), near(case["set_scores"]))
    assert {line: found.margin.over(-float(line)).value for line in case["a_covers"]} == near(
        case["a_covers"]
    )
    assert {line: found.total.over(float(line)).value for line in case["total_over"]} == near(
        case["total_over"]
    )
    moments = found.margin.mean.value, found.margin.deviation, found.total.mean.value
    assert moments == near((case["mean_margin"], case["sd_margin"], case["mean_total"]))


def test_the_known_live_scores():
    assert tiebreak(0.68, 0.6, 7, 0, (2, 1)) == near(0.7653762627428634)
    # At 5-6 in a last tiebreak that A began, the twelfth point is his.
    last = read_score(Format(), "1-1", "6-6", "5-6", "A")
    assert Match(SERVES, score=last).exact().win().value == near(0.3986206896551724)
    behind = read_score(Format(), "0-1", "3-3", "15-30", "A")
    assert Match(SERVES, score=behind).exact().win().value == near(0.451790152622995)


@pytest.mark.parametrize("played", range(4))
def test_the_next_set_is_begun_by_whoever_received_first_in_the_tiebreak(played):
    serves, server = Serves(0.7, 0.69), "ABBA"[played]
    live = Match(serves, score=read_score(Format(), "", "6-6", f"{played}-0", server)).exact()
    won = tiebreak(0.7, 0.69, 7, 0, (played, 0))
    after = [
        Match(serves, score=read_score(Format(), sets, server="B")).exact()
        for sets in ("7-6", "6-7")
    ]
    assert live.margin.mean.value == near(
        won * after[0].margin.mean.value + (1 - won) * after[1].margin.mean.value
    )


@pytest.mark.parametrize("rules", [*FORMATS, Format(5, FinalSet.ADVANTAGE)], ids=str)
def test_every_format_against_playing_each_point(rules):
    rng, exact = random.Random(0), Match(SERVES, rules).exact()
    played = [
        plain.play(0.68, 0.6, rng.random, rules.best_of, rules.final_set, rules.no_ad)
        for _ in range(1500)
    ]
    columns = [
        [s[0] > s[1] for s, _, _ in played],
        [m for _, m, _ in played],
        [t for _, _, t in played],
    ]
    for column, figure in zip(
        columns, (exact.win(), exact.margin.mean, exact.total.mean), strict=True
    ):
        assert abs(fmean(column) - figure.value) < 3.5 * stdev(map(float, column)) / sqrt(
            len(column)
        )


@pytest.mark.pyodide
@pytest.mark.parametrize("rules", FORMATS, ids=str)
@pytest.mark.parametrize(
    "score",
    [
        ("", "", "", "toss"),
        ("4-6", "6-6", "3-2", "B"),
        ("6-4 6-7", "", "0-0", "A"),
        ("1-0", "2-5", "40-15", "B"),
    ],
)
def test_the_simulation_keeps_to_the_exact_values(rules, score):
    match = Match(SERVES, rules, read_score(rules, *score), matches=10_000)
    sampled, exact = match.simulated(), match.exact()
    assert sum(exact.set_shares.values()) == near(1) == exact.total.shares.sum()
    assert all(agree(chance, exact.sets[sets]) for sets, chance in sampled.sets.items())
    for ours, truth in (sampled.margin, exact.margin), (sampled.total, exact.total):
        assert agree(ours.mean, truth.mean)
        assert all(agree(ours.over(line), truth.over(line)) for line in truth.values[::3])


@pytest.mark.parametrize(
    ("score", "figure"),
    [
        (START, lambda found: deviation_of(found.margin)),
        (MATCH_POINT, lambda found: deviation_of(found.total)),
        (MATCH_POINT, lambda found: found.total.mean),
        (
            MATCH_POINT,
            lambda found: Price(LONG_SHOT, *LONG_SHOT.bet.chances(found), found.trials, 0).edge,
        ),
    ],
    ids=["deviation", "deviation near the end", "mean near the end", "edge of a long shot"],
)
def test_a_margin_holds_the_exact_value_though_a_comeback_is_rare(score, figure):
    truth = figure(Match(SERVES, Format(5), score).exact())
    samples = (simulate(SERVES, Format(5), score, matches=700, seed=seed) for seed in range(200))
    assert truth.exact
    assert fmean(abs(e.value - truth.value) <= e.margin for e in map(figure, samples)) > 0.93


@pytest.mark.pyodide
def test_momentum_against_playing_each_point():
    rng = random.Random(0)
    totals = [plain.play(0.68, 0.6, rng.random, momentum=0.1)[2] for _ in range(2000)]
    sampled = Match(SERVES, momentum=0.1, matches=20_000).simulated().total.mean
    assert (
        abs(sampled.value - fmean(totals))
        < 0.45
        < Match(SERVES).exact().total.mean.value - sampled.value
    )


def test_drawn_ratings_against_averaging_the_exact_answer():
    nodes = np.linspace(-4, 4, 33)
    wins = [Match(Serves(float(logistic(0.8 + 0.3 * z)), 0.6)).exact().win().value for z in nodes]
    sampled = Match(Serves(float(logistic(0.8)), 0.6, (0.3, 0)), matches=20_000).simulated().win()
    assert (
        sampled.low - 0.003
        < np.average(wins, weights=np.exp(-(nodes**2) / 2))
        < sampled.high + 0.003
        < wins[16]
    )


def test_one_run_is_kept_for_its_inputs():
    match = Match(Serves(0.5, 0.5))
    assert match.simulated() is Match(Serves(0.5, 0.5)).simulated()
    assert match.simulated().standard_error == pytest.approx(0.00913, abs=1e-4)
    assert replace(match, seed=1).simulated().win() != match.simulated().win()


@pytest.mark.parametrize("method", [Match.exact, Match.simulated])
def test_certainties_get_an_answer_or_an_error(method):
    assert method(Match(Serves(1, 0))).total.mean.value == 12
    assert method(Match(Serves(1, 1), score=Score((1, 0), (3, 1)))).win().value == 1
    stuck = Match(Serves(1, 1)), Match(Serves(0, 0))
    for match in (*stuck, Match(Serves(0.999, 0.999), Format(3, FinalSet.ADVANTAGE), matches=10)):
        with pytest.raises(InputError, match="for ever"):
            method(match)


def test_prices_and_a_push():
    match = Match(Serves(0.65, 0.62))
    half, whole, other, next_half = match.prices(
        read_offers("A -3.5 @ 2.9; A -3 @ 2; B +3; A -2.5")
    )
    assert half.edge.value == near(0.3876421910406282 * 2.9 - 1)
    assert (half.flagged, half.stake) == (True, near(half.edge.value / 1.9))
    assert (whole.win.value, whole.push.value) == near(
        (half.win.value, next_half.win.value - half.win.value)
    )
    assert whole.win.value + whole.push.value + other.win.value == near(1)
    fair = match.prices([whole.offer._replace(odds=whole.fair_odds)])[0]
    assert (fair.edge.value, fair.stake, fair.flagged) == (near(0), near(0), False)


def test_a_simulated_edge_near_the_threshold_is_run_again_and_marked():
    match = Match(Serves(0.65, 0.62, (0.1, 0.1)))
    odds = 1.08 / match.simulated(10_000).win().value
    close, far = match.prices(read_offers(f"A @ {odds:.3f}; A @ 3"))
    assert (close.trials, close.too_close, far.trials, far.too_close) == (10_000, True, 3000, False)


@pytest.mark.parametrize(
    ("score", "cause"),
    [
        (("2-0",), "match is over"),
        (("6-5",), "not the score of a finished set"),
        (("7-7",), "not the score of a finished set"),
        (("7-3",), "not the score of a finished set"),
        (("", "6-4"), "set is over"),
        (("", "7-6"), "set is over"),
        (("", "1-1", "20-15"), "not a score"),
        (("", "1-1", "AD-15"), "game is over"),
        (("", "1-1", "AD-AD"), "not a score"),
        (("", "6-6", "7-5"), "game is over"),
        (("", "", "", "C"), "not one of"),
    ],
)
def test_an_impossible_score_is_named(score, cause):
    with pytest.raises(InputError, match=cause):
        read_score(Format(), *score)


def test_scores_and_bets_as_people_say_them():
    calls = [
        read_score(Format(), "6/4", "", text).points
        for text in ("deuce", "15-all", "40-А", "Adv-40")
    ]
    assert calls == [(3, 3), (1, 1), (3, 4), (4, 3)]
    assert read_offers("Ф2(3,5); фора A - 2,5; тотал больше 22,5") == read_offers(
        "B +3.5; -2.5; over 22.5"
    )


@pytest.mark.parametrize(
    "text",
    ["A 1.5", "A 2", "A -1.85", "over 1.9", "over", "22.5", "A -2.25", "over -3", "C", "@ 2"],
)
def test_a_doubtful_bet_is_refused(text):
    with pytest.raises(InputError, match="not a bet"):
        read_offers(text)


@pytest.mark.parametrize("bet", ["over 22.5", "under 20", "A -2.5", "B +0"])
def test_a_bet_on_games_needs_the_games_of_the_finished_sets(bet):
    with pytest.raises(InputError, match="depends on the games of the finished sets"):
        Match(SERVES, score=read_score(Format(), "0-1")).prices(read_offers(bet))


def test_a_total_counts_the_games_of_the_finished_sets():
    rest = Match(SERVES, score=read_score(Format(), "0-1")).exact().total
    (price,) = Match(SERVES, score=read_score(Format(), "4-6")).prices(read_offers("over 22.5"))
    assert price.win.value == near(rest.over(12.5).value)


@pytest.mark.parametrize(
    ("meant", "texts"),
    [
        ("over 22.5 @ 1.9", "Б 22,5 @ 1.9|ТБ(22,5) @ 1,9|Тотал Б 22.5 за 1,9|б22,5 кф 1,9"),
        ("over 22", "Тотал (22) больше|22 Б|Б (22)|total over 22|Тотал 22 бол"),
        ("under 22.5", "М 22,5|ТМ 22,5|ТМ(22.5)|Тотал М (22,5)|M 22,5|22,5 меньше"),
        ("A -3.5 @ 1.9", "Фора 1 (-3.5) @ 1.9|Фора1 −3,5 @ 1,9|Ф 1 ( -3,5 ) по 1,9|фора -3,5@1.9"),
        ("B +3.5", "Ф2(+3,5)|Фора 2 (3,5)|Б +3,5|Б + 3,5|ФОРА Б +3.5"),
        ("B +0", "Ф2(0)|Фора 2 0|Б 0"),
        ("A @ 1.5", "П1 @ 1.5|Победа 1 @ 1,5|п 1 за 1,5"),
        ("A @ 1.85", "A 1.85|П1 1,85|П1 - 1,85|W1 (1.85)|Player A: 1.85|Игрок А коэф. 1,85"),
        ("A @ 1.5", "П1 1,50|A odds 1.5"),
        ("A -3.5 @ 1.5", "Ф1(-3,5) 1,5|A -3.5 1.5|A (-3.5) (1.50)|A - 3.5 - 1.5"),
        ("over 22.5 @ 1.9", "ТБ 22,5 1,9|over 22.5 games 1.90|ТБ(22,5) - 1,9"),
        ("B", "П2|Б|Победа 2"),
    ],
)
def test_bets_as_russian_bookmakers_write_them(meant, texts):
    for text in texts.split("|"):
        assert read_offers(text) == read_offers(meant), text


@pytest.mark.parametrize(
    "text",
    [
        *("Б 3,5", "Б 1,0", "B 22.5", "тотал Б", "тотал -3,5", "Ф1", "Фора 2", "фора 2,5"),
        *("Фора 1,5", "Ф13,5", "фора больше 22", "Б 22,5 М", "ИТБ1 12,5", "П1 1,5", "М"),
    ],
)
def test_a_russian_bet_is_never_read_as_another(text):
    with pytest.raises(InputError, match="not a bet"):
        read_offers(text)


def test_only_a_tiebreaks_points_may_stand_in_brackets():
    rules = Format(5)
    assert read_score(rules, "7-6(5) 6:7 (8:10)") == read_score(rules, "7-6 6-7")
    for sets in ("1-0 (6-4, 3-2)", "6-4 (3-2)", "(6-4)"):
        with pytest.raises(InputError, match="not a score"):
            read_score(rules, sets)


@pytest.mark.parametrize(
    "bet",
    ["over 2.5 @ 2.2", "ТМ 9,5", "Aldren -1.5 sets @ 2.5", "Ф1 (-1,5) по сетам", "Aldren 2:0 @ 3"],
)
def test_a_bet_on_sets_is_not_taken_for_one_on_games(bet):
    with pytest.raises(InputError, match="a bet on sets"):
        read_offers(bet, ["Petra Aldren", "Tilde Borsk"])


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_bet_can_be_typed_as_it_is_shown(language):
    names = "Petra Aldren", "Tilde Borsk"
    for offer in read_offers("A -1.5; B +3; over 22.5; under 20"):
        assert read_offers(TennisWords(language).bet(offer.bet, names), names) == [offer]
