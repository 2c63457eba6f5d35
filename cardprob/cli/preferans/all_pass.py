"""`all-pass`: the tricks of a deal that nobody bid, and the card to play."""

from argparse import Namespace

from cardprob.cli.arguments import AddCommand
from cardprob.cli.preferans.analysis import (
    add_effort,
    analysed,
    analysis_json,
    effort_of,
    option_json,
    paragraphs,
)
from cardprob.cli.preferans.house import (
    add_circumstances,
    add_rules,
    given_of,
    rules_of,
)
from cardprob.cli.terminal import Report, report
from cardprob.core.errors import InputError
from cardprob.preferans import value_all_pass
from cardprob.preferans.notation import read_cards, read_play, read_seat, read_turned
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import TableWords


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    command = add("all-pass", say("the tricks of an all-pass, and the card to play"))
    command.set_defaults(run=_all_pass)
    command.add_argument("hand", nargs="+", help=say("ten cards as dealt, as in A97.J87.Q8.K7"))
    command.add_argument("--talon", default="", help=say("its cards as turned, as in “Ks 7d”"))
    command.add_argument(
        "--play", default="", help=say("the players’ cards so far, as in “As Qs 9s”")
    )
    add_effort(command, language)
    add_circumstances(command, language)
    add_rules(command, language)


def _all_pass(arguments: Namespace, words: TableWords) -> Report:
    given, reading = given_of(arguments), read_cards(" ".join(arguments.hand))
    if reading.discard:
        raise InputError("An all-pass has no discard. Give the ten cards as dealt.")
    hand, seat, rules = reading.cards, read_seat(arguments.seat), rules_of(arguments)
    talon, played = read_turned(arguments.talon), read_play(arguments.play)
    job = value_all_pass(
        hand, seat, rules=rules, talon=talon, played=played, given=given, **effort_of(arguments)
    )
    analysis = analysed(job, arguments, words)

    cards = [
        option_json(analysis, option, "card", mean=option.tricks.mean() if option.tricks else None)
        for option in analysis.choices
    ]
    question = ", ".join([words.hand(hand), words.seat(seat), words.rules(rules)])
    return report(
        {"hand": hand, "low_cards": reading.low_cards, **analysis_json(analysis), "cards": cards},
        [
            question,
            words.all_pass_rules(rules),
            *words.turned(talon),
            *words.provisos(reading, given),
        ],
        *paragraphs(words, analysis),
    )
