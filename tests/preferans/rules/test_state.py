"""A deal from the first call to the score, with all its cards known or only some."""

import pickle
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from cardprob import InputError
from cardprob.preferans import (
    Declaration,
    Hand,
    Kind,
    Opening,
    Rules,
    Seat,
    State,
    Whist,
    read_card,
    read_contract,
    read_hand,
    read_records,
)
from cardprob.preferans.notation import read_play
from cardprob.preferans.rules.acts import CONCESSION
from cardprob.preferans.rules.contracts import BIDS, MISERE
from cardprob.preferans.rules.house import CONVENTIONS, HOUSE_OPTIONS
from cardprob.preferans.rules.pack import NO_CARDS, PACK
from tests.preferans.dealt import random_deal, random_rules

DEALS = [random_deal(seed, random_rules(seed)) for seed in range(250)]
HANDS = "first: AQ97.KQ8.A.J9\nsecond: K8.AJ97.KT8.8\nthird: JT.T.QJ97.KQT\ntalon: Ah 7h\n"
SIX = "auction: 6s pass pass\ndiscard: ...97\ncontract: 6s\n"
DEFENDER = "first: ?\nsecond: K8.AJ97.KT8.8\nthird: ?\ntalon: Ah 7h\n"
SEVEN = "auction: 6c pass pass\ncontract: 7s\nwhists: whist whist\n"


def read(*lines):
    (state,) = read_records("".join(lines))
    return state


def ending(state):
    if not state.contract:
        return "all-pass" if state.is_all_pass else "concession"
    if state.contract == MISERE or not state.played:
        return "misere" if state.played else " ".join(state.whists)
    return state.opening or "both"


def accepts(state, act):
    try:
        state.after(act)
    except InputError:
        return False
    return True


def check_score(state):
    """The net as players work it out on the sheet at the end of an evening."""
    score, players = state.score, range(state.rules.players)
    pool_point = 20 if state.rules.convention == "leningrad" else 10
    owed = [10 * score.mountain[p] - pool_point * score.pool[p] for p in players]
    for player in players:
        whists = (score.whists_on[player][p] - score.whists_on[p][player] for p in players)
        shares = ((owed[p] - owed[player]) / len(players) for p in players)
        assert score.net[player] == pytest.approx(sum(whists) + sum(shares))
        assert score.whists_on[player][player] == 0
    assert min(*score.pool, *score.mountain, *map(min, score.whists_on)) >= 0
    assert any(score.pool) or any(score.mountain) or any(score.whists)
    assert sum(score.tricks) == (10 if state.played or state.claim else 0)


def test_the_random_deals_end_in_every_way():
    endings = Counter(map(ending, DEALS))
    played = {"all-pass", "misere", "both", "open", "closed"}
    assert set(endings) == played | {"concession", "pass pass", "pass half pass"}


@pytest.mark.pyodide
def test_every_ending_has_entries_that_agree_with_its_net():
    for state in DEALS:
        assert (state.turn, state.legal_acts()) == (None, ())
        check_score(state)


@pytest.mark.parametrize("option", HOUSE_OPTIONS)
def test_whole_deals_are_played_under_every_convention_and_option(option):
    for seed, name in enumerate([*CONVENTIONS] * 4):
        rules = Rules(name, 3 + seed // 6, **{option: bool(seed % 2)})
        state = random_deal(100 * HOUSE_OPTIONS.index(option) + seed, rules)
        check_score(state)
        assert len(state.played) in (0, 30)


@pytest.mark.pyodide
def test_a_seed_deals_the_same_cards_on_every_machine():
    assert " ".join(map(str, State.dealt(3).hands)) == ("AQ98.AK7.9.AK KJT.J98.AQ7.J 7.T.KJT8.QT98")
    assert State.dealt() != State.dealt()


@pytest.mark.parametrize("state", DEALS[:10])
def test_an_act_is_accepted_just_if_it_is_legal(state):
    for moment in state.moments():
        for each in (moment, moment.view(Seat.SECOND)):
            twelve = each.held(each.turn.seat) if each.turn.kind is Kind.DECLARATION else None
            discard = Hand([*twelve][:2]) if twelve else NO_CARDS
            named = [CONCESSION, *(Declaration(discard, bid) for bid in BIDS)]
            tried, legal = {None, *BIDS, *Whist, *Opening, *PACK, *named}, each.legal_acts()
            assert {act for act in tried if accepts(each, act)} == tried.intersection(legal)
            assert moment.score is None or moment.whists == ("pass", "half")


def test_going_back_and_building_anew_give_the_same_state():
    for state in DEALS[:20]:
        half = state.until(len(state.acts) // 2)
        for built in (replace(state, acts=half.acts), pickle.loads(pickle.dumps(half))):
            assert (built, hash(built), built.legal_acts()) == (half, hash(half), half.legal_acts())


def test_the_lone_whister_chooses_and_then_plays_both_open_hands():
    state = read(HANDS, SIX, "whists: pass whist")
    assert (state.turn, state.legal_acts()) == (("opening", 3), ("open", "closed"))
    opened, closed = (state.after(way).after(read_card("As")) for way in Opening)
    assert (opened.turn.seat, opened.to_play, closed.turn.seat) == (3, 2, 2)
    assert opened.legal_acts() == closed.legal_acts() == read_play("Ks 8s")


def test_a_discard_may_be_changed_until_the_contract_is_named():
    before = read(HANDS, "auction: 6s pass pass")
    assert len(before.legal_acts()) == 66 * 25
    assert before.discarding(read_hand("...97")).legal_acts() == before.legal_acts()


def test_the_talon_leads_an_all_pass_and_may_win_for_the_dealer():
    play = "auction: pass pass pass\nplay: 9h 8h Th Jh Ac Qh"
    three, four = read(HANDS, play), read(HANDS, "rules: sochi, 4 players\n", play)
    assert (three.tricks, four.tricks) == ((0, 0, 2, 0), (0, 0, 1, 1))
    assert three.turn == four.turn == ("card", 1)
    assert len(read(HANDS, "rules: rostov\nauction: pass pass pass").legal_acts()) == 10


# Claims.


def test_a_claim_scores_as_the_cards_would():
    for state in [each for each in DEALS if each.played][:40]:
        claimed = state.until(len(state.acts) - 17).claimed(state.score.tricks[:3])
        assert (claimed.turn, claimed.score) == (None, state.score)
        assert not accepts(claimed, state.acts[-17])


@pytest.mark.parametrize(
    ("lines", "tricks", "cause"),
    [
        (SIX + "whists: whist whist", (6, 2, 1), "add up to ten"),
        (SIX + "whists: whist whist", (11, 0, -1), "add up to ten"),
        (SIX + "whists: whist whist", (6, 2, 1, 1), "add up to ten"),
        (SIX + "whists: whist whist\nplay: As 8s Ts", (0, 5, 5), "fewer tricks"),
        (SIX + "whists: whist", (6, 2, 2), "call is missing"),
        (SIX + "whists: pass pass", (6, 2, 2), "Nothing more"),
        ("auction: 6s pass pass", (6, 2, 2), "contract is missing"),
        ("auction: all-pass\nrules: 4 players", (3, 2, 2), "only the first two"),
        ("auction: all-pass\nrules: rostov, 4 players", (3, 3, 3), "add up to ten"),
    ],
)
def test_a_claim_that_cannot_be(lines, tricks, cause):
    with pytest.raises(InputError, match=cause):
        read(HANDS, lines).claimed(tricks)


# Views.


def seen_by(state, seat):
    """The cards that he has seen, by the rules of the table."""
    cards = {*state.hands[seat - 1], *state.played, *(state.talon if state.won else ())}
    if state.is_all_pass and state.turned:
        cards |= {*state.talon[: len(state.played) // 3 + 1]}
    is_open = state.opening == "open" or (state.contract and not state.whists and state.lies_open)
    if is_open and (state.played or (seat, state.declarer) != (1, 1)):
        cards |= {c for s in Seat if s != state.declarer for c in state.hands[s - 1]}
    return cards


@pytest.mark.parametrize("state", DEALS[:24])
def test_a_view_has_the_cards_that_he_has_seen_and_no_others(state):
    for moment in [*state.moments(), state][:18]:
        for seat in Seat:
            view, seen = moment.view(seat), seen_by(moment, seat)
            named = {*filter(None, view.talon), *view.played}.union(*filter(None, view.hands))
            assert named == seen
            assert view.discard == (moment.discard if seat is moment.declarer else NO_CARDS)
            # Nothing is left in its workings either.
            assert vars(view) | {"_whereabouts": 0} == vars(replace(view)) | {"_whereabouts": 0}
            if moment.turn and moment.turn.seat is seat:
                assert view.legal_acts() == moment.legal_acts()


def test_a_view_drops_the_comments_and_a_discard_that_came_to_nothing():
    state = read(HANDS, "rules: concede\nauction: 6s pass pass  # He has four spades.\n")
    discard = read_hand("...97")
    assert state.comments
    assert state.discarding(discard).view(2) == state.view(2)
    assert state.view(2).comments == ()
    assert state.after(Declaration(discard, None)).view(2) == state.after(CONCESSION).view(2)


def test_an_all_pass_waits_for_the_talons_second_card():
    view = read(HANDS, "auction: all-pass\nplay: 9h 8h").view(3).after(read_card("Th"))
    assert (view.awaits_talon, view.legal_acts()) == (True, ())
    with pytest.raises(InputError, match="suit of trick 2"):
        view.after(read_card("Jh"))
    assert replace(view, talon=read_play("Ah 7h")).after(read_card("Jh")).to_play == 2


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        ("Ks", "card 1: hand 1 is on turn, and lacks it"),
        ("As 8d", "card 2: hand 2 must follow suit"),
        ("Kh 8h Ah", "card 3: hand 3 is on turn, and lacks it"),  # It came from the talon.
        ("As 8s 9h Qs Ks Ts", "card 6: hand 3 has shown a void"),
        ("As 8s As", "has been played"),
    ],
)
def test_a_view_refuses_what_cannot_have_happened(play, cause):
    with pytest.raises(InputError, match=cause):
        read(DEFENDER, SEVEN, "play: ", play)


def test_voids_that_leave_a_hand_too_few_cards():
    # Third hand shows out of spades, hearts and diamonds, and only eight clubs exist.
    hands = "first: AKQ..AKQ.AKQJ\nsecond: ?\nthird: ?\ntalon: Js Jd\n"
    calls = "declarer: 1\ndiscard: Js Jd\ncontract: 6nt\nwhists: whist whist\n"
    state = read(hands, calls, "play: As 7s 7c Ah 7h 8c Ad 7d")
    assert {card.suit for card in state.legal_acts()} == {"d"}
    with pytest.raises(InputError, match="card 9: hand 3 must still hold"):
        state.after(read_card("9c"))


@pytest.mark.parametrize("state", [s for s in DEALS if s.opening == "closed"][:4])
def test_an_unknown_hand_may_play_just_what_some_real_deal_allows(state):
    """With two tricks to go, every way to place the unseen cards is tried."""
    seat = state.declarer
    moment = next(m for m in [*state.moments()][-6:] if m.to_play is not seat)
    one, other = (each for each in Seat if each is not seat)
    unseen, possible = moment.held(one) | moment.held(other), set()
    for cards in map(Hand, combinations(unseen, len(moment.held(one)))):
        hands = [*moment.hands]
        hands[one - 1] = cards | Hand(moment.played_by(one))
        hands[other - 1] = (unseen - cards) | Hand(moment.played_by(other))
        try:
            possible |= {*replace(moment, hands=hands).legal_acts()}
        except InputError:
            continue
    assert {*moment.view(seat).legal_acts()} == possible


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hands": (None, None)}, "three hands"),
        ({"hands": (read_hand("AK..."), None, None)}, "has 2"),
        ({"talon": read_play("As As")}, "twice"),
        ({"named": (1, read_contract("6s")), "rules": Rules(bids_from_seven=True)}, "starts at 7s"),
        ({"acts": read_play("As")}, "Give the auction"),
        ({"acts": (None, None, None, Whist.WHIST)}, "All three have passed"),
        ({"acts": (BIDS[0], None, None, CONCESSION)}, "cannot concede"),
    ],
)
def test_what_is_no_deal(change, cause):
    with pytest.raises(InputError, match=cause):
        State(**change)


def test_a_view_can_be_played_to_the_end_whatever_it_is_told():
    for seed, state in enumerate(each for each in DEALS[:60] if each.contract and each.played):
        view, rng = state.until(len(state.acts) - 30).view(seed % 3 + 1), random.Random(seed)
        while view.turn:
            view = view.after(rng.choice(view.legal_acts()))
        assert len(set(view.played)) == 30
