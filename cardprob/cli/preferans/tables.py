"""The commands that print a table: holding, talon and tables."""

from argparse import Namespace

from cardprob.cli.arguments import AddCommand
from cardprob.cli.preferans.counting import splits_json
from cardprob.cli.terminal import Report, report, table
from cardprob.preferans import holding_odds, read_cards, suit_splits, talon_odds
from cardprob.preferans.notation import read_holding, read_loose_cards
from cardprob.preferans.rules import RANKS, SUITS
from cardprob.wording.language import Language
from cardprob.wording.preferans.tables import SUIT_PAIRS, TableWords, two_suit_grid


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    holding = add("holding", say("the tricks of a holding in one suit"))
    holding.set_defaults(run=_holding)
    holding.add_argument("holding", help="AQ9")
    holding.add_argument("versus", nargs="?", help=say("a second holding, to compare"))

    talon = add("talon", say("what the talon may bring"))
    talon.set_defaults(run=_talon)
    talon.add_argument("hand", nargs="+", help=say("the ten cards dealt"))
    talon.add_argument("--wanted", default="", help=say("the cards hoped for, as in “As Qs Ah”"))

    add("tables", say("reference tables of splits and combinations")).set_defaults(run=_tables)


def _holding(arguments: Namespace, words: TableWords) -> Report:
    texts = (
        [arguments.holding] if arguments.versus is None else [arguments.holding, arguments.versus]
    )
    holdings = [read_holding(text) for text in texts]
    first, *second = map(holding_odds, holdings)
    facts = {"counts": first.counts, "total": first.total}
    facts |= {"versus": second[0].counts} if second else {}
    return report(
        facts, [table(words.cells(words.holdings_table(holdings)), left=1)], [words.holding_model()]
    )


def _talon(arguments: Namespace, words: TableWords) -> Report:
    reading, wanted = read_cards(" ".join(arguments.hand)), read_loose_cards(arguments.wanted)
    hand = reading.cards
    odds, suits = talon_odds(hand, wanted), {suit: talon_odds(hand, suit).counts for suit in SUITS}
    return report(
        {"counts": odds.counts, "total": odds.total, "suits": suits},
        [words.hand(hand), *words.low_cards(reading.low_cards)],
        [table(words.cells(words.talon_table(hand, wanted)), left=1)],
        [words.talon_model()],
    )


def _tables(_arguments: Namespace, words: TableWords) -> Report:
    grids = {pair: two_suit_grid(*pair) for pair in SUIT_PAIRS}
    facts = {
        "one_suit": {n: splits_json(suit_splits([n])) for n in range(1, len(RANKS) + 1)},
        "two_suits": {
            f"{a}+{b}": [[share.count for share in row] for row in grid]
            for (a, b), grid in grids.items()
        },
    }
    return report(
        facts,
        [table(words.one_suit_table())],
        [words.grid_legend()],
        *([table(words.grid_table(grid))] for grid in grids.values()),
        [table(words.combinatorics_table())],
    )
