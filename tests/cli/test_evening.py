"""`sheet`, `standings`, and the players of `review`."""

from pathlib import Path

import pytest

from cardprob.preferans import Result, Rules, read_contract, write_sheet
from cardprob.wording.preferans.tables import TableWords
from tests.preferans.rules.test_sheet import all_pass, played, sheet_of
from tests.preferans.study.test_evening import LAY_DOWN
from tests.preferans.study.test_match import MATCH, deals_of, text_of

EVENING = """\
evening format: 1
players: =Anna, 007, Vera
pool: 4
lowest bids: 6-7
---
auction: all-pass
tricks: 0 4 6
---
declarer: =Anna
contract: 7h
whists: whist pass
tricks: 3 0 7
---
first: AKQ
"""


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("evening.txt").write_text(EVENING, encoding="utf-8")


def test_the_sheet_as_json(facts):
    found = facts("sheet evening.txt")
    assert [[each[key] for key in ("name", "pool", "mountain")] for each in found["players"]] == [
        ["=Anna", 4, 0],
        ["007", 1, 4],
        ["Vera", 0, 6],
    ]
    assert found["players"][0]["whists"] == {"007": 10, "Vera": 0}
    assert [each["net"] for each in found["players"]] == pytest.approx([164 / 3, -34 / 3, -130 / 3])
    assert [bool(deal["fault"]) for deal in found["deals"]] == [False, False, True]


def test_the_sheet_for_a_reader_and_a_spreadsheet(cardprob):
    status, out, _ = cardprob("sheet evening.txt --csv sheet.csv")
    assert status == 0
    assert "Deal 2. Aid: =Anna → 007, 1 in the pool." in out
    assert "The deal does not count." in out
    assert "Deal 4: Vera deals, and =Anna is first hand." in out
    rows = Path("sheet.csv").read_text(encoding="utf-8-sig").splitlines()
    assert rows[1:3] == ["'=Anna,4,0,—,10,0,54.7", "'007,1,4,12,—,0,-11.3"]
    assert "Распасы по 1" in cardprob("sheet evening.txt --lang ru")[1]


def test_a_later_version_is_refused(cardprob):
    Path("later.txt").write_text(EVENING.replace("format: 1", "format: 2"), encoding="utf-8")
    for command in ("sheet", "review", "analyse"):
        status, out, err = cardprob(f"{command} later.txt")
        assert (status, out, "written in format 2" in err) == (2, "", True)


def test_a_control_code_in_a_name_does_not_reach_the_terminal(cardprob):
    Path("odd.txt").write_text(EVENING.replace("Vera", "Ve\x1b[2Jra"), encoding="utf-8")
    status, out, _ = cardprob("sheet odd.txt")
    assert (status, "Ve [2Jra" in out, "\x1b" in out) == (0, True, False)


def test_the_reviews_players_sum_up_its_deals(facts, cardprob):
    deals = ("Anna, Boris, Vera", "6s"), ("Boris, Vera, Anna", "10s"), ("Anna, Boris, Vera", "7s")
    text = "---\n".join(f"names: {names}\n{LAY_DOWN}contract: {bid}\n" for names, bid in deals)
    Path("three.txt").write_text(text, encoding="utf-8")
    found = facts("review three.txt")
    assert [each["name"] for each in found["players"]] == ["Boris", "Anna", "Vera"]
    annas = sum(found["deals"][n]["totals"][0]["cost"] for n in (0, 2))
    assert [each["cost"] for each in found["players"]] == pytest.approx([0, annas, 0])
    assert "Boris played best: no mistake was found." in cardprob("review three.txt")[1]


def test_the_review_of_results_alone(facts):
    Path("results.txt").write_text(write_sheet(sheet_of(played("Vera", "8s"))), encoding="utf-8")
    found = facts("review results.txt")
    assert [(each["name"], each["result"], each["judged"]) for each in found["players"]] == [
        ("Vera", 40, 0),
        ("Anna", -20, 0),
        ("Boris", -20, 0),
    ]


def test_the_standings(facts, cardprob):
    Path("chat.txt").write_text(f"Hi!\n{text_of('=1+1')}{text_of('Cut')[:-9]}", encoding="utf-8")
    found = facts("standings chat.txt --csv table.csv")
    assert found["players"][0]["nets"] == [*MATCH.nets(deals_of(0))]
    assert [(each["text"], each["name"]) for each in found["rejected"]] == [(2, "Cut")]
    assert Path("table.csv").read_text(encoding="utf-8-sig").splitlines()[1].startswith("1,'=1+1,")
    out = cardprob("standings chat.txt --lang ru")[1]
    assert "Матч 7: 2 сдачи против клубных игроков." in out
    assert "Текст 2 (Cut). Текст повреждён" in out


@pytest.mark.parametrize(
    ("result", "summary"),
    [
        (all_pass(Anna=0, Boris=4), "All-pass at 1: Anna 0, Boris 4, Vera 6"),
        (played("Vera", "8s"), "Vera: 8♠; no whist"),
        (played("Anna", "6h", "Vera", Anna=4), "Anna: 6♥, down 2; whist: Vera 6"),
        (played("Vera", "7c", "Anna Boris", Vera=7, Anna=1), "7 tricks; whist: Anna 1, Boris 2"),
        (played("Anna", "misere", Anna=1), "Anna: misère, 1 trick"),
        (Result("Anna", read_contract("6d"), half="Vera"), "Anna: 6♦; half-whist: Vera"),
        (Result("Anna", read_contract("7d"), conceded=True), "Anna: 7♦, conceded"),
    ],
)
def test_a_deal_in_one_line(result, summary):
    (deal,) = sheet_of(result, rules=Rules(concede=True)).deals
    assert TableWords("en").deal_summary(deal).endswith(summary)


def test_a_running_column():
    assert TableWords("ru").running([2, 6, 0.5, 12.5, 0, -2]) == "2.6.½.12½.0.−2"
