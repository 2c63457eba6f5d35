"""The tree of commands. Only the branch that is asked for is imported."""

from collections.abc import Sequence
from importlib import import_module

from cardprob import __version__
from cardprob.cli.arguments import Parser
from cardprob.wording.language import Language


def parser_for(language: Language, words: Sequence[str] | None = None) -> Parser:
    """With enough of the tree to parse these words; without words, with all of it."""
    say = language.say
    parser = Parser(language, prog="cardprob", description=say("Exact card odds."))
    parser.add_argument(
        "--version", action="version", version=__version__, help=say("show the version")
    )
    summaries = {
        "preferans": say("tricks, discard and contract"),
        "bridge": say("splits, hands, conditions and suit play"),
        "poker": say("equity, decisions, bankroll and equilibrium"),
        "tennis": say("a match, ratings and prices"),
    }
    add_game = parser.commands()
    for game, summary in summaries.items():
        commands = add_game(game, summary)
        if words is None or game in words:
            _add_commands(commands, language, game, _command(game, words or ()))
    return parser


def _command(game: str, words: Sequence[str]) -> str | None:
    """The word after the game's name."""
    return next(iter(words[words.index(game) + 1 :]), None) if words else None


def _add_commands(parser: Parser, language: Language, game: str, command: str | None) -> None:
    """Help, and the message for an unknown command, list them all and so need every module."""
    package = import_module(f"cardprob.cli.{game}")
    add = parser.game_commands(package.WORDS)
    needed = [module for module, commands in package.MODULES.items() if command in commands]
    for module in needed or package.MODULES:
        import_module(f"{package.__name__}.{module}").add_commands(add, language)
