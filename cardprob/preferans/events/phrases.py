"""Cuts the text of an event into phrases, each already with its meaning."""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from cardprob.core.cards import Suit
from cardprob.core.errors import InputError
from cardprob.preferans.events.statements import (
    LONGEST,
    Breaks,
    Exactly,
    Guarded,
    Holds,
    Length,
    Statement,
    Together,
    Trait,
    Who,
)
from cardprob.preferans.notation.hands import read_any
from cardprob.preferans.notation.tokens import SUIT_SPELLINGS
from cardprob.preferans.pack import Hand


class Sign(Enum):
    AND = auto()
    OR = auto()
    NOT = auto()
    OPEN = auto()
    CLOSE = auto()
    AS_DEALT = auto()
    END = auto()


Meaning = Sign | Who | Trait | Statement


class Phrase(NamedTuple):
    meaning: Meaning
    at: int
    text: str


def _word(spellings: str) -> str:
    return rf"(?:{spellings})(?![^\W\d])"


_SUIT = _word("|".join([*SUIT_SPELLINGS.values(), "т"]))
_SOME_SUIT = rf"(?P<suit>{_word('any(?: suit)?|любая(?: масть)?|масть')}|{_SUIT})"
_RANK = r"(?:10|[789akqjtxткдвх])"
_RANKS = rf"{_RANK}+(?![\w+]|\s*[-:]\s*\d)"  # Not the 7 of the split "♠ 7-1".
_MORE_RANKS = rf"\s+(?!в\s+(?:одной|разных|бланке)){_RANKS}"  # That "в" is no jack.
_HOLDING = rf"(?:[♠♣♦♥]\s*{_RANKS}(?:{_MORE_RANKS})*|{_RANK}+[♠♣♦♥scdhптбч](?!\w))"
_CARDS = rf"(?P<cards>{_HOLDING}(?:\s*{_HOLDING})*)\s*(?:(?:is|are)\s+)?"

_RELATIONS = {
    r">=|≥|at least|не меньше|не менее": lambda n: (n, LONGEST),
    r"<=|≤|at most|не больше|не более": lambda n: (0, n),
    r">|more than|больше": lambda n: (n + 1, LONGEST),
    r"<|fewer than|меньше": lambda n: (0, n - 1),
    r"==?|exactly|ровно": lambda n: (n, n),
}
_RELATION = rf"(?P<relation>{'|'.join(_RELATIONS)})"
_NUMBER_WORDS = (
    *(
        "no|void(?: in)?|ноль|нет|ренонс(?: в)?",
        "one|одн[аой]+",
        "two|дв(?:е|ух)",
        "three|тр(?:и|[её]х)",
    ),
    *("four|четыр(?:е|[её]х)", "five|пят[ьи]", "six|шест[ьи]", "seven|сем[ьи]"),
)
_NUMBER = rf"(?P<n>\d(?!\d)|{_word('|'.join(_NUMBER_WORDS))})"
_OR_MORE = r"(?P<more>\+|\s+(?:or more|и больше|или больше))"
_GUARDS = {
    1: r"singleton|бланк\w*|в бланке",
    2: r"doubleton|втор\w+",
    3: r"third|трет\w+",
    4: r"fourth|четв[её]рт\w+",
    5: r"fifth|пят[аы]\w",
    6: r"sixth|шест[аоы]\w",
}
_BARE, _LONGER = r"bare|гол[аы]\w", r"longer|длиннее"
_GUARD = _word("|".join([*_GUARDS.values(), _BARE]))
_OR = r"\s+(?:or|или)\s+"

_WORDS: dict[str, Meaning] = {
    _word("and|и") + "|[&,]": Sign.AND,
    _word("or|или") + r"|\|": Sign.OR,
    _word("not|no|не|нет") + "|!": Sign.NOT,
    r"\(": Sign.OPEN,
    r"\)": Sign.CLOSE,
    _word("as dealt|по сдаче"): Sign.AS_DEALT,
    _word("left|l|(?:у )?левого|левый|слева"): Who.LEFT,
    _word("right|r|(?:у )?правого|правый|справа"): Who.RIGHT,
    _word("either|someone|(?:у )?кого-(?:то|нибудь)"): Who.EITHER,
    _word("each|both|(?:у )?каждого|(?:у )?обоих"): Who.EACH,
    _word("neither|nobody|ни у кого(?: нет)?"): Who.NEITHER,
}
_FILLER = re.compile(
    rf"(?:\s|{_word('the|defender|has|have|holds|есть|вистующего')})*", re.IGNORECASE
)


def phrases(text: str) -> Iterator[Phrase]:
    """Always ends with `Sign.END`."""
    at = 0
    while (at := _after_filler(text, at)) < len(text):
        found = [(m, read) for pattern, read in _PATTERNS if (m := pattern.match(text, at))]
        if not found:
            raise misread(text[at:].split()[0], at)
        match, read = max(found, key=lambda pair: pair[0].end())
        yield Phrase(read(match), at, match[0].strip())
        at = match.end()
    yield Phrase(Sign.END, len(text), "")


def misread(text: str, at: int) -> InputError:
    return InputError("“{text}” at position {at} is not understood.", text=text[:30], at=at + 1)


def _after_filler(text: str, at: int) -> int:
    filler = _FILLER.match(text, at)
    return filler.end() if filler else at


def _suit(spelling: str) -> Suit | None:
    named = (suit for suit, p in SUIT_SPELLINGS.items() if re.fullmatch(p, spelling, re.IGNORECASE))
    return next(named, Suit.CLUBS if spelling in ("т", "Т") else None)


def _length(match: re.Match[str]) -> Length:
    words = (
        n for n, word in enumerate(_NUMBER_WORDS) if re.fullmatch(word, match["n"], re.IGNORECASE)
    )
    n = int(match["n"]) if match["n"].isdecimal() else next(words)
    relation = match.groupdict().get("relation") or (">=" if match["more"] else "=")
    bounds = next(
        f for spelt, f in _RELATIONS.items() if re.fullmatch(spelt, relation, re.IGNORECASE)
    )
    least, most = bounds(n)  # type: ignore[no-untyped-call]
    if least > min(most, LONGEST):
        raise misread(match[0], match.start())
    return Length(_suit(match["suit"]), least, min(most, LONGEST))


def _breaks(match: re.Match[str]) -> Breaks:
    suit = _suit(match["suit"])
    assert suit
    return Breaks(suit, int(match["first"]), int(match["second"]), by_side=match["how"] == ":")


def _named(match: re.Match[str]) -> tuple[Hand, list[Suit]]:
    """The cards of a phrase, and the suit of each x."""
    cards, small = Hand(), []
    for holding in re.findall(_HOLDING, match["cards"], re.IGNORECASE):
        # In events, a Latin T is always a ten, and an X always a small card.
        reading = read_any(re.sub("[tT]", "10", re.sub("[XХ]", "x", _with_sign(holding))))
        cards |= reading.cards - reading.low_cards
        small += [card.suit for card in reading.low_cards]
    return cards, small


def _with_sign(holding: str) -> str:
    suit = None if holding[0] in "♠♣♦♥" else _suit(holding[-1])
    return suit.symbol + holding[:-1] if suit else holding


def _one_suit(match: re.Match[str], suits: set[Suit]) -> Suit:
    if len(suits) > 1:
        raise InputError(
            "“{text}” at position {at} must name cards of one suit.",
            text=match[0].strip(),
            at=match.start() + 1,
        )
    return suits.pop()


def _holds(match: re.Match[str]) -> Holds | Exactly:
    cards, small = _named(match)
    if not small and not match["exactly"]:
        return Holds(cards)
    return Exactly(_one_suit(match, {*small, *(card.suit for card in cards)}), cards, len(small))


def _without_x(match: re.Match[str]) -> Hand:
    cards, small = _named(match)
    if small:
        raise misread(match[0], match.start())
    return cards


def _guarded(match: re.Match[str]) -> Guarded:
    cards, said = _without_x(match), match["guards"]
    _one_suit(match, {card.suit for card in cards})
    lengths = {n for n, word in _GUARDS.items() if re.search(word, said, re.IGNORECASE)}
    if re.search(_BARE, said, re.IGNORECASE) or 1 in lengths:
        lengths = lengths - {1} | {len(cards)}  # "Бланковые В 10" are two cards.
    if re.search(_LONGER, said, re.IGNORECASE):
        lengths |= set(range(max(lengths), LONGEST + 1))
    return Guarded(cards, frozenset(lengths))


def _together(match: re.Match[str]) -> Together:
    return Together(_without_x(match), together=bool(match["together"]))


def _constant(meaning: Meaning) -> Callable[[re.Match[str]], Meaning]:
    return lambda _match: meaning


_READERS: dict[str, Callable[[re.Match[str]], Meaning]] = {
    rf"{_SOME_SUIT}\s*{_RELATION}\s*{_NUMBER}": _length,
    rf"{_SOME_SUIT}\s*{_NUMBER}{_OR_MORE}": _length,
    rf"{_RELATION}\s*{_NUMBER}\s+{_SOME_SUIT}(?!\s*[<>=≤≥\d])": _length,
    rf"{_NUMBER}{_OR_MORE}?\s+{_SOME_SUIT}(?!\s*[<>=≤≥\d])": _length,
    rf"(?P<suit>{_SUIT})\s*(?P<first>\d)\s*(?P<how>[-:–—−])\s*(?P<second>\d)(?!\d)": _breaks,
    rf"(?P<exactly>(?:exactly|ровно|=)\s*)?{_CARDS}": _holds,
    rf"{_CARDS}(?P<guards>{_GUARD}(?:{_OR}{_GUARD})*(?:{_OR}{_word(_LONGER)})?)": _guarded,
    _CARDS
    + _word(
        "(?P<together>together|in one hand|вместе|в одной руке)|apart|врозь|в разных руках"
    ): _together,
    **{spelling: _constant(meaning) for spelling, meaning in _WORDS.items()},
}
_PATTERNS = [(re.compile(pattern, re.IGNORECASE), read) for pattern, read in _READERS.items()]
