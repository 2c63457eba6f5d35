"""The verdict, its chart, and the ranked choices."""

from collections.abc import Callable, Mapping

from cardprob.preferans import Advice, Choice, Game, Reading
from cardprob.preferans.pack import SUITS, TRICKS
from web.pages.advice.enquiry import Enquiry, key
from web.widgets.chart import Bar, ChanceChart
from web.widgets.view import View, column
from web.words import PageWords

_FIRST_ROWS, _MORE_ROWS = 8, 25
_FEWEST_BARS = 4


class Answer:
    def __init__(self, enquiry: Enquiry, redraw: Callable[[], None]) -> None:
        self._enquiry, self._redraw = enquiry, redraw
        self._asked = enquiry.asked
        self._rows, self._game = _FIRST_ROWS, ""
        self._verdict, self._tricks, self._choices = (View(self._act, "answer") for _ in range(3))
        self.chart = ChanceChart()
        sheet = column("sheet", self._verdict, self.chart.pane, self._tricks)
        self.layout = column("answer", sheet, self._choices)

    def show(self, words: PageWords, reading: Reading | None, missing: int) -> None:
        enquiry = self._enquiry
        asked, advice = enquiry.asked, None if enquiry.failed else enquiry.advice
        if asked != self._asked:
            self._asked, self._rows, self._game = asked, _FIRST_ROWS, ""
        choices = advice.choices if advice else ()
        own = next((c for c in choices if reading and c.discard == reading.discard), None)
        facts = {"enquiry": enquiry, "advice": advice, "suits": SUITS, "misere": Game.MISERE}

        self._verdict.html = words.render(
            "pages/advice/verdict.html", reading=reading, missing=missing, own=own, **facts
        )
        self.chart.show(_bars(words, advice.best) if advice else [])
        self._tricks.html = words.render("pages/advice/tricks.html", **facts) if advice else ""
        self._choices.html = self._ranking(words, advice, facts) if advice else ""

    def _ranking(self, words: PageWords, advice: Advice, facts: Mapping[str, object]) -> str:
        offered = {choice.contract.game for choice in advice.choices}
        ranked = [
            (place, choice)
            for place, choice in enumerate(advice.choices, start=1)
            if self._game in ("", choice.contract.game)
        ]
        return words.render(
            "pages/advice/choices.html",
            rows=[(place, choice, key(choice)) for place, choice in ranked[: self._rows]],
            hidden=max(len(ranked) - self._rows, 0),
            games=[game for game in Game if game in offered],
            chosen_game=self._game,
            **facts,
        )

    def _act(self, name: str, value: str) -> None:
        if name == "open":
            self._enquiry.open("" if value == self._enquiry.opened else value)
        elif name == "game":
            self._game, self._rows = value, _FIRST_ROWS
        elif name == "more":
            self._rows += _MORE_ROWS
        self._redraw()


def _bars(words: PageWords, choice: Choice) -> list[Bar]:
    """At least N tricks, or at most N in misère, over the contract and all that can happen."""
    tricks, level = choice.tricks, choice.contract.level
    misere = choice.contract.game is Game.MISERE
    possible = [level, *(n for n, count in enumerate(tricks.counts) if count)]
    high = min(max(*possible, min(possible) + _FEWEST_BARS - 1), TRICKS)
    bars = []
    for n in range(min(*possible, high - _FEWEST_BARS + 1), high + 1):
        chance = tricks.at_most(n) if misere else tricks.at_least(n)
        name = str(n) if n == (0 if misere else TRICKS) else f"≤{n}" if misere else f"{n}+"
        # The whisker stands for the ±, for which a phone has no room.
        label = words.percent(chance) if chance.exact else f"≈{100 * chance.value:.0f}%"
        bars.append(Bar(name, chance, label, stressed=n == level))
    return bars
