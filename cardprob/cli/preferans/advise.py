"""`advise`: what to discard and declare."""

from argparse import Namespace

from cardprob.cli.arguments import AddCommand, whole_number
from cardprob.cli.figures import whists_json, with_margins
from cardprob.cli.preferans.house import (
    add_auction,
    add_circumstances,
    add_rules,
    auction_of,
    given_of,
    jobs_of,
    rules_of,
)
from cardprob.cli.preferans.layouts import tricks_table
from cardprob.cli.terminal import Report, report, run, table
from cardprob.preferans import Advice, Choice, Mix, advise
from cardprob.preferans.declarer import best_with
from cardprob.preferans.notation import read_cards, read_contract, read_seat
from cardprob.preferans.rules import MISERE, bid_or_lowest, winning_bid
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import TableWords

_MOST_ROWS = 9999


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    advice = add("advise", say("what to discard and declare"))
    advice.set_defaults(run=_advise)
    advice.add_argument("hand", nargs="+", help=say("all twelve cards, as in AKQ.AKQ.AQ7.AQ7"))
    advice.add_argument("--bid", help=say("the winning bid, as in 7h or misere"))
    advice.add_argument("--top", default="10", help=say("how many choices the table shows"))
    advice.add_argument("--open", action="store_true", help=say("only the figures with open cards"))
    add_auction(advice, language)
    add_rules(advice, language)
    add_circumstances(advice, language)


def _advise(arguments: Namespace, words: TableWords) -> Report:
    given = given_of(arguments)
    reading = read_cards(" ".join(arguments.hand))
    seat, rules = read_seat(arguments.seat), rules_of(arguments)
    auction = auction_of(arguments)
    named = None if arguments.bid is None else read_contract(arguments.bid)
    if auction.calls:
        named = winning_bid(auction, seat, rules, named).contract
    bid = bid_or_lowest(named, rules)
    top = whole_number(arguments.top, "--top", _MOST_ROWS)
    advice = run(
        advise(
            reading.cards,
            seat,
            bid=bid,
            rules=rules,
            given=given,
            auction=auction,
            open_cards=arguments.open,
        ),
        jobs_of(arguments),
        lambda advice: f"{words.choice(advice.best)}: {words.whists(advice.best)}",
    )

    asked = {"hand": reading.cards, "seat": seat, "bid": bid, "low_cards": reading.low_cards}
    best = advice.best
    question = [words.hand(reading.cards), words.seat(seat)]
    question += [words.say("bid {bid}", bid=words.contract(bid)), words.rules(rules)]
    own = best_with(advice, reading.cards, reading.discard)
    practical = advice.practical and whists_json(advice.practical)
    found = {
        "choices": _choices_json(advice),
        "concede": _concede_json(advice),
        "practical": practical,
    }
    heard = words.heard(auction, seat) if auction.calls else []
    mix = advice.hidden
    return report(
        {**asked, **found, **({"hidden": _mix_json(mix)} if mix else {})},
        [", ".join(question), *heard, *words.provisos(reading, given)],
        words.conceding(advice, bid, rules),
        [
            *([words.say("If you play after all:")] if advice.concedes else []),
            *words.hidden_plan(advice),
            words.verdict(best),
            words.prospects(best),
            words.basis(best.tricks),
            *words.left_sampled(advice),
            *words.rivals(advice),
            *words.in_practice(advice),
        ],
        [words.own_discard(own, best)] if own else [],
        [tricks_table(words, best.tricks, best.contract.game)],
        [_choices_table(words, advice.choices[:top])],
        [
            words.play_model(seat, best.lead, weighed=bool(heard) and bid != MISERE),
            words.whist_model(rules, bid),
            words.margins(),
        ],
        [words.mix_model()] if mix else [],
    )


def _concede_json(advice: Advice) -> dict[str, object] | None:
    return None if advice.concede is None else {"whists": advice.concede, "best": advice.concedes}


def _mix_json(mix: Mix) -> dict[str, object]:
    return {
        "mix": [{"discard": discard, "share": float(share)} for discard, share in mix.shares],
        "lead": mix.lead,
        "whists": mix.whists.value,
        "margin": mix.whists.margin,
        "clean": mix.clean.value,
        "clean_margin": mix.clean.margin,
        **with_margins(guesses=mix.guesses),
        "layouts": mix.layouts,
    }


def _choices_json(advice: Advice) -> list[dict[str, object]]:
    tied, too_close = set(advice.tied), set(advice.too_close)
    return [
        {
            "discard": choice.discard,
            "contract": choice.contract,
            "lead": choice.lead,
            "whists": choice.whists.value,
            "margin": choice.whists.margin,
            **with_margins(chance=choice.chance),
            "counts": choice.tricks.counts,
            "exact": choice.exact,
            "tied": choice in tied,
            "too_close": choice in too_close,
        }
        for choice in advice.choices
    ]


def _choices_table(words: TableWords, choices: tuple[Choice, ...]) -> str:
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
