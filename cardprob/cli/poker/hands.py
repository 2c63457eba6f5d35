"""The commands about cards: equity, range, hand and categories."""

from argparse import Namespace

from cardprob.cli.arguments import LAST_SEED, MOST_JOBS, AddCommand, whole_number
from cardprob.cli.figures import with_margins
from cardprob.cli.streams import warn
from cardprob.cli.terminal import Report, laid_out, report, run
from cardprob.poker import (
    after_action,
    best_five,
    categories,
    equity,
    make_up,
    read_hand,
    read_range,
)
from cardprob.poker.kinds import read_action
from cardprob.poker.range_notation import read_player
from cardprob.wording.language import Language
from cardprob.wording.poker.strategies import PokerWords


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    pots = add("equity", say("each player's share of the pot"))
    pots.set_defaults(run=_equity)
    pots.add_argument(
        "players", nargs="+", help=say("hands such as AhKh, or ranges such as TT+,AQs+")
    )
    pots.add_argument(
        "--omaha",
        action="store_true",
        help=say("four cards each, of which two play; or ranges such as AAxx"),
    )
    pots.add_argument("--exact", action="store_true", help=say("count, even if that takes long"))
    pots.add_argument("--seed", default="0", help=say("the same seed gives the same deals"))
    pots.add_argument("--jobs", default="1", help=say("how many processes to use"))

    holdings = add(
        "range", say("a range: its combinations, what it makes on a board, and what a bet tells")
    )
    holdings.set_defaults(run=_range)
    holdings.add_argument("range", help="TT+,A5s-A2s,KQo:0.5")
    holdings.add_argument("--hand", default="", help=say("our own two cards"))
    holdings.add_argument(
        "--action", help=say("how often he bets each kind of hand, as in top_pair:80,nothing:20")
    )
    for command in (pots, holdings):
        command.add_argument("--board", default="", help="Ks9h4h")
        command.add_argument("--dead", default="", help=say("other cards known to be out"))

    hand = add("hand", say("the best five of five to seven cards"))
    hand.set_defaults(run=_hand)
    hand.add_argument("cards", nargs="+", help="Ah4c 2d3s5cKh9d")
    add("categories", say("how many hands are in each category")).set_defaults(run=_categories)


def _equity(arguments: Namespace, words: PokerWords) -> Report:
    players = [read_player(text, omaha=arguments.omaha) for text in arguments.players]
    for note in words.how_read(*arguments.players):
        warn(note)
    board, dead = read_hand(arguments.board), read_hand(arguments.dead)
    seed = whole_number(arguments.seed, "--seed", LAST_SEED, least=0)
    job = equity(
        players, board=board, dead=dead, omaha=arguments.omaha, exact=arguments.exact, seed=seed
    )
    jobs = whole_number(arguments.jobs, "--jobs", MOST_JOBS)
    found = run(job, jobs, lambda so_far: ", ".join(words.brief(p.equity) for p in so_far.players))
    facts = {
        "players": [
            {
                **with_margins(
                    win=player.win,
                    tie=player.tie,
                    endings={kind.value: chance for kind, chance in player.endings.items()},
                ),
                "equity": player.equity.value,
                "margin": player.equity.margin,
            }
            for player in found.players
        ],
        "exact": found.exact,
        **with_margins(next_card={str(card): each for card, each in found.by_next_card.items()}),
    }
    return report(
        facts,
        words.sight(board, dead),
        laid_out(words, words.equity_table(players, found)),
        laid_out(words, words.endings_table(found, range(len(players)))),
        laid_out(words, words.next_card_table(found)),
        [words.equity_basis(found)],
    )


def _range(arguments: Namespace, words: PokerWords) -> Report:
    holdings = read_range(arguments.range)
    for note in words.how_read(arguments.range):
        warn(note)
    board, dead, hand = (
        read_hand(text) for text in (arguments.board, arguments.dead, arguments.hand)
    )
    live, after = holdings.live(seen := board | dead | hand), None
    facts: dict[str, object] = {"range": str(holdings), "combinations": live.combinations}
    paragraphs = [[str(holdings), *words.sight(board, dead), words.combinations(holdings, seen)]]
    if arguments.action is not None:
        after = after_action(live, board, read_action(arguments.action))
    if board:
        facts["make_up"] = make_up(live, board)
        paragraphs.insert(0, [words.commonest(live, board)])
        paragraphs += [
            laid_out(words, words.make_up_table(live, board, after)),
            [words.draws(live, board)],
        ]
    if after:
        ranges = {False: live, True: after} if hand else {}
        equities = {
            acted: equity([hand, each], board=board, dead=dead).result().players[0].equity
            for acted, each in ranges.items()
        }
        facts["after"] = {
            "range": str(after),
            "probability": after.combinations / live.combinations,
            "make_up": make_up(after, board),
            "equity": equities[True].value if hand else None,
        }
        paragraphs += [laid_out(words, words.action_table(live, after, equities)), [str(after)]]
    return report(facts, *paragraphs)


def _hand(arguments: Namespace, words: PokerWords) -> Report:
    best = best_five(read_hand(" ".join(arguments.cards)))
    return report(best._asdict(), [words.best_five(best), words.strength(best)])


def _categories(_arguments: Namespace, words: PokerWords) -> Report:
    sizes = (5, 6, 7)
    tables = (laid_out(words, words.categories_table(size)) for size in sizes)
    return report(
        {str(size): categories(size) for size in sizes},
        *tables,
        [words.say("Exact, by the best five cards.")],
    )
