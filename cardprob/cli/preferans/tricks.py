"""`tricks`: how the tricks fall for one discard and game."""

from argparse import Namespace

from cardprob.cli.arguments import AddCommand
from cardprob.cli.preferans.house import jobs_of
from cardprob.cli.preferans.layouts import add_asked, read_asked, tricks_table
from cardprob.cli.terminal import Report, report, run
from cardprob.preferans import (
    trick_odds,
)
from cardprob.preferans.notation import (
    read_game,
)
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import TableWords


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    tricks = add("tricks", say("how the tricks fall for one discard and game"))
    tricks.set_defaults(run=_tricks)
    tricks.add_argument("--game", required=True, help="s, c, d, h, nt, misere")
    add_asked(tricks, language)


def _tricks(arguments: Namespace, words: TableWords) -> Report:
    asked, game = read_asked(arguments), read_game(arguments.game)
    reading, seat, lead, given = asked
    tricks = run(
        trick_odds(asked.hand, reading.discard, game, seat, lead=lead, given=given),
        jobs_of(arguments),
        lambda odds: words.average(odds.tricks),
    ).tricks

    found = {"counts": tricks.counts, "total": tricks.total, "exact": tricks.exact}
    return report(
        {**asked.facts(), "game": game, **found},
        asked.heading(words, words.game(game)),
        [tricks_table(words, tricks, game)],
        [words.average(tricks), words.basis(tricks), words.play_model(seat, lead)],
    )
