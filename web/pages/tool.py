"""What all tools have in common. A tool's whole input is a few texts, and those are its link."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.preferans import Hand, Reading, read_event
from cardprob.preferans.events import Event
from cardprob.preferans.notation import read_so_far
from cardprob.preferans.pack import TWELVE
from cardprob.wording.events import plain_text
from web.report import Report
from web.screen import Host
from web.settings import Setting
from web.words import PageWords

EXAMPLE_HAND = "AKQ.AKQ.AQ7.AQ7"


class Tool(ABC):
    uses_picker: ClassVar[bool] = True
    wanted: ClassVar[int] = TWELVE  # Cards in a whole hand.
    hands: ClassVar[Mapping[str, str]] = {}  # Typed cards, and the example that the tool opens on.
    events: ClassVar[Mapping[str, str]] = {}  # Typed statements, likewise.
    settings: ClassVar[Mapping[str, Setting]] = {}
    shared: ClassVar[tuple[str, ...]] = ()

    def __init__(self, host: Host, link: Mapping[str, str]) -> None:
        """A bad setting keeps its default and is reported; the rest of the link still counts."""
        self.host, self.screen = host, host.screen
        self.faults: list[tuple[str, InputError]] = []
        self.unreadable = False
        self.report: Report | None = None  # Set by `draw`, if there is an answer.
        self._last_cards = Hand()
        # A link that names its own cards is not filled up from the example.
        own = any(
            _spelt(link.get(name, text), _with_dots) != text for name, text in self.hands.items()
        )
        examples = {**self.hands, **self.events}
        self.values = {name: link.get(name, "" if own else text) for name, text in examples.items()}
        for name, setting in self.settings.items():
            self.values[name] = link.get(name, setting.default)
            if fault := setting.fault(self.values[name]):
                self.values[name] = setting.default
                self.faults.append((name, fault))
        self.respell()

    @abstractmethod
    def draw(self) -> None:
        """Bring the screen, and any work under way, into line with `values`."""

    @property
    def words(self) -> PageWords:
        return self.host.words

    @property
    def link(self) -> dict[str, str]:
        """The cards, and whatever else is not the default."""
        link = {name: _spelt(self.values[name], _with_dots) for name in self.hands}
        for name, example in self.events.items():
            if self.values[name] or example:
                link[name] = _worded(self.values[name], plain_text)
        usual = {name: setting.default for name, setting in self.settings.items()}
        return link | {
            name: self.values[name] for name in usual if self.values[name] != usual[name]
        }

    @property
    def state(self) -> str:
        return "error" if self.unreadable else "done"

    @property
    def passed_on(self) -> dict[str, str]:
        """What goes along to the next tool that shares it."""
        return {name: self.values[name] for name in self.shared}

    @property
    def whole_hands(self) -> str:
        """The cards asked about, or nothing while any hand is short."""
        try:
            hands = [read_so_far(self.values[name]).cards for name in self.hands]
        except InputError:
            return ""
        return " ".join(map(str, hands)) if all(len(h) == self.wanted for h in hands) else ""

    def is_at(self, link: Mapping[str, str]) -> bool:
        return self.link == {name: text for name, text in link.items() if name in self.values}

    def act(self, name: str, value: str) -> None:
        self.values[name] = value

    def leave(self) -> None:  # noqa: B027
        """Stop any work: another tool is taking the screen."""

    def respell(self) -> None:
        for name in self.hands:
            self.values[name] = _spelt(self.values[name], self.words.reading)
        for name in self.events:
            self.values[name] = _worded(self.values[name], self.words.event)

    def setting(self, name: str) -> Any:  # noqa: ANN401
        return self.settings[name].read(self.values[name])

    def render(self, template: str, /, **facts: object) -> str:
        return self.words.render(
            f"pages/{template}", values=self.values, faults=self.faults, **facts
        )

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
        self._last_cards, self.unreadable = reading.cards, False
        picker.set_hand(reading.cards, self.wanted, text, "")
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
