"""Decimal, American and fractional odds, in every place that takes them."""

import re
from fractions import Fraction

import pytest

from cardprob.core.errors import InputError
from cardprob.core.numbers import read_odds, read_payout
from cardprob.tennis import price_fixtures, rate, read_offers
from cardprob.wording.tennis.files import TennisWords
from tests.tennis import tour
from tests.tennis.test_ratings import CLEAN

# As in any bookmaker's table of conversions.
SPELLINGS = {
    2.5: ("2.5", "2,50", "+150", "+ 150", "'+150", "+150.00", "3/2", "6 / 4"),
    1.5: ("1.5", "-200", "−200", "–200", "1/2"),
    21 / 11: ("-110", "10/11"),
    2: ("2", "+100", "-100", "1/1", "evens", "EVS"),
    13: ("13", "+1200", "+1,200", "12/1"),
    13 / 12: ("-1200", "-1,200", "1/12"),
    1.875: ("1.875", "1,875", "7/8"),
    151: ("150/1", "+15000"),
}


def fixtures(*rows):
    lines = (f"X;Y;65;62;{row}" for row in rows)
    header = "player_a;player_b;point_a;point_b;bet;odds"
    return price_fixtures("\n".join([header, *lines])).result()


def odds_of(found):
    return [row.price.offer.odds for row in found.rows]


@pytest.mark.parametrize(("odds", "texts"), SPELLINGS.items())
def test_every_spelling_gives_the_same_odds_in_a_bet_and_in_a_column(odds, texts):
    for text in texts:
        bet = f"B +2.5 @ {text.removeprefix(chr(39))}"
        found = read_offers(bet)[0].odds, *odds_of(fixtures(f"{bet};", f"B;{text}"))
        assert found == pytest.approx([odds] * 3), text


def test_an_outsider_at_plus_150_is_no_value():
    (row,) = fixtures("B;+150").rows
    assert row.price.edge.value == pytest.approx((1 - 0.646591161959205) * 2.5 - 1)
    assert (row.price.stake, row.price.flagged) == (0, False)


def test_american_odds_without_an_at_sign_are_no_handicap():
    assert read_offers(
        "A +150; B -200; A -2.5 +150; over 22.5 (-200); Ф2(+3,5) +150"
    ) == read_offers("A @ 2.5; B @ 1.5; A -2.5 @ 2.5; over 22.5 @ 1.5; B +3.5 @ 2.5")
    for text in ("+150", "over +150", "A -2 1/2"):
        with pytest.raises(InputError, match="not a bet"):
            read_offers(text)


@pytest.mark.parametrize(
    "text",
    ["+2.5", "-50", "+", "+-150", "5/0", "0/5", "1.5/2.5", "1½", "5-2", "02.май", "5/2/2024"],
)
def test_what_is_not_odds_is_refused(text):
    with pytest.raises(InputError, match="cannot be read as odds"):
        read_odds(text)


def test_a_payout_is_the_odds_less_the_stake():
    assert [*map(read_payout, ("150", "+150", "-200", "5/2"))] == [150, 1.5, 0.5, 2.5]


def test_a_plus_that_a_spreadsheet_took_off_is_put_back_or_asked_for():
    assert odds_of(fixtures("B;150", "A;-200", "B;400,00", "B;1,200", "A;")) == [
        2.5,
        1.5,
        5,
        13,
        None,
    ]
    for rows in (["B;150"], ["B;150.0"], ["B @ 150;"], ["B;150", "A;-200", "A;1,5"]):
        with pytest.raises(InputError, match=r"Row 2: .*Write \+150.* or 149/1"):
            fixtures(*rows)


def test_odds_given_twice_must_agree():
    assert odds_of(fixtures("A @ 1.5;-200", "A @ 1.56;-180")) == pytest.approx([1.5, 14 / 9])
    for row in ("A @ 1.5;2.5", "A -200;2.5", "A @ 2.5 @ 1.5;", "A +150 @ 1.5;"):
        with pytest.raises(InputError, match=r"Row 2: .*given twice, as 1\.5 and as 2\.5"):
            fixtures(row)


def american(odds, plus):
    return f"{plus}{100 * (odds - 1):.0f}" if odds >= 2 else f"{-100 / (odds - 1):.9f}"


@pytest.mark.parametrize(
    "spell",
    [
        lambda text: american(float(text), "+"),
        lambda text: "{}/{}".format(*(Fraction(text) - 1).as_integer_ratio()),
    ],
    ids=["American", "fractional"],
)
def test_results_give_the_same_replay_however_their_odds_are_written(spell):
    respelt = re.sub(r"\d+\.\d\d", lambda found: spell(found[0]), tour.results(blunder=1))
    ours, theirs = rate(respelt).result().ratings, tour.rated(blunder=1)
    assert ours.forecaster.caution == pytest.approx(theirs.forecaster.caution)
    assert ours.replay.flagged.bets == theirs.replay.flagged.bets
    assert ours.replay.flagged.returned.value == pytest.approx(theirs.replay.flagged.returned.value)


def replayed(columns, *cells):
    """The last match has these cells, in one row for each."""
    header, *earlier, last = CLEAN.split()
    rows = f"{header},{columns}", *earlier, *(f"{last},{each}" for each in cells)
    return rate("\n".join(rows)).result()


def test_in_results_the_other_side_tells_what_a_bare_number_is():
    for bare, clean in ("150,-200", "2.5,1.5"), ("101,1.002", "100/1,1/500"):
        ours, theirs = (replayed("w_odds,l_odds", cells).ratings.replay for cells in (bare, clean))
        assert ours.matches == 1
        assert ours == theirs


@pytest.mark.parametrize(
    ("columns", "same", "different", "row"),
    [
        ("w_odds,l_odds,winner_odds", ["2.5,1.5,+150"], ["2.5,1.5,2.6"], 4),
        ("w_odds,l_odds,l_odds", ["2.5,1.5,"], ["2.5,1.5,1.6"], 4),
        ("w_odds,l_odds", ["2.5,1.5", "3/2,1/2"], ["2.5,1.5", "2.6,1.5"], 5),
    ],
)
def test_a_result_with_two_different_odds_counts_without_them(columns, same, different, row):
    assert replayed(columns, *same).ratings.replay.matches == 1
    found = replayed(columns, *different)
    assert (found.matches, found.ratings.replay) == (3, None)
    assert f"differently were not used: 1 (rows {row})" in TennisWords("en").left_out(found)[-1]
