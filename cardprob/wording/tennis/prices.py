"""Bets on a match: their chances and prices, and why each is flagged or not."""

from collections.abc import Sequence

from cardprob.core.estimates import Estimate, exactly
from cardprob.tennis import Match
from cardprob.tennis.bets import Bet, Offer, Price, Untested
from cardprob.tennis.caution import ENOUGH_RESULTS, Caution
from cardprob.tennis.consensus import Consensus
from cardprob.wording.language import VOID, Cell, Language, Table

_EVEN_ENOUGH = 0.55  # An interval's longer side, as a share of it.


class PriceWords(Language):
    def bet(self, bet: Bet) -> str:
        if bet.line is None:
            return bet.side
        line = self.figure(bet.line)
        if bet.side in ("A", "B"):
            return f"{bet.side} {'+' * (bet.line >= 0)}{line}"
        return (
            self.say("over {line}", line=line)
            if bet.side == "over"
            else self.say("under {line}", line=line)
        )

    def chance(self, price: Price) -> str:
        """A forecast's interval is wide, so its ends alone would hide the figure."""
        win = price.win
        if win.exact or not isinstance(price, Consensus):
            return self.brief(win)
        is_even = win.margin < _EVEN_ENOUGH * (win.high - win.low)
        if is_even or win.margin < win.value < 1 - win.margin:
            return self.with_margin(_in_percent(win), 1) + "%"
        return f"{self.percent(exactly(win.value))} ({self.percent(win)})"

    def model_names(self) -> list[str]:
        return [self.say("By points"), self.say("By results"), self.say("By other columns")]

    def other_chances(self, price: Consensus) -> list[str]:
        return [self.percent(exactly(chance)) for chance in price.others]

    def models_table(self, prices: Sequence[Price]) -> Table:
        rows = (
            [self.bet(p.offer.bet), self.percent(exactly(p.win.value)), *self.other_chances(p)]
            for p in prices
            if isinstance(p, Consensus)
        )
        return [[self.say("Bet"), *self.model_names()], *rows]

    def not_priced(self, match: Match, offers: Sequence[Offer]) -> list[str]:
        bets = [self.bet(bet) for bet, _ in offers if not bet.can_be_priced(match.score)]
        sentence = self.say(
            "Not priced: {bets}. A handicap or a total needs the games of the finished sets. "
            "Give each set's score, as in 4-6.",
            bets="; ".join(bets),
        )
        return [sentence] if bets else []

    def lines_table(self, prices: Sequence[Price]) -> Table:
        pushes = any(price.push.value for price in prices)
        rows: list[list[Cell]] = [
            [
                self.say("Bet"),
                self.say("Chance"),
                *[self.say("Push")] * pushes,
                self.say("Fair odds"),
            ]
        ]
        for price in prices:
            push = [self.brief(price.push) if price.push.value else ""] * pushes
            rows.append(
                [
                    self.bet(price.offer.bet),
                    self.chance(price),
                    *push,
                    self.odds(price.fair_odds),
                ]
            )
        return rows

    def edges_tables(self, prices: Sequence[Price]) -> list[Table]:
        """The bets that have odds. For a forecast, one table would be too wide for a phone."""
        offered = [price for price in prices if price.offer.odds]
        heading = [self.say("Bet"), *self.value_heading(), *self.difference_heading()]
        rows = [[self.bet(p.offer.bet), *self.value(p), *self.difference(p)] for p in offered]
        columns = [*zip(heading, *rows, strict=True)]
        bet, odds, edge, stake, flag, needed, difference = columns
        if not any(map(is_forecast, offered)):
            parts = [[bet, odds, edge, stake, flag]]
        elif all(price.untested for price in offered):
            parts = [[bet, odds, needed, difference], [bet, edge, flag]]
        else:
            safe = self.say("Safe edge"), *map(self.safe_edge, offered)
            parts = [[bet, odds, needed, difference], [bet, edge, safe], [bet, stake, flag]]
        return [[*zip(*part, strict=True)] for part in parts]

    def value_heading(self) -> list[str]:
        return [self.say("Odds"), self.say("Edge"), self.say("Kelly"), self.say("Flag")]

    def value(self, price: Price) -> list[str]:
        if not (edge := price.edge):
            return [""] * len(self.value_heading())
        stake = self.number(100 * price.stake, 1) + "%"
        return [self.odds(price.offer.odds), self.gain(edge), stake, self._flag(price)]

    def difference_heading(self) -> list[str]:
        return [self.say("Chance that the odds need"), self.say("Ours, less that")]

    def difference(self, price: Price) -> list[str]:
        if price.break_even is None or price.difference is None:
            return [""] * len(self.difference_heading())
        return [self.percent(exactly(price.break_even)), self.gain(exactly(price.difference))]

    def gain(self, share: Estimate) -> str:
        return self.with_margin(_in_percent(share), 1, signed=True) + "%"

    def safe_edge(self, price: Price) -> str:
        edge = price.safe_edge if isinstance(price, Consensus) else None
        return "" if edge is None else self.gain(exactly(edge))

    def _flag(self, price: Price) -> str:
        if price.too_close:
            return self.say("too close")
        if price.flagged:
            return self.say("value")
        if not price.tempting:
            return ""
        if isinstance(price, Consensus) and price.review.unrated:
            return self.say("no rating")
        if price.untested or not isinstance(price, Consensus):
            return self.say("untested")
        return self.say("within error") if price.agreed else self.say("models differ")

    def untested(self, prices: Sequence[Price]) -> list[str]:
        """Each reason why a forecast with odds on offer cannot be judged, and what would help."""
        sentences = {
            Untested.NO_ODDS: self.no_odds(),
            Untested.GAMES: self.say(
                "A forecast of a handicap or a total is never flagged: past odds test only the "
                "forecast of the winner."
            ),
            Untested.IN_PLAY: self.say(
                "A forecast during a match is never flagged: past odds test only the forecast "
                "before it."
            ),
            Untested.NO_SURFACE: self.say(
                "A forecast with no surface is not flagged: those that were tested against past "
                "odds knew theirs. Give the surface."
            ),
        }
        reasons = {price.untested for price in prices if price.offer.odds}
        return [sentence for reason, sentence in sentences.items() if reason in reasons]

    def no_odds(self) -> str:
        return self.say(
            "These ratings have not been tested against a bookmaker, so no bet is flagged. To test "
            "them, rate a file of results that has his odds on the winner and the loser, in the "
            "columns w_odds and l_odds, for at least its last {n} matches.",
            n=ENOUGH_RESULTS,
        )

    def price_legend(self, prices: Sequence[Price], threshold: float) -> list[str]:
        percent = self.figure(100 * threshold) + "%"
        forecasts = [price for price in prices if isinstance(price, Consensus)]
        notes = [self.say("The edge is the chance times the decimal odds, plus any push, less 1.")]
        if not all(map(is_forecast, prices)):
            notes.append(
                self.say(
                    "Chances or ratings that you give are taken as right, and their edge is "
                    "flagged from {percent}. A simulated edge within its ± of that is run again "
                    "with 10,000 matches.",
                    percent=percent,
                )
            )
        if forecasts:
            notes.append(
                self.say(
                    "A forecast's ± is a 95% interval, from the rating deviations and from how far "
                    "past forecasts missed."
                )
            )
        if tested := [price for price in forecasts if not price.untested]:
            notes += [
                self.say(
                    "A forecast is flagged only if every model gives an edge from {percent}, and "
                    "so does the safe edge, which allows for our model's measured error. Kelly's "
                    "stake is for the lowest of them.",
                    percent=percent,
                ),
                *self.allowance(tested[0].review.caution),
            ]
        return notes

    def allowance(self, caution: Caution) -> list[str]:
        """What the past odds showed, if there were enough of them."""
        if caution.trust is None:
            return []
        if not caution.trust:
            sentence = self.say(
                "Where the model differed from past odds, it was not shown to be right. So the "
                "safe edge believes the odds, and nothing is flagged."
            )
        else:
            sentence = self.say(
                "Where the model differed from past odds, {share} of the difference was shown to "
                "be real. The safe edge counts only that much.",
                share=self.percent(exactly(caution.trust), 0),
            )
        return [sentence]

    def odds(self, odds: float | None) -> str:
        return VOID if odds is None else self.number(odds, 2)


def is_forecast(price: Price) -> bool:
    """Whether the chance is our own, from ratings that we made."""
    return isinstance(price, Consensus) or price.untested is not None


def _in_percent(share: Estimate) -> Estimate:
    return Estimate(*(100 * x for x in (share.value, share.low, share.high)))
