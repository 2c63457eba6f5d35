"""Bets on a match: their fair odds, and the edge at the odds on offer."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from cardprob.core.estimates import Estimate, exactly, sampled_mean
from cardprob.core.kelly import kelly
from cardprob.tennis.outlook import Outlook, chance_to_win
from cardprob.tennis.rules import Score

USUAL_THRESHOLD = 0.08
SIDES = ("A", "B", "over", "under")


class Bet(NamedTuple):
    """A player to win; or with a line, to win on games with that handicap; or the total."""

    side: str
    line: float | None = None

    def chances(self, outlook: Outlook) -> tuple[Estimate, Estimate]:
        """To win, and to push."""
        if self.line is None:
            return chance_to_win(outlook, SIDES.index(self.side)), exactly(0)
        spread = outlook.margin if self.side in SIDES[:2] else outlook.total
        line = -self.line if self.side == "A" else self.line
        won = spread.over(line) if self.side in ("A", "over") else spread.under(line)
        return won, exactly(0) if line % 1 else spread.at(line)

    def can_be_priced(self, score: Score) -> bool:
        """A handicap or a total is settled on all the games of the match."""
        return self.line is None or not score.lacks_games

    def __str__(self) -> str:
        sign = "+" if self.side in SIDES[:2] else ""
        return self.side if self.line is None else f"{self.side} {self.line:{sign}g}"


class Offer(NamedTuple):
    bet: Bet
    odds: float | None = None  # Decimal.


class Untested(Enum):
    """Why a forecast like this one has never been set against a bookmaker's odds."""

    NO_ODDS = auto()  # The ratings came from results with too few odds, or were saved bare.
    GAMES = auto()  # Past odds are for the winner, and this is a handicap or a total.
    IN_PLAY = auto()  # Past odds are from before the match.
    NO_SURFACE = auto()  # The forecasts that were tested knew their surface.


@dataclass(frozen=True)
class Price:
    offer: Offer
    win: Estimate
    push: Estimate
    trials: int | None
    threshold: float
    # A forecast that is untested is never flagged. Chances that the user gave are his to judge.
    untested: Untested | None = field(default=None, kw_only=True)

    @property
    def fair_odds(self) -> float | None:
        """A push returns the stake."""
        return (1 - self.push.value) / self.win.value if self.win.value > 1e-12 else None

    @property
    def edge(self) -> Estimate | None:
        if (odds := self.offer.odds) is None:
            return None
        returned = self.win.value * odds + self.push.value
        if not self.trials:
            return exactly(returned - 1)
        wins, pushes = self.win.value * self.trials, self.push.value * self.trials
        counts = wins, pushes, self.trials - wins - pushes
        return sampled_mean((odds - 1, 0, -1), counts, fall=returned, rise=odds - returned)

    @property
    def break_even(self) -> float | None:
        """The chance at which the odds on offer neither gain nor lose."""
        return None if self.offer.odds is None else (1 - self.push.value) / self.offer.odds

    @property
    def difference(self) -> float | None:
        """Our chance, less the one that the odds need."""
        return None if self.break_even is None else self.win.value - self.break_even

    @property
    def stake(self) -> float:
        """Kelly's share of the bankroll."""
        return 0 if self.untested else self._kelly(self.win.value)

    @property
    def tempting(self) -> bool:
        """Whether the edge reaches the threshold, if the chance is taken as right."""
        return self.edge is not None and self.is_enough(self.edge.value)

    @property
    def flagged(self) -> bool:
        return self.tempting and not self.untested

    @property
    def too_close(self) -> bool:
        edge = None if self.untested else self.edge
        return edge is not None and edge.low < self.threshold < edge.high

    def is_enough(self, edge: float) -> bool:
        return edge >= self.threshold - 1e-12

    def edge_at(self, chance: float) -> float:
        """If the bet were won that often. With no odds there is nothing to win."""
        return chance * (self.offer.odds or 0) + self.push.value - 1

    def _kelly(self, chance: float) -> float:
        if self.offer.odds is None or self.push.value == 1:
            return 0
        return kelly(min(chance / (1 - self.push.value), 1), self.offer.odds - 1)
