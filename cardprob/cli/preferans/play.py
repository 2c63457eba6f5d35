"""The commands that play all the layouts out: tricks, advise and explain."""

from argparse import Namespace
from dataclasses import replace
from typing import NamedTuple

from cardprob.cli.arguments import MOST_JOBS, AddCommand, whole_number
from cardprob.cli.preferans.house import add_circumstances, add_rules, rules_of
from cardprob.cli.terminal import Report, report, run, table, workers
from cardprob.core.cards import Card
from cardprob.core.distributions import Distribution
from cardprob.core.errors import InputError
from cardprob.preferans import (
    Advice,
    Choice,
    Game,
    Hand,
    Reading,
    Seat,
    advise,
    explain,
    trick_odds,
)
from cardprob.preferans.advice.standings import best_with
from cardprob.preferans.events import Event, read_condition
from cardprob.preferans.notation import (
    read_card,
    read_cards,
    read_contract,
    read_game,
    read_loose_cards,
    read_seat,
)
from cardprob.preferans.pack import TWELVE
from cardprob.preferans.reasons import Account
from cardprob.wording.language import Language
from cardprob.wording.preferans.events import plain_text
from cardprob.wording.preferans.tables import TableWords

_MOST_ROWS = 9999


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    tricks = add("tricks", say("how the tricks fall for one discard and game"))
    tricks.set_defaults(run=_tricks)
    tricks.add_argument("--game", required=True, help="s, c, d, h, nt, misere")
    why = add("explain", say("what beats a contract, and what gives an overtrick"))
    why.set_defaults(run=_explain)
    why.add_argument("--contract", required=True, help="6s, 8nt, misere")
    for command in (tricks, why):
        command.add_argument("hand", nargs="+", help=say("the ten cards kept, as in AKQ.AKQ.AQ.AQ"))
        command.add_argument("--discard", default="", help=say("two cards, as in ..7.7 or “7d 7h”"))
        command.add_argument("--lead", help=say("a fixed first lead, as in As"))

    advice = add("advise", say("what to discard and declare"))
    advice.set_defaults(run=_advise)
    advice.add_argument("hand", nargs="+", help=say("all twelve cards, as in AKQ.AKQ.AQ7.AQ7"))
    advice.add_argument("--bid", default="6s", help=say("the winning bid, as in 7h or misere"))
    advice.add_argument("--top", default="10", help=say("how many choices the table shows"))
    add_rules(advice, language)

    for command in (tricks, why, advice):
        add_circumstances(command, language)


class _Asked(NamedTuple):
    """What `tricks` and `explain` both take."""

    reading: Reading
    seat: Seat
    lead: Card | None
    given: Event | None

    @property
    def hand(self) -> Hand:
        return self.reading.cards - self.reading.discard

    def facts(self) -> dict[str, object]:
        cards = {"hand": self.hand, "discard": self.reading.discard}
        return {**cards, "seat": self.seat, "lead": self.lead, "low_cards": self.reading.low_cards}

    def heading(self, words: TableWords, game: str) -> list[str]:
        discard = words.say("discard {cards}", cards=words.cards(self.reading.discard))
        parts = [words.hand(self.hand), discard, game, words.seat(self.seat)]
        parts += [words.say("lead {card}", card=self.lead)] if self.lead else []
        return [", ".join(parts), *_provisos(words, self.reading, self.given)]


def _asked(arguments: Namespace) -> _Asked:
    reading = read_cards(text := " ".join(arguments.hand))
    if len(reading.cards) == TWELVE and not reading.discard and not reading.low_cards:
        # All twelve were given, and the discard picks two of them.
        reading = replace(reading, discard=read_loose_cards(arguments.discard))
    else:
        reading = read_cards(text, arguments.discard)
    if not reading.discard:
        raise InputError("Name the two discarded cards: in brackets, or with --discard.")
    lead = None if arguments.lead is None else read_card(arguments.lead)
    return _Asked(reading, read_seat(arguments.seat), lead, read_condition(arguments.given))


def _tricks(arguments: Namespace, words: TableWords) -> Report:
    asked, game = _asked(arguments), read_game(arguments.game)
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
        [_tricks_table(words, tricks, game)],
        [words.average(tricks), words.basis(tricks), words.play_model(seat, lead)],
    )


def _explain(arguments: Namespace, words: TableWords) -> Report:
    asked, contract = _asked(arguments), read_contract(arguments.contract)
    reading, seat, lead, given = asked
    job = explain(asked.hand, reading.discard, contract, seat, lead=lead, given=given)
    with workers(whole_number(arguments.jobs, "--jobs", MOST_JOBS)) as executor:
        found = job.result(executor)
    accounts = {"down": _account_json(found.down), "extra": _account_json(found.extra)}
    return report(
        {**asked.facts(), "contract": contract, "total": found.tricks.total, **accounts},
        asked.heading(words, words.contract(contract)),
        _account(words, found.down, down=True),
        _account(words, found.extra, down=False) if found.extra.share.count else [],
        [words.basis(found.tricks), words.play_model(seat, lead)],
    )


def _account(words: TableWords, account: Account, *, down: bool) -> list[str]:
    lines = [words.account(account, down=down)]
    for reason in account.reasons:
        lines.append(f"  {words.event(reason.event)}: {words.reason(reason, down=down)}")
        lines.append(
            "    " + words.say("for example: {deal}", deal=" ".join(map(str, reason.example)))
        )
    return [*lines, f"  {words.remainder(account)}"] if account.reasons else lines


def _account_json(account: Account) -> dict[str, object]:
    reasons = [
        {
            "event": plain_text(reason.event),
            "count": reason.share.count,
            "hits": reason.hits,
            "fresh": reason.fresh,
            "example": reason.example,
        }
        for reason in account.reasons
    ]
    return {"count": account.share.count, "reasons": reasons, "unexplained": account.unexplained}


def _advise(arguments: Namespace, words: TableWords) -> Report:
    given = read_condition(arguments.given)
    reading = read_cards(" ".join(arguments.hand))
    seat, bid = read_seat(arguments.seat), read_contract(arguments.bid)
    rules = rules_of(arguments)
    top = whole_number(arguments.top, "--top", _MOST_ROWS)
    advice = run(
        advise(reading.cards, seat, bid=bid, rules=rules, given=given),
        whole_number(arguments.jobs, "--jobs", MOST_JOBS),
        lambda advice: f"{words.choice(advice.best)}: {words.whists(advice.best)}",
    )

    asked = {"hand": reading.cards, "seat": seat, "bid": bid, "low_cards": reading.low_cards}
    best = advice.best
    question = [words.hand(reading.cards), words.seat(seat)]
    question += [words.say("bid {bid}", bid=words.contract(bid)), words.rules(rules)]
    own = best_with(advice, reading.cards, reading.discard)
    return report(
        {**asked, "choices": _choices_json(advice), "concede": _concede_json(advice)},
        [", ".join(question), *_provisos(words, reading, given)],
        words.conceding(advice, bid, rules),
        [
            *([words.say("If you play after all:")] if advice.concedes else []),
            words.verdict(best),
            words.prospects(best),
            words.basis(best.tricks),
            *words.rivals(advice),
        ],
        [words.own_discard(own, best)] if own else [],
        [_tricks_table(words, best.tricks, best.contract.game)],
        [_choices_table(words, advice.choices[:top])],
        [words.play_model(seat, best.lead), words.whist_model(rules, bid), words.margins()],
    )


def _concede_json(advice: Advice) -> dict[str, object] | None:
    return None if advice.concede is None else {"whists": advice.concede, "best": advice.concedes}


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


def _tricks_table(words: TableWords, tricks: Distribution, game: Game) -> str:
    return table([words.tricks_heading(game), *words.tricks_rows(tricks, game)])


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


def _provisos(words: TableWords, reading: Reading, given: Event | None) -> list[str]:
    return [*words.low_cards(reading.low_cards), *words.given(given)]
