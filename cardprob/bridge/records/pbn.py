"""Portable Bridge Notation. Of a game's tags only Board, Dealer and Deal are read."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, NoReturn

from cardprob.bridge.pack import Hand, Seat, check_size
from cardprob.bridge.records.boards import Entry, line_finder, seat_named
from cardprob.core.arguments import checked
from cardprob.core.errors import InputError

_CLOCKWISE = tuple(Seat)
_READ = ("board", "dealer", "deal")
_TAG_THAT_IS_READ = rf"\[\s*(?:{'|'.join(_READ)})\b"
_EMPTY_LINE = r"\n[^\S\n]*(?=\n)"
# A comment with no end, or with a brace inside, is taken to stop before the next tag that is read.
_TOKEN = rf"""(?imx)
      ^%.* | ;.* | \{{[^{{}}]*\}}
    | (?P<unclosed>\{{(?:(?!{_TAG_THAT_IS_READ})[^{{])*+(?=\[))
    | \{{[^{{]*
    | \[\s*(?P<tag>\w+)\s*["“”](?P<value>(?:[^"“”\\\n]++|\\.)*)["“”]\s*\]
    | (?P<broken>\[\s*Deal\b.*)
    | (?P<gap>{_EMPTY_LINE})
"""
_GAP, _COMMENT = "", "{"  # In place of a tag's name.


class _Tag(NamedTuple):
    name: str
    value: str
    at: int
    fault: InputError | None = None


@dataclass
class _Game:
    tags: dict[str, _Tag] = field(default_factory=dict)  # The first of each name.
    other_deals: list[_Tag] = field(default_factory=list)


def pbn_entries(text: str) -> Iterator[Entry]:
    """A value # repeats the tag's last. One that starts with ## holds until the tag changes."""
    line_at = line_finder(text)
    last: dict[str, _Tag] = {}
    standing: dict[str, _Tag] = {}
    for game in _games(text):
        tags = dict(standing)
        for name, tag in game.tags.items():
            if tag.value == "#":
                tags[name] = last.get(name, tag._replace(value=""))
            elif tag.value.startswith("##"):
                tags[name] = standing[name] = tag._replace(value=tag.value[2:].strip())
            else:
                tags[name] = tag
                standing.pop(name, None)
        last |= tags
        board, dealer, deal = (tags[n].value.strip("?") if n in tags else "" for n in _READ)
        if deal:
            cause = next((tag for tag in tags.values() if tag.fault), tags["deal"])
            split = partial(_refuse, cause.fault) if cause.fault else partial(_hands, deal)
            yield Entry(line_at(cause.at), split, seat_named(dealer), board or None)
        for tag in game.other_deals:
            fault = InputError(
                "This is a game's second Deal tag, and in PBN only the first counts."
            )
            yield Entry(line_at(tag.at), partial(_refuse, fault), None, None)


@checked
def write_pbn(deals: Iterable[Mapping[Seat, Hand]]) -> str:
    """Dealer and vulnerability go round as on a set of duplicate boards."""
    games = []
    for n, hands in enumerate(deals):
        for seat in (each for each in Seat if each not in hands):
            raise InputError("Deal {n} lacks the hand of {seat}.", n=n + 1, seat=seat.value)
        cards = [card for hand in hands.values() for card in check_size(hand)]
        if len(set(cards)) < len(cards):
            Hand(cards)  # It names the card that is in two hands.
        tags = {
            "Board": n + 1,
            "Dealer": _CLOCKWISE[n % 4],
            "Vulnerable": ("None", "NS", "EW", "All")[(n + n // 4) % 4],
            "Deal": "N:" + " ".join(str(hands[seat]) for seat in _CLOCKWISE),
        }
        games.append("".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()))
    return "% PBN 2.1\n" + "\n".join(games)


def _games(text: str) -> Iterator[_Game]:
    """An empty line ends a game, and a tag that a game repeats is ignored, as the standard says.

    Files bend that in two ways. Some have no empty lines: there a game that has its deal ends when
    its first tag comes again. Some have one after every tag: there a game waits for its deal.
    """
    game, last_gap, runs_on = _Game(), -1, False
    for tag in _tags(text):
        tags, has_deal = game.tags, "deal" in game.tags
        earlier = tags.get(tag.name)
        if tag.name == _GAP:
            if has_deal or runs_on:  # With no deal, tags that ran on only repeated the last game's.
                yield from [game] * has_deal
                game, runs_on = _Game(), False
            last_gap = tag.at
        elif not earlier:
            tags[tag.name] = tag
        elif tag.name == "deal" and tag.value in (earlier.value, "#"):
            continue
        elif has_deal and tag.name == next(iter(tags)):
            yield game
            game, runs_on = _Game({tag.name: tag}), True
        elif not has_deal and earlier.at < last_gap:  # The game before that line had no deal.
            yield _Game({name: each for name, each in tags.items() if each.at < last_gap})
            game = _Game({n: each for n, each in tags.items() if each.at > last_gap})
            game.tags[tag.name] = tag
        elif tag.name == "deal":
            game.other_deals.append(tag)
    if "deal" in game.tags or (game.tags and not runs_on):
        yield game


def _tags(text: str) -> Iterator[_Tag]:
    for token in re.finditer(_TOKEN, text):
        kind, at = token.lastgroup, token.start()
        if kind == "value" and (name := token["tag"].lower()) in _READ:
            yield _Tag(name, token["value"].strip(), at)
        elif kind == "gap" or (kind == "unclosed" and re.search(_EMPTY_LINE, token[0])):
            yield _Tag(_GAP, "", at)
        elif kind == "unclosed":  # Nobody can tell which of its game's tags it was meant to hide.
            fault = InputError("The comment that starts here lacks its closing brace.")
            yield _Tag(_COMMENT, "", at, fault)
        elif kind == "broken":
            fault = InputError("The Deal tag lacks a quote or its closing bracket.")
            yield _Tag("deal", token[0], at, fault)


def _refuse(fault: InputError) -> NoReturn:
    raise fault


def _hands(deal: str) -> dict[Seat, str]:
    first, _, rest = deal.upper().partition(":")
    if first.strip() not in _CLOCKWISE or len(texts := rest.split()) != len(Seat):
        raise InputError("A deal is a seat, a colon and four hands, with a dash for one not known.")
    start = _CLOCKWISE.index(Seat(first.strip()))
    seats = _CLOCKWISE[start:] + _CLOCKWISE[:start]
    return {seat: text for seat, text in zip(seats, texts, strict=True) if text != "-"}
