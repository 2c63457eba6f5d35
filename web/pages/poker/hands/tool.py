"""The best five cards of a hand, and how many hands are in each category."""

from cardprob.core.errors import InputError
from cardprob.poker import Hand, best_five, read_hand
from cardprob.poker.strengths import FIVE, SEVEN
from cardprob.wording.language import Table
from web.pages.poker.base import PokerTool, Slot
from web.report import Report
from web.view import Form, Sheet, View


class HandsTool(PokerTool[Hand, None]):
    hands = {"cards": "AhKhKd5c4c3s2d"}

    def read(self) -> Hand:
        return read_hand(self.values["cards"])

    def view(self, cards: Hand, _answer: None) -> View:
        words, best = self.words, best_five(cards) if len(cards) >= FIVE else None
        lines = [words.best_five(best), words.strength(best)] if best else []
        return View(
            Sheet(self.render("hands/verdict.html", lines=lines)),
            Sheet(self.render("hands/categories.html", tables=self._categories())),
            report=Report(
                [*lines, words.say("Exact, by the best five cards.")], self._categories()
            ),
            marks=dict.fromkeys(best.cards, "best") if best else {},
        )

    def form(self, fault: InputError | None) -> Form:
        return self.slots_form("", fault)

    def fault_view(self, fault: InputError) -> View:
        second = Sheet(self.render("hands/categories.html", tables=self._categories()))
        return super().fault_view(fault)._replace(second=second)

    def slots(self) -> dict[str, Slot]:
        return {"cards": Slot("", SEVEN)}

    def _categories(self) -> list[Table]:
        return [self.words.categories_table(size) for size in (FIVE, SEVEN)]
