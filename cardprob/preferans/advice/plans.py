"""The distinct things that declarer can do: a plan is a discard and a game."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import combinations
from math import comb

from cardprob.core.cards import Card, Rank, Suit
from cardprob.preferans.contracts import Game
from cardprob.preferans.layouts import LAYOUTS
from cardprob.preferans.lines import Line, patterns
from cardprob.preferans.pack import RANKS, SUITS, TALON, TRICKS, Hand
from cardprob.preferans.solver.one_suit import cashes, holes
from cardprob.preferans.solver.owners import HIDDEN, Owners, fill
from cardprob.preferans.solver.states import splits


def distinct_discards(twelve: Hand) -> list[Hand]:
    """Every discard, low cards first. Of those that differ only in touching cards, the lowest."""
    distinct: dict[tuple[str, ...], Hand] = {}
    for pair in sorted(combinations(twelve, TALON), key=lambda cards: sum(c.rank for c in cards)):
        distinct.setdefault(patterns(twelve, Hand(pair)), Hand(pair))
    return list(distinct.values())


def same_discard(twelve: Hand, one: Hand, other: Hand) -> bool:
    """Do they differ only in touching cards? The advice lists one discard for all such."""
    return patterns(twelve, one) == patterns(twelve, other)


def distinct_leads(line: Line) -> list[Card]:
    """Declarer's first leads, likely ones first. Of touching cards, the highest."""
    kept = list(line.twelve - line.discard)

    def touches_a_higher_card(card: Card) -> bool:
        higher = (Card(card.suit, rank) for rank in reversed(RANKS) if rank > card.rank)
        return next((other for other in higher if other not in line.discard), None) in kept

    leads = [card for card in kept if not touches_a_higher_card(card)]
    if line.game is Game.MISERE:
        return sorted(leads, key=lambda card: card.rank)

    def appeal(card: Card) -> tuple[bool, bool, Rank, int]:
        pattern = line.play.patterns[SUITS.index(card.suit)]
        solid = HIDDEN + "D" not in pattern
        return card.suit is line.game.trump, solid, card.rank, pattern.count("D")

    return sorted(leads, key=appeal, reverse=True)


def likeness(line: Line) -> tuple[object, ...]:
    """Equal for plans that differ only in the names of the suits, and so have the same odds."""
    if line.given is not None:
        return line.discard, line.game  # A condition tells the suits apart.
    return line.game.trump is None, *(line.play.patterns[suit] for suit in _suits_by_role(line))


@lru_cache(maxsize=16)  # Each level of a contract asks the same.
def same_card(card: Card, line: Line, twin: Line) -> Card:
    """The card that is to `twin` what `card` is to `line`, for two plans of equal likeness."""
    suit = SUITS[_suits_by_role(twin)[_suits_by_role(line).index(SUITS.index(card.suit))]]
    return Card(suit, _kept(twin, suit)[_kept(line, card.suit).index(card.rank)])


def promise(line: Line) -> float:
    """A rough count, suit by suit. It only picks the plans that are tried first."""
    play = line.play
    if play.misere:
        return -sum(_on_average(holes, pattern) for pattern in play.patterns)
    long_trumps = 0 if play.trump is None else play.patterns[play.trump].count("D") - 3
    return round(long_trumps + sum(_on_average(cashes, pattern) for pattern in play.patterns), 6)


@cache
def _on_average(worth: Callable[[Owners], int], pattern: str) -> float:
    hidden = pattern.count(HIDDEN)
    total = sum(
        worth(fill(pattern, way)) * comb(2 * TRICKS - hidden, TRICKS - left)
        for left in range(hidden + 1)
        for way in splits(left, hidden - left)
    )
    return total / LAYOUTS


def _kept(line: Line, suit: Suit) -> tuple[Rank, ...]:
    return (line.twelve - line.discard).holding(suit)


def _suits_by_role(line: Line) -> list[int]:
    play = line.play
    return sorted(range(len(SUITS)), key=lambda suit: (suit != play.trump, play.patterns[suit]))
