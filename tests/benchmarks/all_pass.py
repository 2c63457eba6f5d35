"""The all-pass policy: a match against the plain rule, and what a search on top of it gains.

All deals are such as three players would pass out.
"""

from argparse import ArgumentParser

import numpy as np

from cardprob.core.estimates import Z95
from cardprob.preferans import Rules, Seat
from cardprob.preferans.engine.all_pass import rank_cards
from cardprob.preferans.engine.all_pass.patterns import distinct
from cardprob.preferans.all_pass.policy import trained
from cardprob.preferans.engine.all_pass.sampling import passed_out
from cardprob.preferans.engine.all_pass.tables import CARDS, Tables
from cardprob.preferans.engine.habits import passing
from cardprob.preferans.rules.masks import dealt, hand_of, mask_of, sizes
from cardprob.preferans.rules.pack import PACK
from tests.preferans.plain_policy import plain

RULES = {"Sochi": Rules(), "Sochi of four": Rules(players=4), "Rostov": Rules("rostov")}
SEARCH_DEALS, CHECK_DEALS = 1000, 500


def passed_out_tables(rules, deals, rng):
    cards = dealt(PACK, [10, 10, 10, 1, 1], 10 * deals + 100, rng)
    chances = np.prod([passing(cards[seat - 1], seat, rules) for seat in Seat], axis=0)
    cards = cards[:, rng.random(len(chances)) < chances][:, :deals]
    return Tables.dealt(rules, cards[:3], cards[3:])


def figure(sample):
    return f"{np.mean(sample):.3f} ± {Z95 * np.std(sample, ddof=1) / len(sample) ** 0.5:.3f}"


def tricks_of(policy, others, tables):
    """By deal, the mean over the three seats."""
    seated = ([policy if each == seat else others for each in range(3)] for seat in range(3))
    return np.mean([tables.finished(*p).tricks[seat] for seat, p in enumerate(seated)], axis=0)


def searched(tables, seat):
    """One deal, with this seat searching: the tricks that he expects to save, and those he saves.

    One deal's tricks are mostly luck. So each card that differs from the policy's is also set
    against it in fresh deals. Those savings add up to the search's whole gain.
    """
    hand, played, saved = hand_of(tables.hands[seat - 1, 0]), [], 0.0
    talon = [next(iter(hand_of(mask))) for mask in tables.talon[:, 0]]
    unsearched = tables.finished(trained()).tricks[seat - 1, 0]
    while tables.played < CARDS:
        sight = tables.sight()
        (card,) = hand_of(trained()(sight)[0])
        if tables.turn[0] == seat - 1 and sizes(distinct(sight))[0] > 1:
            situation = passed_out(hand, seat, tables.rules, talon, played)
            if card not in (best := rank_cards(situation, deals=SEARCH_DEALS).result().best):
                check = rank_cards(situation, deals=CHECK_DEALS, seed=1).result()
                means = {worth.card: worth.tricks.mean().value for worth in check.cards}
                saved, card = saved + means[card] - means[best[0]], best[0]
        played.append(card)
        tables = tables.after(np.array([mask_of([card])]))
    return saved, unsearched - tables.tricks[seat - 1, 0]


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=20_000)
    parser.add_argument("--searched", type=int, default=150)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)
    for name, rules in RULES.items():
        tables = passed_out_tables(rules, arguments.deals, rng)
        for company, others in (("plain players", plain), ("policies", trained())):
            ours, theirs = (tricks_of(each, others, tables) for each in (trained(), plain))
            print(
                f"{name}, {len(ours)} deals between two {company}: the policy takes "
                f"{ours.mean():.2f} and the plain rule {theirs.mean():.2f}; "
                f"{figure(theirs - ours)} fewer.",
                flush=True,
            )
    tables = passed_out_tables(Rules(), arguments.searched, rng)
    deals = range(len(tables.turn))
    expected, real = zip(*(searched(tables.only([n]), Seat(n % 3 + 1)) for n in deals), strict=True)
    print(f"Search saves {figure(expected)} tricks in fresh deals, and {figure(real)} as dealt.")


if __name__ == "__main__":
    main()
