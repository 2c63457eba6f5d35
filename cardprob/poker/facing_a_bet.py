"""Our chance to win the pot against the hand or the range of a player who bets."""

from collections.abc import Generator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from cardprob.core.arguments import checked
from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate
from cardprob.core.jobs import Job, Round, Rounds, relay
from cardprob.poker.evaluator import strengths_of
from cardprob.poker.kinds import Kind, after_action
from cardprob.poker.pack import FLOP, HOLDINGS, Hand, Numbers, bits, numbers, others
from cardprob.poker.pots.odds import equity, rough_equity
from cardprob.poker.range_notation import read_range
from cardprob.poker.ranges import Range

# A player whose cards are not given plays the best 40% of the starting hands. From the flop on he
# bets every pair, better hand and draw, and bluffs with a quarter of the rest.
PLAYED_PERCENT, BLUFFED = 40, 0.25


@dataclass(frozen=True)
class Prospects:
    """Our exact share of the pot, if a call buys every card to come and if it buys only the next.

    The two differ only on the flop. There `next_card` counts a turn that leaves us behind as a
    loss, and plays any other to the river, so that the opponent's redraws count.
    """

    all_cards: float
    next_card: float
    against: Hand | Range
    assumed: bool  # No opponent was given, so `against` is the usual range of a bettor.
    sampled: Estimate | None = None  # In an early answer, whose shares are not yet exact.


@checked
def prospects(hand: Hand, board: Hand, against: Hand | Range | None = None) -> Job[Prospects]:
    """A job for our chance to win on any street, against a hand, a range or a usual bettor.

    >>> from cardprob.poker import read_hand
    >>> prospects(read_hand("AhKh"), read_hand("QhJhTh")).result().all_cards
    1.0
    """
    if 0 < len(board) < FLOP:
        raise InputError("The board needs {least} cards, and has {n}.", least=FLOP, n=len(board))
    opponent = usual_range(board) if against is None else against
    counting = equity([hand, opponent], board=board, exact=True)

    def rounds() -> Rounds[Prospects]:
        early = None
        is_slow = not board and isinstance(opponent, Range)
        if is_slow and (rough := (yield from rough_equity([hand, opponent]))):
            early = Prospects(rough.value, rough.value, opponent, against is None, rough)
        found = yield from relay(counting, lambda _: None, so_far=early)
        all_cards = next_card = found.players[0].equity.value
        if len(board) == FLOP:
            holdings = opponent if isinstance(opponent, Range) else Range.only(opponent)
            (next_card,) = yield Round(None, [_AheadOnTheTurn(hand, board, holdings)])
        yield Round(Prospects(all_cards, next_card, opponent, assumed=against is None))

    return Job(rounds)


def usual_range(board: Hand) -> Range:
    """What a player is taken to bet with on this board, when nothing is known of him."""
    played = read_range(f"{PLAYED_PERCENT}%")
    if not board:
        return played
    return after_action(played, board, dict.fromkeys(Kind, 1.0) | {Kind.NOTHING: BLUFFED})


@dataclass(frozen=True)
class _AheadOnTheTurn:
    """Our share of the pot from the flop, if we give up whenever the turn leaves us behind."""

    hand: Hand
    flop: Hand
    against: Range

    def steps(self) -> Generator[None, None, float]:
        live = self.against.without(self.hand | self.flop)
        holdings, unseen = HOLDINGS[live.held], others(self.hand | self.flop)
        pairs = np.array(list(combinations(range(len(unseen)), 2)))
        ahead = self._shares(holdings, unseen[:, None]) > 0
        yield
        # Either card of a pair may be the turn.
        kept = ahead[:, pairs].mean(axis=2) * self._shares(holdings, unseen[pairs])
        possible = np.bitwise_and.outer(bits(holdings), bits(unseen[pairs])) == 0
        by_holding = kept.mean(axis=1, where=possible)
        return float(np.average(by_holding, weights=live.weights[live.held]))

    def _shares(self, holdings: Numbers, coming: Numbers) -> Numbers:
        """Holding by board: 1 where we are ahead, a half where level, and 0 where behind."""
        boards = np.hstack([np.tile(numbers(self.flop), (len(coming), 1)), coming])
        holes = np.vstack([numbers(self.hand), holdings])
        rows = np.hstack([holes.repeat(len(boards), axis=0), np.tile(boards, (len(holes), 1))])
        ours, theirs = np.split(strengths_of(rows).reshape(len(holes), -1), [1])
        return np.asarray((ours > theirs) + (ours == theirs) / 2)
