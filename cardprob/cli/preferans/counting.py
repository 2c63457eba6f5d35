"""The commands that count the defenders' cards: splits and event.

The readers are reached through their packages, so that `splits 5` does not import them.
"""

from argparse import Namespace

from cardprob import preferans
from cardprob.cli.arguments import AddCommand, whole_number
from cardprob.cli.files import write_csv
from cardprob.cli.terminal import Report, report, table
from cardprob.core.errors import InputError
from cardprob.core.splits import Split
from cardprob.preferans import Known, odds, suit_splits
from cardprob.preferans.rules import RANKS, SUITS, TRICKS
from cardprob.wording.language import Language
from cardprob.wording.preferans.events import plain_text
from cardprob.wording.preferans.tables import TableWords


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    twelve = say("all twelve cards, as in AKQ.AKQ.AQ7.AQ7")
    splits = add("splits", say("how the missing cards of one to four suits are split"))
    splits.set_defaults(run=_splits)
    splits.add_argument(
        "suits", nargs="*", help=say("numbers of missing cards; with --hand, suits")
    )
    splits.add_argument("--hand", help=twelve)
    splits.add_argument("--vacant", nargs=2, help=say("left's and right's vacant places"))
    splits.add_argument("--by-side", action="store_true", help=say("tell left from right"))

    event = add("event", say("the chance of any event, with the working"))
    event.set_defaults(run=_event)
    event.add_argument("hand", help=twelve)
    event.add_argument("event", nargs="+", help=say("as in “♦K singleton or doubleton”"))
    event.add_argument("--csv", help=say("save the working to this file"))
    for command in (splits, event):
        command.add_argument("--given", help=say("what is known, as in “left has 4+ hearts”"))
        for flag in ("--left-played", "--right-played"):
            command.add_argument(flag, default="", help=say("cards played, as in “Js 7h”"))


def _known(arguments: Namespace, words: TableWords) -> tuple[Known, list[str]]:
    reading = preferans.read_cards(arguments.hand)
    known = Known(
        reading.cards,
        odds.read_condition(arguments.given),
        left_played=preferans.notation.read_loose_cards(arguments.left_played),
        right_played=preferans.notation.read_loose_cards(arguments.right_played),
    )
    return known, [words.hand(known.hand), *words.low_cards(reading.low_cards)]


def _splits(arguments: Namespace, words: TableWords) -> Report:
    by_side = arguments.by_side
    heading: list[str] = []
    if arguments.hand is None:
        if arguments.given or arguments.left_played or arguments.right_played:
            raise InputError("Conditions and played cards need --hand.")
        missing = [whole_number(n, "splits", len(RANKS), least=0) for n in arguments.suits]
        vacant = [whole_number(n, "--vacant", TRICKS, least=0) for n in arguments.vacant or ()]
        vacant = vacant or [TRICKS, TRICKS]
        found = [([str(n) for n in missing], suit_splits(missing, vacant=vacant, by_side=by_side))]
        basis = words.vacant_places(vacant)
    elif arguments.vacant:
        raise InputError("With --hand, the vacant places follow from the cards played.")
    else:
        known, heading = _known(arguments, words)
        groups = (
            [[*map(preferans.notation.read_suit, arguments.suits)]]
            if arguments.suits
            else [[s] for s in SUITS]
        )
        found = [
            ([s.symbol for s in suits], known.splits(suits, by_side=by_side)) for suits in groups
        ]
        basis = words.conditions(known)
    return report(
        {
            "tables": [splits_json(splits) for _, splits in found],
            "total": found[0][1][0].share.total,
        },
        heading,
        *([table(words.splits_table(names, splits, by_side=by_side))] for names, splits in found),
        [basis, words.sides(by_side=by_side)],
    )


def splits_json(splits: list[Split]) -> list[dict[str, object]]:
    return [{"lengths": split.lengths, "count": split.share.count} for split in splits]


def _event(arguments: Namespace, words: TableWords) -> Report:
    (known, heading), event = _known(arguments, words), odds.read_event(" ".join(arguments.event))
    share, checkpoints = known.chance(event), known.simulate(event)
    try:
        rows = known.working(event)
        cells = words.cells(words.working_table(rows))
        working = [table(cells, left=2), *([words.mirrors()] * any(row.mirrored for row in rows))]
    except InputError as error:
        if arguments.csv:
            raise
        working = [words.error(error)]
    if arguments.csv:
        write_csv(arguments.csv, words.working_table(rows), words)
    facts = {"count": share.count, "total": share.total, "probability": share.chance.value}
    return report(
        {"event": plain_text(event), **facts},
        [f"{words.event(event)}: {words.share(share)}", words.conditions(known)],
        heading,
        working,
        [words.simulated(checkpoints)],
    )
