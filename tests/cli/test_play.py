import json
import subprocess
import sys

import pytest

SURE = "AKQJT987.AK.87."  # Quick to solve.
CLASSIC = 'advise "Т К Д; Т К Д; Т Д 7; Т Д 7" --seat 1'


@pytest.mark.slow
def test_advice_for_the_classic_hand(cardprob):
    status, out, err = cardprob(CLASSIC)
    assert (status, err) == (0, "")
    assert "Discard ♦7 ♥7, declare 8 no trump, lead ♠A." in out
    rows = [line.split()[:2] for line in out.splitlines()]
    assert all(row in rows for row in (["8", "78,536"], ["9", "105,626"], ["10", "594"]))


@pytest.mark.slow
def test_tricks_as_json_from_a_process_with_workers():
    command = "preferans tricks AKQ.AKQ.AQ.AQ --discard ..7.7 --game nt --seat 1 --lead Ad --jobs 2"
    printed = subprocess.check_output(
        [sys.executable, "-m", "cardprob", *command.split(), "--json"]
    )
    assert json.loads(printed) == {
        "hand": "AKQ.AKQ.AQ.AQ",
        "discard": "..7.7",
        "game": "nt",
        "seat": 1,
        "lead": "Ad",
        "low_cards": "...",
        "counts": [0, 0, 0, 0, 0, 0, 0, 0, 84136, 100026, 594],
        "total": 184756,
        "exact": True,
    }


@pytest.mark.slow
def test_advice_as_json_under_house_rules(cardprob):
    rules = "--rules leningrad --players 4 --always-whist --whisted-ten"
    _, out, _ = cardprob(f"advise {SURE} --seat 1 --bid 10s {rules} --json")
    best, second, *_ = json.loads(out)["choices"]
    assert best == {
        "discard": "..87.",
        "contract": "10s",
        "lead": "As",
        "whists": 2 * 10 * 7.5 + 10 * 2.5,  # The pool counts double; the whister is fined 10.
        "margin": 0,
        "chance": 1,
        "margins": {"chance": 0},
        "counts": [0] * 10 + [184756],
        "exact": True,
        "tied": False,
        "too_close": False,
    }
    assert (second["contract"], second["tied"]) == ("10nt", True)


def test_russian_with_an_x_and_a_discard_in_brackets(cardprob):
    _, out, _ = cardprob("advise 'ТКДВ10987; ТК; (8х); -' --seat I --bid '10 пик' --lang ru")
    assert "Снесите ♦8 ♦7, закажите 10♠, ходите с ♠Т." in out
    assert "младшие свободные карты: ♦7" in out
    assert "Лучше вашего сноса нет." in out
    assert "+66,67" in out


@pytest.mark.slow
def test_the_auction_gives_the_bid_and_makes_the_figures_sampled(cardprob, facts):
    command = f"advise {SURE} --auction '9s 10s pass 10s pass'"
    found = facts(f"{command} --seat 1")
    best = found["choices"][0]
    assert (found["bid"], best["discard"], best["exact"]) == ("10s", "..87.", False)
    assert found["practical"]["whists"] == pytest.approx(200 / 3)  # The ten cannot fail.
    assert "hand 1 is declarer, not hand 2" in cardprob(f"{command} --seat 2")[2]


def test_the_worth_against_unseeing_defenders_stands_beside_the_exact_one(cardprob):
    command = f"advise {SURE} --seat 1 --bid 10s"
    sentence = "Against defenders who cannot see your cards it is worth +66.7"
    assert sentence in cardprob(command)[1].partition("Exact, over all 184,756 layouts.")[2]
    assert "Against defenders" not in cardprob(f"{command} --open")[1]


def test_a_hand_may_start_with_a_dash_or_come_in_pieces(cardprob):
    for hand in ("-.AKQJT987.AK.", "'-;ТКДВ10987;ТК;-'", "- ТКДВ10987 ТК -"):
        status, out, _ = cardprob(f"tricks {hand} --discard ...87 --game c --seat 2 --json")
        assert (status, json.loads(out)["hand"]) == (0, ".AKQJT987.AK.")


@pytest.mark.parametrize(
    ("command", "english", "russian"),
    [
        ("advise AKK.AKQ.AQ7.AQ7 --seat 1", "♠K appears twice", "♠К указана дважды"),
        ("advise AKQ.AKQ.AQ.AQ --seat 1", "this hand has 10", "здесь их 10"),
        (f"advise {SURE} --seat 4", "“4” is not a seat", "а не «4»"),
        (f"advise {SURE}", "required: --seat", "не хватает аргументов: --seat"),
        (f"advise {SURE} --seat 1 --jobs 0", "--jobs takes", "В --jobs нужно"),
        (f"advise {SURE} --seat 1 --players two", "not “two”", "не «two»"),
        (f"advise {SURE} --seat 1 --rules '{{0}}\nx'", "“{0} x” is not", "«{0} x»"),
        (f"advise {SURE} --seat 1 --bid 5s", "six to ten", "от шести до десяти"),
        (f"advise {SURE} --seat 1 --fast", "unrecognized", "неизвестные аргументы"),
        ("tricks AKQ.AKQ.AQ.AQ --game nt --seat 1", "--discard", "карты сноса"),
        ("tricks AKQ.AKQ.AQ.AQ --discard ..7.7 --game z --seat 1", "not a game", "не игра"),
    ],
)
def test_bad_input_is_one_line_in_the_users_language(
    cardprob, monkeypatch, command, english, russian
):
    for language, cause in (("en", english), ("ru_RU.UTF-8", russian)):
        monkeypatch.setenv("LANGUAGE", language)
        status, out, err = cardprob(command)
        assert (status, out, err.count("\n")) == (2, "", 1)
        assert cause in err


@pytest.mark.parametrize(
    ("system", "cause"),
    [("Russian_Russia.1251", "не игра"), ("English_Ireland.1252", "not a game")],
)
def test_with_no_variable_set_the_language_is_the_locales(cardprob, monkeypatch, system, cause):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("locale.setlocale", lambda *_: system)
    assert cause in cardprob("tricks AKQ.AKQ.AQ.AQ --discard ..7.7 --game z --seat 1")[2]
