"""Seeded deals, played without the engine, so that they stay the same when it is trained anew."""

import random

import numpy as np

from cardprob.preferans import Declaration, Hand, Kind, Rules, State
from cardprob.preferans.rules.contracts import BIDS, MISERE, open_to
from cardprob.preferans.rules.house import CONVENTIONS, HOUSE_OPTIONS
from cardprob.preferans.rules.pack import PACK, TALON
from cardprob.preferans.rules.scoring import payoff
from cardprob.preferans.solver.estimator import shortlist, worth
from cardprob.preferans.solver.estimator.suits import DISCARDS, GAMES

LOOSE = 0.25  # The share of players who overrate their cards badly.
_TALONS = 6  # A bidder tries so many in his head.


def random_rules(seed):
    """Any convention, for three or four, with about a third of the house options changed."""
    rng, usual = random.Random(seed), Rules()
    options = {
        name: rng.random() < 0.5 if getattr(usual, name) is None else not getattr(usual, name)
        for name in HOUSE_OPTIONS
        if rng.random() < 0.3
    }
    price = rng.choice([None, None, 3])
    return Rules(rng.choice([*CONVENTIONS]), rng.choice([3, 4]), trick_price=price, **options)


def random_act(state, rng):
    """Mostly passes and low bids, so that every way to end a deal is common."""
    acts, kind = state.legal_acts(), state.turn.kind
    if kind is Kind.CALL:
        misere = [MISERE] * (MISERE in acts and rng.random() < 0.4)
        return rng.choice([*[None] * 5, *acts[1:3], *misere, rng.choice(acts)])
    if kind is Kind.DECLARATION:
        return rng.choice([acts[-1], rng.choice(acts), *rng.choices(acts[:132], k=3)])
    return rng.choice(acts)


def random_deal(seed, rules=Rules()):  # noqa: B008
    """A whole deal, with every act chosen at random."""
    state, rng = State.dealt(seed, rules), random.Random(seed)
    while state.turn:
        state = state.after(random_act(state, rng))
    return state


def dealt_contract(seed, rules=Rules()):  # noqa: B008
    """A deal just after the declaration, by players who misjudge their cards.

    All-passes and misères are dealt again.
    """
    rng = np.random.default_rng(seed)
    while True:
        loose = rng.random(3) < LOOSE
        state = _after_the_auction(State.dealt(int(rng.integers(2**31 - 1)), rules), loose, rng)
        if state.won and state.won.contract != MISERE:
            break
    seat, twelve = state.declarer, state.held(state.declarer)
    found = shortlist([twelve], seat)
    worths = {c: _worths(found, c, rules)[0] for c in state.contracts}
    spread = 6 if loose[seat - 1] else 1.5
    contract = max(worths, key=lambda each: worths[each].max() + rng.normal(0, spread))
    number = found.discards[0, GAMES.index(contract.game), worths[contract].argmax()]
    return state.after(Declaration(Hand([*twelve][place] for place in DISCARDS[number]), contract))


def _after_the_auction(state, loose, rng):
    hopes, worths = np.where(loose, rng.normal(10, 8, 3), rng.normal(0, 4, 3)), {}
    while seat := state.auction.turn:
        worths[seat] = worths.get(seat) or _bid_worths(state, seat, rng)
        pays = (bid for bid in state.auction.open_bids if worths[seat][bid] + hopes[seat - 1] > -6)
        state = state.after(next(pays, None))
    return state


def _bid_worths(state, seat, rng):
    hand = state.hands[seat - 1]
    unseen = [card for card in PACK if card not in hand]
    talons = (rng.choice(len(unseen), TALON, replace=False) for _ in range(_TALONS))
    found = shortlist([hand | Hand(unseen[n] for n in talon) for talon in talons], seat)
    best = {contract: _worths(found, contract, state.rules).max(axis=1) for contract in BIDS}
    return {bid: np.max([best[c] for c in open_to(bid)], axis=0).mean() for bid in BIDS}


def _worths(found, contract, rules):
    """By hand and discard."""
    return worth(found.weights[:, GAMES.index(contract.game)], payoff(rules, contract))
