"""The ways to write a single statement, each with its meaning."""

from collections.abc import Callable
from typing import NamedTuple

from cardprob.bridge.conditions import fits, openings
from cardprob.bridge.conditions import meanings as m
from cardprob.bridge.conditions import spellings as s
from cardprob.bridge.conditions.statements import Condition, Seats
from cardprob.bridge.conditions.topics import Topic
from cardprob.core.grammar.phrasebook import Match, Phrasebook
from cardprob.core.text import word

Reader = Callable[[Match, Seats], Condition | None]


class Entry(NamedTuple):
    topic: Topic
    read: Reader


_RANGE, _SURE = f"(?P<range>{s.RANGE})", f"(?P<range>{s.SURE_RANGE})"
_SUIT, _UNIT = f"(?P<suit>{s.SUIT})", f"(?P<unit>{s.UNIT})"
_IN_A_SUIT = rf"(?:\s+(?:in|в)\s+{_SUIT})?"
_NO = r"(?:(?P<no>no|without|do(?:es)?(?:n['’]t| not) have|нет|без)\s+)?(?:the\s+|an?\s+)?"
_SHORT, _UNDER_TWO = f"(?P<short>{word(*s.SHORT_NAMES)})", word(*s.SHORT_NAMES[:2])
_CARDS_IN = r"(?:(?:-|\s*)(?:cards?|карт[аы]?)(?:\s+(?:in|в))?)?"
_TAIL = rf"(?:\s+(?P<tail>{s.AMOUNTS.or_more}))?"
_LENGTH_TAIL = rf"(?:(?! или \w+ {s.AMOUNTS.plain_number} ?{s.SUIT}){_TAIL})?"
_HONOUR, _LENGTH = "[akqjtткдв]", r"(?:1[0-3]|[0-9xх])"
_RANKS = rf"(?:10|[2-9]|{_HONOUR})+(?![\w+]|\s*-\s*\d)"
_ONE_HONOUR = rf"{s.SIGN}{_HONOUR}(?!\w)|{_HONOUR}(?:{s.SIGN}|[shdc](?!\w))"
_TWO_CARDS = rf"{s.SIGN}{_HONOUR}(?:10|[2-9]|{_HONOUR})(?!\w)"
_HONOUR_OF_A_SUIT = rf"(?P<honour>{s.HONOUR})\s+(?:of\s+)?{_SUIT}"
_NOT_A_RANGE_OF_ITS_OWN = r"(?!\s*[<>=≤≥])"
_NO_SUIT_NEXT = rf"(?!\s+(?:in\s|в\s)?{s.SUIT})"
_NO_LENGTH_NEXT = r"(?!\w|\s*(?:[<>=≤≥]|[0-7](?![0-9])))"  # A higher number starts the points.

_SHAPES: dict[str, Reader] = {
    rf"{_LENGTH}([-=]){_LENGTH}\1{_LENGTH}\1{_LENGTH}(?!\w)|[0-9][0-9xх]{{3}}(?!\w)": m.pattern,
    r"(?:4-4|5-[45]|6-[456]|7-[456])(?![\w-])": m.pattern,
    rf"(?:(?P<longest>{s.LONGEST})|{s.SHORTEST})\s*{_RANGE}": m.extreme,
    r"(?:(?P<semi>semi[- ]?|полу)|(?P<un>un|не))?" + word(r"balanced|равномер\w*"): m.balanced,
    rf"(?:shape for|расклад для) 1(?P<strain>{s.SIGN})": openings.shape_for,
}
_CARDS: dict[str, Reader] = {
    rf"{_NO}(?P<cards>{s.SIGN}{_RANKS}|{_HONOUR}+(?:[shdc](?!\w)|{s.SIGN}))": m.named_cards,
    rf"{_HONOUR}+({s.SIGN})\s*(?:10|[2-9])\1": m.unclear_card,
    rf"(?P<cards>{s.SIGN}(?:10|{_HONOUR})+[xх]+)(?!\w)": m.exact_holding,
    rf"{_SHORT}\s+(?P<cards>{_TWO_CARDS}|{_ONE_HONOUR})": m.exact_holding,
    rf"(?P<cards>{_TWO_CARDS}|{_ONE_HONOUR})\s+{_SHORT}{_NO_SUIT_NEXT}": m.exact_holding,
    rf"{_NO}{_HONOUR_OF_A_SUIT}": m.card_by_name,
    rf"{_SHORT}\s+{_HONOUR_OF_A_SUIT}": m.short_honour,
    rf"{_HONOUR_OF_A_SUIT}\s+{_SHORT}{_NO_SUIT_NEXT}": m.short_honour,
}

_SIZE = f"(?P<size>{s.SIZE})"
_WHERE, _IN = f"(?P<where>{s.SUITS})", r"(?:in|в)\s+(?:(?:an?|the|either)\s+)?"
# In "a fit in spades or hearts 5+" the second suit starts a statement of its own.
_OR_ANOTHER = rf"(?:{s.OR}{s.SUITS}(?!\w| ?{s.RANGE}| {word(*s.SHORT_NAMES)}))*"
_WHERE_AFTER = f"(?P<where_after>{s.SUITS}{_OR_ANOTHER})"
_WHERE_BEFORE = f"(?P<where>{s.SUITS}(?:{s.OR}{s.SUITS})*)"
_FIT = word("fit|фит(?:а|ом)?")
_FIT_IN = (  # With its suit before it, after it or nowhere, but not in both places.
    rf"(?:{_WHERE_BEFORE}[- ]?(?:suit\s+)?)?{_FIT}"
    rf"(?(where)(?!\s+{_IN})|(?:\s+{_IN}{_WHERE_AFTER})?)"
)
_OF, _TWO_HANDS = r"\s+(?:(?:of|из)\s+)?", r"(?P<size>[0-9]-[0-9])(?![\w-])"
_NOTHING_COUNTED_NEXT = rf"(?![-+=\w]|\s*(?:{s.UNIT}|{s.SUITS}|{s.CARDS}))"
_BREAKS = word(r"(?:are\s+)?(?:break|split|divide)(?:s|d|ing)?|лежат|делятся|разложились")
_FITS: dict[str, Reader] = {
    rf"{_NO}{_FIT_IN}": fits.fit,
    rf"{_NO}{_SIZE}\s*(?:{_IN})?{_FIT_IN}(?: or (?:more|better|longer)(?! than))?": fits.fit,
    rf"{_NO}{_FIT_IN}{_OF}{_SIZE}{_NOTHING_COUNTED_NEXT}": fits.fit,
    rf"{_NO}{_FIT}{_OF}{_SIZE}\s*(?:{_IN})?{_WHERE}(?!\w)": fits.fit,
    rf"{_NO}{_FIT}\s+{_WHERE}{_NO_LENGTH_NEXT}(?! {word(*s.SHORT_NAMES)})": fits.fit,
    rf"{_NO}(?:double|двойно(?:й|го))\s+{_FIT}": fits.double_fit,
    rf"{_WHERE}\s+(?P<breaks>{_BREAKS})\s+{_TWO_HANDS}": fits.split,
    rf"{_TWO_HANDS}\s+{_WHERE}\s+(?P<breaks>{_BREAKS})": fits.split,
    rf"{_TWO_HANDS}\s*(?:{_IN})?(?P<where>{s.SUIT})(?!\w)": fits.split,
    rf"(?:^|(?!{s.SIGN}))(?P<where>{s.SUIT})\s+{_TWO_HANDS}": fits.split,
}

_ANY_SUIT = word("suit|маст[ьи]")
_MAJOR_OR_MINOR = f"(?P<where>{s.MAJOR_OR_MINOR})"
_HOLDING = f"(?P<size>{word(*s.HOLDINGS.values())})"
_AMOUNTS: dict[str, Reader] = {
    rf"{_RANGE}\s*{_UNIT}{_NOT_A_RANGE_OF_ITS_OWN}{_IN_A_SUIT}{_TAIL}": m.amount,
    rf"{_UNIT}{_IN_A_SUIT}\s*{_RANGE}": m.amount,
    rf"{_RANGE}{_CARDS_IN}\s*{_SUIT}(?!\w){_NOT_A_RANGE_OF_ITS_OWN}{_LENGTH_TAIL}": m.amount,
    rf"{_SUIT}\s*{_SURE}": m.amount,
    rf"(?!{s.SIGN}){_SUIT}\s+(?P<range>[0-9](?![\w-]))": m.amount,
    rf"an?\s+(?P<unit>{s.HONOUR})": m.some,
    rf"(?P<one>{s.NUMBER})\s+(?:or|или)\s+(?P<other>{s.NUMBER})\s*{_SUIT}(?!\w)": m.either_length,
    rf"{_NO}{_SIZE}\s*(?:{_IN})?(?:{_MAJOR_OR_MINOR}|{_ANY_SUIT})": m.long_suit,
    rf"{_NO}{_MAJOR_OR_MINOR}\s+{_HOLDING}": m.long_suit,
    rf"{_NO}{_HOLDING}\s+в\s+{_MAJOR_OR_MINOR}": m.long_suit,
    rf"{_NO}{_ANY_SUIT}\s*(?P<size>{s.SURE_RANGE}){_NOTHING_COUNTED_NEXT}": m.long_suit,
    rf"{_NO}{_SHORT}\s+(?:in\s+|в\s+)?{_SUIT}{_NO_LENGTH_NEXT}": m.short_suit,
    rf"{_NO}{_SUIT}\s+{_SHORT}": m.short_suit,
}

_OPENED = (
    word(r"open(?:ed|s)|откры(?:л|лся|ла|лась|вает|вается|тие)") + r"\s+(?:with\s+)?(?:an?\s+)?"
)
_OPENING = r"\s+" + word("opening(?: bid)?|opener")
_NO_TRUMP = rf"(?P<level>{s.NUMBER})\s*" + word(r"no[- ]?trumps?|nt?|бк|б/к|без козыр\w+")
_OWN_POINTS = rf"(?P<range>[12][0-9]\s*-\s*[12][0-9])(?:\s*{s.POINTS})?"
_WEAK, _STRAIN = r"(?P<weak>weak|слаб\w+)\s+", rf"(?P<strain>{s.SUIT}|{word('[shdcптбч]')})"
_LEVEL = rf"(?P<level>[1-4]|{word('one|two|three|four|од(?:ин|на|ну|ной)|дв[ае]|три|четыре')})"
_BID = rf"{_LEVEL}\s*(?:{_IN})?{_STRAIN}"
# "Opened with 3 spades" and "opened 4 spades 4 hearts" give lengths.
_LENGTHS = rf"(?<=with )(?:[34]|three|four) \w\w|(?:4|four) ?{s.SUIT} {s.RANGE} ?{s.SUIT}"
_HIGH_BID = rf"(?<!with )[5-7]{_STRAIN}(?! ?[0-9])"
_OPENINGS: dict[str, Reader] = {
    rf"{_OPENED}{_NO_TRUMP}(?:\s*(?P<bracket>\()?{_OWN_POINTS}(?(bracket)\)))?": openings.no_trump,
    rf"{_OPENED}{_OWN_POINTS}\s+{_NO_TRUMP}": openings.no_trump,
    rf"(?:{_OWN_POINTS}\s+)?{_NO_TRUMP}{_OPENING}": openings.no_trump,
    rf"{_OPENED}(?:{_WEAK})?(?!{_LENGTHS}){_BID}": openings.in_a_suit,
    rf"{_OPENED}{_HIGH_BID}": openings.unknown,
    rf"{_WEAK}{_BID}(?:{_OPENING})?": openings.in_a_suit,
    rf"{_BID}{_OPENING}": openings.in_a_suit,
}

_SHORTNESS = rf"{_NO}(?P<short>{_UNDER_TWO})(?P<other>\s+(?:or|или)\s+(?:a\s+)?{_UNDER_TWO})?"

# Among phrases of one length, the first here wins.
_TOPICS: dict[Topic, dict[str, Reader]] = {
    Topic.SHAPE: _SHAPES,
    Topic.CARDS: _CARDS,
    Topic.FIT: _FITS,
    Topic.AMOUNT: _AMOUNTS,
    Topic.BARE_RANGE: {rf"(?=[0-9]){_SURE}": m.amount},
    Topic.SHORTNESS: {_SHORTNESS: m.shortness},
    Topic.OPENING: _OPENINGS,
}
PHRASES = Phrasebook(
    {
        pattern: Entry(topic, read)
        for topic, readers in _TOPICS.items()
        for pattern, read in readers.items()
    }
)
