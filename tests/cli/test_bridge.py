import io
import json
import sys

import pytest

from cardprob.bridge import read_boards
from tests.bridge.test_notation import HANDS, LIN, PBN

GAME = "bridge"


def test_split(facts, cardprob):
    assert facts("split 2")["west"] == [0.24, 0.52, 0.24]
    west = facts("split 8 --vacant 11 6")["west"]
    assert (west[:2], west[3] + west[5]) == ([0, 0], pytest.approx(93 / 221))
    rows = [line.split() for line in cardprob("split 6 --known 'East 7♠, West 2'")[1].splitlines()]
    assert ["4-2", "30", "—", "46.66%", "48.45%"] in rows
    assert sum(s["count"] for s in facts("split 5 3")["splits"]) == facts("split 5")["total"]


def test_lines(facts):
    lines = facts("lines 5-3 4-2 --vacant 11 6")
    assert (lines["first"], lines["second"]) == (93 / 221, 825 / 1768)
    assert lines["either"] + lines["both"] == pytest.approx(93 / 221 + 825 / 1768)


def test_suit(facts, cardprob):
    assert facts("suit AKJT9 5432 --tricks 5 --vacant 11 6")["probability"] == 715 / 952
    assert facts("suit AQT xxx")["targets"] == {"3": 0.24, "2": 0.76, "1": 1}
    assert facts("suit AQ xx --tricks 3")["probability"] == 0
    assert "Юг ходит 2, Север делает импас: кладёт Д" in cardprob("suit ТД хх --lang ru")[1]


def test_hand_and_totals(facts, cardprob):
    assert facts("hand points --between 12 19")["probability"] == 76010463 / 227766700
    assert facts("hand losers --loose")["counts"][0] == 4245032
    assert "The loose count" in cardprob("hand losers --loose")[1]
    assert len(facts("hand patterns")["patterns"]) == 39
    assert facts("hand types")["types"]["balanced"] == 302292822832
    assert facts("totals")["deals"] == "53644737765488792839237440000"


def test_a_chance_is_exact_or_has_its_interval(facts):
    assert facts("chance west has ♠K --north AQ..2. --south 32...2")["probability"] == 13 / 46
    exact = facts("chance balanced 15-17")
    assert (exact["exact"], exact["count"], exact["total"]) == (True, 30897212184, 635013559600)
    sampled = facts("chance north has ♠A or south has ♠A --deals 2000")
    assert not sampled["exact"]
    assert sampled["low"] < 0.5 < sampled["high"]


def test_the_answer_comes_first_in_the_players_words(cardprob):
    lines = cardprob("chance 'does partner have 3-card support?' --south KJ975.K4.Q83.762")[1]
    assert lines.startswith("Does partner have 3-card support? 54.37%\n")
    assert "Read as: North has 3+ ♠." in lines
    assert cardprob("split 5")[1].startswith("The likeliest split is 3-2: 67.83%")
    assert cardprob("hand patterns")[1].startswith("The commonest hand is 4-4-3-2: 21.55%")


def test_deals_are_the_same_on_any_number_of_processes(cardprob):
    alone, shared = (cardprob(f"deal --given '7+ spades' --deals 5 --jobs {n}")[1] for n in (1, 2))
    assert alone == shared
    spades = [str(board.hands["N"]).split(".")[0] for board in read_boards(alone)]
    assert (len(spades), min(map(len, spades))) == (5, 7)


def test_records_from_a_file_or_standard_input(facts, tmp_path, monkeypatch):
    (path := tmp_path / "club.pbn").write_text(PBN, encoding="utf-16")
    assert facts(f"read '{path}'")["boards"] == [{"number": "2", "dealer": "E", "hands": HANDS}]
    assert facts(f"chance west has ♠K --file '{path}' --board 2 --hide EW")["probability"] == 0.5
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LIN.encode())))
    assert facts("read -")["boards"][0]["hands"] == HANDS


def test_a_corrupt_board_is_named_and_the_others_are_read(cardprob, tmp_path):
    corrupt = PBN.replace("AJ5", "AJ9").replace('"2"', '"1"')
    (path := tmp_path / "club.pbn").write_text(f"{corrupt}\n{PBN}")
    status, out, err = cardprob(f"read '{path}'")
    assert (status, err) == (0, "cardprob: Board 1 is skipped. Line 5: ♠9 appears twice.\n")
    assert out.startswith("2. board 2, dealer East")
    skipped = json.loads(cardprob(f"read '{path}' --json")[1])["skipped"]
    assert skipped == [{"place": 1, "number": "1", "fault": "Line 5: ♠9 appears twice."}]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("split 14", "from 0 to 13"),
        ("split 5 --vacant 1 1", "do not fit"),
        ("split 5 --vacant 9 9 --known 'east 2'", "not allowed with"),
        ("suit AJ9 J2", "J appears twice"),
        ("hand types --between 1 2", "--between does not apply"),
        ("hand points --between 19 12", "runs backwards"),
        ("chance 5 spades --north AK... --south A...", "♠A appears twice"),
        ("deal --given '13 spades'", "too rare"),
        ("read no-such-file", "cannot be read"),
        ("read . --lang ru", "Не удаётся прочитать"),
    ],
)
def test_bad_input(cardprob, command, cause):
    status, out, err = cardprob(command)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
