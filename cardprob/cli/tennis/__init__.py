"""`cardprob tennis …`"""

from cardprob.cli.arguments import Parser
from cardprob.cli.tennis import files, match
from cardprob.wording.language import Language
from cardprob.wording.tennis.files import TennisWords


def add_commands(parser: Parser, language: Language) -> None:
    add = parser.game_commands(TennisWords)
    for commands in (match, files):
        commands.add_commands(add, language)
