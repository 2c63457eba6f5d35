"""`cardprob preferans …`"""

from cardprob.cli.arguments import Parser
from cardprob.cli.preferans import counting, play, solve
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import TableWords


def add_commands(parser: Parser, language: Language) -> None:
    add = parser.game_commands(TableWords)
    for commands in (play, counting, solve):
        commands.add_commands(add, language)
