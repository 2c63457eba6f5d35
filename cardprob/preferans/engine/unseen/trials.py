"""Tries a player's choices on the deals that fit, until one is seen to be the best."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise, product
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card
from cardprob.core.estimates import Estimate, exactly
from cardprob.core.jobs import Answer, Round, Rounds
from cardprob.core.weights import Supposed, Weighed, Weights
from cardprob.core.workers import Steps
from cardprob.preferans.rules.contracts import MISERE
from cardprob.preferans.solver.lines import LEADER
from cardprob.preferans.rules.masks import hand_of, mask_of, sizes, suits_mask
from cardprob.preferans.solver.open_play import OpenPlay
from cardprob.preferans.rules.pack import RANKS, SUITS, TRICKS, Hand
from cardprob.preferans.rules.play import Position, Table
from cardprob.preferans.rules.whisting import duty_of
from cardprob.preferans.rules.whisting import is_checked
from cardprob.preferans.engine.situation import Situation
from cardprob.preferans.solver.search import borrow_solver
from cardprob.preferans.solver.search.owners import DECLARER, LETTERS
from cardprob.preferans.solver.search.solver import FEW_PROOFS
from cardprob.preferans.engine.unseen.fitting import Deals, fitting

Choice = TypeVar("Choice")
Choice_co = TypeVar("Choice_co", covariant=True)
Results = NDArray[np.int8]  # A row of tricks for each deal.

USUAL_DEALS = 480
CLOSE = 0.75  # Whists. A difference that is known this well needs no more deals.

_FEWEST_DEALS = 96
_FIRST_BATCH, _BATCH, _PARTS = 4, 12, 4
_SPARE = 3  # So many deals are drawn for each that is solved: all count towards his likely cards.
_FEW_DEALS, _MOST_EXACT = 66, 3200  # Each trick played doubles the deals that can all be solved.
_ODD = 0.25  # The weight of deals in which declarer acted as usual.


class Judge(Protocol):
    """What is asked of each deal. It goes to the workers."""

    def results(self, play: OpenPlay) -> Sequence[int]: ...


class Worth(NamedTuple, Generic[Choice_co]):
    """A choice, its net whists, and what it loses against the best on the same deals."""

    choice: Choice_co
    whists: Estimate
    loss: Estimate

    @property
    def may_be_best(self) -> bool:
        return self.loss.low <= 0


@dataclass(frozen=True)
class Forecast:
    """Declarer's tricks in the whole deal, and his likely cards.

    `short` is the chance that the defenders take fewer tricks than they owe. `trumps` has the
    chance of each length, and `holds` that of each card which he may hold. `odd` says that his bid
    or contract fits hardly any hand.
    """

    chances: tuple[Estimate, ...]
    mean: Estimate
    down: Estimate
    short: Estimate
    trumps: tuple[Estimate, ...]
    holds: dict[Card, Estimate]
    odd: bool
    deals: int
    supposed: bool  # No deal was drawn: the intervals come from a guess at the discard.


@dataclass(frozen=True)
class Evidence:
    situation: Situation
    deals: Deals
    results: Results
    drawn: Deals  # Also those that were not solved.
    weigh: Callable[[Weights], Weighed]

    @cached_property
    def weighed(self) -> Weighed:
        return self.weigh(self.deals.weights)

    def down(self, tricks: Results) -> Estimate:
        undertricks = map(self.situation.declared[1].undertricks, range(TRICKS + 1))
        return self.weighed.chance(np.array([*undertricks])[tricks] > 0)

    def forecast(self, tricks: Results) -> Forecast:
        situation, weighed = self.situation, self.weighed
        declarer, contract = situation.declared
        drawn, held = self.weigh(self.drawn.weights), self.drawn.hands[:, declarer - 1]
        trumps = sizes(held & suits_mask(filter(None, [contract.game.trump])))
        lengths = range(len(RANKS) + 1) if contract.game.trump else ()
        unplaced = (situation.unseen | situation.talon) - Hand(situation.played) - situation.hand
        cards = () if declarer is situation.seat else unplaced
        owe = contract != MISERE and not is_checked(situation.rules, contract)
        return Forecast(
            tuple(weighed.chance(tricks == n) for n in range(TRICKS + 1)),
            weighed.mean(tricks, 1),
            self.down(tricks),
            weighed.chance(TRICKS - tricks < duty_of(contract)) if owe else exactly(0),
            tuple(drawn.chance(trumps == n) for n in lengths),
            {card: drawn.chance(held & mask_of([card]) > 0) for card in cards},
            drawn.chance(self.drawn.usual).value < _ODD,
            len(tricks),
            isinstance(weighed, Supposed),
        )


def ranked(
    weighed: Weighed, whists: Mapping[Choice, NDArray[np.float64]], step: float
) -> tuple[Worth[Choice], ...]:
    """Best first, from each choice's whists in each deal."""
    means = {choice: weighed.mean(each, step) for choice, each in whists.items()}
    best, *others = sorted(whists, key=lambda choice: -means[choice].value)
    losses = {choice: weighed.mean(whists[best] - whists[choice], step) for choice in others}
    worths = (Worth(choice, means[choice], as_loss(loss)) for choice, loss in losses.items())
    return Worth(best, means[best], exactly(0)), *worths


def as_loss(gap: Estimate) -> Estimate:
    """A runner-up may be ahead by a rounding, or in a sample that a prior outweighs."""
    if gap.exact:
        return exactly(max(gap.value, 0))
    return Estimate(max(gap.value, 0), gap.low, max(gap.high, 0))


def is_settled(ranking: Sequence[Worth[Choice]]) -> bool:
    return not any(rival.may_be_best and rival.loss.margin > CLOSE for rival in ranking[1:])


def usual_step(payoff: Sequence[float], tricks: Results) -> float:
    """What one trick is worth around the results seen, on average."""
    near = payoff[max(int(tricks.min()) - 1, 0) : int(tricks.max()) + 2]
    return max(sum(abs(a - b) for a, b in pairwise(near)) / (len(near) - 1), 1)


def tried(
    situation: Situation,
    judge: Judge,
    answer: Callable[[Evidence, float], tuple[Answer, bool]],
    most: int,
    seed: int,
) -> Rounds[Answer]:
    """`answer` makes the evidence and the progress into an answer, and says if that is settled."""
    count, tricks_played = fitting(situation).count, len(situation.table.winners)
    few = min(_FEW_DEALS << tricks_played, _MOST_EXACT) * most // USUAL_DEALS
    # In a misère the defenders' guesses are drawn by lot, so no count of deals makes it exact.
    all_can_be_solved = count <= few and situation.contract != MISERE
    batches: list[_Batch] = []
    shown, drawn = None, 0
    for size, parts in _laps(0 if all_can_be_solved else most):
        numbers = range(len(batches), len(batches) + parts)
        batches += yield Round(shown, [_Drawn(situation, judge, size, seed, n) for n in numbers])
        drawn += size * parts
        evidence = _joined(situation, batches, exact=False)
        shown, settled = answer(evidence, drawn / (most + _FEWEST_DEALS))
        if evidence.weighed.size >= _FEWEST_DEALS and settled and most <= USUAL_DEALS:
            break
    if all_can_be_solved:
        every = yield Round(shown, [_Every(situation, judge, n) for n in range(_PARTS)])
        evidence = _joined(situation, every, exact=True)
    yield Round(answer(evidence, 1.0)[0])


def _laps(most: int) -> Iterator[tuple[int, int]]:
    """The deals in a part, and the parts. The first lap is short, for a quick first answer."""
    yield _FIRST_BATCH, 2
    for left in range(most - 2 * _FIRST_BATCH, 0, -_BATCH * _PARTS):
        yield min(_BATCH, -(-left // _PARTS)), _PARTS


class _Batch(NamedTuple):
    deals: Deals
    results: list[Sequence[int]]
    drawn: Deals


def _joined(situation: Situation, batches: Sequence[_Batch | None], *, exact: bool) -> Evidence:
    deals, results, drawn = zip(*filter(None, batches), strict=True)
    rows = np.array([row for some in results for row in some], dtype=np.int8)
    return Evidence(
        situation, Deals.joined(deals), rows, Deals.joined(drawn), partial(Weighed, exact=exact)
    )


@dataclass(frozen=True)
class _Drawn:
    """A part."""

    situation: Situation
    judge: Judge
    size: int
    seed: int
    number: int

    def steps(self) -> Steps[_Batch]:
        rng = np.random.default_rng([self.seed, self.number])
        drawn = fitting(self.situation).drawn(_SPARE * self.size, rng)
        deals = drawn.thinned(self.size, rng)
        return _Batch(deals, (yield from _solved(self.situation, self.judge, deals)), drawn)


@dataclass(frozen=True)
class _Every:
    """A part."""

    situation: Situation
    judge: Judge
    piece: int

    def steps(self) -> Steps[_Batch | None]:
        if not (deals := fitting(self.situation).share(self.piece, _PARTS)):
            return None
        return _Batch(deals, (yield from _solved(self.situation, self.judge, deals)), deals)


def _solved(situation: Situation, judge: Judge, deals: Deals) -> Steps[list[Sequence[int]]]:
    results = []
    for play in (yield from opened(situation, deals)):
        results.append(judge.results(play))
        yield None
    return results


def opened(situation: Situation, deals: Deals) -> Steps[list[OpenPlay]]:
    """Each deal at this moment, ready for the worker's solver."""
    declarer, contract = situation.declared
    table = Table(contract.game.trump, LEADER[declarer]).after(*situation.played)
    from_declarer = np.roll(deals.hands & ~mask_of(situation.played), 1 - declarer, axis=1)
    # One seat's deals share most of their tables. Those are large, so few proofs are kept.
    solver = yield from borrow_solver(_patterns(situation), FEW_PROOFS)
    hands = (tuple(tuple(hand_of(mask)) for mask in masks) for masks in from_declarer.tolist())
    return [OpenPlay(solver, Position(each, table), contract == MISERE) for each in hands]


def _patterns(situation: Situation) -> tuple[str, ...]:
    """Every way in which each suit can have been dealt, for all that he knew before the lead."""
    declarer = situation.declared[0]
    own = LETTERS[(situation.seat - declarer) % len(LETTERS)]
    known = dict.fromkeys(situation.talon, LETTERS[DECLARER]) | dict.fromkeys(situation.hand, own)
    others = LETTERS.replace(own, "")
    suits = ([known.get(Card(suit, rank), others) for rank in RANKS] for suit in SUITS)
    return tuple(" ".join(map("".join, product(*owners))) for owners in suits)
