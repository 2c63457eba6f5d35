import pytest

from cardprob import InputError
from cardprob.preferans import Rules, read_contract
from cardprob.preferans.rules.auction import Auction
from cardprob.preferans.rules.contracts import BIDS, MISERE, TRICK_CONTRACTS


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
