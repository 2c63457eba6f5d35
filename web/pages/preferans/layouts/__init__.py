"""How the hidden cards lie: splits, and any event with its working."""

from collections.abc import Mapping, Sequence
from urllib.parse import quote

from cardprob.core.errors import InputError
from cardprob.preferans import Hand, Known, Reading, Suit, read_event
from cardprob.preferans.events import read_condition
from cardprob.preferans.notation import read_loose_cards, read_suit
from cardprob.preferans.pack import PACK, SUITS
from cardprob.wording.language import Table
from cardprob.wording.preferans.events import plain_text
from cardprob.wording.spreadsheet import as_csv
from web.pages.preferans.editor import Editor, toggled
from web.pages.preferans.tool import EXAMPLE_HAND, PreferansTool
from web.pages.splits import split_bars
from web.report import Report
from web.screen import Host
from web.settings import Setting, read_switch

_PLAYED = ("left_played", "right_played")
_MOST_ROWS = 40


def _read_suits(text: str) -> list[Suit]:
    named = {read_suit(letter) for letter in text}
    return [suit for suit in SUITS if suit in named]


class LayoutsTool(PreferansTool):
    hands = {"hand": EXAMPLE_HAND}
    events = {"event": "♦K ♥K in one hand or ♦K singleton", "given": ""}
    settings = {
        "suits": Setting("", _read_suits),
        "by_side": Setting("0", read_switch),
        **dict.fromkeys(_PLAYED, Setting("", read_loose_cards)),
    }
    shared = ("hand", "given")
    cleared = dict.fromkeys(("event", "given", *_PLAYED), "")

    def __init__(self, host: Host, link: Mapping[str, str]) -> None:
        self._event, self._given = Editor(self, "event"), Editor(self, "given", ready_made=True)
        super().__init__(host, link)

    @property
    def passed_on(self) -> dict[str, str]:
        """In mid-play a condition speaks of the cards still in hand, and other tools have none."""
        if any(self.values[name] for name in _PLAYED):
            return {"hand": self.values["hand"]}
        return super().passed_on

    def take(self, shared: Mapping[str, str]) -> None:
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

    def draw(self) -> None:
        reading, screen = self.pick("hand"), self.screen
        prompt = self.prompt(
            reading, self.words.say("All twelve are needed: your hand with the talon.")
        )
        cards = reading.cards if reading else Hand()
        left, right = (self.setting(name) for name in _PLAYED)
        known, problem = None, None
        try:
            given = read_condition(self.values["given"])
            known = None if prompt else Known(cards, given, left_played=left, right_played=right)
        except InputError as error:
            problem, self.unreadable = error, True

        unseen = Hand(PACK) - cards
        # A played card stays on offer after it is taken into the hand, so that it can be undone.
        offered = [
            Hand({*unseen, *own} - {*other - own}) for own, other in ((left, right), (right, left))
        ]
        screen.form.html = self.render(
            "layouts/form.html",
            editor=self._given.html(unseen - left - right, problem),
            played=zip(_PLAYED, offered, (left, right), strict=True),
        )
        if known and reading:
            splits = self._draw_splits(known, reading)
            event = self._draw_event(known, unseen - left - right)
            lines = [self.words.hand(cards), self.words.conditions(known), *event.lines]
            self.report = Report(lines, splits, event.long_tables)
        else:
            screen.first.show(prompt or self.render("layouts/problem.html", problem=problem))
            screen.bars.show([])
            screen.second.show()
            screen.trace.show()

    def _draw_splits(self, known: Known, reading: Reading) -> Sequence[Table]:
        words, chosen, by_side = self.words, self.setting("suits"), bool(self.setting("by_side"))
        groups = [chosen] if chosen else [[suit] for suit in SUITS]
        found = [known.splits(suits, by_side=by_side) for suits in groups]
        tables = [
            words.splits_table([suit.symbol for suit in suits], splits, by_side=by_side)
            for suits, splits in zip(groups, found, strict=True)
        ]
        facts = {"known": known, "reading": reading, "by_side": by_side}
        self.screen.first.show(
            self.render("layouts/splits.html", suits=SUITS, chosen=chosen, **facts),
            self.render("split_tables.html", tables=tables, by_side=by_side),
        )
        self.screen.bars.show(split_bars(words, found[0], by_side=by_side) if chosen else [])
        return tables

    def _draw_event(self, known: Known, hidden: Hand) -> Report:
        words, screen, event, share, problem = self.words, self.screen, None, None, None
        try:
            event = read_event(self.values["event"]) if self.values["event"].strip() else None
            share = event and known.chance(event)
        except InputError as error:
            problem, self.unreadable = error, True
        editor = self._event.html(hidden, problem)
        if not event or not share:
            screen.second.show(self.render("layouts/event.html", editor=editor, share=None))
            screen.trace.show()
            return Report([])

        rows = []
        facts: dict[str, object] = {"refusal": None, "most": _MOST_ROWS}
        try:
            rows = known.working(event)
            facts["csv"] = "data:text/csv;charset=utf-8," + quote(
                as_csv([words.working_table(rows)], words)
            )
        except InputError as error:
            facts["refusal"] = error
        checkpoints = known.simulate(event)
        facts |= {"editor": editor, "share": share, "known": known, "checkpoints": checkpoints}
        screen.second.show(
            self.render("layouts/event.html", rows=rows, **facts),
            self.render("layouts/trace.html", checkpoints=checkpoints),
        )
        screen.trace.show(checkpoints, share.chance.value)
        line = f"{words.event(event)}: {words.share(share)}"
        return Report([line], long_tables=lambda: [words.working_table(rows)] if rows else [])
