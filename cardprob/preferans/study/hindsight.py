"""What each act cost as the cards really lay. It judges luck, not the player."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from cardprob.core.cards import Card
from cardprob.core.workers import Steps
from cardprob.preferans.declarer.advice.entrants import Entrants
from cardprob.preferans.engine.solving import payoff_for
from cardprob.preferans.rules.acts import Act, Declaration
from cardprob.preferans.rules.contracts import Game, Seat
from cardprob.preferans.rules.pack import TRICKS, Hand
from cardprob.preferans.rules.play import Position
from cardprob.preferans.rules.scoring import payoff, settle
from cardprob.preferans.rules.state import State
from cardprob.preferans.rules.whisting import Opening, Whist, calls_of, open_whists, speaker
from cardprob.preferans.solver.deal import Deal
from cardprob.preferans.solver.lines import LEADER
from cardprob.preferans.solver.open_play import OpenPlay
from cardprob.preferans.solver.search.owners import DECLARER, LEFT, RIGHT
from cardprob.preferans.study.advised import twelve_of

_FAVOURITES = 4  # Of the estimator's declarations.


class Regret(NamedTuple):
    """The best acts with open cards, and the whists that the one made lost against them."""

    good: tuple[Act, ...]
    cost: float

    @property
    def best(self) -> Act:
        return self.good[-1]


class Hindsight(NamedTuple):
    """`course` is declarer's tricks with best play from before the lead, and after each card."""

    regrets: dict[int, Regret]  # By the number of the decision. Calls and all-passes have none.
    course: tuple[int, ...]


def judged_acts(record: State) -> Iterator[tuple[State, Act]]:
    """Each act with the moment before it. Records seldom say who chose open or closed play."""
    pairs = zip(record.moments(), record.acts, strict=True)
    return ((moment, act) for moment, act in pairs if not isinstance(act, Opening))


@dataclass(frozen=True)
class LookingBack:
    """A part: the whole deal with open cards. It finds nothing unless all of them are known."""

    record: State

    def steps(self) -> Steps[Hindsight]:
        record, regrets = self.record, {}
        if not (record.contract and record.discard) or None in (*record.hands, *record.talon):
            return Hindsight({}, ())
        play = opened(record.until(len(record.acts) - len(record.played)))
        shares = _shares(play, record.declared[1].level)
        course = [shares[0]]
        for number, (moment, made) in enumerate(judged_acts(record)):
            assert moment.turn
            if isinstance(made, Declaration):
                regrets[number] = _regret(_declarations(moment, made), made)
            elif isinstance(made, Whist):
                regrets[number] = _regret(self._whists(moment, moment.turn.seat, shares), made)
            elif isinstance(made, Card):
                nets = payoff_for(moment, moment.turn.seat)
                tricks = {each: play.tricks(course[-1], each) for each in play.position.legal()}
                regrets[number] = _regret({card: nets[n] for card, n in tricks.items()}, made)
                play = play.after(made)
                course.append(tricks[made])
            yield None
        return Hindsight(regrets, tuple(course))

    def _whists(self, moment: State, seat: Seat, shares: list[int]) -> dict[Act, float]:
        """The first defender's partner is taken to do as he did."""
        declarer, contract = moment.declared
        partners, tricks = (*self.record.whists[1:2], Whist.PASS)[0], np.roll(shares, declarer - 1)
        nets: dict[Act, float] = {}
        for whist in open_whists(moment.rules, contract, moment.whists):
            spoken = (*moment.whists, whist) if moment.whists else (whist, partners)
            if spoken == (Whist.WHIST, Whist.HALF):
                spoken = Whist.WHIST, Whist.PASS
            score = settle(moment.rules, contract, calls_of(spoken), tricks.tolist(), declarer)
            nets[whist] = score.net[seat - 1]
        return nets


def open_deal(record: State) -> Deal:
    """A contract whose cards are all known, as far as it is played."""
    declarer, contract = record.declared
    seats = declarer, speaker(declarer, 0), speaker(declarer, 1)
    hands = tuple(Hand([*(record.held(seat) or ()), *record.played_by(seat)]) for seat in seats)
    return Deal(hands, contract.game, declarer, record.played)


def opened(record: State) -> OpenPlay:
    deal = open_deal(record)
    position = Position.dealt(deal.hands, deal.game.trump, LEADER[deal.seat])
    position = reduce(Position.after, deal.played, position)
    return OpenPlay.of(position, misere=deal.game is Game.MISERE)


def _shares(play: OpenPlay, guess: int) -> list[int]:
    """The tricks from declarer on, if each plays the lowest card that loses his side nothing."""
    tricks = play.tricks(guess)
    while len(winners := play.position.table.winners) - winners.count(DECLARER) < TRICKS - tricks:
        *lower, highest = sorted(play.position.legal(), key=lambda card: card.rank)
        play = play.after(next((card for card in lower if play.keeps(card, tricks)), highest))
    return [tricks, winners.count(LEFT), winners.count(RIGHT)]


def _declarations(moment: State, made: Declaration) -> dict[Act, float]:
    """Of the likely ones, at every level."""
    favourites = Entrants(twelve_of(moment)).first_advice().choices[:_FAVOURITES]
    nets: dict[Act, float] = {}
    for discard, likely in [made, *((choice.discard, choice.contract) for choice in favourites)]:
        if likely and Declaration(discard, likely) not in nets:
            tricks = opened(moment.after(Declaration(discard, likely))).tricks(likely.level)
            for contract in (c for c in moment.contracts if c.game is likely.game):
                nets[Declaration(discard, contract)] = float(payoff(moment.rules, contract)[tricks])
    return nets


def _regret(nets: dict[Act, float], made: Act) -> Regret:
    most = max(nets.values())
    good = sorted((act for act in nets if nets[act] == most), key=lambda act: act == made)
    return Regret(tuple(good), most - nets[made])
