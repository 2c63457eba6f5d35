import random

import pytest

from cardprob import InputError
from cardprob.preferans import Deal, Game, Hand, Seat, read_hand
from cardprob.preferans.notation import read_play
from cardprob.preferans.rules.pack import PACK, RANKS, SUITS
from cardprob.preferans.solver.deal import deal_out
from tests.preferans.minimax import minimax

KOVALEVSKAYA = tuple(map(read_hand, ["T987.8.987.98", "AK.QJT.A.AKQT", "QJ.97.KQJT.J7"]))


@pytest.mark.pyodide
def test_kovalevskayas_misere_is_caught_only_by_a_diamond():
    outcomes = Deal(KOVALEVSKAYA, Game.MISERE, Seat.SECOND).outcomes().result()
    assert outcomes.tricks == 1
    assert Hand(card for card, tricks in outcomes.after.items() if tricks) == read_hand("..KQJT.")


@pytest.mark.parametrize("game", Game)
def test_every_card_of_a_trick_against_minimax(game):
    rng = random.Random(game.value)
    trump = SUITS.index(game.trump) if game.trump else None
    for seat, leader in [(1, 0), (2, 2), (3, 1)] * 2:
        cards = rng.sample(PACK, 12)
        suits = [[c for c in PACK if c.suit is suit and c in cards] for suit in SUITS]
        owners = ["".join("DLR"[cards.index(card) // 4] for card in suit) for suit in suits]
        deal = Deal(tuple(Hand(cards[at : at + 4]) for at in (0, 4, 8)), game, Seat(seat))
        places = {card: (s, p) for s, suit in enumerate(suits) for p, card in enumerate(suit)}
        for _ in range(3):
            trick = [places[card] for card in deal.played]
            assert deal.outcomes().result().after == {
                card: minimax(owners, trump, game is Game.MISERE, leader, [*trick, places[card]])
                for card in deal.legal
            }
            deal = deal.after(rng.choice(deal.legal))


@pytest.mark.parametrize("game", Game)
def test_a_whole_deal_ends_as_promised_after_any_card(game):
    rng = random.Random(game.value)
    deal = Deal(deal_out([Hand()] * 3, rng), game, rng.choice(list(Seat)))
    promised = deal.outcomes().result().tricks
    while deal.legal:
        outcomes = deal.outcomes().result()
        assert outcomes.tricks == promised
        card = rng.choice(deal.legal)
        deal, promised = deal.after(card), outcomes.after[card]
    assert deal.winners.count(0) == promised == deal.outcomes().result().tricks


def test_a_void_must_ruff_and_a_card_out_of_turn_is_refused():
    hands = tuple(map(read_hand, ["AK...", ".7..7", ".8.8."]))
    deal = Deal(hands, Game.HEARTS, Seat.FIRST, read_play("As"))
    assert list(map(str, deal.legal)) == ["7h"]
    with pytest.raises(InputError, match="7c cannot be played as card 2"):
        Deal(hands, Game.HEARTS, Seat.FIRST, read_play("As 7c"))


@pytest.mark.parametrize(
    ("hands", "cause"), [("A... K... A...", "twice"), ("A... K... QJ...", "1, 1, 2")]
)
def test_what_is_no_deal(hands, cause):
    with pytest.raises(InputError, match=cause):
        Deal(tuple(map(read_hand, hands.split())), Game.NO_TRUMP, Seat.FIRST)


def test_dealing_keeps_the_cards_entered():
    own, *others = deal_out([read_hand("AKQJT987..."), Hand(), Hand()], random.Random(0))
    assert own.holding(SUITS[0]) == RANKS
    assert len(own | others[0] | others[1]) == 30


def test_the_discard_is_dealt_to_nobody():
    ten, discard = read_hand("AKQJ9.AKQ.A.7"), read_hand("..8.8")
    for seed in range(5):
        own, left, right = deal_out([ten, Hand(), Hand()], random.Random(seed), discard)
        assert (own, len(own | left | right | discard)) == (ten, 32)
