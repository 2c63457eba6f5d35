from fractions import Fraction
from itertools import product

import pytest

from cardprob import InputError
from cardprob.preferans import Contract, Game, Rules, Seat, read_contract
from cardprob.preferans.notation.house import read_rules
from cardprob.preferans.rules.contracts import MISERE, open_to
from cardprob.preferans.rules.house import CONVENTIONS, convention_of, lowest_bid
from cardprob.preferans.rules.scoring import payoff, settle, settle_all_pass, settle_concession
from cardprob.preferans.rules.whisting import Calls
from tests.preferans.answers import ANSWERS


def hearts(level):
    return Contract(level, Game.HEARTS)


@pytest.mark.parametrize("case", ANSWERS["scoring"])
def test_worked_examples(case):
    contract = MISERE if case["contract"] == "M" else hearts(case["contract"])
    rules = Rules(case["convention"], case["players"])
    score = settle(rules, contract, Calls(case["calls"] or "ww"), case["tricks"] or (0, 0, 0))
    assert score.pool == (case["pool"], *[0] * (rules.players - 1))
    columns = {"mountain": score.mountain, "whists_on_declarer": score.whists[1:], "net": score.net}
    for name, column in columns.items():
        assert list(column) == [float(Fraction(entry)) for entry in case[name]]


@pytest.mark.parametrize("case", ANSWERS["contract_thresholds"], ids=lambda case: case["choice"])
def test_published_risks_at_which_two_contracts_pay_alike(case):
    level = int(case["choice"].split()[0])
    high, low = (payoff(Rules("sochi", 4), hearts(n)) for n in (level, level - 1))
    nets = [high[level], high[level - 1], low[level], low[level - 1]]
    assert nets == list(map(Fraction, case["net"].values()))
    risk = (high[level] - low[level]) / (
        high[level] - low[level] + low[level - 1] - high[level - 1]
    )
    assert risk == Fraction(case["exact_risk"])
    worth = risk * low[level - 1] + (1 - risk) * low[level]
    assert float(worth) == pytest.approx(case["published_whists"], abs=0.05)


@pytest.mark.parametrize(("convention", "players"), list(product(CONVENTIONS, (3, 4))))
def test_nets_sum_to_zero_and_declarers_ignores_who_whisted_and_who_took_what(convention, players):
    rules = Rules(convention, players, whisted_ten=True)
    for level, tricks in product(range(6, 11), range(11)):
        scores = [
            settle(rules, hearts(level), Calls(calls), (tricks, left, 10 - tricks - left))
            for calls in ("ww", "wp", "pw")
            for left in range(11 - tricks)
        ]
        assert max(abs(sum(score.net)) for score in scores) < 1e-12
        assert len({score.net[0] for score in scores}) == 1


@pytest.mark.parametrize("convention", CONVENTIONS)
@pytest.mark.parametrize("always_whist", [False, True])
def test_a_trick_never_harms_a_contract_and_never_helps_a_misere(convention, always_whist):
    """The search for the blind lead counts on it."""
    rules = Rules(convention, always_whist=always_whist)
    for contract in open_to(read_contract("6s")):
        assert list(payoff(rules, contract)) == sorted(payoff(rules, contract))
    assert list(payoff(rules, MISERE)) == sorted(payoff(rules, MISERE), reverse=True)


@pytest.mark.parametrize(
    ("options", "contract", "tricks", "usual", "changed"),
    [
        # 2 in the pool is 13⅓. A half-whist writes 4; a whister writes 6 and is fined 2, worth 6⅔.
        ({"half_whist": False}, "6h", 7, "28/3", "40/3"),
        ({"stalingrad": True}, "6s", 7, "28/3", "14"),
        ({"stalingrad": True}, "6c", 7, "28/3", "28/3"),
        ({"always_whist": True}, "8h", 10, "40", "60"),
        # A checked ten fines nobody, even when the defenders always whist.
        ({"always_whist": True}, "10h", 10, "200/3", "200/3"),
        ({"always_whist": True, "whisted_ten": True}, "10h", 10, "200/3", "100"),
        ({"always_whist": True, "responsible_whist": False}, "8h", 10, "40", "50"),
    ],
)
def test_house_options(options, contract, tricks, usual, changed):
    contract = read_contract(contract)
    assert payoff(Rules(), contract)[tricks] == Fraction(usual)
    assert payoff(Rules(**options), contract)[tricks] == Fraction(changed)


def test_the_dealer_can_go_without_consolation():
    score = settle(
        Rules("sochi", 4, dealer_consolation=False), hearts(7), Calls.BOTH_WHIST, (6, 2, 2)
    )
    assert score.whists == (0, 12, 12, 0)


def test_a_gentleman_shares_the_whists_of_a_failed_contract():
    score = settle(Rules(greedy_whist=False), hearts(6), Calls.LEFT_WHISTS, (5, 3, 2))
    assert score.whists == (0, 7, 7)


@pytest.mark.parametrize(
    ("rules", "tricks", "pool", "mountain", "whists"),
    [
        (Rules(), (0, 4, 6), (1, 0, 0), (0, 4, 6), (0, 0, 0)),
        (Rules("leningrad"), (2, 3, 5), (0, 0, 0), (4, 6, 10), (0, 0, 0)),
        (Rules("sochi", 4, trick_price=2), (1, 4, 5, 0), (0, 0, 0, 2), (2, 8, 10, 0), (0,) * 4),
        # In Rostov the one with the fewest writes five whists for each trick of the others.
        (Rules("rostov"), (0, 4, 6), (1, 0, 0), (0, 0, 0), (50, 0, 0)),
        (Rules("rostov", 4), (3, 3, 4, 0), (0,) * 4, (0,) * 4, (10, 10, 0, 0)),
    ],
)
def test_the_entries_of_an_all_pass(rules, tricks, pool, mountain, whists):
    score = settle_all_pass(rules, tricks)
    assert (score.pool, score.mountain, score.whists) == (pool, mountain, whists)


def test_a_concession_writes_three_undertricks_and_no_whists():
    score = settle_concession(Rules("leningrad"), hearts(7), Seat.SECOND)
    assert (score.mountain, score.whists, score.net) == ((0, 24, 0), (0, 0, 0), (80, -160, 80))


@pytest.mark.parametrize(("arguments", "cause"), [(("moscow",), "moscow"), (("sochi", 5), "5")])
def test_unknown_rules(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Rules(*arguments)


def test_the_all_pass_follows_the_convention_unless_the_house_says_else():
    def all_pass(*words):
        convention = convention_of(read_rules(*words))
        return convention.talon_sets_suit, convention.trick_price

    assert [all_pass(name, "3", {}) for name in CONVENTIONS] == [(True, 1), (True, 2), (False, 1)]
    assert all_pass("rostov", "4", {"talon_sets_suit": True}, " 3 ") == (True, 3)
    assert all_pass("leningrad", "3", {"talon_sets_suit": False}, "1") == (False, 1)
    assert [str(lowest_bid(Rules(bids_from_seven=on))) for on in (False, True)] == ["6s", "7s"]


@pytest.mark.parametrize("text", ["0", "33", "-1", "1.5", "two", "2-4-6"])
def test_a_price_that_cannot_be(text):
    with pytest.raises(InputError, match="from 1 to 32"):
        read_rules("sochi", "3", {}, text)
