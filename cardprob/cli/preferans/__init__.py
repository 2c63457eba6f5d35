"""`cardprob preferans …`"""

from cardprob.cli.arguments import Parser
from cardprob.cli.preferans import counting, play, solve
from cardprob.wording.language import Language


def add_commands(parser: Parser, language: Language) -> None:
    add_plain = parser.commands()

    def add(name: str, summary: str) -> Parser:
        command = add_plain(name, summary)
        command.add_argument(
            "--json", action="store_true", help=language.say("print one JSON object")
        )
        return command

    for commands in (play, counting, solve):
        commands.add_commands(add, language)
