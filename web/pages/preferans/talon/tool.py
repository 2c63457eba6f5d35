"""What the talon may bring to ten cards."""

from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.preferans import Hand, Reading, talon_odds
from cardprob.preferans.notation import read_loose_cards
from cardprob.preferans.rules import PACK, TRICKS
from web.pages.preferans.base import PreferansTool
from web.pages.preferans.editor import toggled
from web.report import Report
from web.settings import Setting
from web.view import Bar, Form, Sheet, View


class Question(NamedTuple):
    reading: Reading
    wanted: Hand


class TalonTool(PreferansTool[Question, None]):
    wanted = TRICKS
    hands = {"hand": "KJ987.J987.A."}
    settings = {"wanted": Setting("AQT.A..A", read_loose_cards)}
    cleared = {"wanted": ""}

    def read(self) -> Question | None:
        reading = self.whole_hand()
        return Question(reading, self.setting("wanted") - reading.cards) if reading else None

    def view(self, question: Question, _answer: None) -> View:
        words, (reading, wanted) = self.words, question
        odds, rows = talon_odds(reading.cards, wanted), words.talon_table(reading.cards, wanted)
        chances = [odds.chance_of(n) for n in range(len(odds.counts))] if wanted else []
        verdict = self.render("talon/verdict.html", odds=odds, wanted=wanted, reading=reading)
        return View(
            Sheet(verdict, self.render("talon/table.html", rows=rows)),
            bars=[Bar(str(n), c, words.percent(c), n > 0) for n, c in enumerate(chances)],
            report=Report([words.hand(reading.cards), words.talon_model()], [rows]),
        )

    def form(self, _fault: InputError | None) -> Form:
        hand = self.reading().cards
        unseen, wanted = Hand(PACK) - hand, self.setting("wanted") - hand
        return Form(self.render("talon/form.html", unseen=unseen, wanted=wanted), self.picker())

    def act(self, name: str, value: str) -> None:
        super().act(name, str(toggled(self.setting(name), value)) if name == "wanted" else value)
