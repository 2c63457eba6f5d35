"""What the preferans tools have in common: a hand in the picker, and statements about the rest."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.preferans import Hand, Reading, read_event
from cardprob.preferans.events import Event
from cardprob.preferans.notation import read_so_far
from cardprob.preferans.pack import PACK, TWELVE
from cardprob.wording.preferans.events import plain_text
from cardprob.wording.preferans.tables import TableWords
from web.pages.tool import Tool
from web.words import PageWords

EXAMPLE_HAND = "AKQ.AKQ.AQ7.AQ7"


class PreferansPage(PageWords, TableWords):
    def card_hint(self) -> str:
        return self.say("or type: AKQ; AKQ; AQ7; AQ7")


class PreferansTool(Tool):
    game = "preferans"
    pack: ClassVar[Sequence[Card]] = PACK
    wanted: ClassVar[int] = TWELVE  # Cards in a whole hand.
    cleared: ClassVar[Mapping[str, str]] = {}  # What else belongs to a hand, as Clear leaves it.
    _last_cards = Hand()

    def opening(self, link: Mapping[str, str]) -> dict[str, str]:
        # A link that names its own cards is not filled up from the example.
        own = any(
            _spelt(link.get(name, text), _with_dots) != text for name, text in self.hands.items()
        )
        examples = {**self.hands, **self.events}
        return {name: link.get(name, "" if own else text) for name, text in examples.items()}

    def spell(self, cards: Iterable[Card]) -> str:
        return self.words.hand(Hand(cards))

    @property
    def words(self) -> PreferansPage:
        return PreferansPage.of(self.host.words.code)

    @property
    def link(self) -> dict[str, str]:
        link = {name: _spelt(self.values[name], _with_dots) for name in self.hands}
        for name, example in self.events.items():
            if self.values[name] or example:
                link[name] = _worded(self.values[name], plain_text)
        return link | super().link

    @property
    def whole_hands(self) -> str:
        try:
            hands = [self.picked(read_so_far(self.values[name])) for name in self.hands]
        except InputError:
            return ""
        return " ".join(map(str, hands)) if all(len(h) == self.wanted for h in hands) else ""

    def clear_hand(self) -> None:
        super().clear_hand()
        self.values |= self.cleared

    def respell(self) -> None:
        for name in self.hands:
            self.values[name] = _spelt(self.values[name], self.words.reading)
        for name in self.events:
            self.values[name] = _worded(self.values[name], self.words.event)

    def picked(self, reading: Reading) -> Hand:
        """The cards that count towards a whole hand."""
        return reading.cards

    def pick(self, name: str, marks: Mapping[Card, str] = {}) -> Reading | None:
        """Put a hand into the picker. Its last good cards stay there through a slip of the pen."""
        text, picker = self.values[name], self.screen.picker
        try:
            reading = read_so_far(text)
        except InputError as error:
            card, self.unreadable = error.facts.get("card"), True
            picker.set_hand(self._last_cards, self.wanted, text, self.words.error(error))
            picker.mark({card: "fault"} if isinstance(card, Card) else {})
            return None
        self._last_cards, self.unreadable = self.picked(reading), False
        picker.set_hand(self._last_cards, self.wanted, text, "")
        picker.mark(marks)
        return reading

    def prompt(self, reading: Reading | None, why: str) -> str:
        """What to do next, unless the hand is complete."""
        if reading and len(reading.cards) == self.wanted:
            return ""
        return self.render("prompt.html", reading=reading, wanted=self.wanted, why=why)


def _with_dots(reading: Reading) -> str:
    if reading.discard:
        return f"{reading.cards - reading.discard}({reading.discard})"
    return str(reading.cards)


def _spelt(text: str, spell: Callable[[Reading], str]) -> str:
    """The text stays as typed where spelling it anew would lose something: a fault, or an x."""
    try:
        reading = read_so_far(text)
    except InputError:
        return text
    return text if reading.low_cards else spell(reading) if reading.cards else ""


def _worded(text: str, word: Callable[[Event], str]) -> str:
    """The text stays as typed if it cannot be read, or would grow too long to be read back."""
    try:
        read_event(worded := word(read_event(text)))
    except InputError:
        return text
    return worded
