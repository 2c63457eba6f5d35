"""What forums, chats and phones do to a text must not change what it means."""

import random

import pytest

from cardprob import InputError, bridge, poker, preferans, tennis
from cardprob.bridge.pack import PACK as BRIDGE_PACK
from cardprob.preferans.rules.pack import PACK as PREFERANS_PACK
from cardprob.wording.language import Language

HARMLESS = {
    " ": [" ", "\u00a0", "\u202f", "\u2009", " \u200e"],
    "\n": ["\n", "\r\n", " \n", "\r"],
    "-": "-‐‑‒–—―−",
    "♠": ["♠", "♤", "♠\ufe0f"],
    "♣": ["♣", "♧", "♣\ufe0f"],
    "♦": ["♦", "♢", "♦\ufe0f"],
    "♥": ["♥", "♡", "♥\ufe0f", "❤\ufe0f"],
}
LOOK_ALIKES = {letter: pair for pair in ("AА", "KК", "TТ", "BВ") for letter in pair}


def pasted(rng, text, changes=HARMLESS):
    text = "".join(rng.choice(changes.get(sign, sign)) for sign in text)
    text = rng.choice([text, text.lower()])
    return rng.choice(["{}", "«{}»", "\ufeff{}\n", " {}\u200b"]).format(text)


def by_suits(rng, hand):
    words = Language(rng.choice(["ru", "en"]))
    gap, mark = rng.choice(["", " "]), rng.choice(["{0}{1}", "{0} {1}", "{0}: {1}", "{1}"])
    holdings = (gap.join(map(words.rank, hand.holding(suit))) or "-" for suit in hand.ORDER)
    signs = (suit.symbol for suit in hand.ORDER)
    return rng.choice(["; ", "\n"]).join(map(mark.format, signs, holdings))


def by_cards(rng, hand):
    rank, mark = Language("en").rank, rng.choice(["{0}{1}", "{1}{0}"])
    cards = (mark.format(rank(card.rank), card.suit.symbol) for card in hand)
    return rng.choice([" ", "\n", ", "]).join(cards)


GAMES = pytest.mark.parametrize(
    ("game", "pack", "size", "write"),
    [
        (preferans, PREFERANS_PACK, 12, by_suits),
        (preferans, PREFERANS_PACK, 12, by_cards),
        (bridge, BRIDGE_PACK, 13, by_suits),
        (bridge, BRIDGE_PACK, 13, by_cards),
        (poker, BRIDGE_PACK, 5, by_cards),
    ],
)


@GAMES
def test_a_pasted_hand_is_the_same_hand(game, pack, size, write):
    rng = random.Random(1)
    for _ in range(200):
        hand = game.Hand(rng.sample(pack, size))
        assert game.read_hand(text := pasted(rng, write(rng, hand))) == hand, text


@GAMES
def test_mixed_alphabets_may_be_refused_but_are_never_misread(game, pack, size, write):
    rng, read = random.Random(2), 0
    for _ in range(200):
        hand = game.Hand(rng.sample(pack, size))
        try:
            found = game.read_hand(text := pasted(rng, write(rng, hand), HARMLESS | LOOK_ALIKES))
        except InputError:
            continue
        assert found == hand, text
        read += 1
    assert read > 100, "only a T that could be either letter is to be refused"


@pytest.mark.parametrize(
    ("game", "text", "hand"),
    [
        (preferans, "♠ТД107 ♣нет ♦Т987 ♥КД", "AQT7..A987.KQ"),
        (preferans, "ТД107; ренонс; Т987; КД", "AQT7..A987.KQ"),
        (preferans, "ТД107 КВ9 Т8 К, в прикупе 7б 9ч", "AQT7.KJ9.A87.K9"),
        (bridge, "♠AQT5 ♥void ♦KJ5432 ♣A87", "AQT5..KJ5432.A87"),
        (bridge, "!SAQT5 !HK32 !DJ54 !CA87", "AQT5.K32.J54.A87"),
    ],
)
def test_the_ways_of_forums(game, text, hand):
    assert str(game.read_hand(text)) == hand


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (preferans.read_event, "left has ♦K ♥Q and ♠ 3-2 or\n♣ 4-1"),
        (preferans.read_event, "у правого ♥ >= 4 и ♦Д бланковая"),
        (preferans.read_contract, "7-♥"),
        (bridge.read_condition, "north 15-17 and west has ♠K ♥Q,\n5-4-x-x"),
        (bridge.read_line, "4-4, 5-3"),
        (bridge.read_vacant, "East 7♠, West 2"),
        (poker.read_range, "TT-77, A5s-A2s,\nA♥ K♥, 44-"),
        (tennis.read_offers, "A -2.5 @ 1.9\nover 22"),
        (lambda text: tennis.read_score(tennis.Format(5), text), "6-4 6-7(5)"),
    ],
)
def test_any_other_pasted_text_means_the_same(read, text):
    rng = random.Random(3)
    for _ in range(30):
        assert read(messy := pasted(rng, text)) == read(text), messy
