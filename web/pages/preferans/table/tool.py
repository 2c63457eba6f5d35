"""The table: one deal from the first card to the score, followed, played or studied."""

from dataclasses import replace
from random import Random, randrange
from typing import Any

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.preferans import (
    Deal,
    Hand,
    Kind,
    Rules,
    Seat,
    State,
    Strength,
    read_card,
    read_records,
)
from cardprob.preferans.notation import read_game, read_seat
from cardprob.preferans.odds.events import read_condition
from cardprob.preferans.rules.pack import TALON, TRICKS
from cardprob.preferans.solver.deal import deal_out
from web.links import read_link, write_link
from web.pages.inputs import Values
from web.pages.preferans.editor import Editor
from web.pages.preferans.felt.choosing import Choosing, Panel
from web.pages.preferans.felt.staging import wants_talon
from web.pages.preferans.remembered import BID, RULES, rules_in, values_of
from web.pages.preferans.scored import ScoredTool
from web.pages.preferans.table import former
from web.pages.preferans.table.dealing import Dealing
from web.pages.preferans.table.ending import Ending
from web.pages.preferans.table.example import EXAMPLE
from web.pages.preferans.table.kept import keep, kept_texts
from web.pages.preferans.table.links import NAMES, SUBJECTS, Laid, laid_in, link_of, opened
from web.pages.preferans.table.records import RecordBox
from web.pages.preferans.table.showing import Showing
from web.pages.preferans.table.sitting import Mode, Sitting
from web.pages.preferans.table.work import (
    Switches,
    Task,
    Tasks,
    ending_tasks,
    last_decision,
    reply,
    tasks_of,
)
from web.pages.tool import Host
from web.settings import Setting, one_of, read_count, read_switch
from web.view import Form, View

MOST_DEALS = 1_000_000  # The page numbers its deals below this.
# Seconds for the eye: before an act of the engine, and before a finished trick is cleared away.
PAUSE, LONG_PAUSE = 0.3, 1.1

_MOST_ANSWERS = 200
_OF_THE_DEAL = {"given": "", "bid": BID.default, "bids": "0", "example": "0"}


class TableTool(ScoredTool[Task | Tasks, Any]):
    """Its question is the first task that has no final answer yet, or else all the tasks."""

    wanted = TRICKS
    events = {"given": ""}
    fields = dict.fromkeys(NAMES, Setting("", str))
    settings = {
        "strength": Setting(Strength.CLUB, lambda text: Strength(one_of([*Strength])(text))),
        **dict.fromkeys(("hints", "coach", "open", "bids", "example"), Setting("0", read_switch)),
        "bid": BID,
        **RULES,
    }
    subjects = (*SUBJECTS, "former")
    shared = tuple(RULES)

    def __init__(self, host: Host, link: Values) -> None:
        if not link.keys() & {*self.subjects}:
            link = {**read_link("".join(kept_texts(host.memory)[:1])), **link}
        self.given, self.box = Editor(self, "given", ready_made=True), RecordBox(host)
        super().__init__(host, link)
        self.values |= dict.fromkeys(NAMES, "")
        self.laid, self.choosing = Laid(), Choosing()
        self.before: Sitting | None = None  # The deal before a change that erased something.
        self.refusal: InputError | None = None  # Of the last tap.
        self.is_starting = self._finishes = False
        self.number_typed, self.low_cards = "", Hand()
        self._answers: dict[Task, Any] = {}
        self._erasures = 0
        self._open(link)
        self.kept_link = self._own_link()  # As the browser has it stored.

    # The work.

    def read(self) -> Task | Tasks:
        tasks = self.tasks
        return next((task for task in tasks if task and task not in self._answers), tasks)

    def job(self, question: Task | Tasks) -> Job[Any] | None:
        return question.job() if isinstance(question, Task) else None

    def delay(self, question: Task | Tasks) -> float:
        if not (isinstance(question, Task) and question.work is reply):
            return 0
        state: State = question.about[0]
        has_news = (
            not state.table.trick
            and state.turn
            and state.turn.kind in (Kind.CARD, Kind.DECLARATION)
        )
        return PAUSE / 3 if self._finishes else LONG_PAUSE if has_news else PAUSE

    def on_last_answer(self, question: Task | Tasks, answer: Any) -> None:  # noqa: ANN401
        assert isinstance(question, Task)
        if question.work is reply and self.laid.sitting:
            self.laid = Laid(self.laid.sitting.after(answer.act))
            self._keep()
        else:
            self._answers = dict([*self._answers.items(), (question, answer)][-_MOST_ANSWERS:])
        self.ask()

    @property
    def tasks(self) -> Tasks:
        sitting, ending, dealing = self.laid
        if dealing or self.is_starting:
            return Tasks()
        if sitting:
            switches = (
                self.setting(name) for name in ("strength", "hints", "coach", "open", "bids", "bid")
            )
            given = read_condition(self.values["given"])
            return tasks_of(sitting, Switches(*switches, given, self._finishes))
        return ending_tasks(ending.moment) if ending else Tasks()

    def found(self, task: Task | None) -> Any:  # noqa: ANN401
        """A task's latest answer, or None."""
        return task and self._answers.get(
            task, self.runner.answer if task == self.question else None
        )

    # What is shown.

    def form(self, fault: InputError | None) -> Form:
        return Showing(self, fault).form()

    def view(self, _question: Task | Tasks, _answer: object) -> View:
        return Showing(self, None).view()

    @property
    def rules(self) -> Rules:
        sitting = self.laid.sitting
        return (
            sitting.record.rules if sitting and self._has_rules_of_deal else rules_in(self.values)
        )

    @property
    def link(self) -> dict[str, str]:
        return link_of(self.laid) | super().link

    @property
    def whole_hands(self) -> str:
        """Back leads to each deal, and to each moment before something was erased."""
        return f"{self._erasures}" if self.laid.sitting or self.laid.ending else ""

    # The controls.

    def act(self, name: str, value: str) -> None:
        self.refusal = None
        try:
            if name in RULES:
                self._change_rule(name, value)
            elif handler := getattr(self, f"_on_{name}", None):
                handler(value)
            elif name in self.values:
                super().act(name, value)
            elif not self.given.act(name, value) and (record := self.box.act(name, value)):
                self._begin(Laid(opened(record)))
        except InputError as refusal:
            self.refusal = refusal
        self._keep()

    def leads_to(self, tool: str) -> dict[str, str] | None:
        """His twelve cards go along to the advice."""
        sitting = self.laid.sitting
        if tool != "advice" or not (sitting and self.tasks.advice and sitting.moment.won):
            return None
        seat, bid = sitting.moment.won
        link = {"hand": sitting.moment.held(seat), "seat": int(seat), "bid": bid}
        return {name: str(value) for name, value in link.items()} | values_of(self.rules)

    def is_at(self, link: Values) -> bool:
        return "former" not in link and super().is_at(link)

    def clear(self) -> None:
        self.act("hand", "")

    def leave(self) -> None:
        self._keep()
        super().leave()

    def _on_card(self, value: str) -> None:
        sitting, ending, _ = self.laid
        if ending:
            self._change(Laid(ending=ending.after(read_card(value))))
        elif sitting and (wants_talon(sitting.moment) or self.choosing.panel is Panel.TALON):
            self._name_talon(sitting, read_card(value))
        else:
            self._move("card", value)

    def _on_word(self, value: str) -> None:
        self._move("word", value)

    def _on_panel(self, value: str) -> None:
        self.choosing.show(value)

    def _on_tricks(self, value: str) -> None:
        sitting = self.laid.sitting
        if not sitting or self.choosing.panel is not Panel.CLAIM:
            return
        if tricks := self.choosing.claim(sitting.moment, *map(int, value.split())):
            self._change(Laid(sitting.holding(sitting.moment.claimed(tricks))))

    def _on_at(self, value: str) -> None:
        sitting, ending, _ = self.laid
        now = len(sitting.moment.acts) if sitting else ending.at if ending else 0
        if sitting and value == "back" and sitting.moment.claim:
            self._change(Laid(sitting.holding(replace(sitting.record, claim=()))))
            return
        at = now - 1 if value == "back" else now + 1 if value == "forward" else int(value)
        self._change(Laid(sitting and sitting.going_to(at), ending and ending.going_to(at)))

    def _on_restore(self, _value: str) -> None:
        if self.before:
            self._change(Laid(self.before.holding(self.before.record)))
            self.before = None

    def _on_take_back(self, _value: str) -> None:
        if (sitting := self.laid.sitting) and (last := last_decision(sitting)):
            self._change(Laid(sitting.holding(last[0])))

    def _on_finish(self, _value: str) -> None:
        self._finishes = True

    def _on_review(self, _value: str) -> None:
        if sitting := self.laid.sitting:
            self._erasures += 1
            self._change(Laid(replace(sitting, mode=Mode.STUDY, at=None)))

    def _on_play_on(self, _value: str) -> None:
        if (sitting := self.laid.sitting) and (turn := sitting.moment.turn):
            self._begin(Laid(opened(replace(sitting.moment, comments=()), turn.seat, Mode.PLAY)))

    # New deals.

    def _on_new(self, value: str) -> None:
        self.is_starting, self.laid = value == "1", self.laid._replace(dealing=None)

    def _on_next(self, _value: str) -> None:
        """The seats move on: the second hand becomes the first."""
        if sitting := self.laid.sitting:
            self.values |= values_of(sitting.record.rules)
            self._start(sitting.mode is Mode.FOLLOW, Seat((sitting.seat + 1) % len(Seat) + 1))

    def _on_start(self, value: str) -> None:
        if value == "example":
            self._begin(Laid(opened(*read_records(EXAMPLE))))
            self.values["example"] = "1"
        elif value == Mode.STUDY:
            self.laid = self.laid._replace(dealing=Dealing(Mode.STUDY, Seat.FIRST))
        else:
            self._start(
                value == Mode.FOLLOW,
                Seat(randrange(len(Seat)) + 1) if value == Mode.PLAY else Seat.FIRST,
            )
        self.is_starting = False

    def _on_number(self, value: str) -> None:
        self.number_typed = value

    def _on_numbered(self, _value: str) -> None:
        if (number := read_count("".join(self.number_typed.split()))) is not None:
            seat = self.laid.sitting.seat if self.laid.sitting else Seat.FIRST
            self._deal(number, seat)

    def _on_kept(self, value: str) -> None:
        link = read_link(value)
        self._begin(laid_in(link, self.rules))
        self.values |= {name: link.get(name, usual) for name, usual in _OF_THE_DEAL.items()}

    def _on_save(self, value: str) -> None:
        self.host.download = Showing(self, None).file(value)

    # Entering hands.

    def _on_enter(self, value: str) -> None:
        if sitting := self.laid.sitting:
            seat, record = read_seat(value), sitting.record
            cards = record.hands[seat - 1] or Hand({*record.played_by(seat)} - {*record.talon})
            texts = {seat: self.spell(cards)} if cards else {}
            self.laid = Laid(sitting, dealing=Dealing(sitting.mode, seat, texts, sitting))

    def _on_hand(self, value: str) -> None:
        if dealing := self.laid.dealing:
            dealing.write(value)
            if sitting := dealing.sitting(self.rules):
                (self._change if dealing.amended else self._begin)(Laid(sitting))

    def _on_seat(self, value: str) -> None:
        if self.laid.dealing:
            self.laid.dealing.choose(read_seat(value))

    def _on_shuffle(self, _value: str) -> None:
        if dealing := self.laid.dealing:
            dealt = deal_out(dealing.hands, Random())
            dealing.texts = dict(zip(Seat, map(self.spell, dealt), strict=True))
            self._on_hand(dealing.texts[dealing.seat])

    def _on_ending(self, value: str) -> None:
        """The value has the game and declarer's seat. The first hand leads."""
        if (dealing := self.laid.dealing) and dealing.is_ending:
            game, seat = read_game(value.split()[0]), read_seat(value.split()[1])
            hands = (dealing.hands * 2)[seat - 1 :][: len(Seat)]
            self._begin(Laid(ending=Ending(Deal(hands, game, seat), 0)))

    # The workings.

    @property
    def _has_rules_of_deal(self) -> bool:
        dealing = self.laid.dealing
        return not (self.is_starting or (dealing and not dealing.amended))

    def _open(self, link: Values) -> None:
        rules, tool = rules_in(self.values), link.get("former", "")
        try:
            if tool in former.TOOLS:
                self.laid = former.laid_by(
                    tool, link, rules, lambda fault: self.link_faults.append(("play", fault))
                )
                self.low_cards = former.low_cards_in(link)
                self.values |= former.options_in(tool, link)
                self.values["example"] = str(int(former.shows_example(tool, link)))
            else:
                self.laid = laid_in(link, rules)
        except InputError as fault:
            self.link_faults.append(("record", fault))

    def _move(self, name: str, value: str) -> None:
        sitting = self.laid.sitting
        if not sitting or wants_talon(sitting.moment):
            return
        if sitting.mode is Mode.PLAY and (not sitting.is_readers_turn or self.tasks.reply):
            return
        if move := self.choosing.move(sitting.moment, name, value):
            self._change(Laid(sitting.after(move.act)))

    def _name_talon(self, sitting: Sitting, card: Card) -> None:
        talon = sitting.record.talon
        if sitting.moment.is_all_pass:
            turned = (
                len(sitting.moment.table.winners)
                if wants_talon(sitting.moment)
                else max(len(sitting.moment.played) - 1, 0) // len(Seat)
            )
            self._change(Laid(sitting.changed(talon=(*talon[:turned], card, *talon[turned + 1 :]))))
            return
        self.choosing.pick(card)
        if len(self.choosing.picked) == TALON:
            self._change(Laid(sitting.changed(talon=self.choosing.picked)))

    def _change_rule(self, name: str, value: str) -> None:
        """The deal on the table follows, as far as its acts are legal under the new rules."""
        self.values |= values_of(self.rules)
        super().act(name, value)
        if (sitting := self.laid.sitting) and self._has_rules_of_deal:
            rules = rules_in(self.values)
            self._change(
                Laid(sitting.changed(rules=rules, names=sitting.record.names[: rules.players]))
            )

    def _start(self, follows: bool, seat: Seat) -> None:
        if follows:
            self.laid = self.laid._replace(dealing=Dealing(Mode.FOLLOW, seat))
        else:
            self._deal(randrange(1, MOST_DEALS), seat)

    def _deal(self, number: int, seat: Seat) -> None:
        self._begin(Laid(Sitting(State.dealt(number, self.rules), Mode.PLAY, seat, number=number)))

    def _begin(self, laid: Laid) -> None:
        """Another deal. The one that it replaces is kept."""
        self._keep()
        self._erasures += 1
        self.kept_link, self.laid, self.is_starting = "", Laid(), False
        self.values, self.low_cards = self.values | _OF_THE_DEAL, Hand()
        self._change(laid)

    def _change(self, laid: Laid) -> None:
        """The same deal, changed. If that erases anything, there is a way back."""
        old = self.laid._replace(dealing=None)
        erases = bool(laid.sitting and old.sitting and laid.sitting.loses_acts_of(old.sitting))
        if erases:
            self._keep()
            self._erasures, self.kept_link = self._erasures + 1, ""
        self.laid, self.before = laid, old.sitting if erases else None
        self.choosing, self._finishes = Choosing(), False
        self.box.forget()

    def _own_link(self) -> str:
        """Without the rules, which are in the record."""
        link = link_of(self.laid._replace(dealing=None)) | super().link
        return write_link({name: text for name, text in link.items() if name not in RULES})

    def _keep(self) -> None:
        if self.laid.sitting or self.laid.ending:
            keep(self.host.memory, link := self._own_link(), instead_of=self.kept_link)
            self.kept_link = link
