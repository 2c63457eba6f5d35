"""One match: its winner, its chain and its distributions."""

from cardprob.core.estimates import Estimate, exactly
from cardprob.tennis import FinalSet, Match, hold
from cardprob.tennis.bets import Bet, Offer
from cardprob.tennis.chain import game, set_scores
from cardprob.tennis.chance import logistic
from cardprob.tennis.consensus import Consensus
from cardprob.tennis.outlook import Outlook, deviation_of
from cardprob.tennis.rules import TIEBREAK, A, B
from cardprob.tennis.surfaces import SURFACES
from cardprob.wording.language import Cell, Table
from cardprob.wording.tennis.prices import PriceWords

Rows = list[tuple[str, Estimate, Estimate]]

_RARE = 0.00005


class MatchWords(PriceWords):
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

    def _percent(self, chance: float) -> str:
        return self.percent(exactly(min(max(chance, 0), 1)), 2)
