"""Bets on a match: their fair odds, and the edge at the odds on offer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import NamedTuple

from cardprob.core.arguments import Natural, check_fields, checked
from cardprob.core.errors import InputError
from cardprob.core.estimates import Z95, Estimate, exactly
from cardprob.core.kelly import kelly
from cardprob.tennis.chain import Serves
from cardprob.tennis.exact import START, USUAL_FORMAT, match_odds
from cardprob.tennis.outlook import Outlook
from cardprob.tennis.rules import Format, Score
from cardprob.tennis.simulation import USUAL_MATCHES, check_limits, simulate

USUAL_THRESHOLD, RERUN_MATCHES = 0.08, 10_000
SIDES = ("A", "B", "over", "under")


class Bet(NamedTuple):
    """A player to win; or with a line, to win on games with that handicap; or the total."""

    side: str
    line: float | None = None

    def chances(self, outlook: Outlook) -> tuple[Estimate, Estimate]:
        """To win, and to push."""
        if self.line is None:
            return outlook.win(SIDES.index(self.side)), exactly(0)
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


@dataclass(frozen=True)
class Price:
    offer: Offer
    win: Estimate
    push: Estimate
    trials: int | None
    threshold: float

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
        variance = max(self.win.value * odds**2 + self.push.value - returned**2, 0)
        # Where all or none were won the sample has no variance, and the chance's interval tells.
        margin = max(Z95 * sqrt(variance / self.trials), 0 if variance else odds * self.win.margin)
        return Estimate(returned - 1, returned - 1 - margin, returned - 1 + margin)

    @property
    def stake(self) -> float:
        """Kelly's share of the bankroll."""
        if self.offer.odds is None or self.push.value == 1:
            return 0
        return kelly(min(self.win.value / (1 - self.push.value), 1), self.offer.odds - 1)

    @property
    def flagged(self) -> bool:
        return self.edge is not None and self.edge.value >= self.threshold - 1e-12

    @property
    def too_close(self) -> bool:
        return self.edge is not None and self.edge.low < self.threshold < self.edge.high


@dataclass(frozen=True)
class Match:
    """All that is assumed of one match."""

    serves: Serves
    rules: Format = USUAL_FORMAT
    score: Score = START
    momentum: float = 0
    matches: int = USUAL_MATCHES
    seed: Natural = 0

    def __post_init__(self) -> None:
        check_fields(self)
        self.score.check(self.rules)
        check_limits(self.matches, self.momentum)

    @property
    def needs_simulating(self) -> bool:
        return bool(self.momentum or any(self.serves.doubts))

    def exact(self) -> Outlook:
        """Without the doubts and the momentum. Games that the score lacks are not counted."""
        return match_odds(self.serves, self.rules, self.score)

    @checked
    def simulated(self, at_least: Natural = 0) -> Outlook:
        return simulate(
            self.serves,
            self.rules,
            self.score,
            matches=max(self.matches, at_least),
            momentum=self.momentum,
            seed=self.seed,
        )

    @checked
    def prices(self, offers: Sequence[Offer], *, threshold: float = USUAL_THRESHOLD) -> list[Price]:
        """Exact if the model allows. A simulated edge too close to the threshold is run again.

        >>> (price,) = Match(Serves(0.65, 0.62)).prices([Offer(Bet("A"), 1.7)])
        >>> round(price.edge.value, 3), price.flagged
        (0.099, True)
        """
        for bet, odds in offers:
            if bet.side not in (SIDES[:2] if bet.line is None else SIDES):
                raise InputError("“{text}” is not one of: {list}.", text=bet.side, list="A, B")
            if odds is not None and not odds > 1:
                raise InputError("Decimal odds must be above 1.")
            if not bet.can_be_priced(self.score):
                raise InputError(
                    "“{bet}” depends on the games of the finished sets. Give each set's score, "
                    "as in 4-6, in place of their count.",
                    bet=str(bet),
                )

        def priced(offer: Offer, outlook: Outlook) -> Price:
            return Price(offer, *offer.bet.chances(outlook), outlook.trials, threshold)

        outlook = outlook_of(self)
        first = (priced(offer, outlook) for offer in offers)
        return [priced(p.offer, self.simulated(RERUN_MATCHES)) if p.too_close else p for p in first]


def outlook_of(match: Match) -> Outlook:
    """Exact if the model allows."""
    return match.simulated() if match.needs_simulating else match.exact()


def with_offset(match: Match, offset: float) -> Match:
    """Only a match that was made from ratings has an offset to change."""
    matchup = match.serves.matchup
    return replace(match, serves=matchup._replace(offset=offset).serves()) if matchup else match
