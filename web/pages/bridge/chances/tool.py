"""Ties the controls to the question, and the answer to the screen."""

from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import quote

from cardprob.bridge import Hand, Known, Seat, read_boards, read_condition, write_pbn
from cardprob.bridge.known import ENOUGH_DEALS, Sample
from cardprob.bridge.notation import read_hands, read_seats
from cardprob.bridge.pack import PACK, THIRTEEN
from cardprob.bridge.records import Board
from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.logic import And, Or
from web.pages.bridge.chances.draft import Draft
from web.pages.bridge.chances.question import SEATS, Question
from web.pages.bridge.tool import BridgeTool, say, spread_bars
from web.report import Report
from web.runtime.workers import Follower
from web.screen import Host
from web.settings import Setting, one_of

_EXPORTS = ("16", "32", "100", "500")
_SHOWN_DEALS = 2


def _read_seed(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise InputError("“{text}” is not a whole number of up to nine digits.", text=text)
    return int(text)


class ChancesTool(BridgeTool):
    pack = PACK
    hands = dict.fromkeys(SEATS, "") | {"south": "KJ975.K4.Q83.762"}
    events = {"given": say("partner opened a balanced 15-17"), "event": say("we have 8+ spades")}
    settings = {
        "hide": Setting("", read_seats),
        "deals": Setting(_EXPORTS[0], one_of(_EXPORTS)),
        "seed": Setting("0", _read_seed),
    }
    search: Follower[Sample]

    def __init__(self, host: Host, link: Mapping[str, str]) -> None:
        self._draft, self._editing = Draft(), "south"
        self._record, self._board = "", 0
        self._boards: list[Board] | InputError = []
        self._read: tuple[dict[str, str], Question] = {}, Question()
        super().__init__(host, link)

    @property
    def whole_hands(self) -> str:
        hands = [hand for hand in self._question.hands.values() if hand]
        return " ".join(map(str, hands)) if all(len(hand) == THIRTEEN for hand in hands) else ""

    def plain(self, text: str) -> str:
        return str(hand) if (hand := _named(text)) else text

    def respell(self) -> None:
        super().respell()
        for name in self.hands:
            if hand := _named(self.values[name]):
                self.values[name] = self.words.hand(hand)

    def act(self, name: str, value: str) -> None:
        if name == "hand":
            self.values[self._editing] = value
            if not any(self.values[seat] for seat in SEATS):
                self._forget_the_deal()
        elif name == "clear":
            self.clear()
        elif name == "edit":
            self._editing = value
        elif name.startswith("see."):
            hidden = self.setting("hide") - {name[-1]} | ({name[-1]} if value == "0" else set())
            self.values["hide"] = "".join(seat for seat in Seat if seat in hidden)
        elif name == "record":
            self._paste(value)
        elif name == "board":
            self._open_board(int(value))
        elif name == "again":
            self.values["seed"] = str((self.setting("seed") + 1) % 10**9)
        elif name.startswith("draft."):
            self._draft.act(name.removeprefix("draft."), value)
        elif name == "add":
            self._add_draft(value)
        else:
            super().act(name, value)

    def clear(self) -> None:
        self.values |= dict.fromkeys([*self.hands, *self.events], "")
        self._editing = "south"
        self._forget_the_deal()

    def draw(self) -> None:
        question = self._question
        self._draw_form(question)
        known, event = question.known, question.event
        keep, seed = int(self.values["deals"]), self.setting("seed")
        sampled = event if event and not question.share else None
        size = ENOUGH_DEALS if sampled else keep
        options = {"size": size, "keep": keep, "seed": seed}
        self.search.follow(
            (known, sampled, options),
            lambda: known.sample(sampled or And(()), **options) if known else None,
        )
        if not self.show_problem(next(iter(question.faults.values()), None)) and known:
            self._answer(question, known)

    @property
    def _question(self) -> Question:
        """Kept through the redrawing that goes on while deals come in."""
        if self._read[0] != self.values:
            self._read = dict(self.values), Question.read(self.values)
        return self._read[1]

    def _forget_the_deal(self) -> None:
        """What came with a record or with the example must not shape the next hand's answer."""
        self._record, self._boards, self._board = "", [], 0
        self.values["hide"] = ""
        for name, example in self.events.items():
            if self.values[name] == self.words.say(example):
                self.values[name] = ""

    def _paste(self, record: str) -> None:
        self._record = record
        try:
            self._boards = read_boards(record) if record.strip() else []
        except InputError as error:
            self._boards = error
        self._open_board(0)

    def _open_board(self, place: int) -> None:
        if isinstance(self._boards, list) and self._boards[place:]:
            self._board, hands = place, self._boards[place].hands
            self.values |= {name: str(hands[s]) if hands[s] else "" for name, s in SEATS.items()}
            # With all four in sight there would be nothing to ask.
            self.values |= {"hide": "EW" if all(hands.values()) else ""}
            if self.values["given"] == self.words.say(self.events["given"]):
                self.values["given"] = ""
            self.respell()

    def _add_draft(self, name: str) -> None:
        if statement := self._draft.statement:
            typed = self.values[name].strip()
            with suppress(InputError):
                typed = f"({typed})" if isinstance(read_condition(typed), Or) else typed
            terms = filter(None, (typed, self.words.condition(statement)))
            self.values[name] = f" {self.words.say('and')} ".join(terms)

    def _draw_form(self, question: Question) -> None:
        editing, screen, faults = self._editing, self.screen, question.faults
        fault = faults.get(editing) or faults.get("hands")
        own = question.hands.get(editing, Hand())
        screen.picker.set_hand(
            own, THIRTEEN, self.values[editing], self.words.error(fault) if fault else ""
        )
        marks = {c: "taken" for hand in question.hands.values() for c in hand if c not in own}
        if fault and isinstance(card := fault.facts.get("card"), Card):
            marks[card] = "fault"
        screen.picker.mark(marks)
        facts = {"question": question, "seats": SEATS, "hidden": self.setting("hide")}
        screen.above.html = self.render("chances/seats.html", editing=editing, **facts)
        unread = self._boards if isinstance(self._boards, InputError) else None
        screen.form.html = self.render(
            "chances/form.html",
            draft=self._draft,
            record=self._record,
            unread=unread,
            boards=[] if unread else self._boards,
            board=self._board,
            **facts,
        )

    def _answer(self, question: Question, known: Known) -> None:
        words, screen, sample = self.words, self.screen, self.search.answer
        figure = basis = ""
        if question.share:
            figure = words.fine_percent(question.share.chance)
            basis = words.basis(known.given, question.share.total)
        elif question.event and sample and sample.chance:
            figure = words.fine_percent(sample.chance)
            basis = words.sampled(known.given, sample, self.setting("seed"))
        title, rows, bars = "", None, []
        if question.charted:
            amount, spread = question.charted
            title = f"{words.seat(*amount.seats)}: {words.measure(amount.measure)}"
            rows = words.spread_table("", spread)
            bars = spread_bars(words, spread, lambda n: amount.least <= n <= amount.most)
        facts = {"question": question, "dealer": self.search, "sample": sample, "title": title}
        screen.first.show(
            self.render("chances/verdict.html", figure=figure, basis=basis, known=known, **facts),
            self.render("chances/spread.html", rows=rows),
        )
        screen.bars.show(bars)
        deals = sample.deals if sample else ()
        screen.second.show(
            self.render(
                "chances/deals.html",
                shown=deals[:_SHOWN_DEALS],
                pbn="data:application/octet-stream," + quote(write_pbn(deals)),
                exports=_EXPORTS,
                **facts,
            )
        )
        if figure and question.event:
            lines = [
                *words.known_hands(known),
                f"{words.condition(question.event)} → {figure}",
                basis,
                *words.assumptions(known, question.event),
            ]
            self.report = Report(lines, [[[title], *rows]] if rows else [])


def _named(text: str) -> Hand:
    """The cards of a hand, unless it has an x or a fault."""
    with suppress(InputError):
        cards, low_cards = read_hands({None: text})[None]
        if not low_cards:
            return cards
    return Hand()
