"""Records that are damaged, repeated or escaped: no board may be lost or renamed unremarked."""

from urllib.parse import quote

import pytest

from cardprob.bridge import Seat, read_boards
from cardprob.bridge.records import find_board
from cardprob.core.errors import InputError
from tests.bridge.test_notation import DEAL, HANDS, LIN, hands_of

TURNED = DEAL.replace("W:", "N:")
LINK = (
    "https://club.example/v.html?s=saj5hkt84dq86caq7&w=st9643h76dt52ct93&n=haq932dkj74ck865&d=e&b=7"
)


def game(number, dealer="E", deal=DEAL):
    return f'[Board "{number}"]\n[Dealer "{dealer}"]\n{deal}\n'


def listed(text):
    return [(board.number, board.dealer) for board in read_boards(text)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (game(1) + "{ a note\n\n" + game(2), "Line 4: The comment"),
        (game(1) + "{ a note\n\n" + game(2) + "{ another }\n\n" + game(3), "Line 4: The comment"),
        ("{ a note\n" + game(1), "Line 1: The comment"),
        (game(1, deal='[Dealer "W"]\n' + DEAL), "Line 3: One game has two Dealer"),
        (game(1) + '[Dealer "W"]', "Line 4: One game has two Dealer"),
        (game(1) + '[Dealer "W"]\n\n' + game(2), "Line 4: One game has two Dealer"),
        (game(1) + '[Dealer "W"]\n' + game(2), "two Dealer"),
        ('[Board "9"]\n' + game(1), "Line 2: One game has two Board"),
        (LINK + "&s=sk", "two hands to one seat"),
        (LINK.replace("saj5", "saj9"), "appears twice"),
    ],
)
def test_what_would_lose_or_change_a_board_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_boards(text)


@pytest.mark.parametrize(
    "text",
    [
        game(1) + game(2, "S"),
        (game(1) + game(2, "S")).replace("\n", "\n\n"),
        game(1) + "{ a { in a note }\n\n" + game(2, "S") + "{ nothing is lost",
        game(1, deal='[Dealer "E"]\n' + DEAL) + '[Dealer "E"]\n\n' + game(2, "South"),
        '[Board "8"]\n[Dealer "N"]\n\n' + game(1) + "\n" + game(2, "S", '[Deal "#"]'),
        f"{LIN}ah|Board 1|\n{LIN.replace('md|4', 'md|1')}ah|Round 5, Board 2|",
        f"ah|Board 1|{LIN}\nah|Board 2|{LIN.replace('md|4', 'md|1')}",
        f"qx|o1|st||rh||{LIN}\nqx|o2|{LIN.replace('md|4', 'md|1')}",
        f"{LINK.replace('b=7', 'b=1')}\n{LINK.replace('d=e&b=7', 'd=s&b=2')}",
    ],
)
def test_each_board_keeps_its_own_number_and_dealer(text):
    assert listed(text) == [("1", Seat.EAST), ("2", Seat.SOUTH)]


@pytest.mark.parametrize(
    "text",
    [
        LIN + "ah|Board%207|",
        LIN.replace(",", "%2C") + "ah|Board%207|",
        "v.html?lin=" + LIN + "ah|Board+7|",
        "v.html?lin=" + quote(LIN + "ah|Board%207|"),
        "go?to=" + quote("v.html?lin=" + quote(LIN + "ah|Board 7|")),
        LINK,
        LINK.upper(),
        f"See ({LINK.replace('&', '&amp;')}).",
        LINK + "&e=skq872hj5da93cj42&sn=Ivan&a=1npp#top",
    ],
)
def test_escapes_and_links(text):
    (board,) = read_boards(text)
    assert (board.number, board.dealer, hands_of(board)) == ("7", Seat.EAST, HANDS)


@pytest.mark.parametrize(
    "text",
    [
        DEAL.replace("T52", "1052"),
        DEAL.replace("T", "Т"),
        LIN.replace("DT52", "D1052"),
        DEAL.translate(str.maketrans({"A": "Т", "K": "К", "Q": "Д", "J": "В"})),
    ],
)
def test_a_t_in_a_record_is_the_ten(text):
    assert hands_of(read_boards(text)[0]) == HANDS


def test_one_board_is_found_without_reading_the_others_cards():
    text = "\n".join([game(1, deal=DEAL.replace("AJ5", "AJZ")), game(2), game(2), DEAL])
    assert [find_board(text, wanted)[0] for wanted in ("2", "02", "2:2", "4")] == [2, 2, 3, 4]
    with pytest.raises(InputError, match="“Z”"):
        find_board(text, None)


def test_different_deals_with_one_number_must_be_told_apart():
    text = game(4) + "\n" + game(4, deal=TURNED)
    with pytest.raises(InputError, match=r"2 in all.*4:2"):
        find_board(text, "4")
    assert hands_of(find_board(text, "4:2")[1])["N"] == HANDS["W"]
    with pytest.raises(InputError, match="no board"):
        find_board(text, "4:3")


@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize("missing", [1, 2])
def test_cards_missing_from_one_hand_are_filled_in(seat, missing):
    whole = ["T65.KT932.95.K65", "A74.4.KJ84.J8432", "KJ9.AQJ76.Q6.T97", "Q832.85.AT732.AQ"]
    short = [hand[missing:] if n == seat else hand for n, hand in enumerate(whole)]
    (board,) = read_boards("N:" + " ".join(short))
    assert [str(board.hands[each]) for each in Seat] == whole
