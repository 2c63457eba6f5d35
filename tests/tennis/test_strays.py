import random
from datetime import date

import numpy as np
import pytest

from cardprob.tennis import rate
from cardprob.tennis.files.strays import stray_places
from cardprob.wording.tennis.files import TennisWords
from tests.tennis import tour


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "year"),
    [
        (700, "2102"),
        (700, "2002"),
        (700, "2021"),
        (0, "2021"),
        (-1, "2022"),
        (1700, "2022"),
        (0, "2019"),
    ],
)
def test_a_mistyped_year_is_named_and_changes_no_rating(place, year):
    header, *rows = tour.results().split()
    place %= len(rows)
    before, typo, after = rows[:place], year + rows[place][4:], rows[place + 1 :]
    found, without = (
        rate("\n".join([header, *before, *row, *after])).result() for row in ([typo], [])
    )
    assert (found.skipped, found.repeated, found.dates) == ([place + 2], 0, without.dates)
    ours, theirs = ([each.player for each in one.ratings.players] for one in (found, without))
    assert np.ravel(ours) == pytest.approx(np.ravel(theirs))
    for language, row in ("en", "Row"), ("ru", "Строка"):
        said = (words := TennisWords(language)).left_out(found)[1]
        assert said.startswith(f"{row} {words.number(place + 2)}: ")
        assert typo[:10] in said


def weekly(first, weeks):
    return [date(*first).toordinal() + 7 * week for week in range(weeks) for _ in range(20)]


def test_a_whole_draw_in_the_wrong_year_is_found_in_any_order():
    days = [*weekly((2020, 1, 6), 150), *weekly((2032, 5, 3), 1)]
    random.Random(0).shuffle(days)
    assert [days[n] for n in stray_places(days)] == weekly((2032, 5, 3), 1)


@pytest.mark.parametrize(
    "days",
    [
        [*weekly((2023, 5, 1), 18), date(2024, 5, 6).toordinal()],  # A new summer begins.
        [*weekly((2019, 1, 7), 40), *weekly((2023, 1, 2), 5)],  # Seasons are missing.
        [date(year, 7, 1).toordinal() for year in range(2010, 2025)],  # One match a year.
    ],
)
def test_a_real_break_is_no_mistake(days):
    assert stray_places(days) == stray_places(days[::-1]) == []


def test_a_wrong_year_inside_the_files_dates_is_found_unless_the_rows_are_in_no_order():
    seasons = [weekly((year, 1, 6), 45) for year in (2022, 2020, 2021)]
    days = [day for season in seasons for day in season]
    assert stray_places(days) == []
    days[1000:1003] = [day + 366 for day in days[1000:1003]]
    assert stray_places(days) == stray_places([-day for day in days]) == [1000, 1001, 1002]
    for seed in range(20):
        random.Random(seed).shuffle(days)
        assert stray_places(days) == stray_places(days[:30]) == []
