"""Sound texts, damaged at random, end in a value or in our own error."""

import random

import pytest

from cardprob import bridge, poker, tennis
from cardprob.core.errors import InputError
from cardprob.core.numbers import read_chance, read_number
from cardprob.poker.kinds import read_action
from cardprob.poker.range_notation import read_player
from cardprob.poker.solver.notation import read_fixes, read_sizes
from cardprob.wording.bridge.conditions import ConditionWords
from tests.bridge.test_notation import LIN, PBN
from tests.tennis.test_ratings import CLEAN, EXPORTED

NOISE = [*"0123456789 ,;:.-+=@%()/|\"'\n\0xAKTts♠♥ТКİſ²٣", "10", "99999999999", " or ", " no "]


def condition(text):
    return ConditionWords("ru").condition(bridge.read_condition(text))


def score(text):
    found = tennis.read_score(tennis.Format(3, "advantage"), *text.split("/")[:3])
    return tennis.Match(tennis.Serves(0.6, 0.6), tennis.Format(3, "advantage"), found, matches=5)


READERS = {
    "bridge hand": (bridge.read_hand, ["AQT..K32.987", "♠AQ10 ♦Kxx clubs 987", "As Ks 10d"]),
    "holdings": (lambda text: bridge.read_holdings(text, "xx"), ["A J 10 x"]),
    "condition": (
        condition,
        [
            "partner balanced 15-17 and (we have 8+ spades or not west ♠K)",
            "ace of spades, no singleton or void, has ♥Kxx, 5-4, 12 points or more, a 5 card major",
            "у нас фит в пиках и у Юга синглет ♠К и от 5 до 7 потерь, 5=4=x=x, 5 или 6 треф, Ks",
        ],
    ),
    "vacant places": (bridge.read_vacant, ["East has seven spades, West 2", "11 6"]),
    "line": (bridge.read_line, ["4-4,5:3"]),
    "record": (bridge.read_boards, [PBN, LIN]),
    "player": (read_player, ["TT+,A5s-A2s,KQo:0.5,AhKh,Ax,44-,AKss", "A♥ K♥ 10s 2c"]),
    "action": (read_action, ["top_pair:80,nothing=0,5"]),
    "sizes": (read_sizes, ["33, 75% all-in"]),
    "fixes": (lambda text: read_fixes(text, poker.kuhn()), ["x-b1-c=Q,K;b1"]),
    "number": (lambda text: (read_number(text), read_chance(text)), ["12,5", "65", "6.5e-1"]),
    "score": (lambda text: score(text).exact(), ["6-4 6-7(5)/3-3/AD-40", "1-1/6-6/15-0"]),
    "bets": (tennis.read_offers, ["A -2.5 @ 1.9; over 22; Ф2 (+3,5)"]),
    "results": (lambda text: tennis.rate(text).result(), [CLEAN]),
    "ratings": (tennis.read_ratings, [EXPORTED]),
    "fixtures": (
        lambda text: tennis.price_fixtures(text).result(),
        ["player_a,player_b,point_a,point_b,bet,odds,model\nX,Y,65,62,A -3,1.75,66\n"],
    ),
}


def damaged(rng, text):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        text = (
            text[:at] + "".join(rng.sample(NOISE, rng.randrange(3))) + text[at + rng.randrange(4) :]
        )
    return text


@pytest.mark.parametrize("name", READERS)
def test_no_damage_gives_a_traceback(name):
    (read, texts), rng, refused = READERS[name], random.Random(0), 0
    for text in texts:
        read(text)
    for _ in range(200):
        try:
            read(damaged(rng, rng.choice(texts)))
        except InputError as error:
            refused += bool(str(error))
    assert 0 < refused < 200
