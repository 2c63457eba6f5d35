"""What each act cost as the cards really lay. It judges luck, not the player."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from cardprob.core.workers import Steps
from cardprob.preferans.rules.acts import Act, Declaration, Kind
from cardprob.preferans.rules.contracts import Game, Seat
from cardprob.preferans.solver.deal import Deal
from cardprob.preferans.solver.lines import LEADER
from cardprob.preferans.solver.open_play import OpenPlay
from cardprob.preferans.rules.play import Position
from cardprob.preferans.notation.records import Record
from cardprob.preferans.study.declaring import candidates
from cardprob.preferans.rules.scoring import net_by_seat, payoff, settle
from cardprob.preferans.engine.unseen.cards import payoff_for
from cardprob.preferans.engine.unseen.whists import PlayOut
from cardprob.preferans.rules.whisting import Whist, calls_of, open_whists, speaker


class Regret(NamedTuple):
    """The best acts with open cards, and the whists that the one made lost against them."""

    good: tuple[Act, ...]
    cost: float

    @property
    def best(self) -> Act:
        return self.good[-1]


class Hindsight(NamedTuple):
    """`course` is declarer's tricks with best play from before the lead, and after each card."""

    regrets: dict[int, Regret]  # By the number of the act. Calls and all-passes have none.
    course: tuple[int, ...]


@dataclass(frozen=True)
class LookingBack:
    """A part."""

    record: Record

    def steps(self) -> Steps[Hindsight]:
        record, regrets = self.record, {}
        if not (record.declarer and record.contract):
            return Hindsight({}, ())
        play = opened(replace(record, played=()))
        shares = PlayOut(record.contract.level).results(play)
        course = [shares[0]]
        for number, (moment, made) in enumerate(zip(record.moments(), record.acts, strict=True)):
            assert moment.turn
            kind, seat = moment.turn
            if isinstance(made, Declaration):
                regrets[number] = _regret(_declarations(moment, made), made)
            elif kind is Kind.WHIST:
                regrets[number] = _regret(self._whists(moment, seat, [*shares]), made)
            elif kind is Kind.CARD:
                card, nets = record.played[len(moment.played)], payoff_for(moment.seen_by(seat))
                tricks = {each: play.tricks(course[-1], each) for each in play.position.legal()}
                regrets[number] = _regret({c: nets[n] for c, n in tricks.items()}, made)
                play = play.after(card)
                course.append(tricks[card])
            yield None
        return Hindsight(regrets, tuple(course))

    def _whists(self, moment: Record, seat: Seat, shares: list[int]) -> dict[Act, float]:
        """The first defender's partner is taken to do as he did."""
        declarer, contract = moment.seen_by(seat).declared
        partners = (*self.record.whists[1:2], Whist.PASS)[0]
        nets: dict[Act, float] = {}
        for whist in open_whists(moment.rules, contract, moment.whists):
            spoken = (*moment.whists, whist) if moment.whists else (whist, partners)
            if spoken == (Whist.WHIST, Whist.HALF):
                spoken = Whist.WHIST, Whist.PASS
            score = settle(moment.rules, contract, calls_of(spoken), shares)
            nets[whist] = float(net_by_seat(score, declarer)[seat])
        return nets


def open_deal(record: Record) -> Deal:
    """A contract as far as it is played."""
    declarer, contract = record.seen_by(Seat.FIRST).declared
    seats = declarer, speaker(declarer, 0), speaker(declarer, 1)
    return Deal(tuple(map(record.kept, seats)), contract.game, declarer, record.played)


def opened(record: Record) -> OpenPlay:
    deal = open_deal(record)
    position = Position.dealt(deal.hands, deal.game.trump, LEADER[deal.seat])
    position = reduce(Position.after, deal.played, position)
    return OpenPlay.of(position, misere=deal.game is Game.MISERE)


def _declarations(moment: Record, made: Declaration) -> dict[Act, float]:
    """Of the likely ones, at every level."""
    situation = moment.seen_by(moment.declarer or Seat.FIRST)
    nets: dict[Act, float] = {}
    for discard, likely in [made, *candidates(situation, made)]:
        if likely:
            tricks = opened(moment.after(Declaration(discard, likely))).tricks(likely.level)
            for contract in (likely, *(c for c in situation.contracts if c.game is likely.game)):
                nets[Declaration(discard, contract)] = float(payoff(moment.rules, contract)[tricks])
    return nets


def _regret(nets: dict[Act, float], made: Act) -> Regret:
    most = max(nets.values())
    good = sorted((act for act in nets if nets[act] == most), key=lambda act: act == made)
    return Regret(tuple(good), most - nets[made])
