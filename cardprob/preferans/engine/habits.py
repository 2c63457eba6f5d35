"""How other players bid, declare, discard and whist: the chance of each act, for many hands.

They judge their cards as the estimator does, but not exactly, and some of them loosely. So no act
is impossible. docs/habits.md gives the model.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.rules.auction import Auction
from cardprob.preferans.rules.contracts import BIDS, MISERE, Contract, Seat, open_to
from cardprob.preferans.solver.estimator import bid_worths, contract_worths, discard_worths
from cardprob.preferans.engine.glance import Whists
from cardprob.preferans.rules.masks import Masks, holdings
from cardprob.preferans.rules.pack import RANKS, SUITS
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.house import convention_of
from cardprob.preferans.rules.whisting import duty_of
from cardprob.preferans.rules.house import lowest_bid

Chances = NDArray[np.float64]
Wanted = NDArray[np.bool_]  # The last two axes are the hand, and the place in `BIDS`.

PASS_WORTH = -6  # Whists. A player bids if that seems better than this.
_IDLE_PASS = 0.01  # The chance of a pass that has no reason in the cards.
_CLEAN_ALL_PASS, _STEP_COST = 39, 2.5  # Whists, fitted to simulated all-passes. See `steps_up`.
_UNOPPOSED, _OPPOSED = 1, -5  # Whists that he adds to a bid's worth: at first, and after a bid.
# By seat. The earlier he passes for a good all-pass, the likelier it is that another will bid.
_HOPE_OF_ALL_PASS = (0.6, 0.8, 1)
_JUDGES = ((0.85, 1), (0.15, 4))  # A share of the players, and how many times they err more.
_BID_ERROR, _CONTRACT_ERROR, _DISCARD_ERROR = 3.0, 2.0, 0.4  # Whists.
_WHIST_ERROR = 0.4  # Tricks.
_MISERE = BIDS.index(MISERE)
_LEAST = 1e-30  # Keeps a product of chances above zero.


def willing(worths: NDArray[np.float64]) -> Chances:
    """That a player would make a bid of this worth."""
    return _rising((worths - PASS_WORTH) / _BID_ERROR)


def unwilling(worths: NDArray[np.float64]) -> Chances:
    """That he passes rather than make a bid of this worth."""
    return 1 - willing(worths) * (1 - _IDLE_PASS)


def passing(tens: Masks, seat: Seat, rules: Rules) -> Chances:
    """That he passes when nobody has bid."""
    return calling(tens, seat, Auction((None,) * seat, rules))


def calling(tens: Masks, seat: Seat, auction: Auction) -> Chances:
    """That he makes the calls which this seat made. He errs the same way in each of them."""
    return _calling(judged_worths(tens, seat, auction.rules), seat, auction)


def calling_either_way(tens: Masks, seat: Seat, auction: Auction) -> Chances:
    """The same, if he may as well be one who looks at the bid's own worth and nothing else."""
    worths = bid_worths(tens, seat)
    ways = _judged(worths, tens, seat, auction.rules), (worths, worths)
    return np.asarray(np.mean([_calling(judged, seat, auction) for judged in ways], axis=0))


def _calling(judged: tuple[Whists, Whists], seat: Seat, auction: Auction) -> Chances:
    made, refused = np.full(len(judged[0]), np.inf), np.full(len(judged[0]), -np.inf)
    for caller, call, bids, contested in auction.turns:
        worths = judged[contested]
        if caller is seat and call:
            made = np.minimum(made, worths[:, BIDS.index(call)])
        elif caller is seat and bids:
            refused = worths[:, [*map(BIDS.index, bids)]].max(axis=1)
    reasoned = np.maximum(willing(made) - willing(refused), 0)
    return willing(made) * _IDLE_PASS + reasoned * (1 - _IDLE_PASS)


def wanting(tens: Masks, seat: Seat, auction: Auction, rng: np.random.Generator) -> Wanted:
    """The bids that he would make, erring as he has so far: as the first bid, and after one."""
    judged = np.array(judged_worths(tens, seat, auction.rules))
    judged[..., : BIDS.index(lowest_bid(auction.rules))] = -np.inf
    chances, own = willing(judged), [turn for turn in auction.turns if turn.seat is seat]
    made = [chances[int(turn.contested), :, BIDS.index(turn.call)] for turn in own if turn.call]
    caution = rng.random(len(tens)) * np.min([np.ones(len(tens)), *made], axis=0)
    wanted: Wanted = chances > caution[:, None]
    # Misère must be his first call, so he makes no lower bid if it is his best.
    wanted[(judged.argmax(axis=-1) == _MISERE) & (not own), :_MISERE] = False
    return wanted


def judged_worths(tens: Masks, seat: Seat, rules: Rules) -> tuple[Whists, Whists]:
    """What he sets against `PASS_WORTH`: while nobody has bid, and after a bid.

    At first a hand that is bad for an all-pass urges him to bid, and a good one to pass.
    """
    return _judged(bid_worths(tens, seat), tens, seat, rules)


def _judged(worths: Whists, tens: Masks, seat: Seat, rules: Rules) -> tuple[Whists, Whists]:
    convention = convention_of(rules)
    all_pass = _CLEAN_ALL_PASS - _STEP_COST * steps_up(tens)
    urge = PASS_WORTH + _UNOPPOSED - all_pass * convention.trick_price / convention.scale
    opening = worths + np.maximum(urge, urge * _HOPE_OF_ALL_PASS[seat - 1])[:, None]
    opening[:, _MISERE] = worths[:, _MISERE]  # With such cards, another would nearly always bid.
    return opening, worths + _OPPOSED


def steps_up(tens: Masks) -> NDArray[np.float64]:
    """The ranks by which each suit's lowest four cards stand above the 7, 9, jack and king.

    >>> from cardprob.preferans import read_hand
    >>> from cardprob.preferans.rules.masks import mask_of
    >>> steps_up(np.array([mask_of(read_hand("AKJ98.K87.Q7."))]))
    array([6.])
    """
    steps: NDArray[np.float64] = _steps()[holdings(tens)].sum(axis=-1)
    return steps


def declaring(twelves: Masks, seat: Seat, contract: Contract, bids: list[Contract]) -> Chances:
    """That he names the contract, by hand and by the bid with which he won."""
    if contract == MISERE:
        return np.ones((len(twelves), len(bids)))
    worths = contract_worths(twelves, seat)
    better = (worths - worths[:, [BIDS.index(contract)]]) / _CONTRACT_ERROR
    is_open = np.array([[other in open_to(bid) for bid in bids] for other in BIDS], dtype=float)
    chances = (share / (_appeal(better / error) @ is_open) for share, error in _JUDGES)
    return sum(chances, np.zeros(()))


def discarding(twelves: Masks, seat: Seat, contract: Contract) -> Chances:
    """By hand, and by place in `DISCARDS`."""
    worths = discard_worths(twelves, seat, contract)
    worse = (worths - worths.max(axis=1, keepdims=True)) / _DISCARD_ERROR
    appeals = [(share, _appeal(worse / error)) for share, error in _JUDGES]
    return sum((share * a / a.sum(axis=1, keepdims=True) for share, a in appeals), np.zeros(()))


def whisting(tens: Masks, contract: Contract) -> Chances:
    """That a defender whists: he does if he counts his half of the duty."""
    spare = counted_tricks(tens, contract) - max(duty_of(contract) / 2, 1)
    return _rising((spare + 0.25) / _WHIST_ERROR)


def counted_tricks(tens: Masks, contract: Contract) -> NDArray[np.float64]:
    """A defender's aces and guarded honours.

    >>> from cardprob.preferans import read_contract, read_hand
    >>> from cardprob.preferans.rules.masks import mask_of
    >>> counted_tricks(np.array([mask_of(read_hand("Q87.A7.K9.QJ8"))]), read_contract("6s"))
    array([2.75])
    """
    trumps = [int(suit is contract.game.trump) for suit in SUITS]
    tricks: NDArray[np.float64] = _honours()[trumps, holdings(tens)].sum(axis=-1)
    return tricks


@cache
def _steps() -> NDArray[np.float64]:
    """By holding."""
    held = np.arange(1 << len(RANKS))[:, None] >> np.arange(len(RANKS)) & 1
    above = np.arange(len(RANKS)) - 2 * (held.cumsum(axis=1) - 1)
    return np.asarray((held * np.maximum(above, 0)).sum(axis=1), dtype=np.float64)


@cache
def _honours() -> NDArray[np.float64]:
    """By side suit or trump, and by holding."""
    # Ace, king, queen and jack. Each needs a guard for every card above it.
    values = np.array([[1, 0.5, 0.25, 0], [1, 1, 1, 1]])
    held = np.arange(1 << len(RANKS))[:, None] >> np.arange(len(RANKS))[::-1] & 1
    guarded = held[:, :4] * (held.sum(axis=1, keepdims=True) > np.arange(4))
    return np.asarray(values @ guarded.T)


def _rising(lead: NDArray[np.float64]) -> Chances:
    """A logistic curve for each kind of judge."""
    return sum((share / (1 + _appeal(-lead / error)) for share, error in _JUDGES), np.zeros(()))


def _appeal(lead: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.exp(np.clip(lead, np.log(_LEAST), -np.log(_LEAST))))
