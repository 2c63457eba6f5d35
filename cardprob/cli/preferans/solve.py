"""The command for one open deal."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from cardprob.cli.arguments import AddCommand
from cardprob.cli.terminal import Report, report, table
from cardprob.core.errors import InputError
from cardprob.preferans import Deal, read_cards
from cardprob.preferans.notation import read_game, read_play, read_seat
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import TableWords

if TYPE_CHECKING:
    from cardprob.preferans.solver import Guessing


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    solve = add("solve", say("one deal with open cards: every legal card, and the best line"))
    solve.set_defaults(run=_solve)
    for player in ("declarer", "left", "right"):
        solve.add_argument(player)
    solve.add_argument("--game", required=True, help="s, c, d, h, nt, misere")
    solve.add_argument("--seat", required=True, help=say("declarer's hand: 1, 2 or 3"))
    solve.add_argument("--play", default="", help=say("cards played, as in “Js 7h”"))
    hidden = say("in a misère: what each card catches while the discard is hidden")
    solve.add_argument("--hidden", action="store_true", help=hidden)


def _solve(arguments: Namespace, words: TableWords) -> Report:
    readings = [read_cards(text) for text in (arguments.declarer, arguments.left, arguments.right)]
    if any(reading.low_cards for reading in readings):
        raise InputError("In an open deal every card is named: write no x.")
    hands = tuple(reading.cards - reading.discard for reading in readings)
    deal = Deal(
        hands, read_game(arguments.game), read_seat(arguments.seat), read_play(arguments.play)
    )
    if arguments.hidden:
        return _guessing(deal.guessing().result(), words)
    outcomes, end = deal.outcomes().result(), deal
    while card := end.outcomes().result().best:
        end = end.after(card)

    after = {str(card): tricks for card, tricks in outcomes.after.items()}
    cards = [[words.card(card), str(tricks)] for card, tricks in outcomes.after.items()]
    tricks = [end.played[at : at + len(hands)] for at in range(0, len(end.played), len(hands))]
    line = [
        [f"{number}.", *map(words.card, trick), words.player(winner)]
        for number, (trick, winner) in enumerate(zip(tricks, end.winners, strict=True), start=1)
    ]
    return report(
        {"tricks": outcomes.tricks, "after": after, "line": end.played[len(deal.played) :]},
        [table([[words.player(p), words.hand(hand)] for p, hand in enumerate(hands)], left=2)],
        [words.open_result(outcomes.tricks)],
        [table([[words.player(deal.turn), words.say("Declarer's tricks")], *cards], left=1)]
        * bool(cards),
        [words.say("The best line, and who takes each trick:"), table(line, left=5)],
    )


def _guessing(guessing: Guessing, words: TableWords) -> Report:
    after = {str(card): ways for card, ways in guessing.after.items()}
    found = {"discards": guessing.suspects, "ways": guessing.ways, "after": after}
    return report(
        {**found, "guess_now": guessing.guesses_now},
        words.suspicions(guessing),
        [table(words.catches_table(guessing), left=2)] if guessing.after else [],
        [words.catches_legend()],
    )
