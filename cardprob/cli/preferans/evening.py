"""`sheet` and `standings`: an evening's score, and the results of a duplicate match."""

from argparse import Namespace

from cardprob.cli.arguments import AddCommand
from cardprob.cli.files import check_not_input, read_file, write_csv
from cardprob.cli.preferans.house import add_jobs, jobs_of
from cardprob.cli.terminal import Report, laid_out, report, run, table
from cardprob.preferans import Sheet, read_sheet
from cardprob.preferans.notation import MOST_BYTES, write_house
from cardprob.preferans.rules import Account, convention_of, lowest_bid
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import TableWords


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    sheet = add("sheet", say("the score sheet of an evening, and its settlement"))
    sheet.set_defaults(run=_sheet)
    sheet.add_argument("file", help=say("a record of one deal or several; - for standard input"))

    standings = add("standings", say("the standings of a duplicate match"))
    standings.set_defaults(run=_standings)
    standings.add_argument("file", help=say("the players’ results; - for standard input"))
    add_jobs(standings, language)
    for command in (sheet, standings):
        command.add_argument("--csv", help=say("save the table to this file"))


def _sheet(arguments: Namespace, words: TableWords) -> Report:
    check_not_input(arguments.csv, arguments.file)
    sheet = read_sheet(read_file(arguments.file, MOST_BYTES))
    if arguments.csv:
        write_csv(arguments.csv, words.settlement_table(sheet), words)
    notes = [
        words.say("Deal {n}. {text}", n=number, text=note)
        for number, row in enumerate(sheet.rows, start=1)
        for note in words.row_notes(row)
    ]
    return report(
        _sheet_json(sheet, words),
        [*filter(None, [sheet.title, sheet.date]), words.sheet_terms(sheet)],
        [table(words.cells(words.deals_table(sheet)), left=2)] if sheet.rows else [],
        notes,
        laid_out(words, words.settlement_table(sheet)),
        [words.next_deal(sheet)],
    )


def _sheet_json(sheet: Sheet, words: TableWords) -> dict[str, object]:
    due = sheet.next
    return {
        "title": sheet.title,
        "players": [_account_json(account, sheet.players) for account in sheet.accounts],
        "deals": [
            {
                "nets": row.nets and dict(zip(sheet.players, row.nets, strict=True)),
                "fault": row.fault and words.error(row.fault),
            }
            for row in sheet.rows
        ],
        "finished": sheet.is_finished,
        "next": {
            "names": due.names,
            "trick_price": convention_of(due.rules).trick_price,
            "lowest_bid": str(lowest_bid(due.rules)),
        },
    }


def _account_json(account: Account, players: tuple[str, ...]) -> dict[str, object]:
    pairs = zip(players, account.whists, strict=True)
    return {**account._asdict(), "whists": {name: n for name, n in pairs if name != account.name}}


def _standings(arguments: Namespace, words: TableWords) -> Report:
    from cardprob.preferans.study import MOST_PASTED_BYTES, match_standings  # It is slow to load.

    check_not_input(arguments.csv, arguments.file)
    jobs, job = jobs_of(arguments), match_standings(read_file(arguments.file, MOST_PASTED_BYTES))
    found = run(job, jobs, lambda _: words.say("Playing the deals again…"))
    if arguments.csv:
        write_csv(arguments.csv, words.standings_table(found), words)
    match, rows = found.match, words.cells(words.standings_table(found))
    facts = {
        "match": match and {**vars(match), "rules": write_house(match.rules)},
        "engine": found.engine,
        "par": found.par and {"total": found.par.total, "nets": found.par.nets},
        "players": [entry._asdict() for entry in found.entries],
        "rejected": [
            {"text": number, "name": name, "fault": words.error(fault)}
            for number, name, fault in found.rejected
        ],
    }
    return report(
        facts,
        [words.match_heading(match)] if match else [],
        [table(rows, left=2)] if rows[1:] else [],
        words.rejections(found),
        [words.match_trust()],
    )
