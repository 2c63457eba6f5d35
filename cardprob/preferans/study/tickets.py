"""A player's result in a match, as a short text that survives a chat or a forum.

It is a stored format, and docs/formats.md gives it. All that counts is in the code between braces.
"""

import re
import zlib
from base64 import b32decode, b32encode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from cardprob.core.arguments import checked
from cardprob.core.errors import InputError
from cardprob.preferans.engine.network.weights import engine_version
from cardprob.preferans.engine.opponents import Strength
from cardprob.preferans.notation.house import read_house, write_house
from cardprob.preferans.rules.acts import Act
from cardprob.preferans.rules.names import plain_name
from cardprob.preferans.rules.state import State
from cardprob.preferans.rules.tables import moves_of
from cardprob.preferans.study.match import Match

VERSION = 1

_GROUP, _CHECK_BYTES = 16, 4
_MARK = re.compile(r"cardprob([0-9]{1,6}):(.*?)(?=[{}]|cardprob[0-9]|$)")
_ADDED_BY_CHATS = re.compile(r"<[^<>]{0,20}>|\[/?\w+\]|&\w+;|[^\w{}:]|_")
_BASE32 = re.compile("[A-Z2-7]*")


class Ticket(NamedTuple):
    """What a text says. `acts` holds those of all its `finished` deals, as one number."""

    name: str
    match: Match
    engine: str
    finished: int
    acts: int

    def deals(self) -> Iterator[State]:
        """Each act is a digit of that number, whose base is the count of the legal acts."""
        rest = self.acts
        for board in self.match.boards[: self.finished]:
            deal = self.match.dealt(board)
            while deal.turn:
                acts = _in_order(deal)
                rest, digit = divmod(rest, len(acts))
                deal = deal.after(acts[digit])
            yield deal
        if rest:
            raise _damaged()


class Unreadable(NamedTuple):
    """A text that cannot be read. The name is empty unless that much of it is left."""

    name: str
    fault: InputError


@checked
def write_result(match: Match, name: str, deals: Sequence[State], *, russian: bool = False) -> str:
    """The text to post for these deals. They run from the first board, and are all over."""
    name, engine = plain_name(name), engine_version()
    facts = name, match.number, match.deals, write_house(match.rules), match.strength, engine
    acts = _acts_number(match, deals)
    body = "".join(f"{fact}\n" for fact in (*facts, len(deals))).encode()
    body += acts.to_bytes((acts.bit_length() + 7) // 8, "big")
    code = b32encode(body + _check(body)).decode().rstrip("=")
    groups = " ".join(code[n : n + _GROUP] for n in range(0, len(code), _GROUP))
    score = f"{sum(match.nets(deals)):+z.1f}"
    line = (
        f"Матч {match.number}, {name}: {score.replace('.', ',')} "
        f"(сдач {len(deals)} из {match.deals}, движок {engine})"
        if russian
        else f"Match {match.number}, {name}: {score} "
        f"({len(deals)} of {match.deals} deals, engine {engine})"
    )
    # A brace in his name must not be taken for the beginning of a code.
    return f"{line.replace('{', '(').replace('}', ')')}\n{{cardprob{VERSION}: {groups}}}\n"


def read_tickets(text: str) -> Iterator[Ticket | Unreadable]:
    """Every result in the text, whatever stands around it and however its lines are broken."""
    for version, code in _MARK.findall(_ADDED_BY_CHATS.sub("", text).lower()):
        body = _decoded(code.upper())
        try:
            yield _ticket(int(version), body)
        except InputError as fault:
            yield Unreadable(_name_in(body), fault)


def _acts_number(match: Match, deals: Sequence[State]) -> int:
    if len(deals) > match.deals:
        raise InputError("Deal {n} is not that of this match.", n=match.deals + 1)
    number, base = 0, 1
    for n, (board, deal) in enumerate(zip(match.boards, deals, strict=False), start=1):
        dealt = match.dealt(board)
        if (deal.hands, deal.talon, deal.rules) != (dealt.hands, dealt.talon, dealt.rules):
            raise InputError("Deal {n} is not that of this match.", n=n)
        for act in deal.acts:
            if act not in (acts := _in_order(dealt)):
                raise InputError("Deal {n} is not that of this match.", n=n)
            number, base, dealt = (
                number + base * acts.index(act),
                base * len(acts),
                dealt.after(act),
            )
        if dealt.turn:
            raise InputError("Deal {n} has not been played to its end.", n=n)
    return number


def _in_order(deal: State) -> list[Act]:
    return sorted(deal.legal_acts(), key=moves_of)


def _check(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECK_BYTES, "big")


def _decoded(code: str) -> bytes:
    """As much of it as can be read."""
    sound = _BASE32.match(code)
    digits = sound[0] if sound else ""
    return b32decode(digits + "A" * (-len(digits) % 8))[: len(digits) * 5 // 8]


def _ticket(version: int, code: bytes) -> Ticket:
    if version > VERSION:
        raise InputError("The text comes from a newer cardprob. Check it there.")
    body, check = code[:-_CHECK_BYTES], code[-_CHECK_BYTES:]
    if check == _check(body):
        with suppress(ValueError):
            *facts, acts = body.split(b"\n", 7)
            name, number, deals, house, strength, engine, finished = map(bytes.decode, facts)
            match = Match(int(number), int(deals), read_house(house), Strength(strength))
            if int(finished) in range(match.deals + 1) and re.fullmatch("[0-9a-f]+", engine):
                played = int.from_bytes(acts, "big")
                return Ticket(plain_name(name), match, engine, int(finished), played)
    raise _damaged()


def _name_in(body: bytes) -> str:
    with suppress(ValueError):
        return plain_name(body[: body.index(b"\n")].decode())
    return ""


def _damaged() -> InputError:
    return InputError("The text is damaged or cut short. Copy it again, with both braces.")
