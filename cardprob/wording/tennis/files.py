"""Ratings from a file, and a list of fixtures."""

from collections.abc import Sequence
from functools import cache

from cardprob.core.errors import InputError
from cardprob.core.estimates import exactly
from cardprob.tennis.chain import MATCH_TAB_OFFSET
from cardprob.tennis.files.exported import saved_columns, saved_figures
from cardprob.tennis.files.faults import BadRow
from cardprob.tennis.files.fixtures import Priced, PriceList
from cardprob.tennis.files.results import RatedFile
from cardprob.tennis.prices import outlook_of, with_offset
from cardprob.tennis.ratings.forecast import Ratings
from cardprob.tennis.ratings.trial import Calibration
from cardprob.wording.language import VOID, Cell, Table
from cardprob.wording.spreadsheet import UserText
from cardprob.wording.tennis.match import MatchWords

_ROWS_NAMED, _CAUSES_NAMED = 10, 3


class TennisWords(MatchWords):
    def rated(self, found: RatedFile) -> list[str]:
        ratings = found.ratings
        return [
            self.say(
                "Matches: {n}. Players: {players}. From {first} to {last}.",
                n=found.matches,
                players=len(ratings.players),
                first=found.dates[0],
                last=found.dates[1],
            ),
            self.say(
                "Fitted to them: k = 1/{scale}, and a serve offset of {offset}.",
                scale=self.number(1 / ratings.k),
                offset=self.number(ratings.offset),
            ),
        ]

    def left_out(self, found: RatedFile) -> list[str]:
        empty = sorted({*found.skipped} - {bad.row for bad in found.impossible})
        skipped = self.say(
            "Skipped for lack of serve statistics: {n} (rows {rows}).",
            n=len(empty),
            rows=_listed(empty),
        )
        repeated = self.say("Left out as repeats of another row: {n}.", n=found.repeated)
        return [
            *self._impossible(found.impossible),
            *[skipped] * bool(empty),
            *[repeated] * bool(found.repeated),
        ]

    def _impossible(self, bad_rows: Sequence[BadRow]) -> list[str]:
        heading = self.say(
            "Skipped as impossible: {n} (rows {rows}).",
            n=len(bad_rows),
            rows=_listed([bad.row for bad in bad_rows]),
        )
        causes = [self.error(bad.error) for bad in bad_rows[:_CAUSES_NAMED]]
        return [heading, *causes] if bad_rows else []

    def ratings_table(self, ratings: Ratings, most: int) -> Table:
        rows: list[list[Cell]] = [
            [self.say("Player"), self.say("Serve"), self.say("Return"), self.say("Matches")]
        ]
        for name, *both, matches in ratings.players[:most]:
            rows.append(
                [
                    UserText(name),
                    *(f"{r.rating:.0f}\u00a0±\u00a0{r.deviation:.0f}" for r in both),
                    matches,
                ]
            )
        return rows

    def ratings_legend(self) -> str:
        return self.say("Here ± is the Glicko-2 deviation: one standard error.")

    def exported(self, ratings: Ratings) -> Table:
        written = cache(self._saved)
        rows = ([UserText(name), *map(written, row)] for name, row in saved_figures(ratings))
        return [saved_columns(ratings), *rows]

    def _saved(self, figure: float | None) -> str:
        """From 10 on, a third decimal would let the comma be taken for a mark of thousands."""
        if figure is None:
            return ""
        return self.number(figure, 0 if figure % 1 == 0 else 6 if abs(figure) < 10 else 2)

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
        rated = any(row.fixture.match.serves.matchup for row in rows)
        heading += [say("Mean of models"), say("Models that agree")] * others
        table: list[list[Cell]] = [[*heading, *[say("Serve offset")] * rated]]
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
            matchup = fixture.match.serves.matchup
            offset = [self.figure(round(matchup.offset or 0, 2)) if matchup else ""]
            names = map(UserText, fixture.names)
            table.append([*names, *ours, *self.value(price), *theirs * others, *offset * rated])
        return table

    def fixtures_warnings(self, found: PriceList) -> list[str]:
        unused = self.say("These columns were not used: {list}.", list=", ".join(found.unused))
        return [
            *self._impossible(found.impossible),
            *[unused] * bool(found.unused),
            *self._no_offset(found.rows),
        ]

    def _no_offset(self, rows: list[Priced]) -> list[str]:
        if not (lacking := [row for row in rows if row.fixture.lacks_offset]):
            return []
        fixture, price = lacking[0]
        try:
            outlook = outlook_of(with_offset(fixture.match, MATCH_TAB_OFFSET))
            other = self.brief(fixture.offer.bet.chances(outlook)[0])
        except InputError:  # At that offset the match has no end.
            other = VOID
        sentence = self.say(
            "Ratings without a serve offset (rows {rows}) are priced with 0: equal ratings win "
            "only half of the points on serve. The Match tab starts from {offset}, with which row "
            "{row} has {other} in place of {chance}. Give an offset for the file, or in a column "
            "“offset”.",
            rows=_listed([row.fixture.row for row in lacking]),
            offset=MATCH_TAB_OFFSET,
            row=str(fixture.row),
            other=other,
            chance=self.brief(price.win),
        )
        return [sentence]

    def fixtures_legend(self) -> str:
        return self.say(
            "The first server is by toss. A chance is exact, or simulated and marked ± if its "
            "ratings have deviations. The mean includes ours. "
            "A model agrees if it gives the same flag, or with no odds leans the same way."
        )


def _listed(rows: Sequence[int]) -> str:
    return ", ".join(map(str, rows[:_ROWS_NAMED])) + "…" * (len(rows) > _ROWS_NAMED)
