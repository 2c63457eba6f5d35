"""`analyse`: the network's opinion at once, and then the acts compared on the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Annotated, NamedTuple

from cardprob.core.arguments import Between, Natural, checked
from cardprob.core.cards import Card
from cardprob.core.jobs import Job, Round, Rounds, showing
from cardprob.core.workers import Steps
from cardprob.preferans.engine.analysis import Analysis, Basis, Effort
from cardprob.preferans.engine.evidence import Outcomes
from cardprob.preferans.engine.opinion import Opinion, opinion
from cardprob.preferans.engine.reporting import analysis_of, finished
from cardprob.preferans.engine.standings import Standings
from cardprob.preferans.engine.trials import Trial
from cardprob.preferans.odds.events.statements import Event
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.odds.shuffling import Shuffler
from cardprob.preferans.rules.acts import Act, Declaration, Kind
from cardprob.preferans.rules.contracts import MISERE, Seat
from cardprob.preferans.rules.pack import PACK, TRICKS
from cardprob.preferans.rules.state import State
from cardprob.preferans.rules.whisting import Whist

MOST_DEALS = 1_000_000
Deals = Annotated[int, Between(1, MOST_DEALS)]


class _Budget(NamedTuple):
    """After the `least` deals, acts that fall behind are dropped, and a clear best act ends it."""

    least: int
    most: int
    playouts: float = inf  # Of a whole deal, for all the acts together, after the least deals.


_BUDGETS = {
    Effort.QUICK: _Budget(24, 24),
    Effort.USUAL: _Budget(64, 256, playouts=400),
    Effort.DEEP: _Budget(512, 3072),
}
_PARTS, _FIRST_ROUND, _LARGEST_ROUND = 2, 64, 512  # The last two are in deals.
_GROWTH = 3  # Each round has this many times the deals of those before it.
_SMALLEST_PART = 128  # Playouts. Fewer would spend most of their time outside the network.
_NEARLY = 0.7  # The sampler may give fewer deals than were asked. This share of them is enough.
_ENDING = 3  # Tricks. With so few left, no guess can follow this one, so the solver is right.
_FAVOURITES = 2  # Of the estimator's declarations.


@checked
def analyse(
    state: State,
    effort: Effort = Effort.USUAL,
    *,
    seat: Seat | None = None,
    given: Event | None = None,
    include: Sequence[Act] = (),
    deals: Deals | None = None,
    seed: Natural = 0,
) -> Job[Analysis]:
    """Ranks the acts of whoever is on turn, from only what he may know.

    Another `seat` gets his forecasts, and no choices. `given` is what else he knows of the hands.
    Acts in `include` are sure to be tried, and the reason speaks of them first. `deals` tries every
    act on so many, whatever the effort.

    >>> state = State.dealt(seed=7)
    >>> analyse(state, "quick").result().best.act in state.legal_acts()
    True
    """
    for act in include:
        state.after(act)  # Refuses one that cannot be made.
    return analyse_info(InfoSet.of(state, seat, given), effort, include, deals, seed)


def analyse_info(
    info: InfoSet,
    effort: Effort = Effort.USUAL,
    include: Sequence[Act] = (),
    deals: int | None = None,
    seed: int = 0,
) -> Job[Analysis]:
    """The same, for a seat's knowledge that has been put together already."""
    if info.given is not None:
        Shuffler(info)  # Refuses at once a condition that no deal meets.
    return Job(partial(_rounds, info, effort, include, deals, seed))


def estimated(info: InfoSet, include: Sequence[Act] = ()) -> Analysis | None:
    """The network's opinion alone, at once. It has none off his turn, or under a condition."""
    return _estimated(info, opinion(info, include), progress=1)


def is_forced(state: State) -> bool:
    """The player on turn has only one act, or only cards that touch."""
    acts = state.legal_acts()
    if not (acts[1:] and isinstance(acts[0], Card)):
        return not acts[1:]
    assert state.turn
    view = state.view(state.turn.seat)
    if not view.hands[state.to_play - 1]:
        return False
    gone = {*view.played, *view.turned}.difference(
        view.table.trick, view.table.laid[: view.table.dealer_plays]
    )
    gone |= set() if view.contract == MISERE else {*view.discard}
    out = [card for card in PACK if card not in gone]
    run = out[out.index(acts[0]) :][: len(acts)]
    return [*acts] == run and run[0].suit is run[-1].suit


def estimators_favourites(info: InfoSet) -> list[Declaration]:
    """For one who is to declare. Having learned from the solver, it often beats the network."""
    if not (info.decides and info.state.turn and info.state.turn.kind is Kind.DECLARATION):
        return []
    from cardprob.preferans.declarer.advice.entrants import Entrants, Twelve

    twelve = Twelve(info.hand, info.seat, info.state.contracts[0], info.state.rules)
    choices = Entrants(twelve).first_advice().choices[:_FAVOURITES]
    return [Declaration(choice.discard, choice.contract) for choice in choices]


def _estimated(info: InfoSet, thought: Opinion, progress: float) -> Analysis | None:
    if not (info.state.turn and thought.knows and info.given is None):
        return None
    return analysis_of(info, thought, Standings(info.state.turn.kind, thought, {}), progress)


@dataclass(frozen=True)
class _Thinking:
    """A part: the network's opinion."""

    info: InfoSet
    include: Sequence[Act]
    asks_estimator: bool

    def steps(self) -> Steps[Opinion]:
        yield None
        favourites = estimators_favourites(self.info) if self.asks_estimator else []
        return opinion(self.info, [*self.include, *favourites])


def _rounds(
    info: InfoSet, effort: Effort, include: Sequence[Act], deals: int | None, seed: int
) -> Rounds[Analysis]:
    if not (turn := info.state.turn):
        yield Round(finished(info))
        return
    is_quick = effort is Effort.QUICK and not deals
    thought: Opinion = (yield Round(None, [_Thinking(info, include, not is_quick)]))[0]
    first = _estimated(info, thought, progress=float(is_quick))
    if first and is_quick:
        yield Round(first)
        return
    homes = thought.homes if thought.knows else None
    thought = thought._replace(knows=bool(first))
    tried = [n for n, candidate in enumerate(thought.candidates) if candidate.considered or not n]

    if (basis := basis_for(info)) is Basis.GUESSES:
        from cardprob.preferans.engine.misere import guessed  # The solver is slow to load.

        found = yield from showing(first, guessed(info, thought.candidates))
        standings = Standings(turn.kind, thought, dict(enumerate(found)))
        yield Round(analysis_of(info, thought, standings, 1, include))
        return

    least, most, playouts = _Budget(deals, deals) if deals else _BUDGETS[effort]
    if basis is Basis.SOLVER and info.declares and info.sees_defence:
        least = most = 1  # He sees every card.
    outcomes: dict[int, Outcomes] = {}
    answer, done, batches = first, 0, 0
    while True:
        candidates = [thought.candidates[n] for n in tried]
        sizes = _sizes(done, least if done < _NEARLY * least else most, basis, len(tried))
        trials = [
            Trial(info, homes, candidates, basis, size, (seed, batches + n))
            for n, size in enumerate(sizes)
        ]
        results = yield Round(answer, trials)
        for number, *lots in zip(tried, *results, strict=True):
            outcomes[number] = Outcomes.joined([*filter(None, [outcomes.get(number)]), *lots])
        standings = Standings(turn.kind, thought, outcomes)
        done, batches = outcomes[tried[0]].deals, batches + len(trials)
        if not deals and done >= _NEARLY * least:
            if not (contenders := standings.contenders)[1:]:
                break
            # A whist is always played on, since the forecast comes from its deals.
            whists = [n for n in tried if Whist.WHIST in thought.candidates[n].equals]
            tried = [n for n in tried if n in contenders or n in whists] or tried
            share_left = 1 - len(info.state.table.winners) / TRICKS
            most = int(min(most, least + playouts / (len(tried) * share_left)))
        if done >= (most if deals else _NEARLY * most):
            break
        answer = analysis_of(info, thought, standings, done / most, include)
    yield Round(analysis_of(info, thought, standings, 1, include))


def basis_for(info: InfoSet) -> Basis:
    """The solver judges the cards where they lie open, and in endings."""
    state = info.state
    if not (state.contract and state.turn and state.turn.kind is Kind.CARD):
        return Basis.PLAYOUTS
    if info.sees_defence:
        return Basis.GUESSES if state.contract == MISERE else Basis.SOLVER
    # The solver does not say how two whisters share their tricks.
    shares_matter = not (info.declares or state.lone_whister or state.contract == MISERE)
    is_ending = TRICKS - len(state.table.winners) <= _ENDING
    return Basis.SOLVER if is_ending and not shares_matter else Basis.PLAYOUTS


def _sizes(done: int, goal: int, basis: Basis, acts: int) -> list[int]:
    """The deals of the next round's parts."""
    size = min(max(_GROWTH * done, _FIRST_ROUND), _LARGEST_ROUND, goal - done)
    # One worker's solver keeps its proofs, so the solver's deals are not shared out.
    is_shared = basis is Basis.PLAYOUTS and size * acts >= _PARTS * _SMALLEST_PART
    parts = min(_PARTS, size) if is_shared else 1
    return [size * (n + 1) // parts - size * n // parts for n in range(parts)]
