"""Bet sizes, lines and fixes as text."""

import re
from contextlib import suppress
from math import inf

from cardprob.core.errors import InputError
from cardprob.core.numbers import read_percent
from cardprob.core.text import tidy
from cardprob.poker.notation import read_hand
from cardprob.poker.range_notation import read_range
from cardprob.poker.solver.betting import WAGER, Rules, carried, wager
from cardprob.poker.solver.profile import Fix
from cardprob.poker.solver.tree import BET, CALL, CHECK, FOLD, RAISE, Game, Line

_SMALLEST_BARE = 0.05  # Under this, a number with no sign was likely meant as a fraction.
_ALL_IN = re.compile(r"a|all-?in|олл-?ин", re.IGNORECASE)
_ACTIONS = {
    r"\b(?:checks?|чек)\b": CHECK,
    r"\b(?:calls?|колл?)\b": CALL,
    r"\b(?:folds?|фолд|пас)\b": FOLD,
    r"\b(?:bets?|бет|ставка) *(?=[0-9])": BET,
    r"\b(?:raises?|рейз) +(?:to|до) *(?=[0-9])": RAISE,
    r"\((?:all[ -]?in|олл-?ин)\)": "",
    r"/|\b(?:then|потом|затем)\b": " ",
}


def read_sizes(text: str) -> list[float]:
    """Percentages of the pot.

    >>> read_sizes("33,5; 75% all-in"), read_sizes("50,100")
    ([0.335, 0.75, inf], [0.5, 1.0])
    """
    text = re.sub(r"(?<![.0-9])[0-9]+(?:,[0-9]+)+(?![.0-9])", _with_a_point, tidy(text))
    return [*map(_size, re.findall(r"[^\s,;]+(?:\s*%)?", text.replace("%", "% ")))]


def _with_a_point(figures: re.Match[str]) -> str:
    """A comma between figures parts two sizes, unless they make no sense as two: 33,5 or 66,67."""
    first, *rest = figures[0].split(",")
    sizes = [*map(int, (first, *rest))]
    if len(rest) == 1:
        decimal = len(rest[0]) == 1 or not sizes[0] or abs(sizes[0] - sizes[1]) <= 1
        return figures[0].replace(",", ".") if decimal else figures[0]
    if min(map(len, rest)) == 1 and sorted(sizes) not in (sizes, sizes[::-1]):
        raise InputError(
            "In “{text}” a comma may part two sizes or mark decimals. Part sizes with spaces.",
            text=figures[0][:30],
        )
    return figures[0]


def _size(text: str) -> float:
    if _ALL_IN.fullmatch(text) or text.lower() in ("pot", "пот", "банк"):
        return inf if _ALL_IN.fullmatch(text) else 1
    if (share := read_percent(text)) < _SMALLEST_BARE and not text.endswith("%"):
        raise InputError(
            "Bet sizes are percentages: half of the pot is 50, not “{text}”.", text=text
        )
    return share


def read_line(text: str) -> Line:
    """In letters or in words.

    >>> read_line("X b33,50 c 10♥"), read_line("Check, bet 50, рейз до 150 → fold")
    (('x', 'b33.5', 'c', 'Th'), ('x', 'b50', 'r150', 'f'))
    >>> read_line("checks, then bets 50/calls")
    ('x', 'b50', 'c')
    """
    text = tidy(text)
    for words, letter in _ACTIONS.items():
        text = re.sub(words, letter, text, flags=re.IGNORECASE)
    return tuple(map(_action, re.findall(r"(?:[^\s,>→-]|,(?=[0-9]+(?![0-9a-z♠♥♦♣])))+", text)))


def read_lines(text: str) -> list[Line]:
    return [line for line in map(read_line, tidy(text).split(";")) if line]


def _action(text: str) -> str:
    if match := WAGER.fullmatch(re.sub(r",(?=[0-9]{1,2}$)", ".", text.lower())):
        return wager(match[1], float(match[2]))
    with suppress(InputError):
        if len(cards := read_hand(text)) == 1:
            return str(cards)
    return text.lower() if len(text) == 1 else text


def with_other_sums(text: str, old: Rules, new: Rules) -> str:
    """Lines or fixes, parted by semicolons, as they are once the pot or the stack has changed."""
    items = (item.partition("=") for item in text.split(";"))
    return ";".join(
        "-".join(carried(read_line(line), old, new)) + sign + hands for line, sign, hands in items
    )


def parted_fixes(text: str) -> list[tuple[Line, str]]:
    """Each line, with the hands that take it; with none named, all do."""
    items = (item.partition("=") for item in tidy(text, 5000).split(";") if item.strip())
    return [(read_line(line), hands.strip()) for line, _, hands in items]


def read_fixes(text: str, game: Game) -> tuple[int, list[Fix]]:
    """As in `x-b50-c=QQ+;b50-f`, and whose strategy that fixes. A toy game's hands are ranks."""
    fixes, players = [], set()
    for line, hands in parted_fixes(text):
        game.at(line)
        if not line or (player := game.at(line[:-1]).player) is None:
            raise InputError("“{text}” must end with a player’s action.", text="-".join(line))
        side = game.sides[player]
        if not hands:
            names = list(side.names)
        elif side.cards.shape[1] == 1:
            names = [name for name in side.names if name[0] in re.split(r"[\s,]+", hands.upper())]
        else:
            chosen = read_range(hands)
            names = [name for name in side.names if read_hand(name) in chosen]
        if not names:
            raise InputError("Player {seat} never holds “{text}”.", seat=player + 1, text=hands)
        fixes.append(Fix(line, frozenset(names)))
        players.add(player)
    if len(players) != 1:
        raise InputError("Set the play of exactly one player; the other adapts to it.")
    return players.pop(), fixes
