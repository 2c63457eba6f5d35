"""What the network is told: the rules, and all that the player on turn has seen and heard.

Everything is told from his place, as his own, his left's and his right's. The four suits are
described alike, and a suit's rank is given only in the bidding, so the play cannot depend on it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardprob.preferans.engine.network.menu import (
    NO_TRUMP_SLOTS,
    SUIT_SLOTS,
    Floats,
    Menu,
    turned_talon,
)
from cardprob.preferans.engine.network.ranks import (
    LENGTHS,
    Holdings,
    by_suit,
    from_the_bottom,
    from_the_top,
    hidden_pattern,
    pattern,
)
from cardprob.preferans.rules.contracts import BIDS, Game
from cardprob.preferans.rules.house import CONVENTIONS, Rules, convention_of
from cardprob.preferans.rules.masks import SUIT_MASKS
from cardprob.preferans.rules.pack import RANKS, SUITS, TRICKS
from cardprob.preferans.rules.scoring import points_of
from cardprob.preferans.rules.tables import (
    HALF,
    MISERE_BID,
    NONE,
    PASS,
    PLAYERS,
    TRUMPS,
    WHIST,
    Phase,
    Small,
    Tables,
)
from cardprob.preferans.rules.whisting import duty_of

Bits = NDArray[np.uint8]
Count = tuple[ArrayLike, int]  # A number, and the most of it that is told apart.

# By contract or bid. The last row is for `NONE`.
_LEVELS = np.array([*(bid.level for bid in BIDS), 0], dtype=np.int8)
_DUTIES = np.array([*(duty_of(bid) * bool(bid.level) for bid in BIDS), 0], dtype=np.int8)
_IS_NO_TRUMP = np.array([*(bid.game is Game.NO_TRUMP for bid in BIDS), False])
# The suits that rank above a bid at its own level: a player who then passes did not want them.
_OUTRANKING = np.array([(trumps > SUIT_MASKS) @ SUIT_MASKS for trumps in TRUMPS], dtype=np.uint32)
_PRICES = np.array([1, 2, 3, 4, 6, 8, 12, 20])
_STAKE_BEFORE_A_CONTRACT = 25
HIDDEN_BITS = slice(3 * len(RANKS), 4 * len(RANKS))  # Of a suit: the cards that he cannot place.
# The house options that the network is told, in the order of its inputs.
LEARNED_OPTIONS = (
    *("half_whist", "stalingrad", "whisted_ten", "dealer_consolation", "responsible_whist"),
    *("greedy_whist", "always_whist", "concede", "bids_from_seven", "jumps", "early_repeat"),
    "talon_sets_suit",
)


class Observation(NamedTuple):
    """The network's inputs. Each runs by table, and the first two then by suit."""

    suits: Bits
    patterns: NDArray[np.int16]
    whole: Bits


def stakes(tables: Tables) -> Floats:
    """About what a trick is worth, in whists. The network counts in this unit."""
    convention = convention_of(tables.rules)
    by_contract = [(4 if bid.game is Game.MISERE else 5) * points_of(bid) for bid in BIDS]
    stake = convention.scale * np.array([*by_contract, _STAKE_BEFORE_A_CONTRACT], dtype=np.float32)
    all_pass = np.float32(10 * convention.trick_price)
    undecided = np.where(tables.phase == Phase.CALL, max(stake[NONE], all_pass), stake[NONE])
    undecided[(tables.phase > Phase.CALL) & (tables.declarer == NONE)] = all_pass
    return np.where(tables.contract == NONE, undecided, stake[tables.contract])


def interests(tables: Tables, players: Small) -> Floats:
    """By table and player: how much each one's net counts for these players, when they decide.

    Each plays for himself. But a defender who has passed plays for the pair, as custom demands,
    though he could gain by getting the whister fined.
    """
    everyone = np.arange(PLAYERS)
    word = tables.whists[np.arange(len(tables)), players]
    has_passed = (word == PASS) | (word == HALF)
    for_the_pair = (has_passed & (tables.phase == Phase.PLAY))[:, None]
    pair = (everyone != tables.declarer[:, None]) / 2
    return np.asarray(np.where(for_the_pair, pair, everyone == players[:, None]), dtype=np.float32)


def from_his_place(tables: Tables, by_player: NDArray[Any]) -> NDArray[Any]:
    """An array by table and player, as three rows: the one on turn, his left and his right."""
    players = (tables.turn + np.arange(PLAYERS)[:, None]) % PLAYERS
    return np.asarray(by_player.take(players + by_player.shape[1] * np.arange(len(tables))))


def observe(tables: Tables, menu: Menu) -> Observation:
    declares = (tables.declarer - tables.turn) % PLAYERS == np.arange(PLAYERS)[:, None]
    declares &= tables.declarer != NONE
    # If declarer leads, he does so before the defence lays its cards down.
    is_shown = tables.lies_open & (tables.phase == Phase.PLAY) & (~declares[0] | (tables.count > 0))
    hands = from_his_place(tables, tables.hands)
    hands[1:] *= is_shown & ~declares[1:]
    discard, table = tables.discard * declares[0], tables.trick | tables.best

    seen = by_suit(np.stack([*hands, table, discard]))
    in_hands = menu.out & ~seen[3] & ~seen[4]
    held = np.stack([*seen[:3], in_hands & ~(seen[0] | seen[1] | seen[2])])
    low = from_the_bottom(held, in_hands)
    left, right = low[1:3] | low[3] * declares[1:, :, None]
    patterns = pattern(left, right, in_hands), hidden_pattern(low[3], in_hands)

    talon, played = turned_talon(tables), from_his_place(tables, tables.played)
    marked = np.where(declares[0], discard, talon), tables.trick, tables.best, _beating(tables)
    high = from_the_top(np.concatenate([held, by_suit(np.stack(marked))]), menu.out)
    ranks = np.concatenate([high, low, by_suit(played)]).transpose(1, 2, 0)
    levels = menu.priors[:, :NO_TRUMP_SLOTS].reshape(-1, len(SUITS), SUIT_SLOTS)[..., len(RANKS) :]
    suit_counts = [*_suit_counts(tables, held, played, talon, discard)]
    suits = np.unpackbits(np.ascontiguousarray(ranks), axis=2), unary(suit_counts), levels > 0

    counts = [*_roles(tables, declares), (is_shown, 1), *_bidding(tables), *_tricks(tables)]
    rules = np.tile(rule_bits(tables.rules), (len(tables), 1))
    whole = unary(counts), menu.priors[:, NO_TRUMP_SLOTS:] > 0, rules
    return Observation(
        np.concatenate(suits, axis=2),
        np.where(is_shown[:, None], *patterns),
        np.concatenate(whole, axis=1),
    )


def unary(counts: Sequence[Count]) -> Bits:
    """Each number as bits that say "over 0", "over 1" and so on, along a new last axis."""
    numbers, sizes = zip(*counts, strict=True)
    thresholds = np.concatenate([np.arange(size, dtype=np.int8) for size in sizes])
    rows = np.array(numbers, dtype=np.int8).repeat(sizes, axis=0)
    bits = rows > thresholds.reshape(-1, *[1] * (rows.ndim - 1))
    return np.moveaxis(bits, 0, -1).view(np.uint8)


def _beating(tables: Tables) -> NDArray[np.uint32]:
    """The cards that would lead the trick so far."""
    trumps, best = TRUMPS[tables.contract], tables.best
    above = ~(best | best - 1) & np.where(best & trumps, trumps, tables.led)
    return np.where(best, above | trumps * (best & trumps == 0), tables.led)


def _suit_counts(
    tables: Tables,
    held: Holdings,
    played: NDArray[np.uint32],
    talon: NDArray[np.uint32],
    discard: NDArray[np.uint32],
) -> Iterator[Count]:
    yield from zip(LENGTHS.take(held), (6, 4, 4, 7), strict=True)
    bids = from_his_place(tables, tables.bids)
    lots = [
        (TRUMPS[tables.contract], 1),
        (tables.led, 1),
        (talon, 2),
        (discard, 2),
        *((cards, 3) for cards in played[1:]),
        *((cards, 1) for cards in from_his_place(tables, tables.voids)),
        *((cards, 2) for cards in played & tables.leads),
        *((cards, 2) for cards in played[1:] & tables.throws),
        *((cards, 1) for cards in played[1:] & tables.first_throws),
        *((cards, 1) for cards in TRUMPS[bids]),
        *((cards, 1) for cards in _OUTRANKING[bids[1:]]),
    ]
    cards, sizes = zip(*lots, strict=True)
    yield from zip(LENGTHS.take(by_suit(np.stack(cards))), sizes, strict=True)
    yield (tables.phase == Phase.CALL)[:, None] * np.arange(len(SUITS)), len(SUITS) - 1


def _roles(tables: Tables, declares: NDArray[np.bool_]) -> Iterator[Count]:
    is_play, whists = tables.phase == Phase.PLAY, from_his_place(tables, tables.whists)
    truths = [
        *(tables.phase == np.arange(Phase.OVER)[:, None]),
        *(tables.turn == np.arange(PLAYERS)[:, None]),
        *declares,
        (tables.phase == Phase.DISCARD) & (tables.discard > 0),
        is_play & (tables.declarer == NONE),
        tables.contract == MISERE_BID,
        _IS_NO_TRUMP[tables.contract],
        tables.lies_open,
        tables.decider != tables.turn,
        *(whists == WHIST),
        *(whists == PASS),
        *(whists == HALF),
    ]
    yield from ((truth, 1) for truth in truths)
    yield _LEVELS[tables.contract] - 5, 5


def _bidding(tables: Tables) -> Iterator[Count]:
    passed = from_his_place(tables, tables.passed) & (tables.phase == Phase.CALL)
    for has_passed, bid in zip(passed, from_his_place(tables, tables.bids), strict=True):
        yield from ((has_passed, 1), (bid == MISERE_BID, 1), (_IS_NO_TRUMP[bid], 1))
        yield from ((_LEVELS[bid] - 5, 4), ((bid + 1) * (bid != MISERE_BID), 5))


def _tricks(tables: Tables) -> Iterator[Count]:
    done, laid = np.divmod(tables.count, PLAYERS)
    declarers = tables.tricks[np.arange(len(tables)), tables.declarer]
    level, defenders = _LEVELS[tables.contract], done - declarers
    winner = np.where(tables.winner < PLAYERS, (tables.winner - tables.turn) % PLAYERS, 0)
    yield from ((tricks, 6) for tricks in from_his_place(tables, tables.tricks))
    yield from ((TRICKS - 1 - done, TRICKS - 1), (laid, 2), (tables.count == 0, 1))
    yield from (((winner == place) & (tables.best > 0), 1) for place in range(PLAYERS))
    yield (level - declarers) * (level > 0), 8  # What he still needs.
    yield (TRICKS + 1 - level - defenders) * (level > 0), 5  # What would set him.
    yield _DUTIES[tables.contract] - defenders, 4


@cache
def rule_bits(rules: Rules) -> Bits:
    """The last of the inputs. Each is 0 for Sochi of three."""

    def facts(rules: Rules) -> list[bool]:
        convention = convention_of(rules)
        options = (getattr(convention, name, getattr(rules, name)) for name in LEARNED_OPTIONS)
        named = (rules.convention == name for name in [*CONVENTIONS][1:])
        return [*options, *named, rules.players > PLAYERS, *(convention.trick_price > _PRICES)]

    nearest = replace(rules, bids_from_seven=rules.bids_from_seven or rules.bids_from_eight)
    return np.not_equal(facts(nearest), facts(Rules())).view(np.uint8)
