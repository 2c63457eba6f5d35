"""A tool's whole input is a few named texts, and those are its link."""

from collections.abc import Mapping
from typing import Any, ClassVar

from cardprob.core.errors import InputError
from web.settings import Setting

Values = Mapping[str, str]


class Inputs:
    """A subclass declares its texts in the tables below. `values` holds them all."""

    hands: ClassVar[Values] = {}  # Typed cards, each with the example that the tool opens on.
    events: ClassVar[Values] = {}  # Typed statements, likewise.
    fields: ClassVar[Mapping[str, Setting]] = {}  # Typed numbers. They stay as typed.
    settings: ClassVar[Mapping[str, Setting]] = {}  # Picked, so only a link can get them wrong.
    subjects: ClassVar[tuple[str, ...]] = ()  # Settings that make a link a question of its own.
    shared: ClassVar[tuple[str, ...]] = ()  # What goes along to another tool that shares it.
    cleared: ClassVar[Values] = {}  # What belongs to one deal besides its cards, after Clear.

    def __init__(self, link: Values) -> None:
        """A bad setting keeps its default and is reported; the rest of the link still counts."""
        self.link_faults: list[tuple[str, InputError]] = []
        examples, own = {**self.hands, **self.events}, self.is_own_question(link)
        self.values = {name: link.get(name, "" if own else text) for name, text in examples.items()}
        self.values |= {name: link.get(name, field.default) for name, field in self.fields.items()}
        for name, setting in self.settings.items():
            self.values[name] = link.get(name, setting.default)
            if fault := setting.fault(self.values[name]):
                self.values[name] = setting.default
                self.link_faults.append((name, fault))
        self.respell()

    def is_own_question(self, link: Values) -> bool:
        """Such a link is not filled up from the example."""
        return bool(link.keys() & {*self.hands, *self.events, *self.subjects})

    @property
    def is_example(self) -> bool:
        examples = self.hands.items()
        return bool(examples) and all(self.plain(self.values[n]) == text for n, text in examples)

    @property
    def link(self) -> dict[str, str]:
        """The typed texts, and the fields and settings that are not the usual ones."""
        usual = {name: each.default for name, each in {**self.fields, **self.settings}.items()}
        changed = {name: self.values[name] for name in usual if self.values[name] != usual[name]}
        return self.linked_texts() | changed

    def linked_texts(self) -> dict[str, str]:
        texts = {name: self.plain(self.values[name]) for name in self.hands}
        texts |= {name: self.values[name] for name in self.events}
        # One empty text tells a cleared form from the example.
        return {name: text for name, text in texts.items() if text} or dict([*texts.items()][:1])

    def plain(self, text: str) -> str:
        """Typed cards as a link has them."""
        return text

    def is_at(self, link: Values) -> bool:
        return self.link == {name: text for name, text in link.items() if name in self.values}

    def step_to(self, _link: Values, /) -> bool:
        """Follow a link that only moves within the same answer, and say whether it was one."""
        return False

    @property
    def whole_hands(self) -> str:
        """The cards asked about, or nothing while any hand is short. Back stops at each."""
        return ""

    @property
    def passed_on(self) -> dict[str, str]:
        return {name: self.values[name] for name in self.shared}

    def take(self, shared: Values) -> None:
        """Accept what another tool has passed on."""
        self.values |= {name: shared[name] for name in self.passed_on if name in shared}
        self.respell()

    def act(self, name: str, value: str) -> None:
        """A control was used. The picker's name is "hand"."""
        self.values[name] = value

    def clear(self) -> None:
        """Forget the deal: nothing of it may shape the next one's answer."""
        self.values |= {**dict.fromkeys(self.hands, ""), **self.cleared}

    def respell(self) -> None:
        """Put the texts into the page's language."""

    def setting(self, name: str) -> Any:  # noqa: ANN401
        return self.settings[name].read(self.values[name])

    def numbers(self, *names: str) -> list[Any]:
        return [self.fields[name].read(self.values[name]) for name in names]
