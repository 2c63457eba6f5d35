"""The `cardprob` command."""

import json
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from io import TextIOWrapper

from cardprob.cli.arguments import language_of, speak
from cardprob.cli.commands import parser_for
from cardprob.core.errors import InputError
from cardprob.wording.language import Language

BAD_INPUT, INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    # A hand may open with a dash for a void, as in -.AKQ.T98.7, and is no option for that.
    words = [re.sub(r"^-(?=[.,;|/])", "—", w) for w in (sys.argv[1:] if argv is None else argv)]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows' own lacks ♠ ♣ ♦ ♥.
    language = Language("en")
    try:
        language = Language(language_of(words))
        with speak(language):
            arguments = parser_for(language, words).parse_args(words)
        language = arguments.words(language.code)
        for doubt in language.decimals_read(word.rpartition("=")[2] for word in words):
            print("cardprob:", doubt, file=sys.stderr)
        facts, text = arguments.run(arguments, language)
        print(json.dumps(facts, default=str) if arguments.json else text, flush=True)
    except InputError as error:
        print("cardprob:", *language.error(error).split(), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        with suppress(OSError):  # The reader has gone, as `head` does; Python must not flush again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
