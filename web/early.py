"""A link's first answer as plain markup. A first visit shows it while Panel is being imported."""

import asyncio
import json
from collections.abc import Iterable

from web.app import App, Visitor
from web.runtime.runner import JsBytes


class IdlePool:
    """It never answers, so a job gets only as far as it can without workers."""

    def run(self, _parts: list[bytes]) -> "asyncio.Future[Iterable[JsBytes]]":
        return asyncio.Future()

    def cancel(self) -> None:
        pass


async def first_answer(opening: str) -> str:
    """Nothing, if the link has no answer to show yet."""
    settings = json.loads(opening)
    visitor = Visitor(settings["language"], settings["site"], settings["stored"])
    app = App(settings["query"], visitor, IdlePool(), lambda: None)
    await asyncio.sleep(0)  # Lets the job begin.
    waiting = app.tool.runner.working and app.tool.runner.answer is None
    app.tool.leave()
    await asyncio.sleep(0)  # Lets it end, or the snapshot would keep it.
    if waiting or app.tool.link_faults:
        return ""
    return str(app.words.render("early.html", view=app.page.view, game=app.tool.game))
