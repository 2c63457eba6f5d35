"""Portable Bridge Notation. Of a game's tags only Board, Dealer and Deal are read."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from cardprob.bridge.pack import Hand, Seat, check_size
from cardprob.bridge.records.boards import Entry, on_line, seat_named
from cardprob.core.arguments import checked
from cardprob.core.errors import InputError

_CLOCKWISE = tuple(Seat)
_TOKEN = r"""(?imx)
      ^%.* | ;.* | (?P<comment>\{[^}]*\}?)
    | \[\s*(?P<tag>\w+)\s*["“”](?P<value>(?:[^"“”\\\n]++|\\.)*)["“”]\s*\]
    | (?P<broken>\[\s*Deal\b.*)
    | (?P<gap>\n[^\S\n]*(?=\n))
"""
_READ = ("board", "dealer", "deal")
_TAG_THAT_IS_READ = rf"(?i)\[\s*(?:{'|'.join(_READ)})\b"


class _Tag(NamedTuple):
    name: str  # Empty for an empty line.
    value: str
    at: int


def pbn_entries(text: str) -> Iterator[Entry]:
    before: dict[str, str] = {}
    for game in _games(text):
        # A value of # repeats that of the game before.
        values = {n: before.get(n, "") if t.value == "#" else t.value for n, t in game.items()}
        before |= values
        board, dealer, deal = (values.get(name, "").strip("?") for name in _READ)
        if deal:
            yield Entry(text, game["deal"].at, deal, _hands, seat_named(dealer), board or None)


@checked
def write_pbn(deals: Iterable[Mapping[Seat, Hand]]) -> str:
    """Dealer and vulnerability go round as on a set of duplicate boards."""
    games = []
    for n, hands in enumerate(deals):
        for seat in (each for each in Seat if each not in hands):
            raise InputError("Deal {n} lacks the hand of {seat}.", n=n + 1, seat=seat.value)
        Hand(card for hand in hands.values() for card in check_size(hand))  # No card is in two.
        tags = {
            "Board": n + 1,
            "Dealer": _CLOCKWISE[n % 4],
            "Vulnerable": ("None", "NS", "EW", "All")[(n + n // 4) % 4],
            "Deal": "N:" + " ".join(str(hands[seat]) for seat in _CLOCKWISE),
        }
        games.append("".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()))
    return "% PBN 2.1\n" + "\n".join(games)


def _games(text: str) -> Iterator[dict[str, _Tag]]:
    """The tags of each game. Some programs leave out the empty line between two games."""
    game: dict[str, _Tag] = {}
    ended: dict[str, _Tag] = {}  # The game before, if no empty line has followed it.
    last_gap = -1
    for tag in [*_tags(text), _Tag("", "", len(text))]:
        if not tag.name:
            if ended and "deal" not in game:  # These tags start no game: they repeat the last's.
                for name in game.keys() & ended.keys():
                    _check_same(text, ended[name], game[name])
            if ended or "deal" in game:
                yield game
                game = {}
            ended, last_gap = {}, tag.at
            continue
        if tag.name in game and "deal" not in game and game[tag.name].at > last_gap:
            _check_same(text, game[tag.name], tag)
        elif tag.name in game:
            yield game
            ended, game = game if "deal" in game else {}, {}
        game[tag.name] = tag


def _tags(text: str) -> Iterator[_Tag]:
    for token in re.finditer(_TOKEN, text):
        kind = token.lastgroup
        if kind == "value" and (name := token["tag"].lower()) in _READ:
            yield _Tag(name, token["value"].strip(), token.start())
        elif kind == "gap":
            yield _Tag("", "", token.start())
        elif kind == "broken":
            problem = InputError("The Deal tag lacks a quote or its closing bracket.")
            raise on_line(text, token.start(), problem)
        elif kind == "comment" and _hides_a_game(token[0]):
            problem = InputError("The comment that starts here lacks its closing brace.")
            raise on_line(text, token.start(), problem)


def _hides_a_game(comment: str) -> bool:
    """Has it run on over tags, to the end of the file or into the next comment?"""
    own, next_brace, _ = comment[1:].rpartition("{")
    if comment.endswith("}"):
        return bool(next_brace and re.search(_TAG_THAT_IS_READ, own))
    return bool(re.search(_TAG_THAT_IS_READ, comment))


def _check_same(text: str, first: _Tag, second: _Tag) -> None:
    if first.value.upper() != second.value.upper():
        problem = InputError(
            "One game has two {tag} tags, “{first}” and “{second}”. Remove one.",
            tag=first.name.title(),
            first=first.value[:12],
            second=second.value[:12],
        )
        raise on_line(text, second.at, problem)


def _hands(deal: str) -> dict[Seat, str]:
    first, _, rest = deal.upper().partition(":")
    if first.strip() not in _CLOCKWISE or len(texts := rest.split()) != len(Seat):
        raise InputError("A deal is a seat, a colon and four hands, with a dash for one not known.")
    start = _CLOCKWISE.index(Seat(first.strip()))
    seats = _CLOCKWISE[start:] + _CLOCKWISE[:start]
    return {seat: text for seat, text in zip(seats, texts, strict=True) if text != "-"}
