"""The betting after one public card, taken out of the whole game."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from cardprob.poker.pack import Numbers
from cardprob.poker.solver.engine import Engine, Place, amended
from cardprob.poker.solver.stage import dealt
from cardprob.poker.solver.street import Strategies, Street, Turns
from cardprob.poker.solver.tree import ANY_CARD, Line, Node


@dataclass(frozen=True)
class OneRiver:
    engine: Engine
    whole: Strategies  # Of the whole game.
    line: Line  # It ends with the card.

    @cached_property
    def root(self) -> Node:
        return self.engine.game.at(self.line)

    @cached_property
    def street(self) -> Street:
        stage = dealt(self.engine.game, [self.root.card])
        return Street({(*self.line[:-1], ANY_CARD): self.root}, [stage])

    @cached_property
    def reach(self) -> list[Numbers]:
        return self.engine.reach(self.line, self.whole)

    @cached_property
    def strategies(self) -> Strategies:
        read = cache(self.whole.__getitem__)  # With buckets each reading is spelt out anew.
        return {
            turns.key: np.array([read(key)[part] for key, part in self._places(turns)])
            for turns in self.street.turns()
        }

    def within_the_game(self, strategies: Strategies) -> Strategies:
        """The whole game's strategies, with these on this river."""
        changed = dict[Line, Numbers]()
        for turns in (turns for turns in self.street.turns() if turns.key in strategies):
            for (key, part), chances in zip(
                self._places(turns), strategies[turns.key], strict=True
            ):
                if key not in changed:
                    changed[key] = self.whole[key].copy()
                changed[key][part] = chances
        return amended(self.whole, changed)

    def exploitability(self, strategies: Strategies) -> float:
        """It is 0 if no deal comes here."""
        reach, engine = self.reach, self.engine
        won = sum(self.street.best_values(p, strategies, reach[1 - p]) @ reach[p] for p in (0, 1))
        deals = float(engine.opposing(0, reach[1]) @ reach[0])
        return max(float(won / deals / 2), 0) if engine.any_deal(deals) else 0

    def _places(self, turns: Turns) -> list[Place]:
        return [self.engine.place_on(self.root.card, line) for line in turns.lines]
