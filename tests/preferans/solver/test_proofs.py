"""A proof must hold for every position in its box, not only for the one that was searched."""

import random
from collections import Counter
from itertools import product

import pytest

from cardprob.preferans.solver.search import bounds, misere_bounds, proving
from cardprob.preferans.solver.search.boxes import LEADERS, ONLY, VERDICT, with_box
from cardprob.preferans.solver.search.one_suit import is_safe
from cardprob.preferans.solver.search.owners import fill
from cardprob.preferans.solver.search.proving import Search
from cardprob.preferans.solver.search.states import SuitTable, splits
from tests.preferans.minimax import minimax, pattern, random_ending

GAMES = {"trumps": (0, False), "no trump": (None, False), "misere": (None, True)}


def position_of(suits, rng):
    """With a spare card of each kind in the table, a family spans several holdings."""
    patterns = []
    for owners in suits:
        cards = list(pattern(owners))
        for spare in "Dx"[: 8 - len(cards)]:
            cards.insert(rng.randint(0, len(cards)), spare)
        patterns.append("".join(cards))
    return list(map(SuitTable(patterns).state, suits))


def members(proof, position):
    axes = [
        [s.owners for s in state.family.states.values() if s.bit & proof[suit]]
        for suit, state in enumerate(position)
    ]
    leaders = [leader for leader, bit in enumerate(ONLY) if bit & proof[LEADERS]]
    return list(product(product(*axes), leaders))


def check(proof, position, leader, need, game, *, rng=None, most=None):
    box = members(proof, position)
    assert (tuple(state.owners for state in position), leader) in box
    for suits, on_lead in rng.sample(box, most) if most and len(box) > most else box:
        takes = minimax(suits, *game, on_lead) >= need
        assert takes == bool(proof[VERDICT]), (suits, on_lead, need)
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


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_boxes_that_grew_from_their_neighbours(game, monkeypatch):
    grown = []

    def watched(known, box):
        grown.append(with_box(known, box)[0] != box)
        return with_box(known, box)

    monkeypatch.setattr(proving, "with_box", watched)
    rng = random.Random(5)
    for _ in range(50):
        suits, prover = random_ending(rng, 4), Search(game[0], misere=game[1])
        table = SuitTable(map(pattern, suits))
        for _ in range(16):
            ways = [rng.choice(splits(owners.count("L"), owners.count("R"))) for owners in suits]
            position = list(map(table.state, map(fill, map(pattern, suits), ways)))
            leader, need = rng.randrange(3), rng.randint(1, 4)
            proof = prover.prove(position, leader, need)
            check(proof, position, leader, need, game, rng=rng, most=2)
    assert sum(grown) >= 20


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_proof_serves_side_suits_in_any_order_and_trumps_in_no_other(game):
    rng, recalled = random.Random(6), 0
    for _ in range(40):
        position, prover = position_of(random_ending(rng, 4), rng), Search(game[0], misere=game[1])
        leader, need = rng.randrange(3), rng.randint(1, 3)
        for _ in range(6):
            rng.shuffle(position)
            made, proof = prover.made, prover.prove(position, leader, need)
            recalled += prover.made == made
            check(proof, position, leader, need, game, rng=rng, most=3)
    assert recalled >= 80


@pytest.mark.slow
def test_a_guarded_suit_costs_nothing_in_a_misere():
    rng, checked = random.Random(4), 0
    while checked < 60:
        position, leader = position_of(random_ending(rng, 5), rng), rng.choice([1, 2])
        if not any(
            "D" in s.owners[:-1] and s.owners[-1] != "D" and not is_safe(s.owners) for s in position
        ):
            continue
        for need in (1, 2, 3):
            if proof := misere_bounds._holes(position, need - 1):
                check(proof, position, leader, need, GAMES["misere"], rng=rng, most=4)
                checked += 1
                break


@pytest.mark.slow
@pytest.mark.parametrize(
    ("owner", "bound", "games"),
    [
        (bounds.TrickBounds, "_drawing_trumps", ["trumps", "no trump"]),
        (bounds.TrickBounds, "_stoppers", ["trumps", "no trump"]),
        (bounds.TrickBounds, "_before_ruffs", ["trumps"]),
        (bounds.TrickBounds, "_set_by_trumps", ["trumps"]),
        (bounds.TrickBounds, "_running_suit", ["trumps", "no trump"]),
        (bounds.TrickBounds, "_sure_losers", ["trumps", "no trump"]),
        (bounds.TrickBounds, "_too_few_leads", ["trumps", "no trump"]),
        (misere_bounds, "_exits", ["misere"]),
        (misere_bounds, "_caught", ["misere"]),
        (misere_bounds, "_holes", ["misere"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_bound_at_its_tightest(owner, bound, games, monkeypatch):
    real, fired, hits = getattr(owner, bound), [], Counter()

    def watched(*arguments):
        fired.append(real(*arguments))
        return fired[-1]

    monkeypatch.setattr(owner, bound, watched)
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
            if proof and proof in fired and (proof[VERDICT] or 0 not in settled):
                settled[proof[VERDICT]] = proof, need
        for proof, need in settled.values():
            check(proof, position, leader, need, game, rng=rng, most=4)
            hits[game] += 1
        if hits.total() >= 50:
            break
    assert hits.total() >= 50
    assert len(hits) == len(games)
