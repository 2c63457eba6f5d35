"""A conversation with the user: lines to him, and his answers from standard input."""

import sys

from cardprob.cli.files import input_lines
from cardprob.cli.streams import show

_LONGEST_ANSWER = 10_000  # Bytes.


class Dialogue:
    """One that is held `aside` goes to standard error, and leaves standard output to the JSON."""

    def __init__(self, *, aside: bool) -> None:
        self._aside, self._answers = aside, input_lines(_LONGEST_ANSWER)
        self._is_typed = sys.stdin is not None and sys.stdin.isatty()

    def tell(self, *lines: str) -> None:
        self._write("".join(f"{line}\n" for line in lines))

    def ask(self, question: str) -> str | None:
        """His answer, or None at the end of the input."""
        self._write(f"{question}> ")
        answer = next(self._answers, None)
        if answer is None or not self._is_typed:
            self._write("\n")  # Otherwise his Enter has ended the line.
        encoding = sys.stdin.encoding if self._is_typed else "utf-8-sig"
        return None if answer is None else answer.decode(encoding, errors="replace").strip()

    def _write(self, text: str) -> None:
        if not self._aside:
            show(text, end="")
        elif sys.stderr is not None:
            print(text, end="", file=sys.stderr, flush=True)
