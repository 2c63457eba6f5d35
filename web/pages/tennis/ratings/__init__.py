"""Serve and return ratings from a file of results."""

from collections.abc import Mapping
from functools import cache
from urllib.parse import quote

from cardprob.core.estimates import exactly
from cardprob.tennis import rate
from cardprob.tennis.files.dates import ORDERS
from cardprob.tennis.files.results import SIMPLE_FORM, TOUR_FORM, RatedFile
from cardprob.tennis.ratings.fitting import Ratings, name_key
from cardprob.tennis.ratings.sample import simulated_season
from cardprob.wording.spreadsheet import as_csv
from web.pages.tennis.tool import TennisPage, TennisTool, Upload
from web.report import Report
from web.runtime.workers import Follower
from web.screen import Host
from web.settings import Setting, one_of
from web.widgets.chart import Bar

_ROWS = 15


class RatingsTool(TennisTool):
    fields = {"find": Setting("", str)}
    settings = {"dates": Setting("auto", one_of(ORDERS))}
    shared = ("ratings",)
    search: Follower[RatedFile]

    def __init__(self, host: Host, link: Mapping[str, str]) -> None:
        self._upload: Upload | None = None
        self._chosen = ""
        super().__init__(host, link)

    @property
    def passed_on(self) -> dict[str, str]:
        """The fixtures can use ratings from the player's own file."""
        found = self.search.answer
        return {"ratings": self._exported(found.ratings)} if found and self._upload else {}

    def act(self, name: str, value: str) -> None:
        if name in ("file", "example"):
            self._upload, self._chosen = Upload.sent(value) if name == "file" else None, ""
        elif name == "save" and (found := self.search.answer):
            self.host.download = "ratings.csv", self._exported(found.ratings)
        elif name == "pick" and self._chosen not in ("", value) and (found := self.search.answer):
            link, self._chosen = _match_link(found.ratings, self._chosen, value), ""
            self.host.go("tennis-match", link)
        elif name == "pick":
            self._chosen = "" if self._chosen else value
        else:
            super().act(name, value)

    def draw(self) -> None:
        words, upload, dates = self.words, self._upload, self.values["dates"]
        self.search.follow(
            (upload or words.code, dates),
            lambda: rate(upload.read() if upload else _example(words), day_first=ORDERS[dates]),
        )
        sample = "data:text/csv;charset=utf-8," + quote("\ufeff" + _example(words))
        self.screen.form.html = self.render(
            "ratings/form.html", upload=upload, forms=(SIMPLE_FORM, TOUR_FORM), sample=sample
        )
        if self.show_problem(self.search.refusal):
            return
        if found := self.search.answer:
            self._answer(found)
        else:
            self.screen.clear_answer(self.render("ratings/waiting.html", search=self.search))

    def _answer(self, found: RatedFile) -> None:
        words, screen, ratings = self.words, self.screen, found.ratings
        lines, tested = words.rated(found), ratings.calibration
        left_out = words.left_out(found)
        if not self._upload:
            lines.insert(0, words.say("These results are simulated: the players are not real."))
        bands = tested.bands if tested else []
        rows = words.calibration_table(tested) if tested and bands else None
        screen.first.show(
            self.render("ratings/heading.html", lines=lines, left_out=left_out, rows=rows),
            self.render("ratings/calibration.html", rows=rows, tested=tested),
        )
        names = [words.percent(exactly(band.forecast)) for band in bands]
        screen.bars.show(
            [
                Bar(name, exactly(b.forecast), "", stressed=False, sampled=b.won)
                for name, b in zip(names, bands, strict=True)
            ]
        )
        wanted = name_key(self.values["find"])
        listed = Ratings(
            [p for p in ratings.players if wanted in name_key(p.name)], ratings.k, ratings.offset
        )
        table = words.ratings_table(listed, _ROWS)
        screen.second.show(self.render("ratings/players.html", rows=table, chosen=self._chosen))
        whole = len(ratings.players)
        self.report = Report(
            [*lines, *left_out, words.ratings_legend()],
            [table] if rows is None else [rows],
            lambda: [words.ratings_table(ratings, whole)],
        )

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
