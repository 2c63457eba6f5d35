"""A misère that goes down gets its advice for a bounded number of proofs."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from cardprob.preferans import Game, Seat, advise, read_hand
from cardprob.preferans.odds.layouts import LAYOUTS, layouts_against
from cardprob.preferans.rules.contracts import MISERE
from cardprob.preferans.rules.pack import NO_CARDS
from cardprob.preferans.solver.lines import Line, patterns
from cardprob.preferans.solver.misere.fronts import Front, Misere
from cardprob.preferans.solver.search import Solver
from cardprob.preferans.solver.search.hidden import TooHardError
from cardprob.preferans.solver.search.proving import Proofs
from cardprob.wording.preferans.tables import TableWords


@pytest.mark.slow
def test_a_lost_misere_is_sampled_and_its_interval_holds_the_exact_figure(monkeypatch):
    made, keep = [0], Proofs._keep

    def counted(*arguments):
        made[0] += 1
        return keep(*arguments)

    monkeypatch.setattr(Proofs, "_keep", counted)
    with ThreadPoolExecutor(1) as thread:  # Its solver is new.
        advice = advise(read_hand("KT97.T98.QT.987"), Seat.THIRD, bid=MISERE).result(thread)
    best = advice.best
    assert made[0] < 400_000  # To count it in full, and its mix to ±3, takes millions.
    assert (str(best.discard), best.exact) == ("..QT.", False)
    assert best.whists.low < -183.4 < best.whists.high  # Over all layouts, by reference.c.
    assert advice.hidden.whists.value >= best.whists.value
    assert not any(choice.guessed for choice in advice.choices)
    assert "come from a sample" in TableWords("en").left_sampled(advice)[0]


def test_a_search_that_was_cut_short_leaves_only_true_proofs():
    twelve = read_hand("K87.A97.987.K87")
    line = Line(twelve, NO_CARDS, Game.MISERE, Seat.SECOND)
    misere = Misere(line, (read_hand("K.A.."), read_hand(".A..K")))
    whole = Solver(patterns(twelve, NO_CARDS))
    cut, failures = whole.afresh(), 0
    for number in random.Random(1).sample(range(LAYOUTS), 8):
        layout = layouts_against(twelve)[number]
        truth, front = Front.of(whole, misere, layout), Front.of(cut, misere, layout)
        while True:
            cut.allow(30)
            with suppress(TooHardError):
                assert front.forces(front.seen) == truth.forces(truth.seen)
                break
            failures += 1
    assert failures > 10
