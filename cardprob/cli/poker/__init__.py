"""`cardprob poker …`"""

from cardprob.cli.arguments import Parser
from cardprob.cli.poker import hands, money, solve
from cardprob.wording.language import Language
from cardprob.wording.poker.strategies import PokerWords


def add_commands(parser: Parser, language: Language) -> None:
    add = parser.game_commands(PokerWords)
    for commands in (hands, money, solve):
        commands.add_commands(add, language)
