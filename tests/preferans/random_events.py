"""Random events, and what each means for two plain sets of cards."""

from cardprob.core.logic import And, Not, Or
from cardprob.preferans import Hand
from cardprob.preferans.odds.events import statements as s
from cardprob.preferans.rules.pack import SUITS


def random_tree(rng, leaf, depth):
    kind = rng.choice([None, None, And, Or, Not]) if depth else None
    if kind is Not:
        return Not(random_tree(rng, leaf, depth - 1))
    if kind:
        return kind(tuple(random_tree(rng, leaf, depth - 1) for _ in range(rng.randint(2, 3))))
    return leaf()


def random_event(rng, hidden, played=()):
    def of_one_suit(least=1):
        suit = rng.choice(hidden).suit
        cards = [card for card in hidden if card.suit is suit]
        return suit, Hand(rng.sample(cards, min(rng.randint(least, 2), len(cards))))

    def trait():
        n, (suit, cards) = rng.randint(1, 4), of_one_suit(least=0)
        return rng.choice(
            [
                s.Length(
                    rng.choice([*SUITS, None]),
                    *rng.choice([(n, 8), (0, n), (n - 1, n - 1), (n, n + 1)]),
                ),
                s.Holds(Hand(rng.sample(hidden, rng.randint(1, 2)))),
                s.Exactly(suit, cards, rng.randint(not cards, 2)),
                s.Guarded(of_one_suit()[1], frozenset([2, 3])),
            ]
        )

    def statement():
        (suit, cards), dealt = of_one_suit(), bool(played) and rng.random() < 0.3
        missing = sum(card.suit is suit for card in [*hidden, *(played if dealt else ())])
        left, n = rng.randint(0, missing), len(cards)
        said = rng.choice(
            [
                s.Has(rng.choice(list(s.Who)), random_tree(rng, trait, 1)),
                s.Guarded(
                    cards, frozenset(rng.choice([[n], [n, n + 1], range(n + 1, 9), range(n, 5)]))
                ),
                s.Together(Hand(rng.sample(hidden, rng.randint(2, 3))), rng.random() < 0.5),
                s.Breaks(suit, left, missing - left, rng.random() < 0.5),
            ]
        )
        return s.AsDealt(said) if dealt else said

    return random_tree(rng, statement, 2)


def is_true(event, hands, played=(set(), set())):
    def holding(hand, suit):
        return {card for card in hand if card.suit is suit}

    def has(hand, trait):
        if isinstance(trait, s.Holds):
            return {*trait.cards} <= hand
        if isinstance(trait, s.Length):
            suits = [trait.suit] if trait.suit else SUITS
            return any(trait.least <= len(holding(hand, suit)) <= trait.most for suit in suits)
        if isinstance(trait, s.Guarded):
            suit = next(iter(trait.cards)).suit
            return {*trait.cards} <= hand and len(holding(hand, suit)) in trait.lengths
        others = holding(hand, trait.suit) - {*trait.cards}
        lower = all(other.rank < card.rank for other in others for card in trait.cards)
        return {*trait.cards} <= hand and len(others) == trait.small and lower

    def says(said):
        if isinstance(said, s.AsDealt):
            return is_true(
                said.event, [hand | gone for hand, gone in zip(hands, played, strict=True)]
            )
        if isinstance(said, s.Has):
            a, b = (walk(said.traits, lambda trait, hand=hand: has(hand, trait)) for hand in hands)
            return {"left": a, "right": b, "either": a or b, "each": a and b}.get(
                said.who, not (a or b)
            )
        if isinstance(said, s.Breaks):
            lengths, asked = [len(holding(h, said.suit)) for h in hands], [said.first, said.second]
            return lengths == asked or (not said.by_side and lengths[::-1] == asked)
        if isinstance(said, s.Together):
            return any({*said.cards} <= hand for hand in hands) == said.together
        return any(has(hand, said) for hand in hands)

    return walk(event, says)


def walk(tree, leaf):
    if isinstance(tree, And | Or):
        return (all if isinstance(tree, And) else any)(walk(term, leaf) for term in tree.terms)
    return not walk(tree.term, leaf) if isinstance(tree, Not) else leaf(tree)
