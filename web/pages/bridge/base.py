"""What the bridge tools have in common."""

from collections.abc import Callable, Iterable

from cardprob.bridge import Hand, read_vacant
from cardprob.bridge.splits import NOTHING_KNOWN
from cardprob.core.cards import Card
from cardprob.core.distributions import Distribution
from cardprob.core.errors import InputError
from cardprob.core.jobs import Answer
from cardprob.wording.bridge.tables import BridgeWords
from cardprob.wording.language import LANGUAGES
from web.pages.tool import Question, Tool
from web.view import Bar
from web.words import PageWords

_MOST_LABELS, _LEAST_CHANCE = 7, 0.0005


class BridgePage(PageWords, BridgeWords):
    def card_hint(self) -> str:
        return self.say("or type: AKQ J109 876 5432")


def say(example: str) -> str:
    """Only marks an example for the catalogue."""
    return example


class BridgeTool(Tool[Question, Answer]):
    game = "bridge"

    def spell(self, cards: Iterable[Card]) -> str:
        return self.words.hand(Hand(cards))

    @property
    def words(self) -> BridgePage:
        return BridgePage.of(self.host.words.code)

    def respell(self) -> None:
        """The player's own statements stay as typed."""
        for name, example in self.events.items():
            worded = [BridgePage.of(code).say(example) for code in LANGUAGES]
            if example and self.values[name] in worded:
                self.values[name] = self.words.say(example)


class VacantTool(BridgeTool[Question, Answer]):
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
        name = str(n) if named else ""
        label = words.percent(chance) if len(values) <= _MOST_LABELS else ""
        bars.append(Bar(name, chance, label, stressed(n)))
    return bars
