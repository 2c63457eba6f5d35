"""The first paint: the app itself, run here on its example, and written out as plain markup."""

import asyncio
import pickle
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from markupsafe import Markup
from panel.layout import Column

from cardprob.core.workers import perform
from cardprob.wording.language import LANGUAGES
from web.app import App, Visitor
from web.bundle.environment import ROOT
from web.pages import TOOLS, tool_class
from web.pages.preferans.tool import PreferansTool
from web.pages.tool import Tool
from web.runtime.workers import JsBytes
from web.screen import Screen
from web.settings import RULES, USUAL_RULES

# In the order in which components name them.
_SHEETS = {
    name: (ROOT / "web/styles" / f"{name}.css").read_text(encoding="utf-8")
    for name in ("layout", "controls", "picker", "form", "answer", "tools")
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
    kinds = {name: tool_class(name) for name in TOOLS}
    tools = [(name, _about(kind)) for name, kind in kinds.items()]
    rules = {"names": [*RULES], "usual": USUAL_RULES}
    example, previews = asyncio.run(_work_the_example())
    return {"example": example, "previews": previews, "app": {"tools": tools, "rules": rules}}


def _about(kind: type[Tool]) -> dict[str, object]:
    """The preview has the first tool's pack, so it can show the cards of that game only."""
    if not issubclass(kind, PreferansTool):
        return {"hands": {}, "shared": [], "cleared": {}}
    shared = [name for name in kind.shared if name not in RULES]
    return {"hands": kind.hands, "wanted": kind.wanted, "shared": shared, "cleared": kind.cleared}


def styles() -> str:
    """The components' sheets, each confined by a class as it otherwise is by a shadow root."""
    hosted = {name: re.sub(r":host(?:\((.*?)\))?", r"&\1", css) for name, css in _SHEETS.items()}
    own = (ROOT / "web/styles/preview.css").read_text(encoding="utf-8")
    return own + "".join(f".with-{name} {{\n{css}}}\n" for name, css in hosted.items())


async def _work_the_example() -> tuple[str, dict[str, Markup]]:
    changed = asyncio.Event()
    app = App(Screen(), "", Visitor(LANGUAGES[0]), LocalPool(), changed.set)
    while app.tool.state == "working":
        changed.clear()
        await changed.wait()
    if app.tool.state != "done":
        raise RuntimeError("The example could not be worked out.")
    previews = {}
    for language in LANGUAGES:
        app.act("lang", language)
        app.screen.picker.html = app.screen.picker.markup()
        previews[language] = _markup(app, app.screen.layout)
    return app.link.removeprefix("?").partition("&lang=")[0], previews


def _markup(app: App, component: Any) -> Markup:  # noqa: ANN401
    screen = app.screen
    if component is screen.bars.pane:
        return app.words.render("shell/bars.html", bars=screen.bars.bars)
    # The footer's links need the site's address, which a build does not know.
    if not component.visible or component in (screen.trace.pane, screen.footer):
        return Markup()
    sheets = [f"with-{name}" for name, css in _SHEETS.items() if css in component.stylesheets]
    if isinstance(component, Column):
        classes = ["column", *sheets, *component.css_classes]
        inside = Markup().join(_markup(app, child) for child in component)
    else:
        classes, inside = sheets, Markup("<div>{}</div>").format(Markup(component.html))
    return Markup('<div class="{}">{}</div>').format(" ".join(classes), inside)
