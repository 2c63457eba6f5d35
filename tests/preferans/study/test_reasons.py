"""The reason for the best act: its figures against the solver's and the table's, and its words."""

from dataclasses import replace

import numpy as np
import pytest

from cardprob.core.estimates import Estimate, exactly
from cardprob.core.weights import Weighed
from cardprob.preferans import Seat, State, analyse, read_card, read_contract, read_records
from cardprob.preferans.engine import reasons
from cardprob.preferans.engine.analysing import is_forced
from cardprob.preferans.engine.findings import (
    AfterBid,
    AfterPass,
    AfterWhist,
    Clue,
    Failures,
    HigherContract,
    MeanTricks,
    Reason,
    SuitLength,
    Swings,
)
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.odds.shuffling import Shuffler
from cardprob.preferans.rules.masks import mask_of
from cardprob.preferans.rules.pack import Suit
from cardprob.preferans.study.hindsight import open_deal
from cardprob.wording.preferans.deal import DealWords
from cardprob.wording.preferans.why import why
from tests.preferans.dealt import dealt_contract, random_deal, random_rules
from tests.preferans.notation.test_records import FIRST
from tests.preferans.study.test_evening import LAY_DOWN

ENGLISH, RUSSIAN = DealWords("en"), DealWords("ru")
(UNDER_THE_ACE,) = read_records(FIRST.replace("As 8s Ts", "As"))
THIRD, HALF = Estimate(0.31, 0.2, 0.4), Estimate(0.5, 0.4, 0.6)


def test_the_network_alone_gives_no_reason():
    analysis = analyse(UNDER_THE_ACE, "quick").result()
    assert (analysis.reason, why(analysis, ENGLISH)) == (None, "")


@pytest.mark.pyodide
def test_a_king_under_the_ace_is_the_rival_and_is_seen_to_help_declarer():
    reason = analyse(UNDER_THE_ACE).result().reason
    assert reason.rival == (read_card("Ks"),)
    found = reason.finding
    gives_him_tricks = isinstance(found, MeanTricks) and found.seat is Seat.FIRST
    assert (found.best.value < found.rival.value) == gives_him_tricks


def test_the_reason_speaks_of_the_act_that_was_asked_about():
    (state,) = read_records(f"{LAY_DOWN}contract: 6s")
    for contract in ("6s", "8s"):
        made = state.acts[-1]._replace(contract=read_contract(contract))
        assert made in analyse(state.until(0), include=[made]).result().reason.rival


def test_with_open_cards_declarer_is_told_what_the_solver_finds():
    told = set()
    for seed in range(6):
        state = dealt_contract(seed)
        while state.turn and len(state.played) < 20:
            if state.turn.kind != "card":
                acts = {"whist": "pass" if state.whists else "whist", "opening": "open"}
                state = state.after(
                    next(a for a in state.legal_acts() if a == acts[state.turn.kind])
                )
                continue
            if state.turn.seat is state.declarer and len(state.played) > 5:
                analysis = analyse(state).result()
                after = open_deal(state).outcomes().result().after
                assert bool(analysis.reason) == (len({*after.values()}) > 1)
                if reason := analysis.reason:
                    tricks = after[analysis.best.act], after[reason.rival[0]]
                    downs = [n < state.contract.level for n in tricks]
                    if downs == [False, True]:
                        assert reason.finding == Failures(*map(exactly, downs))
                    else:
                        assert reason.finding == MeanTricks(state.declarer, *map(exactly, tricks))
                    assert reason.clue is None
                    told.add(type(reason.finding))
            state = state.after(open_deal(state).outcomes().result().best)
    assert told == {Failures, MeanTricks}


@pytest.mark.slow
def test_a_reason_agrees_with_the_figures_beside_it_and_can_be_said():
    found = set()
    for seed in (0, 2, 4):  # A closed contract, an all-pass and an open contract.
        moments = [m for m in random_deal(seed, random_rules(seed)).moments() if not is_forced(m)]
        for moment in moments[:9:2]:
            analysis = analyse(moment, deals=32).result()
            sentences = [why(analysis, words) for words in (ENGLISH, RUSSIAN)]
            if not (reason := analysis.reason):
                assert sentences == ["", ""]
                continue
            assert all(each.endswith(".") and "{" not in each for each in sentences)
            best, rival, finding = analysis.best, analysis.of(reason.rival[0]), reason.finding
            assert rival.equals != best.equals
            assert not rival.may_be_best or isinstance(finding, AfterWhist | AfterBid | AfterPass)
            if isinstance(finding, Failures) and analysis.kind == "card":
                assert (finding.best, finding.rival) == (best.down, rival.down)
            if isinstance(finding, MeanTricks) and moment.is_all_pass:
                assert finding.best.value == pytest.approx(best.tricks.mean().value)
                assert finding.best.value < finding.rival.value
            if isinstance(finding, AfterWhist):
                assert finding.down == analysis.of("whist").down
            if isinstance(finding, AfterPass):
                assert finding.all_pass == analysis.all_pass.chance
            found.add(type(finding))
    assert len(found) >= 3


def test_a_guess_in_a_misere_is_explained_by_the_card_that_he_may_have_kept():
    (state,) = read_records(
        "1: JT.J7.Q9.QJT9\n2: KQ.AKQ.KJ8.AK\n3: ?\ntalon: As Ad\n"
        "declarer: third\ndiscard: ?\ncontract: misere"
    )
    reason = analyse(state).result().reason
    assert reason.finding.best.value == pytest.approx(0.5, abs=0.03)
    assert reason.finding.rival.value < 0.03
    assert reason.clue.seat is Seat.THIRD
    assert reason.clue.chance.value == pytest.approx(0.5, abs=0.03)


def clue_in(gains_of, deals, seed):
    """In random deals around second hand's cards, with gains that are made up."""
    info, rng = InfoSet.of(UNDER_THE_ACE), np.random.default_rng(seed)
    hands = Shuffler(info).hands(deals, rng)
    return reasons.clue(info, hands, gains_of(hands, rng), Weighed(np.ones(deals), exact=False))


def test_a_planted_cause_is_found_through_noise():
    def gains(hands, rng):
        return 10 * (hands[:, 2] & mask_of([read_card("Qd")]) > 0) + rng.normal(0, 4, len(hands))

    clue = clue_in(gains, 200, seed=0)
    assert (clue.seat, clue.holds) == (Seat.THIRD, read_card("Qd"))
    assert clue.chance.low < 10 / 19 < clue.chance.high


@pytest.mark.parametrize("deals", [16, 64, 448])
@pytest.mark.parametrize("share", [0.05, 0.5])
def test_mere_luck_is_hardly_ever_given_a_cause(deals, share):
    def gains(hands, rng):
        return 10.0 * (rng.random(len(hands)) < share)

    assert sum(bool(clue_in(gains, deals, seed)) for seed in range(40)) <= 1


@pytest.mark.parametrize(
    ("finding", "sentence"),
    [
        (Failures(HALF, THIRD), "With ♠8 declarer goes down in 5 deals of 10; with ♠K, in 3 deals"),
        (Failures(exactly(1), Estimate(0, 0, 0.1)), "in every deal; with ♠K, in hardly any deal."),
        (
            MeanTricks(Seat.SECOND, HALF, THIRD),
            "your tricks come to 0.5 on average; with ♠K, to 0.3.",
        ),
        (Swings(HALF, THIRD), "♠8 does better than ♠K in 5 deals of 10, and worse in 3"),
        (Swings(THIRD, HALF), "only in some deals"),
        (HigherContract(Estimate(1, 0.9, 1)), "you make it in almost every deal."),
        (AfterWhist(THIRD, exactly(0.1)), "in 3 deals of 10, and declarer goes down in 1 deal of"),
        (AfterBid(read_contract("6s"), HALF), "If you bid 6♠"),
        (AfterPass(HALF, exactly(4.26)), "come to 4.3 on average."),
        (Clue(Seat.FIRST, read_card("Qs"), THIRD), "when declarer has the ♠Q, as happens in 3"),
        (Clue(Seat.THIRD, SuitLength(Suit.CLUBS, 0, False), HALF), "your partner has no ♣"),
        (
            Clue(Seat.THIRD, SuitLength(Suit.CLUBS, 1, True), HALF),
            "your partner has at least one ♣",
        ),
        (Clue(Seat.THIRD, SuitLength(Suit.CLUBS, 3, True), HALF), "your partner has at least 3 ♣"),
    ],
)
def test_each_finding_has_its_sentence_in_both_languages(finding, sentence):
    analysis = analyse(UNDER_THE_ACE, "quick").result()
    clue = finding if isinstance(finding, Clue) else None
    reason = Reason((read_card("Ks"),), Swings(HALF, HALF) if clue else finding, clue)
    analysis = replace(analysis, choices=(analysis.of(read_card("8s")),), reason=reason)
    assert sentence in why(analysis, ENGLISH)
    assert not any("a" <= letter <= "z" for letter in why(analysis, RUSSIAN))


@pytest.mark.parametrize(("seat", "side"), [(Seat.SECOND, "left"), (Seat.THIRD, "right")])
def test_left_is_the_player_who_comes_next(seat, side):
    analysis = analyse(State.dealt(1), "quick").result()
    reason = Reason((None,), Swings(HALF, HALF), Clue(seat, read_card("Ah"), HALF))
    assert f"on your {side}" in why(replace(analysis, reason=reason), ENGLISH)
