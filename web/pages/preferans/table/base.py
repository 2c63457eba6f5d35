"""The table's state: what lies on it, its link, and the work that its moment needs."""

from typing import Any

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.preferans import Hand, Kind, Rules, State
from cardprob.preferans.odds import read_condition
from cardprob.preferans.rules import TRICKS
from web.links import read_link, write_link
from web.pages.inputs import Values
from web.pages.preferans.editor import Editor
from web.pages.preferans.remembered import BID, RULES, STRENGTH, rules_in
from web.pages.preferans.scored import ScoredTool
from web.pages.preferans.table import former
from web.pages.preferans.table.desk import Desk
from web.pages.preferans.table.kept import keep, keep_finished, kept_texts
from web.pages.preferans.table.links import NAMES, SUBJECTS, Laid, laid_in, link_of
from web.pages.preferans.table.records import RecordBox
from web.pages.preferans.table.sitting import Mode, Sitting
from web.pages.preferans.table.work import Switches, Task, Tasks, ending_tasks, reply, tasks_of
from web.pages.tool import Host
from web.settings import Setting, read_switch

# Seconds for the eye: before an act of the engine, and before a finished trick is cleared away.
PAUSE, LONG_PAUSE = 0.3, 1.1

_MOST_ANSWERS = 200


class TableBase(ScoredTool[Task | Tasks, Any]):
    """Its question is the first task that has no final answer yet, or else all the tasks."""

    wanted = TRICKS
    events = {"given": ""}
    fields = dict.fromkeys(NAMES, Setting("", str))
    settings = {
        "strength": STRENGTH,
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
        self.refusal: InputError | None = None  # Of the last tap.
        self.number_typed, self.low_cards = "", Hand()
        self._answers: dict[Task, Any] = {}
        self.desk = Desk(self._laid_in(link))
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
        assert state.turn
        has_news = state.turn.kind in (Kind.CARD, Kind.DECLARATION) and not state.table.trick
        return PAUSE / 3 if self.desk.finishes else LONG_PAUSE if has_news else PAUSE

    def on_last_answer(self, question: Task | Tasks, answer: Any) -> None:  # noqa: ANN401
        assert isinstance(question, Task)
        if question.work is reply and (sitting := self.desk.laid.sitting):
            self.desk.laid, self.refusal = Laid(sitting.after(answer.act)), None
            self._keep()
        else:
            self._answers = dict([*self._answers.items(), (question, answer)][-_MOST_ANSWERS:])
        self.ask()

    @property
    def tasks(self) -> Tasks:
        sitting, ending, dealing = self.desk.laid
        if dealing or self.desk.is_starting:
            return Tasks()
        if not sitting:
            return ending_tasks(ending.moment) if ending else Tasks()
        switches = Switches(
            strength=self.setting("strength"),
            hints=self.setting("hints") and not sitting.is_strict,
            coach=self.setting("coach") and not sitting.is_strict,
            open_cards=self.setting("open"),
            bids=self.setting("bids"),
            bid=self.setting("bid"),
            given=read_condition(self.values["given"]),
            finishes=self.desk.finishes or sitting.sits_out,
        )
        return tasks_of(sitting, switches)

    def found(self, task: Task | None) -> Any:  # noqa: ANN401
        """A task's latest answer, or None."""
        if task is None:
            return None
        return self.runner.answer if task == self.question else self._answers.get(task)

    # The link.

    @property
    def rules(self) -> Rules:
        """Those of the deal on the table; while another is being begun, those for that one."""
        sitting = self._shown_sitting
        return sitting.record.rules if sitting else rules_in(self.values)

    @property
    def link(self) -> dict[str, str]:
        return link_of(self.desk.laid) | super().link

    def is_at(self, link: Values) -> bool:
        return "former" not in link and super().is_at(link)

    @property
    def whole_hands(self) -> str:
        """Back leads to each deal, out of a side line, and to the moment before any erasing."""
        sitting, ending, _ = self.desk.laid
        is_aside = bool(sitting and sitting.line)
        return f"{self.desk.versions} {is_aside}" if sitting or ending else ""

    def leave(self) -> None:
        self._keep()
        super().leave()

    @property
    def _shown_sitting(self) -> Sitting | None:
        sitting, _, dealing = self.desk.laid
        return None if self.desk.is_starting or (dealing and not dealing.amended) else sitting

    def _laid_in(self, link: Values) -> Laid:
        rules, tool = rules_in(self.values), link.get("former", "")
        try:
            if tool not in former.TOOLS:
                return laid_in(link, rules)
            self.low_cards = former.low_cards_in(link)
            self.values |= former.options_in(tool, link)
            return former.laid_by(tool, link, rules, lambda e: self.link_faults.append(("play", e)))
        except InputError as fault:
            self.link_faults.append(("record" if "record" in link else "hand", fault))
            return Laid()

    def _own_link(self) -> str:
        """Without the rules, which are in the record."""
        link = link_of(self.desk.laid._replace(dealing=None)) | super().link
        return write_link({name: text for name, text in link.items() if name not in RULES})

    def _keep(self) -> None:
        if (
            (sitting := self.desk.laid.sitting)
            and sitting.mode is Mode.PLAY
            and not sitting.record.turn
        ):
            keep_finished(self.host.memory, sitting, self.setting("strength"))
        if self.whole_hands:
            keep(self.host.memory, link := self._own_link(), instead_of=self.kept_link)
            self.kept_link = link
