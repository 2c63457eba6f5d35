"""`tricks`: how the tricks fall for one discard and game."""

from argparse import Namespace

from cardprob.cli.arguments import MOST_JOBS, AddCommand, whole_number
from cardprob.cli.preferans.play import add_asked, read_asked, tricks_table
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
        whole_number(arguments.jobs, "--jobs", MOST_JOBS),
        lambda odds: words.average(odds.tricks),
    ).tricks

    found = {"counts": tricks.counts, "total": tricks.total, "exact": tricks.exact}
    return report(
        {**asked.facts(), "game": game, **found},
        asked.heading(words, words.game(game)),
        [tricks_table(words, tricks, game)],
        [words.average(tricks), words.basis(tricks), words.play_model(seat, lead)],
    )
