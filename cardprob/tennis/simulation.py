"""Many matches at once, a game at a time.

The scores that a match can pass through are numbered once for its format. A step is then a look-up
of each match's chance, a random number, and a look-up of its next score.
"""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardprob.core.errors import InputError
from cardprob.tennis.chain import Serves, game
from cardprob.tennis.chance import logistic
from cardprob.tennis.exact import START, USUAL_FORMAT
from cardprob.tennis.outlook import Array, Outlook, Spread
from cardprob.tennis.rules import (
    MOST_GAMES,
    SET,
    A,
    B,
    FinalSet,
    Format,
    Pair,
    Score,
    endless_match,
    is_over,
    played_to,
    won_by,
)

USUAL_MATCHES, MOST_MATCHES, MOST_MOMENTUM = 3000, 200_000, 0.2


class _Game(NamedTuple):
    """All that A's chance of a game depends on."""

    target: int
    server: int
    points: Pair
    last_winner: int | None


class _State(NamedTuple):
    sets: Pair
    games: Pair
    game: _Game | None  # None once the match is over.


class _ScoreGraph(NamedTuple):
    """Every score that a match can reach, and which follows which. It is never changed."""

    states: list[_State]  # The first are those that a match may start from.
    games: list[_Game]
    game_of: Array  # For each state, its index in `games` plus 1; 0 once the match is over.
    following: Array  # The next state: at 2 × state if B wins the game, one further if A does.


def check_limits(matches: int, momentum: float) -> None:
    if not (1 <= matches <= MOST_MATCHES and abs(momentum) <= MOST_MOMENTUM):
        raise InputError("Simulate 1 to {n} matches, with a momentum of up to 20%.", n=MOST_MATCHES)


@lru_cache(maxsize=32)
def simulate(
    serves: Serves,
    rules: Format = USUAL_FORMAT,
    score: Score = START,
    *,
    matches: int = USUAL_MATCHES,
    momentum: float = 0,
    seed: int = 0,
) -> Outlook:
    """Each match draws its chances of a point, using their deviations.

    `momentum` is added to every point's chance for whoever won the last game.
    """
    score.check(rules)
    check_limits(matches, momentum)
    rng, graph = (
        np.random.default_rng(seed),
        _score_graph(rules, score, with_momentum=bool(momentum)),
    )
    chances = _chances(graph.games, serves, rules, momentum, rng, matches)
    own_column = np.arange(matches) if chances.shape[1] > 1 else 0
    rows, may_be_endless = graph.game_of * chances.shape[1], np.isnan(chances).any()

    states = rng.integers(len(score.openers(rules)), size=matches, dtype=np.int32).astype(np.intp)
    won, played = np.zeros(matches, dtype=np.int16), np.zeros(matches, dtype=np.int16)
    for _ in range(MOST_GAMES):
        row = rows.take(states)
        if not (playing := row > 0).any():
            break
        chance = chances.take(row + own_column)
        if may_be_endless and np.isnan(chance).any():
            raise endless_match()
        wins = rng.random(matches) < chance
        won += wins
        played += playing
        states = graph.following.take(states + states + wins)
    else:
        raise endless_match()
    counts = np.bincount(states)
    return Outlook(
        {graph.states[n].sets: float(counts[n] / matches) for n in np.flatnonzero(counts)},
        _spread(2 * won - played, sum(each[A] - each[B] for each in (score.earlier, score.games))),
        _spread(played, sum(score.earlier) + sum(score.games)),
    )


def _chances(
    games: list[_Game],
    serves: Serves,
    rules: Format,
    momentum: float,
    rng: np.random.Generator,
    matches: int,
) -> Array:
    """A row for each game; a column for each match, or one for all. An endless tiebreak is NaN."""
    points = [serves.a, serves.b]
    for n, doubt in enumerate(serves.doubts):
        if doubt and 0 < points[n] < 1:
            points[n] = logistic(
                np.log(points[n] / (1 - points[n])) + doubt * rng.standard_normal(matches)
            )
    chances = np.zeros((len(games) + 1, matches if any(serves.doubts) else 1))
    chances[1:] = np.nan
    for row, (target, server, score, last_winner) in enumerate(games, start=1):
        a, b = points
        if last_winner is not None:
            shift = -momentum if last_winner else momentum
            a, b = np.clip(a + shift, 0, 1), np.clip(b - shift, 0, 1)
        with suppress(InputError):
            chances[row] = game(a, b, target, server, score, no_ad=rules.no_ad)
    return chances


@lru_cache(maxsize=16)
def _score_graph(rules: Format, score: Score, *, with_momentum: bool) -> _ScoreGraph:
    target = played_to(score.games, rules.ending(score.sets))
    states = [
        _State(score.sets, score.games, _Game(target, n, score.points, None))
        for n in score.openers(rules)
    ]
    numbers, following = {state: n for n, state in enumerate(states)}, []
    for state in states:  # It grows as new ones are met.
        for winner in (B, A):
            after = _after(state, winner, rules, with_momentum=with_momentum)
            if numbers.setdefault(after, len(states)) == len(states):
                states.append(after)
            following.append(numbers[after])
    games = [*dict.fromkeys(state.game for state in states if state.game)]
    game_of = [games.index(state.game) + 1 if state.game else 0 for state in states]
    return _ScoreGraph(states, games, np.array(game_of, np.intp), np.array(following, np.intp))


def _after(state: _State, winner: int, rules: Format, *, with_momentum: bool) -> _State:
    if not state.game:
        return state
    sets, games = state.sets, won_by(winner, state.games)
    if is_over(games, ending := rules.ending(sets)):
        sets, games = won_by(winner, sets), (0, 0)
    elif ending is FinalSet.ADVANTAGE and games[A] == games[B] > SET:
        games = SET, SET
    if rules.sets_to_win in sets:
        return _State(sets, games, None)
    target = played_to(games, rules.ending(sets))
    return _State(
        sets, games, _Game(target, 1 - state.game.server, (0, 0), winner if with_momentum else None)
    )


def _spread(values: Array, before: int) -> Spread:
    least = int(values.min())
    return Spread(before + least, np.bincount(values - least) / len(values), len(values))
