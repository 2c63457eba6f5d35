"""The chance of any condition, given the cards in sight; and deals that meet it."""

from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import quote

from cardprob.bridge import Hand, Known, Seat, read_condition, write_pbn
from cardprob.bridge.conditions.scripts.reading import is_script
from cardprob.bridge.conditions.statements import Condition
from cardprob.bridge.known import ENOUGH_DEALS, Sample
from cardprob.bridge.notation import read_hands, read_seats
from cardprob.bridge.pack import PACK, THIRTEEN
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.core.logic import And, Or
from web.pages.bridge.base import BridgeTool, say, spread_bars
from web.pages.bridge.chances.draft import Draft
from web.pages.bridge.chances.pasted import Pasted
from web.pages.bridge.chances.texts import SEATS, Texts
from web.pages.inputs import Values
from web.pages.tool import Host
from web.report import Report
from web.settings import Setting, one_of
from web.view import Form, Picker, Sheet, View, marked

_EXPORTS = ("16", "32", "100", "500")
_SHOWN_DEALS = 2
_LONGEST_READING_IN_SIGHT = 100  # Characters.


def _read_seed(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise InputError("“{text}” is not a whole number of up to nine digits.", text=text)
    return int(text)


@dataclass(frozen=True)
class Question:
    known: Known
    sampled: Condition | None  # The event, unless it was counted exactly.
    deals: int
    seed: int
    texts: Texts = field(compare=False)


class ChancesTool(BridgeTool[Question, Sample]):
    pack = PACK
    hands = dict.fromkeys(SEATS, "") | {"south": "KJ975.K4.Q83.762"}
    events = {"given": say("partner opened a balanced 15-17"), "event": say("we have 8+ spades")}
    settings = {
        "hide": Setting("", read_seats),
        "deals": Setting(_EXPORTS[0], one_of(_EXPORTS)),
        "seed": Setting("0", _read_seed),
    }

    def __init__(self, host: Host, link: Values) -> None:
        self._draft, self._editing = Draft(), "south"
        self._pasted, self._board = Pasted(), 0
        self._drawn: tuple[object, str] = None, ""
        self._read: tuple[dict[str, str], Texts] = {}, Texts()
        super().__init__(host, link)

    def read(self) -> Question:
        texts = self._texts
        if not texts.known:
            raise next(iter(texts.faults.values()))
        sampled = None if texts.share else texts.event
        return Question(
            texts.known, sampled, int(self.values["deals"]), self.setting("seed"), texts
        )

    def job(self, question: Question) -> Job[Sample]:
        event, deals = question.sampled, question.deals
        size = ENOUGH_DEALS if event else deals
        return question.known.sample(event or And(()), size=size, keep=deals, seed=question.seed)

    def view(self, question: Question, sample: Sample | None) -> View:
        words, known, texts = self.words, question.known, question.texts
        figure, basis = self._figure(question, sample)
        title, rows, bars, report = "", None, [], None
        if (chart := texts.chart) and max(chart.spread.counts) < sum(chart.spread.counts):
            title, rows = words.chart_title(chart), words.spread_table("", chart.spread)
            bars = spread_bars(words, chart.spread, lambda n: n in chart.meet)
        readings = [words.reading(known, texts.event), *words.given(known)] if texts.event else []
        if figure and texts.event:
            lines = [
                words.answer(self.values["event"], figure),
                *words.known_hands(known),
                *readings,
                *words.assumptions(known, texts.event),
                basis,
            ]
            report = Report(lines, [[[title], *rows]] if rows else [])
        brief = [line for line in readings if len(line) <= _LONGEST_READING_IN_SIGHT]
        folded = [line for line in (*readings, basis) if line and line not in brief]
        facts = {"texts": texts, "sample": sample, "title": title, "figure": figure}
        verdict = self.render("chances/verdict.html", brief=brief, folded=folded, **facts)
        deals = sample.deals if sample else ()
        # A file is offered only when no more deals are to come.
        is_ready = len(deals) == question.deals or not self.runner.working
        dealt = self.render(
            "chances/deals.html",
            shown=deals[:_SHOWN_DEALS],
            pbn="data:application/octet-stream," + quote(write_pbn(deals)) if is_ready else "",
            wanted=question.deals,
            exports=_EXPORTS,
            sample=sample,
        )
        first = Sheet(verdict, self.render("chances/spread.html", rows=rows))
        return View(first, Sheet(dealt), bars=bars, report=report)

    def form(self, _fault: InputError | None) -> Form:
        editing, texts = self._editing, self._texts
        fault = texts.faults.get(editing) or texts.faults.get("hands")
        own = texts.hands.get(editing, Hand())
        taken = {card: "taken" for hand in texts.hands.values() for card in hand if card not in own}
        facts = {"texts": texts, "seats": SEATS, "hidden": self.setting("hide")}
        below = self.render(
            "chances/form.html",
            draft=self._draft,
            scripts=[name for name in self.events if is_script(self.values[name])],
            **facts,
        )
        picker = Picker(own, THIRTEEN, self.values[editing], fault, taken | marked(fault))
        seats = self.render("chances/seats.html", editing=editing, **facts)
        return Form(below + self._paste_box, picker, seats)

    @property
    def whole_hands(self) -> str:
        hands = [hand for hand in self._texts.hands.values() if hand]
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
        elif name == "edit":
            self._editing = value
        elif name.startswith("see."):
            hidden = self.setting("hide") - {name[-1]} | ({name[-1]} if value == "0" else set())
            self.values["hide"] = "".join(seat for seat in Seat if seat in hidden)
        elif name == "record":
            self._pasted = Pasted.read(value)
            self._open_board(0)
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

    @property
    def _texts(self) -> Texts:
        """Kept through the redrawing that goes on while deals come in."""
        if self._read[0] != self.values:
            self._read = dict(self.values), Texts.read(self.values)
        return self._read[1]

    @property
    def _paste_box(self) -> str:
        """Kept likewise, since it lists every board of the record."""
        shown = self._pasted, self._board, self.words.code
        if self._drawn[0] != shown:
            box = self.render("chances/paste.html", pasted=self._pasted, board=self._board)
            self._drawn = shown, box
        return self._drawn[1]

    def _forget_the_deal(self) -> None:
        """What came with a record or with the example must not shape the next hand's answer."""
        self._pasted, self._board = Pasted(), 0
        self.values["hide"] = ""
        for name, example in self.events.items():
            if self.values[name] == self.words.say(example):
                self.values[name] = ""

    def _open_board(self, place: int) -> None:
        if self._pasted.boards[place:]:
            self._board, hands = place, self._pasted.boards[place].hands
            self.values |= {name: str(hands[s]) if hands[s] else "" for name, s in SEATS.items()}
            # With all four in sight there would be nothing to ask. But hiding two would deal
            # them the cards that the record leaves out of the other two.
            is_whole = all(len(hands[seat]) == THIRTEEN for seat in (Seat.NORTH, Seat.SOUTH))
            self.values |= {"hide": "EW" if is_whole and all(hands.values()) else ""}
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

    def _figure(self, question: Question, sample: Sample | None) -> tuple[str, str]:
        """The chance, and what it rests on."""
        words, share = self.words, question.texts.share
        if share:
            return words.fine_percent(share.chance), words.counted_cases(share)
        if question.sampled and sample and sample.chance:
            return words.fine_percent(sample.chance), words.sampled(sample, question.seed)
        return "", ""


def _named(text: str) -> Hand:
    """The cards of a hand, unless it has an x or a fault."""
    with suppress(InputError):
        cards, low_cards = read_hands({None: text})[None]
        if not low_cards:
            return cards
    return Hand()
