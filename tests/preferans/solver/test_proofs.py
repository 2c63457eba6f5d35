"""A proof must hold for every position in its box, not only for the one that was searched."""

import random
from collections import Counter
from itertools import product

import pytest

from cardprob.preferans.solver import bounds, misere_bounds, search
from cardprob.preferans.solver.boxes import LEADER_BITS, NEED_BITS, VERDICT, widened
from cardprob.preferans.solver.owners import fill
from cardprob.preferans.solver.search import Search
from cardprob.preferans.solver.states import SuitTable, splits
from tests.preferans.minimax import minimax, pattern, random_ending

GAMES = {"trumps": (0, False), "no trump": (None, False), "misere": (None, True)}


def position_of(suits, rng):
    """With a spare card of each kind in the table, a family spans several holdings."""
    position = []
    for suit, owners in enumerate(suits):
        cards = list(pattern(owners))
        for spare in "Dx"[: 8 - len(cards)]:
            cards.insert(rng.randint(0, len(cards)), spare)
        position.append(SuitTable(suit, "".join(cards)).state(owners))
    return position


def members(proof, position):
    axes = [
        [s.owners for s in state.family.states.values() if not s.bit & proof] for state in position
    ]
    leaders = [leader for leader, bit in enumerate(LEADER_BITS) if not bit & proof]
    return list(product(product(*axes), leaders))


def check(proof, position, leader, need, game, *, rng=None, most=None):
    box = members(proof, position)
    assert (tuple(state.owners for state in position), leader) in box
    for suits, on_lead in rng.sample(box, most) if most and len(box) > most else box:
        takes = minimax(suits, *game, on_lead) >= need
        assert takes == bool(proof & VERDICT), (suits, on_lead, need)
    return len(box)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_member_of_every_box_in_three_trick_endings(game):
    rng, checked = random.Random(1), 0
    for _ in range(60):
        position, leader, need = (
            position_of(random_ending(rng, 3), rng),
            rng.randrange(3),
            rng.randint(1, 3),
        )
        proof = Search(game[0], misere=game[1]).prove(position, leader, need)
        checked += check(proof, position, leader, need, game)
    assert checked > 300, "the boxes should hold far more than the positions searched"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_boxes_on_either_side_of_the_true_result_in_longer_endings(game):
    rng = random.Random(2)
    for tricks in [4] * 20 + [5] * 3:
        suits, leader = random_ending(rng, tricks), rng.randrange(3)
        position, prover = position_of(suits, rng), Search(game[0], misere=game[1])
        result = minimax(suits, *game, leader)
        for need in (result, result + 1):
            check(
                prover.prove(position, leader, need), position, leader, need, game, rng=rng, most=3
            )


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_boxes_that_grew_from_their_neighbours_hold_for_every_need_that_they_claim(
    game, monkeypatch
):
    grown = []

    def watched(proof, known):
        grown.append(widened(proof, known) != proof)
        return widened(proof, known)

    monkeypatch.setattr(search, "widened", watched)
    rng = random.Random(5)
    for _ in range(50):
        suits, prover = random_ending(rng, 4), Search(game[0], misere=game[1])
        tables = [SuitTable(suit, pattern(owners)) for suit, owners in enumerate(suits)]
        for _ in range(12):
            ways = [rng.choice(splits(owners.count("L"), owners.count("R"))) for owners in suits]
            layout = map(fill, map(pattern, suits), ways)
            position, leader = [*map(SuitTable.state, tables, layout)], rng.randrange(3)
            proof = prover.prove(position, leader, rng.randint(1, 4))
            claimed = [need for need in range(1, 5) if not NEED_BITS[need] & proof]
            boldest = max(claimed) if proof & VERDICT else min(claimed)
            check(proof, position, leader, boldest, game, rng=rng, most=2)
    assert sum(grown) >= 20


@pytest.mark.parametrize(
    ("module", "bound", "games"),
    [
        (bounds, "_drawing_trumps", ["trumps", "no trump"]),
        (bounds, "_before_ruffs", ["trumps"]),
        (bounds, "_trump_losers", ["trumps"]),
        (bounds, "_running_suit", ["trumps", "no trump"]),
        (bounds, "_sure_losers", ["trumps", "no trump"]),
        (misere_bounds, "_clean", ["misere"]),
        (misere_bounds, "_caught", ["misere"]),
        (misere_bounds, "_one_hole", ["misere"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_bound_at_its_tightest(module, bound, games, monkeypatch):
    real, fired, hits = getattr(module, bound), [], Counter()

    def watched(*arguments):
        fired.append(real(*arguments))
        return fired[-1]

    monkeypatch.setattr(module, bound, watched)
    rng = random.Random(3)
    for _ in range(20_000):
        game = trump, misere = GAMES[rng.choice(games)]
        judge = misere_bounds.MisereBounds() if misere else bounds.TrickBounds(trump)
        tricks, leader = rng.choice([3, 4, 4]), rng.randrange(3)
        position = position_of(random_ending(rng, tricks), rng)
        # The most that it promises, and the least that it denies.
        settled = {}
        for need in range(1, tricks + 1):
            fired.clear()
            proof = judge.settle(position, leader, need, tricks)
            if proof and proof in fired and (proof & VERDICT or 0 not in settled):
                settled[proof & VERDICT] = proof, need
        for proof, need in settled.values():
            check(proof, position, leader, need, game, rng=rng, most=4)
            hits[game] += 1
        if hits.total() >= 50:
            break
    assert hits.total() >= 50
    assert len(hits) == len(games)
