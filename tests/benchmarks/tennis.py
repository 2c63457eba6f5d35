"""Tennis: a match beside a plain loop over its points, and the time to rate a long file."""

import random
import sys
from datetime import date, timedelta
from statistics import median

from cardprob.tennis import Format, Match, Serves, rate
from tests.benchmarks.questions import timed
from tests.tennis.plain import play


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


if __name__ == "__main__":
    print(f"On {sys.platform}")
    matches(3)
    matches(5)
    for size in (50_000, 200_000, 800_000)[: 2 if sys.platform == "emscripten" else 3]:
        rating(size)
