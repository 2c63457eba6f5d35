"""The best five cards of a hand, and how many hands are in each category."""

from cardprob.core.errors import InputError
from cardprob.poker import best_five, read_hand
from cardprob.poker.strengths import FIVE, SEVEN
from web.pages.poker.tool import PokerTool
from web.report import Report


class HandsTool(PokerTool):
    hands = {"cards": "AhKhKd5c4c3s2d"}

    def draw(self) -> None:
        words, screen, self.unreadable, lines = self.words, self.screen, False, []
        self.draw_slots({"cards": ("", SEVEN)})
        screen.form.html = self.render("hands/form.html")
        try:
            cards = read_hand(self.values["cards"])
            if best := best_five(cards) if len(cards) >= FIVE else None:
                lines = [words.best_five(best), words.strength(best)]
                screen.picker.mark(dict.fromkeys(best.cards, "best"))
            screen.first.show(self.render("hands/verdict.html", lines=lines))
        except InputError as error:
            screen.first.show(self.problem(error))
        tables = [words.categories_table(size) for size in (FIVE, SEVEN)]
        screen.second.show(self.render("hands/categories.html", tables=tables))
        self.report = Report([*lines, words.say("Exact, by the best five cards.")], tables)
