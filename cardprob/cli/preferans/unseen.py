"""`whist` and `play`: the decisions of a contract, from what one seat has seen."""

from argparse import ArgumentParser, Namespace
from typing import Any

from cardprob.cli.arguments import MOST_JOBS, AddCommand, whole_number
from cardprob.cli.figures import with_margins
from cardprob.cli.preferans.house import (
    add_auction,
    add_circumstances,
    add_rules,
    auction_of,
    rules_of,
)
from cardprob.cli.terminal import Report, laid_out, report, run
from cardprob.core.errors import InputError
from cardprob.preferans import Hand, Reading, value_cards, value_whists
from cardprob.preferans.engine.unseen.questions import LEAST_DEALS, MOST_DEALS
from cardprob.preferans.engine.unseen.trials import USUAL_DEALS, Forecast, Worth
from cardprob.preferans.notation import (
    read_cards,
    read_contract,
    read_loose_cards,
    read_play,
    read_seat,
)
from cardprob.preferans.notation.whists import read_whist, read_whists
from cardprob.preferans.odds.events import read_condition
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
    command.add_argument("--deals", default=str(USUAL_DEALS), help=say("how many deals to play"))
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
        "given": read_condition(arguments.given),
        "deals": whole_number(arguments.deals, "--deals", MOST_DEALS, LEAST_DEALS),
    }


def _whist(arguments: Namespace, words: TableWords) -> Report:
    asked, reading = _asked(arguments), read_cards(" ".join(arguments.hand))
    partner = None if arguments.partner is None else read_whist(arguments.partner)
    job = value_whists(reading.cards, partner=partner, **asked)
    answer = run(job, whole_number(arguments.jobs, "--jobs", MOST_JOBS), words.whist_verdict)
    forecast = answer.forecast
    calls = [{"call": worth.choice, **_worth_json(worth)} for worth in answer.calls]
    return report(
        {**_json(reading, asked, forecast), "calls": calls},
        _heading(words, reading, asked),
        [words.whist_verdict(answer), *words.doubts(answer)],
        laid_out(words, words.calls_table(answer)),
        words.outlook(forecast),
        laid_out(words, words.shares_table(forecast)),
        laid_out(words, words.trumps_table(forecast)),
        laid_out(words, words.honours_table(forecast)),
        [words.deals_basis(forecast), words.unseen_model(), words.division_model()],
    )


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
    answer = run(job, whole_number(arguments.jobs, "--jobs", MOST_JOBS), words.card_verdict)
    forecast, whists = answer.forecast, answer.whists
    cards = [
        {"card": card, **_worth_json(worth), "equal": Hand(worth.choice) - Hand([card])}
        for worth in answer.cards
        for card in reversed(worth.choice)
    ]
    known = words.hidden_discard(asked["contract"])
    position = {"turn": answer.turn, "whists": whists.value, "margin": whists.margin}
    return report(
        {**_json(reading, asked, forecast), **position, "cards": cards},
        _heading(words, reading, asked),
        [words.card_verdict(answer), *words.doubts(answer), *known],
        laid_out(words, words.cards_table(answer)),
        words.outlook(forecast),
        [words.deals_basis(forecast), words.unseen_model(), words.pair_model()],
    )


def _heading(words: TableWords, reading: Reading, asked: dict[str, Any]) -> list[str]:
    own = [words.reading(reading), words.seat(asked["seat"]), words.rules(asked["rules"])]
    contract = words.who_plays(asked["declarer"], asked["contract"])
    provisos = [*words.low_cards(reading.low_cards), *words.given(asked["given"])]
    return [f"{', '.join(own)}; {contract}", *provisos]


def _worth_json(worth: Worth[Any]) -> dict[str, object]:
    return {
        "whists": worth.whists.value,
        "margin": worth.whists.margin,
        "exact": worth.whists.exact,
        "loss": worth.loss.value,
        "loss_margin": worth.loss.margin,
    }


def _json(reading: Reading, asked: dict[str, Any], forecast: Forecast) -> dict[str, object]:
    return {
        "hand": reading.cards,
        "low_cards": reading.low_cards,
        **{name: asked[name] for name in ("seat", "declarer", "contract")},
        **with_margins(
            chances=forecast.chances,
            down=forecast.down,
            short=forecast.short,
            trumps=forecast.trumps,
            holds={str(card): chance for card, chance in forecast.holds.items()},
        ),
        "mean": forecast.mean.value,
        "mean_margin": forecast.mean.margin,
        "odd": forecast.odd,
        "exact": forecast.mean.exact,
        "deals": forecast.deals,
    }
