"""Tennis forecasts on real seasons, beside plain Elo and the bookmaker.

    python -m tests.benchmarks.seasons RESULTS.csv FIRST_YEAR LAST_YEAR

The results need serve figures, scores and odds. Each match is forecast from before its week, with
the weights that were fitted before its year.
"""

import sys
from dataclasses import replace
from datetime import date
from itertools import pairwise
from pathlib import Path

import numpy as np

from cardprob.tennis import Format
from cardprob.tennis.averaged import averaged_odds
from cardprob.tennis.chance import logistic
from cardprob.tennis.files.joining import join
from cardprob.tennis.files.source import read_source
from cardprob.tennis.ratings.fitting import fitted_before, forecasts, play_through
from cardprob.tennis.ratings.trial import fair_chances, plain_elo
from cardprob.tennis.rules import Score

TOTAL, HANDICAP = 22.5, 3.5


def finish(steps):
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def without(history, *columns):
    return replace(history, **{name: 0 * getattr(history, name) for name in columns})


def lines(constants, matches, before):
    """The chances of the total, and of the favourite with the handicap against him."""
    gaps = constants.gaps(before.traits)[0]
    levels = constants.logits(matches, before).mean(axis=1)
    doubts = np.sqrt((constants.slope * before.doubt) ** 2 / 2 + constants.form**2)
    for gap, level, doubt in zip(gaps.tolist(), levels.tolist(), doubts.tolist(), strict=True):
        points = [float(logistic(level + side * abs(gap) / 2)) for side in (1, -1)]
        (outlook,) = averaged_odds([points], (doubt, doubt), Format(), Score(server=None))
        yield outlook.total.over(TOTAL).value, outlook.margin.over(HANDICAP).value


def report(label, known, names, truth, years):
    """`known` is what the ratings may use of the `truth`."""
    before, *_ = finish(play_through(known, names, years[0][0]))
    chances, foretold, happened = [], [], []
    for start, rows in years:
        constants = fitted_before(known, before, start)
        chances += [*forecasts(constants, known[rows], before.of(rows)).chances[:, 0]]
        rows = rows[(truth.best_of[rows] == 3) & truth.games[rows].any(axis=1)]
        foretold += lines(constants, known[rows], before.of(rows))
        games, side = truth.games[rows], np.sign(constants.gaps(before.traits[rows])[0])
        happened += zip(games.sum(axis=1) > TOTAL, side * (games @ [1, -1]) > HANDICAP, strict=True)
    bets = zip(("over", "handicap"), np.transpose(foretold), np.transpose(happened), strict=True)
    rates = (
        f"{bet} {ours.mean():.1%}, was {was.mean():.1%} ± {margin(was - ours):.1%}"
        for bet, ours, was in bets
    )
    print(brier(label, np.array(chances), truth, years), *rates, sep="; ")


def brier(label, chances, truth, years):
    odds = truth.odds[np.concatenate([rows for _, rows in years])]
    errors = (1 - chances) ** 2
    behind = errors - (1 - fair_chances(odds)) ** 2
    return f"{label:22}{errors.mean():.4f}, behind by {behind.mean():.4f} ± {margin(behind):.4f}"


def margin(figures):
    return 1.96 * figures.std() / len(figures) ** 0.5


def main(path, first, last):
    source = finish(read_source(Path(path).read_bytes(), None, ""))
    history, names, _ = finish(join([source]))
    # A season may begin in the last days of December.
    eves = [date(year - 1, 12, 20).toordinal() for year in range(int(first), int(last) + 2)]
    starts = np.searchsorted(history.days, eves)
    history = history[: starts[-1]]
    tried = history.finished & (history.odds[:, 0] > 0)
    years = [(start, start + np.flatnonzero(tried[start:end])) for start, end in pairwise(starts)]
    rows = np.concatenate([rows for _, rows in years])
    print(f"{len(rows):,} matches")
    print(brier("The bookmaker", fair_chances(history.odds[rows]), history, years))
    for label, columns in {
        "With everything": (),
        "No serve figures": ("served", "won"),
        "No odds": ("odds",),
        "Neither": ("served", "won", "odds"),
    }.items():
        report(label, without(history, *columns), names, history, years)
    print(brier("Plain Elo", finish(plain_elo(history))[rows], history, years))


if __name__ == "__main__":
    main(*sys.argv[1:])
