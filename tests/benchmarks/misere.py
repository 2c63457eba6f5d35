"""The misère with a hidden discard: time, memory and gain, and a long check against hidden.c."""

import random
import subprocess
import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from cardprob.core.workers import perform
from cardprob.preferans import Game, Hand, Seat, advise
from cardprob.preferans.odds.layouts import LAYOUTS, layouts_against
from cardprob.preferans.rules.contracts import MISERE
from cardprob.preferans.rules.pack import NO_CARDS, PACK
from cardprob.preferans.solver.lines import LEADER, Line, patterns
from cardprob.preferans.solver.misere.fronts import Front, Misere
from cardprob.preferans.solver.misere.hunches import hunches
from cardprob.preferans.solver.plans import distinct_discards
from cardprob.preferans.solver.search import Solver
from tests.benchmarks.hands import add_hand_options, afresh, tabulate
from tests.benchmarks.solver import compiled
from tests.benchmarks.usage import peak_memory
from tests.preferans.answers import twelve
from tests.preferans.biddable import biddable_hands

LAYOUTS_A_HAND, DISCARDS = 25, 3
GUESSES = [
    {"hand": "87.97.987.K87", "discard": "K.A..", "game": "misere", "seat": 2},
    {"hand": "7.J7..KQJT987", "discard": "J..A.", "game": "misere", "seat": 2},
    {"hand": "87.Q87.T987.7", "discard": "Q...A", "game": "misere", "seat": 3},
]
LOST = [
    {"hand": "KT97.T98..987", "discard": "..QT.", "game": "misere", "seat": 3},
    {"hand": "K87.Q87.J97.9", "discard": "...A8", "game": "misere", "seat": 2},
]


def any_twelves(count, seed):
    """Every other one is dealt at random, and the rest from the lower cards."""
    rng = random.Random(seed)
    for number in range(count):
        weight = 1.25 if number % 2 else 1
        cards = sorted(PACK, key=lambda card: rng.expovariate(1) * weight**card.rank)
        hand, discard = str(Hand(cards[:10])), str(Hand(cards[10:12]))
        yield {"hand": hand, "discard": discard, "game": "misere", "seat": rng.randint(1, 3)}


def timed(case):
    started, first = time.process_time(), None
    job = advise(twelve(case), case["seat"], bid=MISERE)
    for advice in job.answers():
        if first is None and advice.hidden and advice.hidden.layouts:
            first = time.process_time() - started
    return advice, first, time.process_time() - started, peak_memory()


def row_of(case):
    advice, first, seconds, megabytes = afresh(timed, case)
    mix = advice.hidden
    return {
        "first solved": first,
        "seconds": seconds,
        "MB": megabytes,
        "open layouts": advice.best.tricks.total,
        "discards": len(mix.shares),
        "gain": mix.whists.value - advice.best.whists.value,
        "margin": mix.whists.margin,
    }


def compare(program, case, rng):
    """How many layouts hold a guess. All must agree."""
    line = Line(twelve(case), NO_CARDS, Game.MISERE, Seat(case["seat"]))
    discards = [hunch.discard for hunch in hunches(line, distinct_discards(line.twelve))][:DISCARDS]
    numbers = rng.sample(range(LAYOUTS), LAYOUTS_A_HAND)
    deals = ((line.twelve, *layouts_against(line.twelve).hands(n)) for n in numbers)
    asked = [" ".join(map(str, [*deal, LEADER[line.seat], *discards])) for deal in deals]
    judged = subprocess.check_output([program], input="\n".join(asked) + "\n", text=True)
    solver, misere = Solver(patterns(line.twelve, NO_CARDS)), Misere(line, tuple(discards))
    layouts = layouts_against(line.twelve)
    fronts = [
        perform(SimpleNamespace(steps=Front.of(solver, misere, layouts[n]).whole)) for n in numbers
    ]
    for question, answer, front in zip(asked, judged.splitlines(), fronts, strict=True):
        ours = {",".join(map(str, vector)) for vector in front}
        assert ours == set(answer.partition("|")[2].split()), f"{question}: {answer}, not {ours}"
    return sum(len(front) > 1 for front in fronts)


def main():
    parser = ArgumentParser()
    parser.add_argument("reference", nargs="?", type=Path)
    add_hand_options(parser)
    arguments = parser.parse_args()
    cases = [*GUESSES, *biddable_hands(arguments.hands or 9, arguments.seed, ["misere"])]
    if not arguments.reference:
        tabulate(cases, row_of)
        print()
        tabulate([*LOST, *any_twelves(arguments.hands or 9, arguments.seed)], row_of)
        return
    with TemporaryDirectory() as folder:
        program, rng = compiled(arguments.reference, folder), random.Random(arguments.seed)
        guesses = sum(compare(program, case, rng) for case in cases)
    print(f"All {len(cases) * LAYOUTS_A_HAND} layouts agree; {guesses} of them hold a guess.")


if __name__ == "__main__":
    main()
