"""The whole page: a header, and the tool under it."""

from collections.abc import Callable
from urllib.parse import parse_qsl, urlencode

from cardprob.wording.language import LANGUAGES
from web.pages.advice import AdvicePage
from web.runtime.workers import Pool
from web.widgets.view import View, column
from web.words import page_words


class App:
    """`changed` is called whenever there is something new to show."""

    def __init__(self, query: str, language: str, pool: Pool, changed: Callable[[], None]) -> None:
        self.words = page_words(language)
        self._header = View(self._act)
        link = dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))
        self.page = AdvicePage(link, self.words, pool, changed)
        self.layout = column("app", self._header, *self.page.columns)
        self._show_header()

    @property
    def link(self) -> str:
        return "?" + urlencode({**self.page.link, "lang": self.words.code}, safe="()")

    def _act(self, _name: str, language: str) -> None:
        self.words = page_words(language)
        self._show_header()
        self.page.translate(self.words)

    def _show_header(self) -> None:
        self._header.html = self.words.render("header.html", languages=LANGUAGES)
