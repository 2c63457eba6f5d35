"""The command for ten cards before the talon: bid."""

from argparse import Namespace

from cardprob.cli.arguments import MOST_JOBS, AddCommand, whole_number
from cardprob.cli.preferans.house import add_circumstances, add_rules, rules_of
from cardprob.cli.terminal import Report, report, run, table
from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate
from cardprob.core.numbers import read_number
from cardprob.preferans import value_bids
from cardprob.preferans.bidding import Bidding
from cardprob.preferans.bidding.sampling import FINEST_MARGIN, USUAL_MARGIN
from cardprob.preferans.contracts import MISERE
from cardprob.preferans.events import read_condition
from cardprob.preferans.notation import read_cards, read_contract, read_seat
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import TableWords


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    command = add("bid", say("what each bid is worth with ten cards"))
    command.set_defaults(run=_bid)
    command.add_argument("hand", nargs="+", help=say("ten cards, as in AKJ98.K87.Q7."))
    command.add_argument("--bid", default="6s", help=say("the bid to look at, as in 7h or misere"))
    command.add_argument(
        "--within", default=f"{USUAL_MARGIN:g}", help=say("the ± that it must reach, in whists")
    )
    add_circumstances(command, language)
    add_rules(command, language)


def _bid(arguments: Namespace, words: TableWords) -> Report:
    given, reading = read_condition(arguments.given), read_cards(" ".join(arguments.hand))
    if reading.discard:
        raise InputError("The bidding comes before the discard. Give the ten cards as dealt.")
    seat, bid, rules = read_seat(arguments.seat), read_contract(arguments.bid), rules_of(arguments)
    within = _margin(arguments.within)
    bidding = run(
        value_bids(reading.cards, seat, bid=bid, rules=rules, given=given, within=within),
        whole_number(arguments.jobs, "--jobs", MOST_JOBS),
        lambda bidding: words.bid_prospects(bidding.chosen),
    )

    asked = {"hand": reading.cards, "seat": seat, "bid": bid, "low_cards": reading.low_cards}
    question = ", ".join([words.hand(reading.cards), words.seat(seat), words.rules(rules)])
    chosen = [words.bid_prospects(bidding.chosen), words.bidding_basis(bidding.chosen)]
    chosen += [] if bid == MISERE else [words.endings(bidding)]
    return report(
        {**asked, **_json(bidding)},
        [question, *words.low_cards(reading.low_cards), *words.given(given)],
        [words.bidding_verdict(bidding)],
        [_bids_table(words, bidding)],
        [*chosen, *words.conceding_bid(bidding, rules)],
        [_helpers_table(words, bidding)] if bidding.helpers else [],
        words.outs(bidding) if bid == MISERE or bidding.outs else [],
        words.bidding_model(seat, rules),
    )


def _margin(text: str) -> float:
    if (margin := read_number(text)) < FINEST_MARGIN:
        raise InputError("--within is at least 0.2 whists, not “{text}”.", text=text)
    return margin


def _json(bidding: Bidding) -> dict[str, object]:
    def figure(whists: Estimate | None) -> dict[str, object]:
        return {"whists": whists and whists.value, "margin": whists and whists.margin}

    return {
        "bids": [
            {
                "bid": worth.bid,
                **figure(worth.whists),
                "chance": worth.chance and worth.chance.value,
                "deals": worth.deals,
            }
            for worth in bidding.bids
        ],
        "talons": [
            {
                "talon": plan.talon,
                "chance": plan.chance,
                "discard": plan.discard,
                "contract": plan.contract or "concede",
            }
            for plan in bidding.talons
        ],
        "helpers": [{"card": card, **figure(whists)} for card, whists in bidding.helpers.items()],
        "outs": {
            "cards": [*bidding.outs],
            "chance": bidding.outs_chance,
            "clean": bidding.clean_chance,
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
