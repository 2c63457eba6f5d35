"""What the tennis tools have in common."""

from cardprob.core.errors import InputError
from cardprob.core.jobs import Answer
from cardprob.wording.tennis.files import TennisWords
from web.pages import uploads
from web.pages.tool import Question, Tool
from web.words import PageWords

MOST_MEGABYTES = 64  # A file is copied several times on its way to a worker.


class TennisPage(PageWords, TennisWords):
    pass


class Upload(uploads.Upload):
    def read(self) -> bytes:
        if self.content is None:
            raise InputError(
                "The page takes up to {n} MB. The command takes more.", n=MOST_MEGABYTES
            )
        return self.content


class TennisTool(Tool[Question, Answer]):
    game = "tennis"

    @property
    def words(self) -> TennisPage:
        return TennisPage.of(self.host.words.code)

    def render(self, template: str, /, **facts: object) -> str:
        return super().render(template, most_bytes=MOST_MEGABYTES * 10**6, **facts)
