"""What each legal card is worth, from only what its player has seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

import numpy as np

from cardprob.core.arguments import Natural, checked
from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate
from cardprob.core.jobs import Job
from cardprob.preferans.rules.auction import Auction
from cardprob.preferans.rules.contracts import MISERE, Contract, Seat
from cardprob.preferans.odds.events import Event
from cardprob.preferans.solver.open_play import OpenPlay
from cardprob.preferans.rules.pack import NO_CARDS, PACK, TRICKS, Hand
from cardprob.preferans.rules.play import playable
from cardprob.preferans.rules.whisting import Calls
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.scoring import settle
from cardprob.preferans.engine.situation import Situation, winning_bid
from cardprob.preferans.solver.search.owners import DECLARER, LEFT, PLAYERS, RIGHT
from cardprob.preferans.engine.unseen.fitting import fitting
from cardprob.preferans.engine.unseen.misere import EachCardOfMisere, with_open_defence
from cardprob.preferans.engine.unseen.questions import Effort, as_dealt
from cardprob.preferans.engine.unseen.trials import (
    USUAL_DEALS,
    Evidence,
    Forecast,
    Worth,
    is_settled,
    ranked,
    tried,
    usual_step,
)
from cardprob.preferans.rules.whisting import Whist, calls_of, has_choice, open_whists

Equals = tuple[Card, ...]  # Cards that can make no difference, from the highest.
_DEALS_OF_A_MISERE = 104
_ALONE = {LEFT: Calls.LEFT_WHISTS, RIGHT: Calls.RIGHT_WHISTS}


@dataclass(frozen=True)
class Playing:
    """The legal cards, best first; none if it is another's turn. The rest is after the best."""

    cards: tuple[Worth[Equals], ...]
    downs: dict[Equals, Estimate]  # The chance that the contract fails.
    whists: Estimate
    forecast: Forecast
    turn: Seat | None
    progress: float

    @property
    def too_close(self) -> tuple[Worth[Equals], ...]:
        return tuple(worth for worth in self.cards[1:] if worth.may_be_best)


@checked
def value_cards(
    hand: Hand,
    seat: Seat,
    *,
    declarer: Seat,
    contract: Contract,
    talon: Hand = NO_CARDS,
    discard: Hand = NO_CARDS,
    shown: Hand = NO_CARDS,
    whists: tuple[Whist, ...] = (),
    played: tuple[Card, ...] = (),
    auction: Auction = Auction(),  # noqa: B008
    rules: Rules = Rules(),  # noqa: B008
    given: Event | None = None,
    deals: Effort = USUAL_DEALS,
    seed: Natural = 0,
) -> Job[Playing]:
    """What is each card worth after `played`? Hands may be as dealt, or as they are now.

    Declarer gives his `discard`, and a defender the `talon`. If the defence lies open, `shown` is
    the partner's hand, or for declarer his left's. `whists` are the defenders' calls.

    >>> from cardprob.preferans import read_contract, read_hand
    >>> hand, ten = read_hand("AKQJT987.AK.87."), read_contract("10s")
    >>> job = value_cards(hand, 1, declarer=1, contract=ten, discard=read_hand("..87."), deals=8)
    >>> print(*job.result().cards[0].choice)
    As Ks Qs Js Ts 9s 8s 7s
    """
    known = declarer, contract, talon, auction, rules, given
    return cards_in(before_a_card(hand, seat, *known, discard, shown, whists, played), deals, seed)


def before_a_card(
    hand: Hand,
    seat: Seat,
    declarer: Seat,
    contract: Contract,
    talon: Hand,
    auction: Auction,
    rules: Rules,
    given: Event | None,
    discard: Hand,
    shown: Hand,
    whists: tuple[Whist, ...],
    played: tuple[Card, ...],
) -> Situation:
    won = winning_bid(auction, declarer, contract, rules)
    if discard and seat is not declarer:
        raise InputError("Only declarer knows the discard.")
    if seat is declarer and not discard:
        raise InputError("Declarer’s cards are valued after his discard. Name its two cards.")
    if seat is declarer and len(hand - talon) <= TRICKS:
        hand |= talon - hand - Hand(played)
    hand = as_dealt(hand - discard, seat, contract, played) | discard
    if shown:
        shown = as_dealt(shown, Situation.open_seat(seat, declarer), contract, played)
    situation = Situation(
        *(seat, hand, rules, given, auction, won, talon, discard, contract, played),
        whists=whists,
        shown=shown,
    )
    if whists and Whist.WHIST not in whists:
        raise InputError("Nobody whists, so the deal is not played.")
    if whists and open_whists(rules, contract, whists):
        raise InputError("Give both defenders’ calls, from declarer’s left.")
    return situation


def cards_in(situation: Situation, deals: int, seed: int = 0) -> Job[Playing]:
    fitting(situation)  # Refuses a condition that no deal meets.
    groups = legal_groups(situation)
    cards: Sequence[Card | None] = [group[-1] for group in groups] or [None]
    (declarer, contract), answer = situation.declared, partial(_answer, groups)
    if contract != MISERE:
        return Job(partial(tried, situation, _EachCard(cards, contract.level), answer, deals, seed))
    judge = EachCardOfMisere(cards, declarer, situation.played, situation.played_by(declarer))
    if situation.shown:
        return Job(partial(with_open_defence, situation, judge, answer))
    # These deals are slow to solve, and a misère's cards seldom differ by little.
    most = _DEALS_OF_A_MISERE if deals == USUAL_DEALS else deals
    return Job(partial(tried, situation, judge, answer, most, seed))


def legal_groups(situation: Situation) -> list[Equals]:
    """Low cards first. A whister whose partner's cards lie open plays them too."""
    table, turn = situation.table, Seat(situation.table.turn + 1)
    held = situation.held if turn is situation.seat else NO_CARDS
    if situation.seat is not situation.declarer:
        held |= situation.shown_now if situation.shown_by(turn) else NO_CARDS
    legal = playable([*held], table.laid, table.trump)
    gone = Hand(situation.played) - Hand(table.trick)
    if situation.contract != MISERE:  # There a card tells the defenders what was not thrown.
        gone |= situation.discard
    runs = groupby((c for c in PACK if c not in gone), lambda card: card in legal and card.suit)
    return sorted((tuple(run) for is_legal, run in runs if is_legal), key=lambda run: run[-1].rank)


def payoff_for(situation: Situation) -> list[float]:
    """By declarer's tricks. A defender plays for the pair's mean, unless he whists alone."""
    (declarer, contract), rules = situation.declared, situation.rules
    side, calls = (situation.seat - declarer) % len(PLAYERS), calls_of(situation.whists)
    if situation.shown and not situation.whists and has_choice(rules, contract):
        calls = _ALONE[side or LEFT]
    sides = [side] if side == DECLARER or calls is _ALONE[side] else [LEFT, RIGHT]
    scores = (settle(rules, contract, calls, (n, TRICKS - n, 0)) for n in range(TRICKS + 1))
    return [float(sum(score.net[each] for each in sides) / len(sides)) for score in scores]


@dataclass(frozen=True)
class _EachCard:
    """Declarer's tricks after each card; for None, from here."""

    cards: Sequence[Card | None]
    guess: int

    def results(self, play: OpenPlay) -> Sequence[int]:
        found: list[int] = []
        for card in self.cards:
            found.append(play.tricks(found[-1] if found else self.guess, card))
        return found


def _answer(groups: Sequence[Equals], evidence: Evidence, progress: float) -> tuple[Playing, bool]:
    situation, payoff = evidence.situation, payoff_for(evidence.situation)
    tricks = dict(zip(groups or [()], evidence.results.T, strict=True))
    whists = {group: np.array(payoff)[each] for group, each in tricks.items()}
    cards = ranked(evidence.weighed, whists, usual_step(payoff, evidence.results))
    downs = {group: evidence.down(tricks[group]) for group in groups}
    turn = Seat(situation.table.turn + 1) if len(situation.table.winners) < TRICKS else None
    forecast = evidence.forecast(tricks[cards[0].choice])
    answer = Playing(cards if groups else (), downs, cards[0].whists, forecast, turn, progress)
    return answer, is_settled(cards)
