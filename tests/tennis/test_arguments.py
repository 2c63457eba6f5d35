"""Nonsense given to a public name is refused at once, with its cause."""

import pickle
from math import inf, nan
from pathlib import Path

import numpy as np
import pytest

from cardprob import InputError
from cardprob import tennis as t
from tests.tennis.test_ratings import CLEAN, EXPORTED

SERVES, PLAYER, RATING = t.Serves(0.65, 0.62), t.Player(1500, 1500), t.Rating(1500, 200, 0.06)
MATCH, FIXTURE = t.Match(SERVES), "player_a,player_b,point_a,point_b\nX,Y,65,62"

NONSENSE = [
    *[("hold", (p,), {}, "point must be from 0 to 1") for p in (65, 1.2, -0.1)],
    ("hold", (np.array([[0.5, 65], [0.6, 0.7]]),), {}, "point must be from 0 to 1"),
    ("hold", (np.array([0.5, nan, 0.6]),), {}, "finite"),
    ("hold", (nan,), {}, "finite"),
    ("hold", ("65%",), {}, "of type str"),
    ("hold", (0.6, (30, 15)), {}, "game is over"),
    ("hold", (0.6, (4, 3)), {"no_ad": True}, "game is over"),
    ("hold", (0.6, (-1, 0)), {}, "score must be at least 0"),
    ("hold", (0.6,), {"no_ad": "no"}, "no_ad takes bool"),
    ("Serves", (65, 62), {}, "a must be from 0 to 1"),
    ("Serves", (0.6, 0.6, (nan, 0)), {}, "finite"),
    ("Serves", (0.6, 0.6, (-1, 0)), {}, "doubts must be at least 0"),
    ("Player", (nan, 1500), {}, "serve must be a finite"),
    ("Player", (1500, "1500"), {}, "returning takes"),
    ("Player", (1500, 1500, -30), {}, "deviation cannot be negative"),
    ("Rating", (inf, 200, 0.06), {}, "finite"),
    ("Rating", (1500, -200, 0.06), {}, "deviation cannot be negative"),
    ("Rating", (1500, 200, -0.06), {}, "volatility cannot be negative"),
    ("Format", (4,), {}, "best of 3 or of 5"),
    ("Format", (3, "long"), {}, "In final_set"),
    ("Format", (), {"no_ad": "no"}, "no_ad takes bool"),
    ("Match", ((0.65, 0.62),), {}, "serves takes tennis.Serves"),
    ("Match", (SERVES, 5), {}, "rules takes"),
    ("Match", (SERVES,), {"score": "6-4"}, "score takes"),
    ("Match", (SERVES,), {"score": t.read_score(t.Format(5), "2-0")}, "match is over"),
    ("Match", (SERVES,), {"momentum": 5}, "momentum of up to"),
    ("Match", (SERVES,), {"matches": 0}, "Simulate 1 to"),
    ("Match", (SERVES,), {"seed": -1}, "seed must be at least 0"),
    ("glicko2", (RATING._replace(rating=nan), []), {}, "finite"),
    ("glicko2", (RATING, [(nan, 30, 1)]), {}, "finite"),
    ("glicko2", (RATING, [(1400, -30, 1)]), {}, "at least 0"),
    ("glicko2", (RATING, [(1400, 30, 2)]), {}, "a score from 0 to 1"),
    ("glicko2", (RATING, [(1400, 30)] * 3), {}, "3 values together"),
    ("glicko2", (RATING, [(1400, 1e200, 1)]), {}, "go up to"),
    ("glicko2", (RATING, [(1400, 30, 1)]), {"tau": 1e-20}, "tau must be from"),
    ("rate", (Path("results.csv"),), {}, "file takes"),
    ("rate", (CLEAN,), {"day_first": "month"}, "day_first takes"),
    ("price_fixtures", (FIXTURE, EXPORTED), {}, "ratings takes"),
    ("price_fixtures", (FIXTURE,), {"threshold": nan}, "finite"),
    ("price_fixtures", (FIXTURE,), {"offset": "100"}, "offset takes"),
    ("read_offers", (7,), {}, "text is needed"),
    ("read_ratings", (None,), {}, "file takes"),
    ("read_score", ("6-4",), {}, "rules takes"),
    ("read_score", (t.Format(), (1, 0)), {}, "sets takes"),
]


@pytest.mark.parametrize(("name", "arguments", "options", "cause"), NONSENSE)
def test_nonsense_is_refused(name, arguments, options, cause):
    with pytest.raises(InputError, match=cause):
        getattr(t, name)(*arguments, **options)


def test_every_public_name_is_tried():
    assert set(t.__all__) - {case[0] for case in NONSENSE} == {"FinalSet"}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: t.Serves.from_holds(83, 78), "a must be from 0 to 1"),
        (lambda: t.Serves.from_ratings(1600, 1500), "a takes"),
        (lambda: t.Serves.from_ratings(PLAYER, PLAYER, offset=nan), "offset must be a finite"),
        (lambda: t.Serves.from_ratings(PLAYER, PLAYER, k=0), "above 0"),
        (lambda: MATCH.prices("over 22.5"), "offers takes"),
        (lambda: MATCH.prices([(("over", None), 2)]), "not one of"),
        (lambda: MATCH.prices([], threshold=nan), "finite"),
        (lambda: MATCH.simulated(2.5), "whole number"),
        (lambda: MATCH.exact().win(2), "player must be from 0 to 1"),
        (lambda: MATCH.exact().total.over(nan), "finite"),
        (lambda: t.read_ratings(EXPORTED).serves(1, 2), "a takes str"),
    ],
)
def test_methods_refuse_it_too(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_plain_value_counts_as_what_it_stands_for():
    assert t.hold(np.array([0, 0.5, 1])).tolist() == [0, 0.5, 1]
    assert t.hold(np.float32(0.5), [3, 3]) == 0.5
    assert t.Format(np.int64(5), "advantage").final_set is t.FinalSet.ADVANTAGE
    assert t.glicko2(RATING, np.array([[1400, 30, 1]])) == t.glicko2(RATING, [(1400, 30, 1)])
    assert t.rate(bytearray(CLEAN.encode())).result().matches == 3


def test_players_and_ratings_are_still_tuples():
    assert pickle.loads(pickle.dumps(PLAYER)) == (1500, 1500, 0, 0)
    assert repr(RATING._replace(rating=1)) == "Rating(rating=1, deviation=200, volatility=0.06)"
