"""A tool whose texts and numbers stay as the player typed them, faults and all."""

from collections.abc import Mapping
from typing import Any, ClassVar

from cardprob.core.errors import InputError
from web.pages.tool import Tool
from web.runtime.workers import Follower
from web.screen import Host
from web.settings import Setting


class TypedTool(Tool):
    fields: ClassVar[Mapping[str, Setting]] = {}  # Typed numbers. A link need not give them.
    subjects: ClassVar[tuple[str, ...]] = ()  # Settings that make a link a question of its own.

    def __init__(self, host: Host, link: Mapping[str, str]) -> None:
        self.search: Follower[Any] = Follower(host.pool, host.redraw)
        super().__init__(host, link)

    @property
    def state(self) -> str:
        return self.search.state or super().state

    def leave(self) -> None:
        self.search.pause()

    def opening(self, link: Mapping[str, str]) -> dict[str, str]:
        examples = {**self.hands, **self.events}
        own = link.keys() & {*examples, *self.subjects}
        numbers = {name: link.get(name, field.default) for name, field in self.fields.items()}
        return {
            name: link.get(name, "" if own else text) for name, text in examples.items()
        } | numbers

    def plain(self, text: str) -> str:
        """Typed cards as a link has them."""
        return text

    @property
    def link(self) -> dict[str, str]:
        texts = {name: self.plain(self.values[name]) for name in self.hands}
        texts |= {name: self.values[name] for name in self.events}
        # One empty text tells a cleared form from the example.
        filled = {name: text for name, text in texts.items() if text} or dict([*texts.items()][:1])
        numbers = {
            n: self.values[n] for n, field in self.fields.items() if self.values[n] != field.default
        }
        return filled | numbers | super().link

    def numbers(self, *names: str) -> list[Any]:
        return [self.fields[name].read(self.values[name]) for name in names]

    def render(self, template: str, /, **facts: object) -> str:
        slips = {name: field.fault(self.values[name]) for name, field in self.fields.items()}
        return super().render(template, slips=slips, **facts)

    def problem(self, error: InputError) -> str:
        self.unreadable = True
        return self.words.render("pages/problem.html", problem=error)

    def show_problem(self, error: InputError | None) -> bool:
        """If there is one, it takes the place of the answer."""
        self.unreadable = False
        if error:
            self.screen.clear_answer(self.problem(error))
        return self.unreadable
