"""The last deals that were on the table. The browser keeps their links, the latest first."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from cardprob.core.errors import InputError
from cardprob.preferans import Contract, Hand, Match, Rules, Seat, State, Strength
from cardprob.preferans.rules import Bid
from web.links import read_link
from web.memory import Memory
from web.pages.preferans import stored
from web.pages.preferans.table.links import Laid, laid_in, link_of
from web.pages.preferans.table.sitting import Mode, Sitting

MOST_KEPT = 12

_FILE = "table"


def kept_texts(memory: Memory) -> list[str]:
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        return [text for text in json.loads(memory.files[_FILE]) if isinstance(text, str)]
    return []


def keep(memory: Memory, link: str, instead_of: str) -> None:
    """`instead_of` is the same deal as it stood a moment ago, which need not be kept."""
    others = (each for each in kept_texts(memory) if each not in (link, instead_of))
    memory.files[_FILE] = json.dumps([link, *others][:MOST_KEPT])


@lru_cache(maxsize=2 * MOST_KEPT)  # Every redraw lists them.
def kept_sitting(link: str) -> Sitting | None:
    with suppress(InputError):
        return laid_in(read_link(link), Rules()).sitting
    return None


def with_twelve(
    memory: Memory, twelve: Hand, seat: Seat, bid: Contract, rules: Rules, talon: Hand
) -> Sitting:
    """Declarer's moment with these cards: in the deal on the table, if that has come to it.

    Otherwise the calls and the talon are not known, and `talon` is taken for it.
    """
    for sitting in filter(None, map(kept_sitting, kept_texts(memory)[:1])):
        record = sitting.record
        if sitting.seat is seat and record.won == (seat, bid) and record.rules == rules:
            start = sitting.going_to(len(record.auction.calls))
            if start.moment.held(seat) == twelve:
                return start
    hands = tuple(twelve - talon if each is seat else None for each in Seat)
    return Sitting(State(hands, tuple(talon), rules, named=Bid(seat, bid)), Mode.FOLLOW, seat)


def keep_finished(memory: Memory, sitting: Sitting, strength: Strength) -> None:
    """A game that is over counts towards his review, and towards its match."""
    if not sitting.sits_out:
        stored.keep_game(memory, sitting.record, sitting.seat)
    if match := match_of(sitting, strength):
        stored.keep_match_deal(memory, match, sitting.record)


def match_of(sitting: Sitting, strength: Strength) -> Match | None:
    """A deal's number in a match is the match's number, followed by two digits of its own."""
    with suppress(InputError):
        if sitting.number and sitting.match_deals:
            return Match(sitting.number // 100, sitting.match_deals, sitting.record.rules, strength)
    return None


def match_link(memory: Memory, match: Match) -> dict[str, str] | None:
    """The table at the deal of the match that is due, where he left it. None once it is over."""
    for board in match.boards[len(stored.match_deals(memory, match)) :][:1]:
        fresh = Sitting(
            match.dealt(board), Mode.PLAY, board.seat, number=board.number, match_deals=match.deals
        )
        kept = filter(None, map(kept_sitting, kept_texts(memory)))
        begun = (
            each for each in kept if replace(each, record=each.record.until(0), at=None) == fresh
        )
        return link_of(Laid(next(begun, fresh))) | {"strength": match.strength}
    return None
