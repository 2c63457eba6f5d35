"""The belief sampler: hidden deals, each as often as the others would have acted as they did.

Many deals that fit are shuffled, and the network's guess of who holds what picks the promising
ones. Every act so far is then played again in each, and its chance for a fallible player becomes
the deal's weight. The guess is divided out again, so it saves time and changes no result.
"""

from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.core.weights import Weights, effective_size, resampled, thinned
from cardprob.core.workers import Steps
from cardprob.preferans.engine.history import PastMove, before_the_calls, history
from cardprob.preferans.engine.network.menu import Floats, Menu
from cardprob.preferans.engine.network.observation import observe
from cardprob.preferans.engine.network.policy import HUMAN, chances, drawn
from cardprob.preferans.engine.network.ranks import CARDS, by_suit
from cardprob.preferans.engine.network.weights import trained
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.odds.shuffling import borrow_shuffler, talons_of
from cardprob.preferans.rules.masks import BITS, Masks, mask_of, sizes, suits_mask
from cardprob.preferans.rules.pack import RANKS, SUITS, TALON
from cardprob.preferans.rules.tables import (
    FIRST_BID,
    MISERE_BID,
    NONE,
    PASS,
    PLAYERS,
    WHIST,
    Phase,
    Rows,
    Tables,
    moves_of,
)

_REPLAYED, _FEWEST_REPLAYED = 3, 96  # Deals for each that is wanted, in the first try.
_SHUFFLED = 24  # For each that is replayed.
_UNLIKELY = 0.3  # Of the mean chance. A deal that falls below it is mostly not replayed further.
_SPARED = 0.2  # But this share of the deals, the likeliest, are always replayed to the end.
_NEARLY, _LARGEST_RETRY = 0.3, 3  # The least and the most of a second try, against the first.
_SPARE = 1.25  # The weighed deals must tell as much as this many times those that are drawn.
# After odd play, the weights are flattened until this share of the deals can be drawn, or so many.
_NARROWEST, _FEWEST = 0.2, 12
_TRUST, _LEAST_HOME = 1.0, 0.02  # In the network's guess.
_USUAL_CONTRACT = 0.03  # A chance.


class Deals(NamedTuple):
    """Equally likely deals at the seat's moment."""

    tables: Tables
    dealt: Masks  # By deal and seat.
    usual: NDArray[np.bool_]  # Declarer would name his contract with these cards.


def believed(
    info: InfoSet, homes: Floats | None, count: int, rng: np.random.Generator
) -> Steps[Deals]:
    """Up to so many deals, and never none. Fewer come back where the acts fit few of them."""
    shuffler = yield from borrow_shuffler(info)
    lots, weights, replayed = [], np.zeros(0), max(_REPLAYED * count, _FEWEST_REPLAYED)
    for _ in range(2):
        hands = shuffler.hands(replayed * (1 if homes is None else _SHUFFLED), rng)
        promise = np.ones(len(hands)) if homes is None else _promise(info, homes, hands)
        kept, masses = thinned(promise, replayed, rng)
        deals, rows, likelihoods = yield from _replayed(info, hands[kept], rng)
        lots.append(deals)
        weights = np.append(weights, (masses / promise[kept])[rows] * likelihoods)
        # If these tell too little, a second try is made as large as it seems to need.
        lacking = _SPARE * count / effective_size(weights) - 1
        if lacking < _NEARLY:
            break
        replayed = round(replayed * min(lacking, _LARGEST_RETRY))
    narrowest = _SPARE * max(count * _NARROWEST, min(count, _FEWEST))
    while effective_size(weights) < min(narrowest, np.count_nonzero(weights) / 2):
        weights = (weights / weights.max()) ** 0.8
    rows = resampled(weights, min(count, max(int(effective_size(weights) / _SPARE), 1)), rng)
    tables, dealt, usual = zip(*lots, strict=True)
    return Deals(
        Tables.joined([*tables])[rows], np.concatenate(dealt)[rows], np.concatenate(usual)[rows]
    )


def _promise(info: InfoSet, homes: Floats, hands: Masks) -> Weights:
    """How well each deal agrees with the network's guess, which is for the hand on turn."""
    state = info.state
    mover = state.to_play if state.played or state.lies_open else info.seat
    places = [hands[:, (mover + step) % PLAYERS] for step in range(2)] + [talons_of(hands)]
    homes = np.maximum(homes, _LEAST_HOME).T
    if state.declarer and (side := (state.declarer - mover) % PLAYERS):
        homes[side - 1] += homes[-1]  # His discard is not chosen yet.
    logs = np.log(homes) * (BITS & mask_of(info.unseen) > 0)
    by_holding = logs.reshape(len(places), len(SUITS), len(RANKS)) @ CARDS.T
    suits = np.arange(len(SUITS))
    total = sum(
        (
            each[suits, by_suit(cards)].sum(axis=1)
            for each, cards in zip(by_holding, places, strict=True)
        ),
        np.zeros(len(hands)),
    )
    return np.asarray(np.exp(_TRUST * (total - total.mean())))


def _replayed(
    info: InfoSet, hands: Masks, rng: np.random.Generator
) -> Steps[tuple[Deals, Rows, Weights]]:
    """The deals at the seat's moment, their rows, and in each the chance of what the others did.

    Of the unlikely deals a few are kept by lot, and weigh for the rest.
    """
    tables, weights = before_the_calls(info, hands, rng), np.ones(len(hands))
    rows, usual = np.arange(len(hands)), np.ones(len(hands), dtype=np.bool_)
    is_in_doubt = bool(info.unseen)
    for step in history(info):
        bar = min(_UNLIKELY * weights.mean(), np.sort(weights)[-ceil(len(hands) * _SPARED)])
        if weights.min() < bar:
            kept, weights = thinned(weights, ceil(weights.sum() / bar), rng)
            tables, rows, usual = tables[kept], rows[kept], usual[kept]
        moves = np.full(len(rows), step.move)
        if step.move == NONE:
            moves, fitting = _discarded(info, tables, rng)
            weights *= fitting
        elif is_in_doubt and step.heard and tables.decider[0] != info.seat - 1:
            weights *= (likelihoods := _likelihoods(info, tables, step))
            if tables.phase[0] == Phase.CONTRACT:
                usual = likelihoods >= _USUAL_CONTRACT
        tables.play(moves)
        yield None
    if info.supposed:
        (reply,) = moves_of(info.supposed)
        ahead = tables[np.arange(len(rows))]
        ahead.play(np.full(len(rows), WHIST if reply == WHIST else PASS))
        weights *= _likelihoods(info, ahead, PastMove(reply))
    return Deals(tables, hands[rows], usual), rows, weights


def _likelihoods(info: InfoSet, tables: Tables, step: PastMove) -> Weights:
    each = _move_chances(tables)
    if info.state.named and tables.phase[0] == Phase.CALL and step.move != FIRST_BID + MISERE_BID:
        return np.asarray(each[:, FIRST_BID:PASS].sum(axis=1))  # It may have been any bid.
    return each[:, step.move].astype(np.float64)


def _discarded(
    info: InfoSet, tables: Tables, rng: np.random.Generator
) -> tuple[NDArray[np.integer], Weights]:
    """One card of declarer's discard that fits his later play, and the chance that it would."""
    state = info.state
    hand = tables.legal_cards() & ~mask_of(state.played)
    stranded = hand & suits_mask(state.table.voids[tables.turn[0]])
    allowed = np.where(sizes(stranded) >= TALON - sizes(tables.discard), stranded, hand)
    each = _move_chances(tables)[:, :FIRST_BID] * (allowed[:, None] & BITS > 0)
    return drawn(each, rng.random(len(each))), each.sum(axis=1, dtype=np.float64)


def _move_chances(tables: Tables) -> Floats:
    """By table and move, for a fallible player. The tables differ only in their hidden cards."""
    turn, declarer = tables.turn[0], tables.declarer[0]
    # Where the defence lies open, either of its hands settles all that the mover sees beside his.
    shown = tables.hands[:, (declarer + 1 + (turn == (declarer + 1) % PLAYERS)) % PLAYERS]
    also_seen = tables.discard * (turn == declarer) | shown * tables.lies_open
    views = tables.hands[:, turn].astype(np.uint64) << np.uint64(32) | also_seen
    _, firsts, back = np.unique(views, return_index=True, return_inverse=True)
    menu = Menu(distinct := tables[firsts])
    worths = np.zeros_like(menu.priors)
    if (rows := menu.with_a_choice()).size:
        worths[rows] = trained()(observe(distinct[rows], menu[rows])).worths
    return menu.by_move(chances(worths, menu.priors, HUMAN))[back]
