"""Tennis forecasts on real seasons, a month ahead, by way of saved ratings and a file of fixtures.

    python -m tests.benchmarks.seasons RESULTS.csv FIRST_YEAR

The results are in the tour's form, with `surface` and `score`.
"""

import csv
import io
import re
import sys
from collections import Counter, defaultdict
from itertools import groupby
from pathlib import Path

import numpy as np

from cardprob.tennis import price_fixtures, rate, read_ratings
from cardprob.wording.spreadsheet import as_csv
from cardprob.wording.tennis.files import TennisWords

LINES = {"3": ("over 20.5", "over 22.5", "over 24.5"), "5": ("over 34.5", "over 38.5")}
HANDICAPS = ("-5.5", "-3.5", "+3.5")


def as_text(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, [*rows[0]])
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


class Elo:
    def __init__(self):
        self.ratings, self.played = defaultdict(float), Counter()

    def chance(self, a, b):
        return 1 / (1 + 10 ** ((self.ratings[b] - self.ratings[a]) / 400))

    def play(self, winner, loser):
        surprise = 1 - self.chance(winner, loser)
        for name, sign in (winner, 1), (loser, -1):
            self.ratings[name] += sign * surprise * 250 / (self.played[name] + 5) ** 0.4
            self.played[name] += 1


def bets(match):
    """The winner is A. Each bet comes with whether it was won."""
    games = np.array(re.findall(r"(\d+)-(\d+)", match["score"]), int).sum(axis=0)
    yield "A", True
    for line in LINES[match["best_of"]]:
        yield line, games.sum() > float(line.split()[1])
    for line in HANDICAPS:
        yield f"A {line}", games[0] - games[1] + float(line) > 0
        yield f"B {line}", games[1] - games[0] + float(line) > 0


def forecasts(earlier, month, elo):
    """For each bet: the group that it is counted in, its forecast, and its result."""
    words = TennisWords("en")
    saved = as_csv([words.exported(rate(as_text(earlier)).result().ratings)], words)
    asked = [(match, *bet) for match in month for bet in bets(match)]
    fixtures = [
        {"player_a": m["winner_name"], "player_b": m["loser_name"], "bet": bet}
        | {name: m[name] for name in ("surface", "best_of")}
        for m, bet, _ in asked
    ]
    priced = price_fixtures(as_text(fixtures), read_ratings(saved)).result().rows
    for (match, bet, won), (fixture, price) in zip(asked, priced, strict=True):
        chance, played = price.win.value, [elo.played[name] for name in fixture.names]
        if bet == "A":
            winner = chance
            yield "Ours", chance, won
            yield "Elo", elo.chance(*fixture.names), won
            yield from (("By results", price.others[0], won), ("By columns", price.others[1], won))
            for group, most in ("No earlier match", 0), ("Under 10 matches", 9):
                if min(played) <= most < max(played):
                    is_a = played[0] <= most
                    yield group, chance if is_a else 1 - chance, is_a
        elif bet.startswith("over"):
            yield f"Best of {match['best_of']}, {bet}", chance, won
        elif bet.startswith("A") == (winner > 0.5):
            yield f"The favourite {bet[2:]}", chance, won


def main(path, first_year):
    with Path(path).open(encoding="utf-8") as file:
        matches = sorted(csv.DictReader(file), key=lambda match: match["tourney_date"])
    elo, earlier, groups = Elo(), [], defaultdict(list)
    for month, rows in groupby(matches, lambda match: match["tourney_date"][:6]):
        played = [*rows]
        finished = [m for m in played if re.fullmatch(r"[-\d() ]+", m["score"])]
        if month >= first_year and (asked := [m for m in finished if m["w_svpt"]]):
            for group, *pair in forecasts(earlier, asked, elo):
                groups[group].append(pair)
        earlier += played
        for match in finished:
            elo.play(match["winner_name"], match["loser_name"])
    for group, pairs in groups.items():
        forecast, won = np.array(pairs, float).T
        margin = 1.96 * (won - forecast).std() / len(won) ** 0.5
        rates = f"forecast {forecast.mean():.1%}, won {won.mean():.1%} ± {margin:.1%}"
        brier = ((won - forecast) ** 2).mean()
        print(f"{group:24}{len(won):6}  Brier {brier:.4f}  {'' if won.all() else rates}")


if __name__ == "__main__":
    main(*sys.argv[1:])
