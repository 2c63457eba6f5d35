"""One match: its chain, its distributions and its prices."""

from collections.abc import Sequence

from cardprob.core.estimates import Estimate, exactly
from cardprob.tennis import FinalSet, Match, hold
from cardprob.tennis.bets import Bet, Offer, Price
from cardprob.tennis.caution import USUAL_TRUST, Caution
from cardprob.tennis.chain import game, set_scores
from cardprob.tennis.chance import logistic
from cardprob.tennis.consensus import Consensus
from cardprob.tennis.outlook import Outlook, deviation_of
from cardprob.tennis.rules import TIEBREAK, A, B
from cardprob.tennis.surfaces import SURFACES
from cardprob.wording.language import VOID, Cell, Language, Table

Rows = list[tuple[str, Estimate, Estimate]]

_RARE = 0.00005
_EVEN_ENOUGH = 0.55  # An interval's longer side, as a share of it.


class MatchWords(Language):
    def final_sets(self) -> dict[FinalSet, str]:
        return {
            FinalSet.TIEBREAK: self.say("Tiebreak to 7"),
            FinalSet.LONG_TIEBREAK: self.say("Tiebreak to 10"),
            FinalSet.ADVANTAGE: self.say("No tiebreak"),
            FinalSet.MATCH_TIEBREAK: self.say("Match tiebreak"),
        }

    def surfaces(self) -> dict[str, str]:
        names = self.say("Hard"), self.say("Clay"), self.say("Grass")
        return dict(zip(SURFACES, names, strict=True))

    def verdict(self, match: Match, name: str = "A") -> str:
        (price,) = match.prices([Offer(Bet("A"))])
        return self.say("{name} wins the match: {chance}", name=name, chance=self.chance(price))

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

    def other_models(self, match: Match) -> list[str]:
        (price,) = match.prices([Offer(Bet("A"))])
        if not isinstance(price, Consensus):
            return []
        results, columns = self.other_chances(price)
        sentence = self.say(
            "By results alone it is {results}; by the other columns, {columns}.",
            results=results,
            columns=columns,
        )
        return [sentence]

    def offset(self, match: Match) -> list[str]:
        """The serve offset and what it means, for a match that was made from ratings."""
        if not (matchup := match.serves.matchup):
            return []
        sentence = self.say(
            "The serve offset is {offset}: equal ratings win {share} of the points on serve.",
            offset=self.figure(round(matchup.offset, 2)),
            share=self.percent(exactly(float(logistic(matchup.k * matchup.offset))), 0),
        )
        return [sentence]

    def games_not_given(self, match: Match) -> list[str]:
        sentence = self.say(
            "The sets are given as a count, so their games are not known: the margin and the "
            "total run from this set on. For the whole match, give each set's score, as in 4-6."
        )
        return [sentence] if match.score.lacks_games else []

    def not_priced(self, match: Match, offers: Sequence[Offer]) -> list[str]:
        bets = [self.bet(bet) for bet, _ in offers if not bet.can_be_priced(match.score)]
        sentence = self.say(
            "Not priced: {bets}. A handicap or a total needs the games of the finished sets. "
            "Give each set's score, as in 4-6.",
            bets="; ".join(bets),
        )
        return [sentence] if bets else []

    def chain_table(self, match: Match, exact: Outlook) -> Table:
        (a, b), no_ad = (match.serves.a, match.serves.b), match.rules.no_ad
        steps = {
            self.say("A point on serve"): (a, b),
            self.say("A game on serve"): (hold(a, no_ad=no_ad), hold(b, no_ad=no_ad)),
        }
        if a * (1 - b) + b * (1 - a):  # Else a tiebreak has no end.
            ends = set_scores(lambda to, n: game(a, b, to, n, no_ad=no_ad), FinalSet.TIEBREAK, A)
            won = (
                game(a, b, TIEBREAK, A, no_ad=no_ad),
                sum(p for (x, y), p in ends.items() if x > y),
            )
            steps |= {
                name: (p, 1 - p)
                for name, p in zip((self.say("A tiebreak"), self.say("A set")), won, strict=True)
            }
        steps[self.say("The match")] = exact.win(A).value, exact.win(B).value
        return [
            [self.say("Exact"), "A", "B"],
            *([name, *map(self._percent, p)] for name, p in steps.items()),
        ]

    def views(self) -> dict[str, str]:
        return {"sets": self.say("Sets"), "margin": self.say("Margin"), "total": self.say("Total")}

    def compared(self, view: str, exact: Outlook, sampled: Outlook) -> Rows:
        """Each outcome that is not very rare, with its exact and its simulated chance."""
        if view == "sets":
            return [(f"{a}-{b}", p, sampled.at((a, b))) for (a, b), p in exact.sets.items()]
        ours, theirs = (getattr(each, view) for each in (exact, sampled))
        seen = [*ours.values[ours.shares > _RARE], *theirs.values[theirs.shares > 0]] or [
            ours.least
        ]
        values = range(int(min(seen)), min(int(max(seen)), int(min(seen)) + 100) + 1)
        return [
            (self.number(n, signed=view == "margin" and n != 0), ours.at(n), theirs.at(n))
            for n in values
        ]

    def compared_table(self, view: str, match: Match, exact: Outlook, sampled: Outlook) -> Table:
        rows, name = self.compared(view, exact, sampled), self.views()[view]
        heading = [
            name if view == "sets" else self._of_games(name, match),
            self.say("Exact"),
            self.say("Monte Carlo"),
        ]
        return [heading, *([name, *map(self.brief, chances)] for name, *chances in rows)]

    def summary_table(self, match: Match, exact: Outlook, sampled: Outlook) -> Table:
        both = exact, sampled
        rows: list[list[Cell]] = [["", self.say("Exact"), self.say("Monte Carlo")]]
        rows.append([self.say("A wins"), *(self.brief(each.win()) for each in both)])
        names = {"margin": self.say("Margin of games, A less B"), "total": self.say("Total games")}
        for view, name in names.items():
            spreads = [getattr(each, view) for each in both]
            rows.append(
                [
                    self._of_games(name, match),
                    *(self.with_margin(spread.mean, 2) for spread in spreads),
                ]
            )
            rows.append(
                [
                    self.say("its standard deviation"),
                    *(self.with_margin(deviation_of(spread), 2) for spread in spreads),
                ]
            )
        return rows

    def _of_games(self, name: str, match: Match) -> str:
        return self.say("{name}, from this set on", name=name) if match.score.lacks_games else name

    def basis(self, match: Match, sampled: Outlook) -> list[str]:
        notes = [
            self.say(
                "Exact figures take points as independent, with known chances. A tiebreak is "
                "one game."
            ),
            self.say(
                "Matches simulated: {n}. Each ± is a 95% interval; the standard error of A's "
                "chance is {error}.",
                n=match.matches,
                error=self.number(100 * sampled.standard_error, 2) + "%",
            ),
        ]
        if match.serves.matchup and match.serves.matchup.review:
            notes.append(
                self.say(
                    "The forecast and the prices also allow for the rating deviations and the "
                    "day's form, as the simulation does."
                )
            )
        elif match.needs_simulating:
            notes.append(
                self.say(
                    "Only the simulation has the rating deviations and the momentum, so the "
                    "prices come from it."
                )
            )
        return notes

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
        """With the safe edge, one table would be too wide for a phone."""
        offered = [price for price in prices if price.offer.odds]
        rows = [[self.bet(price.offer.bet), *self.value(price)] for price in offered]
        rows.insert(0, [self.say("Bet"), *self.value_heading()])
        safe = [self.safe_edge(price) for price in offered if isinstance(price, Consensus)]
        if not safe:
            return [rows]
        edges = zip(rows, (self.say("Safe edge"), *safe), strict=True)
        return [[[*row[:3], cell] for row, cell in edges], [[row[0], *row[3:]] for row in rows]]

    def value_heading(self) -> list[str]:
        return [self.say("Odds"), self.say("Edge"), self.say("Kelly"), self.say("Flag")]

    def value(self, price: Price) -> list[str]:
        if not (edge := price.edge):
            return [""] * len(self.value_heading())
        stake = self.number(100 * price.stake, 1) + "%"
        return [self.odds(price.offer.odds), self.gain(edge), stake, self._flag(price)]

    def gain(self, share: Estimate) -> str:
        return self.with_margin(_in_percent(share), 1, signed=True) + "%"

    def safe_edge(self, price: Consensus) -> str:
        return "" if price.safe_edge is None else self.gain(exactly(price.safe_edge))

    def _flag(self, price: Price) -> str:
        if price.too_close:
            return self.say("too close")
        if price.flagged:
            return self.say("value")
        if not (isinstance(price, Consensus) and price.tempting):
            return ""
        if price.review.unrated:
            return self.say("no rating")
        return self.say("within error") if price.agreed else self.say("models differ")

    def price_legend(self, prices: Sequence[Price], threshold: float) -> list[str]:
        percent = self.figure(100 * threshold) + "%"
        forecast = next((price for price in prices if isinstance(price, Consensus)), None)
        notes = [self.say("The edge is the chance times the decimal odds, plus any push, less 1.")]
        if not forecast or not all(isinstance(price, Consensus) for price in prices):
            notes.append(
                self.say(
                    "With given chances or bare ratings it is flagged from {percent}, with no "
                    "allowance for their error. A simulated edge within its ± of that is run again "
                    "with 10,000 matches.",
                    percent=percent,
                )
            )
        if forecast:
            notes += [
                self.say(
                    "A forecast is flagged only if every model gives an edge from {percent}, and "
                    "so does the safe edge, which allows for our model's measured error. Kelly's "
                    "stake is for the lowest of them.",
                    percent=percent,
                ),
                *self.allowance(forecast.review.caution),
            ]
        return notes

    def allowance(self, caution: Caution) -> list[str]:
        interval = self.say(
            "A forecast's ± is a 95% interval, from the rating deviations and from how far past "
            "forecasts missed."
        )
        if caution.trust is None:
            safe = self.say(
                "The results had too few odds to show whether the model can beat a bookmaker. So "
                "the safe edge counts only {share} of its difference from the odds, and never "
                "more than the low end of that interval gives.",
                share=self.percent(exactly(USUAL_TRUST), 0),
            )
        elif caution.trust:
            safe = self.say(
                "Where the model differed from past odds, at least {share} of the difference "
                "proved real. The safe edge counts only that much.",
                share=self.percent(exactly(caution.trust), 0),
            )
        else:
            safe = self.say(
                "Where the model differed from past odds, it was not shown to be right. So the "
                "safe edge believes the odds, and nothing is flagged."
            )
        return [interval, safe]

    def odds(self, odds: float | None) -> str:
        return VOID if odds is None else self.number(odds, 2)

    def _percent(self, chance: float) -> str:
        return self.percent(exactly(min(max(chance, 0), 1)), 2)


def _in_percent(share: Estimate) -> Estimate:
    return Estimate(*(100 * x for x in (share.value, share.low, share.high)))
