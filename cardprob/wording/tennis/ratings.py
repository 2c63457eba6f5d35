"""Ratings from a file, and how well they forecast."""

from collections.abc import Sequence
from functools import cache

from cardprob.core.estimates import exactly
from cardprob.tennis.bets import USUAL_THRESHOLD
from cardprob.tennis.files.exported import saved_columns, saved_figures
from cardprob.tennis.files.faults import BadRow
from cardprob.tennis.files.results import RatedFile
from cardprob.tennis.ratings.forecast import Ratings
from cardprob.tennis.ratings.season import FEW_MATCHES, Rated
from cardprob.tennis.ratings.trial import Bets, Calibration, Replay
from cardprob.wording.language import VOID, Cell, Table
from cardprob.wording.spreadsheet import UserText
from cardprob.wording.tennis.match import MatchWords

_ROWS_NAMED, _CAUSES_NAMED = 10, 3
_BARELY_KNOWN, _ABSENT = "?", "*"


class RatingWords(MatchWords):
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
            rows=listed(empty),
        )
        if found.results_only:
            skipped += " " + self.say(
                "Of these, the result alone still counts in {n}.", n=found.results_only
            )
        repeated = self.say("Left out as repeats of another row: {n}.", n=found.repeated)
        two_odds = self.say(
            "Odds that are given twice and differently were not used: {n} (rows {rows}).",
            n=len(found.two_odds),
            rows=listed(found.two_odds),
        )
        return [
            *self.impossible(found.impossible),
            *[skipped] * bool(empty),
            *[repeated] * bool(found.repeated),
            *(self.unread(*each) for each in found.unread),
            *[two_odds] * bool(found.two_odds),
        ]

    def lack_of_odds(self, ratings: Ratings) -> list[str]:
        tested = ratings.forecaster and ratings.forecaster.caution.trust is not None
        return [] if tested else [self.no_odds()]

    def impossible(self, bad_rows: Sequence[BadRow]) -> list[str]:
        heading = self.say(
            "Skipped as impossible: {n} (rows {rows}).",
            n=len(bad_rows),
            rows=listed([bad.row for bad in bad_rows]),
        )
        causes = [self.error(bad.error) for bad in bad_rows[:_CAUSES_NAMED]]
        return [heading, *causes] if bad_rows else []

    def unread(self, column: str, rows: Sequence[int]) -> str:
        return self.say(
            "Cells of “{column}” that make no sense were taken as empty: {n} (rows {rows}).",
            column=column,
            n=len(rows),
            rows=listed(rows),
        )

    def ratings_table(self, ratings: Ratings, players: Sequence[Rated]) -> Table:
        rows: list[list[Cell]] = [
            [self.say("Player"), self.say("Serve"), self.say("Return"), self.say("Matches"), ""]
        ]
        for player in players:
            name, *both, matches = player
            figures = (f"{r.rating:.0f}\u00a0±\u00a0{r.deviation:.0f}" for r in both)
            marks = _BARELY_KNOWN * player.barely_known + _ABSENT * ratings.is_absent(player)
            rows.append([UserText(name), *figures, matches, marks])
        return rows

    def ratings_legend(self, ratings: Ratings, players: Sequence[Rated]) -> str:
        barely_known = self.say(
            "{mark} is a barely known player, with under {n} matches; those are listed last.",
            mark=_BARELY_KNOWN,
            n=FEW_MATCHES,
        )
        absent = self.say("{mark} has not played in the file's last year.", mark=_ABSENT)
        sentences = (
            self.say("Here ± is the Glicko-2 deviation: one standard error."),
            *[barely_known] * any(player.barely_known for player in players),
            *[absent] * any(map(ratings.is_absent, players)),
        )
        return " ".join(sentences)

    def exported(self, ratings: Ratings) -> Table:
        written = cache(self._saved)
        rows = ([UserText(name), *map(written, row)] for name, row in saved_figures(ratings))
        return [saved_columns(ratings), *rows]

    def _saved(self, figure: float | None) -> str:
        """From 10 on, a third decimal would let the comma be taken for a mark of thousands."""
        if figure is None:
            return ""
        return self.number(figure, 0 if figure % 1 == 0 else 6 if abs(figure) < 10 else 2)

    def calibration(self, ratings: Ratings) -> list[str]:
        if not (ratings.calibration and ratings.rivals):
            return [self.say("There are too few matches to try forecasts on.")]
        elo, gain, (results, columns) = ratings.rivals
        return [
            self.say(
                "The Brier score is {ours}, and plain Elo's is {elo}. Our lead is {gain}.",
                ours=self.number(ratings.calibration.brier, 4),
                elo=self.number(elo.brier, 4),
                gain=self.with_margin(gain, 4, signed=True),
            ),
            self.say(
                "Lower is better, and a coin would get {coin}. By results alone it is {results}; "
                "by the other columns, {columns}. Tried on the last fifth of the matches, each "
                "forecast from before its week, with constants from the first four fifths.",
                coin=self.number(0.25, 2),
                results=self.number(results, 4),
                columns=self.number(columns, 4),
            ),
        ]

    def calibration_tables(self, ratings: Ratings) -> list[Table]:
        ours, rivals = ratings.calibration, ratings.rivals
        if not (ours and ours.bands and rivals):
            return []
        return [self._bands(self.say("Forecast"), ours), self._bands(self.say("Elo"), rivals.elo)]

    def _bands(self, name: str, calibration: Calibration) -> Table:
        return [
            [name, self.say("Matches"), self.say("The favourite won")],
            *(
                (self.percent(exactly(b.forecast)), b.matches, self.percent(b.won))
                for b in calibration.bands
            ),
        ]

    def replay(self, replay: Replay) -> str:
        return self.say(
            "Matches with odds that were replayed: {n}. A bet is one unit, on an edge from "
            "{percent}, and knows only the earlier weeks. Flagged bets claim their safe edge.",
            n=replay.matches,
            percent=self.figure(100 * USUAL_THRESHOLD) + "%",
        )

    def replay_table(self, replay: Replay) -> Table:
        return [
            ["", self.say("Bets"), self.say("Edge claimed"), self.say("Returned")],
            [self.say("Flagged"), *self._bets(replay.flagged)],
            [self.say("With no checks"), *self._bets(replay.unchecked)],
        ]

    def _bets(self, bets: Bets | None) -> list[Cell]:
        if not bets:
            return [0, VOID, VOID]
        return [bets.bets, self.gain(exactly(bets.claimed)), self.gain(bets.returned)]


def listed(rows: Sequence[int] | Sequence[str]) -> str:
    return ", ".join(map(str, rows[:_ROWS_NAMED])) + "…" * (len(rows) > _ROWS_NAMED)
