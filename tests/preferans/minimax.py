"""The judge of the solver: every legal card is tried, and nothing is assumed."""

from functools import cache


def minimax(suits, trump, misere, leader, trick=()):
    """Declarer's tricks. `suits` are owners from the top; `trick` has suits and places."""
    return _tricks(tuple(suits), trump, misere, leader, tuple(map(tuple, trick)))


@cache
def _tricks(suits, trump, misere, leader, trick=()):
    cards = [(suit, place) for suit, owners in enumerate(suits) for place in range(len(owners))]
    hands = [[(s, p) for s, p in cards if suits[s][p] == letter] for letter in "DLR"]

    def value(table):
        if len(table) == 3:
            best = max(table, key=lambda c: (c[0] == trump, c[0] == table[0][0], -c[1]))
            winner = (leader + table.index(best)) % 3
            rest = list(suits)
            for suit, place in sorted(table, reverse=True):
                rest[suit] = rest[suit][:place] + rest[suit][place + 1 :]
            return (winner == 0) + _tricks(tuple(rest), trump, misere, winner)
        player = (leader + len(table)) % 3
        hand = hands[player]
        legal = hand
        if table:
            following = [card for card in hand if card[0] == table[0][0]]
            legal = following or [card for card in hand if card[0] == trump] or hand
        results = [value([*table, card]) for card in legal]
        return max(results) if (player == 0) != misere else min(results)

    return value([*trick]) if cards else 0


def random_ending(rng, tricks):
    """Suits of uneven length, so that voids, ruffs and discards are common."""
    weights = [rng.random() ** 2 + 0.01 for _ in range(4)]
    owners = list("DLR" * tricks)
    rng.shuffle(owners)
    suits = [""] * 4
    for owner in owners:
        room = [weight * (len(suit) < 8) for weight, suit in zip(weights, suits, strict=True)]
        suits[rng.choices(range(4), room)[0]] += owner
    return suits


def pattern(owners):
    return owners.replace("L", "x").replace("R", "x")
