"""Reads each line of a record as a key, a value and a comment."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.text import tidy
from cardprob.preferans.notation import read_card, read_cards
from cardprob.preferans.notation.records.jpref import is_jpref, jpref_parts
from cardprob.preferans.rules.names import COMMENT_MARK, FORUM_TAG
from cardprob.preferans.rules.pack import TRICKS

LONGEST_LINE = 1000

UNKNOWN = "?"
HANDS = ("first", "second", "third")
_SPELLINGS = {
    "title": "title|deal|название|заголовок|сдача",
    "date": "date|дата",
    "names": "names|players|имена|игроки",
    "rules": "rules|правила|конвенция",
    "first": "(first|1st)( hand)?|(первая|1-я)( рука)?|1",
    "second": "(second|2nd)( hand)?|(вторая|2-я)( рука)?|2",
    "third": "(third|3rd)( hand)?|(третья|3-я)( рука)?|3",
    "talon": "talon|widow|прикуп",
    "auction": "auction|bidding|торговля|торг",
    "declarer": "declarer|играющий|играет|разыгрывающий",
    "discard": "discard|снос",
    "contract": "contract|контракт|заказ|игра",
    "whists": "whists?|висты?",
    "tricks": "tricks|взятки",
    "play": "play|розыгрыш|ходы",
}
_KEY = re.compile("|".join(f"(?P<{key}>{spelling})" for key, spelling in _SPELLINGS.items()))
_KEYED = re.compile(r"(?P<key>[^:：(]{1,24})(\((?P<name>[^()]*)\)\s*)?[:：](?P<text>.*)")
_DEAL_NUMBER = re.compile(
    r"((deal|board|problem|сдача|раздача|партия|задача)\s*[№#]?|[№#])\s*\d+\b", re.IGNORECASE
)
_TRICK_NUMBER = re.compile(r"(?<!\S)\d{1,2}[.)]")
_RULER = re.compile(r"[-=_*—–\s]{3,}")
_FORUM = re.compile(rf"^\s*(>\s*)+|{FORUM_TAG.pattern}|^\s*```\w*\s*$", re.IGNORECASE)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\xa0\ufeff\u202a-\u202e\u2066-\u2069]")


class Line(NamedTuple):
    """A line that is not blank. With no key it is only a comment, or else has a `fault`.

    `name` is a player's, from brackets after the key. A `bare` line is a title without its key,
    which is allowed only above a deal's hands.
    """

    number: int
    source: str
    body: str = ""  # Without its comment and a forum's marks.
    key: str = ""
    text: str = ""
    name: str = ""
    comment: str = ""
    after_gap: bool = False
    bare: bool = False
    fault: InputError | None = None


def make_a_deal(keys: Collection[str]) -> bool:
    """A deal needs its hands, or else its result."""
    return "tricks" in keys or any(key in keys for key in HANDS)


def at_line(number: int, fault: InputError) -> InputError:
    return InputError("Line {line}: {fault}", line=number, fault=fault)


def not_keyed() -> InputError:
    return InputError("A line is a key, a colon and a value, as in “talon: ...A7”.")


def is_ruler(text: str) -> bool:
    """A line of dashes, which ends a deal."""
    return bool(_RULER.fullmatch(text) and text.strip())


def lines_of(text: str) -> Iterator[Line | None]:
    """None stands for a ruler."""
    in_play, gap = False, False
    for number, source in enumerate(re.split(r"\r\n?|[\n\u2028\u2029]", text), start=1):
        line = Line(number, source, after_gap=gap)
        if len(source) > LONGEST_LINE:
            fault = InputError("The text is longer than {n} characters.", n=LONGEST_LINE)
            yield line._replace(fault=fault)
            continue
        body, *comment = COMMENT_MARK.split(_FORUM.sub("", _CONTROLS.sub(" ", source)), maxsplit=1)
        line = line._replace(body=body.strip(), comment="".join(comment).strip())
        if is_ruler(body):
            yield None
            in_play = False
        elif is_jpref(body):
            yield from _jpref_lines(line)
            in_play = gap = False
        elif tidy(body, LONGEST_LINE):
            yield (line := _with_key(line, body.strip(), in_play=in_play))
            in_play, gap = line.key == "play", False
        elif comment:
            yield line._replace(body="")
            gap = False
        else:
            gap = True


def _jpref_lines(line: Line) -> list[Line]:
    """The one line, as those of the three hands and the talon. They all have its number."""
    try:
        first, *others = jpref_parts(line.body)
    except InputError as fault:
        return [line._replace(key=key, fault=fault) for key in HANDS]
    rest = zip((*HANDS[1:], "talon"), others, strict=True)
    return [
        line._replace(key=HANDS[0], text=first),
        *(Line(line.number, line.source, key=key, text=text) for key, text in rest),
    ]


def _with_key(line: Line, body: str, *, in_play: bool) -> Line:
    """The cards of the play may run on for several lines, which may be numbered."""
    found = _KEYED.fullmatch(body)
    if _DEAL_NUMBER.match(body) or (not found and _is_heading(body, in_play=in_play)):
        return line._replace(key="title", text=body, bare=True)
    if not found:
        return _play(line, body) if in_play else line._replace(fault=not_keyed())
    spelling, text = " ".join(tidy(found["key"]).lower().split()), found["text"].strip()
    if spelling.isdigit() and in_play and text != UNKNOWN and not _reads(text, _ten_cards):
        return _play(line, text)
    if not (known := _KEY.fullmatch(spelling)):
        fault = InputError(
            "“{text}” is not a key of a record. The keys are: {list}.",
            text=spelling,
            list=", ".join(_SPELLINGS),
        )
        return line._replace(fault=fault)
    if known.lastgroup == "play":
        return _play(line, text)
    return line._replace(key=str(known.lastgroup), text=text, name=(found["name"] or "").strip())


def _play(line: Line, text: str) -> Line:
    cards = _TRICK_NUMBER.sub(" ", text) if _TRICK_NUMBER.match(text) else text
    return line._replace(key="play", text=cards.strip())


def _is_heading(body: str, *, in_play: bool) -> bool:
    """Words that name no card, and are not a key that has lost its colon."""
    words = body.split()
    key = _KEY.fullmatch(words[0].lower())
    if key and words[1:] and (key.lastgroup != "tricks" or "".join(words[1:]).isdigit()):
        return False
    if in_play and not re.search(r"[^\W\d]{4}", body):
        return False
    return not (_reads(body, read_cards) or any(_reads(word, read_card) for word in words))


def _ten_cards(text: str) -> bool:
    return len(read_cards(text).cards) == TRICKS


def _reads(text: str, read: Callable[[str], object]) -> bool:
    try:
        return bool(read(text))
    except InputError:
        return False
