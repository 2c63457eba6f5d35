"""One match: its chain, its distributions and its prices."""

from collections.abc import Sequence

from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate, exactly
from cardprob.tennis import FinalSet, Match, hold
from cardprob.tennis.chain import MATCH_TAB_OFFSET, game, set_scores
from cardprob.tennis.chance import logistic
from cardprob.tennis.outlook import Outlook
from cardprob.tennis.prices import Bet, Offer, Price, outlook_of, with_offset
from cardprob.tennis.rules import TIEBREAK, A, B
from cardprob.wording.language import VOID, Cell, Language, Table

Rows = list[tuple[str, Estimate, Estimate]]

_RARE = 0.00005


class MatchWords(Language):
    def final_sets(self) -> dict[FinalSet, str]:
        return {
            FinalSet.TIEBREAK: self.say("Tiebreak to 7"),
            FinalSet.LONG_TIEBREAK: self.say("Tiebreak to 10"),
            FinalSet.ADVANTAGE: self.say("No tiebreak"),
            FinalSet.MATCH_TIEBREAK: self.say("Match tiebreak"),
        }

    def verdict(self, match: Match, exact: Outlook, sampled: Outlook) -> str:
        chance = (sampled if match.needs_simulating else exact).win()
        return self.say("A wins the match: {chance}", chance=self.brief(chance))

    def offset(self, match: Match) -> list[str]:
        """Names the offset. At either of its two defaults, it gives the answer at the other too."""
        if not (matchup := match.serves.matchup):
            return []
        if matchup.offset is None:
            sentence = self.say(
                "No serve offset was given, so it is 0: equal ratings win only half of the points "
                "on serve. Choose one with --offset. The page's Match tab starts from {offset}.",
                offset=MATCH_TAB_OFFSET,
            )
            return [sentence + self._at_offset(match, MATCH_TAB_OFFSET)]
        sentence = self.say(
            "The serve offset is {offset}: equal ratings win {share} of the points on serve.",
            offset=self.figure(round(matchup.offset, 2)),
            share=self.percent(exactly(float(logistic(matchup.k * matchup.offset))), 0),
        )
        if matchup.offset == MATCH_TAB_OFFSET:
            sentence += " " + self.say("Fixtures and the command take 0 unless it is given.")
            sentence += self._at_offset(match, 0)
        return [sentence]

    def _at_offset(self, match: Match, offset: float) -> str:
        """The total is named too, since the offset moves it far more than the winner."""
        try:
            outlook = outlook_of(with_offset(match, offset))
        except InputError:  # At that offset the match has no end.
            return ""
        return " " + self.say(
            "With {offset}, A wins {chance} and the mean total of games is {games}.",
            offset=offset,
            chance=self.brief(outlook.win()),
            games=self.with_margin(outlook.total.mean, 2),
        )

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
                    *(self.number(s.deviation, 2) for s in spreads),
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
        if match.needs_simulating:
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
                    self.brief(price.win),
                    *push,
                    self.odds(price.fair_odds),
                ]
            )
        return rows

    def edges_table(self, prices: Sequence[Price]) -> Table:
        rows = (
            [self.bet(price.offer.bet), *self.value(price)] for price in prices if price.offer.odds
        )
        return [[self.say("Bet"), *self.value_heading()], *rows]

    def value_heading(self) -> list[str]:
        return [self.say("Odds"), self.say("Edge"), self.say("Kelly"), self.say("Flag")]

    def value(self, price: Price) -> list[str]:
        if not (edge := price.edge):
            return [""] * len(self.value_heading())
        percent = self.with_margin(
            Estimate(*(100 * x for x in (edge.value, edge.low, edge.high))), 1, signed=True
        )
        flag = (
            self.say("too close") if price.too_close else self.say("value") if price.flagged else ""
        )
        return [
            self.odds(price.offer.odds),
            percent + "%",
            self.number(100 * price.stake, 1) + "%",
            flag,
        ]

    def price_legend(self, threshold: float) -> str:
        return self.say(
            "The edge is the chance times the odds, plus any push, less 1. It is flagged from "
            "{percent}. "
            "A simulated edge within its ± of that is run again with 10,000 matches.",
            percent=self.figure(100 * threshold) + "%",
        )

    def odds(self, odds: float | None) -> str:
        return VOID if odds is None else self.number(odds, 2)

    def _percent(self, chance: float) -> str:
        return self.percent(exactly(min(max(chance, 0), 1)), 2)
