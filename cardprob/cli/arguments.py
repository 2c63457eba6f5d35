"""argparse in the user's language, with bad usage reported like any other bad input."""

import argparse
import gettext
import locale
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn

from cardprob.cli.streams import show
from cardprob.core.errors import InputError
from cardprob.wording.language import CATALOGUES, DOMAIN, LANGUAGES, Language

LAST_SEED = 999_999_999
MOST_JOBS = 61  # Windows can wait on no more processes.

AddCommand = Callable[[str, str], "Parser"]


class Parser(argparse.ArgumentParser):
    def __init__(self, language: Language, **settings: Any) -> None:  # noqa: ANN401
        # If flags could be abbreviated, any new flag might break a script.
        super().__init__(allow_abbrev=False, **settings)
        self._language = language
        self.add_argument("--lang", choices=LANGUAGES, help=language.say("default: the system's"))

    def add_argument(self, *names: str, **settings: Any) -> argparse.Action:  # noqa: ANN401
        if isinstance(default := settings.get("default"), str) and default and "help" in settings:
            settings["help"] += "" if default == argparse.SUPPRESS else f" [{default}]"
        return super().add_argument(*names, **settings)

    def commands(self) -> AddCommand:
        """A function that adds a subcommand, given its name and summary."""
        commands = self.add_subparsers(required=True)

        def add(name: str, summary: str) -> Parser:
            return commands.add_parser(
                name, language=self._language, help=summary, description=summary
            )

        return add

    def game_commands(self, words: type[Language]) -> AddCommand:
        """Likewise, for commands that answer in a game's words or in JSON."""
        add_plain, summary = self.commands(), self._language.say("print one JSON object")

        def add(name: str, purpose: str) -> Parser:
            command = add_plain(name, purpose)
            command.set_defaults(words=words)
            command.add_argument("--json", action="store_true", help=summary)
            return command

        return add

    def error(self, message: str) -> NoReturn:
        raise InputError("{problem}. See “{command} --help”.", problem=message, command=self.prog)

    def _print_message(self, message: str, file: object = None) -> None:  # noqa: ARG002
        """Help and the version. argparse would hide a failure to write them."""
        show(message, end="")


def language_of(words: Sequence[str]) -> str:
    """Needed before the parser exists, since its help is translated too."""
    for word, following in zip(words, [*words[1:], None], strict=False):
        if word.startswith("--lang="):
            return word.removeprefix("--lang=")
        if word == "--lang" and following:
            return following
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these. Its locale is named as in "Russian_Russia.1251".
    spoken = next(filter(None, names), locale.setlocale(locale.LC_CTYPE))
    return "ru" if spoken.lower().startswith("ru") else "en"


@contextmanager
def translated_argparse(language: Language) -> Iterator[None]:
    """Have argparse word its own messages from our catalogue. It asks gettext's default domain."""
    domain, before = gettext.textdomain(), os.environ.get("LANGUAGE")
    gettext.bindtextdomain(DOMAIN, CATALOGUES)
    gettext.textdomain(DOMAIN)
    os.environ["LANGUAGE"] = language.code
    try:
        yield
    finally:
        gettext.textdomain(domain)
        del os.environ["LANGUAGE"]
        if before is not None:
            os.environ["LANGUAGE"] = before


def whole_number(text: str, flag: str, most: int, least: int = 1) -> int:
    if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
        raise InputError(
            "{flag} takes a whole number from {least} to {n}, not “{text}”.",
            least=least,
            flag=flag,
            n=most,
            text=text,
        )
    return int(text)


def _argparse_messages(say: Callable[[str], object]) -> None:
    """Never called: it puts these messages of argparse into the catalogue."""
    say("usage: ")
    say("options")
    say("positional arguments")
    say("show this help message and exit")
    say("the following arguments are required: %s")
    say("unrecognized arguments: %s")
    say("expected one argument")
    say("not allowed with argument %s")
    say("argument %(argument_name)s: %(message)s")
    say("invalid choice: %(value)r (choose from %(choices)s)")
