"""Records that are damaged, repeated or escaped: no board may be lost or renamed unremarked."""

from urllib.parse import quote

import pytest

from cardprob.bridge import Known, Seat, read_boards, write_pbn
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


def lin(number, deal=LIN):
    return f"qx|o{number}|{deal}\n"


def link(number, deal=LINK):
    return deal.replace("b=7", f"b={number}") + "\n"


@pytest.mark.parametrize(
    ("board", "corrupt", "cause"),
    [
        (game, game(2, deal=DEAL.replace("AJ5", "AJ9")), "Line 7: 9s appears twice"),
        (game, game(2, deal=DEAL.replace("AJ5", "AJ55")), "Line 7: 5s appears twice"),
        (game, game(2, deal=DEAL.replace("AJ5", "AJ5K").replace("KQ8", "Q8")), "has 14"),
        (game, game(2, deal=DEAL.replace("AJ5.", "AJ5")), "not four suits"),
        (game, game(2, deal=DEAL.replace("W:", "")), "Line 7: A deal is a seat"),
        (game, game(2, deal=DEAL[:-9]), "Line 7: The Deal tag lacks"),
        (game, game(2, deal="{ a note\n" + DEAL), "Line 7: The comment"),
        (game, "{ a note\n" + game(2), "Line 5: The comment"),
        (lin, lin(2, LIN.replace("SAJ5", "SAZ5")), "Line 3: “Z”"),
        (lin, lin(2, LIN.replace(",|sv", ",SK,SQ|sv")), "more than four hands"),
        (link, link(2, LINK + "&s=sk"), "two hands to one seat"),
        (link, link(2, LINK.replace("saj5", "saj9")), "appears twice"),
    ],
)
def test_a_corrupt_board_is_skipped_and_named(board, corrupt, cause):
    boards = read_boards("\n".join([board(1), corrupt, board(3) + "{ the last note }"]))
    assert [(b.place, b.number, hands_of(b)) for b in boards] == [(1, "1", HANDS), (3, "3", HANDS)]
    ((place, number, fault),) = boards.skipped
    assert (place, number, cause in str(fault)) == (2, "2", True)
    with pytest.raises(InputError) as alone:
        read_boards(corrupt)
    assert str(alone.value.facts["problem"]) == str(fault.facts["problem"])


@pytest.mark.parametrize(
    ("dealers", "read"),
    [
        (["##S", None, None], "SSS"),
        (["##S", "#", None], "SSS"),
        (["##S", "W", None], "SW-"),
        (["##S", None, "##W", None, "#"], "SSWWW"),
        (["S", None, "#"], "S-S"),
        (["#", "##", None], "---"),
    ],
)
def test_a_value_is_inherited_as_the_standard_says(dealers, read):
    games = [game(n, dealer).replace('[Dealer "None"]\n', "") for n, dealer in enumerate(dealers)]
    assert "".join(dealer or "-" for _, dealer in listed("\n".join(games))) == read


def test_a_deal_is_inherited_too():
    text = game("##5", deal=DEAL.replace("W:", "##W:")) + '\n[Dealer "S"]\n\n[Dealer "W"]'
    assert listed(text) == [("5", Seat.EAST), ("5", Seat.SOUTH), ("5", Seat.WEST)]
    assert [hands_of(board) for board in read_boards(text)] == [HANDS] * 3


def test_a_second_deal_in_one_game_is_ignored_and_named():
    boards = read_boards(game(1) + TURNED + "\n\n" + game(2) + DEAL)
    assert [hands_of(board) for board in boards] == [HANDS, HANDS]
    assert [str(each.fault)[:31] for each in boards.skipped] == ["Line 4: This is a game's second"]
    assert hands_of(find_board(game(1) + TURNED + "\n\n" + game(2), "2")) == HANDS
    assert len(read_boards(f"{DEAL}\n{TURNED}\n{DEAL}")) == 3


def test_a_deal_is_read_alike_in_the_standard_spelling_and_in_any_other():
    text = write_pbn(Known().sample(size=40, keep=40).result().deals)
    assert read_boards(text) == read_boards(text.replace("T", "10"))


@pytest.mark.parametrize(
    "text",
    [
        game(1) + game(2, "S"),
        '[Dealer "##S"]\n\n' + game(1) + "\n" + game(2, "S"),
        game(1) + "{ a note\n\n" + game(2, "S") + "{ another }",
        game(1, deal='[Dealer "W"]\n[Board "9"]\n' + DEAL) + "\n" + game(2, "S") + '[Dealer "W"]',
        game(1) + '[Board "9"]\n[Dealer "W"]\n\n' + game(2, "S") + '[Board "9"]',
        game(1) + '[Dealer "W"]\n' + game(2, "S"),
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
    assert [find_board(text, wanted).place for wanted in ("2", "02", "2:2", "4")] == [2, 2, 3, 4]
    with pytest.raises(InputError, match="“Z”"):
        find_board(text, None)


def test_different_deals_with_one_number_must_be_told_apart():
    text = game(4) + "\n" + game(4, deal=TURNED)
    with pytest.raises(InputError, match=r"2 in all.*4:2"):
        find_board(text, "4")
    assert hands_of(find_board(text, "4:2"))["N"] == HANDS["W"]
    with pytest.raises(InputError, match="no board"):
        find_board(text, "4:3")


@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize("missing", [1, 2])
def test_cards_missing_from_one_hand_are_filled_in(seat, missing):
    whole = ["T65.KT932.95.K65", "A74.4.KJ84.J8432", "KJ9.AQJ76.Q6.T97", "Q832.85.AT732.AQ"]
    short = [hand[missing:] if n == seat else hand for n, hand in enumerate(whole)]
    (board,) = read_boards("N:" + " ".join(short))
    assert [str(board.hands[each]) for each in Seat] == whole
