"""`analyse`. No test leans on the network's taste: the positions are sure, or only shapes count."""

import io
import json
import os
import subprocess
import sys

import pytest

from cardprob.preferans import read_act, read_records, write_act

HANDS = "first: AQ97.KQ8.A.J9\nsecond: K8.AJ97.KT8.8\nthird: JT.T.QJ97.KQT\n"
WON = f"{HANDS}auction: 6s pass pass\n"
DECLARED = f"{WON}discard: ...97\ncontract: 6s\n"
LED = f"{DECLARED}whists: whist whist\nplay: As\n"
SEEN = (
    "first: ?\nsecond: K8.AJ97.KT8.8\nthird: ?\ntalon: Ah 7h\nauction: 6s pass pass\n"
    "discard: ?\ncontract: 6s\nwhists: whist whist\n"
)


@pytest.fixture
def piped(cardprob, monkeypatch):
    def run(text, flags="--json --effort quick"):
        content = text if isinstance(text, bytes) else text.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
        status, out, err = cardprob(f"analyse - {flags}")
        return status, [*map(json.loads, out.splitlines())] if "--json" in flags else out, err

    return run


@pytest.mark.parametrize(
    ("record", "seat", "kind"),
    [
        (HANDS, 1, "call"),
        (WON, 1, "declaration"),
        (f"{DECLARED}whists: pass", 3, "whist"),
        (f"{DECLARED}whists: whist pass", 2, "opening"),
        (LED, 2, "card"),
        (f"{HANDS}auction: pass pass pass", 1, "card"),
    ],
)
def test_every_kind_of_decision_has_legal_choices_best_first(piped, record, seat, kind):
    status, (found,), _ = piped(record)
    (state,), choices = read_records(record), found["choices"]
    assert (status, found["seat"], found["kind"], found["basis"]) == (0, seat, kind, "network")
    acts, legal = {read_act(choice["act"], state) for choice in choices}, {*state.legal_acts()}
    assert acts < legal if kind == "declaration" else acts == legal
    assert {*map(write_act, acts)} == {choice["act"] for choice in choices}
    losses = [choice["loss"] for choice in choices]
    assert (losses[0], losses) == (0, sorted(losses))
    assert all(choice["margin"] > 0 and not choice["exact"] for choice in choices)


def test_the_cards_that_he_cannot_see_change_nothing(piped):
    whole, seen = piped(f"{LED}---\n{SEEN}play: As\n", "--json --deals 16")[1]
    assert whole == seen
    # Declarer has nine cards left, and each of them is one that the defender has not seen.
    assert sum(seen["holds"].values()) == pytest.approx(9)


def test_on_an_unknown_hands_turn_there_are_forecasts_and_no_choices(piped):
    (found,) = piped(SEEN)[1]
    assert (found["seat"], found["choices"]) == (2, [])
    assert sum(found["chances"]) == pytest.approx(1)
    assert "On turn: first hand." in piped(SEEN, "--effort quick")[1]


def test_a_finished_deal_has_its_score(piped):
    (found,) = piped(f"{DECLARED}whists: whist whist\ntricks: 6 2 2")[1]
    assert (found["kind"], found["exact"], found["choices"]) == (None, True, [])
    assert (found["score"]["pool"], found["score"]["whists"]) == ([2, 0, 0], [0, 4, 4])


@pytest.mark.parametrize(
    ("record", "flags", "method"),
    [
        (LED, "--effort quick", "network’s estimates"),
        (LED, "--deals 8", "seen and heard: 8."),
        (f"{DECLARED}whists: whist pass open\nplay: As 8s Ts", "", "The figures are exact."),
    ],
)
def test_the_text_says_where_its_figures_come_from(piped, record, flags, method):
    out = piped(record, flags)[1]
    assert method in out
    assert ("≈" in out, "±" in out) == ("quick" in flags, bool(flags))


def test_a_bad_record_has_its_line_and_the_stream_goes_on(piped):
    status, (bad, good), err = piped(f"{HANDS}auction: 5s\n---\n\n---\n{HANDS}---\n")
    assert (status, good["kind"]) == (2, "call")
    assert bad["error"].startswith("Line 4: ")
    assert "Deal 1 is skipped. Line 4" in err


def test_a_stream_is_read_as_a_file_is(piped, cardprob, tmp_path):
    text = f"название: Вечер\n---\nправила: ростов\n{HANDS}---\n{WON}---\nrules: sochi\n{WON}"
    (path := tmp_path / "evening.txt").write_text(text, encoding="utf-8")
    filed = cardprob(f"analyse '{path}' --json --effort quick")[1].splitlines()
    _, rostov, sochi = streamed = piped(text)[1]
    assert streamed == [*map(json.loads, filed)]
    assert rostov != sochi


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1251", "utf-16"])
def test_standard_input_may_be_in_any_encoding_of_a_file(piped, encoding):
    text = f"{HANDS}торговля: пас\r\n---\r\n{HANDS}торговля: пас пас\r\n"
    assert [found["seat"] for found in piped(text.encode(encoding))[1]] == [2, 3]


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [("", "", "no deal here"), (HANDS, "--deals 0", "--deals"), (HANDS, "--effort max", "max")],
)
def test_bad_input_is_one_line(piped, text, flags, cause):
    status, out, err = piped(text, flags)
    assert (status, out, err.count("\n"), cause in err) == (2, "", 1, True)


@pytest.mark.skipif(sys.platform == "emscripten", reason="needs a process")
def test_each_record_is_answered_before_the_next_is_sent():
    command = [sys.executable, "-m", "cardprob", "preferans", "analyse", "-", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    buffered = {**os.environ, "PYTHONUNBUFFERED": ""}
    with subprocess.Popen([*command, "--effort", "quick"], **pipes, env=buffered) as engine:
        for record, kind in ((HANDS, "call"), (WON, "declaration")):
            engine.stdin.write(f"{record}---\n".encode())
            engine.stdin.flush()
            assert json.loads(engine.stdout.readline())["kind"] == kind
    assert engine.returncode == 0
