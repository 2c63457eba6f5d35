"""The rest of the bidding, in many deals at once. Each makes the lowest bid that he wants."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.rules.auction import Auction
from cardprob.preferans.rules.contracts import BIDS, Contract

Wishes = NDArray[np.int32]  # A bit for each place in `BIDS`, from the lowest bit up.
Small = NDArray[np.int8]

NOBODY = 0  # In place of the winner's seat, after three passes.

_BITS = np.int32(1) << np.arange(len(BIDS), dtype=np.int32)


def wish(bids: Iterable[Contract]) -> int:
    return sum(1 << BIDS.index(bid) for bid in bids)


def packed(wanted: NDArray[np.bool_]) -> Wishes:
    """The last axis runs over `BIDS`."""
    return np.asarray(wanted @ _BITS, dtype=np.int32)


def winners(auction: Auction, wishes: Wishes) -> tuple[Small, Small]:
    """By deal, the winner's seat and his bid's place in `BIDS`.

    `wishes` run by seat, by whether somebody has bid, and by deal.

    >>> wishes = np.array([[[1], [0b0111]], [[0], [0b1111]], [[1], [0]]], dtype=np.int32)
    >>> seats, bids = winners(Auction(), wishes)
    >>> print(seats[0], BIDS[bids[0]])
    2 6h
    """
    seats, bids = np.full((2, wishes.shape[-1]), NOBODY, dtype=np.int8)
    groups = [(auction, np.arange(wishes.shape[-1]))]  # Deals with the same calls so far.
    while groups:
        auction, deals = groups.pop()
        if auction.turn:
            wanted = wishes[auction.turn - 1, int(any(auction.calls)), deals] & _open(auction)
            lowest = wanted & -wanted
            groups += [(_after(auction, bit), deals[lowest == bit]) for bit in {*lowest.tolist()}]
        elif won := auction.winner:
            seats[deals], bids[deals] = won.seat, BIDS.index(won.contract)
    return seats, bids


@lru_cache(maxsize=4096)
def _open(auction: Auction) -> int:
    return wish(auction.open_bids)


@lru_cache(maxsize=4096)
def _after(auction: Auction, bit: int) -> Auction:
    return auction.after(BIDS[bit.bit_length() - 1] if bit else None)
