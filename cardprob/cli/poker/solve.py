"""The command for an equilibrium."""

from argparse import Namespace

from cardprob.cli.arguments import AddCommand, whole_number
from cardprob.cli.streams import warn
from cardprob.cli.terminal import Report, laid_out, report, run
from cardprob.core.errors import InputError
from cardprob.core.numbers import read_percent
from cardprob.poker import read_hand, read_range, river, solve
from cardprob.poker.solver.games import MOST_BETS, TOY_ACCURACY, TOYS
from cardprob.poker.solver.notation import read_fixes, read_line, read_sizes
from cardprob.poker.solver.solution import USUAL_ACCURACY
from cardprob.poker.solver.tree import Game
from cardprob.poker.sums import read_sums
from cardprob.wording.language import Language
from cardprob.wording.poker.strategies import PokerWords


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    command = add("solve", say("the equilibrium of a river spot, or of Kuhn or Leduc poker"))
    command.set_defaults(run=_solve)
    command.add_argument("game", choices=["river", *TOYS])
    command.add_argument(
        "ranges", nargs="*", help=say("for the river: player 1's, who acts first, and player 2's")
    )
    command.add_argument("--board", default="", help="Ks9h4h2c7s")
    command.add_argument("--pot", default="100", help=say("at the start of the river"))
    command.add_argument("--stack", default="200", help=say("what each has left"))
    command.add_argument(
        "--sizes", default="50,100", help=say("bets in per cent of the pot, or all-in")
    )
    command.add_argument("--limit", help=say("play limit, with bets of this many chips"))
    command.add_argument("--bets", default="3", help=say("the most bets and raises"))
    command.add_argument(
        "--within", help=say("the exploitability to reach, in per cent of the pot")
    )
    command.add_argument(
        "--line", default="", help=say("show the turn after these actions, as in x-b50")
    )
    command.add_argument("--fix", help=say("exploit this way to play, as in b50-c=QQ+"))


def _game(arguments: Namespace) -> Game:
    if len(arguments.ranges) != (0 if arguments.game in TOYS else 2):
        raise InputError("The river needs two ranges, and the other games none.")
    if arguments.game in TOYS:
        return TOYS[arguments.game]()
    first, second = map(read_range, arguments.ranges)
    fixed_bet = [] if arguments.limit is None else [arguments.limit]
    pot, stack, *limit = read_sums(arguments.pot, arguments.stack, *fixed_bet)
    return river(
        first,
        second,
        read_hand(arguments.board),
        pot=pot,
        stack=stack,
        sizes=read_sizes(arguments.sizes),
        limit=limit[0] if limit else None,
        bets=whole_number(arguments.bets, "--bets", MOST_BETS),
    )


def _solve(arguments: Namespace, words: PokerWords) -> Report:
    game, line = _game(arguments), read_line(arguments.line)
    for note in words.weights_read(*arguments.ranges):
        warn(note)
    fixed = None if arguments.fix is None else read_fixes(arguments.fix, game)
    usual = TOY_ACCURACY if arguments.game in TOYS else USUAL_ACCURACY
    within = usual if arguments.within is None else read_percent(arguments.within)
    solution = run(solve(game, within=within), 1, words.value)
    profile, lines = solution.profile, [words.value(solution), words.accuracy(solution)]
    facts: dict[str, object] = {
        "value": profile.value,
        "exploitability": solution.exploitability,
        "iterations": solution.history[-1][0],
    }
    if fixed:
        profile, facts["gain"], _ = exploit = profile.exploit(*fixed)
        lines.append(words.exploit(exploit, fixed[0]))
    choice = profile.choice(line)
    facts |= {
        "player": choice.player + 1,
        "actions": list(choice.actions),
        "strategy": {mix.name: mix.shares for mix in choice.mixes()},
    }
    rows = words.strategy_table(choice.mixes(by_class=True), list(choice.actions))
    return report(
        facts,
        lines,
        [words.turn(profile, line), words.overall(choice.overall)],
        laid_out(words, rows),
    )
