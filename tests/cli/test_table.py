"""`table`: a deal against the engine. No test leans on which act the engine picks."""

import io
import json
import random
import sys
from dataclasses import replace

import pytest

from cardprob.cli.preferans.commentary import news, position
from cardprob.cli.preferans.moves import after_typed, prompt
from cardprob.core.errors import InputError
from cardprob.preferans import (
    Declaration,
    Kind,
    Rules,
    Seat,
    State,
    choose_act,
    read_records,
    write_act,
)
from cardprob.preferans.engine.analysing import is_forced
from cardprob.preferans.rules.contracts import MISERE
from cardprob.wording.preferans.tables import TableWords

ENGLISH = TableWords("en")
HANDS = "first: AQ97.KQ8.A.J9\nsecond: K8.AJ97.KT8.8\nthird: JT.T.QJ97.KQT\n"
WON = f"{HANDS}auction: 6s pass pass\n"
DECLARED = f"{WON}discard: ...97\ncontract: 6s\n"


def deal(text):
    (state,) = read_records(text)
    return replace(state, names=("Ann", "Bob", "Cy"))


@pytest.fixture
def sit(cardprob, monkeypatch):
    def run(flags, *answers):
        typed = "".join(f"{answer}\n" for answer in answers).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        return cardprob(f"table {flags}")

    return run


def rehearsed(number, seat, rules, words):
    """The deal played through the library, and his random acts as the table itself words them."""
    state, rng, typed = State.dealt(number, rules), random.Random(number), []
    while state.turn:
        if state.turn.seat != seat:
            act = choose_act(state, "beginner", seed=number).result().act
        elif is_forced(state):
            act = state.legal_acts()[-1]
        else:
            acts = state.legal_acts()
            act = rng.choice(acts[:2] if state.turn.kind is Kind.CALL else acts)
            if isinstance(act, Declaration) and act.contract:
                named = [words.contract(act.contract)] * (act.contract != MISERE)
                typed += [words.cards(act.discard), *named]
            else:
                typed.append(words.act(act))
        state = state.after(act)
    return state, typed


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    ("number", "flags", "rules"),
    [
        (1, "", Rules()),
        (2, "--rules rostov --concede", Rules("rostov", concede=True)),
        (3, "--rules leningrad --players 4", Rules("leningrad", 4)),
        (4, "--stalingrad --no-jumps", Rules(stalingrad=True, jumps=False)),
    ],
)
def test_a_deal_goes_as_it_does_in_the_library(sit, number, flags, rules, language):
    state, typed = rehearsed(number, 2, rules, TableWords(language))
    flags = f"--deal {number} --seat 2 --strength beginner {flags} --lang {language} --json"
    status, out, _ = sit(flags, *typed)
    found = json.loads(out)
    (record,) = read_records(found["record"])
    assert (status, record.hands, record.acts) == (0, state.hands, state.acts)
    assert (record.rules, found["score"]["net"]) == (rules, [*state.score.net])


def test_the_end_shows_the_score_and_a_record_that_opens(sit):
    state, typed = rehearsed(5, 1, Rules(), ENGLISH)
    out = sit("--deal 5 --seat 1 --strength beginner", *typed)[1]
    (record,) = read_records(out[out.index("title:") :])
    assert (record.acts, record.names) == (state.acts, ("You", "West", "East"))
    assert ENGLISH.number(state.score.net[0], 1, signed=True) in out.partition("Net")[2]


@pytest.mark.parametrize("answers", [(), ("quit",), ("ВЫХОД",)])
def test_he_may_leave_and_learns_no_other_hand(sit, answers):
    status, out, _ = sit("--deal 7 --seat 1 --json", *answers)
    (record,) = read_records(json.loads(out)["record"])
    assert (status, record.hands) == (0, (State.dealt(7).hands[0], None, None))
    assert "--deal 7 --seat 1" in sit("--deal 7 --seat 1", *answers)[1]


def test_a_bad_act_gets_its_cause_and_a_new_prompt(sit):
    out = sit("--deal 7 --seat 1 --bids-from-seven", "six\x1b[2J", "6s", "back")[1]
    for cause in ("is not a call", "bidding starts at 7♠", "nothing to take back"):
        assert cause in out
    assert (out.count("Your call (pass, 7♠ or higher, misère)> "), "\x1b" in out) == (4, False)


def test_an_act_that_is_taken_back_leaves_no_trace(sit):
    _, out, dialogue = sit("--deal 7 --seat 1 --json", "10nt", "назад")
    assert "Taken back." in dialogue
    assert read_records(json.loads(out)["record"])[0].acts == ()


def test_a_hint_is_that_of_the_analysis(sit, cardprob, tmp_path):
    _, out, dialogue = sit("--deal 7 --seat 1 --hints --json", "?")
    (path := tmp_path / "deal.txt").write_text(json.loads(out)["record"], encoding="utf-8")
    _, advice, choices, *_ = cardprob(f"analyse '{path}'")[1].split("\n\n")
    assert dialogue.count(f"Hint: {' '.join(advice.splitlines())}\n") == 2
    assert dialogue.count(choices) == 1


@pytest.mark.parametrize(
    ("record", "answers", "act"),
    [
        (HANDS, ["раз"], "6s"),
        (f"{HANDS}auction: 6s 6c pass", ["здесь"], "6c"),
        (WON, ["девятка червей, 7ч", "7 пик"], "7s ...97"),
        (f"{WON}rules: sochi, concede", ["без трёх"], "concede"),
        (f"{HANDS}auction: misere pass pass", ["As Ad"], "misere A..A."),
        (f"{DECLARED}whists: pass", ["полвиста"], "half"),
        (f"{DECLARED}whists: whist pass", ["лёжа"], "open"),
        (f"{DECLARED}whists: whist whist", ["туз пик"], "As"),
        (f"{DECLARED}whists: whist whist\nplay: As", ["8"], "8s"),
    ],
)
def test_acts_are_read_as_people_write_them(record, answers, act):
    state = deal(record)
    for answer in answers:
        state = after_typed(answer, state)
    assert write_act(state.acts[-1]) == act


@pytest.mark.parametrize(
    ("play", "answer", "cause"),
    [
        ("", "A", "“A” is not one card"),
        ("As", "Ac", "You must follow suit: ♠"),
        (
            "As",
            "7h",
            "There is no ♥7 in this hand",
        ),  # It is in the discard, which he must not learn.
        ("Ah 8h Th Jh", "Ac", "You must ruff"),
    ],
)
def test_a_card_that_cannot_be_played(play, answer, cause):
    with pytest.raises(InputError) as refusal:
        after_typed(answer, deal(f"{DECLARED}whists: whist whist\nplay: {play}"))
    assert cause in ENGLISH.error(refusal.value)


def test_a_defender_hears_the_contract_and_not_the_discard():
    before, after = (deal(text).view(Seat.SECOND) for text in (WON, DECLARED))
    assert news(ENGLISH, before, after) == ["Ann: 6♠"]


def test_an_all_pass_turns_the_talon_card_by_card():
    state = deal(f"{HANDS}talon: Ah 7h\nauction: pass pass pass\nplay: 9h 8h Th")
    views = [moment.view(Seat.FIRST) for moment in (*state.moments(), state)]
    assert news(ENGLISH, *views[2:4])[-1] == "The talon shows ♥A."
    assert news(ENGLISH, *views[5:7]) == ["Cy: ♥10", "    Trick 1: Cy", "The talon shows ♥7."]


def test_an_open_whister_sees_both_hands_and_plays_his_partners():
    view = deal(f"{DECLARED}whists: whist pass open\nplay: As 8s").view(Seat.SECOND)
    assert prompt(ENGLISH, view) == "Your partner’s card (♠J ♠10)"
    assert "\n".join(position(ENGLISH, view, Seat.SECOND)).splitlines() == [
        "6♠ (Ann). On the table: ♠A ♠8",
        "Ann, with the discard:  ♠Q97 ♣KQ8 ♦A ♥AJ97",
        "Cy:                     ♠J10 ♣10 ♦QJ97 ♥KQ10",
        "Bob:                    ♠K ♣AJ97 ♦K108 ♥8",
    ]
