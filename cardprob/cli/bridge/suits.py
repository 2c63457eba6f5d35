"""The commands about missing cards: split, lines and suit."""

from argparse import Namespace

from cardprob.bridge import (
    Seat,
    best_plans,
    card_places,
    compare_lines,
    read_holdings,
    read_line,
    read_vacant,
    suit_splits,
)
from cardprob.bridge.notation import low_ranks
from cardprob.bridge.pack import THIRTEEN
from cardprob.bridge.suits.cards import Ranks
from cardprob.bridge.suits.plans import Layout, refusal
from cardprob.cli.arguments import AddCommand, whole_number
from cardprob.cli.terminal import Report, laid_out, report, run, table
from cardprob.wording.bridge.tables import BridgeWords
from cardprob.wording.language import Language


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    split = add("split", say("how the missing cards of one or two suits are split"))
    split.set_defaults(run=_split)
    split.add_argument("missing", nargs="+", help=say("the number missing in each suit"))
    split.add_argument("--by-side", action="store_true", help=say("tell West from East"))

    lines = add("lines", say("two lines side by side, by the splits that they need"))
    lines.set_defaults(run=_lines)
    lines.add_argument("first", help=say("as in 4-4,5-3; 5:3 is five with West"))
    lines.add_argument("second", help=say("likewise, in another suit"))

    suit = add("suit", say("the best plan in a suit"))
    suit.set_defaults(run=_suit)
    suit.add_argument("north", help="AJ9")
    suit.add_argument("south", help="xxx")
    suit.add_argument("--tricks", help=say("the target; without it, every target"))

    for command in (split, lines, suit):
        places = command.add_mutually_exclusive_group()
        places.add_argument("--vacant", nargs=2, help=say("West's and East's vacant places"))
        places.add_argument("--known", default="", help=say("as in “East has 7 spades, West 2”"))


def _vacant(arguments: Namespace) -> list[int]:
    numbers = [whole_number(n, "--vacant", THIRTEEN, least=0) for n in arguments.vacant or ()]
    return numbers or [*read_vacant(arguments.known)]


def _split(arguments: Namespace, words: BridgeWords) -> Report:
    missing = [whole_number(n, "split", THIRTEEN, least=0) for n in arguments.missing]
    vacant, by_side = _vacant(arguments), arguments.by_side
    splits = suit_splits(missing, vacant=vacant, by_side=by_side)
    sides = suit_splits(missing[:1], vacant=vacant, by_side=True)
    west = {split.lengths[0][0]: split.share.chance.value for split in sides}
    places = card_places(missing[0], vacant=vacant)
    facts = {
        "west": [west.get(n, 0.0) for n in range(missing[0] + 1)],
        "splits": [
            {
                "lengths": split.lengths,
                "count": split.share.count,
                "combinations": split.combinations,
                "each": split.each and split.each.chance.value,
            }
            for split in splits
        ],
        "total": splits[0].share.total,
        "card": {
            seat.name.lower(): [share.chance.value for share in places[seat]]
            for seat in (Seat.WEST, Seat.EAST)
        },
    }
    tables = [words.splits_table(missing, vacant, by_side=by_side)]
    tables += [words.card_table(missing[0], vacant)] if len(missing) == 1 and missing[0] else []
    legend = words.splits_legend(vacant, by_side=by_side)
    return report(
        facts,
        [words.likeliest(missing, vacant, by_side=by_side)],
        *(laid_out(words, rows) for rows in tables),
        legend,
    )


def _lines(arguments: Namespace, words: BridgeWords) -> Report:
    first, second, vacant = (
        read_line(arguments.first),
        read_line(arguments.second),
        _vacant(arguments),
    )
    shares = compare_lines(first, second, vacant=vacant)._asdict()
    return report(
        {name: share.chance.value for name, share in shares.items()},
        [words.better_line(first, second, vacant)],
        laid_out(words, words.lines_table(first, second, vacant)),
        [words.vacant_places(vacant)],
    )


def _suit(arguments: Namespace, words: BridgeWords) -> Report:
    (north, south), vacant = read_holdings(arguments.north, arguments.south), _vacant(arguments)
    tricks = (
        None if arguments.tricks is None else whole_number(arguments.tricks, "--tricks", THIRTEEN)
    )
    job = best_plans(north, south, tricks=tricks, vacant=vacant)
    found = run(job, 1, lambda so_far: ", ".join(map(words.target, so_far.plans.values())))
    if not (plan := found.boldest) or (tricks and found.refused):
        raise refusal(found.refused[0])
    steps = [f"{case}: {way}" for case, way in words.second_round(plan)]
    won = words.layouts_table(plan, won=True)
    facts = {
        "tricks": plan.tricks,
        "probability": plan.share.chance.value,
        "count": plan.share.count,
        "total": plan.share.total,
        "layouts": [*map(_layout_json, plan.layouts)],
        "targets": {n: each.share.chance.value for n, each in found.plans.items()},
        "refused": found.refused,
    }
    return report(
        facts,
        [words.target(plan), words.first_round(plan), *steps],
        [
            f"{words.seat(Seat.NORTH)}: {words.ranks(north)}",
            f"{words.seat(Seat.SOUTH)}: {words.ranks(south)}",
        ],
        [] if tricks else [table(words.cells(words.targets_table(found)))],
        [words.say("The layouts that it wins"), table(words.cells(won), left=2)] if won[1:] else [],
        [words.vacant_places(vacant), words.suit_model()],
        words.low_ranks(low_ranks(arguments.north, arguments.south)),
    )


def _layout_json(layout: Layout) -> dict[str, object]:
    def letters(ranks: Ranks) -> str:
        return "".join(rank.letter for rank in ranks)

    return {
        "west": letters(layout.west),
        "east": letters(layout.east),
        "combinations": layout.combinations,
        "count": layout.share.count,
        "won": layout.won,
    }
