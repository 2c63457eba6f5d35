"""Bid or pass: a match against a player who counts sure tricks and bids with five or more.

Each deal is bid at five tables: three counters, three advisers, and an adviser in each seat between
two counters. Everybody declares the estimator's plan, contracts are solved with open cards and
whisted perfectly, and all-passes are played by the policy. So only the calls differ.

The adviser is the first guess of `rank_calls`, since a solved answer takes seconds. Where the
habits put a bid and a pass more than `CLEAR` whists apart, he follows them unasked.
"""

from argparse import ArgumentParser
from functools import cache
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from cardprob.core.estimates import Z95, sampled_share
from cardprob.preferans import Contract, Game, Rules, Seat, habits
from cardprob.preferans.engine.all_pass import play_out
from cardprob.preferans.rules.auction import Auction
from cardprob.preferans.engine.bidding import rank_calls
from cardprob.preferans.declarer.bids.deals import layout_of
from cardprob.preferans.declarer.bids.outs import outs
from cardprob.preferans.declarer.bids.plans import Plans
from cardprob.preferans.engine.bidding.rivals import defenders_payoff
from cardprob.preferans.rules.contracts import BIDS, MISERE
from cardprob.preferans.solver.lines import Line
from cardprob.preferans.rules.masks import dealt, hand_of
from cardprob.preferans.rules.pack import PACK, RANKS, SUITS
from cardprob.preferans.rules.scoring import payoff
from cardprob.preferans.engine.situation import Situation
from cardprob.preferans.solver.search import Solver

RULES, CLEAR, DEALS_A_CALL = Rules(), 12, 100


def sure_tricks(holding):
    """When one defender holds the three highest of the missing cards."""
    guards, tricks = sorted(set(RANKS) - set(holding))[-3:], 0
    for rank in sorted(holding, reverse=True):
        higher = [guard for guard in guards if guard > rank]
        tricks += not higher
        guards = [guard for guard in guards if guard != min(higher or guards)]
    return tricks


def counters_call(hand, auction):
    """He counts on one trick from the talon, in his longest suit. A misère needs ten outs."""
    if MISERE in auction.open_bids and len(outs(hand)) >= 10:
        return MISERE
    level = min(sum(sure_tricks(hand.holding(suit)) for suit in SUITS) + 1, 10)
    trump = max(reversed(SUITS), key=lambda suit: len(hand.holding(suit)))
    bid = next((bid for bid in auction.open_bids if bid != MISERE), None)
    may_bid = bid and level >= 6 and BIDS.index(bid) <= BIDS.index(Contract(level, Game(trump)))
    return bid if may_bid else None


class Result(NamedTuple):
    nets: list[float]  # By seat.
    made: bool | None  # None for an all-pass.


class Board:
    def __init__(self, seed, number):
        rng = np.random.default_rng([seed, number])
        cards = dealt(PACK, [10, 10, 10, 2], 1, rng)
        self._hands, self._talon, self._seed = cards[:3, 0], cards[3, 0], number
        self._all_pass = play_out(cards[:3], cards[3], RULES, rng).whists[:3, 0].tolist()
        self._advised, self._tricks = cache(self._advised), cache(self._tricks)
        self.thoughts = []  # Whether nobody had bid, the habits’ lead, and whether he bid.

    def result(self, advisers):
        auction = Auction((), RULES)
        while seat := auction.turn:
            hand = hand_of(self._hands[seat - 1])
            call = self._advised(auction) if seat in advisers else counters_call(hand, auction)
            auction = auction.after(call)
        return self._played(*auction.winner) if auction.winner else Result(self._all_pass, None)

    def _advised(self, auction):
        seat, opening = auction.turn, not any(auction.calls)
        ten, bids = self._hands[[seat - 1]], auction.open_bids
        if not {*bids} - {MISERE}:
            return None
        worths = habits.judged_worths(ten, seat, RULES)[not opening][0, [*map(BIDS.index, bids)]]
        lead = worths.max() - habits.PASS_WORTH
        best = MISERE if bids[worths.argmax()] == MISERE else None
        if lead < -CLEAR or (lead > CLEAR and not best):
            return next(bid for bid in bids if bid != MISERE) if lead > 0 else None
        situation = Situation(seat, hand_of(ten[0]), RULES, auction=auction)
        advice = rank_calls(situation, deals=DEALS_A_CALL, solved=False, seed=self._seed).result()
        self.thoughts.append((opening, float(lead), bool(advice.best.call)))
        return advice.best.call

    def _played(self, declarer, bid):
        twelve = hand_of(self._hands[declarer - 1] | self._talon)
        plans = Plans([twelve], declarer, RULES)
        contract, plan = plans.contracts(bid)[0], plans.plan(bid, 0)
        tricks = self._tricks(Line(twelve, plan.discard, plan.game, declarer), contract.level)
        defenders = np.roll(self._hands, -declarer)[:2]
        nets = [defenders_payoff(RULES, contract, tens) for tens in (defenders, defenders[::-1])]
        nets = [float(each[tricks]) for each in (*nets, payoff(RULES, contract))]
        return Result(np.roll(nets, declarer).tolist(), not contract.undertricks(tricks))

    def _tricks(self, line, guess):
        layout = layout_of(line.twelve, hand_of(self._hands[line.seat % 3]))
        return Solver(line.play.patterns).tricks(line.play, layout, guess, 0, 10)


class Row(NamedTuple):
    gain: float  # The adviser's mean net over the three seats. Three counters' would be 0.
    counters: bool | None
    advisers: bool | None
    thoughts: list


def row_of(seed, number):
    board = Board(seed, number)
    gain = fmean(board.result({seat}).nets[seat - 1] for seat in Seat)
    return Row(gain, board.result(()).made, board.result({*Seat}).made, board.thoughts)


def share(truths):
    chance = sampled_share(sum(truths), len(truths))
    return f"{chance.value:.1%} ± {chance.margin:.1%}"


def report(rows):
    gains = [row.gain for row in rows]
    margin = Z95 * stdev(gains) / len(gains) ** 0.5
    print(f"{len(rows)} deals. The adviser gains {fmean(gains):.2f} ± {margin:.2f} whists a deal.")
    for name in ("advisers", "counters"):
        ends = [getattr(row, name) for row in rows]
        passed_out, made = (
            share([e is None for e in ends]),
            share([e for e in ends if e is not None]),
        )
        print(f"Three {name} pass {passed_out} of deals out, and make {made} of contracts.")
    thoughts = [thought for row in rows for thought in row.thoughts]
    print("How often the adviser bids, by the whists that the habits put a bid above a pass:")
    for low in range(-CLEAR, CLEAR, 4):
        near = [(first, bids) for first, lead, bids in thoughts if low <= lead < low + 4]
        opening, later = (share([b for f, b in near if f == first]) for first in (True, False))
        print(f"{low:3} to {low + 4:3}: as the first bid {opening}; after one {later}")


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    report([row_of(arguments.seed, number) for number in range(arguments.deals)])


if __name__ == "__main__":
    main()
