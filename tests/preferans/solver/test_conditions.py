"""What is known bears on the tricks and the advice; and the reasons for a result are true."""

import numpy as np
import pytest

from cardprob import InputError
from cardprob.core.logic import And, Not, Or
from cardprob.preferans import (
    Deal,
    Game,
    Known,
    Seat,
    advise,
    explain,
    read_contract,
    read_event,
    read_hand,
    trick_odds,
)
from cardprob.wording.preferans.events import plain_text

HAND, DISCARD = read_hand("AKQ.AKQ.AQ.AQ"), read_hand("..7.7")
ONE_LAYOUT = "left has Js 10s Jc 10c Kd Jd 10d Kh Jh 10h"


def counts(given, hand=HAND, discard=DISCARD, game=Game.NO_TRUMP, seat=Seat.FIRST):
    return np.array(trick_odds(hand, discard, game, seat, given=given).result().tricks.counts)


@pytest.mark.pyodide
def test_a_condition_and_its_opposite_add_up_to_all_layouts():
    given = read_event("left has ♥ >= 4 or ♦K singleton")
    inside, outside = counts(given), counts(Not(given))
    assert (inside + outside)[8:].tolist() == [78536, 105626, 594]
    assert inside.sum() == Known(HAND | DISCARD, given).layouts


def test_with_both_kings_in_one_hand_a_throw_in_always_works():
    given = read_event("♦K ♥K in one hand")
    for odds in trick_odds(HAND, DISCARD, Game.NO_TRUMP, Seat.FIRST, given=given).answers():
        assert odds.tricks.at_least(9).value == 1
    assert odds.tricks.total == 87516


@pytest.mark.slow
@pytest.mark.parametrize(("text", "total"), [("♦K ♥K in one hand", 87516), (ONE_LAYOUT, 1)])
def test_the_advice_follows_the_condition(text, total):
    job = advise(HAND | DISCARD, Seat.FIRST, bid=read_contract("8nt"), given=read_event(text))
    best = job.result().best
    assert (best.contract.level, best.chance.value, best.tricks.total) == (9, 1, total)


@pytest.mark.slow
def test_a_condition_tells_twin_discards_apart():
    given = read_event("♦K singleton and ♥K third")
    choices = (
        advise(HAND | DISCARD, Seat.FIRST, bid=read_contract("9nt"), given=given).result().choices
    )
    chances = {str(c.discard): c.chance.value for c in choices if str(c.contract) == "9nt"}
    assert chances["...Q7"] == 1 > chances["..Q7."]


def test_an_impossible_condition_is_refused_before_any_work():
    with pytest.raises(InputError, match="impossible"):
        advise(HAND | DISCARD, Seat.FIRST, given=read_event("left has ♥ >= 6"))


@pytest.mark.parametrize(
    ("hand", "discard", "contract", "seat", "first"),
    [
        ("Q.AKJ7..AKQ97", "T9...", "8h", 3, "c 4-0"),
        pytest.param("K87.97.987.87", ".A..K", "misere", 2, None, marks=pytest.mark.slow),
    ],
)
def test_every_figure_of_an_explanation_is_exact(hand, discard, contract, seat, first):
    hand, discard, contract = read_hand(hand), read_hand(discard), read_contract(contract)
    found = explain(hand, discard, contract, Seat(seat)).result()
    down = [n for n in range(11) if contract.undertricks(n)]
    extra = [] if contract.game is Game.MISERE else list(range(contract.level + 1, 11))

    def cases(given, results):
        return counts(given, hand, discard, contract.game, Seat(seat))[results].sum()

    assert first in (None, plain_text(found.down.reasons[0].event))
    assert found.down.unexplained < found.down.share.count / 4
    for account, results in ((found.down, down), (found.extra, extra)):
        assert account.share.count == cases(None, results)
        earlier = []
        for reason in account.reasons:
            assert reason.share == Known(hand | discard).chance(reason.event)
            assert reason.hits == cases(reason.event, results)
            assert reason.fresh == cases(And((reason.event, Not(Or(tuple(earlier))))), results)
            assert (
                Deal(reason.example, contract.game, Seat(seat)).outcomes().result().tricks
                in results
            )
            earlier.append(reason.event)
