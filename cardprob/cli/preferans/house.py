"""The flags for the house rules, and those that every long question takes."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from cardprob.cli.arguments import MOST_JOBS, whole_number
from cardprob.preferans import Rules, odds, read_auction
from cardprob.preferans.notation import read_rules
from cardprob.preferans.odds import Event
from cardprob.preferans.rules import HOUSE_OPTIONS, Auction
from cardprob.wording.language import Language
from cardprob.wording.preferans.play import option_names


def add_rules(command: ArgumentParser, language: Language) -> None:
    command.add_argument("--rules", default="sochi", help="sochi, leningrad, rostov")
    command.add_argument("--players", default="3", help="3, 4")
    for option, name in option_names(language).items():
        flag = f"--{option.replace('_', '-')}"
        command.add_argument(flag, action=BooleanOptionalAction, help=name)
    price = language.say("the points for a trick in an all-pass: 1, or 2 in Leningrad")
    command.add_argument("--trick-price", default="", help=price)


def rules_of(arguments: Namespace) -> Rules:
    options = {name: on for name in HOUSE_OPTIONS if (on := getattr(arguments, name)) is not None}
    return read_rules(arguments.rules, arguments.players, options, arguments.trick_price)


def add_circumstances(command: ArgumentParser, language: Language) -> None:
    command.add_argument("--seat", required=True, help=language.say("your hand: 1, 2 or 3"))
    add_jobs(command, language)
    add_given(command, language)


def add_jobs(command: ArgumentParser, language: Language) -> None:
    command.add_argument("--jobs", default="1", help=language.say("how many processes to use"))


def jobs_of(arguments: Namespace) -> int:
    return whole_number(arguments.jobs, "--jobs", MOST_JOBS)


def add_given(command: ArgumentParser, language: Language) -> None:
    command.add_argument("--given", help=language.say("what is known, as in “left has 4+ hearts”"))


def given_of(arguments: Namespace) -> Event | None:
    # The grammar of conditions is slow to load, and is loaded on first use.
    return odds.read_condition(arguments.given) if arguments.given else None


def add_auction(command: ArgumentParser, language: Language) -> None:
    calls = language.say("the calls from first hand on, as in “6s 6c pass”")
    command.add_argument("--auction", default="", help=calls)


def auction_of(arguments: Namespace) -> Auction:
    return read_auction(arguments.auction, rules_of(arguments))
