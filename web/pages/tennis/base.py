"""What the tennis tools have in common."""

from cardprob.core.errors import InputError
from cardprob.core.jobs import Answer
from cardprob.tennis.files.sheet import text_of
from cardprob.wording.tennis.files import TennisWords
from web.pages import uploads
from web.pages.tool import Question, Tool
from web.words import PageWords

MOST_BYTES = 64_000_000  # A file is copied several times on its way to a worker.


class TennisPage(PageWords, TennisWords):
    def made_up_names(self) -> list[str]:
        return self.say("Aldren Borsk Cavetti Eskel Marrow Varnier").split()


def too_large() -> InputError:
    return InputError("The page takes up to {n} MB. The command takes more.", n=MOST_BYTES // 10**6)


class Upload(uploads.Upload):
    def text(self) -> str:
        if self.content is None:
            raise too_large()
        try:
            return text_of(self.content, MOST_BYTES)
        except ModuleNotFoundError as error:
            raise InputError(
                "The part of the page that reads workbooks did not load. Open the file again when "
                "there is a connection, or save it as CSV."
            ) from error


class TennisTool(Tool[Question, Answer]):
    game = "tennis"

    @property
    def words(self) -> TennisPage:
        return TennisPage.of(self.host.words.code)

    def render(self, template: str, /, **facts: object) -> str:
        return super().render(
            template, most_bytes=MOST_BYTES, more_kinds=".gz,.xlsx,.xls,.ods", **facts
        )
