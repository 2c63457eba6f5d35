"""The evening's record, and JPref's deals."""

from dataclasses import replace
from pathlib import Path

import pytest

from cardprob.core.errors import InputError
from cardprob.preferans import (
    Sheet,
    Terms,
    read_evening,
    read_hand,
    read_records,
    read_sheet,
    write_sheet,
)
from tests.preferans.notation.test_records import EVENING
from tests.preferans.rules.test_sheet import THREE, played, random_sheet, totals

VERSION_1 = (Path(__file__).parent / "evening-1.txt").read_text(encoding="utf-8")
IN_RUSSIAN = """\
Формат вечера: 1
название: Пятница
игроки: Аня, Борис, Вера, Глеб
правила: сочи, торговля с восьмерной, ремиз обоим вистующим, половина в пулю на распасах, висты за прикуп
пуля: 10
цена распасов: 1–2–3
выход из распасов: 6-7-7
распасы прерывает: любая игра
---
торговля: распасы
взятки: 2 3 5
---
играющий: глеб
заказ: 7 пик
висты: вист вист
взятки: 1 2 7
"""  # noqa: E501
HEADING = "evening format: 1\nplayers: Anna, Boris, Vera\n"
JPREF = "deal: ♠79QA ♣8QK ♦A ♥9J  ♠8K ♣79JA ♦8XK ♥8  ♠XJ ♣X ♦79JQ ♥XQK  ♥7A  1"


@pytest.mark.pyodide
def test_version_1_is_always_read_the_same():
    sheet = read_sheet(VERSION_1)
    assert sheet.players == ("Anna", "Борис", "Vera: Jr", "Gleb#4")
    assert (sheet.title, sheet.date) == ("Friday: the club, game #2", "8 January")
    assert sheet.terms == Terms(20, (2, 4, 6), (6, 7, 8))
    assert totals(sheet) == [
        (0, 6, (0, 0, 8, 0)),
        (0, 6, (0, 0, 24, 0)),
        (4, 8, (0, 0, 0, 0)),
        (1, 0, (0, 0, 0, 0)),
    ]
    assert write_sheet(sheet) == VERSION_1
    assert read_evening(VERSION_1) == (sheet.title, sheet.deals)


def test_version_1_in_russian_as_typed_by_hand():
    sheet = read_sheet(IN_RUSSIAN.encode("cp1251"))
    assert sheet.terms == Terms(10, (1, 2, 3), (6, 7, 7), any_contract_ends_run=True)
    assert [(each.pool, each.mountain) for each in sheet.accounts] == [
        *[(0, 2), (0, 3), (0, 5)],
        (5, 0),
    ]
    assert not any(row.fault for row in sheet.rows)


@pytest.mark.parametrize("seed", range(20))
def test_a_sheet_is_read_as_it_was_written(seed):
    sheet = random_sheet(seed, deals=8).removed(seed % 8)
    text = write_sheet(sheet, russian=seed % 2)
    assert read_sheet(text) == sheet
    assert read_sheet("".join(f"> {line}\r\n" for line in text.splitlines())) == sheet


def test_a_sheet_with_no_deal():
    assert read_sheet(write_sheet(Sheet(THREE))) == Sheet(THREE)
    with pytest.raises(InputError, match="no deal here"):
        read_evening(HEADING)


@pytest.mark.parametrize(
    "text",
    [
        *("a, b", "a; b", "a: b", "#1", "a#b", "a #b", "#", "a\nb", "a\u2028b", "a\tb", "---", "?"),
        *("> a", "[code]", "(a)", " a\xa0b ", "1", "second", "=A1", "<b>", "«a»", "\u202ea", ""),
        *("Deal 3", "evening format: 2", "'t Hart", "a\x85", "\ud800", "я" * 61, JPREF),
    ],
)
@pytest.mark.parametrize("russian", [False, True])
def test_a_name_or_a_title_is_kept_whole_or_refused(text, russian):
    makers = (
        lambda: Sheet((text, "Boris", "Vera")),
        lambda: Sheet(("Boris", "Vera", text)),
        lambda: Sheet(THREE, title=text, date=text),
        lambda: Sheet(THREE, deals=[replace(read_records(JPREF)[0], title=text)]),
    )
    kept = 0
    for make in makers:
        try:
            sheet = make()
        except InputError:
            continue
        sheet, kept = sheet.added(played(sheet.players[0], "6s")), kept + 1
        assert read_sheet(write_sheet(sheet, russian=russian)) == sheet
    no_line_holds = text in ("a #b", "#", "a\nb", "a\u2028b", "a\tb", "[code]", "\ud800")
    no_name = text in ("a, b", "a; b", "", "я" * 61, JPREF)
    assert kept == (0 if no_line_holds else 2 if no_name else 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("evening format: 2\nseats: round", "format 2, and this cardprob reads formats up to 1"),
        ("evening format: one", "Line 1: The format’s version"),
        ("evening format: 1\n", "its format and its players"),
        (f"{HEADING}pool: ten", "Line 3: The agreed pool"),
        (f"{HEADING}pool: 10\npool: 20", "Line 4: The heading already"),
        (f"{HEADING}lowest bids: 6-7-9", "from 6 to 8"),
        (f"{HEADING}all-pass prices: 1.5", "from 1 to 32"),
        (f"{HEADING}run ends with: tea", "any contract"),
        (f"{HEADING}rules: 4 players", "Line 2: The rules are for 4 players"),
        (f"{HEADING}tricks: 3 3 4", "below a line of dashes"),
        ("evening format: 1\nplayers: Anna, anna, Vera", "Two players are called"),
        ("first: AKQ", "Line 1"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_sheet(text)


def test_a_deal_that_cannot_be_read_stays_in_its_place():
    text = f"{HEADING}---\nfirst: AKQ  # mend\n---\nauction: all-pass\ntricks: 0 4 6\n"
    sheet = read_sheet(write_sheet(read_sheet(text)))
    assert sheet.deals[0].text == "first: AKQ  # mend\n"
    assert [each.mountain for each in sheet.accounts] == [6, 0, 4]


def test_a_file_with_no_heading_is_an_evening_too():
    assert read_sheet(EVENING).deals[0].hands == read_records(EVENING)[0].hands
    passes = "auction: all-pass\ntricks: 0 4 6\n"
    text = f"{passes}---\nnames: Boris, Vera, Anna\nrules: trick price 2\n{passes}"
    sheet = read_sheet(text)
    assert sheet.players == THREE
    assert [each.mountain for each in sheet.accounts] == [12, 4, 14]
    assert read_sheet(write_sheet(sheet)) == sheet
    assert read_sheet(passes).players == ("A", "B", "C")


@pytest.mark.parametrize(
    "text",
    [JPREF, JPREF.removeprefix("deal: "), " ".join(JPREF.split()), f"> {JPREF} -> 6♠ ♥7A # test"],
)
def test_jprefs_deal(text):
    (deal,) = read_records(text)
    hands = "K8.AJ97.KT8.8", "JT.T.QJ97.KQT", "AQ97.KQ8.A.J9"
    assert deal.hands == tuple(map(read_hand, hands))


def test_jprefs_deals_among_others():
    short = JPREF.replace("♠79QA", "♠9QA")
    text = f"{JPREF}\nauction: pass pass 6s\n{short}\n{JPREF[:-1]}0\n{JPREF[:-1]}3"
    first, second, third, fourth = read_evening(text).deals
    assert (first.declarer, third.hands[0]) == (3, first.hands[2])
    assert (second.text, fourth.fault.facts["line"]) == (f"{short}\n", 5)
    assert "JPref" in str(second.fault)
