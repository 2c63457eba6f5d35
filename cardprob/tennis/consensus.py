"""A bet priced by three models, with an allowance for the error of the first."""

from collections.abc import Callable
from dataclasses import dataclass
from math import hypot
from typing import NamedTuple, Self

from cardprob.core.estimates import Estimate
from cardprob.tennis.bets import Bet, Offer, Price, Untested
from cardprob.tennis.caution import Review
from cardprob.tennis.chain import Matchup, Points
from cardprob.tennis.chance import logit
from cardprob.tennis.outlook import Outlook


@dataclass(frozen=True)
class Consensus(Price):
    """The interval of `win` is the forecast's own, and no sample would narrow it."""

    others: tuple[float, float]  # The chances by results alone, and by the file's other columns.
    safe: float | None  # Our chance after the allowance. None with no odds, or if it is untested.
    review: Review
    outside: tuple[float, ...] = ()  # The chances by the user's own models.

    @property
    def edge(self) -> Estimate | None:
        if self.offer.odds is None:
            return None
        return Estimate(*map(self.edge_at, (self.win.value, self.win.low, self.win.high)))

    @property
    def safe_edge(self) -> float | None:
        return None if self.safe is None else self.edge_at(self.safe)

    @property
    def agreed(self) -> bool:
        chances = self.win.value, *self.others, *self.outside
        return self.tempting and self.is_enough(self.edge_at(min(chances)))

    @property
    def flagged(self) -> bool:
        """It takes a trust that was measured. A name with no rating may be a star's, misspelt."""
        if self.safe_edge is None or not self.review.caution.trust or self.review.unrated:
            return False
        return self.agreed and self.is_enough(self.safe_edge)

    @property
    def stake(self) -> float:
        if self.safe is None or not self.flagged:
            return 0
        return self._kelly(min(self.safe, *self.others, *self.outside))

    @property
    def too_close(self) -> bool:
        return False


class Opinions(NamedTuple):
    """How one match may end."""

    ours: Outlook
    others: list[Outlook]
    nudged: list[tuple[Outlook, Outlook]]  # Each contest one deviation down, and up.
    review: Review

    @classmethod
    def of(
        cls, matchup: Matchup, review: Review, play: Callable[[list[Points]], list[Outlook]]
    ) -> Self:
        shifted = [
            matchup._replace(shift=shift).chances() for shift in (matchup.shift, *review.shifts)
        ]
        nudged = map(matchup.chances, ((-1, 0), (1, 0), (0, -1), (0, 1)))
        ours, results, columns, *ends = play([(a, b) for a, b, _ in (*shifted, *nudged)])
        return cls(ours, [results, columns], [*zip(ends[::2], ends[1::2], strict=True)], review)

    def price(self, offer: Offer, threshold: float, untested: Untested | None) -> Consensus:
        (bet, odds), caution = offer, self.review.caution
        win, push = bet.chances(self.ours)
        chance, settled = _unless_pushed(bet, self.ours), 1 - push.value
        moves = ([logit(_unless_pushed(bet, end)) for end in ends] for ends in self.nudged)
        doubt = hypot(*((up - down) / 2 for down, up in moves))
        low, high = caution.interval(chance, doubt) if 0 < chance < 1 else (chance, chance)
        safe = float(caution.safe_chance(chance, odds)) if odds and not untested else None
        ends = min(float(low * settled), win.low), max(float(high * settled), win.high)
        results, columns = (_unless_pushed(bet, other) * settled for other in self.others)
        return Consensus(
            offer,
            Estimate(win.value, *ends),
            push,
            self.ours.trials,
            threshold,
            (results, columns),
            safe,
            self.review,
            untested=untested,
        )


def _unless_pushed(bet: Bet, outlook: Outlook) -> float:
    win, push = bet.chances(outlook)
    return min(win.value / (1 - push.value), 1) if push.value < 1 else 0
