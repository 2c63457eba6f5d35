"""The distinct things that declarer can do: a plan is a discard and a game."""

from functools import lru_cache
from itertools import combinations

from cardprob.core.cards import Card, Rank, Suit
from cardprob.preferans.rules.contracts import Game
from cardprob.preferans.rules.pack import RANKS, SUITS, TALON, Hand
from cardprob.preferans.solver.lines import Line, patterns
from cardprob.preferans.solver.search.owners import HIDDEN


def distinct_discards(twelve: Hand, keep: Card | None = None) -> list[Hand]:
    """Every discard, low cards first. Of those that differ only in touching cards, the lowest."""
    distinct: dict[tuple[str, ...], Hand] = {}
    pairs = combinations((card for card in twelve if card != keep), TALON)
    for pair in sorted(pairs, key=lambda cards: sum(c.rank for c in cards)):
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


def _kept(line: Line, suit: Suit) -> tuple[Rank, ...]:
    return (line.twelve - line.discard).holding(suit)


def _suits_by_role(line: Line) -> list[int]:
    play = line.play
    return sorted(range(len(SUITS)), key=lambda suit: (suit != play.trump, play.patterns[suit]))
