"""The network alone, on thousands of tables at once.

How its deals end, how it opens, how well it foretells, and what it gains by being told the rules.
Given the weights of a rival, it plays only a match against those.
"""

from argparse import ArgumentParser
from collections import defaultdict

import numpy as np

from cardprob.core.estimates import Z95
from cardprob.preferans import Rules
from cardprob.preferans.declarer.bids.outs import outs
from cardprob.preferans.engine.network.menu import SLOT_OF_MOVE, Menu
from cardprob.preferans.engine.network.observation import HIDDEN_BITS, observe, rule_bits
from cardprob.preferans.engine.network.policy import CAREFUL, chances, drawn, softmax
from cardprob.preferans.engine.network.ranks import CARDS, by_suit, from_the_top
from cardprob.preferans.engine.network.weights import Network, trained
from cardprob.preferans.rules.contracts import BIDS
from cardprob.preferans.rules.masks import hand_of
from cardprob.preferans.rules.pack import RANKS, SUITS, TRICKS
from cardprob.preferans.rules.tables import (
    FIRST_BID,
    MISERE_BID,
    NONE,
    PASS,
    PLAYERS,
    WHIST,
    Phase,
)
from training.engine.dealing import shuffled

HOUSES = {
    "Sochi": Rules(),
    "Sochi for four": Rules(players=4),
    "Leningrad": Rules("leningrad"),
    "Rostov": Rules("rostov"),
    "Sochi, all-pass at 4": Rules(trick_price=4),
}
LEVELS = np.array([*(bid.level for bid in BIDS), 0])
BINS = [0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.01]


def played(rules, deals, seed, guest=None, watch=None):
    """The tables at their end. A guest takes each seat in turn, and all guests have one luck."""
    rng = np.random.default_rng(seed)
    tables, seats = shuffled(rules, deals, rng), np.arange(deals) % PLAYERS
    lots = rng.random((Phase.OVER + 1, PLAYERS * (TRICKS + 1), 2, deals), dtype=np.float32)
    while (tables.phase != Phase.OVER).any():
        menu = Menu(tables)
        moment = np.where(tables.phase == Phase.PLAY, tables.count, tables.turn)
        lot, slots = lots[tables.phase, moment, :, np.arange(deals)], menu.priors.argmax(axis=1)
        thinking = menu.with_a_choice()
        is_guest = (tables.decider == seats)[thinking] & (guest is not None)
        for player, rows in ((trained(), thinking[~is_guest]), (guest, thinking[is_guest])):
            if rows.size:
                opinion = player(seen := observe(tables[rows], menu[rows]))
                slots[rows] = drawn(
                    chances(opinion.worths, menu.priors[rows], CAREFUL), lot[rows, 0]
                )
                if watch:
                    watch(rows, tables[rows], menu[rows], seen, opinion)
        tables.play(np.where(tables.phase == Phase.OVER, NONE, menu.moves(slots, lot[:, 1])))
    return tables


def gain(tables, others):
    """The guest's whists a deal at the first tables, over those at the others."""
    rows = np.arange(len(tables))
    gains = (tables.nets() - others.nets())[rows, rows % PLAYERS]
    return f"{gains.mean():+.2f} ± {Z95 * gains.std() / len(gains) ** 0.5:.2f}"


def told_sochi(seen):
    whole = seen.whole.copy()
    whole[:, -len(rule_bits(Rules())) :] = rule_bits(Rules())
    return trained()(seen._replace(whole=whole))


def endings(tables):
    level, is_misere = LEVELS[tables.contract], tables.contract == MISERE_BID
    tricks = tables.tricks[np.arange(len(tables)), tables.declarer]
    shares = {
        "all-pass": tables.declarer == NONE,
        "six": level == 6,
        "seven": level == 7,
        "higher": level > 7,
        "misère": is_misere,
        "contracts set": ((tricks < level) & (tables.count > 0))[level > 0],
        "misères caught": tricks[is_misere] > 0,
        "two whisters": ((tables.whists == WHIST).sum(axis=1) == 2)[level > 0],
        "nines whisted": (tables.count > 0)[level == 9],
    }
    return ", ".join(f"{name} {truths.mean():.1%}" for name, truths in shares.items())


class Forecasts:
    """What the players foretold at each decision that followed a contract."""

    def __init__(self):
        self._tricks, self._homes = [], []

    def watch(self, rows, tables, menu, seen, opinion):
        playing = (tables.phase == Phase.PLAY) & (LEVELS[tables.contract] > 0)
        early = playing & (tables.count < PLAYERS)
        self._tricks.append((rows[early], softmax(opinion.tricks[early])))
        lefts = by_suit(tables.hands[np.arange(len(rows)), (tables.turn + 1) % PLAYERS])
        homes = opinion.homes.reshape(len(rows), len(SUITS), -1, len(RANKS)).swapaxes(2, 3)
        hidden = (seen.suits[..., HIDDEN_BITS] > 0) & (playing & ~tables.lies_open)[:, None, None]
        self._homes.append(
            (softmax(homes)[hidden, 0], CARDS[from_the_top(lefts, menu.out)][hidden])
        )

    def report(self, tables):
        rows, foretold = map(np.concatenate, zip(*self._tricks, strict=True))
        tricks, results = tables.tricks[rows, tables.declarer[rows], None], np.arange(TRICKS + 1)
        level = LEVELS[tables.contract[rows], None]
        pairs = {
            "a number of tricks": (foretold.ravel(), (tricks == results).ravel()),
            "the set": ((foretold * (results < level)).sum(axis=1), (tricks < level).ravel()),
            "who holds a card": map(np.concatenate, zip(*self._homes, strict=True)),
        }
        for name, pair in pairs.items():
            print(f"  {name}: {calibration(*pair)}")


def calibration(foretold, happened):
    bins = np.digitize(foretold, BINS)
    lots = ((foretold[bins == n], happened[bins == n]) for n in sorted({*bins}))
    return ", ".join(f"{a.mean():.0%} → {b.mean():.0%} ({len(a):,})" for a, b in lots)


def sure_tricks(holding):
    """When one defender holds the three highest of the missing cards."""
    guards, tricks = sorted(set(RANKS) - set(holding))[-3:], 0
    for rank in sorted(holding, reverse=True):
        higher = [guard for guard in guards if guard > rank]
        tricks += not higher
        guards = [guard for guard in guards if guard != min(higher or guards)]
    return tricks


def openings(deals, seed):
    """How often it bids, by the counts that players make of their ten cards."""
    tables = shuffled(Rules(), deals, np.random.default_rng(seed))
    for seat, words in enumerate(("First hand", "Second, after a pass", "Third, after two")):
        menu, hands = Menu(tables), [*map(hand_of, tables.hands[:, seat])]
        worths = trained()(observe(tables, menu)).worths
        slots = np.where(menu.natural, worths, -np.inf).argmax(axis=1)
        is_misere = slots == SLOT_OF_MOVE[FIRST_BID + MISERE_BID]
        bids = ~is_misere & (slots != SLOT_OF_MOVE[PASS])
        tricks = [min(max(sum(sure_tricks(h.holding(s)) for s in SUITS), 2), 6) for h in hands]
        print(f"{words} bids, by sure tricks: {shares_by(tricks, bids)}")
        if not seat:
            counts = [min(len(outs(hand)) // 3 * 3, 12) for hand in hands]
            print(f"  calls a misère, by outs from: {shares_by(counts, is_misere)}")
        tables.play(np.full(deals, PASS))


def shares_by(keys, truths):
    lots = defaultdict(list)
    for key, truth in zip(keys, truths, strict=True):
        lots[key].append(truth)
    return ", ".join(f"{key}: {np.mean(lots[key]):.1%} of {len(lots[key])}" for key in sorted(lots))


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("rival", nargs="?", help="a file of weights")
    parser.add_argument("--hands", type=int, default=12_000, help="deals under each rules")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    deals = arguments.hands, arguments.seed
    if arguments.rival:
        rivals = played(Rules(), *deals, Network(np.load(arguments.rival)))
        print(f"The rival gains {gain(rivals, played(Rules(), *deals))} whists a deal.")
        return
    openings(*deals)
    for name, rules in HOUSES.items():
        forecasts = Forecasts()
        tables = played(rules, *deals, watch=forecasts.watch)
        print(f"{name}: {endings(tables)}")
        if rules == Rules():
            forecasts.report(tables)
        else:
            print(f"  over a player told Sochi: {gain(tables, played(rules, *deals, told_sochi))}")


if __name__ == "__main__":
    main()
