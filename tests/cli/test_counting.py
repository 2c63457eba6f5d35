import csv
import json

import pytest

EXPLAIN = "explain Q.AKJ7..AKQ97 --discard T9... --contract 8h --seat 3"
KOVALEVSKAYA = "T987.8.987.98 AK.QJT.A.AKQT QJ.97.KQJT.J7 --game misere --seat 2"


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("holding AQ9", {"counts": [0, 110396, 74360, 0], "total": 184756}),
        ("holding ТД9 КВ9", {"versus": [38896, 145860, 0, 0]}),
        (f"solve {KOVALEVSKAYA}", {"tricks": 1}),
        (
            f"solve {KOVALEVSKAYA} --play Qs",
            {"tricks": 0, "after": dict.fromkeys(["Ts", "9s", "8s", "7s"], 0)},
        ),
        ("talon KJ987.J987.A.- --wanted 'As Qs Ac'", {"counts": [171, 57, 3], "total": 231}),
        (
            "splits 1 --vacant 3 1 --by-side",
            {
                "tables": [[{"lengths": [[1, 0]], "count": 3}, {"lengths": [[0, 1]], "count": 1}]],
                "total": 4,
            },
        ),
        ("splits --hand AKQ.AKQ.AKJ.AKQ d --given 'left Qd' --right-played Js", {"total": 48620}),
        (
            "event AKQ.AKQ.AKJ.AKQ ♦Д бланковая или вторая",
            {"event": "Qd singleton or doubleton", "count": 61490, "total": 184756},
        ),
        (
            "tricks AKQ.AKQ.AQ7.AQ7 --discard ..7.7 --game nt --seat 1 --given 'Kd Kh together'",
            {"hand": "AKQ.AKQ.AQ.AQ", "total": 87516},
        ),
    ],
)
def test_json_and_text(cardprob, command, expected):
    assert json.loads(cardprob(f"{command} --json")[1]).items() >= expected.items()
    status, out, err = cardprob(f"{command} --lang ru")
    assert (status, err) == (0, "")
    assert "Точно" in out or "играющий берёт" in out


@pytest.mark.slow
def test_what_beats_you(cardprob):
    down = json.loads(cardprob(f"{EXPLAIN} --json")[1])["down"]
    (reason,) = down["reasons"]
    assert (reason["event"], reason["count"], down["unexplained"]) == ("c 4-0", 16016, 0)
    assert reason["hits"] == reason["fresh"] == down["count"]
    assert (
        json.loads(cardprob(f"solve {' '.join(reason['example'])} --game h --seat 3 --json")[1])[
            "tricks"
        ]
        < 8
    )
    assert "♣ 4-0: 8.7% of layouts" in cardprob(EXPLAIN)[1]


def test_reference_tables(cardprob):
    tables = json.loads(cardprob("tables --json")[1])
    assert [split["count"] for split in tables["one_suit"]["4"]] == [16016, 91520, 77220]
    assert {sum(map(sum, grid)) for grid in tables["two_suits"].values()} == {184756}
    assert cardprob("tables")[1].split()[-3:] == ["3,628,800", "670,442,572,800", "184,756"]


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("ru", ";")])
def test_the_working_as_csv(cardprob, tmp_path, language, delimiter):
    path = tmp_path / "working.csv"
    cardprob(f"event AKQ.AKQ.AKJ.AKQ 'Qd singleton or doubleton' --csv {path} --lang {language}")
    with path.open(encoding="utf-8-sig", newline="") as text:
        assert [row[2] for row in csv.reader(text, delimiter=delimiter)][1:] == [
            "51480",
            "10010",
            "61490",
        ]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("splits", "one to four suits"),
        ("splits 8 8 8", "do not fit"),
        ("splits 4 --given 'left Kd'", "need --hand"),
        ("event AKQ.AKQ.AKJ.AKQ 'left Qd' --csv .", "cannot be written"),
        (f"solve {KOVALEVSKAYA} --play As", "♠A cannot be played"),
    ],
)
def test_bad_input(cardprob, command, cause):
    status, out, err = cardprob(command)
    assert (status, out) == (2, "")
    assert cause in err
