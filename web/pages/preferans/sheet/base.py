"""The score sheet's tab: its state, and what it shows. tool.py adds the controls."""

from contextlib import suppress
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.preferans import Sheet, State, review_evening, write_sheet
from cardprob.preferans.notation import MOST_BYTES
from cardprob.preferans.rules import TRICK_CONTRACTS, has_talon_bonus
from cardprob.preferans.study import EveningReview
from web.pages.inputs import Values
from web.pages.preferans import stored
from web.pages.preferans.remembered import RULES
from web.pages.preferans.scored import ScoredTool
from web.pages.preferans.sheet import links
from web.pages.preferans.sheet.drawing import drawing
from web.pages.preferans.sheet.figures import review_markup, running_score, sheet_report
from web.pages.preferans.sheet.scoring import ALL_PASS, Scoring
from web.pages.preferans.sheet.setup import LOWEST_BIDS, PRICES, Setup
from web.pages.tool import Host
from web.settings import Setting, one_of
from web.view import Form, View
from web.view import Sheet as Part


class Question(NamedTuple):
    """The deals to review, if he has asked for that, and whom to judge in them."""

    deals: Sheet | tuple[State, ...] | None
    players: tuple[str, ...] | None = None


class SheetBase(ScoredTool[Question, EveningReview]):
    """The evening is in the browser's storage, so that every open tab changes the same one."""

    fields = dict.fromkeys(("evening", "packed", "record"), Setting("", str))
    settings = {"review": Setting("", one_of(("", "evening", "games"))), **RULES}
    subjects = tuple(fields)
    shared = tuple(RULES)

    def __init__(self, host: Host, link: Values) -> None:
        super().__init__(host, link)
        self.values |= dict.fromkeys(self.fields, "")
        self._key, self._other = "", None
        try:
            self._key, self._other = links.opened(host.memory, link)
        except InputError as fault:
            self.link_faults.append(
                (next(iter(link.keys() & {"record", "packed"}), "evening"), fault)
            )
        self._setup: Setup | None = None
        self._scoring: Scoring | None = None
        self._undo: tuple[str, Sheet] | None = None  # An evening before something was erased in it.
        self._row: int | None = None  # The deal that is opened in the list.
        self._refusal: InputError | None = None
        self._draft = ""

    def read(self) -> Question:
        if self.values["review"] == "games":
            name = self.words.say("You")
            return Question(tuple(stored.games(self.host.memory, name)), (name,))
        return Question(self.sheet if self.values["review"] else None)

    def job(self, question: Question) -> Job[EveningReview] | None:
        return review_evening(question.deals, question.players) if question.deals else None

    def view(self, question: Question, review: EveningReview | None) -> View:
        words, sheet, site = self.words, self.sheet, self.host.site
        deals = question.deals.deals if isinstance(question.deals, Sheet) else question.deals
        reviewed = review_markup(self.render, words, review, deals, site) if deals else ""
        if question.players:
            return View(Part(self.render("sheet/games.html", count=len(deals or ())), reviewed))
        if not sheet or (self._setup and self._setup.is_new):
            return View(Part(self.render("sheet/about.html")))
        facts = {"sheet": sheet, "opened": self._row, "is_reviewed": bool(deals)}
        facts["has_cards"] = any(
            isinstance(deal, State) and any(deal.hands) for deal in sheet.deals
        )
        curves = running_score(words, sheet)
        head = self.render("sheet/settlement.html", charted=curves, **facts)
        first = Part(head, self.render("sheet/deals.html", **facts), curves)
        return View(first, Part(reviewed), report=sheet_report(words, sheet, review))

    def form(self, fault: InputError | None) -> Form:
        sheet = None if fault else self.sheet
        return Form(self._menu(sheet), above=self._paper(sheet))

    @property
    def sheet(self) -> Sheet | None:
        text = stored.evening_text(self.host.memory, self._key)
        return stored.sheet_of(text) if text else None

    @property
    def link(self) -> dict[str, str]:
        text = stored.evening_text(self.host.memory, self._key)
        own = {"evening": self._key, "packed": links.packed(text)} if text else {}
        return {name: value for name, value in own.items() if value} | super().link

    @property
    def whole_hands(self) -> str:
        return f"{self._key} {self.values['review'] == 'games'}"

    def _scored(self) -> Sheet | None:
        """The sheet with the result that has been tapped in, once it is whole."""
        sheet, scoring = self.sheet, self._scoring
        if not (sheet and scoring and (result := scoring.result())):
            return None
        return (
            sheet.added(result) if scoring.index is None else sheet.replaced(scoring.index, result)
        )

    def _text(self, sheet: Sheet) -> str:
        return write_sheet(sheet, russian=self.words.code == "ru")

    def _paper(self, sheet: Sheet | None) -> str:
        facts = {"sheet": sheet, "refusal": self._refusal, "may_undo": bool(self._undo)}
        if self._setup or not sheet:
            setup, rules = self._setup or Setup(), self.rules
            steps = {"prices": PRICES, "lowest_bids": LOWEST_BIDS}
            return self.render(
                "sheet/setup.html",
                setup=setup,
                rules=rules,
                rules_form=self.rules_form(stakes=False),
                **steps,
                **facts,
            )
        if scoring := self._scoring:
            row = None
            try:
                row = (scored := self._scored()) and scored.rows[
                    -1 if scoring.index is None else scoring.index
                ]
            except InputError as fault:
                facts["refusal"] = fault
            asks_talon = has_talon_bonus(scoring.place.rules)
            return self.render(
                "sheet/scoring.html",
                scoring=scoring,
                row=row,
                all_pass=ALL_PASS,
                ladder=TRICK_CONTRACTS,
                asks_talon=asks_talon,
                **facts,
            )
        return self.render(
            "sheet/paper.html",
            drawing=drawing(self.words, sheet),
            other=self._other,
            is_stored=self.host.memory.is_stored,
            **facts,
        )

    def _menu(self, sheet: Sheet | None) -> str:
        memory, evenings = self.host.memory, []
        for key in stored.evening_keys(memory):
            with suppress(InputError):  # One of a later release stays stored, and is not listed.
                if key != self._key:
                    evenings.append((key, stored.heading_of(stored.evening_text(memory, key))))
        return self.render(
            "sheet/menu.html",
            sheet=sheet,
            text=self._text(sheet) if sheet else "",
            is_linked="packed" in self.link,
            draft=self._draft,
            evenings=evenings,
            has_games=stored.has_games(memory),
            most_bytes=MOST_BYTES,
        )
