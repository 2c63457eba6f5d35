"""`whist` and `play`: the decisions of a contract, from what one seat has seen."""

from argparse import ArgumentParser, Namespace
from typing import Any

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
    add_auction,
    add_circumstances,
    add_rules,
    auction_of,
    given_of,
    rules_of,
)
from cardprob.cli.terminal import Report, report
from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.preferans import Analysis, Hand, Option, Reading, value_cards, value_whists
from cardprob.preferans.notation import (
    read_cards,
    read_contract,
    read_loose_cards,
    read_play,
    read_seat,
    read_whist,
    read_whists,
)
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import TableWords


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    whist = add("whist", say("whist, pass or half: what each is worth"))
    whist.set_defaults(run=_whist)
    whist.add_argument("--partner", help=say("your partner’s call: whist, pass or half"))
    _add_contract(whist, language)

    play = add("play", say("the lead or any later card, from what you have seen"))
    play.set_defaults(run=_play)
    play.add_argument("--play", default="", help=say("the players’ cards so far, as in “As Qs 9s”"))
    play.add_argument("--discard", default="", help=say("two cards, as in ..7.7 or “7d 7h”"))
    play.add_argument(
        "--partner-cards",
        default="",
        help=say("in open play: your partner’s cards, or for declarer those on his left"),
    )
    play.add_argument("--whists", default="", help=say("the defenders’ calls, as in “pass whist”"))
    _add_contract(play, language)


def _add_contract(command: ArgumentParser, language: Language) -> None:
    say = language.say
    command.add_argument("hand", nargs="+", help=say("ten cards as dealt, as in A97.J87.Q8.K7"))
    command.add_argument("--declarer", required=True, help=say("declarer's hand: 1, 2 or 3"))
    command.add_argument("--contract", required=True, help="6s … 10nt, misere")
    command.add_argument("--talon", default="", help=say("two cards, as in ..7.7 or “7d 7h”"))
    add_effort(command, language)
    add_auction(command, language)
    add_circumstances(command, language)
    add_rules(command, language)


def _asked(arguments: Namespace) -> dict[str, Any]:
    return {
        "seat": read_seat(arguments.seat),
        "declarer": read_seat(arguments.declarer),
        "contract": read_contract(arguments.contract),
        "talon": read_loose_cards(arguments.talon),
        "auction": auction_of(arguments),
        "rules": rules_of(arguments),
        "given": given_of(arguments),
        **effort_of(arguments),
    }


def _whist(arguments: Namespace, words: TableWords) -> Report:
    asked, reading = _asked(arguments), read_cards(" ".join(arguments.hand))
    partner = None if arguments.partner is None else read_whist(arguments.partner)
    analysis = analysed(value_whists(reading.cards, partner=partner, **asked), arguments, words)
    calls = [option_json(analysis, option, "call") for option in analysis.choices]
    return _report(words, reading, asked, analysis, calls=calls)


def _play(arguments: Namespace, words: TableWords) -> Report:
    asked, reading = _asked(arguments), read_cards(" ".join(arguments.hand))
    shown, discard = read_cards(arguments.partner_cards), read_loose_cards(arguments.discard)
    if reading.low_cards or shown.low_cards:
        raise InputError("In the play every card is named: write no x.")
    if discard and reading.discard and discard != reading.discard:
        raise InputError("The discard is given twice, with different cards.")
    job = value_cards(
        reading.cards,
        discard=discard or reading.discard,
        shown=shown.cards,
        whists=read_whists(arguments.whists),
        played=read_play(arguments.play),
        **asked,
    )
    analysis = analysed(job, arguments, words)
    cards = [
        option_json(analysis, option, "card") | {"equal": _equal_cards(option)}
        for option in analysis.choices
    ]
    turn = analysis.state.to_play if analysis.kind else None
    return _report(words, reading, asked, analysis, turn=turn, cards=cards)


def _equal_cards(option: Option) -> Hand:
    return Hand(card for card in option.equals if isinstance(card, Card) and card != option.act)


def _report(
    words: TableWords, reading: Reading, asked: dict[str, Any], analysis: Analysis, **more: object
) -> Report:
    cards = {"hand": reading.cards, "low_cards": reading.low_cards}
    contract = {"declarer": asked["declarer"], "contract": asked["contract"]}
    own = [words.reading(reading), words.seat(asked["seat"]), words.rules(asked["rules"])]
    return report(
        {**cards, **contract, **analysis_json(analysis), **more},
        [
            f"{', '.join(own)}; {words.who_plays(**contract)}",
            *words.provisos(reading, asked["given"]),
        ],
        *paragraphs(words, analysis),
    )
