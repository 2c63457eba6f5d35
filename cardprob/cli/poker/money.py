"""The commands about money: outs, draw, decide, kelly and ruin."""

from argparse import Namespace
from dataclasses import replace

from cardprob.cli.arguments import LAST_SEED, AddCommand, whole_number
from cardprob.cli.streams import warn
from cardprob.cli.terminal import Report, laid_out, report
from cardprob.core.errors import InputError
from cardprob.core.kelly import growth
from cardprob.core.numbers import (
    read_chance,
    read_count,
    read_payout,
    read_percent,
    read_whole,
)
from cardprob.poker import Bankroll, Decision, Kind, find_outs, hits, kelly, prospects, read_hand
from cardprob.poker.facing_a_bet import Prospects
from cardprob.poker.outs import TARGETS
from cardprob.poker.range_notation import read_opponent
from cardprob.poker.sums import per_hundred, read_sums
from cardprob.wording.language import Language
from cardprob.wording.poker.strategies import PokerWords


def add_commands(add: AddCommand, language: Language) -> None:
    say = language.say
    outs = add("outs", say("the outs of a hand on the flop or the turn"))
    outs.set_defaults(run=_outs)
    outs.add_argument("hand", help="JhTh")
    outs.add_argument("board", help="9h8h2d")
    outs.add_argument("--against", default="", help=say("count the cards that beat this hand"))
    outs.add_argument("--at-least", choices=[*map(str, TARGETS)], default=Kind.TWO_PAIR.value)

    draw = add("draw", say("the chance to hit so many outs"))
    draw.set_defaults(run=_draw)
    draw.add_argument("outs", help="9")
    draw.add_argument("--unseen", default="47", help=say("cards not seen"))
    draw.add_argument("--cards", default="2", help=say("cards to come"))

    decide = add("decide", say("pot odds, and the worth of each way to play"))
    decide.set_defaults(run=_decide)
    decide.add_argument("pot", help=say("without the bet, unless --with-bet"))
    decide.add_argument("bet", help="20")
    decide.add_argument("--with-bet", action="store_true", help=say("the pot includes the bet"))
    decide.add_argument("--hand", default="", help=say("our own two cards"))
    decide.add_argument("--board", default="", help="Ks9h4h")
    decide.add_argument(
        "--against", default="", help=say("his hand or range; without it, a usual bettor's range")
    )
    decide.add_argument(
        "--all-in", action="store_true", help=say("on the flop, the call buys both cards to come")
    )
    decide.add_argument("--equity", help=say("our chance at a showdown, in place of the cards"))
    decide.add_argument("--folds", default="0", help=say("how often the opponent folds to a bet"))
    decide.add_argument(
        "--implied",
        default="0",
        help=say("what more we win on later streets, if a call comes good"),
    )

    stake = add("kelly", say("the share of a bankroll to stake"))
    stake.set_defaults(run=_kelly)
    stake.add_argument("chance", help="60%%")
    stake.add_argument("odds", help=say("what a stake of 1 wins"))

    ruin = add("ruin", say("the risk of ruin, and the bankroll needed"))
    ruin.set_defaults(run=_ruin)
    ruin.add_argument("bankroll", help="2000")
    ruin.add_argument("--win-rate", required=True, help=say("per 100 hands"))
    ruin.add_argument("--deviation", required=True, help=say("per 100 hands"))
    ruin.add_argument("--hands", default="100000", help=say("how many"))
    ruin.add_argument("--risk", default="5", help=say("the risk to be borne, in per cent"))
    ruin.add_argument("--seed", default="0", help=say("the same seed gives the same deals"))


def _outs(arguments: Namespace, words: PokerWords) -> Report:
    hand, board, against = map(read_hand, (arguments.hand, arguments.board, arguments.against))
    outs = find_outs(hand, board, at_least=Kind(arguments.at_least), against=against)
    draw = outs.count, outs.unseen, outs.to_come
    share = prospects(hand, board, against).result().all_cards if against else None
    facts = {"outs": outs.count, "cards": outs.cards, "unseen": outs.unseen, "his": outs.his}
    return report(
        {**facts, **_chances(*draw), "equity": share},
        words.outs(outs),
        laid_out(words, words.hitting_table(*draw)),
        [words.outs_model(), *([] if share is None else [words.showdown(share)])],
    )


def _draw(arguments: Namespace, words: PokerWords) -> Report:
    outs, unseen, cards = map(read_whole, (arguments.outs, arguments.unseen, arguments.cards))
    facts = _chances(outs, unseen, cards)
    tables = (table(outs, unseen, cards) for table in (words.hitting_table, words.hits_table))
    return report(facts, *(laid_out(words, rows) for rows in tables), [words.outs_model()])


def _chances(outs: int, unseen: int, cards: int) -> dict[str, object]:
    found = hits(outs, unseen, cards)
    exactly = [found.chance_of(n).value for n in range(len(found.counts))]
    return {"probability": found.at_least(1).value, "hits": exactly}


def _decide(arguments: Namespace, words: PokerWords) -> Report:
    pot, bet, implied = read_sums(arguments.pot, arguments.bet, arguments.implied)
    chances = read_chance(arguments.equity or "0"), read_chance(arguments.folds)
    spot = Decision(pot - bet * arguments.with_bet, bet, *chances, implied)
    facts: dict[str, object] = {"equity": spot.equity, "against": None}
    basis = []
    if found := _prospects(arguments, words):
        one_card, all_in = (replace(spot, equity=p) for p in (found.next_card, found.all_cards))
        spot = all_in if arguments.all_in else one_card
        facts = {"equity": found.all_cards, "against": str(found.against)}
        basis = [words.opponent(found, read_hand(arguments.board))]
        basis += words.cards_bought(one_card, all_in, is_all_in=arguments.all_in)
    answer = [words.call_or_fold(spot), words.pot_odds(spot)]
    if not (found or arguments.equity):
        hint = words.say("For advice, give --hand or --equity. Below, our hand never wins.")
        answer = [words.pot_odds(spot), hint]
    points = [
        "equity_to_call",
        "implied_to_call",
        "fold_equity",
        "folds_to_bluff",
        "folds_to_semi_bluff",
        "folds_to_beat_a_check",
    ]
    return report(
        {"values": spot.values, "chance": spot.equity, **facts}
        | {name: getattr(spot, name) for name in points},
        answer,
        laid_out(words, words.values_table(spot)),
        laid_out(words, words.break_even_table(spot)),
        [words.decision_basis(spot), *basis],
    )


def _prospects(arguments: Namespace, words: PokerWords) -> Prospects | None:
    """Our chance from the cards, if any are given."""
    if not (arguments.hand or arguments.board or arguments.against):
        return None
    if arguments.equity:
        raise InputError("Give either the cards or --equity, not both.")
    if not arguments.hand:
        raise InputError("Give our two cards too, with --hand.")
    for note in words.how_read(arguments.against):
        warn(note)
    hand, board = read_hand(arguments.hand), read_hand(arguments.board)
    return prospects(hand, board, read_opponent(arguments.against)).result()


def _kelly(arguments: Namespace, words: PokerWords) -> Report:
    bet = read_chance(arguments.chance), read_payout(arguments.odds)
    return report(
        {"stake": kelly(*bet), "growth": growth(*bet, kelly(*bet))},
        [words.kelly_stake(*bet)],
        laid_out(words, words.kelly_table(*bet)),
        [words.kelly_model()],
    )


def _ruin(arguments: Namespace, words: PokerWords) -> Report:
    rates = map(per_hundred, (arguments.win_rate, arguments.deviation))
    bankroll = Bankroll(*read_sums(arguments.bankroll, *rates))
    hands, risk = read_count(arguments.hands), read_percent(arguments.risk)
    fan = bankroll.simulate(hands, seed=whole_number(arguments.seed, "--seed", LAST_SEED, least=0))
    facts = {
        "ever": bankroll.ruin(),
        "within": bankroll.ruin(hands),
        "simulated": fan.ruined.value,
        "margin": fan.ruined.margin,
        "needed": bankroll.needed(risk),
    }
    return report(
        facts,
        [words.ruin(bankroll)],
        laid_out(words, words.ruin_table(bankroll, hands, risk, fan)),
        [*laid_out(words, words.fan_table(fan)), words.fan_meaning()],
        [words.ruin_model()],
    )
