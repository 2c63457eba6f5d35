"""A deal's record in, typed, opened or tapped; its review out, moment by moment."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cardprob.core.encodings import decode
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, converted
from cardprob.preferans import Seat, read_evening, review
from cardprob.preferans.rules.acts import Kind
from cardprob.preferans.rules.pack import TRICKS
from cardprob.preferans.notation.records import Record, Refused, sound, write_evening, write_record
from cardprob.preferans.notation.records.reading import MOST_BYTES
from cardprob.preferans.study.ranking import Ranking, is_forced, ranking
from cardprob.preferans.study.reviewing import LONG, Review
from cardprob.preferans.rules.house import CONVENTIONS
from cardprob.preferans.notation.house import read_rules
from web.pages.inputs import Values
from web.pages.preferans.base import PreferansTool
from web.pages.preferans.diagram import diagram
from web.pages.preferans.entry import Choosing, Dealing
from web.pages.preferans.remembered import rules_in
from web.pages.preferans.review.example import EXAMPLE
from web.pages.preferans.review.figures import course, moment_facts, review_report
from web.pages.tool import Host
from web.pages.uploads import Upload
from web.settings import Setting, read_count
from web.view import Form, Sheet, View

_read = lru_cache(maxsize=1)(read_evening)  # Every redraw asks.


class Answer(NamedTuple):
    review: Review
    looks: dict[int, Ranking]  # Moments that were opened, and so judged at length.

    @property
    def progress(self) -> float:
        return self.review.progress


class ReviewTool(PreferansTool[Record, Answer]):
    wanted = TRICKS
    fields = {"record": Setting(EXAMPLE, str)}
    settings = {"at": Setting("", read_count)}

    def __init__(self, host: Host, link: Values) -> None:
        super().__init__(host, link)
        self._number: int | None = None  # Of the deal, in a file of several.
        self._list = "at"  # In which the moment was opened: the mistakes, or all decisions.
        self._dealing: Dealing | None = None
        self._choosing, self._refusal = Choosing(), ""

    def read(self) -> Record | None:
        if self._dealing or not self.values["record"].strip():
            return None
        deals = _read(self.values["record"]).deals
        return sound(deals[self._place(deals)])

    def job(self, record: Record) -> Job[Answer]:
        return converted(review(record), lambda found: Answer(found, {}))

    def follow_up(self, record: Record, answer: Answer) -> Job[Answer] | None:
        at = self._opened(record)
        if at is None or at in answer.looks or not (turn := (moment := record.until(at)).turn):
            return None
        if is_forced(seen := moment.seen_by(turn.seat)):
            return None

        def with_look(choices: Ranking) -> Answer:
            return Answer(answer.review.with_choices(at, choices), answer.looks | {at: choices})

        return converted(ranking(seen, LONG, (*record.acts, None)[at]), with_look)

    def view(self, record: Record, answer: Answer | None) -> View:
        if answer is None:
            return self.waiting()
        words, found, at = self.words, answer.review, self._opened(record)
        facts = {"record": record, "review": found, "at": at, "moment": ""}
        facts["on_top"] = self._list == "at" and any(each.number == at for each in found.mistakes)
        if at is not None:
            shown = moment_facts(words, record, found, at, answer.looks.get(at))
            facts["moment"] = self.render("review/moment.html", site=self.host.site, **shown)
        curves = course(words, record, found)
        return View(
            Sheet(self.render("review/verdict.html", charted=curves, **facts), curves=curves),
            Sheet(self.render("review/decisions.html", dealt=self._picture(record, None), **facts)),
            report=review_report(words, record, found),
        )

    def form(self, fault: InputError | None) -> Form:
        if dealing := self._dealing:
            above = self.render("review/dealing.html", seats=Seat, chosen=dealing.seat)
            return Form(self.render("review/cancel.html"), dealing.picker(), above)
        record, choose = self.question, ""
        if record and (turn := record.turn):
            offer = self._choosing.offer(record.seen_by(turn.seat), turn.kind)
            legal = record.position.legal() if turn.kind is Kind.CARD else ()
            choose = self.render("choose.html", legal=legal, **offer)
        below = self.render(
            "review/form.html",
            record=record,
            values={"record": self._text},
            deals=[self._label(deal) for deal in self._deals],
            number=self._place(self._deals),
            skipped=[n for n, deal in enumerate(self._deals, 1) if isinstance(deal, Refused)],
            choose=choose,
            conventions=[(name, self.words.convention(name)) for name in CONVENTIONS],
            fault=fault,
            refusal=self._refusal,
            most_bytes=MOST_BYTES,
        )
        return Form(below)

    def prompt(self) -> str:
        return self.render("review/prompt.html", dealing=self._dealing)

    @property
    def link(self) -> dict[str, str]:
        """Of an evening's deals, only the one shown."""
        link = super().link
        with suppress(InputError):
            if "record" in link and (record := self.read()):
                link["record"] = write_record(record)
        return link

    def act(self, name: str, value: str) -> None:
        self._refusal, record = "", self.question
        if name in ("record", "file", "number", "new", "cancel", "hand", "seat"):
            self._choosing, self.values["at"] = Choosing(), ""
            self._change_deal(name, value)
        elif name in ("at", "among_all"):
            is_open = (value, name) == (self.values["at"], self._list)
            self.values["at"], self._list = "" if is_open else value, name
        elif name == "save" and record:
            picture = self._picture(record, self._opened(record))
            text = self._text if value == "txt" else picture
            self.host.download = f"deal.{value}", text
        elif record:
            with suppress(InputError):  # A second tap on a button that has just gone.
                self._go_on(record, name, value)

    def clear(self) -> None:
        self.act("hand", "")

    @property
    def _text(self) -> str:
        """What was typed stays as it is. What the page wrote is shown in the reader's language."""
        text = self.values["record"]
        if self.question and text.strip() == write_evening(_read(text)).strip():
            return write_evening(_read(text), russian=self.words.code == "ru")
        return text

    @property
    def _deals(self) -> tuple[Record | Refused, ...]:
        with suppress(InputError):
            return _read(self.values["record"]).deals
        return ()

    def _place(self, deals: tuple[Record | Refused, ...]) -> int:
        """That of the deal chosen; until one is, of the first that can be read."""
        if self._number is None:
            return next((n for n, deal in enumerate(deals) if isinstance(deal, Record)), 0)
        return min(self._number, len(deals) - 1)

    def _label(self, deal: Record | Refused) -> str:
        if isinstance(deal, Refused):
            return self.words.say("cannot be read")
        return deal.title or self.words.hand(deal.hands[0])

    def _change_deal(self, name: str, value: str) -> None:
        if name == "record":
            self.values["record"] = value
        elif name == "file":
            self._open(Upload.sent(value))
        elif name == "number":
            self._number = int(value)
        elif name in ("new", "cancel"):
            self._dealing = Dealing() if name == "new" else None
        elif self._dealing and name == "seat":
            self._dealing.seat = Seat(int(value))
        elif self._dealing:
            self._dealing.write(value)
            rules = rules_in(self.host.memory.rules)
            if record := self._dealing.record(rules):
                self._add(record)

    def _add(self, record: Record) -> None:
        """A new deal goes after the player's own, so that none of them is lost."""
        earlier = "" if self.values["record"] == EXAMPLE else self.values["record"].rstrip()
        self.values["record"] = f"{earlier}\n---\n" * bool(earlier) + write_record(record)
        self._dealing, self._number = None, MOST_BYTES

    def _open(self, upload: Upload) -> None:
        try:
            if upload.content is None:
                raise InputError("Records can be up to {n} kB long.", n=MOST_BYTES // 1000)
            self.values["record"], self._number = decode(upload.content), None
        except InputError as fault:
            self._refusal = self.words.error(fault)

    def _go_on(self, record: Record, name: str, value: str) -> None:
        changed = record
        if name == "throw":
            self._choosing.throw(value)
            return
        if name == "choose" and record.turn:
            changed = record.after(self._choosing.act(record.turn.kind, value))
        elif name == "undo":
            changed = record.until(max(len(record.acts) - 1, 0))
        elif name == "turn_over":
            changed = replace(record, talon=record.talon[::-1])
        elif name in ("convention", "players"):
            house = {"convention": record.rules.convention, "players": str(record.rules.players)}
            usual = read_rules(**house | {name: value}, options={})
            rules = replace(record.rules, convention=usual.convention, players=usual.players)
            changed = replace(record, rules=rules, names=record.names[: rules.players])
        elif name == "lies_open":
            changed = replace(record, lies_open=value == "1")
        evening = _read(self.values["record"])
        deals = tuple(changed if each is record else each for each in evening.deals)
        self.values["record"] = write_evening(evening._replace(deals=deals))

    def _opened(self, record: Record) -> int | None:
        at = self.setting("at")
        return at if at is not None and at < len(record.acts) + bool(record.turn) else None

    def _picture(self, record: Record, at: int | None) -> str:
        """At the opened moment, or else before the lead."""
        before_the_lead = len(record.acts) - len(record.played)
        return diagram(self.words, record.until(before_the_lead if at is None else at))
