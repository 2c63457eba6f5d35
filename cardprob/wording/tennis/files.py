"""Ratings from a file, and a list of fixtures."""

from collections.abc import Sequence

from cardprob.core.estimates import exactly
from cardprob.tennis.files.exported import COLUMNS
from cardprob.tennis.files.fixtures import Priced
from cardprob.tennis.files.results import RatedFile
from cardprob.tennis.ratings.fitting import Calibration, Ratings
from cardprob.wording.language import Cell, Table
from cardprob.wording.tennis.match import MatchWords

_ROWS_NAMED = 10


class TennisWords(MatchWords):
    def rated(self, found: RatedFile) -> list[str]:
        ratings, rows = found.ratings, ", ".join(map(str, found.skipped[:_ROWS_NAMED]))
        lines = [
            self.say(
                "Matches: {n}. Players: {players}. From {first} to {last}.",
                n=found.matches,
                players=len(ratings.players),
                first=found.dates[0],
                last=found.dates[1],
            ),
            self.say(
                "Fitted on the first four fifths: k = 1/{scale}, and a serve offset of {offset}.",
                scale=self.number(1 / ratings.k),
                offset=self.number(ratings.offset),
            ),
        ]
        more = "…" * (len(found.skipped) > _ROWS_NAMED)
        skipped = self.say(
            "Skipped for lack of serve statistics: {n} (rows {rows}).",
            n=len(found.skipped),
            rows=rows + more,
        )
        repeated = self.say("Left out as repeats of another row: {n}.", n=found.repeated)
        return lines + [skipped] * bool(rows) + [repeated] * bool(found.repeated)

    def ratings_table(self, ratings: Ratings, most: int) -> Table:
        rows: list[list[Cell]] = [
            [self.say("Player"), self.say("Serve"), self.say("Return"), self.say("Matches")]
        ]
        for name, *both, matches in ratings.players[:most]:
            rows.append(
                [name, *(f"{r.rating:.0f}\u00a0±\u00a0{r.deviation:.0f}" for r in both), matches]
            )
        return rows

    def ratings_legend(self) -> str:
        return self.say("Here ± is the Glicko-2 deviation: one standard error.")

    def exported(self, ratings: Ratings) -> Table:
        fit = [self.number(1 / ratings.k, 2), self.number(ratings.offset, 2)]
        rows: list[list[Cell]] = [[*COLUMNS]]
        for name, *both, matches in ratings.players:
            figures = (
                self.number(x, digits) for r in both for x, digits in zip(r, (2, 2, 6), strict=True)
            )
            rows.append([name, *figures, matches, *fit])
        return rows

    def calibration_table(self, calibration: Calibration) -> Table:
        return [
            [self.say("Forecast"), self.say("Matches"), self.say("The favourite won")],
            *(
                (self.percent(exactly(b.forecast)), b.matches, self.percent(b.won))
                for b in calibration.bands
            ),
        ]

    def calibration(self, calibration: Calibration) -> str:
        return self.say(
            "The last fifth of the matches, each forecast from before its week. "
            "The Brier score is {score}; a coin would get {coin}.",
            score=self.number(calibration.brier, 3),
            coin=self.number(0.25, 2),
        )

    def fixtures_table(self, rows: list[Priced]) -> Table:
        say, others = self.say, any(row.fixture.others for row in rows)
        heading = [
            "A",
            "B",
            say("Bet"),
            say("Chance"),
            say("Push"),
            say("Fair odds"),
            *self.value_heading(),
        ]
        table: list[list[Cell]] = [
            [*heading, *[say("Mean of models"), say("Models that agree")] * others]
        ]
        for row in rows:
            fixture, price = row
            ours = (
                self.bet(price.offer.bet),
                self.brief(price.win),
                self.brief(price.push),
                self.odds(price.fair_odds),
            )
            agree = say("{n} of {total}", n=row.agreeing, total=len(fixture.others))
            theirs = [self.percent(exactly(row.mean), 2), agree] if fixture.others else ["", ""]
            table.append([*fixture.names, *ours, *self.value(price), *theirs * others])
        return table

    def unused(self, columns: Sequence[str]) -> list[str]:
        return [self.say("These columns were not used: {list}.", list=", ".join(columns))] * bool(
            columns
        )

    def fixtures_legend(self) -> str:
        return self.say(
            "A chance is exact, or simulated and marked ± if its ratings have deviations. The "
            "mean includes ours. "
            "A model agrees if it gives the same flag, or with no odds leans the same way."
        )
