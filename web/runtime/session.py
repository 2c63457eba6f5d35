"""The Python half of page.js: keeps the Bokeh document and trades patches with the page."""

import json
from collections.abc import Callable
from typing import Any

from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.document.events import DocumentChangedEvent, DocumentPatchedEvent

from web.app import App
from web.runtime.workers import Pool

_PAGE: Any = "page"  # Marks the changes that came from the page, which need not go back.


class Session:
    """Messages in both directions are JSON text."""

    def __init__(self, opening: str, pool: Pool, post: Callable[[str], None]) -> None:
        settings = json.loads(opening)
        self._post = post
        self._events: list[DocumentPatchedEvent] = []
        self._answered = 0
        self._busy = True

        self._app = App(settings["query"], settings["language"], pool, self._flush)
        self._app.screen.paint(dark=settings["dark"])
        self._document = Document()
        root = self._app.screen.layout.get_root(self._document)
        self._document.add_root(root)
        post(json.dumps({"draw": {"doc": self._document.to_json(deferred=False), "root": root.id}}))
        self._document.on_change(self._note)
        # With no server behind a document, Panel drops its changes unless they are being held.
        self._document.hold()
        self._release()

    def receive(self, text: str) -> None:
        message = json.loads(text)
        self._busy = True
        if "patch" in message:
            self._document.apply_json_patch(message["patch"], setter=_PAGE)
        else:
            self._app.screen.paint(dark=message["dark"])
        self._answered = message["number"]
        self._release()

    def _note(self, event: DocumentChangedEvent) -> None:
        if isinstance(event, DocumentPatchedEvent) and event.setter != _PAGE:
            self._events.append(event)

    def _release(self) -> None:
        self._busy = False
        self._flush()

    def _flush(self) -> None:
        """All changes go in one message, so the page never shows half of them."""
        if self._busy:
            return
        self._document.unhold()
        self._document.hold()
        app, models = self._app, self._document.models
        serializer = Serializer(references=models.synced_references, deferred=False)
        update = {
            "patch": {"events": serializer.encode(self._events)},
            "answered": self._answered,
            "state": app.tool.state,
            "link": app.link,
            "language": app.words.code,
            "title": app.words.say("Preferans, counted exactly"),
        }
        models.flush_synced(lambda model: not serializer.has_ref(model))
        self._events = []
        self._post(json.dumps({"update": update}))
