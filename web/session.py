"""The Python half of page.js: keeps the Bokeh document and trades patches with the page."""

import asyncio
import json
from collections.abc import Callable
from functools import cache
from importlib import import_module
from traceback import format_exc
from typing import Any, NamedTuple

from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.document.events import DocumentChangedEvent, DocumentPatchedEvent

from web.app import App, Visitor
from web.early import plain_answer
from web.memory import Memory
from web.runtime.runner import Pool
from web.screen import Screen
from web.tools import REMEMBERED, TOOLS, URGENT_TOOLS
from web.widgets.chart import Palette

_PAGE: Any = "page"  # Marks the changes that came from the page, which need not go back.


class EmptyPage(NamedTuple):
    screen: Screen
    document: Document
    drawing: str  # The message that makes the page draw it, still empty.


@cache
def empty_page() -> EmptyPage:
    screen, document = Screen(), Document()
    root = screen.layout.get_root(document)
    document.add_root(root)
    item = {"doc": document.to_json(deferred=False), "root_id": root.id}
    return EmptyPage(screen, document, json.dumps({"draw": json.dumps(item)}))


def warm_up() -> None:
    """All that does not depend on the link. It is done before the snapshot, and so only once."""
    empty_page()
    import_module("numpy.random")
    for name in URGENT_TOOLS:
        TOOLS[name].load().warm_up()


class Session:
    """Messages in both directions are JSON text."""

    def __init__(self, opening: str, pool: Pool, post: Callable[[str], None]) -> None:
        self._screen, self._document, self._drawing = empty_page()
        self._post = post
        self._events: list[DocumentPatchedEvent] = []
        self._answered = 0
        self._busy = self._drawn = False
        self._document.on_change(self._note)
        # With no server behind a document, Panel drops its changes unless they are being held.
        self._document.hold()

        settings = json.loads(opening)
        visitor = Visitor(settings["language"], settings["site"], settings["stored"])
        # After a pause or an update, the other tabs get their questions back.
        queries: list[str] = [*settings.get("tabs", []), settings["query"]]
        first, *later = queries
        self._app = App(first, visitor, pool, self._flush)
        for query in later:
            self._app.visit(query)
        self._stored = Memory(REMEMBERED, settings["stored"]).text  # A link may add to it.
        self._screen.listener = self._app.act
        self._screen.paint(Palette(**settings["palette"]))
        if self._app.state == "working":
            # The job's first answer may need no worker. It then goes out in the first patch.
            asyncio.get_running_loop().call_soon(self._begin_or_fail)
        else:
            self._begin()

    def receive(self, text: str) -> None:
        message = json.loads(text)
        self._busy = True
        match message:
            case {"patch": patch}:
                self._document.apply_json_patch(patch, setter=_PAGE)
            case {"act": [name, value]}:
                self._app.act(name, value)
            case {"visit": query}:
                self._app.visit(query)
            case {"palette": palette}:
                self._screen.paint(Palette(**palette))
            case {"stored": stored}:
                self._app.remember(stored)
                self._stored = self._app.memory.text
            case {"storing": succeeded}:
                self._app.note_storing(succeeded=succeeded)
        self._answered = message["number"]
        self._busy = False
        self._flush()

    def _begin(self) -> None:
        """Sends the drawing, and then all that has changed so far."""
        self._post(json.dumps({"early": plain_answer(self._app)}))
        self._post(self._drawing)
        self._drawn = True
        self._flush()

    def _begin_or_fail(self) -> None:
        try:
            self._begin()
        except Exception:  # The event loop would swallow it, and the page wait for ever.
            self._post(json.dumps({"failed": {"error": format_exc()}}))

    def _note(self, event: DocumentChangedEvent) -> None:
        if isinstance(event, DocumentPatchedEvent) and event.setter != _PAGE:
            self._events.append(event)

    def _flush(self) -> None:
        """All changes go in one message, so the page never shows half of them."""
        # A tap that was made during the start is received before the page has anything to patch.
        if self._busy or not self._drawn:
            return
        self._screen.show(self._app.page)
        self._document.unhold()
        self._document.hold()
        app, models = self._app, self._document.models
        serializer = Serializer(references=models.synced_references, deferred=False)
        stored = app.memory.text
        update = {
            "patch": {"events": serializer.encode(self._events)},
            "answered": self._answered,
            "state": app.state,
            "tool": app.tool_name,
            "link": app.link,
            "place": app.place,
            "download": app.download,
            "store": [stored, self._stored] if stored != self._stored else None,
            "language": app.words.code,
            "title": app.title,
        }
        models.flush_synced(lambda model: not serializer.has_ref(model))
        self._events, self._stored, app.download = [], stored, None
        self._post(json.dumps({"update": update}))
