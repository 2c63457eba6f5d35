"""The ways to write a single statement, each with its meaning."""

from collections.abc import Callable
from typing import NamedTuple

from cardprob.bridge.conditions import fits, holdings, openings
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
_NO = rf"(?:(?P<no>{s.DENIAL})\s+)?(?:the\s+|an?\s+)?"
_SHORT, _UNDER_TWO = f"(?P<short>{word(*s.SHORT_NAMES)})", word(*s.SHORT_NAMES[:2])
_CARDS_IN = r"(?:(?:-|\s*)(?:cards?|карт[аы]?)(?:\s+(?:in|в))?)?"
_TAIL = rf"(?:\s+(?P<tail>{s.AMOUNTS.or_more}))?"
_LENGTH_TAIL = rf"(?:(?! или \w+ {s.AMOUNTS.plain_number} ?{s.SUIT}){_TAIL})?"
_HONOUR, _LENGTH = "[akqjtткдв]", r"(?:1[0-3]|[0-9xх])"
_RANKS = rf"(?:10|[2-9]|{_HONOUR})+(?![\w+]|\s*-\s*\d)"
_ONE_HONOUR = rf"{s.SIGN}{_HONOUR}(?!\w)|{_HONOUR}(?:{s.SIGN}|[shdc](?!\w))"
_TWO_CARDS = rf"{s.SIGN}{_HONOUR}(?:10|[2-9]|{_HONOUR})(?!\w)"
_HONOUR_OF_A_SUIT = rf"(?P<honour>{s.HONOUR})\s+(?:of\s+)?{_SUIT}"
# In "no aces and king of spades" or "an ace or the king of spades", only the king is a spade.
_HONOURS = "|".join(
    rf"(?!\w+(?:s|ов|ей)\b|дам\b)(?:(?<!a )(?<!an )|(?!\w+{joint}the ))"
    rf"{s.HONOUR}(?:{joint}(?:the )?{s.HONOUR})+"
    for joint in ("(?: and | и |-)", " (?:or|или) ")
)
_SUIT_BEFORE = f"(?P<suit>{s.ADJECTIVE})"
_NO_OF_NEXT = rf"(?! (?:of )?{s.SUIT}(?! ?[0-9<>=≤≥]))"
_NOT_A_RANGE_OF_ITS_OWN = r"(?!\s*[<>=≤≥])"
_NO_SUIT_NEXT = rf"(?!\s+(?:in\s|в\s)?{s.SUIT})"
_NO_LENGTH_NEXT = r"(?!\w|\s*(?:[<>=≤≥]|[0-7](?![0-9])))"  # A higher number starts the points.

_BALANCED = r"bal(?:anced)?|равномер\w*|сбалансирован\w+|ровн(?:ая|ый)"

_SHAPES: dict[str, Reader] = {
    rf"{_LENGTH}([-=]){_LENGTH}\1{_LENGTH}\1{_LENGTH}(?!\w)|[0-9][0-9xх]{{3}}(?!\w)": m.pattern,
    r"(?:4-4|5-[45]|6-[456]|7-[456])(?![\w-])": m.pattern,
    rf"(?:(?P<longest>{s.LONGEST})|{s.SHORTEST})\s*{_RANGE}": m.extreme,
    r"(?:(?P<semi>semi[- ]?|полу)|(?P<un>un|не))?" + word(_BALANCED): m.balanced,
    rf"(?:{s.LONGEST})(?: -)? {_SUIT}(?! ?[0-9<>=≤≥])": m.longest_suit,
    rf"(?:shape for|расклад для) 1(?P<strain>{s.SIGN})": openings.shape_for,
}
_CARDS: dict[str, Reader] = {
    rf"{_NO}(?P<cards>{s.SIGN}{_RANKS}|{_HONOUR}+(?:[shdc](?!\w)|{s.SIGN}))": m.named_cards,
    rf"{_HONOUR}+({s.SIGN})\s*(?:10|[2-9])\1": m.unclear_card,
    rf"(?P<cards>{s.SIGN}(?:10|{_HONOUR})+[xх]+)(?!\w)": m.exact_holding,
    rf"(?P<holding>(?:10|{_HONOUR})+[xх]+) (?:(?:in|of|в) )?{_SUIT}": m.holding_in_a_suit,
    rf"(?:an? )?{_SHORT}\s+(?P<cards>{_TWO_CARDS}|{_ONE_HONOUR})": m.exact_holding,
    rf"(?P<cards>{_TWO_CARDS}|{_ONE_HONOUR})\s+{_SHORT}{_NO_SUIT_NEXT}": m.exact_holding,
    rf"{_NO}(?P<honour>{_HONOURS}|{s.HONOUR})\s+(?:of\s+)?{_SUIT}": m.cards_by_name,
    rf"{_NO}{_SUIT_BEFORE} (?P<honour>{_HONOURS}|{s.HONOUR}){_NO_OF_NEXT}": m.cards_by_name,
    rf"(?:an? )?{_SHORT} {_SUIT_BEFORE} (?P<honour>{s.HONOUR}){_NO_OF_NEXT}": m.short_honour,
    rf"(?:an? )?(?P<short>{word(*s.GUARDS)})\s+{_HONOUR_OF_A_SUIT}": m.short_honour,
    rf"{_NO}(?P<honour>(?-i:(?!A [^o]|В )[AKQJTТКДВ]+)) (?:of )?{_SUIT}": m.cards_by_letter,
    rf"{_HONOUR_OF_A_SUIT}\s+{_SHORT}{_NO_SUIT_NEXT}": m.short_honour,
}

_SIZE = f"(?P<size>{s.SIZE})"
_WHERE, _IN = f"(?P<where>{s.SUITS})", r"(?:in|в)\s+(?:(?:an?|the|either)\s+)?"
# In "a fit in spades or hearts 5+" the second suit starts a statement of its own.
_OWN_STATEMENT = rf"\w| ?{s.RANGE}| {word(*s.SHORT_NAMES)}| (?:support|stop|short)"
_OR_ANOTHER = rf"(?:{s.OR}{s.SUITS}(?!{_OWN_STATEMENT}))*"
_WHERE_AFTER = f"(?P<where_after>{s.SUITS}{_OR_ANOTHER})"
_WHERE_BEFORE = f"(?P<where>{s.SUITS}(?:{s.OR}{s.SUITS})*)"
_FIT = word("fits?|фит(?:а|ом|ы)?")
_FIT_IN = (  # With its suit before it, after it or nowhere, but not in both places.
    rf"(?:{_WHERE_BEFORE}[- ]?(?:suit\s+)?)?{_FIT}"
    rf"(?(where)(?!\s+{_IN})|(?: {s.IN_ANY_SUIT}|\s+{_IN}{_WHERE_AFTER})?)"
)
_OF = r"\s+(?:(?:of|из)\s+)?"
_SPLITS = r"[0-9]-[0-9](?:(?:, [0-9]-[0-9])*,? (?:or|или) (?:an? )?[0-9]-[0-9])*(?![\w-])"
_TWO_HANDS, _FIT_SIZE = f"(?P<size>{_SPLITS})", rf"(?P<size>(?!.-. ?{s.CARDS}){_SPLITS}|{s.SIZE})"
_OR_BETTER = r"(?P<or_better> (?:or (?:more|better|longer)(?! than)|или лучше))?"
_NOTHING_COUNTED_NEXT = rf"(?![-+=\w]|\s*(?:{s.UNIT}|{s.SUITS}|{s.CARDS}))"
_BREAKS = word(
    r"(?:are\s+|will\s+)?(?:break|splitt?|divide?)(?:s|d|ing)?",
    "леж[аи]т|ляг[уе]т|делятся|поделятся|разлож(?:ились|атся)",
)
_PAIR = f"(?P<pair>{s.PAIR})"
_ONE, _OTHER = f"(?P<one>{s.SUIT})", f"(?P<other>{s.SUIT})"
# _FIT is a keyword: with it here, a pattern would be tried only on texts that speak of a fit.
_SUIT_ENDS = rf"(?!{_OWN_STATEMENT}| {s.HONOUR}| fit| фит| {_BREAKS})"
_DOUBLE = r"(?:double|двойно(?:й|го))\s+"
_ONE_AND_OTHER = rf"(?:both )?{_ONE} (?:and|и) (?:in |в )?{_OTHER}{_SUIT_ENDS}"
# Only a double fit is surely in both of "the majors".
_IN_BOTH = rf"{_IN}(?:(?(double)(?:{s.BOTH} )?|{s.BOTH} ){_PAIR}|{_ONE_AND_OTHER})"
_FITS: dict[str, Reader] = {
    rf"{_NO}{_FIT_IN}": fits.fit,
    rf"{_NO}{_FIT_SIZE}\s*(?:{_IN})?{_FIT_IN}{_OR_BETTER}": fits.fit,
    rf"{_NO}{_FIT_IN}{_OF}{_FIT_SIZE}{_NOTHING_COUNTED_NEXT}{_OR_BETTER}": fits.fit,
    rf"{_NO}{_FIT}{_OF}{_FIT_SIZE}\s*(?:{_IN})?{_WHERE}(?!\w)": fits.fit,
    rf"{_NO}{_FIT}\s+{_WHERE}{_NO_LENGTH_NEXT}(?! {word(*s.SHORT_NAMES)})": fits.fit,
    rf"{_NO}(?:{_FIT_SIZE} |(?P<double>{_DOUBLE}))?{_FIT} {_IN_BOTH}": fits.fit_in_both,
    rf"(?:an? )?{_FIT_IN},? (?:but not|но не|а не) (?:{_IN})?"
    rf"(?P<other>{s.SUITS}){_SUIT_ENDS}": fits.fit_in_only_one,
    rf"(?:an? )?{_FIT} in (?P<no>neither) (?P<where>{s.MAJOR_OR_MINOR})": fits.fit,
    rf"{_NO}{_DOUBLE}{_FIT}": fits.double_fit,
    rf"{_WHERE} (?P<no>do(?:n['’]t| not) |не )?(?P<breaks>{_BREAKS}|are) "
    rf"{_TWO_HANDS}{_OR_BETTER}": fits.split,
    rf"(?P<breaks>are|{_BREAKS}(?: ли)?) (?:the )?{_WHERE} {_TWO_HANDS}{_OR_BETTER}": fits.split,
    rf"{_TWO_HANDS}\s+{_WHERE}\s+(?P<breaks>{_BREAKS}){_OR_BETTER}": fits.split,
    rf"{_TWO_HANDS} (?P<breaks>{_BREAKS}) {_IN}{_WHERE}{_OR_BETTER}": fits.split,
    rf"(?P<breaks>расклад) (?:в )?{_WHERE} {_TWO_HANDS}{_OR_BETTER}": fits.split,
    rf"{_TWO_HANDS}\s*(?:{_IN})?(?P<where>{s.SUIT})(?!\w)": fits.split,
    rf"(?:^|(?!{s.SIGN}))(?P<where>{s.SUIT})\s+{_TWO_HANDS}": fits.split,
}

_ANY_SUIT = word("suit|маст[ьи]")
_MAJOR_OR_MINOR = f"(?P<where>{s.MAJOR_OR_MINOR})"
_HOLDING = f"(?P<size>{word(*s.HOLDINGS.values())})"
_AT_LEAST_ONE = "(?:at least one |хотя бы од(?:ин|на) )?"
_AMOUNTS: dict[str, Reader] = {
    rf"{_RANGE}\s*{_UNIT}{_NOT_A_RANGE_OF_ITS_OWN}{_IN_A_SUIT}{_TAIL}": m.amount,
    rf"{_UNIT}{_IN_A_SUIT}\s*{_RANGE}": m.amount,
    rf"{_RANGE}{_CARDS_IN}\s*{_SUIT}(?!\w){_NOT_A_RANGE_OF_ITS_OWN}{_LENGTH_TAIL}": m.amount,
    rf"{_SUIT}\s*{_SURE}": m.amount,
    r"(?P<range>[0-9]\+)(?P<suit>[shdc])(?!\w)": m.amount,
    r"(?P<range>[0-9]{1,2}\+?)[- ]count(?!\w)": m.amount,
    rf"(?!{s.SIGN}){_SUIT}\s+(?P<range>[0-9](?![\w-]))": m.amount,
    rf"an?\s+(?P<unit>{s.HONOUR}|{word('honou?r')}){_IN_A_SUIT}": m.some,
    rf"есть (?P<unit>туз|король|дама|валет){_IN_A_SUIT}$": m.some,
    rf"an? {_SUIT_BEFORE} (?P<unit>{word('honou?r')})": m.some,
    rf"(?:all(?: the| four| 4)?|все(?: четыре| 4)?) (?P<unit>{s.HONOUR})": m.all_four,
    rf"(?P<one>{s.NUMBER})\s+(?:or|или)\s+(?P<other>{s.NUMBER})\s*{_SUIT}(?!\w)": m.either_length,
    rf"{_NO}{_AT_LEAST_ONE}{_SIZE}\s*(?:{_IN})?(?:{_MAJOR_OR_MINOR}|{_ANY_SUIT})": m.long_suit,
    rf"{_NO}(?P<where>{s.MAJOR_OR_MINOR}|{s.ADJECTIVE})\s+{_HOLDING}": m.long_suit,
    rf"{_NO}{_HOLDING}\s+(?:в\s+)?{_WHERE}": m.long_suit,
    rf"{_NO}{_ANY_SUIT}\s*(?P<size>{s.SURE_RANGE}){_NOTHING_COUNTED_NEXT}": m.long_suit,
    rf"{_NO}{_SHORT}\s+(?:in\s+|в\s+)?{_SUIT}{_NO_LENGTH_NEXT}": m.short_suit,
    rf"{_NO}(?P<suit>{s.SUIT}|{s.ADJECTIVE})\s+{_SHORT}": m.short_suit,
}

_SUPPORT = word("supports?|поддержк[аиу]|поддержит")
_FOR = rf"(?: (?:for |{_IN})(?:my )?{_WHERE_AFTER})?"
_SUPPORT_FOR = rf"(?:{_WHERE} )?{_SUPPORT}(?(where)|{_FOR})"
_OUT_OF = "(?:of |из )"
_TOP = rf"(?P<top>[2-5]|{word('two|three|four|five|двух|тр[её]х|четыр[её]х|пяти')})(?:-х)?"
_HONOURS_WORD = word("honou?rs|cards|он[её]ров|фигур|карт")
_TOP_CARDS = (
    rf"(?:the )?(?P<first>top |старших )?{_TOP}(?(first)| (?:top|старших))"
    rf"(?: {_WHERE})?(?: {_HONOURS_WORD})?(?(where)|(?: (?:{_IN}|of )?{_WHERE_AFTER})?)"
)
_MINE_OR_ANY = f"(?:(?P<mine> in my suit| в моей масти)|(?P<any> {s.IN_ANY_SUIT}))?"
_IN_MY_SUIT = f"(?(where)|(?(where_after)|{_MINE_OR_ANY}))"
_TOP_WORD = r"(?:top|старш\w+)"
_TOP_HONOURS = rf"{_TOP_WORD}(?: {_WHERE})? " + word(r"honou?rs?|он[её]р\w*|фигур[аы]?")
_IN_WHICH = rf"(?(where)|(?: {_IN}{_WHERE_AFTER})?)"
_NAMED_RANKS = rf"(?P<where>{s.SIGN})?(?(where)|(?![2-9]))(?P<ranks>(?:10|[2-9]|{_HONOUR})+)(?!\w)"
_ONE_SUIT = f"(?P<where>{s.SUIT}|{s.ADJECTIVE})"
_STOPPER = word("stop(?:per)?s?|стоппер[аы]?|(?:за)?держк[аиу]")
_SHORTAGE = word("short(?:ness|age)?|краткост[ьи]")
_VOID_OR_SINGLETON = rf"{_UNDER_TWO} (?:or|или) (?:a )?{_UNDER_TWO}"
_LONGER_THAN = rf"(?:(?:are |is )?longer than|(?:больше|длиннее),? чем|длиннее) {_OTHER}"
_HOLDINGS: dict[str, Reader] = {
    rf"(?:{_SIZE} ?)?{_SUPPORT_FOR}(?: or better)?": holdings.support,
    rf"{_SUPPORT_FOR}{_OF}{_SIZE}{_NOTHING_COUNTED_NEXT}(?<=[^\d+])": holdings.support,
    rf"{_SUPPORT}{_OF}{_SIZE}\s*(?:{_IN})?{_WHERE}": holdings.support,
    rf"{_SUPPORT} (?:my |мо[юи] )?{_WHERE}(?!{_OWN_STATEMENT})": holdings.support,
    rf"{_SIZE} (?:out )?{_OUT_OF}{_TOP_CARDS}{_IN_MY_SUIT}": holdings.of_the_top,
    rf"(?P<any>suit with) {_SIZE} {_OUT_OF}{_TOP_CARDS}": holdings.of_the_top,
    rf"(?:{_SIZE} )?{_TOP_HONOURS}(?: из {_TOP})?{_IN_WHICH}{_IN_MY_SUIT}": holdings.of_the_top,
    rf"{_SIZE} {_OUT_OF}{_NAMED_RANKS}"
    r"(?(where)|(?P<everywhere> in all suits| во всех мастях)?)": holdings.of_the_top,
    word("opening (?:hand|values|strength|points)|сил[аы] открытия"): holdings.opening_values,
    word("yarborough|ярборо"): holdings.yarborough,
    rf"{_ONE_SUIT} (?:{_STOPPER}|(?:are )?stopped)": holdings.stopper,
    rf"(?:{_STOPPER} {_IN}|stops ){_ONE_SUIT}": holdings.stopper,
    rf"{_STOPPER} {_IN}(?:{s.BOTH} {_PAIR}|{_ONE_AND_OTHER})": holdings.two_stoppers,
    rf"{_ONE_SUIT} (?:{_SHORTAGE}|{_VOID_OR_SINGLETON})": holdings.shortness,
    rf"(?:{_SHORTAGE}|{_VOID_OR_SINGLETON}) {_IN}{_ONE_SUIT}": holdings.shortness,
    rf"{s.BOTH} {_PAIR}": holdings.two_suits,
    rf"(?P<at_least>at least |минимум )?(?P<size>[0-9]-[0-9]) (?:{_IN})?{_PAIR}"
    rf"(?P<or_more> {s.AMOUNTS.or_more})?": holdings.two_suits,
    rf"(?:more|longer|больше) {_ONE},? (?:than|чем) {_OTHER}": holdings.longer,
    rf"{_ONE} {_LONGER_THAN}": holdings.longer,
}

_OPENED = (
    word(r"open(?:ed|s)|откры(?:л|лся|ла|лась|вает|вается|тие)|откро(?:ет|ется)")
    + r"\s+(?:with\s+)?(?:an?\s+)?"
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


def _deniable(read: Reader) -> Reader:
    return lambda match, seats: (said := read(match, seats)) and m.denied_if_said(match, said)


# Among phrases of one length, the first here wins.
_TOPICS: dict[Topic, dict[str, Reader]] = {
    Topic.SHAPE: _SHAPES,
    Topic.CARDS: _CARDS,
    Topic.FIT: _FITS,
    Topic.AMOUNT: _AMOUNTS,
    Topic.HOLDING: {f"{_NO}(?:{p})": _deniable(read) for p, read in _HOLDINGS.items()},
    Topic.BARE_RANGE: {rf"(?=[0-9]){_SURE}": m.amount},
    Topic.SHORTNESS: {_SHORTNESS: m.shortness},
    Topic.OPENING: _OPENINGS,
}
PHRASES = Phrasebook(
    {
        pattern: Entry(topic, read)
        for topic, readers in _TOPICS.items()
        for pattern, read in readers.items()
    },
    keywords=(_FIT, _SUPPORT, _OUT_OF, _TOP_WORD),
)
