"""`cardprob preferans …`"""

import json
from argparse import BooleanOptionalAction, Namespace

from cardprob.cli.arguments import Parser, whole_number
from cardprob.cli.terminal import run, table
from cardprob.core.distributions import Distribution
from cardprob.core.errors import InputError
from cardprob.preferans import Advice, Choice, Game, Reading, advise, trick_odds
from cardprob.preferans.notation import read_card, read_cards, read_contract, read_game, read_seat
from cardprob.preferans.scoring import HOUSE_OPTIONS, read_rules
from cardprob.wording.language import Language
from cardprob.wording.preferans import PreferansWords, option_names

_MOST_JOBS, _MOST_ROWS = 61, 9999  # Windows can wait on no more than 61 processes.


def add_commands(parser: Parser, language: Language) -> None:
    say, add = language.say, parser.commands()
    tricks = add("tricks", say("how the tricks fall for one discard and game"))
    tricks.set_defaults(run=_tricks)
    tricks.add_argument("hand", nargs="+", help=say("the ten cards kept, as in AKQ.AKQ.AQ.AQ"))
    tricks.add_argument("--discard", default="", help=say("two cards, as in ..7.7 or “7d 7h”"))
    tricks.add_argument("--game", required=True, help="s, c, d, h, nt, misere")
    tricks.add_argument("--lead", help=say("a fixed first lead, as in As"))

    advice = add("advise", say("what to discard and declare"))
    advice.set_defaults(run=_advise)
    advice.add_argument("hand", nargs="+", help=say("all twelve cards, as in AKQ.AKQ.AQ7.AQ7"))
    advice.add_argument("--bid", default="6s", help=say("the winning bid, as in 7h or misere"))
    advice.add_argument("--rules", default="sochi", help="sochi, leningrad, rostov")
    advice.add_argument("--players", default="3", help="3, 4")
    advice.add_argument("--top", default="10", help=say("how many choices the table shows"))
    for option, name in option_names(language).items():
        advice.add_argument(
            f"--{option.replace('_', '-')}", action=BooleanOptionalAction, help=name
        )

    for command in (tricks, advice):
        command.add_argument("--seat", required=True, help=say("declarer's hand: 1, 2 or 3"))
        command.add_argument("--jobs", default="1", help=say("how many processes to use"))
        command.add_argument("--json", action="store_true", help=say("print one JSON object"))


def _tricks(arguments: Namespace, language: str) -> str:
    words = PreferansWords(language)
    reading = read_cards(" ".join(arguments.hand), arguments.discard)
    if not reading.discard:
        raise InputError("Name the two discarded cards: in brackets, or with --discard.")
    hand, game = reading.cards - reading.discard, read_game(arguments.game)
    seat = read_seat(arguments.seat)
    lead = None if arguments.lead is None else read_card(arguments.lead)
    tricks = run(
        trick_odds(hand, reading.discard, game, seat, lead=lead),
        whole_number(arguments.jobs, "--jobs", _MOST_JOBS),
        lambda odds: words.average(odds.tricks),
    ).tricks

    if arguments.json:
        asked = {"hand": hand, "discard": reading.discard, "game": game, "seat": seat, "lead": lead}
        found = {"counts": tricks.counts, "total": tricks.total, "exact": tricks.exact}
        return json.dumps({**asked, "low_cards": reading.low_cards, **found}, default=str)
    question = [words.hand(hand), words.say("discard {cards}", cards=words.cards(reading.discard))]
    question += [words.game(game), words.seat(seat)]
    question += [words.say("lead {card}", card=lead)] if lead else []
    return _paragraphs(
        [", ".join(question), *_low_cards(words, reading)],
        [_tricks_table(words, tricks, game)],
        [words.average(tricks), words.basis(tricks), words.play_model(seat, lead)],
    )


def _advise(arguments: Namespace, language: str) -> str:
    words = PreferansWords(language)
    reading = read_cards(" ".join(arguments.hand))
    seat, bid = read_seat(arguments.seat), read_contract(arguments.bid)
    options = {name: on for name in HOUSE_OPTIONS if (on := getattr(arguments, name)) is not None}
    rules = read_rules(arguments.rules, arguments.players, options)
    top = whole_number(arguments.top, "--top", _MOST_ROWS)
    advice = run(
        advise(reading.cards, seat, bid=bid, rules=rules),
        whole_number(arguments.jobs, "--jobs", _MOST_JOBS),
        lambda advice: f"{words.choice(advice.best)}: {words.whists(advice.best)}",
    )

    if arguments.json:
        asked = {"hand": reading.cards, "seat": seat, "bid": bid, "low_cards": reading.low_cards}
        return json.dumps({**asked, "choices": _choices_json(advice)}, default=str)
    best = advice.best
    question = [words.hand(reading.cards), words.seat(seat)]
    question += [words.say("bid {bid}", bid=words.contract(bid)), words.rules(rules)]
    own = next((choice for choice in advice.choices if choice.discard == reading.discard), None)
    return _paragraphs(
        [", ".join(question), *_low_cards(words, reading)],
        [
            words.verdict(best),
            words.prospects(best),
            words.basis(best.tricks),
            *words.rivals(advice),
        ],
        [words.own_discard(own)] if own else [],
        [_tricks_table(words, best.tricks, best.contract.game)],
        [_choices_table(words, advice.choices[:top])],
        [words.play_model(seat, best.lead), words.whist_model(rules, bid), words.margins()],
    )


def _choices_json(advice: Advice) -> list[dict[str, object]]:
    tied, too_close = set(advice.tied), set(advice.too_close)
    return [
        {
            "discard": choice.discard,
            "contract": choice.contract,
            "lead": choice.lead,
            "whists": choice.whists.value,
            "margin": choice.whists.margin,
            "chance": choice.chance.value,
            "counts": choice.tricks.counts,
            "exact": choice.exact,
            "tied": choice in tied,
            "too_close": choice in too_close,
        }
        for choice in advice.choices
    ]


def _tricks_table(words: PreferansWords, tricks: Distribution, game: Game) -> str:
    return table([words.tricks_heading(game), *words.tricks_rows(tricks, game)])


def _choices_table(words: PreferansWords, choices: tuple[Choice, ...]) -> str:
    say = words.say
    heading = [say("Discard"), say("Contract"), say("Lead"), say("Chance"), say("Whists"), ""]
    rows = [
        [
            words.cards(choice.discard),
            words.contract(choice.contract),
            words.card(choice.lead) if choice.lead else "—",
            words.percent(choice.chance),
            words.whists(choice),
            say("exact") if choice.exact else "",
        ]
        for choice in choices
    ]
    return table([heading, *rows], left=3)


def _low_cards(words: PreferansWords, reading: Reading) -> list[str]:
    return [words.low_cards(reading.low_cards)] if reading.low_cards else []


def _paragraphs(*paragraphs: list[str]) -> str:
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
