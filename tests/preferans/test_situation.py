import random
from dataclasses import replace
from itertools import combinations

import pytest

from cardprob import InputError
from cardprob.preferans import Hand, Rules, Seat, read_contract, read_hand
from cardprob.preferans.rules.auction import Auction, Bid
from cardprob.preferans.rules.contracts import BIDS, MISERE, TRICK_CONTRACTS
from cardprob.preferans.notation import read_loose_cards, read_play
from cardprob.preferans.rules.pack import PACK
from cardprob.preferans.rules.play import Position
from cardprob.preferans.engine.situation import Situation


def auction(calls, **options):
    made = (None if call == "pass" else read_contract(call) for call in calls.split())
    return Auction(tuple(made), Rules(**options))


@pytest.mark.parametrize(
    ("calls", "turn", "winner"),
    [
        ("", 1, None),
        ("pass pass", 3, None),
        ("pass pass pass", None, None),
        ("pass pass 6s", None, (3, "6s")),
        ("6s pass pass", None, (1, "6s")),
        ("6s pass 6c", 1, None),
        ("pass 6s 6c 6c 6d pass", None, (3, "6d")),
        ("8nt misere pass 9s pass", None, (1, "9s")),
    ],
)
def test_whose_turn_and_who_has_won(calls, turn, winner):
    assert auction(calls).turn == turn
    assert auction(calls).winner == (winner and (winner[0], read_contract(winner[1])))


@pytest.mark.parametrize(
    ("calls", "cause"),
    [
        ("6c 6s", "6s does not beat 6c"),
        ("6s 6s", "6s does not beat 6s"),
        ("9s misere", "does not beat 9s"),
        ("misere 8nt", "8nt does not beat"),
        ("6s 6c pass misere", "first call"),
        ("misere 9s pass 9c", "only pass"),
        ("6s pass pass 6c", "over"),
    ],
)
def test_calls_that_cannot_be_made(calls, cause):
    with pytest.raises(InputError, match=cause):
        auction(calls)


def test_open_bids():
    assert auction("").open_bids == BIDS
    assert auction("6s 6c pass").open_bids == TRICK_CONTRACTS[1:]
    assert auction("8nt").open_bids == (MISERE, *TRICK_CONTRACTS[15:])


@pytest.mark.parametrize(
    ("calls", "options", "bids"),
    [
        ("", {"jumps": False}, "6s misere"),
        ("pass", {"jumps": False, "bids_from_seven": True}, "7s misere"),
        ("6s 6c pass", {"jumps": False}, "6c 6d"),
        ("6s 6c 6d", {"jumps": False, "early_repeat": False}, "6h"),
        ("6s pass 6c", {"jumps": False, "early_repeat": False}, "6c 6d"),
        ("misere", {"jumps": False}, "9s"),
    ],
)
def test_the_house_limits_the_bids(calls, options, bids):
    assert " ".join(map(str, auction(calls, **options).open_bids)) == bids


def test_nothing_beats_ten_no_trump_but_a_repeat():
    assert auction("10nt", jumps=True).open_bids == ()
    assert auction("6s 10nt pass").open_bids == TRICK_CONTRACTS[-1:]


DEFENDER = Situation(
    Seat.SECOND,
    read_hand("K8.AJ97.KT8.8"),
    auction=auction("6c pass pass"),
    talon=read_loose_cards("Ah 7h"),
    contract=read_contract("7s"),
)


def test_a_defenders_view():
    now = replace(DEFENDER, played=read_play("As 8s Ts Ah"))
    assert (now.declarer, now.table.turn, now.table.winners) == (Seat.FIRST, 1, (0,))
    assert (len(now.held), len(now.unseen)) == (9, 18)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hand": read_hand("K8.AJ97.KT8.")}, "has 9"),
        ({"talon": read_loose_cards("Ah")}, "has 1"),
        ({"talon": read_loose_cards("Ah Ks")}, "your own"),
        ({"discard": read_loose_cards("Ks 8s")}, "Only declarer"),
        ({"contract": read_contract("6s")}, "after a bid of 6c"),
        ({"contract": MISERE}, "after a bid of 6c"),
        ({"won": Bid(Seat.THIRD, read_contract("6c"))}, "do not end"),
        ({"won": None, "auction": auction("6c")}, "Nobody has won"),
        ({"contract": None, "played": read_play("As")}, "only after"),
        ({"played": read_play("Ks")}, "card 1"),  # Another leads his card.
        ({"played": read_play("As 8d")}, "card 2"),  # He must follow.
        ({"played": read_play("Kh 8h Ah")}, "card 3"),  # His partner cannot hold the talon's.
        ({"played": read_play("As 8s 9h Qs Ks Ts")}, "card 6"),  # His partner has shown out.
        ({"played": read_play("As 8s As")}, "twice"),
    ],
)
def test_what_cannot_have_happened(change, cause):
    with pytest.raises(InputError, match=cause):
        replace(DEFENDER, **change)


def test_voids_that_leave_a_hand_too_few_cards():
    # Third hand shows out of spades, hearts and diamonds, and only eight clubs exist.
    hand, discard = read_hand("AKQJ..AKQJ.AKQJ"), read_loose_cards("Js Jd")
    won = Bid(Seat.FIRST, read_contract("6nt"))
    start = Situation(Seat.FIRST, hand, won=won, discard=discard, contract=won.contract)
    replace(start, played=read_play("As 7s 7c Ah 7h 8c"))
    with pytest.raises(InputError, match="card 9"):
        replace(start, played=read_play("As 7s 7c Ah 7h 8c Ad 7d 9c"))


@pytest.mark.parametrize("seed", range(8))
def test_every_seat_accepts_a_deal_that_was_really_played(seed):
    rng = random.Random(seed)
    pack = rng.sample(PACK, len(PACK))
    hands, talon = {seat: Hand(pack[seat - 1 : 30 : 3]) for seat in Seat}, Hand(pack[30:])
    won = Bid(rng.choice(list(Seat)), rng.choice(BIDS))
    hands[won.seat] |= talon
    discard = Hand(rng.choice(list(combinations(hands[won.seat], 2))))
    kept = [hands[seat] - discard for seat in Seat]
    position, played = Position.dealt(kept, won.contract.game.trump, leader=0), ()
    while cards := position.legal():
        played += (rng.choice(cards),)
        position = position.after(played[-1])
    for seat in Seat:
        own = discard if seat is won.seat else Hand()
        known = {"won": won, "talon": talon, "discard": own, "contract": won.contract}
        assert Situation(seat, hands[seat], played=played, **known).table == position.table
