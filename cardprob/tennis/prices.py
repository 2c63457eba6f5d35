"""One match with all that is assumed of it, and the prices of bets on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from cardprob.core.arguments import Natural, check_fields, checked
from cardprob.core.errors import InputError
from cardprob.tennis.averaged import averaged_odds, can_average
from cardprob.tennis.bets import SIDES, USUAL_THRESHOLD, Bet, Offer, Price, Untested
from cardprob.tennis.caution import Review
from cardprob.tennis.chain import Matchup, Points, Serves
from cardprob.tennis.consensus import Opinions
from cardprob.tennis.exact import START, USUAL_FORMAT, match_odds
from cardprob.tennis.outlook import Outlook
from cardprob.tennis.rules import Format, Score
from cardprob.tennis.simulation import USUAL_MATCHES, check_limits, simulate

RERUN_MATCHES = 10_000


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
        matchup, best_of = self.serves.matchup, self.rules.best_of
        if matchup and matchup.review and matchup.best_of != best_of:
            object.__setattr__(self, "serves", matchup._replace(best_of=best_of).serves())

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

    def outlook(self) -> Outlook:
        """How the match may end, with all that is assumed of it. The prices come from this."""
        if (matchup := self.serves.matchup) and matchup.review:
            return _opinions(self, matchup, matchup.review).ours
        return self.simulated() if self.needs_simulating else self.exact()

    @checked
    def prices(self, offers: Sequence[Offer], *, threshold: float = USUAL_THRESHOLD) -> list[Price]:
        """Exact if the model allows. A simulated edge too close to the threshold is run again.

        A forecast from fitted ratings is priced by all three of their models.

        >>> from cardprob.tennis import read_offers
        >>> (price,) = Match(Serves(0.65, 0.62)).prices(read_offers("A @ 1.7"))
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

        if (matchup := self.serves.matchup) and matchup.review:
            opinions = _opinions(self, matchup, matchup.review)
            return [
                opinions.price(offer, threshold, _untested(self, offer.bet)) for offer in offers
            ]

        def priced(offer: Offer, outlook: Outlook) -> Price:
            chances, untested = offer.bet.chances(outlook), _untested(self, offer.bet)
            return Price(offer, *chances, outlook.trials, threshold, untested=untested)

        outlook = self.outlook()
        first = (priced(offer, outlook) for offer in offers)
        return [priced(p.offer, self.simulated(RERUN_MATCHES)) if p.too_close else p for p in first]


def _untested(match: Match, bet: Bet) -> Untested | None:
    """What keeps a forecast from being judged. Past odds test only a winner named beforehand."""
    matchup = match.serves.matchup
    if not (matchup and matchup.is_forecast):
        return None
    if bet.line is not None:
        return Untested.GAMES
    if match.score.has_begun:
        return Untested.IN_PLAY
    if not matchup.review or matchup.review.caution.trust is None:
        return Untested.NO_ODDS
    # With a trust of 0, giving the surface would change no verdict.
    if matchup.review.lacks_surface and matchup.review.caution.trust:
        return Untested.NO_SURFACE
    return None


@lru_cache(maxsize=8)  # Several bets on one match usually stand together.
def _opinions(match: Match, matchup: Matchup, review: Review) -> Opinions:
    doubts = match.serves.doubts

    def play(points: list[Points]) -> list[Outlook]:
        if can_average(points, doubts, match.rules) and not match.momentum:
            return averaged_odds(points, doubts, match.rules, match.score)
        matches = (replace(match, serves=Serves(a, b, doubts)) for a, b in points)
        return [each.simulated(RERUN_MATCHES) for each in matches]

    return Opinions.of(matchup, review, play)


def with_one_sample(match: Match, offers: Sequence[Offer], threshold: float) -> Match:
    """The match with as large a sample as any of the bets needs, so that all figures share it."""
    trials = [price.trials or 0 for price in match.prices(offers, threshold=threshold)]
    return replace(match, matches=max(match.matches, match.outlook().trials or 0, *trials))
