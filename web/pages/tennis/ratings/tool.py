"""Serve and return ratings from a file of results."""

from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from cardprob.core.errors import InputError
from cardprob.core.estimates import exactly
from cardprob.core.jobs import Job
from cardprob.tennis import rate
from cardprob.tennis.files.dates import ORDERS
from cardprob.tennis.files.results import SIMPLE_FORM, TOUR_FORM, RatedFile
from cardprob.tennis.ratings.forecast import Ratings, name_key
from cardprob.tennis.ratings.sample import simulated_season
from cardprob.wording.spreadsheet import as_csv
from web.pages.inputs import Values
from web.pages.tennis.base import TennisPage, TennisTool, Upload
from web.pages.tool import Host
from web.report import Report
from web.settings import Setting, one_of
from web.view import Bar, Form, Sheet, View

_ROWS = 15


class Question(NamedTuple):
    file: bytes | str
    day_first: bool | None


class RatingsTool(TennisTool[Question, RatedFile]):
    fields = {"find": Setting("", str)}
    settings = {"dates": Setting("auto", one_of(ORDERS))}
    shared = ("ratings",)

    def __init__(self, host: Host, link: Values) -> None:
        self._upload: Upload | None = None
        self._chosen = ""
        super().__init__(host, link)

    def read(self) -> Question:
        file = self._upload.read() if self._upload else _example(self.words)
        return Question(file, ORDERS[self.values["dates"]])

    def job(self, question: Question) -> Job[RatedFile]:
        return rate(question.file, day_first=question.day_first)

    def view(self, _question: Question, found: RatedFile | None) -> View:
        if not found:
            return self.waiting()
        words, ratings = self.words, found.ratings
        lines, left_out, tested = words.rated(found), words.left_out(found), ratings.calibration
        if not self._upload:
            lines.insert(0, words.say("These results are simulated: the players are not real."))
        bands = tested.bands if tested else []
        rows = words.calibration_table(tested) if tested and bands else None
        forecasts = [(exactly(band.forecast), band.won) for band in bands]
        wanted = name_key(self.values["find"])
        listed = [player for player in ratings.players if wanted in name_key(player.name)]
        table = words.ratings_table(Ratings(listed, ratings.k, ratings.offset), _ROWS)
        return View(
            Sheet(
                self.render("ratings/heading.html", lines=lines, left_out=left_out, rows=rows),
                self.render("ratings/calibration.html", rows=rows, tested=tested),
            ),
            Sheet(self.render("ratings/players.html", rows=table, chosen=self._chosen)),
            bars=[
                Bar(words.percent(p), p, "", stressed=False, sampled=won) for p, won in forecasts
            ],
            report=Report(
                [*lines, *left_out, words.ratings_legend()],
                [table] if rows is None else [rows],
                lambda: [words.ratings_table(ratings, len(ratings.players))],
            ),
        )

    def form(self, _fault: InputError | None) -> Form:
        sample = "data:text/csv;charset=utf-8," + quote("\ufeff" + _example(self.words))
        facts = {"upload": self._upload, "forms": (SIMPLE_FORM, TOUR_FORM), "sample": sample}
        return Form(self.render("ratings/form.html", **facts))

    @property
    def passed_on(self) -> dict[str, str]:
        """The fixtures can use ratings from the player's own file."""
        found = self.runner.answer
        return {"ratings": self._exported(found.ratings)} if found and self._upload else {}

    def act(self, name: str, value: str) -> None:
        if name in ("file", "example"):
            self._upload, self._chosen = Upload.sent(value) if name == "file" else None, ""
        elif name == "save" and (found := self.runner.answer):
            self.host.download = "ratings.csv", self._exported(found.ratings)
        elif name == "pick" and self._chosen not in ("", value) and (found := self.runner.answer):
            link, self._chosen = _match_link(found.ratings, self._chosen, value), ""
            self.host.go("tennis-match", link)
        elif name == "pick":
            self._chosen = "" if self._chosen else value
        else:
            super().act(name, value)

    def _exported(self, ratings: Ratings) -> str:
        return as_csv([self.words.exported(ratings)], self.words)


@cache
def _example(words: TennisPage) -> str:
    return simulated_season(16, 50, name=words.say("Simulated")).text


def _match_link(ratings: Ratings, *names: str) -> dict[str, str]:
    figures = {"scale": 1 / ratings.k, "offset": ratings.offset, "form": ratings.form}
    for side, name in zip("ab", names, strict=True):
        player = next(rated.player for rated in ratings.players if rated.name == name)
        figures |= zip(
            (f"{kind}_{side}" for kind in ("serve", "return", "serve_rd", "return_rd")),
            player,
            strict=True,
        )
    return {name: f"{figure:.1f}" for name, figure in figures.items()}
