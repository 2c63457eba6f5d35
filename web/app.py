"""The whole page: a header with tabs, and the tool that is open."""

from collections.abc import Callable
from urllib.parse import parse_qsl, urlencode

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.preferans import Hand
from cardprob.wording.language import LANGUAGES
from web.pages import FRONT_DOOR, TOOLS
from web.pages.tool import Tool
from web.runtime.workers import Pool
from web.screen import Screen
from web.words import page_words


class App:
    """`changed` is called whenever there is something new to show."""

    def __init__(self, query: str, language: str, pool: Pool, changed: Callable[[], None]) -> None:
        self.words, self.pool, self._changed = page_words(language), pool, changed
        self.screen = Screen(self._act, self._tapped, self._typed)
        self.screen.picker.translate(self.words)
        self._visited: dict[str, Tool] = {}
        self._shared: dict[str, str] = {}
        link = dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))
        name = link.get("tool", FRONT_DOOR)
        self._enter(name if name in TOOLS else FRONT_DOOR, link)
        if name not in TOOLS:
            self.tool.faults.append(("tool", InputError("“{text}” is not a tool.", text=name)))
        self.redraw()

    @property
    def tool(self) -> Tool:
        return self._visited[self._name]

    @property
    def link(self) -> str:
        tool = {} if self._name == FRONT_DOOR else {"tool": self._name}
        return "?" + urlencode({**tool, **self.tool.link, "lang": self.words.code}, safe="(),:")

    def redraw(self) -> None:
        tabs = {name: tool.title(self.words) for name, tool in TOOLS.items()}
        self.screen.header.html = self.words.render(
            "header.html", languages=LANGUAGES, tabs=tabs, current=self._name
        )
        self.tool.draw()
        self.screen.above.visible = bool(self.screen.above.html)
        self._changed()

    def go(self, tool: str, link: dict[str, str]) -> None:
        self._leave()
        self._visited.pop(tool, None)
        self._enter(tool, link)

    def _open(self, name: str) -> None:
        """The twelve cards, and what is known of the others, go along to a tool that uses them."""
        self._leave()
        shared = {key: self._shared[key] for key in TOOLS[name].shared if key in self._shared}
        self._enter(name, shared)
        self.tool.values |= {key: shared[key] for key in self.tool.passed_on if key in shared}
        self.tool.respell()

    def _leave(self) -> None:
        self.tool.leave()
        self._shared |= self.tool.passed_on

    def _enter(self, name: str, link: dict[str, str]) -> None:
        self._name = name
        self.screen.wipe(picker=TOOLS[name].uses_picker)
        if name not in self._visited:
            self._visited[name] = TOOLS[name](self, link)

    def _act(self, name: str, value: str) -> None:
        if name == "lang":
            self.words = page_words(value)
            self.screen.picker.translate(self.words)
            for tool in self._visited.values():
                tool.respell()
        elif name == "tool":
            self._open(value)
        else:
            self.tool.faults.clear()
            self.tool.act(name, value)
        self.redraw()

    def _tapped(self, cards: list[Card]) -> None:
        self._typed(self.words.hand(Hand(cards)) if cards else "")

    def _typed(self, text: str) -> None:
        self._act("hand", text)
