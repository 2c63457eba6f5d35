"""The vocabulary of conditions, in English and Russian, as regular expressions."""

import re
from enum import Enum, auto

from cardprob.bridge import pack
from cardprob.bridge.conditions.statements import Seats
from cardprob.bridge.measures import Kind, Measure, top_cards
from cardprob.bridge.notation import SUIT_NAMES
from cardprob.bridge.pack import MAJORS, MINORS, Seat
from cardprob.core.cards import Rank, Suit
from cardprob.core.grammar.amounts import NO_LIMIT, Amounts
from cardprob.core.grammar.phrasebook import mentioned, named
from cardprob.core.text import word


class Quantifier(Enum):
    EITHER = auto()
    EACH = auto()
    NEITHER = auto()


_OPPONENTS = "(?:опп(?:онент)?|противник|соперник)"
_THEY = f"(?:у )?востока?[- /]запада?|(?:у )?{_OPPONENTS}(?:ы|и|ов)|у вистующих|у них|они|вз"
_WE = "(?:у )?севера?[- /]юга?|у нас|на (?:нашей )?линии|мы|сю"
_SEATS = {
    pack.WE: f"north(?:[- /]| and )south|n[-/]?s|we|our side|partner and i|{_WE}",
    pack.THEY: f"east(?:[- /]| and )west|e[- /]?w|they|opponents|opps|defenders|{_THEY}",
    (Seat.NORTH,): "north|n|(?:my )?(?:partner|pard)|(?:у )?севера?|(?:у )?(?:моего )?партн[её]ра?",
    (Seat.EAST,): "east|e|rho|(?:у )?востока?",
    (Seat.SOUTH,): "south|i|у меня|я|(?:у )?юга?",
    (Seat.WEST,): "west|w|lho|(?:у )?запада?",
}
_DEFENDER, _OF_THEM = "(?:opponent|defender)", f"из (?:{_OPPONENTS}ов|вистующих|них)"
_EITHER, _EACH, _NEITHER = Quantifier
# One statement that is asked of several seats in turn.
SEVERAL = {
    (
        _EITHER,
        pack.THEY,
    ): rf"(?:either|an?|one) {_DEFENDER}|one of (?:the {_DEFENDER}s|them)|east or west"
    rf"|west or east|у (?:кого-(?:то|нибудь)|одного) {_OF_THEM}",
    (_EACH, pack.THEY): rf"each {_DEFENDER}|both {_DEFENDER}s"
    rf"|у (?:каждого {_OF_THEM}|обоих {_OPPONENTS}ов)",
    (_NEITHER, pack.THEY): rf"(?:neither|no) {_DEFENDER}|ни у (?:кого|одного) {_OF_THEM} нет",
    (_EITHER, (*Seat,)): "(?:some|any)(?:one|body| player)|у кого-(?:то|нибудь)",
    (_EACH, (*Seat,)): "every(?:one|body| player)|each player|у всех|у каждого",
    (_NEITHER, (*Seat,)): "no(?: one|body| player)|ни у кого нет",
}
_UNITS = {
    Measure(
        Kind.POINTS
    ): "hcps?|(?:high[- ]card )?points?|pts|pc|очк(?:о|а|ов|и)|пункт(?:а|ов)?|пк|пц|нср",
    Measure(Kind.LOOSE_LOSERS): r"loose losers?|потер\w+ по онёрам",
    Measure(Kind.LOSERS): r"losers?|ltc|потер\w+",
    Measure(Kind.CONTROLS): r"controls?|контрол\w+",
    Measure(Kind.CARDS, None, frozenset([Rank.ACE])): "aces?|туз(?:а|ов|ы)?",
    Measure(Kind.CARDS, None, frozenset([Rank.KING])): "kings?|корол(?:ь|я|ей|и)",
    Measure(Kind.CARDS, None, frozenset([Rank.QUEEN])): "queens?|дам[аыу]?",
    Measure(Kind.CARDS, None, frozenset([Rank.JACK])): "jacks?|вал(?:ет|ьт)(?:а|ов|ы)?",
    Measure(Kind.CARDS, None, frozenset([Rank.TEN])): "tens|десят(?:к[аи]|ок)",
    top_cards(5): "honou?rs?|он[её]р(?:а|ов|ы)?",
}
_ADJECTIVES = dict(zip(pack.SUITS, ("пиков", "черво[вн]+", "бубнов", "трефов"), strict=True))
_GROUPS = {
    MAJORS: r"(?:at least )?one (?:of the majors|major)|одном из мажоров|major|мажор(?:[ае]|н\w+)?",
    MINORS: r"(?:at least )?one (?:of the minors|minor)|одном из миноров|minor|минор(?:[ае]|н\w+)?",
}
PAIRS: dict[tuple[Suit, ...], str] = {
    MAJORS: "majors|major suits|мажор(?:ах|а|ы|ов)",
    MINORS: "minors|minor suits|минор(?:ах|а|ы|ов)",
}
_SUITS = {
    (suit,): rf"{_ADJECTIVES[suit]}\w+|{SUIT_NAMES[suit]}|{suit.symbol}" for suit in pack.SUITS
} | _GROUPS
_BID_LETTERS = dict(zip(_SUITS, ("s|п", "h|ч", "d|б", "c|т"), strict=False))

AMOUNTS = Amounts({1: "a singleton in|синглет в", 2: "a doubleton in|дублет в"})
NUMBER = AMOUNTS.number
SEATS = word(*_SEATS.values())
SIGN = "[♠♥♦♣]"
SUIT = f"(?:{word(*SUIT_NAMES.values())}|{SIGN})"
SUITS = f"(?:{word(*_SUITS.values())}|{SIGN})"  # One suit, or "a major".
IN_ANY_SUIT = word("in (?:any|some) suit|в (?:любой|какой-(?:то|нибудь)) масти")
OR = r" (?:or|или) (?:in |в )?"
MAJOR_OR_MINOR = word(*_GROUPS.values())
PAIR, BOTH = word(*PAIRS.values()), word("both(?: the)?|оба|обоих")
ADJECTIVE = word("spade|heart|diamond|club", *(rf"{stem}\w+" for stem in _ADJECTIVES.values()))
SHORT_NAMES = ("void|ренонса?", "singleton|stiff|bare|сингл(?:ет)?а?|бланк", "doubleton|дублета?")
GUARDS = (  # By the length of the holding, as in "третья дама".
    *(SHORT_NAMES[0], rf"{SHORT_NAMES[1]}|бланков\w+", rf"{SHORT_NAMES[2]}|втор\w+"),
    *(r"трет\w+", r"четв[её]рт\w+"),
)
BUT = rf"(?:, ?)?{word('but|но|а')}"
DENIAL = word(
    "(?:do(?:es)?|did|will)(?:n['’]t| not) (?:have|hold)|ha(?:s|ve)(?:n['’]t| not) got",
    "won['’]t have|isn['’]t|denie[sd]|without|no|нет|без|не (?:будет|окажется|имеет)",
)
HONOUR = word(*(spelt for measure, spelt in _UNITS.items() if len(measure.ranks) == 1))
UNIT, POINTS = word(*_UNITS.values()), word(_UNITS[Measure(Kind.POINTS)])
LONGEST, SHORTEST = (
    "longest(?: suit)?(?: of| is)?|длиннейшая(?: масть)?",
    "shortest(?: suit)?(?: of| is)?|кратчайшая(?: масть)?",
)

SURE_RANGE = f"(?:{AMOUNTS.comparison}|{AMOUNTS.dashed})"  # It cannot be taken for a card.
RANGE = f"(?:{SURE_RANGE}|{NUMBER})"

# The size of a fit or of a long suit: "8+", "exactly an eight-card", "восьмикарточный".
CARDS = word(r"cards?|карт(?:оч)?н\w+|карт[аы]?")
_JOINED = r"(?:двух|тр[её]х|четыр[её]х|пяти|шести|семи|восьми|девяти|десяти)(?=карт)"
_ONE_OR_NEXT = "|".join(f"{n} (?:or|или) {n + 1}" for n in range(2, 10))
_QUALIFIED = rf"(?:exactly|at least|at most|ровно)\s+(?:an?\s+)?(?:{NUMBER}|{_JOINED})"
SIZE = (
    rf"(?!no\b|нет\b)(?:{_ONE_OR_NEXT}|{_QUALIFIED}|{RANGE}|{_JOINED})"
    rf"(?:(?:-(?:ми|ти|х)?)?\s*{CARDS}(?:\s+{AMOUNTS.or_more})?)?"
)


# "Мажорная пятёрка" is a five-card major.
HOLDINGS = {4: r"четв[её]рк\w+", 5: r"пят[её]рк\w+", 6: r"шест[её]рк\w+", 7: r"сем[её]рк\w+"}


def seats_named(text: str) -> Seats:
    return named(text, _SEATS)


def suits_named(text: str) -> tuple[Suit, ...]:
    """Of one suit, of "a major", or of "spades or hearts"."""
    if len(text) == 1 and text.isalpha():
        return named(text, _BID_LETTERS)
    groups = (named(each, _SUITS) for each in re.split(OR, text, flags=re.IGNORECASE))
    return tuple(dict.fromkeys(suit for group in groups for suit in group))


def unit_named(text: str) -> Measure:
    return named(text, _UNITS)


def number_named(text: str) -> int:
    return AMOUNTS.numbers(text)[0]


def size_named(text: str) -> tuple[int, int]:
    """A plain number means so many or more: a five-card major may be longer.

    >>> size_named("eight-card"), size_named("exactly 8"), size_named("8 or 9 card")
    ((8, 99), (8, 8), (8, 9))
    """
    if lengths := mentioned(text, HOLDINGS):
        return lengths[0], NO_LIMIT
    amount = re.sub(rf"(?:-(?:ми|ти|х)?)?\s*{CARDS}", " ", text, flags=re.IGNORECASE).strip()
    least, most = AMOUNTS.bounds(amount)
    return least, NO_LIMIT if least and re.fullmatch(NUMBER, amount, re.IGNORECASE) else most
