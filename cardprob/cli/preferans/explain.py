"""`explain`: what beats a contract, and what gives an overtrick."""

from argparse import Namespace

from cardprob.cli.arguments import AddCommand
from cardprob.cli.preferans.house import jobs_of
from cardprob.cli.preferans.layouts import add_asked, read_asked
from cardprob.cli.terminal import Report, report, workers
from cardprob.preferans import (
    explain,
)
from cardprob.preferans.declarer import Account
from cardprob.preferans.notation import (
    read_contract,
)
from cardprob.wording.language import Language
from cardprob.wording.preferans.events import plain_text
from cardprob.wording.preferans.tables import TableWords


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    why = add("explain", say("what beats a contract, and what gives an overtrick"))
    why.set_defaults(run=_explain)
    why.add_argument("--contract", required=True, help="6s, 8nt, misere")
    add_asked(why, language)


def _explain(arguments: Namespace, words: TableWords) -> Report:
    asked, contract = read_asked(arguments), read_contract(arguments.contract)
    reading, seat, lead, given = asked
    job = explain(asked.hand, reading.discard, contract, seat, lead=lead, given=given)
    with workers(jobs_of(arguments)) as executor:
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
