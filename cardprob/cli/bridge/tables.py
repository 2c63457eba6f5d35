"""The commands about the whole pack: hand and totals."""

from argparse import Namespace

from cardprob.bridge import deals, hand_types, patterns
from cardprob.bridge.pack import ALL_POINTS, THIRTEEN
from cardprob.bridge.tables import HANDS, SPREADS, spread_named
from cardprob.cli.arguments import AddCommand, whole_number
from cardprob.cli.terminal import Report, laid_out, report
from cardprob.core.errors import InputError
from cardprob.wording.bridge.tables import BridgeWords
from cardprob.wording.language import Language


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    hand = add("hand", say("one hand: its points, pattern, type, suits or losers"))
    hand.set_defaults(run=_hand)
    hand.add_argument("table", choices=[*SPREADS, "patterns", "types"])
    hand.add_argument("--between", nargs=2, help=say("the chance of a range, as in 12 19"))
    hand.add_argument(
        "--loose", action="store_true", help=say("the other definition of losers or of types")
    )
    add("totals", say("the numbers of hands and of deals")).set_defaults(run=_totals)


def _hand(arguments: Namespace, words: BridgeWords) -> Report:
    name, loose, lines = arguments.table, arguments.loose, []
    facts: dict[str, object] = {"total": HANDS}
    if arguments.between and name not in SPREADS:
        raise InputError("{flag} does not apply to “{text}”.", flag="--between", text=name)
    if loose and True not in words.definitions(name):
        raise InputError("{flag} does not apply to “{text}”.", flag="--loose", text=name)
    if name not in SPREADS:
        lines.append(words.commonest(name, loose=loose))
    if name == "patterns":
        rows = words.patterns_table()
        facts["patterns"] = [
            {"lengths": lengths, "arrangements": n, "count": share.count}
            for lengths, n, share in patterns()
        ]
    elif name == "types":
        rows = words.types_table(loose=loose)
        facts["types"] = {k: share.count for k, share in hand_types(any_second_suit=loose).items()}
    else:
        spread = spread_named(name, loose=loose)
        rows, facts["counts"] = words.spread_table(words.table_names()[name], spread), spread.counts
        if arguments.between:
            least, most = (
                whole_number(n, "--between", ALL_POINTS, least=0) for n in arguments.between
            )
            lines.append(words.between(name, spread, least, most))
            facts["probability"] = spread.between(least, most).value
    definition = words.definition(name, loose=loose)
    return report(facts, lines, laid_out(words, rows), [definition])


def _totals(_arguments: Namespace, words: BridgeWords) -> Report:
    # As text, because many readers of JSON round a number to 16 digits.
    by_small = [str(deals(small)) for small in range(THIRTEEN + 1)]
    return report(
        {"hands": HANDS, "deals": by_small[0], "small_cards": by_small},
        words.totals(),
        laid_out(words, words.deals_table()),
        [words.say("Exact. The cards shown as x are not told apart.")],
    )
