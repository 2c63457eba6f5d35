"""A tool is three steps: read its texts, name the job, and view the answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, Generic, Protocol, TypeVar

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.jobs import Answer, Job
from web.memory import Memory
from web.pages.inputs import Inputs, Values
from web.runtime.runner import JobRunner, Pool
from web.view import Form, Sheet, View
from web.words import PageWords

Question = TypeVar("Question")


class Host(Protocol):
    """What a tool can ask of the app."""

    words: PageWords
    pool: Pool
    memory: Memory
    site: str  # The page's address, for the links that a tool hands out.
    download: tuple[str, str] | None  # A name and a text to be saved.

    @property
    def tools(self) -> list[str]: ...

    def redraw(self) -> None: ...

    def go(self, tool: str, link: dict[str, str]) -> None: ...


class Tool(Inputs, ABC, Generic[Question, Answer]):
    """Any step may raise `InputError`. The fault then takes the place of the answer."""

    game: ClassVar[str]
    pack: ClassVar[Sequence[Card]] = ()  # For the picker, if the tool has one.
    wanted: ClassVar[int] = 0  # Cards in a whole hand, if all its hands are of one size.

    def __init__(self, host: Host, link: Values) -> None:
        self.host = host
        self.runner: JobRunner[Answer] = JobRunner(host.pool, self._progressed)
        self.question: Question | None = None
        self._fault: InputError | None = None
        self._has_answer = self._has_final_answer = False
        super().__init__(link)

    # The steps, which a tool provides.

    @abstractmethod
    def read(self) -> Question | None:
        """The texts as a value, or None while too little is entered.

        Work goes on for as long as the question stays equal.
        """

    def job(self, _question: Question, /) -> Job[Answer] | None:
        """The long work. What can be counted at once needs no job: `view` counts it."""
        return None

    def follow_up(self, _question: Question, _answer: Answer, /) -> Job[Answer] | None:
        """More work on a final answer, such as on a row that the player has opened."""
        return None

    @abstractmethod
    def view(self, question: Question, answer: Answer | None, /) -> View:
        """What to show, given the job's latest answer. It changes nothing."""

    @abstractmethod
    def form(self, fault: InputError | None, /) -> Form:
        """The controls. They are shown whether or not the texts can be read."""

    def prompt(self) -> str:
        """What to enter next, when `read` gives None."""
        raise NotImplementedError

    def fault_view(self, fault: InputError) -> View:
        return View(Sheet(self.complaint(fault)), faulty=True)

    def complaint(self, fault: InputError) -> str:
        return self.words.render("pages/fault.html", fault=fault)

    @classmethod
    def warm_up(cls) -> None:
        """Load what a first answer needs. It runs before the snapshot, so only on a first visit."""

    def on_first_answer(self) -> None:
        """The job for a new question has its first answer, which is about to be shown."""

    def on_last_answer(self, _question: Question, _answer: Answer, /) -> None:
        """The work on a question is done, with all that followed up on it."""

    def delay(self, _question: Question, /) -> float:
        """Seconds for which the job's answers are held back, so that the eye can follow."""
        return 0

    def leads_to(self, _tool: str, /) -> dict[str, str] | None:
        """The link with which another tool goes on from this one's question, if it can."""
        return None

    # For the steps to use.

    @property
    def words(self) -> PageWords:
        return self.host.words

    def spell(self, cards: Iterable[Card]) -> str:
        """The text for the cards tapped in the picker."""
        return " ".join(map(str, cards))

    def render(self, template: str, /, **facts: object) -> str:
        """Besides `facts`, a template gets the texts, the fields' faults and the runner."""
        faults = {name: field.fault(self.values[name]) for name, field in self.fields.items()}
        usual = {"values": self.values, "faults": faults, "runner": self.runner}
        return self.words.render(f"pages/{self.game}/{template}", **usual | facts)

    def waiting(self) -> View:
        return View(Sheet(self.words.render("pages/waiting.html", runner=self.runner)))

    # For the app to call.

    def ask(self) -> None:
        """Bring the question, and the work on it, into line with the texts."""
        question, self._fault = None, None
        try:
            question = self.read()
            if question != self.question:
                self.runner.reset()
                self._has_answer = self._has_final_answer = False
                if question is not None and (job := self.job(question)):
                    self.runner.start(job, self.delay(question))
        except InputError as fault:
            self.runner.reset()
            question, self._fault = None, fault
        self.question = question
        self._follow_up()

    def show(self) -> tuple[Form, View]:
        fault = self._fault or self.runner.fault
        if not fault:
            try:
                view = self._view()
            except InputError as error:
                fault = error
            else:
                return self.form(None), view
        return self.form(fault), self.fault_view(fault)

    def leave(self) -> None:
        """Stop any work. A job that was cut short starts anew when the tool is next asked."""
        if not self._has_final_answer:
            self.question = self.runner.answer = None
        self.runner.stop()

    def _view(self) -> View:
        if self.question is None:
            return View(Sheet(self.prompt()))
        if self.runner.failed:
            why = self.words.render("pages/stopped.html", out_of_memory=self.runner.out_of_memory)
            return View(Sheet(why), faulty=True)
        return self.view(self.question, self.runner.answer)

    def _progressed(self) -> None:
        if self.runner.answer is not None and not self._has_answer:
            self._has_answer = True
            self.on_first_answer()
        self._follow_up()
        self.host.redraw()

    def _follow_up(self) -> None:
        runner, question = self.runner, self.question
        if question is None or runner.answer is None:
            return
        if not (runner.working or runner.failed or runner.fault):
            self._has_final_answer = True
            if job := self.follow_up(question, runner.answer):
                runner.start(job)
            else:
                self.on_last_answer(question, runner.answer)
