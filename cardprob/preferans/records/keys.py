"""Cuts a text into deals, and a deal into lines with their keys."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.text import tidy

LONGEST_LINE = 1000

HANDS = ("first", "second", "third")
_SPELLINGS = {
    "title": "title|deal|название|заголовок|сдача",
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
    "play": "play|розыгрыш|ходы",
}
_HEADING = ("title", "names", "rules", "")  # What may stand before a deal's hands.
_KEYED = re.compile(r"(?P<key>[^:：(]{1,24})(\((?P<name>[^()]*)\)\s*)?[:：](?P<text>.*)")
_COMMENT = re.compile(r"(?:^|\s)#(?!\d)")  # “Deal #3” has no comment.
_RULER = re.compile(r"[-=_*—–\s]{3,}")
_FORUM = re.compile(r"^\s*(>\s*)+|\[/?(code|pre|quote)\]|^\s*```\w*\s*$", re.IGNORECASE)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\xa0\ufeff\u202a-\u202e\u2066-\u2069]")


class Line(NamedTuple):
    """With no key it is only a comment. `name` is a player's, from brackets after the key."""

    number: int
    key: str
    text: str
    name: str
    comment: str
    after_gap: bool


def at_line(number: int, fault: InputError) -> InputError:
    return InputError("Line {line}: {fault}", line=number, fault=fault)


def deals_in(text: str) -> Iterator[list[Line]]:
    """A deal ends at a ruler, or where one of its keys comes again."""
    deal: list[Line] = []
    for line in _lines(text):
        keys = {each.key for each in deal}
        if line is None or (line.key in keys - {"", "play"} and keys & {*HANDS}):
            start = len(deal) if line is None else _next_heading(deal)
            if keys & {*HANDS}:
                yield deal[:start]
                deal = deal[start:]
        deal += filter(None, [line])
    if any(line.key for line in deal):
        yield deal


def _next_heading(deal: list[Line]) -> int:
    """Where the lines begin that head the next deal: after a gap, or at a title."""
    last = max(place for place, line in enumerate(deal) if line.key not in _HEADING)
    starts = (n for n in range(last + 1, len(deal)) if deal[n].after_gap or deal[n].key == "title")
    return next(starts, len(deal))


def _lines(text: str) -> Iterator[Line | None]:
    """None for a ruler."""
    last_key, gap = "", False
    for number, raw in enumerate(re.split(r"\r\n?|[\n\u2028\u2029]", text), start=1):
        if len(raw) > LONGEST_LINE:
            raise at_line(
                number, InputError("The text is longer than {n} characters.", n=LONGEST_LINE)
            )
        body, *comment = _COMMENT.split(_FORUM.sub("", _CONTROLS.sub(" ", raw)), maxsplit=1)
        if _RULER.fullmatch(body) and body.strip():
            yield None
            last_key = ""
        elif tidy(body, LONGEST_LINE) or comment:
            key, rest, name = _keyed(number, body, last_key)
            yield Line(number, key, rest.strip(), name.strip(), "".join(comment).strip(), gap)
            last_key, gap = key or last_key, False
        else:
            gap = True


def _keyed(number: int, body: str, last_key: str) -> tuple[str, str, str]:
    """The cards may run on for several lines, which may be numbered."""
    if not tidy(body, LONGEST_LINE):
        return "", "", ""
    found = _KEYED.fullmatch(body)
    if last_key == "play" and not found:
        return "play", re.sub(r"^\s*\d{1,2}[.)]\s", "", body), ""
    if not found:
        fault = InputError("A line is a key, a colon and a value, as in “talon: ...A7”.")
        raise at_line(number, fault)
    spelling = " ".join(tidy(found["key"]).lower().split())
    for key, spellings in _SPELLINGS.items():
        if re.fullmatch(spellings, spelling):
            is_trick = last_key == "play" and spelling.isdigit()
            return "play" if is_trick else key, found["text"], found["name"] or ""
    if last_key == "play" and spelling.isdigit():
        return "play", found["text"], ""
    fault = InputError(
        "“{text}” is not a key of a record. The keys are: {list}.",
        text=spelling,
        list=", ".join(_SPELLINGS),
    )
    raise at_line(number, fault)
