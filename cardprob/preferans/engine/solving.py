"""Puts the deals that fit to the open-card solver."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card
from cardprob.core.workers import Steps
from cardprob.preferans.engine.analysis import Basis
from cardprob.preferans.engine.belief import Deals
from cardprob.preferans.engine.evidence import Outcomes
from cardprob.preferans.engine.opinion import Candidate
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.contracts import MISERE, Seat
from cardprob.preferans.rules.masks import Masks, cards_in, mask_of
from cardprob.preferans.rules.pack import RANKS, SUITS, TRICKS
from cardprob.preferans.rules.play import Position, Table
from cardprob.preferans.rules.scoring import settle
from cardprob.preferans.rules.state import State
from cardprob.preferans.rules.tables import PLAYERS
from cardprob.preferans.rules.whisting import calls_of
from cardprob.preferans.solver.lines import LEADER
from cardprob.preferans.solver.open_play import OpenPlay
from cardprob.preferans.solver.search import borrow_solver
from cardprob.preferans.solver.search.owners import DECLARER, LETTERS
from cardprob.preferans.solver.search.solver import FEW_PROOFS


def payoff_for(state: State, seat: Seat) -> list[float]:
    """His net by declarer's tricks. A defender has the pair's mean, unless he whists alone."""
    declarer, contract = state.declared
    alone = seat in (declarer, state.lone_whister)
    sides = [seat] if alone else [each for each in Seat if each is not declarer]
    shares = (np.roll([n, TRICKS - n, 0], declarer - 1).tolist() for n in range(TRICKS + 1))
    calls = calls_of(state.whists)
    scores = (settle(state.rules, contract, calls, s, declarer, state.talon) for s in shares)
    return [sum(score.net[each - 1] for each in sides) / len(sides) for score in scores]


def card_of(candidate: Candidate) -> Card | None:
    return next((act for act in reversed(candidate.equals) if isinstance(act, Card)), None)


def solved(info: InfoSet, candidates: Sequence[Candidate], deals: Deals) -> Steps[list[Outcomes]]:
    hands, back = np.unique(deals.tables.hands, axis=0, return_inverse=True)
    tricks, guess = [], info.state.declared[1].level
    for play in (yield from opened(info, hands)):
        for candidate in candidates:
            guess = play.tricks(guess, card_of(candidate))
            tricks.append(guess)
        yield None
    by_candidate = np.reshape(tricks, (len(hands), -1))[back.ravel()].T
    is_sure = info.declares and info.sees_defence
    return [
        outcomes_of(info, each, deals.tables.hands)._replace(usual=deals.usual, is_sure=is_sure)
        for each in by_candidate
    ]


def outcomes_of(info: InfoSet, declarers_tricks: NDArray[np.integer], hands: Masks) -> Outcomes:
    declarer, count = info.state.declared[0] - 1, len(hands)
    kept = hands[:, declarer] | mask_of(info.state.played_by(Seat(declarer + 1)))
    tricks = np.zeros((count, PLAYERS + 1), dtype=np.int8)
    tricks[:, declarer] = declarers_tricks
    whists = np.array(payoff_for(info.state, info.seat))[declarers_tricks]
    declarers, usual = np.full(count, declarer, dtype=np.int8), np.ones(count, dtype=np.bool_)
    return Outcomes(whists, tricks, declarers, kept, usual, hands, Basis.SOLVER, is_sure=False)


def opened(info: InfoSet, hands: Masks) -> Steps[list[OpenPlay]]:
    """Each deal at this moment, ready for the worker's solver. `hands` run by deal and seat."""
    state = info.state
    declarer, contract = state.declared
    table = Table(contract.game.trump, LEADER[declarer]).after(*state.played)
    from_declarer = np.roll(hands & ~mask_of(state.played), 1 - declarer, axis=1)
    solver = yield from borrow_solver(_patterns(info), 4 * FEW_PROOFS)
    held = (tuple(tuple(cards_in(mask)) for mask in masks) for masks in from_declarer.tolist())
    return [OpenPlay(solver, Position(each, table), contract == MISERE) for each in held]


def _patterns(info: InfoSet) -> tuple[str, ...]:
    """Every way in which each suit can lie, for all that he knows.

    With the defence open they are those of the whole deal, so that its proofs last from card to
    card. Otherwise they are only those of the ending.
    """
    state, declarer = info.state, info.state.declared[0]
    letters = {seat: LETTERS[(seat - declarer) % len(LETTERS)] for seat in Seat}
    known = dict.fromkeys(info.talon, LETTERS[DECLARER])
    for seat, hand in zip(Seat, state.hands, strict=True):
        known |= dict.fromkeys([*(hand or ()), *state.played_by(seat)], letters[seat])
    others = "".join(letters[seat] for seat in Seat if not state.hands[seat - 1])
    gone = () if info.sees_defence else {*state.played} - {*state.table.trick}
    cards = ([c for rank in RANKS if (c := Card(suit, rank)) not in gone] for suit in SUITS)
    suits = ([known.get(card, others) for card in each] for each in cards)
    return tuple(" ".join(map("".join, product(*owners))) for owners in suits)
