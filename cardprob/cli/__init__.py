"""The `cardprob` command."""

import atexit
import gc
import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import TextIO

from cardprob.cli.arguments import language_of, translated_argparse
from cardprob.cli.commands import parser_for
from cardprob.cli.files import DISK_FULL
from cardprob.cli.streams import can_show, prepare_streams, show, warn
from cardprob.core.errors import InputError
from cardprob.wording.language import Language

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    # A hand may start with a dash for a void (-.AKQ.T98.7), which argparse would take for a flag.
    words = [re.sub(r"^-(?=[.,;|/])", "—", w) for w in (sys.argv[1:] if argv is None else argv)]
    prepare_streams()
    _collect_seldom()
    language = Language("en")
    try:
        chosen = Language(language_of(words))
        language, for_answer = _legible(chosen, sys.stderr), _legible(chosen, sys.stdout)
        with translated_argparse(for_answer):
            arguments = parser_for(for_answer, words).parse_args(words)
        language = arguments.words(language.code)  # Each game has its way to write a card.
        _answer(arguments, words, arguments.words(for_answer.code))
    except InputError as error:
        warn(language.error(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        pass  # The reader has all that it wants, as `head` does.
    except (OSError, MemoryError) as error:
        warn(_failure(error, language))
        return FAILED
    return 0


def _collect_seldom() -> None:
    """A command keeps nearly all that it makes, so looking for garbage only takes time."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # Or Python would take every table apart before it ends.


def _answer(arguments: Namespace, words: Sequence[str], language: Language) -> None:
    """A command gives one report, or a stream of them. Each is shown as soon as it is ready."""
    answer, is_legible = arguments.run(arguments, language), language.code == language_of(words)
    for facts, text in answer if isinstance(answer, Iterator) else [answer]:
        if shown := json.dumps(facts, default=str) if arguments.json else text:
            show(shown)
        is_legible &= can_show(shown, sys.stdout)
    if not is_legible:
        warn(
            language.say(
                "The terminal's encoding is {encoding}, so what it lacks was replaced. "
                "Set it to UTF-8.",
                encoding=sys.stdout.encoding,
            )
        )


def _legible(language: Language, stream: TextIO | None) -> Language:
    """English, on a terminal that has no Russian letters."""
    return language if can_show("яё", stream) else Language("en")


def _failure(error: OSError | MemoryError, language: Language) -> str:
    if isinstance(error, MemoryError):
        return language.say("There is not enough memory.")
    if isinstance(error, ChildProcessError):
        return language.say(
            "A worker process was killed, perhaps for lack of memory. Try a smaller --jobs."
        )
    if error.errno in DISK_FULL:
        return language.say("The answer cannot be written: the disk is full.")
    if sys.stdout is None:
        return language.say("The answer cannot be written: standard output is closed.")
    return language.say("The system reports an error: {reason}.", reason=error.strerror or error)
