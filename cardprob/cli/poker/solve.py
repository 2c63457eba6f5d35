"""The command for an equilibrium."""

from argparse import Namespace
from math import isfinite

from cardprob.cli.arguments import AddCommand, whole_number
from cardprob.cli.streams import warn
from cardprob.cli.terminal import Report, laid_out, report, run
from cardprob.core.errors import InputError
from cardprob.core.numbers import read_percent
from cardprob.poker import read_hand, read_range, river, solve, solve_again, turn
from cardprob.poker.solver.betting import MOST_BETS, Rules
from cardprob.poker.solver.games import MOST_CARD_BUCKETS, MOST_HOLDING_BUCKETS, TOY_ACCURACY, TOYS
from cardprob.poker.solver.notation import parted_fixes, read_fixes, read_line, read_sizes
from cardprob.poker.solver.profile import Profile
from cardprob.poker.solver.solution import USUAL_ACCURACY
from cardprob.poker.solver.tree import Game, Line
from cardprob.poker.sums import read_sums
from cardprob.wording.language import Language
from cardprob.wording.poker.strategies import PokerWords


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    command = add("solve", say("the best play from the turn or the river, or in a toy game"))
    command.set_defaults(run=_solve)
    command.add_argument("game", choices=["river", "turn", *TOYS])
    command.add_argument(
        "ranges", nargs="*", help=say("for Hold'em: player 1's, who acts first, and player 2's")
    )
    command.add_argument("--board", default="", help="Ks9h4h2c7s")
    command.add_argument("--pot", default="100", help=say("at the start of the first street"))
    command.add_argument("--stack", default="200", help=say("what each has left"))
    command.add_argument(
        "--sizes", default="50,100", help=say("bets in per cent of the pot, or all-in")
    )
    command.add_argument("--limit", help=say("play limit, with bets of this many chips"))
    command.add_argument("--bets", default="3", help=say("the most bets and raises on a street"))
    command.add_argument(
        "--within", help=say("what a perfect opponent may still gain, in per cent of the pot")
    )
    command.add_argument(
        "--line",
        default="",
        help=say(
            "go to the point after these actions, as in “check, bet 50, call, Ah” or "
            "x-b50-c-Ah; any bet size will do"
        ),
    )
    command.add_argument(
        "--fix", help=say("adapt to a player who always plays so, as in “bet 50, call = QQ+”")
    )
    command.add_argument(
        "--holding-buckets",
        metavar="N",
        help=say("quicker from the turn: let similar hands play alike, in N groups"),
    )
    command.add_argument(
        "--card-buckets",
        metavar="N",
        help=say("quicker from the turn: let similar river cards play alike, in N groups"),
    )


def _game(arguments: Namespace, line: Line) -> Game:
    if len(arguments.ranges) != (0 if arguments.game in TOYS else 2):
        raise InputError("The turn and the river need two ranges, and the other games none.")
    holdings = _buckets(arguments.holding_buckets, "--holding-buckets", MOST_HOLDING_BUCKETS)
    cards = _buckets(arguments.card_buckets, "--card-buckets", MOST_CARD_BUCKETS)
    if arguments.game != "turn" and (holdings or cards):
        raise InputError(
            "Hands and cards are grouped only from the turn. Leave out --holding-buckets and "
            "--card-buckets."
        )
    if arguments.game in TOYS:
        return TOYS[arguments.game]()
    first, second = map(read_range, arguments.ranges)
    board, options = read_hand(arguments.board), _rules(arguments)._asdict()
    options["added"] = [line]
    if arguments.game == "river":
        return river(first, second, board, **options)
    return turn(first, second, board, **options, holding_buckets=holdings, card_buckets=cards)


def _rules(arguments: Namespace) -> Rules:
    fixed_bet = [] if arguments.limit is None else [arguments.limit]
    pot, stack, *limit = read_sums(arguments.pot, arguments.stack, *fixed_bet)
    sizes, bets = read_sizes(arguments.sizes), whole_number(arguments.bets, "--bets", MOST_BETS)
    return Rules(pot, stack, sizes, limit[0] if limit else None, bets)


def _buckets(text: str | None, flag: str, most: int) -> int | None:
    return None if text is None else whole_number(text, flag, most)


def _solve(arguments: Namespace, words: PokerWords) -> Report:
    line = read_line(arguments.line)
    game = _game(arguments, line)
    if game.at(line).children:
        game.player_at(line)  # A line that lacks its card is refused before the work.
    fixed = None if arguments.fix is None else read_fixes(arguments.fix, game)
    fixes = parted_fixes(arguments.fix or "")
    for note in words.how_read(*arguments.ranges, *(hands for _, hands in fixes)):
        warn(note)
    usual = TOY_ACCURACY if arguments.game in TOYS else USUAL_ACCURACY
    within = usual if arguments.within is None else read_percent(arguments.within)
    solution = run(solve(game, within=within), 1, words.leak)
    if game.buckets and game.to_the_card(line):
        solution = run(solve_again(solution, line), 1, words.leak)
    profile, adapted = solution.profile, [words.fix(game, *fix) for fix in fixes]
    facts: dict[str, object] = {
        "value": profile.value,
        "exploitability": solution.exploitability,
        "iterations": solution.history[-1][0],
    }
    for _, before, after in solution.rivers:
        facts["solved_again"] = {"before": before, "after": after}
    if fixed:
        profile, facts["gain"], _ = exploit = profile.exploit(*fixed)
        adapted.append(words.exploit(exploit, fixed[0]))
    here = _point(profile, line, words)
    basis = [words.worth_meaning(), words.leak(solution), words.value(solution)]
    basis += words.shortcuts(solution, line) + words.added_bets(game)
    return report({**facts, **here.facts}, adapted, [here.text], basis)


def _point(profile: Profile, line: Line, words: PokerWords) -> Report:
    game, point = profile.game, profile.point(line)
    choice = profile.choice(line) if game.at(line).children else None
    facts = {
        "pot": point.pot,
        "to_call": point.to_call,
        "stacks": point.stacks if isfinite(game.all_in) else None,
        "chance": point.chance,
        "worth": point.worth,
        "player": choice and choice.player + 1,
        "actions": [*game.at(line).children],
        "strategy": {mix.name: mix.shares for mix in choice.mixes()} if choice else {},
    }
    said, mixes = [words.line(game, line), words.verdict(game, line, choice)], []
    if choice:
        said.append(words.overall(game, line, choice))
        mixes = choice.mixes(by_class=True)
    return report(
        facts,
        [*filter(None, said)],
        [words.standing(point, line), *laid_out(words, words.point_table(game, point))],
        laid_out(words, words.strategy_table(game, line, mixes, point)),
    )
