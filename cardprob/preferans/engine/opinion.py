"""What the network thinks at once of the acts that are open to a seat."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cardprob.core.cards import Card
from cardprob.preferans.engine.history import as_seen
from cardprob.preferans.engine.network.menu import Floats, Menu
from cardprob.preferans.engine.network.observation import observe, stakes
from cardprob.preferans.engine.network.policy import softmax
from cardprob.preferans.engine.network.ranks import PLACE_AMONG
from cardprob.preferans.engine.network.weights import trained
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.acts import CONCESSION, Act, Declaration, Kind
from cardprob.preferans.rules.contracts import MISERE, Contract
from cardprob.preferans.rules.pack import NO_CARDS, PACK, RANKS, SUITS, Hand
from cardprob.preferans.rules.tables import Tables, moves_of

_HOPELESS = 2.5  # Stakes. A misère that seems to lose so much is not played out.
_CONTRACTS, _LISTED_DECLARATIONS = 5, 24
_TRIED_DECLARATIONS, _TRIED_CONTRACTS = 4, 3
_JUMP_LOSS = 0.01  # Stakes. The network seldom jumps, so a jump is never put above the lowest bid.
_UNDERLEAD_LOSS = 0.1  # Stakes. Playouts show that it overrates an opening lead under an ace.


class Candidate(NamedTuple):
    """Acts that can make no difference. `gain` is in whists over the network's favourite."""

    equals: tuple[Act, ...]
    gain: float
    considered: bool = True

    @property
    def moves(self) -> list[int]:
        return [move for act in self.equals[-1:] for move in moves_of(act)]


class Opinion(NamedTuple):
    """The candidates are best first. Off his turn there is one, which has no act.

    The network `knows` the position only if he is on turn, and has named every card that he sees.
    """

    candidates: list[Candidate]
    knows: bool
    stake: float
    whists: float
    tricks: Floats  # The chance of each number: of declarer's, or of his own in an all-pass.
    homes: Floats  # For each card of the pack: the chances that left has it, right has, or neither.


def opinion(info: InfoSet, also: Sequence[Act] = ()) -> Opinion:
    """The acts in `also` are sure to be among those considered."""
    state, table = info.state, as_seen(info)
    stake, menu = float(stakes(table)[0]), Menu(table)
    outputs = trained()(observe(table, menu))
    places = PLACE_AMONG[menu.out[0]] % len(RANKS)
    by_rank = outputs.homes.reshape(len(SUITS), -1, len(RANKS)).swapaxes(1, 2)
    homes = softmax(by_rank[np.arange(len(SUITS))[:, None], places]).reshape(len(PACK), -1)

    sees_all_he_may = (
        info.sees_defence or not state.lies_open or (info.declares and not state.played)
    )
    knows = info.decides and sees_all_he_may and not info.supposed
    candidates = [Candidate((), 0)]
    if info.decides and state.turn:
        gains = gains_of(menu, outputs.worths)[0] * stake * knows
        if state.turn.kind is Kind.DECLARATION:
            candidates = _declarations(info, table, gains, also)
        else:
            candidates = _single_moves(info, menu, gains, stake, also)
    most = max(candidate.gain for candidate in candidates)
    ranked = sorted((c._replace(gain=c.gain - most) for c in candidates), key=lambda c: -c.gain)
    whists = stake * float(outputs.value[0])
    return Opinion(ranked, knows, stake, whists, softmax(outputs.tricks[0]), homes)


def gains_of(menu: Menu, worths: Floats) -> Floats:
    """By table and move, in stakes against the best. Illegal moves have figures too."""
    worths = np.where(menu.underleads, worths - np.float32(_UNDERLEAD_LOSS), worths)
    best = np.where(menu.natural, worths, -np.inf).max(axis=1, keepdims=True)
    return np.take_along_axis(worths - best, menu.slot_of_each_move(), axis=1)


def _single_moves(
    info: InfoSet, menu: Menu, gains: Floats, stake: float, also: Sequence[Act]
) -> list[Candidate]:
    slots, equals = menu.slot_of_each_move()[0], dict[int, list[Act]]()
    for act in info.state.legal_acts():
        equals.setdefault(slots[moves_of(act)[0]], []).append(act)
    candidates, lowest_bid = [], np.inf
    for slot, acts in equals.items():
        gain, is_natural = float(gains[moves_of(acts[0])[0]]), menu.natural[0, slot]
        if acts[0] == MISERE:
            is_natural = gain > -_HOPELESS * stake or not info.state.auction.open_bids[1:]
        elif isinstance(acts[0], Contract):
            lowest_bid = gain = min(gain, lowest_bid - _JUMP_LOSS * stake)
        considered = bool(is_natural) or any(act in also for act in acts)
        candidates.append(Candidate(tuple(acts), gain, considered))
    # Of cards that seem equally good, the lower is listed first.
    return sorted(
        candidates, key=lambda c: c.equals[-1].rank if isinstance(c.equals[-1], Card) else 0
    )


def _declarations(
    info: InfoSet, table: Tables, gains: Floats, also: Sequence[Act]
) -> list[Candidate]:
    """The likeliest contracts, each with every discard, of which the best are kept."""
    state, wanted = info.state, [act for act in also if isinstance(act, Declaration)]
    by_worth = sorted(state.contracts, key=lambda contract: -gains[moves_of(contract)[0]])
    contracts = [
        *dict.fromkeys([*by_worth[:_CONTRACTS], *filter(None, (d.contract for d in wanted))])
    ]
    twelve = [*info.hand]
    pair_gains, slots = _discards(table, contracts, [PACK.index(card) for card in twelve])

    equals: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for pair in combinations(range(len(twelve)), 2):
        equals.setdefault((slots[pair[0]], slots[pair[1]]), []).append(pair)
    named = np.array([gains[moves_of(contract)[0]] for contract in contracts])
    totals = named[:, None] + pair_gains[:, *np.array([pairs[-1] for pairs in equals.values()]).T]
    discards = [[Hand([twelve[a], twelve[b]]) for a, b in pairs] for pairs in equals.values()]

    candidates, seen = [], dict[int, None]()
    for place, number in enumerate(np.argsort(-totals.ravel(), kind="stable").tolist()):
        row, column = divmod(number, len(discards))
        is_its_best = row not in seen
        seen[row] = None
        is_wanted = any(
            d.contract == contracts[row] and d.discard in discards[column] for d in wanted
        )
        tried = place < _TRIED_DECLARATIONS or (is_its_best and len(seen) <= _TRIED_CONTRACTS)
        if place < _LISTED_DECLARATIONS or is_its_best or is_wanted:
            acts = tuple(Declaration(discard, contracts[row]) for discard in discards[column])
            candidates.append(Candidate(acts, float(totals[row, column]), tried or is_wanted))
    if state.rules.concede and MISERE not in contracts:
        gain = gains[moves_of(Declaration(NO_CARDS, None))[0]]
        candidates.append(Candidate((CONCESSION,), float(gain)))
    return candidates


def _discards(
    table: Tables, contracts: list[Contract], cards: list[int]
) -> tuple[Floats, list[int]]:
    """By contract and two of the cards, what that discard loses in whists; and the cards' slots."""

    def valued(tables: Tables) -> Floats:
        menu = Menu(tables)
        gains = gains_of(menu, trained()(observe(tables, menu)).worths)
        return np.asarray(gains[:, cards] * stakes(tables)[:, None])

    named = table[np.zeros(len(contracts), dtype=np.intp)]
    named.play(np.array([moves_of(contract)[0] for contract in contracts]))
    half_done = named[np.arange(len(contracts)).repeat(len(cards))]
    half_done.play(np.tile(cards, len(contracts)))
    ordered = valued(named)[:, :, None] + valued(half_done).reshape(len(contracts), len(cards), -1)
    gains = (ordered + ordered.swapaxes(1, 2)) / 2 - 1e4 * np.eye(len(cards), dtype=np.float32)
    slots = Menu(named).slot_of_each_move()[0, cards].tolist()
    return gains - gains.max(axis=(1, 2), keepdims=True), slots
