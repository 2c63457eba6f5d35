"""Everything that reads a text, each with sound texts, and a way to damage them."""

from cardprob import bridge, poker, preferans, tennis
from cardprob.core.numbers import read_chance, read_number
from cardprob.poker.kinds import read_action
from cardprob.poker.range_notation import read_player
from cardprob.poker.solver.notation import read_fixes, read_lines, read_sizes
from cardprob.preferans.notation import read_seat, read_so_far
from cardprob.preferans.notation.whists import read_whists
from cardprob.wording.bridge.conditions import ConditionWords
from cardprob.wording.preferans.events import plain_text
from tests.bridge.test_notation import LIN, PBN
from tests.preferans.notation.test_records import EVENING
from tests.preferans.notation.test_sheets import IN_RUSSIAN, JPREF, VERSION_1
from tests.tennis.test_ratings import CLEAN, EXPORTED

NOISE = [*"0123456789 ,;:.-+=@%()/|\"'\n\0xAKTts♠♥ТКİſ²٣", "10", "99999999999", " or ", " no "]
NOISE += [*"<>&![]{}\\—\u00a0\u200b\t", "nan", "inf", "1e999", "-0", "((((", " и ", " не ", "❤️"]


def event(text):
    found = preferans.read_event(text)
    return plain_text(found), preferans.Known(preferans.read_hand("AKQ.AKQ.AKJ.AKQ")).chance(found)


def condition(text):
    return ConditionWords("ru").condition(bridge.read_condition(text))


def score(text):
    found = tennis.read_score(tennis.Format(3, "advantage"), *text.split("/")[:3])
    return tennis.Match(tennis.Serves(0.6, 0.6), tennis.Format(3, "advantage"), found, matches=5)


HANDS = [
    "Т Д 10 7; К В 9; Т 8 (7); К (9)",
    "♠AQ107 ♣KJ9 ♦Axx ♥— + 7ч 9ч",
    "Тп Дп 10п Кт снос 7б 9ч",
    "П:11,3,10,7; Т:4,2,9; Б:11,8; Ч:4",
]
VIEW = """first: ?
second: K8.AJ97.KT8.8
third: ?
talon: Ah ?
declarer: first, 7s
discard: ?
contract: 7s
whists: whist pass closed
play: As 8s Ts
tricks: 6 2 2"""
RESULT = "играет: 2\nзаказ: 6 пик\nвисты: пас вист в светлую\nвзятки: 1-7-2"
_DECLARING = preferans.State(named=(1, preferans.read_contract("6s")))
_SPOT = poker.read_range("AsAh"), poker.read_range("QsQh"), poker.read_hand("Ks9h4d2c")
READERS = {
    "preferans hand": (preferans.read_cards, HANDS),
    "unfinished hand": (read_so_far, [*HANDS, "AKQ.AK"]),
    "holding": (preferans.read_holding, ["Т Д х", "AQ8"]),
    "card": (preferans.read_card, ["♦10", "Тп"]),
    "contract": (preferans.read_contract, ["7 пик", "10nt", "мизер"]),
    "deal record": (preferans.read_records, [EVENING, VIEW, RESULT]),
    "evening": (
        lambda text: preferans.write_sheet(preferans.read_sheet(text)),
        [VERSION_1, IN_RUSSIAN, JPREF],
    ),
    "act": (lambda text: preferans.read_act(text, _DECLARING), ["7s ...97", "8БК 9ч 7ч"]),
    "auction": (preferans.read_auction, ["6 пик, 6♣, пас, здесь, pass"]),
    "whists": (read_whists, ["пас, полвиста, вист"]),
    "seat": (read_seat, ["вторая рука", "III"]),
    "event": (
        event,
        [
            "left has ♥ >= 4 and not (♦Q singleton or doubleton) or ♠ 3-2 or 4:1",
            "ни у кого нет масти >= 6 и по сдаче у правого ровно ♥Вх или ♣В10 в разных руках",
        ],
    ),
    "bridge hand": (bridge.read_hand, ["AQT..K32.987", "♠AQ10 ♦Kxx clubs 987", "As Ks 10d"]),
    "holdings": (lambda text: bridge.read_holdings(text, "xx"), ["A J 10 x"]),
    "condition": (
        condition,
        [
            "partner balanced 15-17 and (we have 8+ spades or not west ♠K)",
            "ace of spades, no singleton or void, has ♥Kxx, 5-4, 12 points or more, a 5 card major",
            "у нас фит в пиках и у Юга синглет ♠К и от 5 до 7 потерь, 5=4=x=x, 5 или 6 треф, Ks",
            "do we have a fit in both majors but I have no 3-card club support and 2 of the top 3?",
            "either opponent has a void or (the ace or king of spades is with west)",
            "x = hcp(north, spades) / 2 condition !(x > 1) && shape(west, any 4333 - 4xxx)",
        ],
    ),
    "vacant places": (bridge.read_vacant, ["East has seven spades, West 2", "11 6"]),
    "line": (bridge.read_line, ["4-4,5:3"]),
    "record": (bridge.read_boards, [PBN, LIN]),
    "player": (
        read_player,
        ["TT+,A5s-A2s,KQo:0.5,AhKh,Ax,44-,AKss", "top 5%,Kx+,22@5,[50]33[/50]", "A♥ K♥ 10s 2c"],
    ),
    "omaha": (poker.read_omaha_range, ["AAxx ds, QQ+:0.5, AsKs**, JT98 rainbow"]),
    "action": (read_action, ["top_pair:80,nothing=0,5"]),
    "sizes": (read_sizes, ["33, 75% all-in"]),
    "added bets": (
        lambda text: poker.turn(*_SPOT, pot=100, stack=200, added=read_lines(text)),
        ["x-b33,5-r120-c-10♥-b20;b70"],
    ),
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
