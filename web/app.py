"""The whole page: a header with tabs, the tool that is open, and the ways to share its answer."""

from collections.abc import Callable
from typing import NamedTuple

from cardprob.wording.language import LANGUAGES
from web.links import Options, read_link, write_link
from web.memory import Memory
from web.pages import FRONT_DOOR, folder_of, game_of, headings, titles, tool_class
from web.pages.tool import Tool
from web.runtime.workers import Pool
from web.screen import Screen
from web.settings import RULES, USUAL_RULES, house_rules
from web.words import PageWords


class Visitor(NamedTuple):
    language: str
    site: str = ""  # The address of the page, for the links that it hands out.
    stored: str = ""


class App:
    """`changed` is called whenever there is something new to show."""

    def __init__(
        self, screen: Screen, query: str, visitor: Visitor, pool: Pool, changed: Callable[[], None]
    ) -> None:
        self.screen, self.pool = screen, pool
        self.words, self.memory = PageWords.of(visitor.language), Memory(visitor.stored)
        self.screen.listener = self.act
        self.place = 0  # Goes up at each view that Back should return from.
        self.download: tuple[str, str] | None = None
        self._changed, self._site = changed, visitor.site
        self._visited: dict[str, Tool] = {}
        self._name = ""
        self._last_used: dict[str, str] = {}  # In each game.
        self.visit(query)

    @property
    def tool(self) -> Tool:
        return self._visited[self._name]

    @property
    def tools(self) -> list[str]:
        return self._options.tools

    @property
    def title(self) -> str:
        return headings(self.words)[self.tool.game].title

    @property
    def link(self) -> str:
        tool = {} if self._name == self.tools[0] else {"tool": self._name}
        rules = {} if self._name == FRONT_DOOR else house_rules(self._shared)
        # Without any rule in it, this link would open with the remembered ones.
        if self._name != FRONT_DOOR and not rules and (self._rules_named or self.memory.rules):
            rules = USUAL_RULES
        page = {**self._options.link, "lang": self.words.code}
        return "?" + write_link({**tool, **self.tool.link, **rules, **page})

    def visit(self, query: str) -> None:
        """Open a link: the first one, or one that Back has led to."""
        link = read_link(query)
        self._options = Options(link)
        name = self._options.tool
        # A link that asks a question, or names rules, means the same to every player.
        self._rules_named = bool(RULES.keys() & link)
        settled = self._rules_named or (name == FRONT_DOOR and "hand" in link)
        rules = house_rules(link) if settled else self.memory.rules
        if self._name:
            self.tool.leave()
        if (known := self._visited.get(name)) and not known.is_at(link):
            del self._visited[name]
        self._shared = {name: rules.get(name, rule.default) for name, rule in RULES.items()}
        self._enter(name, {**rules, **link})
        self.tool.faults += self._options.faults
        self._landmark: tuple[str, str] | None = None
        self.redraw()

    def act(self, name: str, value: str) -> None:
        if name == "lang":
            self.words, self.memory.language = PageWords.of(value), value
            for tool in self._visited.values():
                tool.respell()
        elif name == "tool":
            self._open(value)
        elif name == "csv":
            if self.tool.report:
                self.download = f"{self._name}.csv", self.tool.report.csv(self.words)
        elif name == "clear_hand":
            self._clear_hand()
        else:
            self.tool.faults.clear()
            self.tool.act(name, value)
        self.redraw()

    def redraw(self) -> None:
        screen, tool = self.screen, self.tool
        screen.header.html = self._header()
        if tool.pack:
            screen.picker.lay(tool.pack, tool.words, tool.spell)
        tool.report = None
        tool.draw()
        screen.above.visible = bool(screen.above.html)
        screen.footer.html = tool.words.render(
            "footer.html",
            method=f"{folder_of(self._name)}/method.html",
            title=self.title,
            report=tool.report,
            site=self._site,
            link=self.link,
        )
        # Back leads to the last tool or the last whole hand, not through every tap.
        before, self._landmark = self._landmark, (self._name, tool.whole_hands)
        if before and before != self._landmark and (before[1] or before[0] != self._name):
            self.place += 1
        self._changed()

    def go(self, tool: str, link: dict[str, str]) -> None:
        self._leave()
        self._visited.pop(tool, None)
        self._enter(tool, link)

    def _header(self) -> str:
        offered, names = dict.fromkeys([*self.tools, self._name]), titles(self.words)
        doors: dict[str, str] = {}
        for tool in offered:
            last = self._last_used.get(game_of(tool))
            doors.setdefault(game_of(tool), last if last in offered and last else tool)
        return self.words.render(
            "header.html",
            languages=LANGUAGES,
            headings=headings(self.words),
            doors=doors,
            tabs=[{"tool": tool, "game": game_of(tool), "title": names[tool]} for tool in offered],
            current=self._name,
            game=self.tool.game,
        )

    def _open(self, name: str) -> None:
        """The cards, and what is known of the others, go along to a tool that uses them."""
        self._leave()
        shared = {key: self._shared[key] for key in tool_class(name).shared if key in self._shared}
        if tool := self._visited.get(name):
            tool.take(shared)
        self._enter(name, shared)

    def _clear_hand(self) -> None:
        """The tools that share a hand are cleared together."""
        self.tool.faults.clear()
        for tool in self._visited.values():
            if tool is self.tool or ("hand" in tool.shared and "hand" in self.tool.shared):
                tool.clear_hand()

    def _leave(self) -> None:
        self.tool.leave()
        self._shared |= self.tool.passed_on

    def _enter(self, name: str, link: dict[str, str]) -> None:
        self._name, kind = name, tool_class(name)
        self._last_used[kind.game] = name
        self.screen.wipe(picker=bool(kind.pack))
        if name not in self._visited:
            self._visited[name] = kind(self, link)
