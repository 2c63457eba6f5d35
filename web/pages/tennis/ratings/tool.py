"""The ratings of players, from files of results or from a saved file."""

from functools import cache
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.tennis import rate, read_ratings
from cardprob.tennis.files.dates import ORDERS
from cardprob.tennis.files.exported import holds_ratings
from cardprob.tennis.files.results import RatedFile
from cardprob.tennis.files.source import SERVE_COLUMNS
from cardprob.tennis.names import parse_name
from cardprob.tennis.ratings.forecast import Ratings
from cardprob.tennis.ratings.sample import simulated_season
from cardprob.tennis.ratings.season import Rated
from cardprob.wording.spreadsheet import as_csv
from web.pages.inputs import Values
from web.pages.tennis.base import MOST_BYTES, TennisPage, TennisTool, Upload, too_large
from web.pages.tennis.carried import match_link
from web.pages.tennis.kept import Kept, forget, keep, kept
from web.pages.tool import Host
from web.report import Report
from web.settings import Setting, one_of
from web.view import Curves, Form, Sheet, View

_ROWS, _MOST_NAMED = 15, 3


class Opened(NamedTuple):
    name: str
    text: str


class Results(NamedTuple):
    files: list[str]
    day_first: bool | None
    bookmaker: str = ""


class RatingsTool(TennisTool[Results | Kept, RatedFile]):
    """It shows the files that were just opened, or the ratings that are kept, or an example."""

    fields = {"find": Setting("", str)}
    settings = {"dates": Setting("auto", one_of(ORDERS))}

    def __init__(self, host: Host, link: Values) -> None:
        self._files: list[Opened] = []
        self._file_fault: InputError | None = None
        self._made: Kept | None = None  # From those files.
        self._chosen = self._bookmaker = ""
        super().__init__(host, link)

    def ask(self) -> None:
        if self._made and self._made is not kept(self.host.memory):  # Others were opened since.
            self._use([])
        super().ask()

    def read(self) -> Results | Kept:
        day_first = ORDERS[self.values["dates"]]
        if self._files:
            return Results([file.text for file in self._files], day_first, self._bookmaker)
        return kept(self.host.memory) or Results([_example(self.words)], day_first)

    def job(self, question: Results | Kept) -> Job[RatedFile] | None:
        if isinstance(question, Kept):
            return None
        return rate(question.files, day_first=question.day_first, bookmaker=question.bookmaker)

    def on_first_answer(self) -> None:
        if self._files and (ratings := self._ratings):
            names = [file.name for file in self._files]
            name = ", ".join(names if len(names) <= _MOST_NAMED else [names[0], "…", names[-1]])
            keep(self.host.memory, name, self._saved(ratings), ratings)
            self._made = kept(self.host.memory)

    def view(self, question: Results | Kept, found: RatedFile | None) -> View:
        words, remarks, passed_over, odds = self.words, list[str](), list[str](), list[str]()
        if isinstance(question, Kept):
            ratings = question.ratings
            lines = [words.say("From {file}.", file=question.name)]
            lines.append(words.say("Players: {n}", n=len(ratings.players)))
        elif found:
            ratings, lines, remarks = found.ratings, words.rated(found), words.left_out(found)
            passed_over, odds = words.passed_over(found), words.whose_odds(found)
            if not self._files:
                lines.insert(0, words.say("These results are simulated: the players are not real."))
        else:
            return self.waiting()
        shown, verdict = self._sought(ratings), words.strongest(ratings)
        table, legend = words.ratings_table(ratings, shown), words.ratings_legend(ratings, shown)
        tried, odds = words.trial(ratings), [*odds, *words.against_odds(ratings)]
        if not (found or ratings.calibration):
            tried = [words.say("To see how good the forecasts are, open the file of results.")]
        bands, replay = words.calibration_tables(ratings), ratings.replay
        bets = [words.replay_table(replay)] if replay else []
        notes = [words.worth_of_serve(ratings.k * ratings.offset), *words.calibration(ratings)]
        notes += [*(words.replay(replay) if replay else ()), *passed_over]
        players = self.render(
            "ratings/players.html",
            verdict=verdict,
            lines=lines,
            remarks=remarks,
            rows=table,
            legend=legend,
            chosen=self._chosen,
        )
        return View(
            Sheet(players),
            Sheet(
                self.render("ratings/heading.html", tried=tried, odds=odds, bands=bands),
                self.render("ratings/trial.html", bands=bands, bets=bets, notes=notes),
                self._chart(ratings),
            ),
            report=Report(
                [
                    verdict,
                    *lines,
                    *remarks,
                    *tried,
                    *odds,
                    *notes,
                    words.ratings_legend(ratings, ratings.players),
                ],
                [*bands, *bets] or [table],
                lambda: [words.ratings_table(ratings, ratings.players)],
            ),
        )

    def form(self, fault: InputError | None) -> Form:
        found = self.runner.answer if self._files else None
        files = found.files if found else ()
        offered = {code for notes in files for code in notes.bookmakers}
        facts = {
            "files": self._files,
            "file_fault": self._file_fault,
            "kept": kept(self.host.memory),
            "unkept": self._files and not self._made,
            "bookmakers": [each for each in self.words.bookmakers().items() if each[0] in offered],
            "bookmaker": next((notes.bookmaker for notes in files if notes.bookmaker), ""),
            "asks_dates": fault or self.values["dates"] != "auto",
            "serve_columns": SERVE_COLUMNS,
        }
        return Form(self.render("ratings/form.html", **facts))

    def act(self, name: str, value: str) -> None:
        ratings, self._file_fault = self._ratings, None
        match name:
            case "file" | "more":
                self._open(Upload.several(value), self._files if name == "more" else [])
            case "close":
                self._use([file for n, file in enumerate(self._files) if str(n) != value])
            case "example":
                forget(self.host.memory)
                self._use([])
            case "bookmaker":
                self._bookmaker = value
            case "sample":
                self.host.download = "simulated.csv", "\ufeff" + _example(self.words)
            case "save" if ratings:
                self.host.download = "ratings.csv", self._saved(ratings)
            case "pick" if ratings:
                self._pick(ratings, value)
            case _:
                super().act(name, value)

    @property
    def _ratings(self) -> Ratings | None:
        shown = self.question if isinstance(self.question, Kept) else self.runner.answer
        return shown.ratings if shown else None

    def _open(self, uploads: list[Upload], earlier: list[Opened]) -> None:
        try:
            files = [*earlier, *(Opened(upload.name, upload.text()) for upload in uploads)]
            if sum(len(file.text) for file in files) > MOST_BYTES:
                raise too_large()
            if len(files) == 1 and holds_ratings(files[0].text):
                keep(self.host.memory, *files[0], read_ratings(files.pop().text))
            self._use(files)
        except InputError as fault:
            self._file_fault = fault

    def _use(self, files: list[Opened]) -> None:
        self._files, self._made, self.question = files, None, None
        self._chosen = self._bookmaker = ""

    def _pick(self, ratings: Ratings, name: str) -> None:
        if self._chosen in ("", name):
            self._chosen = "" if self._chosen else name
            return
        names, self._chosen = (self._chosen, name), ""
        # The Match tab looks up the ratings that are kept, and on the surface that it last had.
        if kept(self.host.memory):
            link = {"from": "players", "player_a": names[0], "player_b": names[1]}
        else:
            link = match_link(ratings, names) | {"server": "toss"}
        self.host.go("tennis-match", link)

    def _sought(self, ratings: Ratings) -> list[Rated]:
        """Those whose names hold what was typed, or else those that are most like it."""
        text = self.values["find"].strip()
        if not text:
            return ratings.players[:_ROWS]
        wanted = parse_name(text).key
        found = [player for player in ratings.players if wanted in parse_name(player.name).key]
        roster = ratings.roster
        return (found or [*map(ratings.named, roster.fitting(text) or roster.alike(text))])[:_ROWS]

    def _saved(self, ratings: Ratings) -> str:
        return as_csv([self.words.exported(ratings)], self.words)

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
