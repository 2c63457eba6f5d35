"""How good the defenders' advice is, on dealt contracts that are then played with open cards."""

import time
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from statistics import fmean, geometric_mean

import numpy as np

from cardprob.core.cards import Rank
from cardprob.preferans import Rules, Seat, habits, value_cards, value_whists
from cardprob.preferans.solver.lines import LEADER
from cardprob.preferans.rules.masks import mask_of
from cardprob.preferans.solver.open_play import OpenPlay
from cardprob.preferans.rules.pack import SUITS, TRICKS
from cardprob.preferans.rules.play import Position
from cardprob.preferans.rules.whisting import Calls
from cardprob.preferans.rules.whisting import duty_of
from cardprob.preferans.rules.scoring import payoff
from cardprob.preferans.rules.scoring import settle
from cardprob.preferans.engine.unseen.whists import PlayOut
from cardprob.preferans.rules.whisting import Whist, calls_of, open_whists, speaker
from tests.benchmarks.hands import add_hand_options
from tests.preferans.dealt import dealt_contract

RULES, LEAD_DEALS, TIMED = Rules(), 48, 20
BANDS = (0, 0.05, 0.2, 0.5, 1.01)


class Case:
    def __init__(self, seed):
        self.deal = deal = dealt_contract(seed)
        self.seats = [deal.declarer, speaker(deal.declarer, 0), speaker(deal.declarer, 1)]
        hands, trump = map(deal.kept, self.seats), deal.contract.game.trump
        self.play = OpenPlay.of(Position.dealt(hands, trump, LEADER[deal.declarer]), misere=False)
        self.tricks = PlayOut(deal.contract.level).results(self.play)
        self.known = {"declarer": deal.declarer, "contract": deal.contract, "talon": deal.talon}
        self.known["auction"] = deal.auction

    def advice(self, *spoken):
        seat = speaker(self.deal.declarer, len(spoken))
        partner = spoken[-1] if spoken else None
        return value_whists(self.deal.hands[seat], seat, partner=partner, **self.known)

    def finished(self, *spoken):
        """With the advised reply to a half."""
        if spoken[-1] is Whist.HALF:
            return *spoken, self.advice(*spoken).result().best.choice
        return spoken

    def by_honours(self, *spoken):
        """He whists on half the duty, and at least a trick. Else he takes half, or passes."""
        hand, contract = self.deal.hands[self.seats[1 + len(spoken)]], self.deal.contract
        counted = habits.counted_tricks(np.array([mask_of(hand)]), contract)[0]
        calls = open_whists(RULES, contract, spoken)
        return calls[0] if counted >= max(duty_of(contract) / 2, 1) else calls[:2][-1]

    def nets(self, *spoken):
        return [*map(float, settle(RULES, self.deal.contract, calls_of(spoken), self.tricks).net)]

    def lead_by_thumb(self):
        """Of the side suits: an ace-king, a singleton with a trump, or the longest's lowest."""
        hand, trump = self.deal.hands[Seat.FIRST], self.deal.contract.game.trump
        suits = [
            [card for card in hand if card.suit is suit] for suit in SUITS if suit is not trump
        ]
        tops = [cards[0] for cards in suits if cards[1:] and cards[1].rank is Rank.KING]
        bare = [cards[0] for cards in suits if len(cards) == 1 and trump and hand.holding(trump)]
        return [*tops, *bare, max(suits, key=len)[-1]][0]

    def after_lead(self, card):
        tricks = self.play.tricks(self.tricks[0], card)
        score = settle(RULES, self.deal.contract, Calls.BOTH_WHIST, (tricks, TRICKS - tricks, 0))
        return float(score.net[1] + score.net[2]) / 2


def spread_of(forecast):
    chances, mean = [chance.value for chance in forecast.chances], forecast.mean.value
    return fmean([(tricks - mean) ** 2 for tricks in range(TRICKS + 1)], chances) ** 0.5


def measured(seed):
    """Each defender is judged with a partner who counts honours."""
    case = Case(seed)
    heard = case.by_honours()
    first, second = (case.advice(*spoken).result() for spoken in ((), (heard,)))
    ours = first.best.choice
    nets = {
        "first": lambda call: case.nets(call, case.by_honours(call))[1],
        "second": lambda call: case.nets(heard, call)[2],
    }
    row = {"loose": case.deal.loose, "down": case.deal.contract.undertricks(case.tricks[0]) > 0}
    advised = {
        "first": case.nets(*case.finished(ours, case.by_honours(ours)))[1],
        "second": nets["second"](second.best.choice),
    }
    for name, answer, spoken in (("first", first, ()), ("second", second, (heard,))):
        own = advised[name]
        row[f"{name}: error"] = answer.forecast.mean.value - case.tricks[0]
        row[f"{name}: spread foretold"] = spread_of(answer.forecast)
        row[f"{name}: against always whisting"] = own - nets[name](Whist.WHIST)
        row[f"{name}: against counting honours"] = own - nets[name](case.by_honours(*spoken))
    for measure in ("error", "against always whisting", "against counting honours"):
        row[f"both: {measure}"] = row[f"first: {measure}"], row[f"second: {measure}"]
        if heard is Whist.PASS:
            row[f"second after a pass: {measure}"] = row[f"second: {measure}"]
    row["forecast down"] = second.forecast.down.value
    reply = second if ours is heard else case.advice(ours).result()
    assumed = float(payoff(RULES, case.deal.contract)[case.tricks[0]])
    calls = case.finished(ours, reply.best.choice)
    row["declarer's gain on perfect calls"] = case.nets(*calls)[0] - assumed
    if case.deal.declarer is not Seat.FIRST:
        job = value_cards(case.deal.hands[Seat.FIRST], Seat.FIRST, **case.known, deals=LEAD_DEALS)
        lead = job.result().cards[0].choice[-1]
        row["lead: against the rule"] = case.after_lead(lead) - case.after_lead(
            case.lead_by_thumb()
        )
    return row


def mean_of(figures):
    """And its margin. A row is one contract, whose figures are not independent."""
    by_contract = figures.mean(axis=1)
    return by_contract.mean(), 1.96 * by_contract.std(ddof=1) / len(by_contract) ** 0.5


def show(rows):
    print(f"{len(rows)} contracts, {sum(row['loose'] for row in rows)} by loose declarers")
    for name in sorted({name for row in rows for name in row} - {"loose", "down", "forecast down"}):
        for label, some in (("", rows), (", loose", [row for row in rows if row["loose"]])):
            figures = np.array([np.atleast_1d(row[name]) for row in some if name in row])
            (mean, margin), (square, doubt) = mean_of(figures), mean_of(np.square(figures))
            spread = f"rms {square**0.5:.3f} ± {(square + doubt) ** 0.5 - square**0.5:.3f}"
            print(f"{name + label:54}{mean:+7.2f} ± {margin:.2f}   {spread}   n {len(figures)}")
    for low, high in pairwise(BANDS):
        if band := [row for row in rows if low <= row["forecast down"] < high]:
            said, seen = (fmean(row[name] for row in band) for name in ("forecast down", "down"))
            print(f"Set: forecast {said:.1%}, happened {seen:.1%} of {len(band)}", flush=True)


def seconds(case):
    started = time.process_time()
    case.advice().result()
    return time.process_time() - started


def main():
    parser = ArgumentParser()
    add_hand_options(parser)
    arguments = parser.parse_args()
    seeds = [[arguments.seed, n] for n in range(arguments.hands or 500)]
    with ProcessPoolExecutor() as processes:
        show(list(processes.map(measured, seeds)))
    times = [seconds(Case(seed)) for seed in seeds[:TIMED]]
    print(f"A settled call: {geometric_mean(times):.1f} s, and {max(times):.1f} s at most.")


if __name__ == "__main__":
    main()
