"""Parts the text of a range into names and their weights, as each program writes them."""

import re
from functools import lru_cache
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.numbers import read_number
from cardprob.core.text import tidy
from cardprob.poker.notation import RANK, SUIT, latin

LONGEST_RANGE = 30_000  # Characters: every holding by name, with a weight.
REMEMBERED = 16  # Ranges. A solver's export is slow to read, and a page reads it at every tap.
ANY = re.compile(r"random|any|all|xx|\*\*?|100%|люб(?:aя|ые)|вcе", re.IGNORECASE)  # After `latin`.
PERCENT = r"[0-9]+(?:[.,][0-9]+)?"

_MOST_OVERSHOOT = 1.02  # Solvers round the weights that they export.
# A comma parts items, except in a weight such as 0,5 that no rank or sign follows.
_ITEM = re.compile(
    r"\[(?P<opens>[0-9.,]+%?)\]|\[/(?P<closes>[0-9.,]*%?)\]"
    r"|(?P<name>[^\s,;:@\[\]]+)"
    r"(?::(?P<share>0,[0-9]+(?![\w+:@-])|[^\s,;\[]*)"
    r"|@(?P<percent>[0-9]+,[0-9](?![\w+:@-])|[^\s,;\[]*))?"
    r"|(?P<stray>[^\s,;])"
)
# Each pattern, and the plainer way to write it.
_SPELLINGS = {
    r"\A\{([^{}]*)\}\Z": r"\1",
    r"\A\[([^\[\]]*)\]\Z": r"\1",
    r"(?<=[a-z+])\.\Z": "",
    r"\s+": " ",
    r" ?([-:@]) ?": r"\1",
    r" %": "%",
    r" \+(?= ?(?:[,;]|\Z))": "+",
    rf"\b({RANK}{{2}}) ?(?:(s)uited|(o)ff-?suit)\b": r"\1\2\3",
    r"\b(?:(?:any|all) )?(?:pocket )?pairs?\b": "22+",
    r"\[ ?(/?) ?([0-9.,%]*) ?\]": r"[\1\2]",
    rf" ?\(({PERCENT}%)\)": r":\1",
    rf"(?<![^ ,;\]-])({RANK}{SUIT}) (?={RANK}{SUIT}(?!\w))": r"\1",
    rf"\+(?={RANK})": "+ ",
    r"\bany ?(?:two|2)(?: cards)?\b|\batc\b|\bлюбые две\b": "any",
    r"\btop[ -]?(?=[0-9])": "top",
    r"(?:(?<![^ ,;])|(?<=top))([0-9]{1,2}),([0-9]%)": r"\1.\2",
}


class Item(NamedTuple):
    name: str
    weight: float = 1
    rounded: str = ""  # The item as typed, if its weight was a little over 1.


def read_items(text: str) -> tuple[Item, ...]:
    """
    >>> [item[:2] for item in read_items("AA, KK:0.5 QQ@25 [75]JJ,TT[/75]")]
    [('AA', 1), ('KK', 0.5), ('QQ', 0.25), ('JJ', 0.75), ('TT', 0.75)]
    """
    return _items(tidy(text, LONGEST_RANGE))


@lru_cache(REMEMBERED)
def _items(text: str) -> tuple[Item, ...]:
    text = latin(re.sub("(?i)топ", "top", text), LONGEST_RANGE)
    for pattern, plain in _SPELLINGS.items():
        text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
    found = list(_ITEM.finditer(text))
    _check_scale([each for each in found if each["opens"] or each["percent"]])
    items, bracket = [], None
    for each in found:
        if each["stray"]:
            raise misread(text[each.start() :].split()[0])
        if each["name"]:
            own = each["share"] is not None or each["percent"] is not None
            items.append(_item(each["name"], each if own else bracket))
        elif each["opens"] and not bracket:
            bracket = each
        elif bracket and each["closes"] in ("", bracket["opens"]):
            bracket = None
        else:
            raise _unpaired(bracket or each)
    if bracket:
        raise _unpaired(bracket)
    return tuple(items)


def misread(name: str) -> InputError:
    return InputError(
        "“{text}” is not part of a range. Write as in TT+, A5s-A2s, KQo, AhKh, AA:0.5 or random.",
        text=name[:30],
    )


def _item(name: str, weighed: re.Match[str] | None) -> Item:
    if not weighed:
        return Item(name)
    weight = _weight(weighed)
    return Item(name, 1, weighed[0]) if weight > 1 else Item(name, weight)


def _weight(item: re.Match[str]) -> float:
    text = item["share"] or item["percent"] or item["opens"] or ""
    if re.fullmatch("0,[2-9]{2}", text) and text[2] >= text[3]:
        raise InputError(
            "“{text}” may be one weight, or a 0 and more hands. Use a point or a space.",
            text=item[0],
        )
    whole = 100 if text.endswith("%") or not item["share"] else 1
    digits = text.removesuffix("%")
    if digits and 0 <= (weight := read_number(digits) / whole) <= _MOST_OVERSHOOT:
        return weight
    raise InputError(
        "The weight in “{text}” must be from 0 to 1, or a percentage.", text=item[0][:30]
    )


def _check_scale(percents: list[re.Match[str]]) -> None:
    """These weights are percentages. But if none is over 1, they may well be meant as shares."""
    if 0 < max(map(_weight, percents), default=0) <= 0.01 and "%" not in percents[0][0]:
        raise InputError(
            "In “{text}” the weight may be a share or a percentage. Write as in AA:0.5 or AA@50.",
            text=percents[0][0][:30],
        )


def _unpaired(bracket: re.Match[str]) -> InputError:
    return InputError(
        "The bracket “{text}” has no pair. Write as in [50]AA,KK[/50].", text=bracket[0][:30]
    )
