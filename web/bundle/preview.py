"""The first paint: the app itself, run here on its example, and written out as plain markup."""

import asyncio
import pickle
import re
from collections.abc import Iterable
from pkgutil import resolve_name
from typing import Any, NamedTuple

from markupsafe import Markup
from panel.layout import Column

from cardprob.core.cards import Card, Rank, Suit
from cardprob.core.workers import perform
from cardprob.wording.language import LANGUAGES
from web.app import App, Visitor, takes_rules
from web.bundle.environment import ROOT
from web.early import IdlePool
from web.pages.caption import Captions
from web.pages.tool import Tool
from web.runtime.runner import JsBytes
from web.screen import Screen
from web.tools import DEFAULT_TOOL, FORMER_TOOLS, REMEMBERED, TOOLS

_GAMES = dict.fromkeys(entry.game for entry in TOOLS.values())
# In the order in which components name them.
_SHEETS = {
    name: (ROOT / "web/styles" / f"{name}.css").read_text(encoding="utf-8")
    for name in ("layout", "controls", "picker", "form", "answer", "tools", *_GAMES)
}


class _Result(NamedTuple):
    pickled: bytes

    def to_bytes(self) -> bytes:
        return self.pickled


class LocalPool:
    async def run(self, parts: list[bytes]) -> Iterable[JsBytes]:
        return [_Result(pickle.dumps(perform(pickle.loads(part)))) for part in parts]

    def cancel(self) -> None:
        pass


def facts() -> dict[str, object]:
    """For index.html: the markup in each language, its link, and what the preview must know."""
    return asyncio.run(_facts())


async def _facts() -> dict[str, object]:
    app = {
        "tools": [(name, _about(entry.load()) | _question(name)) for name, entry in TOOLS.items()],
        "formerTools": FORMER_TOOLS,
        "defaultTool": DEFAULT_TOOL,
        "rules": {"names": [*REMEMBERED.rules], "usual": REMEMBERED.stated_rules({})},
    }
    example, previews = await _work_the_example()
    return {"example": example, "previews": previews, "app": app}


def _about(kind: type[Tool[Any, Any]]) -> dict[str, object]:
    """The preview has the default tool's pack, so it can show the cards of that game only."""
    if kind.game != TOOLS[DEFAULT_TOOL].game:
        return {"hands": {}, "shared": [], "cleared": {}}
    return {
        "hands": kind.hands,
        "wanted": kind.wanted,
        "shared": [name for name in kind.shared if name not in REMEMBERED.rules],
        "cleared": kind.cleared,
        "takesRules": takes_rules(kind),
    }


def _question(tool: str) -> dict[str, object]:
    """What the preview needs to show a link of this tool as a diagram."""
    kind, game = TOOLS[tool].load(), TOOLS[tool].game
    spoken, names = {}, set[str]()
    for language in LANGUAGES:
        captions: Captions = resolve_name(f"web.pages.{game}.captions:captions")(language)
        shown = captions.get(tool, [])
        names |= {name for caption in shown for name in (caption.name, *(caption.when or ()))}
        example = App(f"tool={tool}", Visitor(language), IdlePool(), lambda: None).tool
        example.leave()
        values = example.values | example.link
        spoken[language] = {
            "captions": [{k: v for k, v in each._asdict().items() if v} for each in shown],
            "example": {name: values.get(name, "") for name in sorted(names)},
            "ranks": {rank.letter: example.words.rank(rank) for rank in Rank if rank > Rank.NINE},
            "suitFirst": example.words.card(Card(Suit.SPADES, Rank.ACE)).startswith("♠"),
        }
    settings = {**kind.fields, **kind.settings}
    return {
        "subjects": [*kind.hands, *kind.events, *kind.subjects],
        "usual": {name: each.default for name, each in settings.items() if name in names},
        "spoken": spoken,
    }


def styles() -> str:
    """The components' sheets, each confined by a class as it otherwise is by a shadow root."""
    own = (ROOT / "web/styles/preview.css").read_text(encoding="utf-8")
    return own + "".join(f".with-{name} {{\n{nested(css)}}}\n" for name, css in _SHEETS.items())


def nested(sheet: str) -> str:
    """Every selector starts with "&": Safari before 17.2 drops one that starts with a letter."""

    def rule(found: re.Match[str]) -> str:
        selectors = (each.strip() for each in re.split(r",(?![^(]*\))", found[1]))
        return ", ".join(re.sub(r"^& :host(?:\((.*?)\))?", r"&\1", f"& {s}") for s in selectors)

    bare = re.sub(r"/\*.*?\*/", "", sheet, flags=re.DOTALL)
    return re.sub(r"(?:^|(?<=[{}]))([^{}@]+)(?=\{)", rule, bare)


async def _work_the_example() -> tuple[str, dict[str, Markup]]:
    changed = asyncio.Event()
    app = App("", Visitor(LANGUAGES[0]), LocalPool(), changed.set)
    while app.state == "working":
        changed.clear()
        await changed.wait()
    if app.state != "done":
        raise RuntimeError("The example could not be worked out.")
    previews, screen = {}, Screen()
    for language in LANGUAGES:
        app.act("lang", language)
        screen.show(app.page)
        screen.picker.html = screen.picker.markup()
        previews[language] = _markup(app, screen, screen.layout)
    return app.link.removeprefix("?").partition("&lang=")[0], previews


def _markup(app: App, screen: Screen, component: Any) -> Markup:  # noqa: ANN401
    if component is screen.bars.pane:
        return app.words.render("widgets/bars.html", bars=screen.bars.bars)
    # The footer's links need the site's address, which a build does not know.
    if not component.visible or component is screen.footer:
        return Markup()
    sheets = [f"with-{name}" for name, css in _SHEETS.items() if css in component.stylesheets]
    if isinstance(component, Column):
        classes = ["column", *sheets, *component.css_classes]
        inside = Markup().join(_markup(app, screen, child) for child in component)
    else:
        classes, inside = sheets, Markup("<div>{}</div>").format(Markup(component.html))
    return Markup('<div class="{}">{}</div>').format(" ".join(classes), inside)
