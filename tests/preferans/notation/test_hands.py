import random
from contextlib import suppress

import pytest

from cardprob import InputError
from cardprob.preferans import Hand, Rules, read_card, read_cards, read_contract, read_hand
from cardprob.preferans.notation import read_game, read_seat
from cardprob.preferans.notation.calls import read_auction, write_auction
from cardprob.preferans.notation.hands import read_so_far
from cardprob.preferans.rules.pack import PACK, SUITS
from cardprob.wording.preferans.play import PreferansWords

A, B = "AQT7.KJ9.A8.K", "KQJ98..AT7.Q9"
SPELLINGS = {
    A: [
        "Т Д 10 7; К В 9; Т 8; К",
        "ТД107; КВ9; Т8; К",
        "АД107 КВ9 А8 К",
        "пика — 7, 10, Д, Т, трефа — 9, В, К, бубна — 8, Т, черва — К",
        "П:11,3,10,7; Т:4,2,9; Б:11,8; Ч:4",
        "T♠ Д♠ 10♠ 7♠ K♣ B♣ 9♣ T♦ 8♦ K♥",
        "тд107 кв9 т8 к",
        "AQT7.KJ9.A8.K",
        "♤AQ107 ♧KJ9 ♢A8 ♡K",
        "♠7XQA ♣9JK ♦8A ♥K",
        "♠ A Q 10 7 ♣ K J 9 ♦ A 8 ♥ K",
        "♠ — 7, 10, Д, Т, ♣ — 9, В, К, ♦ — 8, Т, ♥ — К",
        "Т-Д-10-7, К-В-9, Т-8, К",
        "As Qs 10s 7s Kc Jc 9c Ad 8d Kh",
        "A^ Q^ 1^ 7^ K+ J+ 9+ A$ 8$ K@",
        "п ТД107 т КВ9 б Т8 ч К",
        "п тд107 т кв9 б т8 ч к",
        "П Т Д 10 7 Т К В 9 Б Т 8 Ч К",
        "Тп Дп 10п 7п Кт Вт 9т Тб 8б Кч",
        "тп дп 10п 7п кт вт 9т тб 8б кч",
        "[Т Д 10 7] [К В 9] [Т 8] [К]",
        "Т Д 10 7  К В 9  Т 8  К",
        "ТД107-КВ9-Т8-К",
        "ТД107; КВ9; Т8; К.",
        "ТД107;\r\nКВ9;\r\nТ8;\r\nК",
        "♥K ♦A8 ♣KJ9 ♠AQ107",
        "ТД107 пик, КВ9 треф, Т8 бубен, К червей",
        "\ufeff♠\ufe0fAQT7\u00a0♣\ufe0fKJ9\u00a0♦\ufe0fA8\u00a0❤\ufe0fK\n",
        "п ТД107 к КВ9 б Т8 ч К",
        "п тд107 к кв9 б т8 ч к",
        "П: ТД107 К: КВ9 Б: Т8 Ч: К",
        "п ТД107 тр КВ9 б Т8 ч К",
        "ТД107, КВ9, Т8, К.",
        "туз дама десятка семёрка; король валет девятка; туз восьмерка; король",
        "s: aqt7, c: kj9, d: a8, h: k",
    ],
    B: [
        "KS QS JS 9S 8S AD 10D 7D QH 9H",
        "К, Д, В, 9, 8\n—\nТ, 10, 7\nД, 9",
        "♠89JQK ♦7XA ♥9Q",
        "♠89JQK ♣— ♦710A ♥9Q",
        "КДВ98 - А107 Д9",
        "KQJ98..AT7.Q9",
        "KQJ98.-.AT7.Q9",
        "п КДВ98 т — б Т107 ч Д9",
        "п кдв98 т - б т107 ч д9",
        "п к д в 9 8 б т 10 7 ч д 9",
    ],
    ".AKQ.T9.": [".AKQ.T9.", "- ТКД 109 -", "—; ТКД; 109; —", "т ТКД б 109"],
}


@pytest.mark.parametrize(
    ("text", "hand"), [(t, h) for h, texts in SPELLINGS.items() for t in texts]
)
def test_spellings(text, hand):
    reading = read_cards(text)
    assert (str(reading.cards), len(reading.discard), len(reading.low_cards)) == (hand, 0, 0)


@pytest.mark.pyodide
@pytest.mark.parametrize(
    ("text", "kept", "discard"),
    [
        ("Т Д 10 7; К В 9; Т 8 (7); К (9)", A, "..7.9"),
        ("ТД107 КВ9 Т8 (7) К (9)", A, "..7.9"),
        ("ТД107; КВ9; Т8[7]; К[9]", A, "..7.9"),
        ("П:4,3,2,9,8; Т:—; Б:11,10,7; Ч:3,9 (Т:8,7)", B, ".87.."),
        ("ТД107 КВ9 Т8 К (7б 9ч)", A, "..7.9"),
        ("КДВ98 - Т107 Д9 (8т 7т)", B, ".87.."),
        ("кдв98 - т107 д9 (8т 7т)", B, ".87.."),
        ("ТД107 КВ9 Т8 К, снос 7б 9ч", A, "..7.9"),
        ("ТД107 КВ9 Т8 К прикуп 7б 9ч", "AQT7.KJ9.A87.K9", "..."),
        ("КДВ98; (87); Т107; Д9", B, ".87.."),
        ("AQT7.KJ9.A8.K (..7.9)", A, "..7.9"),
        ("♠AQT7 ♣KJ9 ♦A8(7) ♥K(9)", A, "..7.9"),
        ("ТД107 КВ9 Т8 К + 7б 9ч", "AQT7.KJ9.A87.K9", "..."),
        ("ТД107 КВ9 Т8 К + 7т 8т", "AQT7.KJ987.A8.K", "..."),
    ],
)
def test_discard_and_talon(text, kept, discard):
    reading = read_cards(text)
    assert (str(reading.cards - reading.discard), str(reading.discard)) == (kept, discard)


@pytest.mark.parametrize("discard", ["..7.9", "7d 9h", "♦7 ♥9", "7б, 9ч", "(7$ 9@)", "-;-;7;9"])
def test_a_discard_given_apart(discard):
    assert str(read_cards(A, discard).discard) == "..7.9"


@pytest.mark.parametrize("text", ["ТД10х  КВх  Тх  К", "ТД0x КВx Тx К", "AQ10x KJx Ax K"])
def test_an_x_is_the_lowest_card_and_the_reading_says_so(text):
    reading = read_cards(text)
    assert (str(reading.cards), str(reading.low_cards)) == ("AQT7.KJ7.A7.K", "7.7.7.")


def test_an_x_passes_over_cards_named_anywhere():
    reading = read_cards("Axх7.K..", "9...x")
    assert (str(reading.cards), str(reading.low_cards)) == ("AT987.K..7", "T8...7")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AKK.Q.J.T", "Ks appears twice"),
        ("AQT7.KJ9.A8.K + 8d 9h", "8d appears twice"),
        ("ТКД ТКД ТД107", "Four suits are expected.*not 3"),
        ("A.K.Q.J.T", "Four suits are expected.*not 5"),
        ("AK6.Q.J.T", "no “6” in the pack"),
        ("AK32.Q.J.T", "no “2” in the pack"),
        ("AKZ.Q.J.T", "“Z” in “AKZ”"),
        ("AK.Q.J.T <b>", "“<” is not a card"),
        ("АДT7 КВ9 А8 К", "Latin “T” may be an ace or a ten"),
        ("TK T10 98 7", "Latin “T” may be an ace or a ten"),
        ("KQJТ.A.A.A", "Russian “Т” among Latin"),
        ("AQ9X.K.K.K", "capital “X”"),
        ("AKX.QJ10.K.K", "capital “X”"),
        ("п 7 8 т т к б 9 ч 9", "“т” or “к” may be a card or clubs"),
        ("♠ТД107 ♣КВ9 ♦Т8 ♥К 7♦ 9♥", "marked in two different ways"),
        ("п ТД107 т КВ9 б Т8 ч К, 7б 9ч", "marked in two different ways"),
        ("ТД107 КВ9 Т8 К 7б 9ч", "marked in two different ways"),
        ("ТКДВ9 0 ТК9 ТД8", "a ten or a void"),
        ("ТКХ ТКХ ТДХ КДХ", "capital “X”"),
        ("AKX AKX AQX KQX", "capital “X”"),
        ("♠AQ ♣XJQ ♦A ♥AKQX", "capital “X”"),
        ("♠QA ♣XJQ ♦A ♥TQKA", "capital “X”"),
        ("♠QA ♣XXQ ♦A ♥XQKA", "capital “X”"),
        ("♠TK9 ♣TK8 ♦T87 ♥K97", "Latin “T” may be"),
        ("ТКД ТКД ТД7 ТД (7)", "this one has 1"),
        ("As Ks Q", "“Q” has no suit"),
        ("AKQJT987x.A.A.A", "only eight cards in s"),
        ("AK(Q.J.T.9", "bracket"),
        ("AK)Q.J.T.9", "bracket"),
        ("A(KQJ).A.A.A", "discard is two cards; this one has 3"),
        ("A" * 501, "longer than 500"),
    ],
)
def test_what_cannot_be_read_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_hand(text)


def test_a_hand_being_typed_may_lack_suits_until_it_has_twelve_cards():
    assert str(read_so_far("Т К Д; Т К").cards) == "AKQ.AK.."
    with pytest.raises(InputError, match="not 3"):
        read_so_far("ТКДВ; ТКДВ; ТКДВ")


def spellings_of(hand):
    ru, en = PreferansWords("ru"), PreferansWords("en")
    russian = dict(zip(SUITS, "птбч", strict=True))
    yield from (str(hand), ru.hand(hand), en.hand(hand), ru.cards(hand), " ".join(map(str, hand)))
    yield "; ".join(ru.holding(hand.holding(suit)) for suit in SUITS)
    yield "\n".join(ru.holding(hand.holding(suit)[::-1]) for suit in SUITS)
    for text in (
        " ".join(ru.rank(card.rank) + russian[card.suit] for card in hand),
        " ".join(russian[card.suit] + ru.rank(card.rank) for card in hand),
        " ".join(f"{russian[s]} {ru.holding(hand.holding(s)).replace(' ', '')}" for s in SUITS),
        " ".join(f"{russian[s]}: {ru.holding(hand.holding(s))}" for s in SUITS),
    ):
        yield from (text, text.lower(), text.upper())


def test_random_hands_read_back_in_every_style():
    rng = random.Random(6)
    for _ in range(60):
        hand = Hand(rng.sample(PACK, 12))
        assert eval(repr(hand)) == hand
        for text in spellings_of(hand):
            assert read_hand(text) == hand, text


def test_no_text_ends_in_anything_but_a_value_or_our_own_error():
    rng, read = random.Random(7), 0
    signs = [*"AKQJT987xXТКДВтпбч♠♣♦♥sd^+()[]:;.,-0134 \n", "10", "  ", "пик", "бк"]
    for _ in range(1500):
        text = "".join(rng.choices(signs, k=rng.randint(0, 9)))
        words = read_card, read_contract, read_game, read_seat
        for reader in (read_hand, read_so_far, read_auction, *words):
            with suppress(InputError):
                reader(text)
                read += 1
    assert read > 100


@pytest.mark.parametrize(
    ("reader", "meanings"),
    [
        (read_card, {"As": "As", "♦10": "Td", "Тп": "As", "Тт": "Ac", "7ч": "7h", "Th": "Th"}),
        (read_contract, {"6s": "6s", "10 NT": "10nt", "7 треф": "7c", "9 без козыря": "9nt"}),
        (read_game, {"♥": "h", "БК": "nt", "мизер": "misere", "Misère": "misere"}),
        (read_seat, {"1": "1", "II": "2", "third": "3", "вторая рука": "2"}),
    ],
)
def test_short_words(reader, meanings):
    assert {text: str(reader(text)) for text in meanings} == meanings


@pytest.mark.parametrize(
    ("reader", "text"),
    [
        *((read_card, text) for text in ("A", "As Ks", "", "xs")),
        *((read_contract, text) for text in ("5s", "11h", "s", "6", "6 misere")),
        (read_game, "6s"),
        (read_seat, "4"),
    ],
)
def test_short_words_that_mean_nothing(reader, text):
    with pytest.raises(InputError):
        reader(text)


@pytest.mark.parametrize(
    ("text", "hand"),
    [
        ("♠QA ♣XJQ ♦A ♥XQKA", "AQ.QJT.A.AKQT"),
        ("♠XA ♣JQK ♦X ♥JQKA", "AT.KQJ.T.AKQJ"),
        ("XВД КТ ДКТ XТ", "QJT.AK.AKQ.AT"),
    ],
)
def test_an_x_that_ranks_rise_from_is_the_ten(text, hand):
    assert str(read_hand(text)) == hand


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        (" ", ""),
        ("6S, 6C; PASS.", "6s 6c pass"),
        ("6♠ – 6♣ – pass – 6♣", "6s 6c pass 6c"),
        ("6♠6♣ p", "6s 6c pass"),
        ("6 пик\n6-треф\nПас\nздесь", "6s 6c pass 6c"),
        ("6 п п 6т", "6s pass 6c"),
        ("раз → два → три", "6s 6c 6d"),
        ("6 без козыря, 7 no trumps, мизер, 10 б/к", "6nt 7nt misere 10nt"),
        ("6бк 7б", "6nt 7d"),
    ],
)
def test_an_auction_as_players_write_it(text, calls):
    assert write_auction(read_auction(text)) == calls


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("6 pass", "“6” is not a call"),
        ("5s", "“5s” is not a call"),
        ("6s вист", "“вист” is not a call"),
        ("6s - -", "A dash"),
        ("-, 6s", "A dash"),
        ("pass здесь", "nobody has bid"),
        ("6s here", "6s does not beat 6s"),
        ("6s pass pass 7s", "The bidding is over"),
    ],
)
def test_an_auction_that_cannot_be_read(text, cause):
    with pytest.raises(InputError, match=cause):
        read_auction(text)


def test_the_counted_bids_start_where_the_house_does():
    assert write_auction(read_auction("раз два", Rules(bids_from_seven=True))) == "7s 7c"
