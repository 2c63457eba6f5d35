"""The deals that fit what one seat has seen, each weighed by what the others did."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.core.counting import truths
from cardprob.core.errors import InputError
from cardprob.core.weights import Weights, thinned
from cardprob.preferans import habits
from cardprob.preferans.rules.contracts import BIDS, Contract, Seat, open_to
from cardprob.preferans.solver.estimator import bid_worths
from cardprob.preferans.solver.estimator.suits import DISCARDS
from cardprob.preferans.odds.events.meanings import Meanings
from cardprob.preferans.rules.masks import BITS, Masks, handfuls, mask_of, places, sizes, suits_mask
from cardprob.preferans.rules.pack import PACK, TALON, TRICKS, Hand
from cardprob.preferans.engine.situation import Situation
from cardprob.preferans.rules.whisting import Whist, has_choice, speaker

_POOL, _MOST_POOLS = 1024, 32  # Deals that are weighed at a time.
_NEXT_BID = 0.5  # Each higher bid wins the auction so much less often, whatever the cards.
_USUAL = 0.03  # Declarer's acts with some cards are odd if their chance is less.


class Deals(NamedTuple):
    hands: Masks  # By deal and seat: the ten cards with which the play began.
    weights: Weights
    usual: NDArray[np.bool_]  # A player would bid and declare so with these cards.

    @classmethod
    def joined(cls, lots: Iterable["Deals"]) -> "Deals":
        return cls(*map(np.concatenate, zip(*lots, strict=True)))

    def thinned(self, size: int, rng: np.random.Generator) -> "Deals":
        kept, weights = thinned(self.weights, size, rng)
        return Deals(self.hands[kept], weights, self.usual[kept])


class Fitting:
    """A split gives each seat its cards, and declarer his twelve. A deal has his discard too."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._declarer, self._contract = situation.declared
        if situation.seat is not self._declarer and not situation.talon:
            raise InputError("Name the two cards of the talon: every player has seen them.")
        self._others = [Seat((situation.seat + n) % len(Seat) + 1) for n in range(2)]  # Left first.
        self._played = mask_of(situation.played)
        self._void = suits_mask(situation.table.voids[self._declarer - 1])
        self._splits = self._all_splits()
        if not len(self._splits):
            raise InputError("No deal fits both the condition and the cards that you have seen.")

    @property
    def count(self) -> int:
        """Of the deals."""
        if self._situation.seat is self._declarer:
            return len(self._splits)
        held = self._splits[:, self._declarer - 1] & ~self._played
        free, forced = sizes(held & ~self._void).astype(np.int64), sizes(held & self._void)
        return int(np.choose(forced, [free * (free - 1) // 2, free, 1]).sum())

    def share(self, piece: int, pieces: int) -> Deals | None:
        """One of so many pieces, which together hold every deal."""
        if piece >= len(self._splits):
            return None
        weighed = self._weighed(self._splits[piece::pieces])
        discards, chances = self._discards(weighed.hands)
        rows, columns = np.nonzero(chances)
        return self._dealt(weighed, rows, discards[rows, columns], chances[rows, columns])

    def drawn(self, size: int, rng: np.random.Generator) -> Deals:
        """About `size` at random. Draws can be joined: the weights grow with the size."""
        pools: list[Deals] = []
        for _ in range(_MOST_POOLS):
            numbers = rng.integers(len(self._splits), size=_POOL, dtype=np.int32)
            pools.append(self._weighed(self._splits[numbers]))
            pool = Deals.joined(pools)
            if pool.weights.sum() >= size * pool.weights.max():
                break
        kept = pool._replace(weights=pool.weights * size / len(pool.weights)).thinned(size, rng)
        discards, chances = self._discards(kept.hands)
        rows, ends = np.arange(len(chances)), chances.cumsum(axis=1)
        columns = (ends < ends[:, -1:] * (1 - rng.random((len(rows), 1)))).sum(axis=1)
        return self._dealt(kept, rows, discards[rows, columns], ends[:, -1])

    def _dealt(
        self, splits: Deals, rows: NDArray[np.intp], discards: Masks, chances: Weights
    ) -> Deals:
        hands = splits.hands[rows]
        hands[:, self._declarer - 1] &= ~discards
        return Deals(hands, splits.weights[rows] * chances, splits.usual[rows])

    def _all_splits(self) -> Masks:
        situation, (left, right) = self._situation, self._others
        # The cards are dealt to a defender, and the third player has the rest.
        dealt, third = (right, left) if left is self._declarer else (left, right)
        known = situation.shown_by(dealt) or Hand(situation.played_by(dealt))
        voids = situation.table.voids
        free = (card for card in situation.unseen if card.suit not in voids[dealt - 1])
        hands = handfuls(free, TRICKS - len(known)) | mask_of(known)
        rest = mask_of(Hand(PACK) - situation.hand) & ~hands
        stranded = sizes(rest & ~self._played & suits_mask(voids[third - 1]))
        by_seat = {situation.seat: np.full_like(hands, mask_of(situation.hand))}
        by_seat |= {dealt: hands, third: rest}
        splits = np.column_stack([by_seat[seat] for seat in Seat])
        splits = splits[stranded <= (TALON if third is self._declarer else 0)]
        if situation.given is None:
            return splits
        played = Hand(situation.played_by(left)), Hand(situation.played_by(right))
        condition = Meanings(situation.hand, played).of(situation.given)
        sides = splits[:, [left - 1, right - 1]].T
        return splits[truths(condition, lambda n, lot: sizes(sides[n] & mask_of(lot)), len(splits))]

    def _weighed(self, splits: Masks) -> Deals:
        situation, bids = self._situation, self._bids()
        priors = _NEXT_BID ** np.arange(len(bids))
        chances = np.ones((len(splits), len(bids)))  # By the winning bid.
        usual = np.ones(len(splits), dtype=np.bool_)
        for seat in self._others:
            hands = splits[:, seat - 1]
            if seat is self._declarer:
                acts = self._calling(hands & ~mask_of(situation.talon), seat, bids)
                acts = acts * habits.declaring(hands, seat, self._contract, bids)
                usual = acts.max(axis=1) >= _USUAL
            else:
                acts = self._calling(hands, seat, bids) * self._whisting(hands, seat)[:, None]
            chances *= acts
        return Deals(splits, chances @ priors, usual)

    def _bids(self) -> list[Contract]:
        """Those with which he may have won."""
        least, *higher = self._situation.contracts
        if self._situation.auction.calls:
            return [least]
        return [least, *(bid for bid in higher if self._contract in open_to(bid))]

    def _calling(self, tens: Masks, seat: Seat, bids: Sequence[Contract]) -> Weights:
        """By hand and winning bid."""
        if (auction := self._situation.auction).calls:
            return habits.calling_either_way(tens, seat, auction)[:, None]
        worths, columns = bid_worths(tens, seat), [*map(BIDS.index, bids)]
        if seat is self._declarer:
            return habits.willing(worths[:, columns])
        # He did not go higher, and nothing more is known.
        best_from = np.maximum.accumulate(worths[:, ::-1], axis=1)[:, ::-1]
        best_above = np.column_stack([best_from[:, 1:], np.full(len(tens), -np.inf)])
        return habits.unwilling(best_above[:, columns])

    def _whisting(self, tens: Masks, seat: Seat) -> Weights:
        situation = self._situation
        spoken = enumerate(
            situation.whists[:2] if has_choice(situation.rules, self._contract) else ()
        )
        calls = [whist for turn, whist in spoken if speaker(self._declarer, turn) is seat]
        if not calls:
            return np.ones(len(tens))
        whists = habits.whisting(tens, self._contract)
        return whists if calls[0] is Whist.WHIST else 1 - whists

    def _discards(self, splits: Masks) -> tuple[Masks, Weights]:
        """By split: his discards, and their chances, which are 0 where the play rules one out."""
        if self._situation.seat is self._declarer:
            own = np.full((len(splits), 1), mask_of(self._situation.discard))
            return own, np.ones(own.shape)
        twelves = splits[:, self._declarer - 1]
        discards = BITS[places(twelves)][:, DISCARDS].sum(axis=-1, dtype=np.uint32)
        stranded = twelves[:, None] & ~discards & ~self._played & self._void
        fits = ((discards & self._played) | stranded) == 0
        return discards, fits * habits.discarding(twelves, self._declarer, self._contract)


@lru_cache(maxsize=1)
def fitting(situation: Situation) -> Fitting:
    return Fitting(situation)
