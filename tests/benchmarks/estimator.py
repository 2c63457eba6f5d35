"""What the estimator's favourite loses against the advice, both solved in all layouts."""

from argparse import ArgumentParser
from statistics import fmean, median, stdev

from cardprob.preferans import Hand, Rules, Seat
from cardprob.preferans.rules.contracts import open_to
from cardprob.preferans.rules.scoring import payoff
from cardprob.preferans.solver.estimator import shortlist, worth
from cardprob.preferans.solver.estimator.suits import DISCARDS, GAMES
from tests.benchmarks.hands import add_hand_options, chosen_hands
from tests.preferans.answers import advice_job, bid, name, solved, twelve


def favourite(case):
    """As the bids pick it: the guessed whists, the discard and the contract."""
    hand = twelve(case)
    discards, weights = (each[0] for each in shortlist([hand], Seat(case["seat"])))
    offers = [
        (whists, Hand([*hand][card] for card in DISCARDS[discard]), contract)
        for contract in open_to(bid(case))
        for game in [GAMES.index(contract.game)]
        for discard, whists in zip(
            discards[game], worth(weights[game], payoff(Rules(), contract)), strict=True
        )
    ]
    return max(offers, key=lambda offer: offer[0])


def main():
    parser = ArgumentParser()
    add_hand_options(parser)
    losses, errors = [], []
    for case in chosen_hands(parser.parse_args()):
        guessed, *plan = favourite(case)
        advice = advice_job(case).result()
        choice = next(c for c in advice.choices if [c.discard, c.contract] == plan)
        whists = solved(case, choice).whists.value
        losses.append(max(advice.best.whists.value - whists, 0))
        errors.append(abs(guessed - whists))
        print(f"{name(case):28}guess {guessed:8.2f}  exact {whists:8.2f}  loss {losses[-1]:6.2f}")
    margin = 1.96 * stdev(losses) / len(losses) ** 0.5
    print(f"It loses {fmean(losses):.2f} ± {margin:.2f} whists, and {max(losses):.2f} at worst.")
    print(
        f"Its guess is off by {median(errors):.1f} in the median, and {max(errors):.1f} at worst."
    )


if __name__ == "__main__":
    main()
