"""Poker: evaluation and equity beside two C libraries, and the times that the page needs."""

import sys
from itertools import combinations, starmap
from time import perf_counter

import numpy as np

from cardprob.poker import equity, evaluate, read_hand, read_range, river, solve
from cardprob.poker.order import ORDER
from cardprob.poker.pack import BY_NUMBER, numbers, others
from tests.benchmarks.questions import heading, show, timed

MATCHUPS = [("AcAs", "KhKd"), ("AhKh", "QsQd"), ("AsKd", "7h2c"), ("AhKh", "9s8s")]
WIDE = [
    read_range("22+,A2s+,K9s+,QTs+,JTs,T9s,A9o+,KJo+"),
    read_range("33+,A5s+,K9s+,Q9s+,J9s+,T9s,98s,ATo+,KJo+,QJo"),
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
    games = [river(*WIDE, read_hand(board), pot=100, stack=400, sizes=[0.5, 1]) for board in rivers]
    show("A river with two sizes, to 0.5%", [timed(solve(game).result)[0] for game in games])


if __name__ == "__main__":
    for_the_page()
    if sys.platform != "emscripten":
        beside_the_peers()
        the_order_of_hands()
