"""How the hidden cards lie: splits, and any event with its working."""

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote

from cardprob.core.errors import InputError
from cardprob.preferans import Hand, Known, Reading, Suit, read_event
from cardprob.preferans.notation import read_loose_cards, read_suit
from cardprob.preferans.odds import Event, read_condition
from cardprob.preferans.rules import PACK, SUITS
from cardprob.wording.language import Table
from cardprob.wording.preferans.events import plain_text
from web.pages.inputs import Values
from web.pages.preferans.base import EXAMPLE_HAND, PreferansTool
from web.pages.preferans.editor import Editor, toggled
from web.pages.splits import split_bars
from web.pages.tool import Host
from web.report import Report
from web.settings import Setting, read_switch
from web.view import Form, Sheet, Trace, View

_PLAYED = ("left_played", "right_played")
_MOST_ROWS = 40


def _read_suits(text: str) -> list[Suit]:
    named = {read_suit(letter) for letter in text}
    return [suit for suit in SUITS if suit in named]


class Question(NamedTuple):
    reading: Reading
    known: Known
    event: str  # Still as typed: a fault in it leaves the splits in sight.


class LayoutsTool(PreferansTool[Question, None]):
    hands = {"hand": EXAMPLE_HAND}
    events = {"event": "♦K ♥K in one hand or ♦K singleton", "given": ""}
    settings = {
        "suits": Setting("", _read_suits),
        "by_side": Setting("0", read_switch),
        "working": Setting("0", read_switch),
        **dict.fromkeys(_PLAYED, Setting("", read_loose_cards)),
    }
    shared = ("hand", "given")
    cleared = dict.fromkeys(("event", "given", *_PLAYED), "")

    def __init__(self, host: Host, link: Values) -> None:
        self._event, self._given = Editor(self, "event"), Editor(self, "given", ready_made=True)
        super().__init__(host, link)

    def read(self) -> Question | None:
        reading, given = self.whole_hand(), read_condition(self.values["given"])
        if not reading:
            return None
        left, right = map(self.setting, _PLAYED)
        known = Known(reading.cards, given, left_played=left, right_played=right)
        return Question(reading, known, self.values["event"])

    def view(self, question: Question, _answer: None) -> View:
        words, (reading, known, _) = self.words, question
        chosen, by_side = self.setting("suits"), bool(self.setting("by_side"))
        groups = [chosen] if chosen else [[suit] for suit in SUITS]
        found = [known.splits(suits, by_side=by_side) for suits in groups]
        tables = [
            words.splits_table([suit.symbol for suit in suits], splits, by_side=by_side)
            for suits, splits in zip(groups, found, strict=True)
        ]
        facts = {"known": known, "reading": reading, "by_side": by_side}
        first = Sheet(
            self.render("layouts/splits.html", suits=SUITS, chosen=chosen, **facts),
            self.render("split_tables.html", tables=tables, by_side=by_side),
        )
        bars = split_bars(words, found[0], by_side=by_side) if chosen else []
        report = Report([words.hand(reading.cards), words.conditions(known)], tables)
        return self._with_event(View(first, bars=bars, report=report), report, question)

    def form(self, fault: InputError | None) -> Form:
        unseen, (left, right) = Hand(PACK) - self.reading().cards, map(self.setting, _PLAYED)
        # A played card stays on offer after it is taken into the hand, so that it can be undone.
        offered = [
            Hand({*unseen, *own} - {*other - own}) for own, other in ((left, right), (right, left))
        ]
        below = self.render(
            "layouts/form.html",
            editor=self._given.html(self._hidden(), self.condition_fault(fault)),
            played=zip(_PLAYED, offered, (left, right), strict=True),
        )
        return Form(below, self.picker())

    @property
    def passed_on(self) -> dict[str, str]:
        """In mid-play a condition speaks of the cards still in hand, and other tools have none."""
        if any(self.values[name] for name in _PLAYED):
            return {"hand": self.values["hand"]}
        return super().passed_on

    def take(self, shared: Values) -> None:
        """The cards played, and the example's event, do not outlive the hand they belong to."""
        before = self.link
        super().take(shared)
        if self.link["hand"] != before["hand"]:
            self.values |= dict.fromkeys(_PLAYED, "")
            if before["event"] == plain_text(read_event(self.events["event"])):
                self.values["event"] = ""
            super().take(shared)

    def act(self, name: str, value: str) -> None:
        if name == "suits":
            chosen = {*self.setting("suits")} ^ {Suit(value)}
            self.values[name] = "".join(suit for suit in SUITS if suit in chosen)
        elif name in _PLAYED:
            self.values[name] = str(cards) if (cards := toggled(self.setting(name), value)) else ""
        elif not self._event.act(name, value) and not self._given.act(name, value):
            super().act(name, value)

    def _hidden(self) -> Hand:
        left, right = map(self.setting, _PLAYED)
        hidden: Hand = Hand(PACK) - self.reading().cards - left - right
        return hidden

    def _with_event(self, splits: View, report: Report, question: Question) -> View:
        """The view of the splits, with the event as its second sheet."""
        words, known, event, share, fault = self.words, question.known, None, None, None
        try:
            event = read_event(question.event) if question.event.strip() else None
            share = event and known.chance(event)
        except InputError as error:
            fault = error
        editor = self._event.html(self._hidden(), fault)
        if not event or not share:
            second = Sheet(self.render("layouts/event.html", editor=editor, share=None))
            return splits._replace(second=second, faulty=fault is not None)

        lines = [*report.lines, f"{words.event(event)}: {words.share(share)}"]
        facts = {"editor": editor, "share": share, "known": known}
        head, foot, trace = self.render("layouts/event.html", **facts), "", Trace()
        if self.setting("working"):
            trace = Trace(known.simulate(event), share.chance.value)
            head += self._working(known, event, lines, trace)
            foot = self.render("layouts/trace.html", checkpoints=trace.checkpoints)

        def more() -> list[Table]:
            with suppress(InputError):
                return [words.working_table(known.working(event))]
            return []

        report = Report(lines, report.tables, more)
        return splits._replace(second=Sheet(head, foot), trace=trace, report=report)

    def _working(self, known: Known, event: Event, lines: list[str], trace: Trace) -> str:
        """The table of cases, and the words that lead to the chart of the check."""
        rows, refusal = [], None
        try:
            rows = known.working(event)
        except InputError as error:
            refusal = error
        csv = Report(lines, [self.words.working_table(rows)]).csv(self.words)
        return self.render(
            "layouts/working.html",
            rows=rows,
            refusal=refusal,
            most=_MOST_ROWS,
            csv="data:text/csv;charset=utf-8," + quote(csv),
            checkpoints=trace.checkpoints,
        )
