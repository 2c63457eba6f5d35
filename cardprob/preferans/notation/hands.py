"""Reads a hand, with its talon or its discard."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cardprob.core.arguments import check_fields
from cardprob.core.cards import Card, Suit
from cardprob.core.errors import InputError
from cardprob.preferans.notation import letters
from cardprob.preferans.notation.suits import Holding, by_marks, by_order
from cardprob.preferans.notation.tokens import BLANKS, CARDS, Kind, Token, tokenize
from cardprob.preferans.rules.pack import RANKS, SUITS, TALON, TWELVE, Hand

_Segment = list[Token]


@dataclass(frozen=True)
class Reading:
    """All the cards of a text; those of them in brackets; and those that were written as x."""

    cards: Hand
    discard: Hand
    low_cards: Hand

    def __post_init__(self) -> None:
        check_fields(self)


def read_hand(text: str) -> Hand:
    """All the cards of a text, in any spelling that players use.

    >>> read_hand("Т Д 10 7; К В 9; Т 8; К")
    read_hand('AQT7.KJ9.A8.K')
    """
    return read_cards(text).cards


def read_cards(text: str, discard: str = "") -> Reading:
    """Read a hand, and a discard that is written in brackets or apart.

    An x is the lowest card of its suit that neither text names.

    >>> reading = read_cards("♠AQx ♦A8 (♠7 ♥9)")
    >>> print(reading.cards, reading.discard, reading.low_cards)
    AQ87..A8.9 7...9 8...
    """
    apart = [token._replace(aside=True) for token in _tokens(discard) if token.text not in "()[]"]
    return _read(text, apart, unfinished=False)


def read_any(text: str) -> Reading:
    """Any number of loose cards, where "7т" needs no other suit beside it to be a club."""
    tokens = [token for token in _tokens(text) if token.text not in "()[]"]
    return _deal(_holdings(tokens, cards_only=True))


def read_so_far(text: str) -> Reading:
    """Like `read_cards`, for a text that is still being typed and may lack its last suits."""
    return _read(text, [], unfinished=True)


def _read(text: str, apart: _Segment, *, unfinished: bool) -> Reading:
    main, *extras = _segments(_tokens(text))
    holdings = _holdings(main, unfinished=unfinished)
    for extra in [*extras, apart]:
        holdings += _holdings(extra, cards_only=True)
    reading = _deal(holdings)
    half_a_discard = len(reading.discard) == 1 and len(reading.cards) == TWELVE
    if len(reading.discard) > TALON or half_a_discard:
        raise InputError("The discard is two cards; this one has {n}.", n=len(reading.discard))
    return reading


def _tokens(text: str) -> list[Token]:
    return letters.settle_plus(tokenize(text))


def _segments(tokens: list[Token]) -> list[_Segment]:
    """The hand itself, then a talon or discard that names its own suits."""
    main: _Segment = []
    extras: list[_Segment] = []
    current = main
    bracket: _Segment | None = None
    for token in _without_grouping_brackets(tokens):
        if token.kind is Kind.OPEN and bracket is None:
            bracket = []
        elif token.kind is Kind.CLOSE and bracket is not None:
            if _names_its_suits(bracket, main):
                extras.append(bracket)
            else:
                current += bracket
            bracket = None
        elif token.kind in (Kind.OPEN, Kind.CLOSE):
            raise _unmatched()
        elif bracket is not None:
            bracket.append(token._replace(aside=True))
        elif token.kind is Kind.PLUS:
            extras.append(current := [])
        else:
            current.append(token)
    if bracket is not None:
        raise _unmatched()
    return [main, *extras]


def _without_grouping_brackets(tokens: list[Token]) -> list[Token]:
    """Square brackets round everything hold suits, as in [ТД10] [КВ9] [Т8] [К], not a discard."""
    if not tokens or tokens[0].text != "[" or tokens[-1].text != "]":
        return tokens
    kept, inside = [], False
    for token in tokens:
        if token.text in ("[", "]"):
            inside = token.text == "["
            kept += [Token(Kind.BREAK, ";")] if inside else []
        elif inside:
            kept.append(token)
        elif token.kind in (Kind.SUIT, *CARDS):
            return tokens
    return kept[1:]


def _names_its_suits(bracket: _Segment, main: _Segment) -> bool:
    if sum(token.kind is Kind.BREAK for token in bracket) == len(SUITS) - 1:
        return True
    reading = next(letters.club_readings(bracket, cards_only=True))
    if reading != bracket and not any(t.kind is Kind.COLON or t.suit for t in bracket):
        # "(7т)" is the seven of clubs, unless small т has been spelling aces.
        aces = any(token.text == "т" for token in main) and not any(t.suit for t in main)
        return not aces or sum(bool(token.suit) for token in reading) > 1
    return any(token.suit for token in reading)


def _holdings(
    segment: _Segment, *, cards_only: bool = False, unfinished: bool = False
) -> list[Holding]:
    filled = [i for i, token in enumerate(segment) if token.kind not in BLANKS]
    if not any(token.kind in (Kind.SUIT, *CARDS) for token in segment):
        return []
    segment = segment[filled[0] : filled[-1] + 1]
    readings = [
        by_marks(tokens) if any(t.suit for t in tokens) else by_order(tokens, unfinished=unfinished)
        for tokens in letters.club_readings(segment, cards_only=cards_only)
    ]
    if len(readings) > 1:
        readings = [reading for reading in readings if all(map(_is_natural, reading))]
        if len(readings) != 1:
            raise InputError(
                "“т” or “к” may be a card or clubs here. Write ♣ or “трефы” for the suit."
            )
    return readings[0]


def _is_natural(holding: Holding) -> bool:
    """After a suit's mark, players write either a dash for a void, or its ranks in order."""
    _, tokens = holding
    if tokens and tokens[-1].kind is Kind.DASH:
        return len(tokens) == 1
    return bool(tokens) and letters.is_in_order(tokens)


def _deal(holdings: Sequence[Holding]) -> Reading:
    typed = [(suit, token) for suit, tokens in holdings for token in tokens if token.kind in CARDS]
    suits = [suit for suit, _ in typed]
    by_suit = [[token for other, token in typed if other is suit] for suit in SUITS]
    tokens = letters.settle_ranks([token for _, token in typed], by_suit)
    written = list(zip(suits, tokens, strict=True))
    for suit in SUITS if any(len(tokens) > 1 for _, tokens in holdings) else ():
        letters.check_holding([token for other, token in written if other is suit])

    cards = {i: Card(suit, token.rank) for i, (suit, token) in enumerate(written) if token.rank}
    named = Hand(cards.values())
    # The discard is served first: of two small cards, a player parts with the lower.
    for index in sorted(set(range(len(written))) - set(cards), key=lambda i: not tokens[i].aside):
        cards[index] = _lowest_free(suits[index], cards.values())
    hand = Hand(cards.values())
    return Reading(hand, Hand(card for i, card in cards.items() if tokens[i].aside), hand - named)


def _lowest_free(suit: Suit, taken: Iterable[Card]) -> Card:
    free = {Card(suit, rank) for rank in RANKS}.difference(taken)
    if not free:
        raise InputError("There are only eight cards in {suit}.", suit=suit)
    return min(free, key=lambda card: card.rank)


def _unmatched() -> InputError:
    return InputError("A bracket is not matched.")
