"""From real cards to a position, and back."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, groupby

from cardprob.bridge.suits import positions as p
from cardprob.core.cards import Rank

Ranks = tuple[Rank, ...]


@dataclass(frozen=True)
class SuitCards:
    """The real cards behind a position, the lowest first."""

    hands: tuple[Ranks, ...]
    runs: tuple[Ranks, ...]
    left: p.Runs  # How many of each run are unplayed. Any of its cards may be among them.

    @classmethod
    def of(cls, hands: tuple[Ranks, ...], missing: Sequence[Rank]) -> "SuitCards":
        own = [rank for hand in hands for rank in hand]
        groups = groupby(sorted(missing), key=lambda rank: sum(rank > card for card in own))
        runs = tuple(tuple(run) for _, run in groups)
        return cls(tuple(tuple(sorted(hand)) for hand in hands), runs, tuple(map(len, runs)))

    def position(self, need: int) -> p.Position:
        hands = tuple(tuple(map(self._beaten, hand)) for hand in self.hands)
        return p.Position(hands, self.left, need)

    def card(self, hand: int, beaten: int) -> Rank | None:
        """Of equals, the highest if it is an honour, as players name it; else the lowest."""
        equals = [rank for rank in self.hands[hand] if self._beaten(rank) == beaten]
        return (equals[-1] if beaten == len(self.runs) else equals[0]) if equals else None

    def run(self, run: int) -> Ranks:
        return () if run == p.NOTHING else self.runs[run][::-1]

    def after(self, trick: p.Trick) -> "SuitCards":
        gone = (
            self.card(trick.lead.hand, trick.lead.card),
            self.card(1 - trick.lead.hand, trick.third),
        )
        hands = tuple(tuple(rank for rank in hand if rank not in gone) for hand in self.hands)
        left = [cards - trick.by_side.count(n) for n, cards in enumerate(self.left)]
        return SuitCards(hands, tuple(compress(self.runs, left)), tuple(filter(None, left)))

    def _beaten(self, rank: Rank) -> int:
        return sum(rank > run[-1] for run in self.runs)
