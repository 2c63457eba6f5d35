"""The table: one deal from the first card to the score, followed, played or studied."""

from random import choice, randrange

from cardprob.core.errors import InputError
from cardprob.preferans import Hand, Seat, State, read_records
from web.links import read_link
from web.pages.preferans import stored
from web.pages.preferans.remembered import BID, RULES, rules_in, values_of
from web.pages.preferans.table.base import TableBase
from web.pages.preferans.table.dealing import Dealing
from web.pages.preferans.table.example import EXAMPLE
from web.pages.preferans.table.kept import match_link, match_of
from web.pages.preferans.table.links import Laid, laid_in, opened
from web.pages.preferans.table.showing import Showing
from web.pages.preferans.table.sitting import MOST_DEALS, Mode, Sitting
from web.pages.preferans.table.work import Task, Tasks
from web.settings import read_count
from web.view import Form, View

_OF_THE_DEAL = {"given": "", "bid": BID.default, "bids": "0", "example": "0"}


class TableTool(TableBase):
    def form(self, fault: InputError | None) -> Form:
        return Showing(self, fault).form()

    def view(self, _question: Task | Tasks, _answer: object) -> View:
        return Showing(self, None).view()

    def leads_to(self, tool: str) -> dict[str, str] | None:
        """His twelve cards go along to the advice."""
        sitting = self.desk.laid.sitting
        if tool != "advice" or not (sitting and self.tasks.advice and sitting.moment.won):
            return None
        seat, bid = sitting.moment.won
        link = {"hand": sitting.moment.held(seat), "seat": int(seat), "bid": bid}
        return {name: str(value) for name, value in link.items()} | values_of(self.rules)

    # The controls.

    def act(self, name: str, value: str) -> None:
        """A deal or a version that this replaces stays among the earlier deals."""
        desk, self.refusal = self.desk, None
        laid, deals, versions = desk.laid, desk.deals, desk.versions
        self._keep()
        try:
            self._act(name, value)
        except InputError as refusal:
            self.refusal = refusal
        if desk.deals != deals:
            own = read_link(value) if name == "kept" else {"example": str(int(value == "example"))}
            self.values |= {key: own.get(key, usual) for key, usual in _OF_THE_DEAL.items()}
            self.low_cards = Hand()
        if desk.versions != versions:
            self.kept_link = ""
        if desk.laid != laid:
            self.box.forget()
        self._keep()

    def clear(self) -> None:
        self.act("hand", "")

    def _act(self, name: str, value: str) -> None:
        sitting = self._shown_sitting
        if sitting and sitting.is_strict and name in (*RULES, "strength"):
            raise InputError("The rules and the opponents of a match cannot be changed.")
        if handler := getattr(self.desk, f"on_{name}", None) or getattr(self, f"_on_{name}", None):
            handler(value)
        elif name in RULES:
            self._change_rule(name, value)
        elif name in self.values:
            super().act(name, value)
        elif not self.given.act(name, value) and (record := self.box.act(name, value)):
            self.desk.begin(Laid(opened(record)))

    def _on_hand(self, value: str) -> None:
        self.desk.write(value, self.rules)

    def _on_shuffle(self, _value: str) -> None:
        self.desk.shuffle(self.rules)

    def _on_start(self, value: str) -> None:
        if value == "example":
            self.desk.begin(Laid(opened(read_records(EXAMPLE)[0])))
        else:
            self._start(Mode(value), choice([*Seat]) if value == Mode.PLAY else Seat.FIRST)

    def _on_next(self, _value: str) -> None:
        """The seats move on: the second hand becomes the first."""
        if (sitting := self.desk.laid.sitting) and (
            match := match_of(sitting, self.setting("strength"))
        ):
            link = {
                "match": str(match.number),
                "deals": str(match.deals),
                "strength": match.strength,
            }
            due = match_link(self.host.memory, match)
            self.host.go("table" if due else "match", due or link | values_of(match.rules))
        elif sitting:
            self.values |= values_of(sitting.record.rules)
            mode = Mode.FOLLOW if sitting.mode is Mode.FOLLOW else Mode.PLAY
            self._start(mode, Seat((sitting.seat + 1) % len(Seat) + 1))

    def _on_write_down(self, _value: str) -> None:
        if sitting := self.desk.laid.sitting:
            stored.write_down(self.host.memory, sitting.evening, sitting.record, sitting.index)
            self.host.go("sheet", {"evening": sitting.evening})

    def _on_number(self, value: str) -> None:
        self.number_typed = value

    def _on_numbered(self, _value: str) -> None:
        sitting = self.desk.laid.sitting
        if (number := read_count("".join(self.number_typed.split()))) is not None:
            self._deal(number, sitting.seat if sitting else Seat.FIRST)

    def _on_kept(self, value: str) -> None:
        self.desk.begin(laid_in(read_link(value), self.rules))

    def _on_save(self, value: str) -> None:
        self.host.download = Showing(self, None).file(value)

    # The workings.

    def _change_rule(self, name: str, value: str) -> None:
        """The deal on the table follows, as far as its acts are legal under the new rules."""
        self.values |= values_of(self.rules)
        super().act(name, value)
        if sitting := self._shown_sitting:
            rules = rules_in(self.values)
            names = sitting.record.names[: rules.players]
            self.desk.change(Laid(sitting.changed(rules=rules, names=names)))

    def _start(self, mode: Mode, seat: Seat) -> None:
        if mode is Mode.PLAY:
            self._deal(randrange(1, MOST_DEALS), seat)
        else:
            self.desk.enter(Dealing(mode, seat))

    def _deal(self, number: int, seat: Seat) -> None:
        record = State.dealt(number, self.rules)
        self.desk.begin(Laid(Sitting(record, Mode.PLAY, seat, number=number)))
