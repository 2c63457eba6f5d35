"""Questions as players ask them. Each is read as meant, or refused with its cause."""

from itertools import product
from math import comb, prod

import pytest

from cardprob.bridge import Known, Seat, read_condition, read_hand
from cardprob.core.errors import InputError
from cardprob.wording.bridge.conditions import ConditionWords

SOUTH = {Seat.SOUTH: read_hand("KJ97.K432.Q83.76")}
FIVE_SPADES = {Seat.SOUTH: read_hand("KJ975.K4.Q83.762")}
DUMMY = FIVE_SPADES | {Seat.NORTH: read_hand("A32.A32.K42.AK43")}

# What North holds, said plainly, and the ways to ask for it opposite 4=4=3=2.
OF_PARTNER = {
    "♠ 4+ or ♥ 4+ or ♦ 5+ or ♣ 6+": (
        "do we have a fit?; what is the chance of a fit; Have we got an 8-card fit?; "
        "will we find a fit in any suit?; is there a fit at all; "
        "how likely is it that we have a fit; есть ли у нас фит?; какова вероятность фита"
    ),
    "♠ = 4 or ♥ = 4": "a 5-3 or 4-4 major fit; фит 5-3 или 4-4 в мажоре; мажорный фит 4-4 или 5-3",
    "♠ 4+ or ♥ 4+": (
        "is there a major fit; a 4-4 major fit or better; каковы шансы на фит в одном из мажоров"
    ),
    "♠ 4+ and ♥ 4+": (
        "a fit in both majors; fits in spades and hearts; a double fit in the majors; "
        "partner has both majors; фит в обоих мажорах; фит в пиках и червах; у партнёра оба мажора"
    ),
    "♥ 4+ and ♠ <= 3": (
        "a heart fit but no spade fit; a fit in hearts but not in spades; "
        "фит в червах, но нет фита в пиках; фит в червах, но не в пиках; "
        "a heart fit and partner doesn't have 4 spades; a heart fit and partner denies 4 spades"
    ),
    "♥ 3+": (
        "partner has 3-card heart support; does partner have support for hearts?; "
        "у партнёра трёхкартная поддержка в червах; поддержка 3+ в червах"
    ),
    "♥ 5+": "a heart fit and partner has 5-card support; how often does partner have 5+ hearts",
    "♠ <= 3": "у партнёра нет 4 пик; no 4-card spade support; partner hasn't got four spades",
    "♣AK or ♣AQ or ♣KQ": (
        "2 of the top 3 clubs; partner has two of the top three honours in clubs; 2 of ♣AKQ; "
        "2 of the top 3 club honors; 2 из 3 старших онёров в трефах; два из трёх старших в трефе"
    ),
    "♣ = 6 and (♣AK or ♣AQ or ♣KQ)": "6 clubs with 2 of the top 3; 6 треф и 2 из 3 старших онёров",
    "♣A or (♣K and ♣ 2+) or (♣Q and ♣ 3+) or (♣J and ♣ 4+)": (
        "partner has a club stopper; есть ли у партнёра задержка в трефах"
    ),
    "a club stopper and a diamond stopper": (
        "partner has a stopper in clubs and diamonds; stoppers in both minors; "
        "у партнёра задержки в трефах и бубнах"
    ),
    "a club stopper and 5+ diamonds": "a stopper in clubs and diamonds 5+",
    "♠ <= 3 and ♥ <= 3": "a fit in neither major",
    "♥ 4+": "у партнёра четвёрка червей; четверка в червах; червовая четвёрка",
    "♠Qxx": "pard has Qxx in spades; Qxx of spades; у партнёра Дхх в пиках",
    "12+ points": "will partner have an opening hand?; opening values; у партнёра сила открытия",
    "♣A or ♣K": "an ace or king of clubs; у партнёра туз или король треф",
    "1+ aces or ♠Q": "an ace or the queen of spades",
    "0 aces and ♠Q": "нет тузов и дама пик",
    "♠ 4+ or ♣ 3+": "a fit in spades or club support",
    "♠ 3-5": "a 4-3, 4-4 or 5-4 spade fit",
    "♠AQ": "partner has the ace and queen of spades; AQ of spades; у партнёра туз и дама пик",
    "♠A": "the spade ace; the ace of spades is with partner; пиковый туз у партнёра?",
    "♠Q and ♠ = 3": "третья дама пик",
    "♦ <= 1": "partner is short in diamonds; a singleton or void in diamonds; краткость в бубнах",
    "5=4=x=x or 4=5=x=x": "partner is 5-4 in the majors; у партнёра 5-4 в мажорах",
    "16+ points": "we have 25+ points between us; у нас на линии 25+ очков; на линии 25+ очков",
    "♠ 4+ and 16+ points": "a spade fit and 25+ points; фит в пиках и 25+ очков",
    "♠ 4+ and 10+ points": "a spade fit and 10+ points; 4+S and a minimum of 10 PC",
    "12 points": "partner has a 12-count; min 12 hcp and max 12 hcp",
    "♥A or ♥K or ♥Q": "a top honour in hearts; a top heart honour; старший онёр в червах",
    "(♦AK or ♦AQ or ♦KQ) and ♦ = 6": "6 diamonds headed by two top honours; "
    "6 бубен и два старших онёра из трёх",
    "(♠ 5+ and ♠AQ) or (♥ 5+ and ♥AQ)": "at least one 5-card major with 2 of AQ",
    "2 of ♠AKQ or 2 of ♥AKQ or 2 of ♦AKQ or 2 of ♣AKQ": "2 of the top 3 in any suit; "
    "partner has a suit with 2 of the top 3",
    "♠ 3+": "can partner support spades?; партнёр поддержит пики",
    "15-17 balanced": "N 15-17 bal; сбалансированная рука 15-17; ровная рука 15-17",
    "4 aces": "we have all four aces; у нас все тузы",
    "not balanced": "partner isn't balanced; is partner unbalanced?",
}
OF_THE_DEFENDERS = {
    "west 2-3 spades": "do spades break 3-2?; are spades 3-2?; a 3-2 break in spades; "
    "пики лягут 3-2; лежат ли пики 3-2?",
    "west 1-4 spades": "spades split 3-2 or 4-1; spades break 4-1 or better; "
    "neither opponent has 5 spades; both opponents have 1+ spades",
    "not west 2-3 spades": "spades don't break 3-2; пики не лежат 3-2",
    "west ♠Q": "is the ♠Q with West?; дама пик у Запада; пиковая дама у Запада",
    "west void or east void": "either opponent has a void; у кого-то из оппонентов ренонс; "
    "someone has a void; у кого-нибудь есть ренонс",
    "not (west void or east void)": "nobody has a void; ни у кого нет ренонса",
    "west 6-7 points": "everyone has 6+ points; у всех 6+ очков",
}


def cases(hands, ways):
    return [(hands, text, plainly) for plainly in ways for text in ways[plainly].split("; ")]


@pytest.mark.parametrize(
    ("hands", "text", "plainly"), cases(SOUTH, OF_PARTNER) + cases(DUMMY, OF_THE_DEFENDERS)
)
def test_a_question_means_what_the_player_means(hands, text, plainly):
    share = Known(hands).chance(read_condition(text))
    assert 0 < share.count < share.total
    assert share == Known(hands).chance(read_condition(plainly))


def test_support_is_for_the_longest_suit_in_sight_or_the_one_named():
    def north_has(unseen, *lengths):
        return sum(comb(unseen, n) * comb(39 - unseen, 13 - n) for n in lengths)

    for given, text, count in [
        (None, "partner has 3-card support", north_has(8, *range(3, 9))),
        (None, "partner has exactly 3-card support", north_has(8, 3)),
        (None, "partner has 2 of the top 3 in my suit", comb(37, 11)),
        (None, "у партнёра нет поддержки", north_has(8, 0, 1, 2)),
        ("partner has 5 diamonds", "I have 3-card support", north_has(10, 5)),
        ("partner has 5 hearts", "I have 3-card support", 0),
        ("partner has 4-card support", "a nine-card spade fit", north_has(8, *range(4, 9))),
    ]:
        known = Known(FIVE_SPADES, given and read_condition(given))
        assert known.chance(read_condition(text)).count == count, text


def test_with_no_suit_to_go_by_the_longest_is_taken_and_the_answer_says_so():
    def low(length):
        """The holdings with at most one of the top three."""
        return comb(10, length) + 3 * comb(10, length - 1)

    shapes = [shape for shape in product(range(14), repeat=4) if sum(shape) == 13]
    without = sum(prod(low(n) if n == max(s) else comb(13, n) for n in s) for s in shapes)
    known, event = Known(), read_condition("2 of the top 3")
    assert known.chance(event).count == comb(52, 13) - without
    words = ConditionWords("en")
    assert "longest suit of that hand is taken (North)" in words.assumptions(known, event)[0]
    assert "(South)" in words.assumptions(known, read_condition("3-card support"))[0]
    assert words.assumptions(known, read_condition("longest suit ♠ with 2 of the top 3")) == []


def test_one_suit_is_longer_than_another_as_often_as_it_is_shorter():
    longer, shorter = ("more spades than hearts", "червей больше, чем пик")
    equal = sum(comb(13, n) ** 2 * comb(26, 13 - 2 * n) for n in range(7))
    counts = [Known().chance(read_condition(text)).count for text in (longer, shorter)]
    assert counts == [(comb(52, 13) - equal) // 2] * 2


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_reading_of_a_question_reads_back(language):
    texts = [text for _, text, _ in cases(None, OF_PARTNER | OF_THE_DEFENDERS)]
    for text in [
        *texts,
        "more spades than clubs",
        "longest suit is spades",
        "a yarborough",
        "7+ honours",
        "2 tens",
    ]:
        said = ConditionWords(language).condition(condition := read_condition(text))
        assert read_condition(said) == condition, said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("partner has 3-card support", "which suit “3-card support” is about"),
        ("we have 2 of the top 3", "which suit"),
        ("5 spades and 5 hearts with 2 of the top 3", "which suit"),
        ("4 of the top 3 spades", "not understood"),
        ("singleton support", "one statement or two"),
        ("the spade fit is 4-4", "one statement or two"),
        ("a 5-3 major fit or 4-4", "a fit or one hand's shape"),
        ("4-4 and 5-3 fits", "a fit or one hand's shape"),
        ("no fit in both majors", "each of the two, or only both"),
        ("a fit in the majors", "not understood"),
        ("no spade fit or heart fit", "whether “heart fit” is denied"),
        ("partner doesn't have 4 spades or 4 hearts", "whether “4 hearts” is denied"),
        ("у партнёра нет 4 пик и 4 червей", "whether “4 червей” is denied"),
        ("a spade fit or a heart fit but no club fit", "grouped two ways"),
        ("♠A and ♠Q with West", "Put “West” before"),
        ("either opponent has 5 spades and 4 hearts", "only one plain statement"),
        ("they have a spade void", "one hand only"),
        ("they have a void in spades", "one hand only"),
        ("we have a 5 card major", "one hand only"),
        ("chance of a fit if partner opened 1NT", "known, not asked"),
        ("partner has 4 trumps", "In place of “trumps”"),
        ("partner has 2 keycards", "“2 keycards” is not understood"),
        ("no stopper in clubs and diamonds", "each of the two, or only both"),
        ("козыри лежат 3-2", "name the suit"),
        ("don't we have a fit?", "not understood"),
    ],
)
def test_a_question_that_can_be_heard_two_ways_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        Known(SOUTH).chance(read_condition(text))
