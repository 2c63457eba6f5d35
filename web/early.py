"""A link's first answer as plain markup, which is shown until the live page has been drawn."""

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


def plain_answer(app: App) -> str:
    """Nothing, if the link has no answer to show yet."""
    runner = app.tool.runner
    if (runner.working and runner.answer is None) or app.tool.link_faults:
        return ""
    return str(app.words.render("early.html", view=app.page.view, game=app.tool.game))


async def first_answer(opening: str) -> str:
    """For a first visit, which has yet to import Panel."""
    settings = json.loads(opening)
    visitor = Visitor(settings["language"], settings["site"], settings["stored"])
    app = App(settings["query"], visitor, IdlePool(), lambda: None)
    await asyncio.sleep(0)  # Lets the job begin.
    markup = plain_answer(app)
    app.tool.leave()
    await asyncio.sleep(0)  # Lets it end, or the snapshot would keep it.
    return markup
