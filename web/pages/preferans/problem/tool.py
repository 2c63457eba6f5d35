"""The reader chooses first. The problem is an author's, closed or open, or one of a series."""

from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, converted
from cardprob.preferans import Deal, Hand, Rules, read_card
from cardprob.preferans.rules.acts import Act
from cardprob.preferans.rules.pack import SUITS
from cardprob.preferans.notation.house import write_house
from cardprob.preferans.study.hindsight import open_deal
from cardprob.preferans.study.playing_out import Attempt, played_out
from cardprob.preferans.study.problems import SERIES, Problem, dealt_problem, right_choices
from cardprob.preferans.study.ranking import kind_in, ranking, worth_of
from cardprob.preferans.study.reviewing import LONG
from cardprob.preferans.engine.situation import Situation
from cardprob.preferans.engine.unseen.cards import legal_groups
from web.pages.inputs import Values
from web.pages.preferans.base import PreferansTool
from web.pages.preferans.entry import Choosing
from web.pages.preferans.problem.links import SEEN, asked_in, open_record_in, read_note
from web.pages.preferans.problem.tally import count_answer, tally_of
from web.pages.tool import Host
from web.settings import Setting, one_of, read_count
from web.view import Form, Sheet, View


class Dealt(NamedTuple):
    series: str
    number: int
    rules: Rules


class Open(NamedTuple):
    deal: Deal
    cards: tuple[Card, ...]  # The reader's, so far.


Question = Dealt | Open | Situation
Answer = Problem | Attempt


class ProblemTool(PreferansTool[Question, Answer]):
    settings = {
        **SEEN,
        "record": Setting("", str),
        "comment": Setting("", read_note),
        "series": Setting("whist", one_of(SERIES)),
        "n": Setting("", read_count),
    }

    _made: tuple[Act, ...]  # His answer, once he has given it. A pass is None, so it is wrapped.
    _cards: tuple[Card, ...]
    _attempt: Attempt | None  # The last one known, which stays in view while the next is counted.

    def __init__(self, host: Host, link: Values) -> None:
        super().__init__(host, link)
        self._damage = [fault for _, fault in self.link_faults]
        self.link_faults.clear()
        self._begin()

    def read(self) -> Question:
        if self._damage:  # What is left of the link would be some other problem.
            raise self._damage[0]
        if self.values["record"]:
            return Open(open_deal(open_record_in(self.values)), self._cards)
        if self.values["cards"]:
            return asked_in(self.values)
        return Dealt(self.values["series"], self.setting("n"), self.setting("house"))

    def job(self, question: Question) -> Job[Any]:
        if isinstance(question, Open):
            return Job(partial(played_out, *question))
        if isinstance(question, Dealt):
            return dealt_problem(*question)
        return self._ranked(question)

    def on_first_answer(self) -> None:
        if isinstance(self.runner.answer, Attempt):
            self._attempt = self.runner.answer

    def follow_up(self, question: Question, answer: Answer) -> Job[Answer] | None:
        """A bid or a declaration that nobody expected is valued once it is made."""
        if isinstance(answer, Attempt) or not self._made:
            return None
        if not answer.lists(self._made[0]):
            return self._ranked(answer.situation)
        if isinstance(question, Dealt):
            loss = worth_of(answer.choices, self._made[0]).loss.value
            count_answer(self.host.memory, question.series, question.number, loss)
        return None

    def view(self, question: Question, answer: Answer | None) -> View:
        note = self.setting("comment")
        if isinstance(question, Open):
            facts = {"start": question.deal, "attempt": self._attempt, "note": note, "suits": SUITS}
            return View(Sheet(self.render("problem/open.html", **facts)))
        problem = answer if isinstance(answer, Problem) else None
        if not (seen := self._seen):
            return View(Sheet(self.render("problem/dealing.html")))
        legal = Hand(card for group in legal_groups(seen) for card in group)
        offer = self._choosing.offer(seen, kind_in(seen))
        made, verdict = (*self._made, None)[0], None
        if problem and self._made and problem.lists(made) and not self.runner.working:
            verdict = worth_of(problem.choices, made)
        sheet = self.render(
            "problem/closed.html",
            seen=seen,
            kind=kind_in(seen),
            choose=self.render("choose.html", legal=legal, **offer),
            made=self._made,
            verdict=verdict,
            choices=problem.choices if problem else (),
            right=right_choices(problem.choices) if problem else (),
            note=note,
            in_series=isinstance(question, Dealt),
        )
        return View(Sheet(sheet))

    def form(self, _fault: InputError | None) -> Form:
        if self.values["record"] or self.values["cards"]:
            return Form()
        series = self.values["series"]
        tally = tally_of(self.host.memory, series)
        return Form(self.render("problem/form.html", series=series, tally=tally))

    def act(self, name: str, value: str) -> None:
        if name in ("series", "next"):
            number = str(self.setting("n") + 1) if name == "next" and self.values["n"] else ""
            kept = {"series": value if name == "series" else self.values["series"], "n": number}
            kept["house"] = self._house
            self.values = {key: setting.default for key, setting in self.settings.items()} | kept
            self._damage = []
            self._begin()
        elif name == "again":
            self.question = None if self._attempt else self.question
            self._begin()
        elif name == "throw":
            self._choosing.throw(value)
        elif name == "card" and self._attempt and not self.runner.working:
            self._cards += tuple({read_card(value)} & {*self._attempt.deal.legal})
        elif name == "choose" and not self._made and (seen := self._seen):
            with suppress(InputError):
                self._made = (self._choosing.act(kind_in(seen), value),)

    @property
    def whole_hands(self) -> str:
        return f"{self.values['series']} {self.values['n']}"

    @property
    def _house(self) -> str:
        """The rules of this problem, which the next one keeps."""
        with suppress(InputError):
            if self.values["record"]:
                return write_house(open_record_in(self.values).rules)
        return self.values["house"]

    @property
    def _seen(self) -> Situation | None:
        answer = self.runner.answer
        if isinstance(self.question, Situation):
            return self.question
        return answer.situation if isinstance(answer, Problem) else None

    def _begin(self) -> None:
        self._choosing, self._made, self._cards, self._attempt = Choosing(), (), (), None
        if not (self.values["n"] or self.values["record"] or self.values["cards"]):
            self.values["n"] = str(tally_of(self.host.memory, self.values["series"]).last + 1)

    def _ranked(self, seen: Situation) -> Job[Answer]:
        return converted(ranking(seen, LONG, (*self._made, None)[0]), partial(Problem, seen))
