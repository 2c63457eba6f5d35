from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from cardprob import InputError
from cardprob.preferans import Hand, Rules, Seat, read_event, read_hand, value_all_pass
from cardprob.preferans.engine.all_pass import play_out, rank_cards
from cardprob.preferans.engine.all_pass.deals import Dealer
from cardprob.preferans.engine.all_pass.patterns import distinct
from cardprob.preferans.all_pass.policy import trained
from cardprob.preferans.engine.all_pass.sampling import passed_out
from cardprob.preferans.engine.all_pass.sheet import net_whists
from cardprob.preferans.engine.all_pass.tables import CARDS, Tables
from cardprob.preferans.engine.habits import passing
from cardprob.preferans.rules.masks import dealt, hand_of, holdings, mask_of, sizes
from cardprob.preferans.notation import read_play
from cardprob.preferans.rules.pack import PACK
from cardprob.preferans.rules.house import convention_of
from tests.preferans.plain_policy import plain

HAND = read_hand("A97.J87.Q8.K7")
ROSTOV, OF_FOUR = Rules("rostov"), Rules(players=4)
KINDS = [Rules(), OF_FOUR, ROSTOV, Rules("rostov", 4)]


def some_tables(rules, deals, seed=1):
    cards = dealt(PACK, [10, 10, 10, 1, 1], deals, np.random.default_rng(seed))
    return Tables.dealt(rules, cards[:3], cards[3:])


def card_of(mask):
    (card,) = hand_of(mask)
    return card


def history(tables, policy):
    """The tables before each card and at the end, and the cards by turn and deal."""
    stages, cards = [tables], []
    while len(cards) < CARDS:
        cards.append(policy(stages[-1].sight()))
        stages.append(stages[-1].after(cards[-1]))
    return stages, np.array(cards)


def seen_by(seat, tables, cards, deal):
    sets_suit = convention_of(tables.rules).talon_sets_suit
    talon = [*map(card_of, tables.talon[:, deal])] * sets_suit
    hand = hand_of(tables.hands[seat - 1, deal])
    return passed_out(hand, seat, tables.rules, talon, [*map(card_of, cards[:, deal])])


def refereed(hands, talon, played, rules):
    """The tricks by the book. Every card must be legal."""
    tricks, leader, cards = [0, 0, 0, 0], 0, iter(played)
    for number in range(10):
        turned = talon[number] if number < 2 and rules.convention != "rostov" else None
        if (number == 2 and rules.convention != "rostov") or turned:
            leader = 0
        trick = {seat % 3: next(cards) for seat in range(leader, leader + 3)}
        suit = (turned or trick[leader]).suit
        for seat, card in trick.items():
            assert card.suit is suit or all(held.suit is not suit for held in hands[seat])
            hands[seat].remove(card)
        if turned and rules.players == 4:
            trick[3] = turned
        _, leader = max((card.rank, seat) for seat, card in trick.items() if card.suit is suit)
        tricks[leader] += 1
    return tricks


@pytest.mark.parametrize("rules", KINDS)
def test_many_tables_and_one_agree_with_a_referee(rules):
    start = some_tables(rules, 25)
    stages, cards = history(start, trained())
    for deal, tricks in enumerate(stages[-1].tricks.T.tolist()):
        hands = [set(hand_of(mask)) for mask in start.hands[:, deal]]
        talon, played = ([*map(card_of, masks[:, deal])] for masks in (start.talon, cards))
        assert refereed(hands, talon, played, rules) == tricks
        if deal < 6:
            winners = seen_by(Seat(deal % 3 + 1), start, cards, deal).table.winners
            assert [winners.count(seat) for seat in range(4)] == tricks
    assert stages[-1].tricks[3].any() == (rules == OF_FOUR)


@pytest.mark.parametrize(
    ("rules", "tricks", "net"),
    [
        (Rules(), (2, 3, 5, 0), (40 / 3, 10 / 3, -50 / 3, 0)),
        (Rules(trick_price=3), (0, 4, 6, 0), (120, -30, -90, 0)),
        (Rules("leningrad"), (0, 4, 6, 0), (280 / 3, -80 / 3, -200 / 3, 0)),
        (OF_FOUR, (2, 3, 4, 1), (5, -5, -15, 15)),
        (OF_FOUR, (2, 3, 5, 0), (2.5, -7.5, -27.5, 32.5)),
        (Rules(players=4, talon_sets_suit=False), (2, 3, 5, 0), (5, -5, -25, 25)),
        (ROSTOV, (2, 3, 5, 0), (40, -15, -25, 0)),
        (ROSTOV, (3, 3, 4, 0), (10, 10, -20, 0)),
        (ROSTOV, (0, 4, 6, 0), (50 + 20 / 3, -20 - 10 / 3, -30 - 10 / 3, 0)),
        (Rules("rostov", 4, trick_price=2), (0, 0, 10, 0), (60, 60, -110, -10)),
    ],
)
def test_worked_scores(rules, tricks, net):
    assert net_whists(rules, np.array(tricks)[:, None]).ravel() == pytest.approx(net)


def test_a_play_out_gives_ten_tricks_and_no_whists_in_all():
    rng = np.random.default_rng(2)
    *hands, talon = dealt(PACK, [10, 10, 10, 2], 300, rng)
    tricks, whists = play_out(np.array(hands), talon, OF_FOUR, rng)
    assert set(tricks.sum(axis=0)) == {10}
    assert whists.sum(axis=0) == pytest.approx(0)


@pytest.mark.parametrize("rules", [Rules(), ROSTOV])
def test_a_player_sees_nothing_of_the_hidden_cards(rules):
    start = some_tables(rules, 200)
    first, second, third = start.hands
    hidden = start.talon if rules == ROSTOV else start.talon[1:]
    lowest = second & -second
    talon = np.array([*start.talon[:1], lowest])
    hands = np.array([first, third, second ^ lowest | hidden[-1]])
    for ours, other in zip(start.sight(), Tables.dealt(rules, hands, talon).sight(), strict=True):
        assert np.array_equal(ours, other)


def test_a_player_remembers_who_showed_out():
    start = some_tables(Rules(), 8)
    stages, cards = history(start, trained())
    for deal in range(8):
        table = seen_by(Seat.FIRST, start, cards[:22], deal).table
        sight = stages[22].sight()
        for lacks, after in ((sight.next_lacks, 1), (sight.previous_lacks, 2)):
            assert {c.suit for c in hand_of(lacks[deal])} == table.voids[(table.turn + after) % 3]


@pytest.mark.parametrize("rules", KINDS[:3])
def test_the_policy_takes_fewer_tricks_than_the_plain_rule(rules):
    tables, saved = some_tables(rules, 500), []
    plainly = tables.finished(plain).tricks
    for seat in range(3):
        ends = tables.finished(*(trained() if s == seat else plain for s in range(3)))
        saved.append(plainly[seat] - ends.tricks[seat])
    assert np.mean(saved) > 0.4


@pytest.mark.parametrize("rules", KINDS[:3])
def test_any_moment_of_a_deal_has_an_answer_with_every_legal_card(rules):
    start = some_tables(rules, 10, seed=3)
    stages, cards = history(start, plain)
    for deal, count in enumerate([0, 1, 2, 4, 5, 6, 11, 16, 24, 29]):
        now = stages[count]
        seat, sight = Seat(now.turn[deal] + 1), now.sight()
        answer = rank_cards(seen_by(seat, start, cards[:count], deal), deals=20).result()
        assert Hand(worth.card for worth in answer.cards) == hand_of(sight.legal[deal])
        assert len({id(worth.tricks) for worth in answer.cards}) == sizes(distinct(sight))[deal]
        assert answer.tricks.at_least(int(now.tricks[seat - 1, deal])).value == 1
        assert sum(mean.value for mean in answer.means) == pytest.approx(10)


def test_a_finished_deal_is_exact():
    start = some_tables(Rules(), 1)
    stages, cards = history(start, plain)
    answer = rank_cards(seen_by(Seat.SECOND, start, cards, 0)).result()
    assert [mean.value for mean in answer.means] == stages[-1].tricks[:3, 0].tolist()
    assert (answer.whists.exact, answer.tricks.exact, answer.cards) == (True, True, ())


def test_the_sample_equals_a_count_of_every_deal_that_fits():
    start = some_tables(ROSTOV, 1, seed=6)
    _, cards = history(start, plain)
    situation = seen_by(Seat.THIRD, start, cards[:21], 0)
    unseen, gone = situation.unseen, [situation.played_by(seat) for seat in Seat]
    layouts = np.array(
        [
            [mask_of(lot) for lot in (left + gone[0], right + gone[1], situation.hand, *zip(talon))]
            for talon in combinations(unseen, 2)
            for left in combinations(unseen - Hand(talon), 3)
            for right in [tuple(unseen - Hand(talon + left))]
        ]
    ).T
    tables = Tables.dealt(ROSTOV, layouts[:3], layouts[3:])
    weights = passing(layouts[0], Seat.FIRST, ROSTOV) * passing(layouts[1], Seat.SECOND, ROSTOV)
    for (card,) in cards[:21]:
        legal = np.flatnonzero(tables.sight().legal & card)
        tables, weights, played = tables.only(legal), weights[legal], np.full(len(legal), card)
        if tables.turn[0] != 2:
            weights *= trained().chances(tables.sight(), played)
        tables = tables.after(played)
    assert 10 < len(weights) < layouts.shape[1]

    sample = Dealer(situation).deal(60_000, np.random.default_rng(1))
    found, size = Counter(map(tuple, sample.hands.T.tolist())), len(sample.turn)
    expected = dict(zip(map(tuple, tables.hands.T.tolist()), weights / weights.sum(), strict=True))
    assert found.keys() <= expected.keys()
    assert all(abs(found[d] - size * p) < 4 * (size * p) ** 0.5 + 1 for d, p in expected.items())


def test_the_others_hold_hands_that_would_have_passed():
    hand, rng = read_hand("AJT.KJT.J9.J9"), np.random.default_rng(1)
    kept = Dealer(passed_out(hand, Seat.FIRST, Rules())).deal(20_000, rng).hands[1]
    second, third = dealt(Hand(PACK) - hand, [10, 10], 20_000, rng)
    weights = passing(second, Seat.SECOND, Rules()) * passing(third, Seat.THIRD, Rules())
    ours, random = ((holdings(hands) >= 0xE0).any(axis=1) for hands in (kept, second))  # A K Q.
    assert ours.mean() == pytest.approx(np.average(random, weights=weights), abs=0.015)
    assert ours.mean() < random.mean() - 0.05


def test_a_condition_counts_the_talon_as_a_third_place():
    situation = passed_out(HAND, Seat.THIRD, Rules(), given=read_event("h 3-2 and left has Ks"))
    left, right, _ = Dealer(situation).deal(500, np.random.default_rng(1)).hands
    hearts = {(*sizes(np.array(pair) & np.uint32(0xFF)),) for pair in zip(left, right, strict=True)}
    assert hearts == {(3, 2), (2, 3)}
    assert (left & mask_of(read_play("Ks"))).all()


def test_a_face_down_card_changes_nothing():
    def answer(talon):
        return value_all_pass(HAND, Seat.FIRST, talon=read_play(talon), deals=40).result()

    assert answer("Ks") == answer("Ks 7d") != answer("Qs 7d")


def test_a_hand_that_can_always_duck_takes_no_trick():
    answer = value_all_pass(read_hand("987.987.87.87"), Seat.THIRD, deals=100).result()
    assert answer.tricks.counts[0] == answer.tricks.total
    assert answer.whists.value == pytest.approx(40, abs=3.4)


def test_the_last_to_play_ducks_with_his_highest_card():
    talon, played = read_play("7c"), read_play("Qc 9c")
    hand = read_hand("A97.AJ8.Q8.K7")
    answer = value_all_pass(hand, Seat.THIRD, talon=talon, played=played, deals=600).result()
    assert (answer.best, answer.too_close) == (read_play("Jc"), ())


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"turned": "As"}, "your own card"),
        ({"turned": "Ks Ks"}, "twice"),
        ({"turned": "Ks Qs Js"}, "two cards"),
        ({"turned": "Ks", "rules": ROSTOV}, "stays closed"),
        ({"played": "As"}, "suit of trick 1"),
        ({"turned": "Ks", "played": "As Qs Js 7c"}, "suit of trick 2"),
        ({"turned": "Ks", "played": "7c"}, "as card 1"),
        ({"turned": "Ks Ac", "played": "As Ac"}, "as card 2"),
        ({"turned": "Ks", "played": "As Ac Kc"}, "as card 3"),
        ({"given": read_event("left has s >= 6")}, "impossible"),
    ],
)
def test_what_cannot_have_happened(changes, cause):
    changes = {key: read_play(new) if type(new) is str else new for key, new in changes.items()}
    with pytest.raises(InputError, match=cause):
        rank_cards(replace(passed_out(HAND, Seat.FIRST, Rules()), **changes))


@pytest.mark.slow
def test_the_play_does_not_depend_on_the_names_of_the_suits():
    def whists(text):
        hand, deals, rng = read_hand(text), 40_000, np.random.default_rng(8)
        *others, talon = dealt(Hand(PACK) - hand, [10, 10, 2], deals, rng)
        hands = np.array([np.full(deals, mask_of(hand)), *others])
        return play_out(hands, talon, ROSTOV, rng).whists[0].mean()

    assert whists("A97.J87.Q8.K7") == pytest.approx(whists("K7.Q8.J87.A97"), abs=0.5)
