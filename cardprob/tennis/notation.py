"""Reads scores and bets."""

import re
from collections.abc import Iterable, Sequence

from cardprob.core.arguments import checked
from cardprob.core.errors import InputError
from cardprob.core.numbers import read_number, read_odds
from cardprob.core.text import tidy
from cardprob.tennis.bets import Bet, Offer
from cardprob.tennis.chance import Chance
from cardprob.tennis.names import Roster
from cardprob.tennis.rules import GAME, A, B, Format, Pair, Score, played_to

SERVERS = {"A": A, "B": B, "toss": None}
USUAL_BETS = "A -2.5; A -3.5; A -4.5; A -5.5"

_LOGIT_SCALES = 10  # Up to this, ratings are small numbers.
_CALLS = {"0": 0, "00": 0, "love": 0, "15": 1, "30": 2, "40": 3}
_CALLS |= dict.fromkeys(("a", "ad", "adv", "а", "б", "больше"), 4)
_FINISHED_SETS = {(7, 6), (7, 5), *((6, fewer) for fewer in range(5))}
_PAIR = r"(\w{1,6})\s*[-:/]\s*(\w{1,6})"
_TIEBREAK_POINTS = re.compile(r"(7\s*[-:/]\s*6|6\s*[-:/]\s*7)\s*\(\s*\d+\s*(?:[-:/]\s*\d+\s*)?\)")

_SIDES = {
    **dict.fromkeys(("a", "а", "п1", "ф1"), "A"),
    **dict.fromkeys(("b", "б", "в", "п2", "ф2"), "B"),
    **dict.fromkeys(("over", "o", "больше", "бол", "тб"), "over"),
    **dict.fromkeys(("under", "u", "меньше", "мен", "тм", "м", "tm", "m"), "under"),
}
_SIDE, _NUMBER = "|".join(_SIDES), r"[0-9]+(?:[.,][0-9]+)?"
_OFFER = re.compile(
    rf"(?:(?P<total>тотал|total)|(?P<handicap>фора|handicap))?\s*(?P<side>{_SIDE})?\s*"
    rf"\(?\s*(?P<line>[+-]?{_NUMBER})?\s*\)?\s*(?P<side_after>{_SIDE})?"
)
# American odds need no @, since no handicap has three digits.
_LAST_ODDS = re.compile(
    r"(?:(?:@|(?<![^\W\d]{2})(?:at|odds|за|по|(?:кф|кэф|коэф)\.?)) ?"
    r"([+-]?[0-9][0-9.,]*(?: ?/ ?[0-9]+)?|ev(?:s|ens?)?)"
    r"|\(?([+-][0-9]{3,}) ?\)?)$"
)
_BARE_ODDS = re.compile(r"(.+?)(?: - |:? | ?(\())([0-9]{1,2}[.,][0-9]{1,3})(?(2)\))")
_BY_NAME = re.compile(
    r"(?:победа |фора |handicap )?(?P<name>.+?)"
    r"(?: to win| wins?| ml| победит| фора| handicap)?"
    rf"(?: ?\(? ?(?P<line>[+-]{_NUMBER}|(?<=\()0) ?\)?)?"
)
_ROUNDING = 0.005 + 1e-9  # Decimal odds are usually given to two places.
_FEWEST_GAMES = 12
_IN_GAMES = re.compile(r" (?:games?|по геймам|гейм(?:а|ов)?)\b")
_IN_SETS = re.compile(r"[0-9)] ?(?:sets?|по сетам|сет(?:а|ов)?)\b|\b[0-3][-:][0-3]$")


@checked
def read_score(
    rules: Format, sets: str = "", games: str = "", points: str = "", server: str = "A"
) -> Score:
    """A's figures come first. The sets are a count, or the games of each, as in 6-4 3-6."""
    finished = _pairs(_TIEBREAK_POINTS.sub(r"\1 ", tidy(sets)))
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
    Score(won, now, (0, 0), None, earlier).check(rules)  # Before the points are read.
    calls = _CALLS if played_to(now, rules.ending(won)) == GAME else None
    if not calls and re.search(r"[^\W\d]", re.sub("all|deuce|ровно", "", points.lower())):
        raise InputError("This game is a tiebreak. Write its points as 5-4.")
    key = server if server == "toss" else server.upper().translate(str.maketrans("АБ", "AB"))
    if key not in SERVERS:
        raise InputError("“{text}” is not one of: {list}.", text=server, list=", ".join(SERVERS))
    score = Score(won, now, _one(_pairs(points, calls), points), SERVERS[key], earlier)
    score.check(rules)
    if calls and min(score.points) > 3:
        raise _no_score(points)
    return score


def read_offers(text: str, players: Sequence[str] = ()) -> list[Offer]:
    """Bets separated by semicolons or lines. Any odds follow an @, and come back as decimal.

    Given the names of A and B, a bet may have either of them, in full or shortened.

    >>> [(str(bet), odds) for bet, odds in read_offers("-3,5 @ 2,1; over 22; B @ +150")]
    [('A -3.5', 2.1), ('over 22', None), ('B', 2.5)]
    >>> str(read_offers("Borsk +3.5", ["Petra Aldren", "Tilde Borsk"])[0].bet)
    'B +3.5'
    """
    return [
        _offer(item.strip(), players)
        for item in re.split(r"[;\n]|,\s", tidy(text, 2000))
        if item.strip()
    ]


def odds_agree(one: Chance, other: Chance) -> Chance:
    """Whether two decimal odds are the same, but for rounding. They may be arrays."""
    return abs(one - other) <= _ROUNDING


def agreed_odds(quotes: Sequence[float]) -> float | None:
    """The decimal odds of a bet that may have been given them more than once, or not at all."""
    if not quotes:
        return None
    if not odds_agree(min(quotes), max(quotes)):
        low, high = f"{min(quotes):.5g}", f"{max(quotes):.5g}"
        raise InputError(
            "The odds are given twice, as {low} and as {high}. Keep one of them.",
            low=low,
            high=high,
        )
    return min(quotes)


def check_thousands(ratings: Iterable[str], scale: float) -> None:
    """On any usual scale a rating of 1.560 is likely to mean 1560. In logits it is a decimal."""
    for text in ratings:
        if scale > _LOGIT_SCALES and re.fullmatch("[1-9][.,][0-9]{3}", text.strip()):
            raise InputError(
                "In “{text}” the sign may mark thousands or decimals. Write a rating as 1560.",
                text=text.strip(),
            )


def _offer(text: str, players: Sequence[str]) -> Offer:
    spaced = " ".join(text.lower().split())
    plain, quotes = _parted(spaced)
    bet = _any_bet(plain, players)
    if not (bet or quotes) and (bare := _BARE_ODDS.fullmatch(spaced)):
        # Odds need no @ after a line, or if they cannot be one: "A 1.5" may lack only its sign.
        plain, quotes = _parted(f"{bare[1]} @ {bare[3]}")
        bet = _any_bet(plain, players)
        if bet and bet.line is None and re.search("[.,][05]$", bare[3]):
            bet = None
    if _is_too_short(bet) if bet else _IN_SETS.search(plain):
        raise InputError(
            "“{text}” looks like a bet on sets, or on one set. Only the winner, and a handicap or "
            "a total in games of the whole match, can be priced.",
            text=text[:30],
        )
    if not bet:
        if len(players) == 2 and all(players):
            raise InputError(
                "“{text}” is not a bet on this match. Write as in {a} @ 1.9, {b} +3.5 or over 22, "
                "with whole or half games.",
                text=text[:30],
                a=players[A],
                b=players[B],
            )
        raise InputError(
            "“{text}” is not a bet. Write as in A, B +3.5, over 22 or A -2.5 @ 1.9, with whole "
            "or half games. Odds may be 2.5, +150 or 3/2.",
            text=text[:30],
        )
    # Decimal odds have no thousands here, so their comma is a point.
    pointed = (quote.replace(",", ".") if quote[0].isdigit() else quote for quote in quotes)
    return Offer(bet, agreed_odds([*map(read_odds, pointed)]))


def _parted(text: str) -> tuple[str, list[str]]:
    """A bet in its plainest spelling, and the odds that follow it."""
    plain, quotes = re.sub(r"([+-]) ", r"\1", text), []
    plain = re.sub(r"^(ф|п)(?:ора|обеда)? ?([12])(?![0-9]|[.,][0-9])", r"\1\2", plain)
    plain = re.sub(r"^(?:player|игрок) (?=[abабв]\b)", "", re.sub(r"^w(?=[12]\b)", "п", plain))
    while last := _LAST_ODDS.search(plain):
        quotes.append(last[1] or last[2])
        plain = plain[: last.start()].rstrip()
    return _IN_GAMES.sub("", plain), quotes


def _any_bet(text: str, players: Sequence[str]) -> Bet | None:
    found = _OFFER.fullmatch(text)
    return (found and _bet(found)) or _named_bet(text, players)


def _is_too_short(bet: Bet) -> bool:
    """Whether it is a total that no whole match could stay under, such as 2.5 or 9.5."""
    return bet.side in ("over", "under") and (bet.line or 0) < _FEWEST_GAMES


def _named_bet(text: str, players: Sequence[str]) -> Bet | None:
    if not (found := _BY_NAME.fullmatch(text)):
        return None
    fitting = Roster(filter(None, players[:2])).fitting(found["name"])
    line = read_number(found["line"].replace(",", ".")) if found["line"] else None
    if len(fitting) != 1 or (line or 0) * 2 % 1 or players.count(fitting[0]) > 1:
        return None
    return Bet("AB"[players.index(fitting[0])], line)


def _bet(found: re.Match[str]) -> Bet | None:
    """None if its parts disagree, or leave a doubt."""
    word, line = found["side"] or found["side_after"] or "", found["line"]
    side, is_handicap = _SIDES.get(word), bool(found["handicap"]) or word.startswith("ф")
    if found["side"] and found["side_after"]:
        return None
    if line is None:
        return Bet(side) if side in ("A", "B") and not (found["total"] or is_handicap) else None
    games, signed = read_number(line.replace(",", ".")), line[0] in "+-"
    if games * 2 % 1:
        return None
    # Б is both player B and «больше». No match is short enough to confuse their lines.
    if word == "б" and not signed and not is_handicap and games >= _FEWEST_GAMES:
        side = "over"
    if side in ("over", "under"):
        return None if signed or is_handicap else Bet(side, games)
    # A handicap needs its sign, or "A 1.5" could be odds. Bookmakers drop a plus in brackets.
    clear = signed or not games or (word.startswith("ф") and "(" in found[0])
    return (
        Bet(side or "A", games) if clear and not (found["total"] or found["side_after"]) else None
    )


def _pairs(text: str, calls: dict[str, int] | None = None) -> list[Pair]:
    plain = re.sub("deuce|ровно", "40-40", tidy(text).lower())
    plain = re.sub(r"(\w+)[- ]all\b", r"\1-\1", plain)
    if re.sub(_PAIR, "", plain).strip(" ,;"):
        raise _no_score(text)
    try:
        return [
            (calls[a], calls[b]) if calls else (int(a), int(b)) for a, b in re.findall(_PAIR, plain)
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
