"""The app without a browser, and without workers."""

import asyncio
import re
from html import unescape

from web.app import App, Visitor
from web.bundle.preview import LocalPool
from web.early import IdlePool


def markup(app):
    header, _, form, view, footer = app.page
    return " ".join([header, form.above, form.below, *view.first[:2], *view.second[:2], footer])


def answered(query, *actions, **options):
    """As `visit`, once all the work is done."""
    return visit(query, *actions, pool=LocalPool(), **options)


def visit(query, *actions, language="en", stored="", pool=None):
    """The app after opening a link and using some controls, and the text that it shows.

    The action "visit" follows another link, as Back does, "wait" lets a job begin, and "done"
    lets it end.
    """

    async def finished(app):
        await asyncio.sleep(0)
        while pool and app.state == "working":
            await asyncio.sleep(0)

    async def use():
        visitor = Visitor(language, "https://club.example/odds/", stored)
        app = App(query, visitor, pool or IdlePool(), lambda: None)
        for name, value in actions:
            if name == "visit":
                app.visit(value)
            elif name == "wait":
                await asyncio.sleep(0)
            elif name == "done":
                await finished(app)
            else:
                app.act(name, value)
        await finished(app)
        app.tool.leave()
        return app

    app = asyncio.run(use())
    shown = re.sub(r"<(\w+)[^>]* hidden>.*?</\1>", "", markup(app), flags=re.DOTALL)
    return app, unescape(" ".join(re.sub("<[^>]*>", "", shown).split()))
