"""Teaches the all-pass policy by self-play, and writes its weights into the package."""

from argparse import ArgumentParser
from collections import deque
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.engine.all_pass import policy
from cardprob.preferans.engine.all_pass.patterns import MOVES, PATTERNS, SHAPES, Options, distinct, options
from cardprob.preferans.all_pass.policy import ONE, TRICK, Network
from cardprob.preferans.engine.all_pass.tables import CARDS, SEATS, Tables
from cardprob.preferans.rules.masks import dealt
from cardprob.preferans.rules.pack import PACK, RANKS, TRICKS
from cardprob.preferans.rules.house import Rules

Floats = NDArray[np.float32]

_RULES = (Rules(), Rules("rostov"), Rules(players=4), Rules(), Rules("rostov"))  # In turn.
_DEALS, _LESSONS_A_ROUND, _KEPT_ROUNDS, _STEPS_A_ROUND = 2000, 8, 60, 24
_INNER, _WIDTH, _TOP_RATE, _DECAY = 48, 32, 6e-3, 0.01
_SLIPS = 0.06  # The share of cards played at random, so that it learns what to do after them.
_SOFTNESS = 0.06  # Tricks. Among cards that are so close it learns to tell which is better.


class Lesson(NamedTuple):
    moves: Options
    costs: Floats  # In tricks, for each move, when the deal was played out after it.


def main() -> None:
    parser = ArgumentParser("python -m training.all_pass", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=1000)
    arguments = parser.parse_args()
    *_, weights = generations(arguments.rounds, np.random.default_rng(arguments.seed))
    file = Path(policy.__file__).with_name(policy.POLICY_FILE)
    np.savez_compressed(file, allow_pickle=False, **weights)
    print(f"Wrote {file.name}: {file.stat().st_size:,} bytes.")


def generations(rounds: int, rng: np.random.Generator) -> Iterator[dict[str, NDArray[np.int16]]]:
    """Policy iteration: each round's deals are played by the network that the last one left."""
    pupil, kept = Pupil(rng), deque[Lesson](maxlen=_KEPT_ROUNDS * _LESSONS_A_ROUND)
    for done in range(rounds):
        kept += _lessons(Network(pupil.wholes()), _RULES[done % len(_RULES)], rng)
        for lesson in rng.integers(len(kept), size=_STEPS_A_ROUND):
            pupil.learn(kept[lesson], _TOP_RATE * min((done + 1) / 3, 1 - done / rounds))
        yield pupil.wholes()


def _lessons(network: Network, rules: Rules, rng: np.random.Generator) -> list[Lesson]:
    """Every move at every turn of some deals is played out."""
    cards = dealt(PACK, [TRICKS] * SEATS + [1, 1], _DEALS, rng)
    tables = Tables.dealt(rules, cards[:SEATS], cards[SEATS:])
    pieces: list[list[Lesson]] = [[] for _ in range(_LESSONS_A_ROUND)]
    while tables.played < CARDS - SEATS:
        sight = tables.sight()
        open_cards, played = distinct(sight), network(sight)
        choosing = np.flatnonzero(open_cards != played)
        moves = options(sight, open_cards, choosing)
        deals = choosing[moves.deals]
        ends = tables.only(deals).after(moves.cards).finished(network)
        tricks = ends.tricks[tables.turn[deals], np.arange(len(deals))]
        lesson = Lesson(moves, (tricks - (tricks == 0)).astype(np.float32))  # None earns a bonus.
        for piece, cut in zip(pieces, _cut(lesson), strict=True):
            piece.append(cut)

        any_move = moves.starts + rng.integers(np.bincount(moves.deals))
        slips = rng.random(len(choosing)) < _SLIPS
        played[choosing[slips]] = moves.cards[any_move[slips]]
        tables = tables.after(played)
    return [_joined(piece) for piece in pieces]


def _cut(lesson: Lesson) -> Iterator[Lesson]:
    (stages, suits, starts, deals, moves, cards), costs = lesson
    edges = np.linspace(0, len(starts), _LESSONS_A_ROUND + 1).astype(np.intp)
    for first, last in pairwise(edges):
        by_deal, by_move = slice(first, last), slice(*np.searchsorted(deals, [first, last]))
        positions = stages[by_deal], suits[by_deal], starts[by_deal] - by_move.start
        options = Options(*positions, deals[by_move] - first, moves[by_move], cards[by_move])
        yield Lesson(options, costs[by_move])


def _joined(lessons: list[Lesson]) -> Lesson:
    renumbered, deals, count = [], 0, 0
    for moves, _ in lessons:
        renumbered.append(moves._replace(deals=moves.deals + deals, starts=moves.starts + count))
        deals, count = deals + len(moves.starts), count + len(moves.deals)
    costs = np.concatenate([lesson.costs for lesson in lessons])
    return Lesson(Options(*map(np.concatenate, zip(*renumbered, strict=True))), costs)


class Pupil:
    """The network in floating point. Patterns come with facts, so that like ones learn together."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._facts = {
            f"{name}{axis}": np.eye(size, dtype=np.float32)
            for name, shape in SHAPES.items()
            for axis, size in enumerate(shape)
        }
        self._facts["suit1"] = _centred([_suit_facts(f"{p:b}"[1:]) for p in range(PATTERNS)])
        self._facts["move2"] = _centred([_move_facts(f"{p:b}"[1:], below) for p, below in MOVES])
        sizes = {name: (facts.shape[1], _INNER) for name, facts in self._facts.items()}
        sizes |= dict.fromkeys(SHAPES, (_INNER, _WIDTH))
        self._weights = {
            n: rng.normal(0, 0.12, size).astype(np.float32) for n, size in sizes.items()
        }
        self._weights["output"] = rng.normal(0, 0.05, _WIDTH).astype(np.float32)
        self._means = {name: np.zeros_like(array) for name, array in self._weights.items()}
        self._squares = {name: np.zeros_like(array) for name, array in self._weights.items()}
        self._steps = 0

    def wholes(self) -> dict[str, NDArray[np.int16]]:
        arrays = self._weights | {name: self._axis(name) for name in self._facts}
        arrays["output"] = arrays["output"] * (_SOFTNESS * TRICK / ONE**2)
        return {name: np.round(array * ONE).astype(np.int16) for name, array in arrays.items()}

    def learn(self, lesson: Lesson, rate: float) -> None:
        """One step of AdamW."""
        self._steps += 1
        for name, slope in self._gradients(lesson).items():
            weights, mean, square = self._weights[name], self._means[name], self._squares[name]
            mean += 0.1 * (slope - mean)
            square += max(0.01, 1 / self._steps) * (slope**2 - square)
            weights -= rate * (mean / (np.sqrt(square) + 1e-8) + _DECAY * weights)

    def _axis(self, name: str) -> Floats:
        return self._facts[name] @ self._weights[name]

    def _gradients(self, lesson: Lesson) -> dict[str, Floats]:
        """Of the mean cost when moves are drawn by a softmax, less `_SOFTNESS` of its entropy."""
        moves, starts = lesson.moves, lesson.moves.starts
        rows = {"stage": moves.stages, "suit": moves.suits.ravel(), "move": moves.moves}
        layers = {name: self._inner(name, rows[name]) for name in SHAPES}
        stage, suit, move = (
            (inner @ self._weights[name])[back] for name, (inner, _, back) in layers.items()
        )
        position = stage + suit.reshape(len(stage), -1, _WIDTH).sum(axis=1)
        hidden = np.maximum(position[moves.deals] + move, 0)
        scores = hidden @ self._weights["output"]

        scores -= np.minimum.reduceat(scores, starts)[moves.deals]
        shares = np.exp(-scores)
        shares /= np.add.reduceat(shares, starts)[moves.deals]
        costs = lesson.costs - _SOFTNESS * scores
        error = shares * (np.add.reduceat(shares * costs, starts)[moves.deals] - costs)

        gradients = {"output": error @ hidden}
        by_move = np.outer(error, self._weights["output"]) * (hidden > 0)
        by_deal = _sums(moves.deals, by_move, len(starts))
        errors = by_deal, by_deal.repeat(moves.suits.shape[1], axis=0), by_move
        for (name, (inner, places, back)), outer in zip(layers.items(), errors, strict=True):
            by_row = _sums(back, outer, len(inner))
            gradients[name] = inner.T @ by_row
            by_row = (by_row @ self._weights[name].T) * (inner > 0)
            for axis, (place, size) in enumerate(zip(places, SHAPES[name], strict=True)):
                key = f"{name}{axis}"
                gradients[key] = self._facts[key].T @ _sums(place, by_row, size)
        return gradients

    def _inner(
        self, name: str, rows: NDArray[np.intp]
    ) -> tuple[Floats, tuple[NDArray[np.intp], ...], NDArray[np.intp]]:
        """The first layer of the rows that occur, their place on each axis, and the way back."""
        occurs = np.bincount(rows) > 0
        places = np.unravel_index(np.flatnonzero(occurs), SHAPES[name])
        summed = reduce(np.add, (self._axis(f"{name}{n}")[at] for n, at in enumerate(places)))
        return np.maximum(summed, 0), places, (np.cumsum(occurs) - 1)[rows]


def _sums(groups: NDArray[np.integer], rows: Floats, size: int) -> Floats:
    width = rows.shape[1]
    sums = np.zeros(size * width, dtype=np.float32)
    np.add.at(sums, (groups[:, None] * width + np.arange(width)).ravel(), rows.ravel())
    return sums.reshape(size, width)


def _suit_facts(cards: str) -> list[bool]:
    """`cards` run from the lowest: a 1 for each of his, and a 0 for each that is unseen."""
    under = [cards[:place].count("0") for place, card in enumerate(cards) if card == "1"]
    unseen = cards.count("0")
    return [
        *_steps(len(under)),
        *_steps(unseen),
        *(step for place in range(4) for step in _steps([*under, 0, 0, 0, 0][place])),
        *_steps(unseen - max(under, default=0)),
        *_steps(sum(below > place for place, below in enumerate(under))),
        *_steps(max((below - place for place, below in enumerate(under)), default=0)),
        *_steps(under.count(unseen)),
    ]


def _move_facts(cards: str, below: int) -> list[bool]:
    runs = cards.split("0")
    counts = (
        below,
        len(runs) - 1 - below,
        len("".join(runs[:below])),
        len("".join(runs[below + 1 :])),
    )
    runs[below] = runs[below][1:]
    own = (step for count in counts for step in _steps(count))
    return [*_suit_facts(cards), *_suit_facts("0".join(runs)), *own]


def _steps(count: int) -> list[bool]:
    return [count > step for step in range(len(RANKS) - 2)]


def _centred(facts: list[list[bool]]) -> Floats:
    array = np.array(facts, dtype=np.float32)
    return np.asarray(array - array.mean(axis=0))


if __name__ == "__main__":
    main()
