"""The vocabulary of events, in English and Russian, as regular expressions."""

from cardprob.core.cards import Rank, Suit
from cardprob.core.grammar.amounts import Amounts
from cardprob.core.text import word
from cardprob.preferans.notation.tokens import SUIT_SPELLINGS

AND = rf"\s*(?:,|{word('and|и')})\s*"
OR = r"\s+(?:or|или)\s+"

SUITS = {**SUIT_SPELLINGS, Suit.CLUBS: SUIT_SPELLINGS[Suit.CLUBS] + "|т"}
SUIT = word(*SUITS.values())
SOME_SUIT = rf"(?P<suit>{word('any(?: suit)?|a suit|любая(?: масть)?|маст[ьи]')}|{SUIT})"

RANK_NAMES = {
    Rank.ACE: "aces?|туз[аы]?",
    Rank.KING: "kings?|корол[ьяи]",
    Rank.QUEEN: "queens?|дам[аы]",
    Rank.JACK: "jacks?|валет[аы]?|вальт[аы]",
    Rank.TEN: "tens?|десятк[аи]",
    Rank.NINE: "nines?|девятк[аи]",
    Rank.EIGHT: "eights?|восьм[её]рк[аи]",
    Rank.SEVEN: "sevens?|сем[её]рк[аи]",
}
SUIT_NAMES = {
    (Suit.SPADES,): r"spades?|пик\w*",
    (Suit.CLUBS,): r"clubs?|треф\w*|крест\w*",
    (Suit.DIAMONDS,): r"diamonds?|буб\w*",
    (Suit.HEARTS,): r"hearts?|черв\w*",
    (Suit.SPADES, Suit.CLUBS): r"black|ч[её]рн\w+",
    (Suit.DIAMONDS, Suit.HEARTS): r"red|красн\w+",
}
_RANK_NAME, _SUIT_NAME = word(*RANK_NAMES.values()), word(*SUIT_NAMES.values())
# In "a spade" and "в пиках" the first word is no ace or jack.
A_SUIT = r"(?-i:a)\s+" + word("spade|club|diamond|heart")
IN_A_SUIT = r"в\s+" + word(r"(?:пик|треф|крест|буб|черв)\w*(?:ах|ях|е)")
NAMED_CARDS = (
    rf"(?:(?!{A_SUIT}|{IN_A_SUIT})(?:{_RANK_NAME}|10|[9akqjткдв])\s+(?:of\s+)?{_SUIT_NAME}"
    rf"|(?:(?:both|об[ае])\s+)?{_SUIT_NAME}\s+{_RANK_NAME})"
)

_RANK = r"(?:10|[789akqjtxткдвх])"
_RANKS = rf"{_RANK}+(?![\w+]|\s*[-:]\s*\d)"  # Not the 7 of the split "♠ 7-1".
_NO_RANK = rf"в\s+(?:одной|разных|бланке)|{IN_A_SUIT}|{A_SUIT}|(?-i:a)\s+(?:singleton|doubleton)"
_MORE_RANKS = rf"\s+(?!{_NO_RANK}){_RANKS}"
_SUIT_LETTER = r"[♠♣♦♥scdhптбч](?!\w)"
CARD = rf"(?:{NAMED_CARDS}|[♠♣♦♥]{_RANK}(?!\w)|{_RANK}{_SUIT_LETTER})"
HOLDING = rf"(?:{NAMED_CARDS}|[♠♣♦♥]\s*{_RANKS}(?:{_MORE_RANKS})*|{_RANK}+{_SUIT_LETTER})"
HOLDINGS = rf"{HOLDING}(?:\s*{HOLDING})*"

NO = "no|нет"
VOID = r"(?:a )?void|ренонса?"
AMOUNTS = Amounts({0: rf"(?:{VOID})(?: in| в)?"})
NUMBER = AMOUNTS.number
SPLIT = r"(\d)\s*([-:])\s*(\d)(?!\d)"

GUARDS = {
    1: r"(?:a )?singleton|бланк\w*|в бланке",
    2: r"(?:a )?doubleton|втор\w+",
    3: r"third|трет\w+",
    4: r"fourth|четв[её]рт\w+",
    5: r"fifth|пят[аы]\w",
    6: r"sixth|шест[аоы]\w",
}
BARE, LONGER, SHORTER = r"bare|гол[аы]\w", r"longer|длиннее", "shorter|короче"
GUARD = word(*GUARDS.values(), BARE)
ONE_OF_A_COLOUR = r"(?:black|red)\s+[a-z]+(?<!s)$|(?:ч[её]рн|красн)(?:ый|ая|ого|ой|ую)\b"
PLURAL = r"\bare\b|(?:ые|ьи)\b"
