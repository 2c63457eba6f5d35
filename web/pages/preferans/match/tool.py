"""A duplicate match: a club publishes it, each player plays it, and the organiser ranks them."""

from contextlib import suppress
from random import randrange
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.preferans import Match, match_par, match_standings, write_result
from cardprob.preferans.study import Par, Standings
from web.links import write_link
from web.pages.inputs import Values
from web.pages.preferans import stored
from web.pages.preferans.remembered import REMEMBERED, RULES, STRENGTH, values_of
from web.pages.preferans.scored import ScoredTool
from web.pages.preferans.table.kept import match_link
from web.pages.tool import Host
from web.report import Report
from web.settings import Setting, read_count
from web.view import Form, Sheet, View

_SIZES = (3, 6, 9, 12, 18, 24, 30)  # Deals. A link may name another number.
_MOST_NUMBER = 100_000
_NAME = "match.name"  # In the browser's storage.


class Question(NamedTuple):
    match: Match | None
    is_begun: bool  # He has finished a deal, so the engine's score is wanted.
    pasted: str  # The texts whose standings are wanted.


class MatchTool(ScoredTool[Question, Par | Standings]):
    settings = {
        "match": Setting("", read_count),
        "deals": Setting("12", lambda text: read_count(text or "0")),
        "strength": STRENGTH,
        **RULES,
    }
    subjects = ("match",)
    shared = tuple(RULES)

    def __init__(self, host: Host, link: Values) -> None:
        super().__init__(host, link)
        self._draft = self._pasted = ""

    def read(self) -> Question:
        match = self._match()
        return Question(
            match, bool(match and stored.match_deals(self.host.memory, match)), self._pasted
        )

    def job(self, question: Question) -> Job[Par | Standings] | None:
        match, is_begun, pasted = question
        if pasted:
            return match_standings(pasted, match)  # type: ignore[return-value]
        return match_par(match) if match and is_begun else None  # type: ignore[return-value]

    def view(self, question: Question, answer: Par | Standings | None) -> View:
        if not question.pasted:
            return View(Sheet(self.render("match/about.html")))
        if not isinstance(answer, Standings):
            return self.waiting()
        words = self.words
        lines = [words.match_heading(answer.match)] if answer.match else []
        report = Report([*lines, *words.rejections(answer)], [words.standings_table(answer)])
        return View(Sheet(self.render("match/standings.html", standings=answer)), report=report)

    def form(self, _fault: InputError | None) -> Form:
        match = None
        with suppress(InputError):  # The view names the fault.
            match = self._match()
        below = self.render(
            "match/organising.html",
            match=match,
            draft=self._draft,
            link=match and self._published(match),
            site=self.host.site,
        )
        if not match:
            sizes = sorted({*_SIZES, self.setting("deals")})
            return Form(
                below,
                above=self.render("match/setup.html", sizes=sizes, rules_form=self.rules_form()),
            )
        deals, answer = stored.match_deals(self.host.memory, match), self.runner.answer
        par = answer.par if isinstance(answer, Standings) else answer
        name, text, fault = self.host.memory.files.get(_NAME, ""), "", None
        try:
            if len(deals) == match.deals and name.strip():
                text = write_result(match, name, deals, russian=self.words.code == "ru")
        except InputError as refusal:
            fault = refusal
        nets = {"own": match.nets(deals), "engines": par.nets[: len(deals)] if par else ()}
        return Form(
            below,
            above=self.render(
                "match/playing.html", match=match, name=name, text=text, fault=fault, **nets
            ),
        )

    @property
    def link(self) -> dict[str, str]:
        """It states the rules, so that a reader's own do not make it another match."""
        return super().link | (REMEMBERED.stated_rules(self.values) if self.values["match"] else {})

    @property
    def whole_hands(self) -> str:
        return self.values["match"]

    def take(self, shared: Values) -> None:
        if not self.values["match"]:
            super().take(shared)

    def act(self, name: str, value: str) -> None:
        if name == "create":
            self.values["match"], self._pasted = (
                str(randrange(1, _MOST_NUMBER)) if value else "",
                "",
            )
        elif name == "name":
            self.host.memory.files[_NAME] = value
        elif name == "texts":
            self._draft = value
        elif name == "check":
            self._pasted = self._draft
        elif name == "play":
            if (
                self.question
                and (match := self.question.match)
                and (link := match_link(self.host.memory, match))
            ):
                self.host.go("table", link)
        else:
            super().act(name, value)

    def _match(self) -> Match | None:
        if (number := self.setting("match")) is None:
            return None
        return Match(number, self.setting("deals"), self.rules, self.setting("strength"))

    def _published(self, match: Match) -> str:
        link = {
            "tools": "match",
            "match": str(match.number),
            "deals": str(match.deals),
            "strength": match.strength,
        }
        return "?" + write_link(link | REMEMBERED.stated_rules(values_of(match.rules)))
