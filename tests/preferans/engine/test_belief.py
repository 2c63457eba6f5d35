"""The sampler of hidden deals."""

from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np
import pytest

from cardprob.core.workers import perform
from cardprob.preferans import Declaration, Hand, Rules, Seat, read_event, read_hand
from cardprob.preferans.engine import belief
from cardprob.preferans.engine.network.menu import Menu
from cardprob.preferans.engine.network.observation import observe
from cardprob.preferans.engine.network.policy import HUMAN, chances
from cardprob.preferans.engine.network.weights import trained
from cardprob.preferans.engine.opinion import opinion
from cardprob.preferans.engine.questions import passed_out as all_pass_of
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.masks import BITS, mask_of, sizes
from cardprob.preferans.rules.pack import PACK
from cardprob.preferans.rules.tables import Tables, moves_of
from tests.preferans.engine.moments import closed_contract, passed_out, played_on, random_choice


@dataclass
class Sampling:
    info: InfoSet
    count: int
    is_guided: bool = True

    def steps(self):
        thought = opinion(self.info)
        homes = thought.homes if thought.knows and self.is_guided else None
        return belief.believed(self.info, homes, self.count, np.random.default_rng(1))


def every_layout(info):
    """The hands as dealt, and the two cards out of play in either order, legal or not."""
    state, own = info.state, info.seat - 1
    left, right = (Seat((own + step) % 3 + 1) for step in (1, 2))
    hidden = info.unseen | (Hand() if info.declares or not state.declarer else info.talon)
    hidden -= Hand(state.played)
    for out in permutations(hidden, 2):
        for lefts in combinations(hidden - Hand(out), 10 - len(state.played_by(left))):
            held = {left: Hand(lefts), right: hidden - Hand(out + lefts), info.seat: info.held}
            tens = [held[seat] | Hand(state.played_by(seat)) for seat in Seat]
            if state.declarer:
                twelve = tens[state.declarer - 1] | Hand(out)
                if info.talon - twelve:
                    continue
                tens[state.declarer - 1] = twelve - info.talon
            yield [*map(mask_of, tens)], [PACK.index(card) for card in out]


def by_brute_force(info):
    """By player and card: the chance that he holds it now. Nothing is drawn, shared or pruned."""
    state = info.state
    hands, outs = map(np.array, zip(*every_layout(info), strict=True))
    talons = BITS[outs] if state.is_all_pass else [[mask_of([c]) for c in state.talon]] * len(outs)
    tables, weights = Tables.dealt(state.rules, hands, np.array(talons)), np.ones(len(hands))
    for act in state.acts:
        discard = [None, None] if isinstance(act, Declaration) else []
        for number, move in enumerate(moves_of(act) + discard):
            moves = outs[:, number - 1] if move is None else np.full(len(outs), move)
            rows = np.flatnonzero(tables.legal()[np.arange(len(outs)), moves])
            tables, weights, outs, moves = tables[rows], weights[rows], outs[rows], moves[rows]
            if tables.turn[0] != info.seat - 1:
                menu = Menu(tables)
                each = chances(trained()(observe(tables, menu)).worths, menu.priors, HUMAN)
                weights *= menu.by_move(each)[np.arange(len(rows)), moves]
            tables.play(moves)
    return np.average(tables.hands[..., None] & BITS > 0, axis=0, weights=weights)


def defenders_ending(seed):
    state = played_on(closed_contract(seed), 21)
    while state.turn.seat is state.declarer:
        state = played_on(state, len(state.played) + 1)
    return state


@pytest.mark.parametrize(
    "ending",
    [
        pytest.param(lambda: defenders_ending(0), marks=pytest.mark.pyodide),
        pytest.param(lambda: defenders_ending(1), marks=pytest.mark.slow),
        pytest.param(lambda: defenders_ending(2), marks=pytest.mark.slow),
        lambda: played_on(passed_out(6, Rules("rostov")), 22),
    ],
)
def test_the_sample_agrees_with_every_deal_weighed_one_by_one(ending, monkeypatch):
    monkeypatch.setattr(belief, "_NARROWEST", 0)  # However odd the play, it is not flattened.
    info = InfoSet.of(ending())
    exact = by_brute_force(info)
    for is_guided in (True, False):
        hands = perform(Sampling(info, 1500, is_guided)).tables.hands
        found = (hands[..., None] & BITS > 0).mean(axis=0)
        spread = np.sqrt(2 * exact * abs(1 - exact) / len(hands))  # Weighing and drawing both err.
        assert (abs(found - exact) <= 4 * spread + 3 / len(hands)).all()


@pytest.mark.parametrize("stage", ["whist", "all-pass", "closed defender", "closed declarer"])
@pytest.mark.parametrize("seed", range(2))
def test_acts_made_at_random_leave_a_varied_sample_that_fits(stage, seed):
    state = random_choice(stage, seed)
    info = InfoSet.of(state)
    deals = perform(Sampling(info, 48))
    assert len(deals.tables) >= 8
    assert (deals.tables.hands[:, info.seat - 1] == mask_of(info.held)).all()
    assert (sizes(deals.tables.hands) == [len(state.held(seat)) for seat in Seat]).all()
    assert not (deals.tables.hands & deals.tables.voids).any()
    assert len(state.played) > 15 or len({*map(tuple, deals.dealt.tolist())}) >= 8


def test_a_condition_holds_in_every_deal_and_counts_the_talon_as_a_third_place():
    state = all_pass_of(read_hand("A97.J87.Q8.K7"), Seat.THIRD, Rules("rostov"))
    info = InfoSet.of(state, given=read_event("h 3-2 and left has Ks"))
    left, right, _ = perform(Sampling(info, 200)).dealt.T
    hearts = sizes(np.array([left, right]) & mask_of(read_hand("...AKQJT987")))
    assert {*map(tuple, hearts.T.tolist())} == {(3, 2), (2, 3)}
    assert (left & mask_of(read_hand("K..."))).all()


def test_those_who_passed_seldom_hold_a_strong_suit():
    state = all_pass_of(read_hand("JT9.JT9.J9.J9"), Seat.FIRST, Rules("rostov"))
    second = perform(Sampling(InfoSet.of(state), 400)).dealt[:, 1]
    tops = mask_of(read_hand("AK.AK.AK.AK"))
    # Of ten cards from these 22, six or more are aces and kings in 4.8% of all deals.
    assert (sizes(second & tops) >= 6).mean() < 0.02
