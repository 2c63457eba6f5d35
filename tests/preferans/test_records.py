"""The record of a deal. evening.txt pins the format: it must read the same in every release."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from cardprob import InputError
from cardprob.preferans import Hand, Rules, Seat, read_records
from cardprob.preferans.rules.acts import Declaration, Kind, write_act
from cardprob.preferans.rules.pack import PACK
from cardprob.preferans.notation.records import Record, write_record
from cardprob.preferans.notation.house import read_house
from cardprob.preferans.notation.house import write_house
from cardprob.preferans.notation.records.result import result_of
from cardprob.preferans.rules.house import HOUSE_OPTIONS
from cardprob.preferans.rules.whisting import open_whists

EVENING = Path(__file__).with_name("evening.txt").read_text(encoding="utf-8")
FIRST = EVENING.split("\n\n")[0]
HOUSES = [Rules(), Rules("leningrad", 4), Rules("rostov", stalingrad=True, greedy_whist=True)]


def random_record(seed):
    rng = random.Random(seed)
    cards = rng.sample(PACK, len(PACK))
    hands = tuple(Hand(cards[n : n + 10]) for n in (0, 10, 20))
    record = Record(hands, tuple(cards[30:]), rng.choice(HOUSES))
    while turn := record.turn:
        if turn.kind is Kind.CALL:
            acts = [None, None, *record.auction.open_bids[:1]]
        elif turn.kind is Kind.DECLARATION:
            discard = Hand(rng.sample([*record.kept(turn.seat)], 2))
            acts = [Declaration(discard, c) for c in record.seen_by(turn.seat).contracts[:9]]
        elif turn.kind is Kind.WHIST:
            acts = open_whists(record.rules, record.contract, record.whists)
        else:
            acts = record.position.legal()
        record = record.after(rng.choice(acts))
    return record


def test_the_pinned_evening():
    first, second, third = read_records(EVENING)
    assert (first.title, first.names) == ("Friday, deal 1", ("Анна", "<b>Борис</b>", "=Vera"))
    assert "|".join(map(spelt, first.acts)) == "6s|pass|pass|6s ...97|whist|pass|As|8s|Ts"
    assert first.comments == ((9, "a comment"),)
    assert (second.names, second.rules) == (("Борис", "Вера", "Анна"), Rules())
    assert " ".join(map(str, second.talon + second.played)) == "Ks 9h 9s Qs Js 7h 8h Qh"
    assert second.comments == ((0, "Распасы"), (9, "Прикуп взятку не берёт"))
    assert third.rules == Rules("leningrad", 4, half_whist=False, trick_price=4)
    assert (third.declarer, str(third.contract), third.turn) == (1, "misere", ("card", 2))


def test_it_may_stop_at_any_line_after_the_hands():
    lines = FIRST.splitlines()
    acts = [len(read_records("\n".join(lines[:n]))[0].acts) for n in range(5, len(lines) + 1)]
    assert acts == [0, 0, 0, 3, 3, 4, 6, 9]


@pytest.mark.parametrize("seed", range(12))
def test_what_is_written_reads_the_same_and_the_score_adds_up(seed):
    record = random_record(seed)
    assert sum(result_of(record).net) == pytest.approx(0)
    cut = record.until(seed * 7 % (len(record.acts) + 1))
    for each in (replace(record, comments=((0, "a # b"), (len(record.acts), "№1…"))), cut):
        assert read_records(write_record(each)) == (each,)
        assert read_records(write_record(each, russian=True)) == (each,)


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
        ("...97", "...98", 9, "not among your twelve"),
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


@pytest.mark.parametrize("seed", range(4))
def test_a_player_sees_nothing_that_is_hidden(seed):
    """Swapping two cards that he has not seen changes nothing for him."""
    record = random_record(seed)
    for moment in list(record.moments())[:9]:
        seat = moment.turn.seat
        one, other = (n for n in range(3) if n != seat - 1)
        seen = {*moment.played, *moment.discard}
        swapped = [Hand([next(c for c in moment.hands[n] if c not in seen)]) for n in (one, other)]
        hands = list(moment.hands)
        hands[one] = (hands[one] - swapped[0]) | swapped[1]
        hands[other] = (hands[other] - swapped[1]) | swapped[0]
        assert replace(moment, hands=tuple(hands)).seen_by(seat) == moment.seen_by(Seat(seat))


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
    hands = FIRST.partition("auction")[0].replace("deal 1", "deal #1")
    (passed,) = read_records(f"{hands}торговля: распасы")
    (misere,) = read_records(f"{hands}auction: misere pass pass\ndiscard: A..A.")
    assert (passed.title, passed.calls, str(misere.contract)) == (
        "Friday, deal #1",
        (None,) * 3,
        "misere",
    )
