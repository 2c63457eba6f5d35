"""Cuts the text of an event into phrases, each already with its meaning."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from cardprob.core.cards import Card, Suit
from cardprob.core.errors import InputError
from cardprob.core.grammar.parser import SIGNS, Sign
from cardprob.core.grammar.phrasebook import Match, Phrasebook, mentioned, stumbling_block
from cardprob.core.logic import Not, Tree, any_of
from cardprob.core.text import word
from cardprob.preferans.notation.hands import read_any
from cardprob.preferans.odds.events import spellings as s
from cardprob.preferans.odds.events.statements import (
    LONGEST,
    Breaks,
    Event,
    Exactly,
    Guarded,
    Has,
    Holds,
    Length,
    Together,
    Trait,
    Who,
)
from cardprob.preferans.rules.pack import Hand


class Prefix(Enum):
    NO = auto()  # Unlike "not", it reaches over a whole list of cards.
    AS_DEALT = auto()


Meaning = Sign | Prefix | Who | Tree[Trait] | Event


class Phrase(NamedTuple):
    meaning: Meaning
    text: str
    affirmed: bool = False  # It follows a "has".
    loose: bool = False  # A length given as a bare number.


_HAS = word("has|have|holds|есть")
_FILLER = rf"(?:\s|{_HAS}|{word('the|defender|вистующего')})*"


def phrases(text: str) -> Iterator[Phrase]:
    """Always ends with `Sign.END`."""
    end = 0
    while (at := _after_filler(text, end)) < len(text):
        if not (found := _PHRASES.longest(text, at, lambda read, match: read(match))):
            raise misread(stumbling_block(text[at:]))
        match, read, meaning = found
        affirmed = bool(re.search(_HAS, text[end:at], re.IGNORECASE))
        yield Phrase(meaning, match[0].strip(), affirmed, loose=read is _loose_length)
        end = match.end()
    yield Phrase(Sign.END, "")


def misread(text: str) -> InputError:
    return InputError(
        "“{text}” is not understood. "
        "Write as in “left has ♦K and 4+ hearts”, “♠ 3-2” or “♦Q doubleton”.",
        text=text[:30],
    )


def _after_filler(text: str, at: int) -> int:
    filler = re.compile(_FILLER, re.IGNORECASE).match(text, at)
    return filler.end() if filler else at


def _suit(spelling: str) -> Suit | None:
    named = (suit for suit, p in s.SUITS.items() if re.fullmatch(p, spelling, re.IGNORECASE))
    return next(named, None)


def _length(match: Match) -> Length | None:
    amount = f"{match['n']} {match.groupdict().get('tail') or ''}".strip()
    least, most = s.AMOUNTS.bounds(amount)
    if not _suit(match["suit"]) and amount.lower().startswith("no "):
        return None  # "No more than 3 in any suit" denies a longer suit.
    if least > min(most, LONGEST) or (least == most and "-" in amount):  # That is a split.
        raise misread(match[0])
    return Length(_suit(match["suit"]), least, min(most, LONGEST))


def _loose_length(match: Match) -> Tree[Trait]:
    suit, numbers = _suit(match["suit"]), s.AMOUNTS.numbers(match["n"])
    if max(numbers) > LONGEST:
        raise misread(match[0])
    if suit and match["n"] in ("7", "8"):
        raise InputError(
            "“{text}” may be a card or a length. Write {suit}{n} or {suit} = {n}.",
            text=match[0].strip(),
            suit=suit,
            n=numbers[0],
        )
    return any_of([Length(suit, n, n) for n in numbers])


def _short_suit(match: Match) -> Length:
    (cards,) = mentioned(match["short"], s.GUARDS)
    return Length(_suit(match["suit"]), cards, cards)


def _some_card(match: Match) -> Length:
    return Length(_suit(match[0].split()[-1]), 1, LONGEST)


def _breaks(match: Match) -> Event:
    suit = _suit(match["suit"])
    assert suit
    splits = re.findall(s.SPLIT, match[0])
    breaks: Event = any_of([Breaks(suit, int(a), int(b), how == ":") for a, how, b in splits])
    return Not(breaks) if match["not"] else breaks


def _named(match: Match) -> tuple[Hand, list[Suit]]:
    """The cards of a phrase, and the suit of each x."""
    cards, small = Hand(), []
    for holding in re.findall(s.HOLDING, match["cards"], re.IGNORECASE):
        if re.search(s.ONE_OF_A_COLOUR, holding, re.IGNORECASE):
            raise InputError(
                "“{text}” may be either of two cards, or both. Name them.", text=holding
            )
        # In events, a Latin T is always a ten, and an X always a small card.
        reading = read_any(re.sub("[tT]", "10", re.sub("[XХ]", "x", _with_signs(holding))))
        cards |= reading.cards - reading.low_cards
        small += [card.suit for card in reading.low_cards]
    return cards, small


def _with_signs(holding: str) -> str:
    if re.fullmatch(s.NAMED_CARDS, holding, re.IGNORECASE):
        ranks, (suits,) = mentioned(holding, s.RANK_NAMES), mentioned(holding, s.SUIT_NAMES)
        letter = ranks[0].letter if ranks else holding.split()[0]
        return " ".join(suit.symbol + letter for suit in suits)
    suit = None if holding[0] in "♠♣♦♥" else _suit(holding[-1])
    return suit.symbol + holding[:-1] if suit else holding


def _one_suit(match: Match, cards: Sequence[Card] | Hand, *small: Suit) -> Suit:
    suit, *others = {*small, *(card.suit for card in cards)}
    if others:
        raise InputError("“{text}” must name cards of one suit.", text=match[0].strip())
    return suit


def _holds(match: Match) -> Holds | Exactly:
    cards, small = _named(match)
    if not small and not match["exactly"]:
        return Holds(cards)
    return Exactly(_one_suit(match, cards, *small), cards, len(small))


def _held_by(match: Match) -> Has:
    return Has(mentioned(match["who"], _WHO)[0], _holds(match))


def _without_x(match: Match, *, several: bool = False) -> Hand:
    cards, small = _named(match)
    if small:
        raise misread(match[0])
    if several and len(cards) < 2:
        raise InputError("“{text}” must name two cards or more.", text=match[0].strip())
    return cards


def _guarded(match: Match) -> Guarded:
    cards = _without_x(match, several=bool(re.search(s.PLURAL, match[0], re.IGNORECASE)))
    _one_suit(match, cards)
    lengths = set(mentioned(match["guards"], s.GUARDS))
    if re.search(s.BARE, match["guards"], re.IGNORECASE) or 1 in lengths:
        lengths = lengths - {1} | {len(cards)}  # "Бланковые В 10" are two cards.
    if re.search(s.LONGER, match["guards"], re.IGNORECASE):
        lengths |= set(range(max(lengths), LONGEST + 1))
    if re.search(s.SHORTER, match["guards"], re.IGNORECASE):
        lengths |= set(range(len(cards), min(lengths)))
    return Guarded(cards, frozenset(lengths))


def _with_guards(match: Match) -> Guarded:
    """As in "♣K with at most 3 guards"."""
    cards, (least, most) = _without_x(match), s.AMOUNTS.bounds(match["n"])
    _one_suit(match, cards)
    lengths = range(len(cards) + least, min(len(cards) + most, LONGEST) + 1)
    if not lengths or lengths[0] > len(s.GUARDS) or len(s.GUARDS) < lengths[-1] < LONGEST:
        raise misread(match[0])
    return Guarded(cards, frozenset(lengths))


def _together(match: Match) -> Together:
    return Together(_without_x(match, several=True), together=bool(match["together"]))


def _constant(meaning: Meaning) -> Callable[[Match], Meaning]:
    return lambda _match: meaning


_WHO = {
    Who.LEFT: "left|l|(?:у )?левого|левый|слева",
    Who.RIGHT: "right|r|(?:у )?правого|правый|справа",
    Who.EITHER: "either|someone|(?:у )?кого-(?:то|нибудь)",
    Who.EACH: "each|both|(?:у )?каждого|(?:у )?обоих",
    Who.NEITHER: "neither|nobody|ни у кого(?: нет)?",
}
_WORDS: dict[Meaning, str] = {
    Prefix.NO: word("нет ни", s.NO, "без") + rf"|neither(?=\s+{s.HOLDINGS}\s+nor\b)",
    Prefix.AS_DEALT: word("as dealt|по сдаче"),
    Length(None, 0, 0): word(s.VOID),
    **{who: word(spelling) for who, spelling in _WHO.items()},
}
_SHORT = f"(?P<short>{word('(?:a )?(?:singleton|doubleton)|бланк')})"
_SUIT = f"(?P<suit>{s.SUIT})"
_SUIT_LAST = rf"\s+{s.SOME_SUIT}(?!\s*(?:[<>=≤≥\d]|длиной))"
_SURE_AMOUNT = f"{s.AMOUNTS.comparison}|{s.AMOUNTS.dashed}"
_AMOUNT = f"{_SURE_AMOUNT}|{s.NUMBER}"
_CARDS = rf"(?P<cards>{s.HOLDINGS})\s*(?:(?:is|are)\s+)?"
_LIST = rf"(?P<cards>{s.CARD}(?:{s.AND}{s.CARD})+)\s*(?:are\s+)?"
_HELD = rf"(?P<exactly>(?:exactly|ровно|=)\s*)?{_CARDS}"
_GUARDS = rf"(?P<guards>{s.GUARD}(?:{s.OR}{s.GUARD})*(?:{s.OR}{word(s.LONGER, s.SHORTER)})?)"
_TOGETHER = word(
    "(?P<together>together|in one hand|вместе|в одной руке)|apart|врозь|в разных руках"
)

# Among phrases of one length, the first here wins.
_READERS: dict[str, Callable[[Match], Meaning | None]] = {
    rf"{s.SOME_SUIT}\s*(?P<n>{s.AMOUNTS.comparison})": _length,
    rf"(?P<n>{_SURE_AMOUNT}){_SUIT_LAST}": _length,
    rf"(?P<suit>(?:a )?suit|маст[ьи]) (?:of|длиной) (?P<n>{_SURE_AMOUNT})(?: cards?)?": _length,
    rf"(?P<n>{s.NUMBER}){_SUIT_LAST}\s+(?P<tail>{s.AMOUNTS.or_more})(?! {s.NUMBER})": _length,
    rf"{_SHORT}\s+(?:in\s+|(?={s.IN_A_SUIT})в\s+)?{_SUIT}": _short_suit,
    rf"(?:(?={s.A_SUIT}|{s.IN_A_SUIT})\w\s+)?{_SUIT}\s+{_SHORT}": _short_suit,
    s.A_SUIT: _some_card,
    rf"{_SUIT}\s*(?P<not>{word('not|не')}\s*)?{s.SPLIT}(?:{s.OR}{s.SPLIT})*": _breaks,
    _HELD: _holds,
    rf"(?P<n>{s.NUMBER}(?:{s.OR}{s.NUMBER})*){_SUIT_LAST}": _loose_length,
    r"(?P<n>[0-6])(?P<suit>[♠♣♦♥])": _loose_length,
    _HELD + rf"(?:on the\s+)?(?P<who>{word(_WHO[Who.LEFT], _WHO[Who.RIGHT])})": _held_by,
    _CARDS + _GUARDS: _guarded,
    rf"{_GUARDS}\s+{_CARDS}": _guarded,
    rf"{_CARDS}(?:with|has) (?P<n>{_AMOUNT}) {word('guards?')}": _with_guards,
    _CARDS + _TOGETHER: _together,
    _LIST + _TOGETHER: _together,
    r",?\s*" + word("nor|ни"): _constant(Sign.AND),
    **{spelling: _constant(sign) for sign, spelling in SIGNS.items()},
    **{spelling: _constant(meaning) for meaning, spelling in _WORDS.items()},
}
_PHRASES = Phrasebook(_READERS)
