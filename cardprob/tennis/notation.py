"""Reads scores and bets."""

import re
from collections.abc import Iterable

from cardprob.core.errors import InputError
from cardprob.core.numbers import read_number
from cardprob.core.text import tidy
from cardprob.tennis.prices import SIDES, Bet, Offer
from cardprob.tennis.rules import GAME, A, B, Format, Pair, Score, played_to

SERVERS = {"A": A, "B": B, "toss": None}
USUAL_BETS = "A -2.5; A -3.5; A -4.5; A -5.5"

_LOGIT_SCALES = 10  # Up to this, ratings are small numbers.
_CALLS = {"0": 0, "00": 0, "love": 0, "15": 1, "30": 2, "40": 3}
_CALLS |= dict.fromkeys(("a", "ad", "adv", "а", "б", "больше"), 4)
_FINISHED_SETS = {(7, 6), (7, 5), *((6, fewer) for fewer in range(5))}
_PAIR = r"(\w{1,6})\s*[-:/]\s*(\w{1,6})"
_SIDES = ("a|а|п1|ф1", "b|б|в|п2|ф2", "over|o|больше|тб", "under|u|меньше|тм|м")
_NUMBER = r"[0-9]+(?:[.,][0-9]+)?"
_SIDE = "|".join(f"({spelt})" for spelt in _SIDES)
_OFFER = re.compile(rf"(?:{_SIDE})?\s*\(?([+-]?{_NUMBER})?\)?\s*(?:(?:@|at|за)\s*({_NUMBER}))?")


def read_score(
    rules: Format, sets: str = "", games: str = "", points: str = "", server: str = "A"
) -> Score:
    """A's figures come first. The sets are a count, or the games of each, as in 6-4 3-6."""
    finished = _pairs(re.sub(r"\([^)]*\)", "", sets))
    if len(finished) == 1 and max(finished[0]) <= 3:
        won, earlier = finished[0], (0, 0)
    else:
        for a, b in finished:
            if (max(a, b), min(a, b)) not in _FINISHED_SETS:
                raise InputError(
                    "{a}-{b} is not the score of a finished set. The set in play goes in games.",
                    a=a,
                    b=b,
                )
        won = sum(a > b for a, b in finished), sum(b > a for a, b in finished)
        earlier = sum(a for a, _ in finished), sum(b for _, b in finished)
    now = _one(_pairs(games), games)
    Score(won, now, (0, 0), None, earlier).check(rules)  # First: the games tell what points are.
    calls = _CALLS if played_to(now, rules.ending(won)) == GAME else None
    if not calls and re.search(r"[^\W\d]", re.sub("all|deuce|ровно", "", points.lower())):
        raise InputError("This game is a tiebreak. Write its points as 5-4.")
    if (
        key := {"а": "A", "б": "B"}.get(
            server.lower(), server if server == "toss" else server.upper()
        )
    ) not in SERVERS:
        raise InputError("“{text}” is not one of: {list}.", text=server, list=", ".join(SERVERS))
    score = Score(won, now, _one(_pairs(points, calls), points), SERVERS[key], earlier)
    score.check(rules)
    if calls and min(score.points) > 3:
        raise _no_score(points)
    return score


def read_offers(text: str) -> list[Offer]:
    """Bets apart by semicolons or lines, each with decimal odds after an @ if they are on offer.

    >>> [(str(bet), odds) for bet, odds in read_offers("-3,5 @ 2,1; over 22; B")]
    [('A -3.5', 2.1), ('over 22', None), ('B', None)]
    """
    return [
        _offer(item.strip()) for item in re.split(r"[;\n]|,\s", tidy(text, 2000)) if item.strip()
    ]


def check_thousands(ratings: Iterable[str], scale: float) -> None:
    """On any usual scale a rating of 1.560 is likely to mean 1560. In logits it is a decimal."""
    for text in ratings:
        if scale > _LOGIT_SCALES and re.fullmatch("[1-9][.,][0-9]{3}", text.strip()):
            raise InputError(
                "In “{text}” the sign may mark thousands or decimals. Write a rating as 1560.",
                text=text.strip(),
            )


def _offer(text: str) -> Offer:
    said = re.sub(r"^(тотал|фора|total) ", "", re.sub(r"-\s*", "-", text.lower()))
    said = re.sub(r"^(ф[12]\s*\()(?=[0-9])", r"\1+", said)  # Bookmakers leave out the plus.
    match = _OFFER.fullmatch(said)
    *sides, line, odds = match.groups() if match else [None] * (len(SIDES) + 2)
    side = next((name for name, said in zip(SIDES, sides, strict=True) if said), None)
    points = read_number(line.replace(",", ".")) if line else None
    # A handicap needs its sign, or "A 1.9" could be odds; and a total has none.
    signed = line is not None and (line[0] in "+-" or not points)
    if (
        not (line and not signed if side in SIDES[2:] else signed or (side and not line))
        or (points or 0) * 2 % 1
    ):
        raise InputError(
            "“{text}” is not a bet. Write as in A, B +3.5, over 22 or A -2.5 @ 1.9, with whole "
            "or half games and decimal odds.",
            text=text[:30],
        )
    return Offer(Bet(side or "A", points), read_number(odds.replace(",", ".")) if odds else None)


def _pairs(text: str, calls: dict[str, int] | None = None) -> list[Pair]:
    said = re.sub("deuce|ровно", "40-40", tidy(text).lower())
    said = re.sub(r"(\w+)[- ]all\b", r"\1-\1", said)
    if re.sub(_PAIR, "", said).strip(" ,;"):
        raise _no_score(text)
    try:
        return [
            (calls[a], calls[b]) if calls else (int(a), int(b)) for a, b in re.findall(_PAIR, said)
        ]
    except (KeyError, ValueError) as error:
        raise _no_score(text) from error


def _one(pairs: list[Pair], text: str) -> Pair:
    if len(pairs) > 1:
        raise _no_score(text)
    return pairs[0] if pairs else (0, 0)


def _no_score(text: str) -> InputError:
    return InputError(
        "“{text}” is not a score. Write games as 4-3, points as 30-15 or AD-40, and a "
        "tiebreak's as 5-4.",
        text=text[:30],
    )
