"""Serve and return ratings from a file of results."""

from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.tennis import rate
from cardprob.tennis.files.dates import ORDERS
from cardprob.tennis.files.results import SIMPLE_FORM, TOUR_FORM, RatedFile
from cardprob.tennis.ratings.forecast import Ratings, name_key
from cardprob.tennis.ratings.sample import simulated_season
from cardprob.wording.language import Table
from cardprob.wording.spreadsheet import as_csv
from web.pages.inputs import Values
from web.pages.tennis.base import TennisPage, TennisTool, Upload
from web.pages.tennis.carried import match_link
from web.pages.tennis.kept import Kept, forget, keep, kept
from web.pages.tool import Host
from web.report import Report
from web.settings import Setting, one_of
from web.view import Curves, Form, Sheet, View

_ROWS = 15


class Results(NamedTuple):
    file: bytes | str
    day_first: bool | None


class RatingsTool(TennisTool[Results | Kept, RatedFile]):
    """It shows the file that was just opened, or the ratings that are kept, or an example."""

    fields = {"find": Setting("", str)}
    settings = {"dates": Setting("auto", one_of(ORDERS))}

    def __init__(self, host: Host, link: Values) -> None:
        self._upload: Upload | None = None
        self._made: Kept | None = None  # From the upload.
        self._chosen = ""
        super().__init__(host, link)

    def ask(self) -> None:
        if self._made and self._made != kept(self.host.memory):  # Others have been opened since.
            self._open(None)
        super().ask()

    def read(self) -> Results | Kept:
        day_first = ORDERS[self.values["dates"]]
        if self._upload:
            return Results(self._upload.read(), day_first)
        return kept(self.host.memory) or Results(_example(self.words), day_first)

    def job(self, question: Results | Kept) -> Job[RatedFile] | None:
        if isinstance(question, Kept):
            return None
        return rate(question.file, day_first=question.day_first)

    def on_first_answer(self) -> None:
        if self._upload and (ratings := self._ratings):
            keep(self.host.memory, self._upload.name, self._saved(ratings), ratings)
            self._made = kept(self.host.memory)

    def view(self, question: Results | Kept, found: RatedFile | None) -> View:
        words, remarks = self.words, []
        if isinstance(question, Kept):
            ratings = question.ratings
            lines = [words.say("From {file}.", file=question.name)]
            lines.append(words.say("Players: {n}", n=len(ratings.players)))
        elif found:
            ratings, lines, remarks = found.ratings, words.rated(found), words.left_out(found)
            if not self._upload:
                lines.insert(0, words.say("These results are simulated: the players are not real."))
        else:
            return self.waiting()
        wanted = name_key(self.values["find"])
        shown = [player for player in ratings.players if wanted in name_key(player.name)][:_ROWS]
        table, legend = words.ratings_table(ratings, shown), words.ratings_legend(ratings, shown)
        tried, bands = words.calibration(ratings), words.calibration_tables(ratings)
        if not (found or ratings.calibration):
            tried = [words.say("To see how good the forecasts are, open the file of results.")]
        bets, replayed = self._replay(ratings)
        players = self.render(
            "ratings/players.html",
            lines=lines,
            remarks=remarks,
            rows=table,
            legend=legend,
            chosen=self._chosen,
        )
        return View(
            Sheet(players),
            Sheet(
                self.render("ratings/heading.html", tried=tried, bands=bands),
                self.render(
                    "ratings/trial.html", tried=tried, bands=bands, bets=bets, replayed=replayed
                ),
                self._chart(ratings),
            ),
            report=Report(
                [
                    *lines,
                    *remarks,
                    *tried,
                    *replayed,
                    words.ratings_legend(ratings, ratings.players),
                ],
                [*bands, *bets] or [table],
                lambda: [words.ratings_table(ratings, ratings.players)],
            ),
        )

    def form(self, _fault: InputError | None) -> Form:
        facts = {
            "upload": self._upload,
            "unkept": self._upload and not self._made,
            "kept": kept(self.host.memory),
            "forms": (SIMPLE_FORM, TOUR_FORM),
            "sample": "data:text/csv;charset=utf-8," + quote("\ufeff" + _example(self.words)),
        }
        return Form(self.render("ratings/form.html", **facts))

    def act(self, name: str, value: str) -> None:
        ratings = self._ratings
        if name in ("file", "close"):
            self._open(Upload.sent(value) if name == "file" else None)
        elif name == "example":
            forget(self.host.memory)
            self._open(None)
        elif name == "save":
            self.host.download = ("ratings.csv", self._saved(ratings)) if ratings else None
        elif name != "pick":
            super().act(name, value)
        elif self._chosen != value and ratings and ratings.find(self._chosen):
            link, self._chosen = match_link(ratings, (self._chosen, value)), ""
            self.host.go("tennis-match", link)
        else:
            self._chosen = "" if self._chosen == value else value

    @property
    def _ratings(self) -> Ratings | None:
        shown = self.question if isinstance(self.question, Kept) else self.runner.answer
        return shown.ratings if shown else None

    def _open(self, upload: Upload | None) -> None:
        self._upload, self._made, self._chosen, self.question = upload, None, "", None

    def _saved(self, ratings: Ratings) -> str:
        return as_csv([self.words.exported(ratings)], self.words)

    def _replay(self, ratings: Ratings) -> tuple[list[Table], list[str]]:
        lack = self.words.lack_of_odds(ratings)
        if not (ratings.replay and ratings.forecaster):
            return [], lack
        notes = self.words.replay(ratings.replay), *self.words.allowance(ratings.forecaster.caution)
        return [self.words.replay_table(ratings.replay)], [*notes, *lack]

    def _chart(self, ratings: Ratings) -> Curves | None:
        if not (ratings.calibration and ratings.calibration.bands[1:] and ratings.rivals):
            return None
        ours, elo, ideal = ratings.calibration.bands, ratings.rivals.elo.bands, [50, 100]
        xs = [[100 * band.forecast for band in bands] for bands in (ours, elo)]
        ys = [[100 * band.won.value for band in bands] for bands in (ours, elo)]
        interval = [100 * band.won.low for band in ours], [100 * band.won.high for band in ours]

        def percent(figure: float) -> str:
            return self.words.figure(figure) + "%"

        return Curves(xs[0], [*ys, ideal], percent, percent, [interval], own_xs=[*xs, ideal])


@cache
def _example(words: TennisPage) -> str:
    return simulated_season(24, 80, spread=0.12, name=words.say("Simulated")).text
