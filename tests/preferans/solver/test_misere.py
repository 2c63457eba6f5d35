"""The misère with its discard hidden."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import product
from statistics import fmean

import numpy as np
import pytest

from cardprob import InputError
from cardprob.core.estimates import Z95, Estimate, exactly
from cardprob.core.strata import stratified_mean, stratified_sample
from cardprob.core.workers import perform
from cardprob.preferans import Deal, Game, Hand, Seat, State, advise, read_event, read_hand
from cardprob.preferans.declarer.bids.deals import Play, Plays
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.odds.layouts import LAYOUTS
from cardprob.preferans.rules.contracts import MISERE
from cardprob.preferans.rules.masks import dealt, mask_of
from cardprob.preferans.rules.pack import NO_CARDS, PACK, SUITS
from cardprob.preferans.solver.lines import Line, Sample, patterns
from cardprob.preferans.solver.misere.fronts import merit
from cardprob.preferans.solver.misere.hunches import holes_after, likely_lead, likely_mix
from cardprob.preferans.solver.misere.mixes import best_lots
from cardprob.preferans.solver.misere.search import _leaders
from cardprob.preferans.solver.plans import distinct_discards, distinct_leads
from cardprob.preferans.solver.search.one_suit import is_safe
from cardprob.wording.preferans.tables import TableWords
from tests.preferans.answers import twelve as twelve_of
from tests.preferans.biddable import biddable_hands

JACKS = read_hand("J7.J7.A.KQJT987")
# By hidden.c either jack can be caught here, but not both by one defence.
GUESS = tuple(map(read_hand, ["J7.7..KQJT987", "Q9.KQ8.JT87.A", "AKT8.AT9.KQ9."]))


def shares(mix):
    return {str(discard): share for discard, share in mix.shares}


@pytest.mark.slow
def test_two_jacks_are_worth_what_the_reference_found():
    answers = list(advise(JACKS, Seat.SECOND, bid=MISERE).answers())
    mix = answers[-1].hidden
    assert shares(mix) == {"J..A.": Fraction(1, 2), ".J.A.": Fraction(1, 2)}
    # From hidden.c on other layouts: 15.9 ± 1.8 whists, and clean in 61.9%.
    assert mix.whists.value == pytest.approx(15.9, abs=mix.whists.margin + 1)
    assert mix.clean.value == pytest.approx(0.619, abs=0.03)
    assert mix.whists.margin <= 3
    plain = advise(JACKS, Seat.SECOND, bid=MISERE, open_cards=True).result()
    assert (plain.choices, plain.hidden) == (answers[-1].choices, None)
    assert all(answer.hidden for answer in answers)
    assert any(a.hidden.layouts > 8 and a.hidden.shares[1:] for a in answers if a.progress < 0.61)
    assert [a.progress for a in answers] == sorted(a.progress for a in answers)
    # Off first hand there is one search, and the bar moves while it runs.
    assert len({a.progress for a in answers if 0.4 < a.progress < 0.6}) > 2
    assert TableWords("en").mix(mix) == "Throw ♦A and one of ♠J ♣J, at random."


def test_a_hand_with_no_guess_keeps_its_exact_figure():
    advice = advise(read_hand("A987.987.987.A7"), Seat.THIRD, bid=MISERE).result()
    assert advice.hidden.shares == ((advice.best.discard, 1),)
    assert advice.hidden.whists == advice.best.whists


@pytest.mark.slow
def test_on_first_hand_every_discard_keeps_the_lead():
    given = read_event("left has Ah")
    advice = advise(JACKS, Seat.FIRST, bid=MISERE, given=given).result()
    mix = advice.hidden
    assert all(mix.lead in JACKS - discard for discard, _ in mix.shares)
    assert mix.whists.value >= advice.best.whists.value


@pytest.mark.pyodide
@pytest.mark.parametrize(
    ("fronts", "lots"),
    [
        ([[(1, 0, 0), (0, 1, 0), (0, 0, 1)]], (1, 1, 1)),
        ([[(0, 1)], [(0, 0)]], (1, 0)),
        ([[(3, 0), (0, 1)]], (1, 2)),  # 1 - 4p = 2p - 1.
    ],
)
def test_the_best_draw_of_small_games(fronts, lots):
    assert best_lots(fronts * 50)[0] == lots


def test_a_mix_is_never_worse_than_its_best_discard():
    rng, vectors = random.Random(1), list(product(range(3), repeat=3))
    for _ in range(10):
        fronts = [rng.sample(vectors, 2) for _ in range(4)] * 2000
        alone = max(fmean(min(merit(v[n]) for v in f) for f in fronts[:4]) for n in range(3))
        assert best_lots(fronts)[1] >= alone - 0.02


def test_a_near_twin_does_not_keep_another_discard_out_of_the_mix():
    gains = {".T..8": 8, "...98": 7, ".Q..8": 9, "K...8": 0, "9.Q..": -1}
    leaders = _leaders({read_hand(discard): gain for discard, gain in gains.items()})
    assert [str(leader.discard) for leader in leaders] == [".Q..8", "...98"]


def test_holes_are_the_suits_that_one_long_defender_can_catch():
    rng = random.Random(2)
    for _ in range(40):
        cards = rng.sample(PACK, 12)
        twelve, discard = Hand(cards), Hand(cards[:2])
        suits = zip(SUITS, patterns(twelve, discard), strict=True)
        unsafe = {suit for suit, pattern in suits if not is_safe(pattern.replace("x", "L"))}
        assert holes_after(twelve, discard) == unsafe


@pytest.mark.pyodide
def test_the_hunch_mixes_three_like_holes():
    twelve = read_hand("K87.A97.987.K87")
    line = Line(twelve, NO_CARDS, Game.MISERE, Seat.SECOND)
    likely = likely_mix(line, distinct_discards(twelve))
    assert {*map(str, likely.discards)} == {"K.A..", ".A..K", "K...K"}


def losses_by_lead(line):
    """Against the best lead, in clean misères."""
    numbers = random.Random(5).sample(range(LAYOUTS), 16)
    merits = {
        lead: fmean(map(merit, perform(Sample(replace(line, lead=lead), numbers)).tolist()))
        for lead in distinct_leads(line)
    }
    return {lead: max(merits.values()) - own for lead, own in merits.items()}


@pytest.mark.slow
def test_the_guessed_lead_loses_far_less_than_the_lowest_card():
    guessed = lowest = 0
    for case in biddable_hands(12, 1, ["misere"]):
        line = Line(twelve_of(case), read_hand(case["discard"]), Game.MISERE, Seat.FIRST)
        losses = losses_by_lead(line)
        guessed += losses[likely_lead(line)]
        lowest += losses[min(losses, key=lambda lead: lead.rank)]
    assert guessed < lowest / 3


def test_the_guessed_lead_bares_no_nine_and_gives_away_no_king():
    line = Line(read_hand("K87.A97.J97.K87"), read_hand("K.A.."), Game.MISERE, Seat.FIRST)
    assert str(likely_lead(line)) == "8s"


@pytest.mark.slow
@pytest.mark.parametrize("hand", ["Q87.K97.T987.A7", "J7.J7.A.KQJT987"])
def test_no_early_plan_is_shown_that_trails_the_open_cards(hand):
    answers = advise(read_hand(hand), Seat.FIRST, bid=MISERE).answers()
    solved = [answer for answer in answers if not answer.best.guessed]
    assert solved[1:]
    for answer in solved:
        mix, best = answer.hidden, answer.best
        assert mix.whists.value >= best.whists.value
        assert mix.shares[1:] or (mix.lead, mix.whists) == (best.lead, best.whists)


@pytest.mark.slow
def test_the_bidding_hides_the_discard_too():
    talon, discard = read_hand("J..A."), read_hand("J..A.")
    info = InfoSet(State((None, JACKS - talon, None)), Seat.SECOND)
    (lefts,) = dealt(Hand(PACK) - JACKS, [10], 400, np.random.default_rng(0)).tolist()
    plays = [
        (Play(deal, mask_of(talon), left, discard, Game.MISERE), 1)
        for deal, left in enumerate(lefts)
    ]
    clean = perform(Plays(info, 0, plays)).count(0) / len(plays)
    assert clean == pytest.approx(0.619, abs=0.06)  # It is 47.9% with open cards.


@pytest.mark.pyodide
def test_an_open_deal_shows_the_guess_and_then_the_discard():
    deal = Deal(GUESS, Game.MISERE, Seat.SECOND)
    guessing = deal.guessing().result()
    assert {*map(str, guessing.suspects)} == {"J..A.", ".J.A."}
    assert guessing.ways == ((1, 0), (0, 1))
    while not (guessing := deal.guessing().result()).guesses_now:
        deal = deal.after((guessing.safe_cards or deal.legal)[-1])
    caught = {tuple(map(bool, way)) for ways in guessing.after.values() for way in ways}
    assert caught == {(True, False), (False, True)}


def test_what_a_card_catches_at_best_is_what_open_cards_say():
    rng = random.Random(3)
    deal = Deal(GUESS, Game.MISERE, Seat.THIRD)
    real = Hand(PACK) - GUESS[0] - GUESS[1] - GUESS[2]
    while deal.legal:
        guessing, outcomes = deal.guessing().result(), deal.outcomes().result()
        place = guessing.suspects.index(real)
        assert real - guessing.unseen == NO_CARDS
        assert max(way[place] for way in guessing.ways) == outcomes.tricks
        for card, ways in guessing.after.items():
            assert max(way[place] for way in ways) == outcomes.after[card]
        deal = deal.after(rng.choice(deal.legal))
    assert guessing.unseen == real or len(guessing.unseen) == 3


def test_only_a_whole_misere_can_hide_its_discard():
    with pytest.raises(InputError, match="only in a misère"):
        Deal(GUESS, Game.HEARTS, Seat.FIRST).guessing()


def test_stratified_intervals_cover_the_truth():
    rng = np.random.default_rng(4)
    others = (rng.random(5000) < np.linspace(0, 1, 5000)).astype(float)
    values = others * (rng.random(5000) < 0.8)
    covered = 0
    for _ in range(400):
        places = stratified_sample(len(values), 64, 2, rng)
        mean = stratified_mean(
            values[places], (0, 1), step=1, control=(others[places], exactly(others.mean()))
        )
        covered += mean.low <= values.mean() <= mean.high
        assert mean.margin < 0.09  # A plain sample of this size has 0.085, and no control.
    assert 0.93 <= covered / 400 < 1


def test_a_control_that_is_itself_sampled_widens_the_interval_enough():
    rng = np.random.default_rng(5)
    others = rng.normal(size=5000)
    values = others + rng.normal(0, 0.2, 5000)
    covered = 0
    for _ in range(400):
        known, error = rng.choice(others, 64).mean(), Z95 / 8
        places = stratified_sample(len(values), 16, 2, rng)
        control = others[places], Estimate(known, known - error, known + error)
        mean = stratified_mean(values[places], (-9, 9), step=0.1, control=control)
        covered += mean.low <= values.mean() <= mean.high
    assert 0.92 <= covered / 400 < 0.99
