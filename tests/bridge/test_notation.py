import random
from urllib.parse import quote

import pytest

from cardprob.bridge import Hand, Known, Seat, read_boards, read_hand, read_holdings, write_pbn
from cardprob.bridge.pack import PACK
from cardprob.core.encodings import decode
from cardprob.core.errors import InputError
from cardprob.wording.language import Language

HANDS = {
    "N": ".AQ932.KJ74.K865",
    "E": "KQ872.J5.A93.J42",
    "S": "AJ5.KT84.Q86.AQ7",
    "W": "T9643.76.T52.T93",
}
DEAL = '[Deal "W:{W} {N} {E} {S}"]'.format(**HANDS)
PBN = f'[Board "2"]\n[Dealer "E"]\n{{a remark}}\n[Vulnerable "NS"]\n{DEAL}\n[Contract "?"]\n'
LIN = "pn|a,b,c,d|md|4SAJ5HKT84DQ86CAQ7,ST9643H76DT52CT93,SHAQ932DKJ74CK865,|sv|o|pg||"


def hands_of(board):
    return {seat: str(hand) for seat, hand in board.hands.items()}


@pytest.mark.parametrize(
    "text",
    [
        "AQT..K32.987",
        "aq10 - k32 987",
        "♠ A Q 10  ♥ —  ♦ K 3 2  ♣ 9 8 7",
        "♠️AQT ♦️Kxx ♣️987",
        "S: AQT\nH: -\nD: K32\nC: 987",
        "SAQTHDK32C987",
        "As Qs Ts Kd 3d 2d 9c 8c 7c",
        "пики ТД10, бубны К32, трефы 987",
    ],
)
def test_hands_as_players_write_them(text):
    assert str(read_hand(text)) == "AQT..K32.987"


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_hand_in_words_reads_back(language):
    rng = random.Random(0)
    for size in [*range(1, 14)] * 5:
        hand = Hand(rng.sample(PACK, size))
        assert read_hand(Language(language).hand(hand)) == hand


@pytest.mark.parametrize(
    "text",
    [
        PBN,
        PBN.replace("\n", "\r\n"),
        f'% PBN 2.1\n[Event "a ; b {{"]\n; [Deal "N:A... - - -"]\n'
        f'{{\n\n[Deal "x"]\n}}\n{PBN}[Odd "tag"]\n1S Pass',
        PBN.replace(HANDS["E"], "-"),
        LIN,
        LIN.replace(",|sv", ",SKQ872HJ5DA93CJ42|sv"),
        "viewer.html?lin=" + quote(LIN),
    ],
)
def test_records_with_voids_comments_and_unknown_tags(text):
    (board,) = read_boards(text)
    assert (hands_of(board), board.dealer) == (HANDS, Seat.EAST)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_file_in_any_encoding(encoding):
    (board,) = read_boards(decode(f'[Event "Кубок"]\n{PBN}'.encode(encoding)))
    assert hands_of(board) == HANDS


@pytest.mark.pyodide
def test_written_deals_read_back_on_the_right_boards():
    deals = Known().sample(size=17, keep=17).result().deals
    text = write_pbn(deals)
    boards = read_boards(text)
    assert [board.hands for board in boards] == [*deals]
    assert (boards[6].number, boards[6].dealer) == ("7", Seat.SOUTH)
    vulnerable = [line.split('"')[1] for line in text.splitlines() if "Vulnerable" in line]
    assert (
        " ".join(vulnerable) == "None NS EW All NS EW All None EW All None NS All None NS EW None"
    )


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_hand, "AKQ.J1.32.54", "“1” in “J1”"),
        (read_hand, "AKQ.JJ.32.54", "Jh appears twice"),
        (read_hand, "AKQ J32 54", "not four suits"),
        (read_hand, "AKQJT98765432.2..", "has 14"),
        (read_hand, "ТQ2.3.4.5", "ace or a ten"),
        (lambda text: read_holdings(*text.split()), "AJ9 J32", "J appears twice"),
        (lambda text: read_holdings(*text.split()), "xxxxxxx xxxxxxx", "more x's"),
        (read_boards, PBN.replace("AJ5", "AJ9"), "Line 5: 9s appears twice"),
        (read_boards, "\n\n" + PBN.replace('AQ7"]', "AQ7"), "Line 7: The Deal tag lacks"),
        (read_boards, PBN.replace("W:", ""), "Line 5: A deal is a seat"),
        (read_boards, "qx|o1|\n" + LIN.replace("SAJ5", "SAZ5"), "Line 2: “Z”"),
        (read_boards, '[Event "none"]', "No deal was found"),
    ],
)
def test_an_error_names_the_card_or_the_line(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
