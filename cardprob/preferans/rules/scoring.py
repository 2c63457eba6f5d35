"""What is written on the score sheet after a deal, and what that is worth in whists."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from cardprob.core.cards import Card, Rank
from cardprob.preferans.rules.contracts import LOWEST_BID, MISERE, Contract, Game, Seat
from cardprob.preferans.rules.house import Rules, convention_of
from cardprob.preferans.rules.pack import TRICKS
from cardprob.preferans.rules.whisting import Calls, duty_of, is_checked, possible_calls

WHISTS_A_POINT = 10

_CONCEDED = 3  # Undertricks.
_ROSTOV_WHISTS_A_TRICK = 5


class Score(NamedTuple):
    """One deal's entries. Each runs from first hand on, and ends with the dealer of four.

    `whists_on[a][b]` is what one player writes on another. `net` is what all the entries are worth
    to each player in whists, and sums to zero. `tricks` is empty if the deal was not played.
    """

    net: tuple[float, ...]
    tricks: tuple[int, ...]
    pool: tuple[float, ...]
    mountain: tuple[float, ...]
    whists_on: tuple[tuple[float, ...], ...]

    @property
    def whists(self) -> tuple[float, ...]:
        """All that each player writes. After a contract, he writes it on declarer."""
        return tuple(map(sum, self.whists_on))


class Entries:
    """A score while it is being written."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.pool, self.mountain = [0.0] * rules.players, [0.0] * rules.players
        self.whists_on = [[0.0] * rules.players for _ in range(rules.players)]

    def score(self, tricks: Sequence[int] = ()) -> Score:
        players, scale = self._rules.players, convention_of(self._rules).scale
        debts = [up - scale * pool for up, pool in zip(self.mountain, self.pool, strict=True)]
        net = []
        for player, debt in enumerate(debts):
            whists = sum(self.whists_on[player]) - sum(row[player] for row in self.whists_on)
            # There is one division, at the end, so that equal nets are equal floats.
            net.append(
                (WHISTS_A_POINT * (sum(debts) - players * debt) + players * whists) / players
            )
        taken = (*tricks, 0)[:players] if tricks else ()
        whists_on = tuple(map(tuple, self.whists_on))
        return Score(tuple(net), taken, tuple(self.pool), tuple(self.mountain), whists_on)


def settle(
    rules: Rules,
    contract: Contract,
    calls: Calls,
    tricks: Sequence[int],
    declarer: Seat = Seat.FIRST,
    talon: Sequence[Card | None] = (),
) -> Score:
    """The score of a contract. `tricks` run from first hand, and count only if it is played.

    >>> settle(Rules(), LOWEST_BID, Calls.BOTH_WHIST, (1, 7, 2), Seat.SECOND).net
    (-18.0, 14.0, 4.0)
    """
    convention, entries = convention_of(rules), Entries(rules)
    own, left, right = ((declarer - 1 + step) % len(Seat) for step in range(len(Seat)))
    price = points_of(contract) * convention.scale
    played = contract == MISERE or "w" in calls
    down = contract.undertricks(tricks[own]) if played else 0

    entries.pool[own] += 0 if down else points_of(contract)
    entries.mountain[own] += down * price
    if has_talon_bonus(rules) and contract != MISERE:
        entries.whists_on[len(Seat)][own] += talon_tricks(talon) * price
    if calls is Calls.HALF_WHIST:
        entries.whists_on[right][own] += duty_of(contract) // 2 * price
    elif played and contract != MISERE:
        duty = 0 if is_checked(rules, contract) else duty_of(contract)
        fine = price if convention.responsible_whist else price / 2
        shortfalls = _shortfalls(duty, calls, tricks[left], tricks[right])
        if rules.both_whisters_fined and duty == 1 and calls is Calls.BOTH_WHIST:
            shortfalls = max(shortfalls), max(shortfalls)
        shared = down > 0 and not convention.greedy_whist
        credits_ = _credits(calls, tricks[left], tricks[right], shared=shared)
        for defender, short, credit in zip((left, right), shortfalls, credits_, strict=True):
            entries.mountain[defender] += fine * short
            entries.whists_on[defender][own] += price * credit
        dealers = range(len(Seat), rules.players) if rules.dealer_consolation else ()
        for player in (left, right, *dealers):
            entries.whists_on[player][own] += down * (convention.flat_consolation or price)
    return entries.score(tricks[: len(Seat)] if played else ())


def settle_all_pass(rules: Rules, tricks: Sequence[int]) -> Score:
    """The score of an all-pass. `tricks` run from first hand, and end with the dealer's.

    >>> settle_all_pass(Rules(), (0, 4, 6)).net
    (40.0, -10.0, -30.0)
    """
    entries, price = Entries(rules), convention_of(rules).trick_price
    taken = tricks[: all_pass_players(rules)]
    fewest = [player for player, count in enumerate(taken) if count == min(taken)]
    reward = price / convention_of(rules).scale if rules.halved_all_pass_pool else price
    for player, count in enumerate(taken):
        entries.pool[player] += 0 if count else reward
        if rules.convention != "rostov":
            entries.mountain[player] += price * count
        elif player not in fewest:
            for winner in fewest:
                whists = _ROSTOV_WHISTS_A_TRICK * price * count / len(fewest)
                entries.whists_on[winner][player] += whists
    return entries.score(taken)


def has_talon_bonus(rules: Rules) -> bool:
    return rules.talon_bonus and rules.players > len(Seat)


def talon_tricks(talon: Sequence[Card | None]) -> int:
    """The tricks that the dealer's bonus is written for.

    Two aces count three, an ace with its king two, and an ace or a marriage one.
    """
    cards = [*filter(None, talon)]
    ranks, is_suited = [card.rank for card in cards], len({card.suit for card in cards}) == 1
    if ranks.count(Rank.ACE) == 2:
        return 3
    has_king = is_suited and Rank.KING in ranks
    return 1 + has_king if Rank.ACE in ranks else int(has_king and Rank.QUEEN in ranks)


def all_pass_players(rules: Rules) -> int:
    """How many take part in an all-pass. The dealer of four does, if his talon is turned."""
    return rules.players if convention_of(rules).talon_sets_suit else len(Seat)


def settle_concession(rules: Rules, bid: Contract, declarer: Seat = Seat.FIRST) -> Score:
    """The score when declarer writes three undertricks without play, and nobody writes whists."""
    entries = Entries(rules)
    entries.mountain[declarer - 1] += _CONCEDED * points_of(bid) * convention_of(rules).scale
    return entries.score()


def concession(rules: Rules, bid: Contract) -> float | None:
    """Declarer's net if he concedes, whether or not the house allows it. A misère has none.

    >>> concession(Rules(), Contract(7, Game.HEARTS))
    -80.0
    """
    return None if bid == MISERE else settle_concession(rules, bid).net[0]


@cache
def payoff(rules: Rules, contract: Contract) -> tuple[Fraction, ...]:
    """Declarer's net whists for each number of tricks, when the defenders' calls suit him least.

    How the defenders share their tricks makes no difference to him: they pay the pair's shortfall.

    >>> [str(net) for net in payoff(Rules(), Contract(8, Game.NO_TRUMP))[7:]]
    ['-70', '28', '34', '40']
    """
    # The trump does not count, but for Stalingrad's 6♠. So the first answer has less to wait for.
    if contract.game.trump and contract != LOWEST_BID:
        return payoff(rules, Contract(contract.level, Game.NO_TRUMP))
    calls = possible_calls(rules, contract)
    nets = (
        min(settle(rules, contract, each, (tricks, TRICKS - tricks, 0)).net[0] for each in calls)
        for tricks in range(TRICKS + 1)
    )
    # Entries are whole or halves, and are shared among the players. Fractions keep ties exact.
    return tuple(Fraction(net).limit_denominator(2 * rules.players) for net in nets)


def points_of(contract: Contract) -> int:
    """What a contract that is made writes in the pool."""
    return 10 if contract == MISERE else 2 * (contract.level - 5)


def _shortfalls(duty: int, calls: Calls, left: int, right: int) -> tuple[int, int]:
    """The missing tricks for which each defender answers."""
    short = max(duty - left - right, 0)
    if calls is Calls.LEFT_WHISTS:
        return short, 0
    if calls is Calls.RIGHT_WHISTS or duty == 1:
        return 0, short
    lefts = min(max(duty // 2 - left, 0), short)
    return lefts, short - lefts


def _credits(calls: Calls, left: int, right: int, *, shared: bool) -> tuple[float, float]:
    """The tricks for which each defender writes whists."""
    both = left + right
    if calls is Calls.BOTH_WHIST:
        return left, right
    if shared:
        return both / 2, both / 2
    return (both, 0) if calls is Calls.LEFT_WHISTS else (0, both)
