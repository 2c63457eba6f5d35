"""A reader at the table, who can tap only what the cloth offers him."""

import asyncio
import re
from html import unescape

from cardprob.core.cards import Card
from cardprob.preferans import Declaration, write_act
from web.app import App, Visitor
from web.early import IdlePool

_BUTTON = re.compile(r'<button [^>]*name="(\w+)" value="([^"]*)"([^>]*)>')


class Seated:
    """Without a pool that answers, no advice arrives and the engine does not move."""

    def __init__(self, query, pool=None, stored="", language="en"):
        self._loop, self._pool, self.taps = asyncio.new_event_loop(), pool, 0
        visitor = Visitor(language, "https://club.example/odds/", stored)
        self.app = self._do(lambda: App(query, visitor, pool or IdlePool(), lambda: None))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._pool = None
        self._do(self.app.tool.leave)
        self._loop.close()

    @property
    def sitting(self):
        return self.app.tool.desk.laid.sitting

    @property
    def cloth(self):
        return str(self.app.page.form.above)

    @property
    def sentence(self):
        markup = re.search(r'<p [^>]*id="verdict"[^>]*>(.*?)</p>', self.cloth, re.DOTALL)[1]
        return unescape(re.sub("<[^>]*>", "", markup))

    def offered(self, *names):
        found = _BUTTON.findall(self.cloth)
        usable = ((n, unescape(v)) for n, v, rest in found if 'aria-disabled="true"' not in rest)
        return [(name, value) for name, value in usable if name in names]

    def tap(self, name, value=""):
        assert (name, str(value)) in self.offered(name), f"{name} {value} is not on the cloth"
        self.taps += 1
        return self.use(name, value)

    def use(self, name, value=""):
        """Any control of the page."""
        self._do(lambda: self.app.act(name, str(value)))
        return self

    def visit(self, query):
        self._do(lambda: self.app.visit(query))
        return self

    def make(self, act):
        """Taps an act in the shortest way that the cloth has."""
        if isinstance(act, Card):
            return self.tap("card", act)
        if isinstance(act, Declaration) and act.contract:
            for card in act.discard if self.offered("card") else ():
                self.tap("card", card)
            return self.tap("word", act.contract)
        if ("word", write_act(act)) not in self.offered("word"):
            self.tap("panel", "ladder")
        return self.tap("word", write_act(act))

    def _do(self, action):
        async def settled():
            result = action()
            app = result if isinstance(result, App) else self.app
            await asyncio.sleep(0)
            while self._pool and app.state == "working":
                await asyncio.sleep(0)
            return result

        return self._loop.run_until_complete(settled())
