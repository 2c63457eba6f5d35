"""Bets on a match: their chances and prices, and why each is worth making or not."""

from collections.abc import Sequence

from cardprob.core.estimates import Estimate, exactly
from cardprob.tennis import Match
from cardprob.tennis.bets import Bet, Offer, Price, Untested
from cardprob.tennis.caution import ENOUGH_RESULTS, Caution
from cardprob.tennis.consensus import Consensus
from cardprob.wording.language import VOID, Cell, Language, Table
from cardprob.wording.spreadsheet import UserText

Names = Sequence[str]  # Of A and B.

_EVEN_ENOUGH = 0.55  # An interval's longer side, as a share of it.


class PriceWords(Language):
    def say(self, message: str, /, **facts: object) -> str:
        """A sentence that ends in a name such as “Aldren P.” has one full stop."""
        sentence = super().say(message, **facts)
        return sentence[:-1] if sentence.endswith("..") else sentence

    def players(self, names: Names = ("", "")) -> Names:
        """Those that are not given are called by their letters."""
        return [
            UserText(name or self.say("Player {letter}", letter=letter))
            for name, letter in zip(names, "AB", strict=True)
        ]

    def bet(self, bet: Bet, names: Names) -> str:
        line = self.figure(bet.line or 0)
        if bet.side == "over":
            return self.say("over {line} games", line=line)
        if bet.side == "under":
            return self.say("under {line} games", line=line)
        name = names["AB".index(bet.side)]
        if bet.line is None:
            return UserText(self.say("{name} to win", name=name))
        return UserText(
            self.say("{name} {line} games", name=name, line="+" * (bet.line >= 0) + line)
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
        return [
            self.say("Our forecast"),
            self.say("By wins and losses"),
            self.say("By rank and form"),
        ]

    def other_chances(self, price: Consensus) -> list[str]:
        return [self.percent(exactly(chance)) for chance in price.others]

    def models_table(self, prices: Sequence[Price], names: Names) -> Table:
        rows = (
            [
                self.bet(p.offer.bet, names),
                self.percent(exactly(p.win.value)),
                *self.other_chances(p),
            ]
            for p in prices
            if isinstance(p, Consensus)
        )
        return [[self.say("Bet"), *self.model_names()], *rows]

    def not_priced(self, match: Match, offers: Sequence[Offer], names: Names) -> list[str]:
        bets = [self.bet(bet, names) for bet, _ in offers if not bet.can_be_priced(match.score)]
        sentence = self.say(
            "Not priced: {bets}. A handicap or a total needs the games of the finished sets. "
            "Give each set's score, as in 4-6.",
            bets="; ".join(bets),
        )
        return [sentence] if bets else []

    def lines_table(self, prices: Sequence[Price], names: Names) -> Table:
        pushes = any(price.push.value for price in prices)
        rows: list[list[Cell]] = [
            [
                self.say("Bet"),
                self.say("Chance"),
                *[self.say("Stake returned")] * pushes,
                self.say("Fair odds"),
            ]
        ]
        for price in prices:
            push = [self.brief(price.push) if price.push.value else ""] * pushes
            rows.append(
                [
                    self.bet(price.offer.bet, names),
                    self.chance(price),
                    *push,
                    self.odds(price.fair_odds),
                ]
            )
        return rows

    def judged(self, price: Price, names: Names) -> tuple[str, str]:
        """For a bet that has odds: whether to make it, and why."""
        bet, odds = self.bet(price.offer.bet, names), self.odds(price.offer.odds)
        bet = bet if isinstance(bet, UserText) else bet.capitalize()
        verdict = self.say(
            "{bet} at {odds}: {verdict}.", bet=bet, odds=odds, verdict=self.flag(price)
        )
        reason = self.say(
            "These odds need a chance of {needed}, and we give it {chance}.",
            needed=self.percent(exactly(price.break_even or 0)),
            chance=self.chance(price),
        )
        if price.flagged and not price.too_close and (edge := price.edge):
            gain = self.safe_edge(price) or self.gain(edge)
            reason += " " + self.say(
                "It gains {gain} of the stake on average. Stake at most {share} of your bankroll.",
                gain=gain,
                share=self._stake(price),
            )
        return verdict, reason

    def edges_table(self, prices: Sequence[Price], names: Names) -> Table:
        offered = [price for price in prices if price.offer.odds]
        safe = any(map(self.safe_edge, offered))
        rows = (
            [self.bet(p.offer.bet, names), *self.value(p)[1:3], *[self.safe_edge(p)] * safe]
            for p in offered
        )
        return [[self.say("Bet"), *self.value_heading()[1:3], *[self.safe_heading()] * safe], *rows]

    def value_heading(self) -> list[str]:
        return [self.say("Odds"), self.say("Edge"), self.say("Kelly stake"), self.say("Verdict")]

    def safe_heading(self) -> str:
        return self.say("Edge after our past errors")

    def value(self, price: Price) -> list[str]:
        if not (edge := price.edge):
            return [""] * len(self.value_heading())
        return [self.odds(price.offer.odds), self.gain(edge), self._stake(price), self.flag(price)]

    def _stake(self, price: Price) -> str:
        return self.number(100 * price.stake, 1) + "%"

    def difference_heading(self) -> list[str]:
        return [self.say("Chance that the odds need"), self.say("Our chance is higher by")]

    def difference(self, price: Price) -> list[str]:
        if price.break_even is None or price.difference is None:
            return [""] * len(self.difference_heading())
        return [self.percent(exactly(price.break_even)), self.gain(exactly(price.difference))]

    def gain(self, share: Estimate) -> str:
        return self.with_margin(_in_percent(share), 1, signed=True) + "%"

    def safe_edge(self, price: Price) -> str:
        edge = price.safe_edge if isinstance(price, Consensus) else None
        return "" if edge is None else self.gain(exactly(edge))

    def flag(self, price: Price) -> str:
        if price.too_close:
            return self.say("too close to call")
        if price.flagged:
            return self.say("worth a bet")
        if not price.tempting:
            gains = price.edge and price.edge.value > 0
            return self.say("the edge is too small") if gains else self.say("not worth it")
        if isinstance(price, Consensus) and price.review.unrated:
            return self.say("a player is unknown")
        if price.untested or not isinstance(price, Consensus):
            return self.say("looks good, but is untested")
        if price.agreed:
            return self.say("looks good, but may well be our error")
        return self.say("our forecasts disagree")

    def untested(self, prices: Sequence[Price]) -> list[str]:
        """Each reason why a forecast with odds on offer cannot be judged, and what would help."""
        sentences = {
            Untested.NO_ODDS: self.no_odds(),
            Untested.GAMES: self.say(
                "We advise no bet on a handicap or a total: past odds test only the "
                "forecast of the winner."
            ),
            Untested.IN_PLAY: self.say(
                "We advise no bet during a match: past odds test only the forecast before it."
            ),
            Untested.NO_SURFACE: self.say(
                "Give the surface. Without it we advise no bet, since the forecasts that were "
                "tested against past odds knew theirs."
            ),
        }
        reasons = {price.untested for price in prices if price.offer.odds}
        return [sentence for reason, sentence in sentences.items() if reason in reasons]

    def no_odds(self) -> str:
        return self.say(
            "These ratings have not been tested against a bookmaker, so we advise no bet. To test "
            "them, rate results that have his odds for at least the last {n} matches, in columns "
            "such as B365W and B365L, or w_odds and l_odds.",
            n=ENOUGH_RESULTS,
        )

    def price_legend(self, prices: Sequence[Price], threshold: float) -> list[str]:
        percent = self.figure(100 * threshold) + "%"
        forecasts = [price for price in prices if isinstance(price, Consensus)]
        notes = [
            self.say(
                "At fair odds a bet neither gains nor loses in the long run. The edge is what it "
                "gains on average at the odds on offer, as a share of the stake."
            )
        ]
        if not all(map(is_forecast, prices)):
            notes.append(
                self.say(
                    "Chances or ratings that you give are taken as right, and a bet is worth "
                    "making from an edge of {percent}. A simulated edge that is close to that is "
                    "tried again on 10,000 matches.",
                    percent=percent,
                )
            )
        if forecasts:
            notes.append(
                self.say(
                    "The true chance is within a forecast's ± 19 times in 20. That allows for how "
                    "well the players are known, and for how far past forecasts missed."
                )
            )
        if tested := [price for price in forecasts if not price.untested]:
            notes += [
                self.say(
                    "We advise a bet only if all three forecasts give it an edge from {percent}, "
                    "and that much is left after our past errors. The stake is by Kelly's rule, "
                    "for the lowest of those chances.",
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
                "Where we differed from the bookmaker in the past, we were not shown to be right. "
                "So we advise no bet against him."
            )
        else:
            sentence = self.say(
                "Where we differed from the bookmaker in the past, {share} of the difference "
                "proved real. Our advice counts on no more than that.",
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
