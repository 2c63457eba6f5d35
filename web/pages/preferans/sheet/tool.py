"""The score sheet: an evening is begun, written down, corrected, settled and reviewed here."""

from dataclasses import replace
from random import randrange

from cardprob.core.encodings import decode
from cardprob.core.errors import InputError
from cardprob.preferans import Seat, Sheet, State, read_sheet
from cardprob.preferans.notation import MOST_BYTES, Refused
from web.pages.preferans import stored
from web.pages.preferans.problem.links import problem_links
from web.pages.preferans.remembered import values_of
from web.pages.preferans.sheet.base import SheetBase
from web.pages.preferans.sheet.drawing import drawing
from web.pages.preferans.sheet.scoring import Scoring
from web.pages.preferans.sheet.setup import Setup
from web.pages.preferans.table.dealing import Dealing
from web.pages.preferans.table.links import Laid, link_of, opened
from web.pages.preferans.table.sitting import MOST_DEALS, Mode, Sitting
from web.pages.uploads import Upload


class SheetTool(SheetBase):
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

    def _deal(self, index: int) -> State | Refused | None:
        """Of his games while those are reviewed, and else of the sheet."""
        reviewed = self.read().deals or self.sheet or ()
        deals = reviewed.deals if isinstance(reviewed, Sheet) else reviewed
        return deals[index] if index < len(deals) else None

    def _first_setup(self) -> Setup | None:
        """With no evening to show, the form for a new one is open."""
        if not stored.evening_text(self.host.memory, self._key):
            self._setup = Setup()
        return self._setup

    def _keep(self, sheet: Sheet, key: str, *, erases: bool = False) -> None:
        undo = (key, old) if erases and (old := self.sheet) else None
        stored.keep_evening(self.host.memory, key, sheet)
        self._on_open(key)
        self._undo = undo
