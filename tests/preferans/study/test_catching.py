"""The cards of a misère, while the defenders do not know the discard."""

import pytest

from cardprob.preferans import Deal, Game, read_hand, read_records, review, value_cards
from cardprob.preferans.notation import read_card, read_play
from cardprob.preferans.rules.contracts import MISERE

THREE_KINGS = {"declarer": 2, "contract": MISERE, "shown": read_hand("AQ.AQ8.AQ8.AQ")}


def test_both_sides_see_a_guess_among_three_kings():
    ten, thrown = read_hand("K.JT9.JT9.JT8"), read_hand(".K.K.")
    defender = value_cards(ten, 1, talon=thrown, **THREE_KINGS).result()
    twelve, played = read_hand("JT987.K7.K7.K97"), read_play("Ks")
    declarer = value_cards(twelve, 2, discard=thrown, played=played, **THREE_KINGS).result()
    for down in (defender.forecast.down, declarer.forecast.down):
        assert down.value == pytest.approx(1 / 3, abs=0.02)
        assert not down.exact


@pytest.mark.pyodide
def test_the_card_that_catches_more_discards_is_preferred():
    hands = read_hand("JT.J7.Q9.QJT9"), read_hand("KQ.AKQ.KJ8.AK")
    talon = read_hand("A..A.")
    job = value_cards(hands[0], 1, declarer=3, contract=MISERE, talon=talon, shown=hands[1])
    worths = {card: worth for worth in job.result().cards for card in worth.choice}
    assert worths[read_card("9h")].loss.value == 0 < worths[read_card("7c")].loss.low

    # The open-card solver agrees that the club lets off a discard which the heart catches.
    twelve = read_hand("A987.T98.AT7.87")
    kept = [twelve - read_hand(discard) for discard in ("A..A.", ".T.A.", "..AT.")]
    after = [Deal((k, *hands), Game.MISERE, 3).outcomes().result().after for k in kept]
    assert any(each[read_card("7c")] == 0 < each[read_card("9h")] for each in after)


def test_a_misere_that_no_discard_can_spoil_is_exact():
    hands = read_hand("AKQ.AKQ.AK.AK"), read_hand("JT.JT.QJT.QJT")
    job = value_cards(
        hands[0], 1, declarer=2, contract=MISERE, talon=read_hand("9.9.."), shown=hands[1]
    )
    down = job.result().forecast.down
    assert (down.value, down.exact) == (0, True)


def test_the_review_leaves_a_misere_without_an_auction_a_misere():
    (record,) = read_records(
        "1: KJ.97.KQJT.J7\n2: T987.8.987.98\n3: AQ.QJT.A.AKQT\n"
        "declarer: second\ndiscard: Ac Kc\ncontract: misere"
    )
    (decision,) = review(record).result().decisions
    assert {worth.act.contract for worth in decision.choices} == {MISERE}
    assert not decision.is_mistake


def test_a_declarer_who_could_be_caught_is_never_told_that_he_is_safe():
    twelve, asked = read_hand("JT987.K7.K7.K97"), THREE_KINGS | {"played": read_play("Ks")}
    for discard in map(read_hand, ["87...", ".K..K", ".K..9"]):
        answer = value_cards(twelve, 2, **asked, discard=discard).result()
        hands = twelve - discard, THREE_KINGS["shown"], read_hand("K.JT9.JT9.JT8")
        after = Deal(hands, Game.MISERE, 2, asked["played"]).outcomes().result().after
        assert all((each.down.high > 0) == (after[each.act] > 0) for each in answer.cards)


def test_the_review_does_not_blame_a_defender_for_a_wrong_guess():
    (record,) = read_records(
        "1: JT.J7.Q9.QJT9\n2: KQ.AKQ.KJ8.AK\n3: 987.T98.T7.87\n"
        "declarer: third\ndiscard: As Ad\ncontract: misere"
    )
    record = record.view(1)
    verdicts = {
        card: review(record.after(read_card(card))).result().decisions[-1] for card in ("9h", "7c")
    }
    assert not verdicts["9h"].is_mistake
    assert verdicts["7c"].is_mistake
    assert verdicts["7c"].option.basis == "guesses"
