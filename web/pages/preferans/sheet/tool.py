"""The score sheet: an evening is begun, written down, corrected, settled and reviewed here."""

from contextlib import suppress
from dataclasses import replace
from random import randrange
from typing import NamedTuple

from cardprob.core.encodings import decode
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.preferans import Seat, Sheet, State, read_sheet, review_evening, write_sheet
from cardprob.preferans.notation import MOST_BYTES
from cardprob.preferans.rules import TRICK_CONTRACTS, has_talon_bonus
from cardprob.preferans.study import EveningReview
from web.pages.inputs import Values
from web.pages.preferans import stored
from web.pages.preferans.problem.links import problem_links
from web.pages.preferans.remembered import RULES, values_of
from web.pages.preferans.scored import ScoredTool
from web.pages.preferans.sheet import links
from web.pages.preferans.sheet.drawing import drawing
from web.pages.preferans.sheet.figures import review_markup, running_score, sheet_report
from web.pages.preferans.sheet.scoring import ALL_PASS, Scoring
from web.pages.preferans.sheet.setup import LOWEST_BIDS, PRICES, Setup
from web.pages.preferans.table.dealing import Dealing
from web.pages.preferans.table.links import Laid, link_of, opened
from web.pages.preferans.table.sitting import MOST_DEALS, Mode, Sitting
from web.pages.tool import Host
from web.pages.uploads import Upload
from web.settings import Setting, one_of
from web.view import Form, View
from web.view import Sheet as Part


class Question(NamedTuple):
    """The deals to review, if he has asked for that, and whom to judge in them."""

    deals: Sheet | tuple[State, ...] | None
    players: tuple[str, ...] | None = None


class SheetTool(ScoredTool[Question, EveningReview]):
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
        return review_evening(*question) if question.deals else None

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

    def act(self, name: str, value: str) -> None:
        self._refusal = None
        try:
            if handler := getattr(self, f"_on_{name}", None):
                handler(value)
            elif name in self.values:
                super().act(name, value)
            elif self._scoring:
                self._scoring.act(name, value)
            elif setup := self._setup or self._first_setup():
                setup.texts[name] = value
        except InputError as refusal:
            self._refusal = refusal

    # Evenings.

    def _on_setup(self, value: str) -> None:
        """The value is "new", "change", or empty to cancel."""
        sheet, self._scoring = self.sheet, None
        self._setup = Setup() if value == "new" else Setup.of(sheet) if value and sheet else None
        if sheet and value:
            self.values |= values_of(sheet.rules) | {"review": ""}
            if value == "new":  # A club's evenings are much alike.
                self._setup = Setup(texts=Setup.of(sheet).texts | {"title": ""})

    def _on_engine(self, _value: str) -> None:
        say, setup = self.words.say, self._setup or self._first_setup()
        others = (
            [say("West"), say("North"), say("East")]
            if self.rules.players > len(Seat)
            else [say("West"), say("East")]
        )
        if setup:
            setup.texts |= {f"name{n}": name for n, name in enumerate([say("You"), *others])}

    def _on_begin(self, _value: str) -> None:
        if setup := self._setup or self._first_setup():
            sheet = setup.sheet(self.rules, self.sheet)
            self._keep(
                sheet, stored.new_key() if setup.is_new else self._key, erases=not setup.is_new
            )

    def _on_open(self, value: str) -> None:
        self._key, self._other, self._setup, self._scoring, self._row = (
            value,
            None,
            None,
            None,
            None,
        )
        self.values["review"] = ""

    def _on_other(self, _value: str) -> None:
        if self._other:
            self._keep(self._other, stored.new_key())

    def _on_forget(self, _value: str) -> None:
        if sheet := self.sheet:
            stored.forget_evening(self.host.memory, key := self._key)
            self._on_open("".join(stored.evening_keys(self.host.memory)[:1]))
            self._undo = key, sheet

    def _on_undo(self, _value: str) -> None:
        if self._undo:
            self._keep(self._undo[1], self._undo[0])

    def _on_text(self, value: str) -> None:
        self._draft = value

    def _on_read(self, _value: str) -> None:
        self._keep(read_sheet(self._draft), stored.new_key())
        self._draft = ""

    def _on_file(self, value: str) -> None:
        if (content := Upload.sent(value).content) is None:
            raise InputError("Records can be up to {n} kB long.", n=MOST_BYTES // 1000)
        self._keep(read_sheet(decode(content)), stored.new_key())

    def _on_save(self, value: str) -> None:
        if sheet := self.sheet:
            text = self._text(sheet) if value == "txt" else drawing(self.words, sheet)
            self.host.download = f"evening.{value}", text

    # Deals.

    def _on_score(self, value: str) -> None:
        """The value is "next", a deal's index, or empty to cancel."""
        sheet, self._scoring = self.sheet, None
        if sheet and value == "next":
            self._scoring = Scoring(sheet.next)
        elif sheet and value and int(value) < len(sheet.rows):
            row = sheet.rows[int(value)]
            self._scoring = Scoring.correcting(row.place, int(value), row.deal)

    def _on_write(self, _value: str) -> None:
        if self._scoring and (scored := self._scored()):
            self._keep(scored, self._key, erases=self._scoring.index is not None)

    def _on_row(self, value: str) -> None:
        self._row = None if int(value) == self._row else int(value)

    def _on_remove(self, value: str) -> None:
        if sheet := self.sheet:
            self._keep(sheet.removed(int(value)), self._key, erases=True)

    def _on_deal(self, value: str) -> None:
        """The next deal goes to the table, to be followed or played by the first of the players."""
        if not (sheet := self.sheet):
            return
        names, rules = sheet.next.names, sheet.next.rules
        place = names.index(sheet.players[0])
        seat = Seat(place % len(Seat) + 1)
        if value == Mode.FOLLOW:
            blank = Sitting(State(rules=rules, names=names), Mode.FOLLOW, seat, evening=self._key)
            self.host.go(
                "table", link_of(Laid(blank, dealing=Dealing(Mode.FOLLOW, seat, {}, blank)))
            )
            return
        number = randrange(1, MOST_DEALS)
        record = replace(State.dealt(number, rules), names=names)
        sitting = Sitting(
            record, Mode.PLAY, seat, number=number, evening=self._key, sits_out=place >= len(Seat)
        )
        self.host.go("table", link_of(Laid(sitting)) | {"strength": value})

    def _on_table(self, value: str) -> None:
        """The value has a deal's index, and may have the number of the acts before a moment."""
        index, *acts = map(int, value.split())
        if isinstance(deal := self._deal(index), State):
            sitting = opened(deal)
            if self.values["review"] != "games":
                sitting = replace(sitting, evening=self._key, index=index)
            self.host.go("table", link_of(Laid(sitting.going_to(acts[0]) if acts else sitting)))

    def _on_problem(self, value: str) -> None:
        index, acts = map(int, value.split())
        if isinstance(deal := self._deal(index), State):
            self.host.go("problem", problem_links(deal.until(acts), "")["closed"])

    # The workings.

    def _deal(self, index: int) -> object:
        question, sheet = self.question, self.sheet
        is_games = question and isinstance(question.deals, tuple)
        deals = question.deals if question and is_games else sheet.deals if sheet else ()
        return next(iter(deals[index:]), None) if isinstance(deals, tuple) else None

    def _first_setup(self) -> Setup | None:
        """With no evening to show, the form for a new one is open."""
        if not stored.evening_text(self.host.memory, self._key):
            self._setup = Setup()
        return self._setup

    def _scored(self) -> Sheet | None:
        """The sheet with the result that has been tapped in, once it is whole."""
        sheet, scoring = self.sheet, self._scoring
        if not (sheet and scoring and (result := scoring.result())):
            return None
        return (
            sheet.added(result) if scoring.index is None else sheet.replaced(scoring.index, result)
        )

    def _keep(self, sheet: Sheet, key: str, *, erases: bool = False) -> None:
        undo = (key, old) if erases and (old := self.sheet) else None
        stored.keep_evening(self.host.memory, key, sheet)
        self._on_open(key)
        self._undo = undo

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
