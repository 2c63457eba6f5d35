"""Seeded deals bid and declared by players who misjudge their cards, some of them badly."""

from typing import NamedTuple

import numpy as np

from cardprob.preferans import Contract, Hand, Rules, Seat
from cardprob.preferans.rules.auction import Auction
from cardprob.preferans.rules.contracts import BIDS, MISERE, open_to
from cardprob.preferans.solver.estimator import bid_worths, contract_worths, discard_worths
from cardprob.preferans.solver.estimator.suits import DISCARDS
from cardprob.preferans.rules.masks import dealt, hand_of
from cardprob.preferans.rules.pack import PACK

LOOSE = 0.25  # Of the players. They overrate their cards, which the advice does not expect.


class Dealt(NamedTuple):
    hands: dict[Seat, Hand]
    talon: Hand
    auction: Auction
    contract: Contract
    discard: Hand
    loose: bool

    @property
    def declarer(self):
        return self.auction.winner.seat

    def kept(self, seat):
        return (
            (self.hands[seat] | self.talon) - self.discard
            if seat is self.declarer
            else self.hands[seat]
        )


def dealt_contract(seed, rules=Rules()):  # noqa: B008
    """One with tricks to take: all-passes and misères are dealt again."""
    rng = np.random.default_rng(seed)
    while True:
        *tens, talon = dealt(PACK, [10, 10, 10, 2], 1, rng)
        loose = rng.random(3) < LOOSE
        hopes = np.where(loose, rng.normal(10, 8, 3), rng.normal(0, 4, 3))
        auction = Auction((), rules)
        while seat := auction.turn:
            worths = bid_worths(tens[seat - 1], seat)[0] + hopes[seat - 1]
            pays = (bid for bid in auction.open_bids if worths[BIDS.index(bid)] > -6)
            auction = auction.after(next(pays, None))
        if auction.winner and auction.winner.contract != MISERE:
            break
    seat, bid = auction.winner
    twelve = tens[seat - 1] | talon
    worths = contract_worths(twelve, seat)[0] + rng.normal(
        0, 6 if loose[seat - 1] else 1.5, len(BIDS)
    )
    contract = max(open_to(bid), key=lambda each: worths[BIDS.index(each)])
    thrown = DISCARDS[discard_worths(twelve, seat, contract).argmax()]
    discard = Hand(list(hand_of(twelve[0]))[place] for place in thrown)
    hands = {seat: hand_of(ten[0]) for seat, ten in zip(Seat, tens, strict=True)}
    return Dealt(hands, hand_of(talon[0]), auction, contract, discard, bool(loose[seat - 1]))
