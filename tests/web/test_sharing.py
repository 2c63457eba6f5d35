import csv
import re
from urllib.parse import unquote

import pytest

from cardprob.core.estimates import Estimate, Share
from cardprob.wording.spreadsheet import UserText, as_csv
from tests.web.visits import markup, visit
from web.report import Report
from web.tools import TOOLS
from web.words import PageWords

MISCHIEF = '"><img src=x onerror=alert(1)></textarea>{{7*7}}'


def cells(text, delimiter):
    assert text.startswith("\ufeff")
    return list(csv.reader(text[1:].splitlines(), delimiter=delimiter))


@pytest.mark.parametrize(
    ("language", "delimiter", "row"),
    [
        ("en", ",", ["184756", "-1234.5", "3.0", "1", "25.00%", "4–1", "4∶1"]),
        ("ru", ";", ["184756", "-1234,5", "3,0", "1", "25,00%", "4–1", "4∶1"]),
    ],
)
def test_a_spreadsheet_gets_numbers_and_no_dates(language, delimiter, row):
    words = PageWords.of(language)
    numbers = words.number(184756), words.number(-1234.5, 1), words.number(3.0, 1, signed=True)
    assert cells(as_csv([[[*numbers, Share(1, 4), "4-1", "4:1"]]], words), delimiter) == [row]


@pytest.mark.parametrize(("language", "delimiter", "point"), [("en", ",", "."), ("ru", ";", ",")])
def test_a_sampled_figure_is_two_numbers(language, delimiter, point):
    words = PageWords.of(language)
    table = [
        ["", "Chance", "Whists"],
        ["a", words.percent(Estimate(0.5, 0.48, 0.52)), "7"],
        ["b", words.percent(Estimate(0.01, 0, 0.04)), words.number(2.5, 1)],
        [UserText("1 ± 2"), "100%", words.with_margin(Estimate(-1200, -1203, -1197), 0)],
    ]
    assert cells(Report(["Why"], [table]).csv(words), delimiter)[2:] == [
        ["", "Chance", "±", "Whists", "±"],
        ["a", "50%", "2%", "7", ""],
        ["b", f"1{point}0%", f"3{point}0%", f"2{point}5", ""],
        ["'1 ± 2", "100%", "", "-1200", "3"],
    ]
    assert {len(row) for row in cells(as_csv([table], words), delimiter)} == {3}


def test_the_workings_file_opens_with_its_question():
    app, _ = visit("tool=layouts&hand=AKQ.AKQ.AKJ.AKQ&event=Qd+bare&given=left+has+Js&working=1")
    saved = unquote(re.search('href="data:text/csv;charset=utf-8,(.*?)"', markup(app))[1])
    (hand,), (given,), (event,) = cells(saved, ",")[:3]
    assert hand == "♠AKQ ♣AKQ ♦AKJ ♥AKQ"
    assert "♠J" in given
    assert "♦Q" in event


def test_a_guess_is_not_saved_as_exact():
    rows = cells(visit("", ("wait", ""), ("csv", ""))[0].download[1], ",")
    guesses = [row for row in rows if len(row) > 1 and row[-2].startswith("≈")]
    assert {row[-1] for row in guesses} == {"a guess"}


@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", "-1+cmd|x"])
def test_a_spreadsheet_gets_no_formula(formula):
    assert cells(as_csv([[[formula]]], PageWords.of("en")), ",") == [[f"'{formula}"]]


@pytest.mark.parametrize(
    ("query", "row"),
    [
        ("tool=layouts&hand=AKQ.AKQ.AKJ.AKQ&event=Qd+bare", ["3–2", "128700", "69,66%"]),
        ("tool=layouts&hand=AKQ.AKQ.AKJ.AKQ&event=Qd+bare", ["Всего", "", "10010"]),
        ("tool=bridge-tables", ["xxxxxxxxxxxxx", "37478624"]),
        ("tool=bridge-tables", ["ТКДВxxxxxxxxx", "'8110864720503360"]),
        ("tool=bridge-tables&table=patterns", ["4–4–3–2", "12", "136852887600", "21,55%"]),
        ("tool=holdings&holding=AQ9&versus=", ["2", "74360", "40,25%"]),
        ("tool=talon&wanted=AQ.A..", ["♠ТД ♣Т", "60", "25,97%", "3", "1,30%"]),
        ("tool=tables", ["20", "10", "3628800", "670442572800", "184756"]),
    ],
)
def test_each_tools_tables_are_saved(query, row):
    name, text = visit(query, ("csv", ""), language="ru")[0].download
    assert name.endswith(".csv")
    assert row in cells(text, ";")


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.slow
def test_whatever_a_link_says_stays_text(tool):
    kind = TOOLS[tool].load()
    for name in [
        *kind.hands,
        *kind.events,
        *kind.settings,
        *kind.fields,
        "tools",
        "accent",
        "theme",
        "lang",
    ]:
        app, _ = visit(f"tool={tool}&{name}={MISCHIEF}")
        assert "<img" not in markup(app), name
        assert not re.search('[<>"]', app.link), name


@pytest.mark.parametrize("tool", TOOLS)
def test_the_russian_page_has_no_english_and_explains_itself(tool):
    app, text = visit(f"tool={tool}", language="ru")
    for columns in re.findall(r"<code>(.*?)</code>|>(player_a,.*)\n", markup(app)):
        text = text.replace("".join(columns), "")
    assert "Как это считается" in text
    words = set(re.findall("[A-Za-z]{3,}", re.sub("<.*>", "", text)))
    assert {word for word in words if not re.fullmatch("[AKQJTxshdco]+", word)} <= {
        "CSV",
        "PBN",
        "LIN",
    }
