"""Records that are pasted or opened. One that is refused replaces nothing."""

from contextlib import suppress
from functools import lru_cache

from cardprob.core.encodings import decode
from cardprob.core.errors import InputError
from cardprob.preferans import State, read_evening
from cardprob.preferans.notation import MOST_BYTES, Refused, sound
from web.pages.tool import Host
from web.pages.uploads import Upload

_FILE = "table.records"  # The last text of several deals, in the browser's storage.

_read = lru_cache(maxsize=1)(read_evening)  # Every redraw asks.


class RecordBox:
    """The text field, the file button, and the list of a file's deals."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.draft: str | None = None  # What has been typed and not opened yet.
        self.fault: InputError | None = None

    @property
    def deals(self) -> tuple[State | Refused, ...]:
        with suppress(InputError, KeyError):
            return _read(self._host.memory.files[_FILE]).deals
        return ()

    def act(self, name: str, value: str) -> State | None:
        """The deal that this control opens, if it opens one."""
        self.fault = None
        try:
            if name == "text":
                self.draft = value
            elif name == "read" and self.draft is not None:
                return self._open(self.draft)
            elif name == "file":
                return self._open(_text_of(Upload.sent(value)))
            elif name == "of_file" and int(value) < len(self.deals):
                return sound(self.deals[int(value)])
        except InputError as fault:
            self.fault = fault
        return None

    def forget(self) -> None:
        self.draft = self.fault = None

    def _open(self, text: str) -> State:
        deals = _read(text).deals
        first = sound(next((deal for deal in deals if isinstance(deal, State)), deals[0]))
        if deals[1:]:
            self._host.memory.files[_FILE] = text
        return first


def _text_of(upload: Upload) -> str:
    if upload.content is None:
        raise InputError("Records can be up to {n} kB long.", n=MOST_BYTES // 1000)
    return decode(upload.content)
