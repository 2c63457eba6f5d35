"""`cardprob bridge …`"""

from cardprob.cli.arguments import Parser
from cardprob.cli.bridge import deals, suits, tables
from cardprob.wording.bridge.tables import BridgeWords
from cardprob.wording.language import Language


def add_commands(parser: Parser, language: Language) -> None:
    add = parser.game_commands(BridgeWords)
    for commands in (suits, tables, deals):
        commands.add_commands(add, language)
