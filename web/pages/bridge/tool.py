"""What the bridge tools have in common."""

from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar

from cardprob.bridge import Hand, read_vacant
from cardprob.bridge.splits import NOTHING_KNOWN
from cardprob.core.cards import Card
from cardprob.core.distributions import Distribution
from cardprob.core.errors import InputError
from cardprob.wording.bridge.tables import BridgeWords
from cardprob.wording.language import LANGUAGES
from web.pages.tool import Tool
from web.widgets.chart import Bar
from web.words import PageWords

_MOST_LABELS, _LEAST_CHANCE = 7, 0.0005


class BridgePage(PageWords, BridgeWords):
    pass


_WORDS = {code: BridgePage(code) for code in LANGUAGES}


def say(example: str) -> str:
    """Only marks an example for the catalogue."""
    return example


class BridgeTool(Tool):
    game = "bridge"
    subjects: ClassVar[tuple[str, ...]] = ()  # Settings that make a link a question of its own.

    def opening(self, link: Mapping[str, str]) -> dict[str, str]:
        examples = {**self.hands, **self.events}
        own = link.keys() & {*examples, *self.subjects}
        return {name: link.get(name, "" if own else text) for name, text in examples.items()}

    def spell(self, cards: Iterable[Card]) -> str:
        return self.words.hand(Hand(cards))

    def plain(self, text: str) -> str:
        """Typed cards as a link has them."""
        return text

    @property
    def words(self) -> BridgePage:
        return _WORDS[self.host.words.code]

    @property
    def link(self) -> dict[str, str]:
        texts = {name: self.plain(self.values[name]) for name in self.hands}
        texts |= {name: self.values[name] for name in self.events}
        # One empty text tells a cleared form from the example.
        filled = {name: text for name, text in texts.items() if text} or dict([*texts.items()][:1])
        return filled | super().link

    def show_problem(self, problem: InputError | None) -> bool:
        """If there is one, it takes the place of the answer."""
        self.unreadable = problem is not None
        if problem:
            self.screen.first.show(self.render("problem.html", problem=problem))
            self.screen.bars.show([])
            self.screen.second.show()
        return self.unreadable

    def respell(self) -> None:
        """The player's own statements stay as typed."""
        for name, example in self.events.items():
            if example and self.values[name] in [words.say(example) for words in _WORDS.values()]:
                self.values[name] = self.words.say(example)


class VacantTool(BridgeTool):
    """The vacant places are a text, which two menus can also write."""

    def act(self, name: str, value: str) -> None:
        if name.startswith("vacant."):
            places = [str(n) for n in self.vacant()[0]]
            places[int(name[-1])] = value
            name, value = "vacant", ",".join(places)
        super().act(name, value)

    def vacant(self) -> tuple[tuple[int, int], InputError | None]:
        try:
            return read_vacant(self.values["vacant"]), None
        except InputError as error:
            return NOTHING_KNOWN, error


def spread_bars(
    words: BridgePage, spread: Distribution, stressed: Callable[[int], bool]
) -> list[Bar]:
    """Without the tails that would be too low to see. Where bars are many, few are named."""
    seen = [n for n in range(len(spread.counts)) if spread.chance_of(n).value >= _LEAST_CHANCE]
    values = range(seen[0], seen[-1] + 1)
    bars = []
    for n in values:
        chance, named = spread.chance_of(n), len(values) <= 2 * _MOST_LABELS or n % 5 == 0
        # A chart's names must differ, hence the unseen spaces.
        name = str(n) if named else "\u200b" * n
        label = words.percent(chance) if len(values) <= _MOST_LABELS else ""
        bars.append(Bar(name, chance, label, stressed(n)))
    return bars
