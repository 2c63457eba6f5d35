"""Whole tables in the user's language: a heading and rows, for a terminal, a page or a file."""

from collections.abc import Sequence
from math import comb, factorial, perm

from cardprob import preferans
from cardprob.core.cards import Rank
from cardprob.core.estimates import Share
from cardprob.core.splits import Split
from cardprob.preferans import Hand, suit_splits
from cardprob.preferans.rules import RANKS, SUITS, TRICKS
from cardprob.wording.language import Cell, Table
from cardprob.wording.preferans.bidding import BiddingWords
from cardprob.wording.preferans.evening import EveningWords
from cardprob.wording.preferans.events import EventWords
from cardprob.wording.preferans.misere import MisereWords

_MISSING = range(1, len(RANKS) + 1)
SUIT_PAIRS = [(more, fewer) for more in _MISSING for fewer in range(1, more + 1)]


class TableWords(EventWords, BiddingWords, MisereWords, EveningWords):
    def splits_table(
        self, names: Sequence[str], splits: Sequence[Split], *, by_side: bool
    ) -> list[list[str]]:
        return [
            [*names, self.say("Layouts"), self.say("Chance")],
            *(
                [*self.split(split, by_side=by_side), *self.counted(split.share)]
                for split in splits
            ),
        ]

    def sides(self, *, by_side: bool) -> str:
        if by_side:
            return self.say("Left's length comes first.")
        return self.say("Each row counts its mirror image too.")

    def holdings_table(self, holdings: Sequence[Sequence[Rank]]) -> Table:
        odds = [preferans.holding_odds(holding) for holding in holdings]
        rows: list[list[Cell]] = [[self.say("Tricks"), *map(self.holding, holdings)]]
        for n in range(max(map(len, holdings)) + 1):
            counts = [each.counts[n] if n < len(each.counts) else 0 for each in odds]
            if any(counts):
                shares = (Share(count, odds[0].total) for count in counts)
                rows.append([str(n), *shares])
        return [*rows, [self.say("On average"), *(self.with_margin(o.mean(), 3) for o in odds)]]

    def talon_table(self, hand: Hand, wanted: Hand) -> Table:
        lots = [
            (self.say("any {suit}", suit=suit), preferans.talon_odds(hand, suit)) for suit in SUITS
        ]
        if wanted:
            lots.insert(0, (self.lot(wanted), preferans.talon_odds(hand, wanted)))
        rows: list[list[Cell]] = [[self.say("Wanted"), self.say("At least one"), self.say("Both")]]
        for name, odds in lots:
            shares = (Share(sum(odds.counts[n:]), odds.total) for n in (1, 2))
            rows.append([name, *shares])
        return rows

    def talon_model(self) -> str:
        return self.say(
            "Exact, out of 231 talons, all taken as equally likely whatever the bidding."
        )

    def one_suit_table(self) -> list[list[str]]:
        rows = [[self.say("Missing"), self.say("Split"), self.say("Layouts"), self.say("Chance")]]
        for missing in _MISSING:
            _, *splits = self.splits_table([""], suit_splits([missing]), by_side=False)
            rows += [[str(missing), *split] for split in splits]
        return rows

    def grid_table(self, grid: Sequence[Sequence[Share]]) -> list[list[str]]:
        first, second = len(grid) - 1, len(grid[0]) - 1
        rows = [[f"{first} + {second}", *(f"{n}:{second - n}" for n in range(second + 1))]]
        for n, shares in enumerate(grid):
            cells = (self.percent(s.chance, 2).removesuffix("%") if s.count else "" for s in shares)
            rows.append([f"{n}:{first - n}", *cells])
        return rows

    def grid_legend(self) -> str:
        return self.say(
            "Two suits at once, in per cent of all layouts. The corner gives the missing cards; "
            "rows are the first suit and columns the second, with left's length first."
        )

    def vacant_places(self, vacant: Sequence[int]) -> str:
        return self.say(
            "Exact, with vacant places: {left} on the left and {right} on the right.",
            left=vacant[0],
            right=vacant[1],
        )

    def open_result(self, tricks: int) -> str:
        return self.say_n(
            "With best play declarer takes {n} trick.",
            "With best play declarer takes {n} tricks.",
            tricks,
        )

    def combinatorics_table(self) -> list[list[str]]:
        """P(m), and A(n, m) and C(n, m) for all that twenty hidden cards can need."""
        return [
            ["n", "m", "P(m)", "A(n, m)", "C(n, m)"],
            *(
                [str(n), str(m), *map(self.number, (factorial(m), perm(n, m), comb(n, m)))]
                for n in range(1, 2 * TRICKS + 1)
                for m in range(1, min(n, TRICKS) + 1)
            ),
        ]


def two_suit_grid(first: int, second: int) -> list[list[Share]]:
    """By left's length in the first suit (rows) and in the second (columns), from none up."""
    splits = suit_splits([first, second], by_side=True)
    found = {(split.lengths[0][0], split.lengths[1][0]): split.share for split in splits}
    nothing = Share(0, splits[0].share.total)
    return [[found.get((a, b), nothing) for b in range(second + 1)] for a in range(first + 1)]
