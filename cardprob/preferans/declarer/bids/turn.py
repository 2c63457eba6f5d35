"""A player's turn to call: the bids with which he can still win."""

from cardprob.core.errors import InputError
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.auction import Auction
from cardprob.preferans.rules.contracts import BIDS, MISERE, Contract, Seat


def bids_left(info: InfoSet) -> tuple[Contract, ...]:
    """From the lowest. With no call given, nothing is known of those before his own."""
    check_turn(info.state.auction, info.seat)
    return open_to_call(info.state.auction)


def check_turn(auction: Auction, seat: Seat) -> None:
    if auction.turn is None:
        raise InputError("The bidding is over, so no call can follow.")
    if auction.calls and auction.turn is not seat:
        raise InputError(
            "After these calls it is the turn of hand {turn}, and yours is hand {seat}. "
            "Give every call from first hand on, passes too.",
            turn=int(auction.turn),
            seat=int(seat),
        )


def open_to_call(auction: Auction) -> tuple[Contract, ...]:
    """For the player on turn."""
    open_now = auction.open_bids
    if not (lowest := next((bid for bid in open_now if bid != MISERE), None)):
        raise InputError("No bid is open to you, so you can only pass.")
    # Where jumps are not allowed, the higher bids can still be reached step by step.
    higher = BIDS[BIDS.index(lowest) :]
    return tuple(bid for bid in BIDS if bid in open_now or (bid in higher and bid != MISERE))


def chosen_bid(info: InfoSet, bid: Contract | None) -> Contract:
    """The one asked for, which must be left to him, or else the lowest."""
    left = bids_left(info)
    if bid and bid not in left:
        raise not_open(bid, left[0])
    return bid or next(each for each in left if each != MISERE)


def not_open(bid: Contract, lowest: Contract) -> InputError:
    if bid == MISERE:
        return InputError("You can no longer call misère.")
    return InputError(
        "You cannot bid {bid}: the lowest open bid is {other}.", bid=bid, other=lowest
    )
