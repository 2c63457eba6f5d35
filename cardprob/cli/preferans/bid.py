"""The command for ten cards before the talon: bid."""

from argparse import Namespace

from cardprob.cli.arguments import AddCommand
from cardprob.cli.figures import whists_json, with_margins
from cardprob.cli.preferans.analysis import option_json, paragraphs
from cardprob.cli.preferans.house import (
    add_auction,
    add_circumstances,
    add_rules,
    auction_of,
    given_of,
    jobs_of,
    rules_of,
)
from cardprob.cli.terminal import Report, report, run, table
from cardprob.core.errors import InputError
from cardprob.core.numbers import read_number
from cardprob.preferans import Analysis, value_bids, write_act
from cardprob.preferans.declarer import FINEST_MARGIN
from cardprob.preferans.engine import Bidding, Sequel
from cardprob.preferans.notation import read_cards, read_contract, read_seat
from cardprob.preferans.rules import MISERE
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import TableWords


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    command = add("bid", say("bid or pass, and what each bid is worth with ten cards"))
    command.set_defaults(run=_bid)
    command.add_argument("hand", nargs="+", help=say("ten cards, as in AKJ98.K87.Q7."))
    command.add_argument("--bid", help=say("the bid to look at, as in 7h or misere"))
    command.add_argument("--within", help=say("the ± that it must reach, in whists"))
    add_auction(command, language)
    add_circumstances(command, language)
    add_rules(command, language)


def _bid(arguments: Namespace, words: TableWords) -> Report:
    given, reading = given_of(arguments), read_cards(" ".join(arguments.hand))
    if reading.discard:
        raise InputError("The bidding comes before the discard. Give the ten cards as dealt.")
    hand, seat, rules = reading.cards, read_seat(arguments.seat), rules_of(arguments)
    bid = None if arguments.bid is None else read_contract(arguments.bid)
    auction, within = auction_of(arguments), _margin(arguments.within)
    bidding = run(
        value_bids(hand, seat, bid=bid, rules=rules, given=given, auction=auction, within=within),
        jobs_of(arguments),
        lambda bidding: words.bid_prospects(bidding.chosen),
    )
    bid = bidding.chosen.bid

    asked = {"hand": hand, "seat": seat, "bid": bid, "low_cards": reading.low_cards}
    question = ", ".join([words.hand(hand), words.seat(seat), words.rules(rules)])
    chosen = [words.bid_prospects(bidding.chosen), words.bidding_basis(bidding.chosen)]
    chosen += [] if bid == MISERE else [words.endings(bidding)]
    return report(
        {**asked, **_call_json(bidding), **_json(bidding)},
        [question, *words.heard(auction, seat), *words.provisos(reading, given)],
        *paragraphs(words, bidding),
        [words.bidding_verdict(bidding)],
        [_bids_table(words, bidding)],
        [*chosen, *words.conceding_bid(bidding, rules)],
        [_helpers_table(words, bidding)] if bidding.helpers else [],
        words.outs(bidding) if bid == MISERE or (bidding.outs and bidding.misere) else [],
        words.bidding_model(seat, rules),
    )


def _margin(text: str | None) -> float | None:
    if text is None:
        return None
    if (margin := read_number(text)) < FINEST_MARGIN:
        raise InputError("--within is at least 0.2 whists, not “{text}”.", text=text)
    return margin


def _call_json(analysis: Analysis) -> dict[str, object]:
    def sequel(after: Sequel | None) -> dict[str, object] | None:
        return {**with_margins(chance=after.chance), **whists_json(after.whists)} if after else None

    best, passing = analysis.choices[0], analysis.passing
    return {
        "call": write_act(best.act),
        "up_to": best.up_to,
        "pass": {
            **whists_json(passing.whists if passing else None),
            "all_pass": sequel(analysis.all_pass),
            "defending": sequel(analysis.defending),
        },
        "calls": [
            option_json(analysis, option, "call", wins=option.wins) | {"up_to": option.up_to}
            for option in analysis.distinct
        ],
    }


def _json(bidding: Bidding) -> dict[str, object]:
    return {
        "bids": [
            {
                "bid": worth.bid,
                **whists_json(worth.whists),
                **with_margins(chance=worth.chance),
                "deals": worth.deals,
            }
            for worth in bidding.bids
        ],
        "talons": [
            {
                "talon": plan.talon,
                **with_margins(chance=bidding.share(plan.chance)),
                "discard": plan.discard,
                "contract": plan.contract or "concede",
            }
            for plan in bidding.talons
        ],
        "helpers": [
            {"card": card, **whists_json(whists)} for card, whists in bidding.helpers.items()
        ],
        "outs": {
            "cards": [*bidding.outs],
            **with_margins(
                chance=bidding.share(bidding.outs_chance), clean=bidding.share(bidding.clean_chance)
            ),
        },
    }


def _bids_table(words: TableWords, bidding: Bidding) -> str:
    rows = [
        [words.contract(worth.bid), words.worth(worth), words.percent(worth.chance)]
        for worth in bidding.bids
        if worth.chance
    ]
    return table([[words.say("Bid"), words.say("Whists"), words.say("Chance")], *rows], left=1)


def _helpers_table(words: TableWords, bidding: Bidding) -> str:
    rows = [
        [words.card(card), words.with_margin(whists, 0, signed=True) if whists else "—"]
        for card, whists in bidding.helpers.items()
    ]
    return table([[words.say("Helps in the talon"), words.say("Whists")], *rows], left=1)
