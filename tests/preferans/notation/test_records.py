"""The record of a deal. evening.txt pins the format: it must read the same in every release."""

import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from cardprob import InputError
from cardprob.preferans import (
    Rules,
    Seat,
    State,
    read_act,
    read_contract,
    read_records,
    write_act,
    write_record,
)
from cardprob.preferans.notation.house import read_house, write_house
from cardprob.preferans.rules.house import HOUSE_OPTIONS
from tests.preferans.dealt import random_deal, random_rules

EVENING = Path(__file__).with_name("evening.txt").read_text(encoding="utf-8")
FIRST = EVENING.split("\n\n")[0]
HANDS = FIRST.partition("auction")[0]
# Records as version 1 of the format was written, with the acts and the net that each then had.
STORED = json.loads(Path(__file__).with_name("stored.json").read_text(encoding="utf-8"))


def reads_back(state):
    return all(read_records(write_record(state, russian=ru)) == (state,) for ru in (False, True))


def test_the_pinned_evening():
    first, second, third = read_records(EVENING)
    assert (first.title, first.names) == ("Friday, deal 1", ("Анна", "<b>Борис</b>", "=Vera"))
    assert "|".join(map(write_act, first.acts)) == (
        "6s|pass|pass|6s ...97|whist|pass|closed|As|8s|Ts"
    )
    assert first.comments == ((10, "a comment"),)
    assert (second.names, second.rules) == (("Борис", "Вера", "Анна"), Rules())
    assert " ".join(map(str, second.talon + second.played)) == "Ks 9h 9s Qs Js 7h 8h Qh"
    assert second.comments == ((0, "Распасы"), (9, "Прикуп взятку не берёт"))
    assert third.rules == Rules("leningrad", 4, half_whist=False, trick_price=4)
    assert (third.declarer, str(third.contract), third.turn) == (1, "misere", ("card", 2))


def test_it_may_stop_at_any_line_after_the_hands():
    lines = FIRST.splitlines()
    acts = [len(read_records("\n".join(lines[:n]))[0].acts) for n in range(5, len(lines) + 1)]
    assert acts == [0, 0, 0, 3, 3, 4, 6, 10]


@pytest.mark.parametrize("case", STORED, ids=lambda case: case["acts"][:24])
def test_a_stored_record_reads_as_it_always_has(case):
    (state,) = read_records(case["text"])
    acts = [act for act in map(write_act, state.acts) if act not in ("open", "closed")]
    assert ("|".join(acts), state.lies_open) == (case["acts"], case["open"])
    assert [*state.score.net] == pytest.approx(case["net"])


@pytest.mark.parametrize("seed", [pytest.param(0, marks=pytest.mark.pyodide), *range(1, 40)])
def test_what_is_written_reads_the_same(seed):
    record = random_deal(seed, random_rules(seed))
    assert reads_back(replace(record, comments=((0, "a # b"), (len(record.acts), "№1…"))))
    for acts in (seed % 9, seed * 7 % 23):
        cut = record.until(acts)
        assert reads_back(cut)
        assert reads_back(cut.view(Seat(seed % 3 + 1)))
        if record.played and cut.turn.kind in ("opening", "card"):
            assert reads_back(claimed := cut.claimed(record.score.tricks))
            assert reads_back(claimed.view(Seat(seed % 3 + 1)))


@pytest.mark.parametrize("seed", range(10))
def test_every_act_reads_as_it_is_written(seed):
    record = random_deal(seed, random_rules(seed))
    for moment in record.moments():
        for each in (moment, moment.view(Seat.FIRST)):
            acts = each.legal_acts()[-3:]
            assert tuple(read_act(write_act(act), each) for act in acts) == acts


def test_an_act_may_be_given_in_russian():
    (record,) = read_records(FIRST.replace("3 players", "concede"))
    spelt = {0: "6 пик", 3: "Без трёх", 4: "вист", 6: "В светлую", 7: "Тп"}
    acts = [write_act(read_act(text, record.until(n))) for n, text in spelt.items()]
    assert acts == ["6s", "concede", "whist", "open", "As"]
    with pytest.raises(InputError, match="not a way to play"):
        read_act("open it", record.until(6))


@pytest.mark.parametrize(
    ("talon", "cards"),
    [("? ?", "None None"), ("?", "None None"), ("Ah ?", "Ah None"), ("? Ah", "None Ah")],
)
def test_what_is_not_known_is_a_question_mark(talon, cards):
    (state,) = read_records(f"first: ?\nвторая: K8.AJ97.KT8.8\n3: ？\ntalon: {talon}")
    assert [hand is None for hand in state.hands] == [True, False, True]
    assert " ".join(map(str, state.talon)) == cards
    assert reads_back(state)


@pytest.mark.parametrize(
    ("whists", "turn", "lies_open"),
    [
        ("whist pass", ("opening", 2), False),
        ("whist pass open", ("card", 1), True),
        ("пас вист (втёмную)", ("card", 1), False),
        ("whist pass\nplay: As", ("card", 2), False),
        ("pass whist open\nplay: As", ("card", 3), True),
        ("whist whist open\nplay: As", ("card", 2), True),
    ],
)
def test_open_or_closed(whists, turn, lies_open):
    (state,) = read_records(f"{FIRST.partition('whists')[0]}whists: {whists}")
    assert (state.turn, state.lies_open) == (turn, lies_open)
    assert reads_back(state)


@pytest.mark.parametrize(
    ("text", "net"),
    [
        ("declarer: 2\ncontract: 6s\nwhists: whist whist\ntricks: 1 7 2", (-18, 14, 4)),
        ("взятки: 1-7-2\nиграет: 2\nзаказ: 6 пик\nвисты: вист вист", (-18, 14, 4)),
        ("auction: all-pass\ntricks: 0, 4, 6", (40, -10, -30)),
        ("contract: распасы\nrules: 4 players\ntricks: 3 3 3", (-5, -5, -5, 15)),
        ("declarer: 3\ncontract: misere\ntricks: 5 2 3", (100, 100, -200)),
        ("declarer: 1\ncontract: 8h\nwhists: pass pass\ntricks: 0 0 0", (40, -20, -20)),
        ("declarer: 1\ncontract: 6h\nwhists: pass half\ntricks: 0 0 0", (28 / 3, -20 / 3, -8 / 3)),
        ("rules: concede\ndeclarer: 1, 7h\ncontract: concede\ntricks: 0 0 0", (-80, 40, 40)),
    ],
)
def test_a_deal_given_by_its_result_alone(text, net):
    (state,) = read_records(text)
    assert state.score.net == pytest.approx(net)
    assert reads_back(state)
    assert read_records(f"{text}\n---\n{text}") == (state, state)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tricks: 6 2", "add up to ten"),
        ("tricks: 6 2 3", "add up to ten"),
        ("tricks: 0 5 5", "fewer tricks"),
        ("tricks: six 2 2", "six"),
        ("tricks 6 2 2", "a colon"),
        ("declarer: first, 7s", "winning bid of 7s"),
    ],
)
def test_a_result_or_a_bid_that_cannot_be(line, cause):
    with pytest.raises(InputError, match=f"Line 5: .*{cause}"):
        read_records(FIRST.replace("third:", f"{line}\nthird:"))


def test_tricks_after_the_last_card_must_agree_with_the_cards():
    record = next(deal for deal in map(random_deal, range(9)) if deal.played)
    tricks = " ".join(map(str, record.score.tricks))
    assert read_records(f"{write_record(record)}tricks: {tricks}") == (record,)
    with pytest.raises(InputError, match=f"give the tricks {tricks}"):
        read_records(f"{write_record(record)}tricks: 10 10 10")


def test_a_heading_may_begin_with_the_word_for_tricks():
    (state,) = read_records(FIRST.replace("title: Friday, deal 1", "Взятки на бубне"))
    assert state.title == "Взятки на бубне"


@pytest.mark.parametrize("bid", ["6s", "8h", "misere"])
def test_the_winning_bid_is_kept_when_the_calls_are_not_known(bid):
    assert reads_back(State(named=(Seat.SECOND, read_contract(bid))))


@pytest.mark.parametrize("option", HOUSE_OPTIONS)
@pytest.mark.parametrize("value", [True, False])
def test_every_house_rule_is_written_and_read_in_russian(option, value):
    rules = Rules("leningrad", 4, trick_price=3, **{option: value})
    assert not re.search("[a-z]", text := write_house(rules, russian=True))
    assert read_house(text) == rules


def test_the_evening_survives_writing():
    records = read_records(EVENING)
    assert read_records("\n".join(map(write_record, records))) == records


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n").encode("cp1251", "ignore"),
        lambda text: text.encode("utf-16"),
        lambda text: "\ufeff" + text.replace(": ", ":\u00a0").replace("\n", " \t\n"),
        lambda text: "[code]\n" + "".join(f"> {line}\n" for line in text.splitlines()) + "[/code]",
        lambda text: text.replace("auction: 6s pass pass", "Торговля : раз, пас, пас"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: "\n".join(reversed(text.splitlines())),
    ],
)
def test_a_messy_text_reads_as_the_clean_one(change):
    assert read_records(change(FIRST)) == read_records(FIRST)


@pytest.mark.parametrize(
    ("good", "bad", "line", "cause"),
    [
        ("K8.AJ97", "K9.AJ97", 4, "twice"),
        ("KT8.8", "KT8.", 4, "has 9"),
        ("...A7", "...A8", 6, "leave Ah and 7h"),
        ("3 players", "5 players", 7, "not a convention"),
        ("6s pass pass", "6s 6s pass", 8, "does not beat"),
        ("6s pass pass", "6s pass", 9, "a call is missing"),
        ("6s pass pass", "pass pass pass", 9, "All three have passed"),
        ("6s pass pass", "7s pass pass", 10, "cannot be declared"),
        ("...97", "...98", 9, "not among declarer’s twelve"),
        ("discard: ...97", "", 10, "discards two cards"),
        ("whist pass", "whist half", 11, "Only the second"),
        ("whist pass", "pass pass", 12, "Nothing more"),
        ("whists: whist pass", "", 12, "call is missing"),
        ("As 8s", "As 7c", 12, "must follow suit"),
        ("As 8s", "Ks 8h", 12, "lacks it"),
        ("As 8s", "9h 7h", 12, "in the discard"),
        ("whists: whist pass", "whists: whist\nwhists: pass", 12, "A repeated key"),
        ("talon:", "tallon:", 6, "not a key"),
        ("talon:", "talon", 6, "a colon"),
        ("a comment", "x" * 1000, 12, "longer than"),
    ],
)
def test_a_broken_record_is_refused_at_its_line(good, bad, line, cause):
    with pytest.raises(InputError, match=f"Line {line}: .*{cause}"):
        read_records(FIRST.replace(good, bad))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("# nothing", "no deal"), ("\n" * 400_001, "400 kB"), (f"{FIRST}\n" * 101, "100 deals")],
    ids=["empty", "long", "many"],
)
def test_the_limits(text, cause):
    with pytest.raises(InputError, match=cause):
        read_records(text)


def test_damaged_records_are_read_or_refused():
    rng, refused = random.Random(5), 0
    for _ in range(150):
        text = list(EVENING)
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(text))
            text[start : start + rng.randrange(9)] = rng.choices(EVENING, k=rng.randrange(3))
        try:
            records = read_records("".join(text))
        except InputError:
            refused += 1
        else:
            assert [read_records(write_record(each))[0] for each in records] == [*records]
    assert 50 < refused < 150


def test_a_half_that_is_taken_over_reads_back():
    (record,) = read_records(FIRST.replace("whist pass", "пас полвиста вист"))
    assert record.whists == ("pass", "half", "whist")
    assert read_records(write_record(record)) == (record,)


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("sochi, 3 players", "Сочинка втроём"),
        ("auction: 6s pass pass", "auction: 6s pass pass\nиграет: Анна"),
    ],
)
def test_other_words_for_the_same(usual, other):
    assert read_records(FIRST.replace(usual, other)) == read_records(FIRST)


def test_what_goes_without_saying():
    hands = HANDS.replace("deal 1", "deal #1")
    (passed,) = read_records(f"{hands}торговля: распасы")
    (misere,) = read_records(f"{hands}auction: misere pass pass\ndiscard: A..A.")
    assert (passed.title, passed.auction.calls, str(misere.contract)) == (
        "Friday, deal #1",
        (None,) * 3,
        "misere",
    )
