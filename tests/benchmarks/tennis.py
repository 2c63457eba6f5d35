"""Tennis: a match beside a plain loop over its points, and the time that files take."""

import random
import sys
from datetime import date, timedelta
from statistics import median

from cardprob.tennis import Format, Match, Serves, price_fixtures, rate
from tests.benchmarks.questions import timed
from tests.tennis.plain import play
from tests.tennis.test_sources import PLAYERS, public_file, season, serve_file
from tests.tennis.workbooks import workbook


def matches(best_of):
    """Each repeat has new chances, so that nothing comes from a cache of results."""
    times = {"loop": [], "exact": [], "simulated": []}
    for n in range(9):
        match, draw = Match(Serves(0.65 + n / 1000, 0.62), Format(best_of)), random.Random(n).random
        times["loop"].append(
            timed(
                lambda m=match, d=draw: [play(m.serves.a, 0.62, d, best_of) for _ in range(3000)]
            )[0]
        )
        times["exact"].append(timed(match.exact)[0])
        times["simulated"].append(timed(match.simulated)[0])
    loop, exact, simulated = map(median, times.values())
    print(f"Best of {best_of}: a loop of 3,000 matches {loop:.0f} ms")
    print(f"  exact {exact:.2f} ms, {loop / exact:.0f} times faster")
    print(f"  simulated {simulated:.2f} ms, {loop / simulated:.0f} times faster")


def rating(size):
    rng, rows = random.Random(0), ["date,winner,loser,w_served,w_won,l_served,l_won"]
    for n in range(size):
        a, b = rng.sample(range(n // 100, n // 100 + 500), 2)
        day = date(1900, 1, 1) + timedelta(days=n // 10)
        rows.append(f"{day},P{a},P{b},80,{rng.randint(45, 60)},80,{rng.randint(40, 55)}")
    spent = timed(rate("\n".join(rows).encode()).result)[0]
    print(f"Rating {size:,} matches: {spent / 1000:.1f} s, {1000 * spent / size:.0f} µs each")


def files():
    played = season(weeks=1000)
    serves, odds = serve_file(played), public_file(played)
    plain, found = timed(rate(serves).result)
    print(f"Rating {len(played):,} matches with serve figures: {plain:.0f} ms")
    others = {"results with odds": odds, "both, joined": [serves, odds]}
    if sys.platform != "emscripten":
        others["results with odds, as a workbook"] = workbook(odds)
    for name, file in others.items():
        print(f"  {name}: {timed(rate(file).result)[0] / plain:.1f} times as long")
    rng, header = random.Random(0), "player_a,player_b,surface,odds\n"
    rows = "".join("{},{},clay,2\n".format(*rng.sample([*PLAYERS], 2)) for _ in range(1000))
    spent = timed(lambda: price_fixtures(header + rows, found.ratings).result())[0]
    print(f"Forecasting 1,000 fixtures: {spent:.0f} ms")


if __name__ == "__main__":
    print(f"On {sys.platform}")
    matches(3)
    matches(5)
    files()
    for size in (50_000, 200_000, 800_000)[: 2 if sys.platform == "emscripten" else 3]:
        rating(size)
