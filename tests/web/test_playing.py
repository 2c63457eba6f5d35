"""A game against the engine, in which nobody sees another's cards."""

import random
import re
from html import unescape

import pytest

from cardprob.preferans import Kind, Rules, Seat, State, read_act, read_records, write_record
from tests.browser.table import TIMID
from tests.preferans.dealt import random_act
from tests.web.seated import Seated
from tests.web.test_table_words import SIX
from tests.web.visits import markup
from web.bundle.preview import LocalPool
from web.links import seal, write_link
from web.pages.preferans.table import narration


def game(number, seat=Seat.FIRST, **more):
    link = {"tool": "table", "deal": str(number), "seat": str(seat), **more}
    return Seated(write_link(link), LocalPool())


def hidden_cards(sitting):
    view = sitting.record.view(sitting.seat)
    seen = {*view.played, *view.talon, *(card for hand in view.hands for card in hand or ())}
    return {card for hand in sitting.record.hands for card in hand} - seen


@pytest.mark.parametrize(
    ("number", "rules"),
    [(1, "sochi&players=3"), (2, "leningrad&players=4"), (3, "rostov"), (4, "sochi&players=4")],
)
def test_a_whole_game_gives_no_hidden_card_away_and_survives_every_reload(number, rules):
    rng, seat = random.Random(number), number % 3 + 1
    with Seated(f"tool=table&deal={number}&seat={seat}&rules={rules}", LocalPool()) as reader:
        while (moment := reader.sitting.moment).turn:
            page, words = unescape(markup(reader.app)), reader.app.tool.words
            for card in hidden_cards(reader.sitting):
                assert words.card(card) not in page
                assert words.spoken(card) not in page
            shown = moment.view(seat).hands
            for hand in (hand for hand in moment.hands if hand not in shown):
                assert str(hand) not in page + reader.app.link
                assert " ".join(words.holding(hand.holding(s)) for s in hand.ORDER) not in page
            with Seated(reader.app.link) as reloaded:
                assert reloaded.sitting == reader.sitting
            reader.make(random_act(moment, rng) if moment.turn.kind is not Kind.CALL else None)
        assert "Your result in whists" in reader.sentence
        assert reader.sitting.record.hands == State.dealt(number).hands
        link = reader.app.link
    with Seated(link) as reader:
        assert reader.tap("review").sitting.mode == "study"


def test_a_friend_gets_the_same_cards_seat_and_rules_whatever_his_own_are():
    with game(77, Seat.THIRD, rules="leningrad") as reader:
        reader.tap("word", "pass")
        link = unescape(
            re.search(r'id="invitation">.*?data-copy="[^?]*([^"]*)', markup(reader.app), re.DOTALL)[
                1
            ]
        )
    with Seated(link, stored='{"format": 1, "rules": {"rules": "rostov"}}') as friend:
        assert friend.sitting.record == State.dealt(77, Rules("leningrad"))
        assert friend.sitting.seat is Seat.THIRD


def test_a_tap_while_the_engine_thinks_does_nothing():
    with Seated("tool=table&deal=5&seat=3") as reader:
        assert not reader.use("word", "pass").use("card", "As").sitting.record.acts


def test_hints_are_shown_only_when_they_are_switched_on():
    with game(5) as reader:
        assert "★" not in markup(reader.app).partition('id="method"')[0]
        assert "★" in reader.tap("hints", 1).cloth


def test_the_coach_names_a_mistake_and_lets_it_be_taken_back():
    with game(5, coach="1") as reader:
        reader.tap("panel", "ladder").tap("word", "10nt")
        assert reader.sentence.startswith("10NT is a mistake that costs about")
        assert not reader.tap("take_back").sitting.record.acts


def played(record, seat, pool=None, **more):
    link = {"tool": "table", "mode": "play", "sealed": seal(write_record(record)), "seat": seat}
    return Seated(write_link(link | more), pool)


def test_the_coach_speaks_of_a_mistake_that_has_ended_the_deal():
    (timid,) = read_records(TIMID)
    with played(timid, "1", LocalPool(), coach="1") as reader:
        assert "is a mistake" in reader.sentence
        assert "Your result in whists" in reader.sentence


def test_the_coach_does_not_blame_the_advised_declaration(monkeypatch):
    monkeypatch.setattr(narration, "_is_advised", lambda *_: True)
    (timid,) = read_records(TIMID)
    with played(timid, "1", LocalPool(), coach="1") as reader:
        assert "mistake" not in reader.sentence
        assert not reader.offered("take_back")


def test_a_half_that_is_taken_over_is_put_in_words():
    (half,) = read_records(SIX.format("pass half"))
    with played(half, "2") as reader:
        assert reader.sentence == "Your partner takes half. Do you whist after all?"
        assert "half-whist" not in reader.tap("word", "whist").cloth.partition('id="news"')[0]
    (taken,) = read_records(SIX.format("pass half whist open"))
    with played(taken, "3") as reader:
        assert reader.sentence == "You have passed, so the whister plays your cards too."


def test_a_defender_of_a_misere_sees_the_same_twelve_cards_whatever_the_discard():
    (deal,) = read_records(SIX.partition("declarer")[0] + "auction: misere pass pass")
    cloths = set()
    for discard in ("A.K..", "..A.A"):
        with played(deal.after(read_act(f"misere {discard}", deal)), "2") as reader:
            cloths.add(reader.cloth)
    (cloth,) = cloths
    assert cloth.count('class="holding open"') == 2
    assert "Discard unseen" in cloth


def test_the_engine_plays_the_rest_and_the_next_deal_moves_the_seats_on():
    passed_out = State.dealt(9).after(None).after(None).after(None)
    link = {"tool": "table", "mode": "play", "deal": "9", "sealed": seal(write_record(passed_out))}
    with Seated(write_link(link | {"seat": "1", "strength": "beginner"}), LocalPool()) as reader:
        assert len(reader.tap("finish").sitting.record.played) == 30
        reader.tap("next")
        assert (reader.sitting.seat, reader.app.tool.setting("strength")) == (3, "beginner")
        assert reader.sitting.record.hands != passed_out.hands
