"""Poker: evaluation and equity beside two C libraries, and the times that the page needs."""

import sys
import tracemalloc
from itertools import combinations, starmap
from time import perf_counter, process_time

import numpy as np

from cardprob.poker import (
    Hand,
    equity,
    evaluate,
    prospects,
    read_hand,
    read_range,
    river,
    solve,
    solve_again,
    turn,
)
from cardprob.poker.order import ORDER
from cardprob.poker.pack import BY_NUMBER, numbers, others
from tests.benchmarks.questions import heading, show, timed

MATCHUPS = [("AcAs", "KhKd"), ("AhKh", "QsQd"), ("AsKd", "7h2c"), ("AhKh", "9s8s")]
WIDE = [
    read_range("22+,A2s+,K9s+,QTs+,JTs,T9s,A9o+,KJo+"),
    read_range("33+,A5s+,K9s+,Q9s+,J9s+,T9s,98s,ATo+,KJo+,QJo"),
]
TURNS = ["Ks9h4h2c", "7c6c2dJh", "QdJd8s3s"]
BUCKETS = [
    {},
    *({"holding_buckets": count} for count in (8, 32)),
    *({"card_buckets": count} for count in (6, 12, 24)),
]


def quickest(work, repeats=5):
    return min(timed(work)[0] for _ in range(repeats)) / 1000


def beside_the_peers():
    import eval7
    from phevaluator._pheval import evaluate_7cards

    hands = np.argsort(np.random.default_rng(0).random((1_000_000, 52)))[:, :7].astype(np.uint8)
    rows = [tuple(row) for row in hands.tolist()]
    cards = [eval7.Card(str(card)) for card in BY_NUMBER]
    lists = [[cards[n] for n in row] for row in rows[:200_000]]
    assert (7463 - evaluate(hands)).tolist() == list(starmap(evaluate_7cards, rows))
    ours = 1 / quickest(lambda: evaluate(hands))
    raw = 1 / quickest(lambda: list(starmap(evaluate_7cards, rows)))
    other = 0.2 / quickest(lambda: list(map(eval7.evaluate, lists)))
    print(f"Million hands a second: ours {ours:.1f}, phevaluator {raw:.1f}, eval7 {other:.1f}")
    print(f"  {ours / raw:.1f} times phevaluator's raw call")

    for first, second in ([*map(read_hand, texts)] for texts in MATCHUPS):
        (a, b), (c, d), started = numbers(first).tolist(), numbers(second).tolist(), perf_counter()
        wins = 0
        for p, q, r, s, t in combinations(others(first | second).tolist(), 5):
            wins += evaluate_7cards(a, b, p, q, r, s, t) < evaluate_7cards(c, d, p, q, r, s, t)
        looped = perf_counter() - started

        def count(players=(first, second)):
            return equity(players).result().players[0].win.value

        assert round(count() * 1_712_304) == wins
        own = quickest(count, 20)
        print(f"{first} v {second}: {1000 * own:.2f} ms, {looped / own:.0f} times the loop")


def the_order_of_hands():
    def against_any(name):
        hand = read_hand(f"{name[0]}s {name[1]}{'s' if name.endswith('s') else 'h'}")
        return equity([hand, read_range("random")], exact=True).result().players[0].equity.value

    counted = sorted(ORDER, key=against_any, reverse=True)
    assert counted == list(ORDER), " ".join(counted)
    print("The order of the 169 hands is that of their exact equity against a random hand.")


def for_the_page():
    heading()
    flops, rivers = ["Ks9h4h", "7c6c2d", "QdJd8s"], ["Ks9h4h2c7s", "7c6c2dJhQc", "QdJd8s3s3h"]
    print(f"Ranges of {WIDE[0].combinations:.0f} and {WIDE[1].combinations:.0f} holdings")
    first_use = timed(equity(WIDE, board=read_hand(rivers[0])).result)[0]
    print(f"{'The tables, on first use':40}{first_use:12.1f}")
    show(
        "Exact on a flop",
        [timed(lambda b=b: equity(WIDE, board=read_hand(b)).result())[0] for b in flops * 3],
    )
    show(
        "Any cards against any, on a flop",
        [timed(equity([read_range("random")] * 2, board=read_hand(b)).result)[0] for b in flops],
    )
    hands = [read_hand(text) for text in ("9h8d", "AsKs", "5c5d")]
    show("A decision before the flop", [timed(prospects(hand, Hand()).result)[0] for hand in hands])
    games = [river(*WIDE, read_hand(board), pot=100, stack=400, sizes=[0.5, 1]) for board in rivers]
    show("A river with two sizes, to 0.5%", [timed(solve(game).result)[0] for game in games])


def nine_players():
    started = process_time()
    answers = equity([read_range("random")] * 9).answers()
    first, *_, last = (process_time() - started for _ in answers)
    print(f"Nine players with any cards: a first figure in {first:.2f} s, the last in {last:.1f} s")


def from_the_turn(board, **buckets):
    """One size and a raise on each street, with stacks deep enough for nearly all of them."""
    game = turn(*WIDE, read_hand(board), pot=100, stack=1000, sizes=[0.75], bets=2, **buckets)
    return solve(game, within=0.01).result()


def the_turn():
    print(f"{'From the turn, to 1%':24}{'CPU s, most':>14}{'MB':>8}{'% of the pot':>16}")
    for buckets in BUCKETS:
        seconds, left = [], []
        for board in TURNS:
            started = process_time()
            left.append(from_the_turn(board, **buckets).exploitability)
            seconds.append(process_time() - started)
        tracemalloc.start()
        from_the_turn(TURNS[0], **buckets)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        name = ", ".join(f"{name} {count}" for name, count in buckets.items()) or "no buckets"
        print(f"{name:24}{max(seconds):14.1f}{megabytes:8.0f}{min(left):11.1f}-{max(left):.1f}")


def rivers_again():
    found = rough = from_the_turn(TURNS[0], card_buckets=12)
    game, started = found.profile.game, process_time()
    rivers = [("x", "x", card) for card in game.at(("x", "x")).children]
    for line in rivers:
        found = solve_again(found, line).result()
    each = (process_time() - started) / len(rivers)
    print(
        f"With 12 buckets of cards {rough.exploitability:.2f}%; with the {len(rivers)} rivers "
        f"after two checks solved again {found.exploitability:.2f}%, at {each:.2f} s "
        f"each. Left as they were: {sum(river.before == river.after for river in found.rivers)}"
    )


if __name__ == "__main__":
    for_the_page()
    nine_players()
    the_turn()
    if sys.platform != "emscripten":
        rivers_again()
        beside_the_peers()
        the_order_of_hands()
