"""Numbers, comparisons and ranges, in signs and in English and Russian words."""

import re
from collections.abc import Mapping

from cardprob.core.grammar.phrasebook import named
from cardprob.core.text import word

NO_LIMIT = 99

_NUMBER_WORDS = (
    *("no|zero|нет|ноль|(?:a )?void in|ренонс в", "one|один|одн[аой]+|одного", "two|дв(?:а|е|ух)"),
    *("three|тр(?:и|[её]х)", "four|четыр(?:е|[её]х)", "five|пят[ьи]", "six|шест[ьи]"),
    *("seven|сем[ьи]", "eight|восемь|восьми", "nine|девят[ьи]", "ten|десят[ьи]"),
    *("eleven|одиннадцат[ьи]", "twelve|двенадцат[ьи]", "thirteen|тринадцат[ьи]"),
)
_MORE, _FEWER = "(?:больше|более)(?:,? чем)?", "(?:меньше|менее)(?:,? чем)?"
_FROM = r"от(?! \S+ до)"
_BEFORE = {
    ">=": f">=|≥|at least|(?:a )?min(?:imum)?(?: of)?|no (?:fewer|less) than"
    f"|не {_FEWER}|(?:как )?минимум|хотя бы|{_FROM}",
    "<=": f"<=|≤|at most|(?:a )?max(?:imum)?(?: of)?|no more than|up to|не {_MORE}|максимум",
    ">": f">|more than|over|{_MORE}",
    "<": f"<|(?:fewer|less) than|under|{_FEWER}",
    "=": "==?|exactly|ровно",
}
_AFTER = {
    ">=": "or (?:more|longer|better)|и(?:ли)? (?:больше|более)",
    "<=": "or (?:fewer|less|shorter)|и(?:ли)? (?:меньше|менее)",
}


class Amounts:
    """Patterns for amounts, and their values. A game may add its own words for some numbers."""

    def __init__(self, more_words: Mapping[int, str]) -> None:
        self._words = {
            n: f"{spelt}|{more_words[n]}" if n in more_words else spelt
            for n, spelt in enumerate(_NUMBER_WORDS)
        }
        self.number = n = rf"(?:\d{{1,2}}(?!\d)|{word(*self._words.values())})"
        self.comparison = (
            rf"(?:(?:{'|'.join(_BEFORE.values())})\s*{n}"
            rf"|(?:between|from|от)\s+{n}\s+(?:and|to|до)\s+{n}"
            rf"|{n}\s*(?:(?:\.\.|to)\s*{n}|\+|{word(*_AFTER.values())}))"
        )
        # Kept apart from the comparisons, since 2-3 may also be a split.
        self.dashed = rf"{n}\s*-\s*{n}"
        self.plain_number = rf"(?!no|нет|(?:a )?void|ренонс){n}(?!\s*[-+])"
        # As in "4 spades or more", but not in "4 пики и меньше 2 червей".
        self.or_more = rf"(?!и \w+ {self.plain_number}){word(*_AFTER.values())}(?! than|,? чем)"

    def numbers(self, text: str) -> list[int]:
        found = re.findall(rf"(?:(?=\d)|(?<![^\W\d])){self.number}", text, re.IGNORECASE)
        return [int(each) if each.isdecimal() else named(each, self._words) for each in found]

    def bounds(self, text: str) -> tuple[int, int]:
        """The least and the most that a number, a comparison or a range allows.

        >>> [Amounts({}).bounds(text) for text in ("15-17", "fewer than three", "не менее 4")]
        [(15, 17), (0, 2), (4, 99)]
        """
        relation = "="
        if before := re.match("|".join(_BEFORE.values()), text, re.IGNORECASE):
            relation, text = named(before[0], _BEFORE), text[before.end() :]
        elif after := re.search("|".join(_AFTER.values()), text, re.IGNORECASE):
            relation = named(after[0], _AFTER)
        elif text.endswith("+"):
            relation = ">="
        n, *upper = self.numbers(text)
        return {
            ">=": (n, NO_LIMIT),
            "<=": (0, n),
            ">": (n + 1, NO_LIMIT),
            "<": (0, n - 1),
            "=": (n, upper[0] if upper else n),
        }[relation]
