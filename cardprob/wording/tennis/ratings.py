"""Ratings from a file, and how well they forecast."""

from collections.abc import Callable, Sequence
from functools import cache

from cardprob.core.estimates import exactly
from cardprob.tennis.bets import USUAL_THRESHOLD
from cardprob.tennis.files.exported import saved_columns, saved_figures
from cardprob.tennis.files.extras import BOOKMAKERS
from cardprob.tennis.files.faults import BadRow
from cardprob.tennis.files.results import RatedFile
from cardprob.tennis.files.source import FileNotes
from cardprob.tennis.ratings.forecast import Ratings
from cardprob.tennis.ratings.season import FEW_MATCHES, Rated
from cardprob.tennis.ratings.trial import Bets, Calibration, Replay
from cardprob.wording.language import VOID, Cell, Table
from cardprob.wording.spreadsheet import UserText
from cardprob.wording.tennis.match import MatchWords

_ROWS_NAMED, _CAUSES_NAMED = 10, 3
_BARELY_KNOWN, _ABSENT = "?", "*"


class RatingWords(MatchWords):
    def strongest(self, ratings: Ratings) -> str:
        return self.say("Top of the ratings: {name}", name=ratings.players[0].name)

    def rated(self, found: RatedFile) -> list[str]:
        first, last = found.dates
        counts = self.say(
            "Matches: {n}. Players: {players}. From {first} to {last}.",
            n=found.matches,
            players=len(found.ratings.players),
            first=first,
            last=last,
        )
        is_mixed = len(found.files) > 1 and 0 < found.results_only < found.matches
        shared = self.say("Matches that were in two files, and count once: {n}.", n=found.shared)
        return [counts, *[shared] * bool(found.shared or is_mixed), *self._without_serves(found)]

    def _without_serves(self, found: RatedFile) -> list[str]:
        if found.results_only == found.matches:
            return [self.say("There are no serve figures, so the ratings come from results alone.")]
        some = self.say(
            "Rated by the result alone, for lack of serve figures: {n}.", n=found.results_only
        )
        return [some] * bool(found.results_only)

    def left_out(self, found: RatedFile) -> list[str]:
        """The faults that the reader may want to correct."""
        return self._by_file(found, self._faults)

    def passed_over(self, found: RatedFile) -> list[str]:
        """What any file has, and needs no correcting."""
        return self._by_file(found, self._passed_over)

    def _by_file(self, found: RatedFile, word: Callable[[FileNotes], list[str]]) -> list[str]:
        if len(found.files) == 1:
            return word(found.files[0])
        return [
            self.say("File {n}: {problem}", n=n, problem=sentence)
            for n, notes in enumerate(found.files, start=1)
            for sentence in word(notes)
        ]

    def _faults(self, notes: FileNotes) -> list[str]:
        two_odds = self.say(
            "Odds that are given twice and differently were not used: {n} (rows {rows}).",
            n=len(notes.two_odds),
            rows=listed(notes.two_odds),
        )
        return [
            *self.impossible(notes.impossible),
            *(self.unread(*each) for each in notes.unread),
            *[two_odds] * bool(notes.two_odds),
        ]

    def _passed_over(self, notes: FileNotes) -> list[str]:
        unplayed = self.say(
            "Left out as walkovers or retirements: {n} (rows {rows}).",
            n=len(notes.unplayed),
            rows=listed(notes.unplayed),
        )
        repeated = self.say("Left out as repeats of another row: {n}.", n=notes.repeated)
        return [*[unplayed] * bool(notes.unplayed), *[repeated] * bool(notes.repeated)]

    def bookmakers(self) -> dict[str, str]:
        return BOOKMAKERS | {
            "Avg": self.say("Bookmakers' average"),
            "Max": self.say("Best on offer"),
        }

    def whose_odds(self, found: RatedFile) -> list[str]:
        codes = dict.fromkeys(notes.bookmaker for notes in found.files if notes.bookmaker)
        names = ", ".join(self.bookmakers()[code] for code in codes)
        return [self.say("Odds used: {list}.", list=names)] * bool(codes)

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
        kinds = (
            [self.say("Serve"), self.say("Return")]
            if ratings.knows_serves
            else [self.say("Rating")]
        )
        rows: list[list[Cell]] = [[self.say("Player"), *kinds, self.say("Matches"), ""]]
        for player in players:
            name, *both, matches = player
            figures = (f"{r.rating:.0f}\u00a0±\u00a0{r.deviation:.0f}" for r in both[: len(kinds)])
            marks = _BARELY_KNOWN * player.barely_known + _ABSENT * ratings.is_absent(player)
            rows.append([UserText(name), *figures, matches, marks])
        return rows

    def ratings_legend(self, ratings: Ratings, players: Sequence[Rated]) -> str:
        barely_known = self.say(
            "A player marked {mark} has under {n} matches, and is listed last.",
            mark=_BARELY_KNOWN,
            n=FEW_MATCHES,
        )
        absent = self.say(
            "A player marked {mark} has not played in the file's last year.", mark=_ABSENT
        )
        sentences = (
            self.say(
                "A higher rating is stronger. Two times in three, the true one is within the ±. "
                "A wide ± lowers a player's place."
            ),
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

    def trial(self, ratings: Ratings) -> list[str]:
        """How well the later matches were forecast, for a reader who knows no statistics."""
        if not (ratings.calibration and ratings.calibration.bands and ratings.rivals):
            return [self.say("There are too few matches to try forecasts on.")]
        bands, gain = ratings.calibration.bands, ratings.rivals.gain
        matches = sum(band.matches for band in bands)
        record = self.say(
            "We forecast the latest matches from the earlier ones, and our favourite won {won} of "
            "{n}. We had expected {expected}.",
            n=matches,
            won=round(sum(band.matches * band.won.value for band in bands)),
            expected=round(sum(band.matches * band.forecast for band in bands)),
        )
        if gain.low > 0:
            return [record, self.say("Our forecasts were better than a plain Elo rating's.")]
        if gain.high < 0:
            return [record, self.say("Our forecasts were worse than a plain Elo rating's.")]
        return [record, self.say("A plain Elo rating did about as well.")]

    def against_odds(self, ratings: Ratings) -> list[str]:
        """What following our advice would have brought."""
        replay, forecaster = ratings.replay, ratings.forecaster
        if (lack := self.lack_of_odds(ratings)) or not forecaster:
            return lack
        if not (replay and replay.flagged):
            return self.allowance(forecaster.caution)
        result = self.say(
            "Bets that we would have advised: {n}. They returned {gain} of what was staked.",
            n=replay.flagged.bets,
            gain=self.gain(replay.flagged.returned),
        )
        return [result, *self.allowance(forecaster.caution)]

    def calibration(self, ratings: Ratings) -> list[str]:
        if not (ratings.calibration and ratings.rivals):
            return []
        elo, gain, (results, columns) = ratings.rivals
        return [
            self.say(
                "The Brier score measures a forecast's errors: lower is better, and a coin gets "
                "{coin}. Ours is {ours}, and plain Elo's is {elo}. Our lead is {gain}.",
                coin=self.number(0.25, 2),
                ours=self.number(ratings.calibration.brier, 4),
                elo=self.number(elo.brier, 4),
                gain=self.with_margin(gain, 4, signed=True),
            ),
            self.say(
                "By wins and losses alone it is {results}; by rank and form, {columns}. These are "
                "for the last fifth of the matches, each forecast from before its week.",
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

    def replay(self, replay: Replay) -> list[str]:
        method = self.say(
            "Matches with odds that were replayed: {n}. Each bet is of one unit, on an edge from "
            "{percent}, and knows only the earlier weeks.",
            n=replay.matches,
            percent=self.figure(100 * USUAL_THRESHOLD) + "%",
        )
        if not replay.briers:
            return [method]
        ours, theirs = (self.number(brier, 4) for brier in replay.briers)
        sentence = self.say(
            "On those matches our Brier score is {ours}, and the bookmaker's is {theirs}.",
            ours=ours,
            theirs=theirs,
        )
        return [method, sentence]

    def replay_table(self, replay: Replay) -> Table:
        return [
            [self.say("Which"), self.say("Bets"), self.say("Expected"), self.say("Returned")],
            [self.say("Those we advised"), *self._bets(replay.flagged)],
            [self.say("All that looked good"), *self._bets(replay.unchecked)],
        ]

    def _bets(self, bets: Bets | None) -> list[Cell]:
        if not bets:
            return [0, VOID, VOID]
        return [bets.bets, self.gain(exactly(bets.claimed)), self.gain(bets.returned)]


def listed(rows: Sequence[int] | Sequence[str]) -> str:
    return ", ".join(map(str, rows[:_ROWS_NAMED])) + "…" * (len(rows) > _ROWS_NAMED)
