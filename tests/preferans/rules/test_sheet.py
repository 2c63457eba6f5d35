"""The score sheet: three sheets worked by hand, and what must hold of any."""

import random
from dataclasses import replace

import pytest

from cardprob.core.errors import InputError
from cardprob.preferans import (
    Result,
    Rules,
    Sheet,
    State,
    Terms,
    deal_of,
    read_card,
    read_contract,
    result_of,
)
from cardprob.preferans.rules.house import convention_of, lowest_bid
from tests.preferans.dealt import random_deal, random_rules

THREE, FOUR = ("Anna", "Boris", "Vera"), ("Anna", "Boris", "Vera", "Gleb")


def played(declarer, contract, whisters="", **tricks):
    return Result(declarer, read_contract(contract), whisters.split(), tricks)


def all_pass(**tricks):
    return Result(tricks=tricks)


def sheet_of(*results, players=THREE, rules=None, terms=None):
    sheet = Sheet(players, rules or Rules(players=len(players)), terms or Terms())
    for result in results:
        sheet = sheet.added(result)
    return sheet


def totals(sheet):
    return [(each.pool, each.mountain, each.whists) for each in sheet.accounts]


def nets(sheet):
    return pytest.approx([each.net for each in sheet.accounts])


def stakes(sheet):
    places = [*(row.place for row in sheet.rows), sheet.next]
    return [(convention_of(p.rules).trick_price, lowest_bid(p.rules).level) for p in places]


def random_sheet(seed, deals=12):
    """Any rules and terms, with whole deals and results mixed."""
    rng, rules = random.Random(seed), random_rules(seed)
    prices = rng.choice([(), (1, 2, 3), (2, 4, 6), (1, 2, 4)])
    bids = rng.choice([(), (6, 7, 7), (6, 7, 8)])
    terms = Terms(rng.choice([None, 2, 6, 10]), prices, bids, rng.random() < 0.5)
    sheet = Sheet(FOUR[: rules.players], rules, terms)
    for number in range(deals):
        deal = replace(random_deal(100 * seed + number, sheet.next.rules), names=sheet.next.names)
        sheet = sheet.added(deal if rng.random() < 0.3 else result_of(deal))
    return sheet


@pytest.mark.pyodide
def test_a_sochi_sheet_by_hand():
    sheet = sheet_of(
        played("Anna", "8s"),  # 6 in her pool.
        played("Boris", "6h", "Vera Anna", Boris=6, Vera=3, Anna=1),  # 2; whists of 6 and 2.
        all_pass(Anna=3, Boris=3, Vera=4),
        all_pass(Anna=5, Boris=5, Vera=0),  # At 2: 10 and 10 up, and 2 in Vera's pool.
        played("Boris", "7c", "Anna", Boris=6),  # 4 up; Anna 4 × 4 + 4, and Vera 4.
        played("Vera", "7d"),  # She has 6.
        played("Anna", "misere", Anna=0),  # 4 close her own pool, 4 Vera's, and 2 go to Boris.
        played("Vera", "9s"),  # 6 close Boris's, and 2 come off her mountain.
        terms=Terms(10, (1, 2, 3), (6, 7, 7)),
    )
    assert stakes(sheet) == [(1, 6), (1, 6), (1, 6), (2, 7), (3, 7), (3, 7), (1, 6), (1, 6), (1, 6)]
    assert totals(sheet) == [(10, 13, (0, 42, 40)), (10, 17, (0, 0, 0)), (10, 2, (0, 70, 0))]
    assert sheet.rows[6].aid == (("Anna", "Vera", 4), ("Anna", "Boris", 2))
    assert sheet.rows[7].aid == (("Vera", "Boris", 6), ("Vera", None, 2))
    assert sheet.columns("Vera") == ((2, 6, 10), (4, 2), ((), (6, 10, 70), ()))
    # The mean mountain is 32/3.
    assert nets(sheet) == [320 / 3 - 130 + 82, 320 / 3 - 170 - 112, 320 / 3 - 20 + 70 - 40]
    assert sheet.is_finished
    assert not sheet.removed(7).is_finished


def test_a_leningrad_sheet_of_four_by_hand():
    sheet = sheet_of(
        played("Anna", "8s", "Boris Vera", Anna=8, Boris=1),  # 6; whists of 12 each.
        played("Vera", "6c", "Gleb", Vera=5),  # 4 up; 10 + 4 for each defender, and 4 for Anna.
        all_pass(Vera=4, Gleb=5, Anna=1),  # At 2; Boris deals, takes none, and writes 2.
        players=FOUR,
        rules=Rules("leningrad", 4),
        terms=Terms(pool=2),
    )
    assert [row.place.dealer for row in sheet.rows] == ["Gleb", "Anna", "Boris"]
    assert totals(sheet) == [
        (6, 2, (0, 0, 4, 0)),
        (2, 0, (12, 0, 14, 0)),
        (0, 12, (12, 0, 0, 0)),
        (0, 10, (0, 0, 14, 0)),
    ]
    # The debts are −10, −4, 12 and 10, and their mean is 2.
    assert nets(sheet) == [120 + 4 - 24, 60 + 26, -100 + 12 - 32, -80 + 14]
    assert sheet.is_finished
    assert not any(row.aid for row in sheet.rows)
    assert not any(each.closed for each in sheet.rows[1].accounts)


def test_a_rostov_sheet_by_hand():
    sheet = sheet_of(
        all_pass(Anna=0, Boris=4, Vera=6),  # 1 in her pool, and whists of 20 and 30.
        played("Boris", "7h", "Vera", Boris=6),  # 4 up; each defender 8 + 10.
        played("Vera", "6s", "Anna", Vera=7),  # 2; Anna writes 6, and is 1 up.
        played("Vera", "7s"),  # 2 close her pool, and 2 go to Anna.
        rules=Rules("rostov"),
        terms=Terms(pool=4),
    )
    assert totals(sheet) == [(3, 1, (0, 38, 36)), (0, 4, (0, 0, 0)), (4, 0, (20, 18, 0))]
    # The debts are −2, 4 and −4.
    assert nets(sheet) == [-20 / 3 + 20 + 54, -20 / 3 - 40 - 56, -20 / 3 + 40 + 2]
    assert [each.closed for each in sheet.accounts] == [False, False, True]


@pytest.mark.parametrize("seed", range(30))
def test_the_settlement_is_the_sum_of_the_deals_even_after_a_correction(seed):
    whole = random_sheet(seed)
    assert not any(row.fault for row in whole.rows)
    for sheet in (whole, whole.removed(seed % 12), whole.inserted(3, whole.deals[7])):
        won = dict.fromkeys(sheet.players, 0)
        for row in sheet.rows:
            for name, net in zip(row.deal.names, row.deal.score.net, strict=True):
                won[name] += net
            assert [each.net for each in row.accounts] == pytest.approx([*won.values()], abs=1e-9)
        if sheet.terms.pool and sheet.rules.convention != "leningrad":
            assert max(each.pool for each in sheet.accounts) <= sheet.terms.pool
        assert replace(sheet) == sheet


@pytest.mark.parametrize("seed", range(60))
def test_a_deal_goes_to_its_result_and_back(seed):
    rules = random_rules(seed)
    deal = replace(random_deal(seed, rules), names=FOUR[: rules.players])
    again = deal_of(result := result_of(deal), deal.names, rules)
    assert (again.score, result_of(again)) == (deal.score, result)


@pytest.mark.parametrize(("any_ends", "last"), [(False, (4, 8)), (True, (1, 6))])
def test_what_ends_a_run(any_ends, last):
    passes, fails = all_pass(Anna=3, Boris=3), played("Anna", "8s", "Vera", Anna=7)
    sheet = sheet_of(*[passes] * 3, fails, terms=Terms(None, (1, 2, 4), (6, 7, 8), any_ends))
    assert stakes(sheet) == [(1, 6), (2, 7), (4, 8), (4, 8), last]
    assert stakes(sheet.added(played("Vera", "8h")))[-1] == (1, 6)


def test_later_deals_follow_a_correction():
    results = (
        played("Anna", "6s"),
        all_pass(Anna=1, Boris=2, Vera=7),
        played("Boris", "8h", "Anna Vera", Boris=10),
    )
    terms = Terms(prices=(1, 2, 3), lowest_bids=(6, 7, 8))
    sheet = sheet_of(*results, terms=terms)
    passes = all_pass(Anna=4, Boris=3, Vera=3)
    assert sheet.replaced(0, passes) == sheet_of(passes, *results[1:], terms=terms)
    assert sheet.replaced(0, passes).accounts[2].mountain == 3 + 14
    assert sheet.removed(0) == sheet_of(*results[1:], terms=terms)
    assert sheet.removed(0).inserted(0, results[0]) == sheet


def test_a_contract_below_the_new_lowest_bid_is_kept_and_marked():
    sheet = sheet_of(played("Anna", "6s"), played("Vera", "6h"), terms=Terms(lowest_bids=(6, 7)))
    changed = sheet.replaced(0, all_pass(Anna=3, Boris=3))
    assert "starts at 7s" in str(changed.rows[1].fault)
    assert changed.rows[1].nets == sheet.rows[1].nets
    assert changed.replaced(0, played("Anna", "6s")) == sheet


def test_of_four_a_declarer_is_not_made_the_dealer():
    results = played("Anna", "6s"), played("Gleb", "7h"), played("Anna", "8c")
    sheet = sheet_of(*results, players=FOUR).removed(0)
    assert [row.fault and str(row.fault) for row in sheet.rows] == [
        "It was Gleb’s turn to deal and to sit out.",
        None,
    ]
    assert [each.pool for each in sheet.accounts] == [6, 0, 0, 4]


def test_a_deal_with_cards_keeps_its_seats_and_the_deal_passes_on_from_them():
    sheet = Sheet(THREE, deals=[random_deal(seed) for seed in range(3)])
    shorter = sheet.removed(0)
    assert shorter.deals == sheet.deals[1:]
    assert [bool(row.fault) for row in shorter.rows] == [True, False]
    assert shorter.next == sheet.next


def test_what_cannot_count_is_kept():
    strangers = replace(random_deal(1), names=("Anna", "Boris", "Zoya"))
    sheet = Sheet(THREE, deals=[strangers, random_deal(2, Rules("rostov")), State.dealt(3)])
    assert [(bool(row.fault), row.nets) for row in sheet.rows] == [
        *[(True, None)] * 2,
        (False, None),
    ]
    assert nets(sheet) == [0, 0, 0]


def test_other_rules_and_names_reach_every_deal():
    results = all_pass(Anna=0, Boris=3), played("Vera", "7s", "Anna", Vera=6)
    rules, terms = Rules("leningrad"), Terms(20, (2, 4))
    wanted = sheet_of(*results, rules=rules, terms=terms)
    assert sheet_of(*results, terms=Terms(10, (3,))).with_rules(rules, terms) == wanted
    swapped = wanted.renamed(["Vera", "Boris", "Anna"])
    assert totals(swapped) == totals(wanted)
    assert result_of(swapped.deals[1]).declarer == "Anna"


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (played("Gleb", "6s"), "Gleb is the dealer"),
        (played("Zoya", "6s"), "Zoya is not at this table"),
        (played("Anna", "6s", "Anna", Anna=6), "cannot whist"),
        (played("Anna", "6s", Anna=6), "was not played"),
        (played("Anna", "6s", "Boris Vera", Anna=6), "add up to ten"),
        (played("Anna", "6s", "Boris", Anna=6, Boris=5), "add up to ten"),
        (played("Anna", "6s", "Boris", Anna=6, Gleb=4), "Gleb is the dealer"),
        (all_pass(Anna=3, Boris=2, Vera=2, Gleb=3), "only the first two tricks"),
        (replace(played("Anna", "6s"), half="Boris"), "Only the second defender"),
        (replace(played("Anna", "6s"), conceded=True), "cannot concede"),
    ],
)
def test_an_impossible_result_is_refused(result, cause):
    with pytest.raises(InputError, match=cause):
        sheet_of(result, players=FOUR)


@pytest.mark.parametrize(
    ("talon", "whists"),
    [("As Ah", 12), ("As Ks", 8), ("As Kh", 4), ("Kd Qd", 4), ("Kd Qh", 0), ("7s 8s", 0)],
)
def test_the_dealers_whists_for_the_talon(talon, whists):
    cards, rules = [*map(read_card, talon.split())], Rules(players=4, talon_bonus=True)
    seven, misere = played("Boris", "7c"), played("Boris", "misere", Boris=0)
    scores = [deal_of(replace(each, talon=cards), FOUR, rules).score for each in (seven, misere)]
    assert [score.whists_on[3] for score in scores] == [(0, whists, 0, 0), (0, 0, 0, 0)]


def test_both_whisters_may_be_fined():
    rules = Rules(both_whisters_fined=True)
    ends = [("8s", "Boris Vera", 10, 0), ("8s", "Boris Vera", 9, 1), ("8s", "Boris", 10, 0)]
    results = (played("Anna", bid, who, Anna=own, Boris=his) for bid, who, own, his in ends)
    mountains = [deal_of(result, THREE, rules).score.mountain for result in results]
    assert mountains == [(0, 6, 6), (0, 0, 0), (0, 6, 0)]


@pytest.mark.parametrize(("convention", "pool"), [("leningrad", 1), ("sochi", 2)])
def test_one_pool_point_for_no_trick(convention, pool):
    rules = Rules(convention, halved_all_pass_pool=True, trick_price=2)
    assert deal_of(all_pass(Anna=0, Boris=4), THREE, rules).score.pool == (pool, 0, 0)
