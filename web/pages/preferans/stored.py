"""What the browser keeps of a player's evenings, games and matches. Each is a text in `Memory`."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from secrets import token_hex
from time import time

from cardprob.core.errors import InputError
from cardprob.preferans import (
    Match,
    Seat,
    Sheet,
    State,
    read_records,
    read_sheet,
    write_record,
    write_sheet,
)
from cardprob.preferans.notation import write_house
from web.memory import Memory

MOST_GAMES = 60

_EVENING, _GAMES = "evening.", "games"

_read_record = lru_cache(maxsize=4 * MOST_GAMES)(lambda text: read_records(text)[0])
_sheets: dict[str, Sheet] = {}  # By their texts, since every redraw asks.


def new_key() -> str:
    """For an evening. A later key sorts after an earlier one."""
    return f"{int(time()):x}{token_hex(2)}"


def evening_keys(memory: Memory) -> list[str]:
    """The latest first."""
    names = (name for name in memory.files if name.startswith(_EVENING))
    return sorted((name.removeprefix(_EVENING) for name in names), reverse=True)


def evening_text(memory: Memory, key: str) -> str:
    return memory.files.get(_EVENING + key, "")


def sheet_of(text: str) -> Sheet:
    if text not in _sheets:
        _remember(text, read_sheet(text))
    return _sheets[text]


def heading_of(text: str) -> Sheet:
    """The evening without its deals, which take long to read."""
    return sheet_of(text.partition("\n---")[0])


def keep_evening(memory: Memory, key: str, sheet: Sheet) -> None:
    memory.files[_EVENING + key] = text = write_sheet(sheet)
    _remember(text, sheet)


def forget_evening(memory: Memory, key: str) -> None:
    memory.files.pop(_EVENING + key, None)


def write_down(memory: Memory, key: str, deal: State, index: int | None) -> None:
    """Puts a deal on a sheet, in place of the one at `index` or of itself, or else at the end."""
    if not (text := evening_text(memory, key)):
        raise InputError("This device does not have the score sheet that the deal belongs to.")
    sheet = sheet_of(text)
    same = (
        n for n, old in enumerate(sheet.deals) if isinstance(old, State) and _is_same(old, deal)
    )
    index = next(same, index if index is not None and index < len(sheet.deals) else None)
    keep_evening(memory, key, sheet.added(deal) if index is None else sheet.replaced(index, deal))


def has_games(memory: Memory) -> bool:
    return _GAMES in memory.files


def games(memory: Memory, name: str) -> list[State]:
    """His finished games against the engine, in which only his own seat has a name."""
    named = []
    for seat, deal in _deals(memory, _GAMES):
        names = tuple(name if each == seat else "" for each in range(1, deal.rules.players + 1))
        named.append(replace(deal, names=names))
    return named


def keep_game(memory: Memory, deal: State, seat: Seat) -> None:
    """Only the first game with these cards counts."""
    kept = _deals(memory, _GAMES)
    if not any(_is_same(old, deal) for _, old in kept):
        _keep_deals(memory, _GAMES, [*kept, (seat, deal)][-MOST_GAMES:])


def match_deals(memory: Memory, match: Match) -> list[State]:
    """Those that he has finished, from the first on."""
    return [deal for _, deal in _deals(memory, _match_name(match))]


def keep_match_deal(memory: Memory, match: Match, deal: State) -> None:
    """Only the deal that is due counts, and so none can be played again."""
    kept = _deals(memory, _match_name(match))
    for board in match.boards[len(kept) :][:1]:
        if _is_same(match.dealt(board), deal):
            _keep_deals(memory, _match_name(match), [*kept, (board.seat, deal)])


def _remember(text: str, sheet: Sheet) -> None:
    if len(_sheets) > MOST_GAMES:
        _sheets.clear()
    _sheets[text] = sheet


def _is_same(one: State, other: State) -> bool:
    """Some hand is known in both, and is the same."""
    return any(hand and hand == same for hand, same in zip(one.hands, other.hands, strict=True))


def _match_name(match: Match) -> str:
    return f"match.{match.number}, {match.deals}, {match.strength}, {write_house(match.rules)}"


def _deals(memory: Memory, name: str) -> list[tuple[int, State]]:
    with suppress(ValueError, TypeError, LookupError, RecursionError, InputError):
        return [(int(seat), _read_record(text)) for seat, text in json.loads(memory.files[name])]
    return []


def _keep_deals(memory: Memory, name: str, deals: Sequence[tuple[int, State]]) -> None:
    memory.files[name] = json.dumps([(int(seat), write_record(deal)) for seat, deal in deals])
