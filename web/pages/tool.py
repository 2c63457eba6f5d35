"""What all tools have in common. A tool's whole input is a few texts, and those are its link."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from web.report import Report
from web.screen import Host
from web.settings import Setting
from web.words import PageWords


class Tool(ABC):
    game: ClassVar[str]
    pack: ClassVar[Sequence[Card]] = ()  # For the picker, if the tool has one.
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
        self.values = self.opening(link)
        for name, setting in self.settings.items():
            self.values[name] = link.get(name, setting.default)
            if fault := setting.fault(self.values[name]):
                self.values[name] = setting.default
                self.faults.append((name, fault))
        self.respell()

    @abstractmethod
    def draw(self) -> None:
        """Bring the screen, and any work under way, into line with `values`."""

    @abstractmethod
    def opening(self, link: Mapping[str, str]) -> dict[str, str]:
        """The texts to start from: the link's, or else the example's."""

    def spell(self, cards: Iterable[Card]) -> str:
        """The text for the cards tapped in the picker."""
        return " ".join(map(str, cards))

    @property
    def words(self) -> PageWords:
        return self.host.words

    @property
    def link(self) -> dict[str, str]:
        """The settings that are not the usual ones."""
        usual = {name: setting.default for name, setting in self.settings.items()}
        return {name: self.values[name] for name in usual if self.values[name] != usual[name]}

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
        return ""

    def is_at(self, link: Mapping[str, str]) -> bool:
        return self.link == {name: text for name, text in link.items() if name in self.values}

    def act(self, name: str, value: str) -> None:
        self.values[name] = value

    def clear_hand(self) -> None:
        """The picker's Clear was pressed."""
        self.act("hand", "")

    def take(self, shared: Mapping[str, str]) -> None:
        """Accept what another tool has passed on."""
        self.values |= {name: shared[name] for name in self.passed_on if name in shared}
        self.respell()

    def leave(self) -> None:  # noqa: B027
        """Stop any work: another tool is taking the screen."""

    def respell(self) -> None:  # noqa: B027
        """Put the texts into the page's language."""

    def setting(self, name: str) -> Any:  # noqa: ANN401
        return self.settings[name].read(self.values[name])

    def render(self, template: str, /, **facts: object) -> str:
        return self.words.render(
            f"pages/{self.game}/{template}", values=self.values, faults=self.faults, **facts
        )
