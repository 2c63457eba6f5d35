"""A real deal is tapped in at the table, and nothing that was tapped is lost."""

import pytest

from cardprob.preferans import Kind, Seat, read_card, read_records, write_record
from tests.preferans.dealt import random_deal, random_rules
from tests.web.seated import Seated
from tests.web.visits import markup
from web.bundle.preview import LocalPool
from web.links import read_link, write_link
from web.pages.preferans.felt.staging import wants_talon
from web.pages.preferans.remembered import values_of
from web.pages.preferans.table.example import EXAMPLE

(DEAL,) = read_records(EXAMPLE)


def follow(deal, seat, acts=None, **options):
    """The reader at the table, after so many acts of the deal."""
    record = write_record(deal.until(len(deal.acts) if acts is None else acts).view(seat))
    link = {"tool": "table", "mode": "follow", "seat": str(seat), "record": record}
    return Seated(write_link(link), **options)


def tap_in(reader, deal, each_act=lambda: None):
    while (record := reader.sitting.record).turn:
        if wants_talon(record):
            picked = reader.app.tool.desk.choosing.picked
            reader.tap("card", next(c for c in deal.talon if c not in (*record.talon, *picked)))
        else:
            reader.make(deal.acts[len(record.acts)])
        each_act()


@pytest.mark.parametrize("seed", range(12))
def test_any_deal_is_followed_from_any_seat_to_its_score(seed):
    deal, seat = random_deal(seed, random_rules(seed)), Seat(seed % 3 + 1)
    with Seated(write_link({"tool": "table", **values_of(deal.rules)})) as reader:
        reader.tap("start", "follow").tap("seat", seat).use("hand", deal.hands[seat - 1])
        tap_in(reader, deal)
        record = reader.sitting.record
        assert record.score == deal.score
        assert 'id="score"' in reader.cloth
        if deal.played:  # Then the cards have told all that he did not see.
            assert (record.hands, record.discard) == (deal.hands, deal.discard)
        # Besides a tap for each act: two to begin, the talon, the discard, and each jump of his.
        jumps = sum(turn.seat is seat for turn in deal.auction.turns)
        assert reader.taps <= len(deal.acts) + 2 + 2 + 2 + jumps


@pytest.mark.parametrize("seed", [1, 4])
def test_the_same_moment_comes_back_at_every_act(seed):
    deal = random_deal(seed) if seed > 1 else DEAL

    def comes_back():
        link, cloth, moment = reader.app.link, reader.cloth, reader.sitting.moment
        if reader.app.tool.desk.choosing.picked:
            return
        with Seated(link) as reloaded:
            assert (reloaded.app.link, reloaded.cloth) == (link, cloth)
        elsewhere = reader.use("tool", "talon").app.link
        with Seated(elsewhere, stored=reader.app.memory.text) as reloaded:
            assert reloaded.use("tool", "table").sitting.moment == moment
        assert reader.visit(link).cloth == cloth  # As Back does.

    with follow(deal, Seat.SECOND, 0) as reader:
        tap_in(reader, deal, comes_back)


def test_his_only_card_plays_itself():
    with follow(DEAL, Seat.THIRD, 10) as reader:
        reader.tap("card", "Kc").tap("card", "7c")
        assert reader.sitting.record.played[-1] == read_card("Tc")


def test_a_wrong_card_is_changed_and_the_later_ones_stay():
    with follow(DEAL, Seat.THIRD, 22) as reader:
        before = reader.app.link, reader.app.place
        reader.tap("at", 11).tap("card", "9c")
        played = [*map(str, reader.sitting.record.played)]
        assert played == [str(card).replace("7c", "9c") for card in DEAL.played[:15]]
        assert reader.app.place > before[1]  # So Back returns to the deal as it was.
        assert reader.tap("restore").app.link == before[0]


def test_a_card_that_he_played_later_changes_places_with_the_wrong_one():
    with follow(DEAL, Seat.FIRST, 16) as reader:
        reader.tap("at", 10).tap("card", "Qc")
        assert " ".join(map(str, reader.sitting.record.played[3:9])) == "Qc 7c Tc Kc Ac Js"


def test_a_card_that_cannot_fall_is_refused_with_its_cause():
    with follow(DEAL, Seat.SECOND, 8) as reader:
        link = reader.app.link
        assert "must follow suit" in reader.use("card", "Ac").sentence
        assert reader.app.link == link


def test_a_deal_ends_by_giving_the_tricks():
    with follow(DEAL, Seat.SECOND, 10) as reader:
        reader.tap("panel", "claim")
        assert ("tricks", "0 0") not in reader.offered("tricks")  # He has taken one.
        reader.tap("tricks", "0 7").tap("tricks", "1 2")
        assert reader.sitting.record.score == DEAL.score
        assert reader.sentence == "6♠ is made. Your result in whists: −14.0."
        assert reader.tap("at", "back").sitting.record.turn


@pytest.mark.parametrize("entered", [Seat.SECOND, Seat.THIRD])
def test_declarer_enters_either_open_hand_and_gets_the_exact_answer(entered):
    (deal,) = read_records(EXAMPLE.replace("closed", "open"))
    record = (
        write_record(deal.until(28)).replace("K8.AJ97.KT8.8", "?").replace("JT.T.QJ97.KQT", "?")
    )
    with Seated(write_link({"tool": "table", "record": record}), LocalPool()) as reader:
        reader.tap("enter", entered).use("hand", deal.hands[entered - 1])
        assert reader.sitting.record == deal.until(28)
        reader.tap("card", deal.acts[28]).tap("card", deal.acts[29]).tap("card", deal.acts[30])
        assert reader.sentence == "Exact Any card will do."


def test_a_misere_is_defended_without_naming_the_discard():
    with Seated("tool=table") as reader:
        reader.tap("start", "follow").use("hand", "K.JT9.JT9.JT8")
        reader.tap("word", "pass").tap("word", "misere").tap("word", "pass")
        reader.tap("card", "Kc").tap("card", "Kd").tap("word", "misere")
        reader.tap("enter", 3).use("hand", "AQ.AQ8.AQ8.AQ").tap("card", "Jc")
        assert reader.sitting.record.turn == (Kind.CARD, Seat.SECOND)
        assert {("card", "Kc"), ("card", "7c")} <= {*reader.offered("card")}


def test_the_exact_advice_is_shown_at_the_discard_and_taken_in_one_tap():
    with Seated("tool=table", LocalPool()) as reader:
        reader.tap("start", "follow").use("hand", "AKQJT987.AK..")
        reader.use("word", "10s").use("word", "pass").use("word", "pass")
        reader.tap("card", "8d").tap("card", "7d")
        assert reader.sentence.startswith("Exact Discard ♦8 ♦7, declare 10♠")
        auction = reader.sitting.record.auction
        # The advice's own tab continues this deal, with its calls and its talon.
        reader.use("step", "advice").use("play")
        assert (reader.sitting.record.auction, str(reader.sitting.record.discard)) == (
            auction,
            "..87.",
        )


def test_each_of_his_cards_shows_its_loss():
    with follow(DEAL, Seat.SECOND, 11, pool=LocalPool()) as reader:
        assert reader.cloth.count('<small class="mark ') == len(reader.offered("card")) == 4
        assert "★" in reader.cloth
        assert 'id="holds"' in markup(reader.app)


def test_the_next_deal_moves_the_seats_on_and_the_last_one_is_kept():
    with follow(DEAL, Seat.SECOND) as reader:
        reader.tap("next").use("hand", "AKQJT987.AK..")
        assert reader.sitting.seat is Seat.FIRST
        assert 'name="kept"' in reader.app.page.form.below


def test_half_a_hand_survives_a_reload():
    with Seated("tool=table") as reader:
        link = reader.tap("start", "follow").tap("seat", 3).use("hand", "AKQ.7..").app.link
    with Seated(link) as reader:
        assert (str(reader.app.page.form.picker.cards), read_link(link)["entering"]) == (
            "AKQ.7..",
            "3",
        )


def test_other_rules_apply_to_the_deal_and_can_be_undone():
    with follow(DEAL, Seat.SECOND, 12) as reader:
        reader.use("rules", "rostov")
        assert (reader.sitting.record.rules.convention, len(reader.sitting.record.acts)) == (
            "rostov",
            12,
        )
        assert not reader.use("bids_from_seven", "1").sitting.record.acts
        assert len(reader.tap("restore").sitting.record.acts) == 12
