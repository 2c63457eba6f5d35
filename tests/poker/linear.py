"""A two-street spot as a linear program over sequences of choices, with rules of its own."""

from collections import defaultdict
from math import inf

from cardprob.poker.pack import PACK
from tests.poker import plain


def endings(stake, bet, most):
    """Of one street of limit: the actions, the stake that is won, and who folded."""
    yield "xx", stake, None
    for opening in ("", "x"):
        for made in range(1, most + 1):
            yield opening + "b" * made + "f", stake + (made - 1) * bet, (len(opening) + made) % 2
            yield opening + "b" * made + "c", stake + made * bet, None


def rivers(hands, board):
    """In groups that block the same hands and rank the others alike."""
    groups = defaultdict(list)
    for card in (card for card in PACK if card not in board):
        values = {hand: plain.value(hand, (*board, card)) for hand in hands if card not in hand}
        ranks = tuple((a, sum(values[a] > b for b in values.values())) for a in values)
        groups[ranks].append(card)
    return [*groups.values()]


def plays(ranges, board, pot, bet, most):
    """Each way that a hand can go: the cards, the streets, and the chips times their chance."""
    deals = [(a, b, v * w) for a, v in ranges[0] for b, w in ranges[1] if not {*a} & {*b}]
    groups = rivers([hand for each in ranges for hand, _ in each], board)
    for a, b, weight in deals:
        chance = weight / sum(each for *_, each in deals)
        for actions, stake, folded in endings(pot / 2, bet, most):
            if folded is not None:
                yield (a, b), [(None, actions)], chance * stake * (2 * folded - 1)
                continue
            for cards in (cards for cards in groups if cards[0] not in a + b):
                ours, his = (plain.value(hand, (*board, cards[0])) for hand in (a, b))
                for later, chips, gave_up in endings(stake, bet, most):
                    sign = (ours > his) - (ours < his) if gave_up is None else 2 * gave_up - 1
                    streets = [(None, actions), ((actions, cards[0]), later)]
                    yield (a, b), streets, chance * len(cards) / 44 * chips * sign


def value(*spot):
    """To the first player. The unknowns are his plan, and what it ensures at the other's turns."""
    from highspy import Highs  # Pyodide has none.

    before, choices, won = ({}, {}), (defaultdict(set), defaultdict(set)), defaultdict(list)
    for hands, streets, chips in plays(*spot):
        last = [None, None]
        for seen, actions in streets:
            for number, action in enumerate(actions):
                turn = hands[player := number % 2], seen, actions[:number]
                before[player][turn], last[player] = last[player], (turn, action)
                choices[player][turn].add(action)
        won[last[1]].append((last[0], chips))

    program, following = Highs(), defaultdict(list)
    program.silent()
    plan = {(turn, a): program.addVariable() for turn, each in choices[0].items() for a in each}
    for turn, actions in choices[0].items():
        program.addConstr(sum(plan[turn, a] for a in actions) == plan.get(before[0][turn], 1))
    ensured = {turn: program.addVariable(lb=-inf) for turn in choices[1]}
    for turn, choice in before[1].items():
        following[choice].append(ensured[turn])
    for turn, actions in choices[1].items():
        for action in actions:
            now = sum(chips * plan[choice] for choice, chips in won[turn, action])
            program.addConstr(ensured[turn] <= now + sum(following[turn, action]))
    program.maximize(sum(following[None]))
    return program.getObjectiveValue()
