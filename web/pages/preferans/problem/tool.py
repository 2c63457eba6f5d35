"""The reader chooses first. The problem is an author's, closed or open, or one of a series."""

from contextlib import suppress
from functools import partial, reduce
from typing import Any, NamedTuple

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.preferans import Analysis, Move, Rules, Seat, State, analyse, read_card
from cardprob.preferans.notation import read_house, write_house
from cardprob.preferans.odds import InfoSet
from cardprob.preferans.rules import SUITS
from cardprob.preferans.study import SERIES, Attempt, dealt_problem, open_deal, played_out
from web.links import unseal
from web.pages.inputs import Values
from web.pages.preferans.base import PreferansTool
from web.pages.preferans.felt.choosing import Choosing
from web.pages.preferans.felt.hints import Hint
from web.pages.preferans.felt.scene import Key, Scene
from web.pages.preferans.felt.staging import Staging, steps_of
from web.pages.preferans.problem.links import FACTS, closed_link, open_record_in, position_in
from web.pages.preferans.problem.tally import count_answer, tally_of
from web.pages.preferans.problem.verdicts import closed_verdict, is_over, open_verdict
from web.pages.tool import Host
from web.settings import Setting, one_of, read_count
from web.view import Form, Sheet, View


class Dealt(NamedTuple):
    series: str
    number: int
    rules: Rules


class Open(NamedTuple):
    record: State
    cards: tuple[Card, ...]  # The reader's, so far.


Question = Dealt | Open | State
Answer = Analysis | Attempt


class ProblemTool(PreferansTool[Question, Answer]):
    settings = {
        **dict.fromkeys(("position", "ask", "record", *FACTS), Setting("", str)),
        "house": Setting("sochi, 3 players", read_house),
        "comment": Setting("", unseal),
        "series": Setting("whist", one_of(SERIES)),
        "n": Setting("", read_count),
    }

    _made: Move | None  # His answer, once he has given it.
    _cards: tuple[Card, ...]
    _attempt: Attempt | None  # The last one known, which stays in view while the next is counted.

    def __init__(self, host: Host, link: Values) -> None:
        super().__init__(host, link)
        self._damage = [fault for _, fault in self.link_faults]
        self.link_faults.clear()
        self._dealt: State | None = None  # The position that the series has given.
        self._begin()

    def read(self) -> Question:
        if self._damage:  # What is left of the link would be some other problem.
            raise self._damage[0]
        if self.values["record"]:
            return Open(open_record_in(self.values), self._cards)
        if self.values["position"] or self.values["cards"]:
            return position_in(self.values)
        return Dealt(self.values["series"], self.setting("n"), self.setting("house"))

    def job(self, question: Question) -> Job[Any]:
        if isinstance(question, Open):
            return Job(partial(played_out, open_deal(question.record), question.cards))
        return dealt_problem(*question) if isinstance(question, Dealt) else self._analysed(question)

    def on_first_answer(self) -> None:
        if isinstance(answer := self.runner.answer, Attempt):
            self._attempt = answer
        elif answer and isinstance(self.question, Dealt):
            self._dealt = answer.state

    def follow_up(self, _question: Question, answer: Answer) -> Job[Answer] | None:
        """A bid or a declaration that nobody expected is valued once it is made."""
        if isinstance(answer, Attempt) or not self._made:
            return None
        if not ((option := answer.of(self._made.act)) and option.considered):
            return self._analysed(answer.state)
        if self.values["n"]:
            count_answer(
                self.host.memory, self.values["series"], self.setting("n"), option.loss.value
            )
        return None

    def view(self, _question: Question, answer: Answer | None) -> View:
        is_judged = is_over(self._attempt) or self._judged(answer)
        facts = {
            "analysis": self._judged(answer),
            "note": self.setting("comment") * bool(is_judged),
        }
        return View(
            Sheet(self.render("problem/answer.html", is_open=bool(self.values["record"]), **facts))
        )

    def form(self, _fault: InputError | None) -> Form:
        series = self.values["series"] if self.values["n"] else None
        tally = series and tally_of(self.host.memory, series)
        state, scene = self._scene()
        facts = {"scene": scene, "steps": steps_of(self.words, state), "at": len(state.acts)}
        above = self.render(
            "problem/cloth.html",
            series=series,
            all_suits=SUITS,
            browses=False,
            changes_talon=False,
            **facts,
        )
        return Form(
            self.render("problem/form.html", tally=tally), above=above if self.question else ""
        )

    @property
    def link(self) -> dict[str, str]:
        """A problem of a series carries its position too, so that no later engine changes it."""
        return super().link | (closed_link(self._dealt) if self._dealt else {})

    def act(self, name: str, value: str) -> None:
        if name in ("series", "next"):
            number = str(self.setting("n") + 1) if name == "next" and self.values["n"] else ""
            kept = {"series": value if name == "series" else self.values["series"], "n": number}
            kept["house"] = self._house
            self.values = {key: setting.default for key, setting in self.settings.items()} | kept
            self._damage, self._dealt, self.question = [], None, None
            self._begin()
        elif name == "again":
            self.question = None if self._attempt else self.question
            self._begin()
        elif name == "panel":
            self._choosing.show(value)
        elif name == "card" and self._attempt:
            if not (self.runner.working or is_over(self._attempt)):
                self._cards += tuple({read_card(value)} & {*self._attempt.deal.legal})
        elif name in ("card", "word") and not self._made and (seen := self._seen):
            with suppress(InputError):  # A card that may not be played.
                move = self._choosing.move(seen, name, value)
                self._made = move if move and seen.after(move.act) else None

    @property
    def whole_hands(self) -> str:
        return f"{self.values['series']} {self.values['n']}"

    @property
    def _house(self) -> str:
        """The rules of this problem, which the next one keeps."""
        posed = self.question.record if isinstance(self.question, Open) else self._seen
        return write_house(posed.rules) if posed else self.values["house"]

    @property
    def _seen(self) -> State | None:
        return self.question if isinstance(self.question, State) else self._dealt

    def _judged(self, answer: Answer | None) -> Analysis | None:
        """The analysis, once it has the last word on the reader's act."""
        is_ready = self._made and isinstance(answer, Analysis) and not self.runner.working
        return answer if is_ready and isinstance(answer, Analysis) else None

    def _scene(self) -> tuple[State, Scene]:
        words, say = self.words, self.words.say
        again, more = (
            Key("again", "", say("Try again")),
            Key("next", "", say("Another problem"), is_main=True),
        )
        if isinstance(self.question, Open):
            start, attempt = self.question.record, self._attempt
            later = attempt.deal.played[len(start.played) :] if attempt else ()
            state, hint = (
                reduce(State.after, later, start),
                open_verdict(words, open_deal(start), attempt),
            )
            assert start.turn
            may_act, keys = not is_over(attempt), [again] if later else []
            staging = Staging(
                words, state, start.turn.seat, self._choosing, hint, may_act, is_playing=False
            )
            return state, staging.scene(keys)
        if not (seen := self._seen):
            hint = Hint(say("Dealing until a natural choice loses…"))
            return State(), Staging(
                words, State(), Seat.FIRST, self._choosing, hint, may_act=False, is_playing=False
            ).scene()
        assert seen.turn
        hint, keys = Hint(words.asking(seen.turn.kind, seen)), []
        if self._made and (analysis := self._judged(self.runner.answer)):
            hint, keys = closed_verdict(words, analysis, self._made.act), [again, more]
        elif self._made:
            hint = Hint(say("Counting…"))
        reader = InfoSet.of(seen).seat
        return seen, Staging(
            words, seen, reader, self._choosing, hint, may_act=not self._made
        ).scene(keys)

    def _begin(self) -> None:
        self._choosing, self._made, self._cards, self._attempt = Choosing(), None, (), None
        if not any(self.values[name] for name in ("n", "record", "position", "cards")):
            self.values["n"] = str(tally_of(self.host.memory, self.values["series"]).last + 1)

    def _analysed(self, seen: State) -> Job[Any]:
        return analyse(seen, include=[self._made.act] if self._made else [])
