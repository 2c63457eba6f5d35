"""The whole page: a header with tabs, the tool that is open, and the ways to share its answer."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cardprob.wording.language import LANGUAGES
from web.links import read_link, write_link
from web.memory import Memory
from web.options import Options
from web.pages.tool import Tool
from web.runtime.runner import Pool
from web.tools import MOST_TABS, REMEMBERED, TOOLS, group_names, headings
from web.view import Pack, Page
from web.words import PageWords

_FRAME_MARGIN = 190  # Pixels, for the foot of the page and for lines that wrap.


class Visitor(NamedTuple):
    language: str
    site: str = ""  # The address of the page, for the links that it hands out.
    stored: str = ""


class App:
    """`changed` is called whenever there is a new `page` to show."""

    page: Page

    def __init__(
        self, query: str, visitor: Visitor, pool: Pool, changed: Callable[[], None]
    ) -> None:
        self.pool, self.words = pool, PageWords.of(visitor.language)
        self.memory = Memory(REMEMBERED, visitor.stored)
        self.place = 0  # Goes up at each view that Back should return from.
        self.download: tuple[str, str] | None = None
        self._changed, self.site = changed, visitor.site
        self._visited: dict[str, Tool[Any, Any]] = {}
        self._led: dict[str, dict[str, str]] = {}  # The link that each was last led to.
        self._name = ""
        self._frame_height = 900  # Until the page has measured the view.
        self._last_used: dict[str, str] = {}  # In each game.
        self.visit(query)

    @property
    def tool(self) -> Tool[Any, Any]:
        return self._visited[self._name]

    @property
    def tool_name(self) -> str:
        return self._name

    @property
    def tools(self) -> list[str]:
        return self._options.tools

    @property
    def title(self) -> str:
        return headings(self.words)[self.tool.game].title

    @property
    def state(self) -> str:
        if self.tool.runner.working:
            return "working"
        return "error" if self.page.view.faulty else "done"

    @property
    def link(self) -> str:
        """A tool with no use for the rules still carries them, for the tools that have."""
        tool = {} if self._name == self._options.default_tool else {"tool": self._name}
        if takes_rules(type(self.tool)):
            rules = {}
        elif self._rules_named or self.memory.rules:
            rules = REMEMBERED.stated_rules(self._shared)
        else:
            rules = REMEMBERED.unusual_rules(self._shared)
        page = {**self._options.link, "lang": self.words.code}
        return "?" + write_link({**tool, **self.tool.link, **rules, **page})

    def visit(self, query: str) -> None:
        """Open a link: the first one, or one that Back has led to."""
        link = read_link(query)
        self._options = Options(link)
        name = self._options.tool
        # A link that asks a question, or names rules, means the same to every player.
        self._rules_named = bool(REMEMBERED.rules.keys() & link)
        asks = bool(link.keys() & {"hand", "deal", "match"})
        settled = self._rules_named or (asks and takes_rules(TOOLS[name].load()))
        self._shared = REMEMBERED.all_rules(link if settled else self.memory.rules)
        link = REMEMBERED.unusual_rules(self._shared) | link | self._options.former
        known = self._visited.get(name)
        stepped = known and known.step_to(link)
        if self._name and not (stepped and known is self.tool):
            self.tool.leave()
        if known and not (stepped or known.is_at(link)):
            del self._visited[name]
            self._led.pop(name, None)
        self._enter(name, link)
        self.tool.link_faults += self._options.faults
        self._landmark: tuple[str, str] | None = None
        self.tool.ask()
        self.redraw()

    def act(self, name: str, value: str) -> None:
        """A control was used."""
        if name == "lang":
            self.words, self.memory.language = PageWords.of(value), value
            for tool in self._visited.values():
                tool.respell()
        elif name in ("tool", "step"):
            self._open(value, carry=name == "step" or not self.tool.is_example)
        elif name == "csv":
            if report := self.page.view.report:
                self.download = f"{self._name}.csv", report.csv(self.words)
        elif name == "frame_height":
            self._frame_height = round(int(value) + _FRAME_MARGIN, -1)
        elif name == "clear":
            self._clear()
        else:
            self.tool.link_faults.clear()
            self.tool.act(name, value)
        self.tool.ask()
        self.redraw()

    def remember(self, stored: str) -> None:
        """Another tab has changed what the browser stores."""
        self.memory = Memory(REMEMBERED, stored)
        self.tool.ask()
        self.redraw()

    def note_storing(self, *, succeeded: bool) -> None:
        """The browser has stored the last change, or has refused to."""
        self.memory.is_stored = succeeded
        self.redraw()

    def redraw(self) -> None:
        tool = self.tool
        form, view = tool.show()
        faults = self.words.render("pages/link_faults.html", faults=tool.link_faults)
        footer = tool.words.render(
            "footer.html",
            method=f"{TOOLS[self._name].folder}/method.html",
            title=self.title,
            report=view.report,
            site=self.site,
            link=self.link,
            frame_height=self._frame_height,
        )
        pack = Pack(tool.pack, tool.words, tool.spell, one_hand=len(tool.hands) == 1)
        form = form._replace(below=f"{faults}{form.below}")
        self.page = Page(self._header(), pack, form, view, footer)
        # Back leads to the last tool or the last whole hand, not through every tap.
        before, self._landmark = self._landmark, (self._name, tool.whole_hands)
        if before and before != self._landmark and (before[1] or before[0] != self._name):
            self.place += 1
        self._changed()

    def go(self, tool: str, link: dict[str, str]) -> None:
        self._leave()
        self._visited.pop(tool, None)
        self._enter(tool, self._shared_with(tool) | link)

    def _header(self) -> str:
        offered = {name: TOOLS[name] for name in [*self.tools, self._name]}
        doors: dict[str, str] = {}  # The tool that each game's button opens.
        for name in (*self._last_used.values(), self._options.default_tool, *offered):
            if name in offered:
                doors.setdefault(offered[name].game, name)
        own = {name: entry for name, entry in offered.items() if entry.game == self.tool.game}
        groups = {entry.group: name for name, entry in reversed(own.items())}
        groups |= {own[name].group: name for name in self._visited if name in own}
        groups = groups | {own[self._name].group: self._name} if len(own) > MOST_TABS else {}
        games = dict.fromkeys(entry.game for entry in offered.values())
        return self.words.render(
            "header.html",
            languages=LANGUAGES,
            headings=headings(self.words),
            doors={game: doors[game] for game in games},
            tabs=offered,
            groups=groups,
            most_tabs=MOST_TABS,
            group_names=group_names(self.words),
            current=self._name,
            game=self.tool.game,
        )

    def _open(self, name: str, *, carry: bool) -> None:
        """The cards, and what is known of the others, go along to a tool that uses them."""
        link = self.tool.leads_to(name) if carry else None
        # What he has added in that tool stays, while the question that led there is the same.
        if link and link != self._led.get(name):
            self._led[name] = link
            self.go(name, link)
            return
        self._leave()
        shared = self._shared_with(name)
        if tool := self._visited.get(name):
            tool.take(shared)
        self._enter(name, shared)

    def _shared_with(self, name: str) -> dict[str, str]:
        return {key: self._shared[key] for key in TOOLS[name].load().shared if key in self._shared}

    def _clear(self) -> None:
        """The tools that share a hand are cleared together."""
        self.tool.link_faults.clear()
        for tool in self._visited.values():
            if tool is self.tool or ("hand" in tool.shared and "hand" in self.tool.shared):
                tool.clear()

    def _leave(self) -> None:
        self.tool.leave()
        self._shared |= self.tool.passed_on

    def _enter(self, name: str, link: dict[str, str]) -> None:
        self._name = self._last_used[TOOLS[name].game] = name
        known = self._visited.pop(name, None)  # They stand in the order of their last use.
        self._visited[name] = known or TOOLS[name].load()(self, link)


def takes_rules(kind: type[Tool[Any, Any]]) -> bool:
    return REMEMBERED.rules.keys() <= kind.settings.keys()
