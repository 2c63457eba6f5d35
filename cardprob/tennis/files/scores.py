"""What a match's score tells: whether it was finished, and its games."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cardprob.tennis.rules import LONG_TIEBREAK, SET, Pair

UNFINISHED = re.compile(r"ret|w[/.]?o|walkover|def|ab[adn]|отказ|снят|неявка", re.IGNORECASE)
# A comment may be free text, so all of it must be such a word.
CUT_SHORT = re.compile(
    r"(r\w?tired|ret|retirement|w[/.]?o|walk ?over|awarded|disq\w*|def|default(ed)?|abandoned"
    r"|cancell?ed|sched\w*|отказ|снят\w*|неявка)\.?",
    re.IGNORECASE,
)
_SET = re.compile(r"\b([0-9]{1,2}) ?[-–:/] ?([0-9]{1,2})\b(?: ?\([^)]*\))?")
_SHORTEST_SET = 4


class Games(NamedTuple):
    """All are 0 if the score is not known."""

    won: int = 0
    lost: int = 0
    tiebreaks: int = 0
    seven_fives: int = 0


def read_games(score: str) -> Games:
    """
    >>> read_games("7-6(5) 5-7 [10-8]")
    Games(won=13, lost=13, tiebreaks=1, seven_fives=1)
    """
    return games_of((int(won), int(lost)) for won, lost in _SET.findall(score))


def games_of(sets: Iterable[Pair]) -> Games:
    """The winner's games are first. A count of sets, or the loser's score, tells nothing."""
    sets = [*sets]
    won = sum(a > b for a, b in sets)
    if 2 * won <= len(sets) or min(map(max, sets)) < _SHORTEST_SET or min(map(min, sets)) < 0:
        return Games()
    if len(sets) > 1 and max(sets[-1]) >= LONG_TIEBREAK:
        sets[-1] = 1, 0  # A tiebreak in place of the set, or a set that was as even as one.
    ends = [sorted(games) for games in sets]
    a, b = map(sum, zip(*sets, strict=True))
    return Games(a, b, ends.count([SET, SET + 1]), ends.count([SET - 1, SET + 1]))
