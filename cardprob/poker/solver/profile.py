"""Reading the players' strategies, and exploiting one that is fixed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Annotated, NamedTuple, Self

import numpy as np

from cardprob.core.arguments import Between, argument, checked
from cardprob.core.errors import InputError
from cardprob.poker.pack import HOLDINGS, Numbers, hand_of
from cardprob.poker.solver.engine import Engine, amended
from cardprob.poker.solver.one_river import OneRiver
from cardprob.poker.solver.stage import live
from cardprob.poker.solver.street import Strategies
from cardprob.poker.solver.tree import Game, Line, Side

_NEGLIGIBLE = 0.005


class _FixFields(NamedTuple):
    line: Line
    holdings: str | Collection[str] | None = None


class Fix(_FixFields):
    """These holdings, or all, always take the last action of the line when they come to it."""

    __slots__ = ()

    def __new__(cls, line: Line, holdings: Collection[str] | None = None) -> Self:
        if not isinstance(holdings, str):
            argument("holdings", holdings, Collection[str] | None)
        return super().__new__(cls, argument("line", line, Line), holdings)


class Mix(NamedTuple):
    """A holding or a class: how much of it comes to a turn, and how often it takes each action."""

    name: str
    reach: float
    shares: list[float]


class Choice(NamedTuple):
    """A player's turn. The arrays are by holding, as in `side.names`."""

    player: int
    side: Side
    reach: Numbers
    actions: dict[str, Numbers]
    overall: dict[str, float]  # Over all deals that come here; empty if none does.

    def mixes(self, *, by_class: bool = False) -> list[Mix]:
        """From the highest cards down, without those that almost never come here."""
        names = self.side.classes if by_class else self.side.names
        listed = np.array(names)
        taken, found = self.reach * np.array([*self.actions.values()]), []
        for name in dict.fromkeys(names[::-1] if self.side.cards.shape[1] > 1 else names):
            rows = listed == name
            if (reach := self.reach[rows].sum()) > _NEGLIGIBLE * self.side.weights[rows].sum():
                found.append(Mix(name, float(reach), (taken[:, rows].sum(axis=1) / reach).tolist()))
        return found


class Point(NamedTuple):
    """A worth is what a player gets out of the pot on average, less what he has yet to put in.

    So the two add up to the pot. They are exact for the strategies that were found.
    """

    pot: float  # With the bets of this street.
    to_call: float
    stacks: tuple[float, float]  # A player with 0 is all in. In a toy game they are infinite.
    chance: float  # That the players act so, given the public card if there is one.
    worth: tuple[float, float] | None  # None if no deal comes here.
    hands: dict[str, float]  # To the player on turn, of each holding and each class.


@dataclass(frozen=True, eq=False)
class Profile:
    """A strategy for each player."""

    _engine: Engine
    _strategies: Strategies
    _known_values: dict[int, Numbers] = field(default_factory=dict, repr=False)  # By player.

    @property
    def game(self) -> Game:
        return self._engine.game

    @cached_property
    def value(self) -> float:
        """What the first player wins, beyond half of the starting pot."""
        return self._engine.mean(0, self._values(0)[0])

    @checked
    def point(self, line: str | Sequence[str] = ()) -> Point:
        """Where the hand stands after any line: at a turn, before a card, or at its end."""
        game, engine, node = self.game, self._engine, self.game.at(line := tuple(line))
        player, reach = node.player or 0, engine.reach(line, self._strategies)
        first, second = (0 if game.is_all_in(n) else game.all_in - n for n in node.stakes)
        to_call = max(node.stakes) - min(node.stakes) if node.children else 0
        point = Point(sum(node.stakes), to_call, (first, second), 0, None, {})
        if not engine.any_deal((deals := self._deals(player, reach)).sum()):
            return point
        dealt = self._deals(player, [side.weights * live(side, node.card) for side in game.sides])
        won = reach[player] * self._values_after(line, player) + node.stakes[player] * deals
        own = float(won.sum() / deals.sum())
        return point._replace(
            chance=min(float(deals.sum() / dealt.sum()), 1),
            worth=(point.pot - own, own) if player else (own, point.pot - own),
            hands={} if node.player is None else self._by_name(game.sides[player], won, deals),
        )

    @checked
    def choice(self, line: str | Sequence[str] = ()) -> Choice:
        engine, node = self._engine, self.game.at(line := tuple(line))
        player = self.game.player_at(line)
        reach, place = engine.reach(line, self._strategies), engine.place(line)
        deals = self._deals(player, reach)
        chances = self._strategies[place.key][place.part].astype(np.float64)
        actions = dict(zip(node.children, chances, strict=True))
        reached = engine.any_deal(deals.sum())
        return Choice(
            player,
            self.game.sides[player],
            reach[player],
            actions,
            {a: float(deals @ p / deals.sum()) for a, p in actions.items() if reached},
        )

    @checked
    def exploit(
        self, player: Annotated[int, Between(0, 1)], fixes: Sequence[Fix] = ()
    ) -> "Exploit":
        """One player keeps his strategy, but for the fixes; the other does his best."""
        engine, changed = self._engine, dict[Line, Numbers]()
        for line, holdings in fixes:
            self.game.at(line)
            if not line or (node := self.game.at(line[:-1])).player != player:
                raise InputError(
                    "“{text}” is not a choice of player {seat}.",
                    text=" ".join(line),
                    seat=player + 1,
                )
            fixed = _named(holdings, self.game.sides[player], seat=player + 1)
            key, part = engine.place(line[:-1])
            chances = changed.setdefault(key, self._strategies[key].copy())[part]
            chances[:, fixed] = [[action == line[-1]] for action in node.children]
        kept = amended(self._strategies, changed)
        best, sign = Profile(engine, engine.best_response(1 - player, kept)), 1 if player else -1
        return Exploit(
            best,
            sign * (best.value - self.value),
            sign * (Profile(engine, kept).value - self.value),
        )

    def _deals(self, player: int, reach: Sequence[Numbers]) -> Numbers:
        """The weight of those in which he has each holding."""
        opposing = self._engine.opposing(player, reach[1 - player]).clip(min=0)
        return np.asarray(reach[player] * opposing)

    def _by_name(self, side: Side, won: Numbers, deals: Numbers) -> dict[str, float]:
        found = dict[str, float]()
        for names in side.names, side.classes:
            listed, groups = np.unique(names, return_inverse=True)
            totals = zip(listed, np.bincount(groups, won), np.bincount(groups, deals), strict=True)
            found |= {str(name): float(w / n) for name, w, n in totals if self._engine.any_deal(n)}
        return found

    def _values(self, player: int) -> Numbers:
        if player not in self._known_values:
            self._known_values[player] = self._engine.values(player, self._strategies)
        return self._known_values[player]

    def _values_after(self, line: Line, player: int) -> Numbers:
        if not (start := self.game.to_the_card(line)):
            return np.asarray(self._values(player)[self._engine.street.lines.index(line)])
        river = OneRiver(self._engine, self._strategies, start)
        values = river.street.played_values(player, river.strategies, river.reach[1 - player])
        lines = river.street.lines
        return np.asarray(values[lines.index(lines[0] + line[len(start) :])])


def _named(holdings: Collection[str] | None, side: Side, seat: int) -> Numbers:
    """Which of a side's holdings are named. A misspelt name would silently fix nothing."""
    found = np.array([holdings is None or name in holdings for name in side.names])
    names = [] if holdings is None or isinstance(holdings, str) else [*holdings]
    wrong = [name for name in names if name not in side.names and name not in _holding_names()]
    if wrong or (holdings and not found.any()):
        raise InputError(
            "Player {seat} never holds “{text}”. Holdings are named as in {example}.",
            seat=seat,
            text=min(wrong or names, default=holdings),
            example=side.names[-1],
        )
    return found


@cache
def _holding_names() -> frozenset[str]:
    return frozenset(str(hand_of(pair)) for pair in HOLDINGS)


class Exploit(NamedTuple):
    profile: Profile
    gain: float  # To the exploiter, over what he won before.
    unadjusted: float  # The part of it that he gets without changing anything.
