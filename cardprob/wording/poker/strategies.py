"""A solved game: its lines, its strategies, and an exploit."""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite
from operator import itemgetter
from typing import TYPE_CHECKING

from cardprob.core.estimates import exactly
from cardprob.poker.notation import read_hand
from cardprob.poker.solver.tree import BET, CALL, CHECK, FOLD, RAISE, Game, Line
from cardprob.wording.language import VOID, Cell, Table
from cardprob.wording.poker.money import MoneyWords

if TYPE_CHECKING:
    from cardprob.poker.solver.profile import Choice, Exploit, Mix, Point
    from cardprob.poker.solver.solution import Solution


class PokerWords(MoneyWords):
    def action(self, action: str) -> str:
        """A public card is an action too."""
        if action[0] in (BET, RAISE):
            chips = self.amount(float(action[1:]))
            return (
                self.say("Bet {chips}", chips=chips)
                if action[0] == BET
                else self.say("Raise to {chips}", chips=chips)
            )
        plain = {FOLD: self.say("Fold"), CHECK: self.say("Check"), CALL: self.say("Call")}
        return plain.get(action) or self.lot(read_hand(action))

    def move(self, game: Game, line: Line) -> str:
        """The last action of a line."""
        node, action = game.at(line), self.action(line[-1])
        if line[-1][0] in (BET, RAISE, CALL) and game.is_all_in(max(node.stakes)):
            return self.say("{action} (all in)", action=action)
        return action

    def line(self, game: Game, line: Line) -> str:
        return " → ".join(self.move(game, line[: n + 1]) for n in range(len(line)))

    def verdict(self, game: Game, line: Line, choice: Choice | None) -> str:
        """What happens after the line. `choice` is given if it is a player's turn."""
        node = game.at(line)
        if choice and choice.overall:
            action, share = max(choice.overall.items(), key=itemgetter(1))
            return self.say(
                "Player {seat} most often plays: {action}, {percent}.",
                seat=choice.player + 1,
                action=self.move(game, (*line, action)).lower(),
                percent=self.number(100 * share) + "%",
            )
        if choice:
            return self.say("Player {seat} is to act.", seat=choice.player + 1)
        if node.children:
            return self.say("Pick the next card of the board.")
        if node.folded is not None:
            return self.say("Player {seat} takes the pot without a showdown.", seat=2 - node.folded)
        if game.is_all_in(max(node.stakes)):
            return self.say("Both are all in, and the cards decide.")
        return self.say("The hands are shown, and the better takes the pot.")

    def standing(self, point: Point, line: Line) -> str:
        said = [self.say("The pot is {pot}.", pot=self.amount(point.pot))]
        if point.to_call:
            said.append(self.say("A call costs {chips}.", chips=self.amount(point.to_call)))
        if line:
            often = self.percent(exactly(point.chance))
            said.append(self.say("Play goes this way in {percent} of hands.", percent=often))
        return " ".join(said)

    def point_table(self, game: Game, point: Point) -> Table:
        rows: list[list[Cell]] = [["", self.seat(0), self.seat(1)]]
        if isfinite(game.all_in):
            stacks = (self.amount(n) if n else self.say("all in") for n in point.stacks)
            rows.append([self.say("Stack left"), *stacks])
        if point.worth:
            rows.append([self.say("Wins on average"), *(self._worth(game, n) for n in point.worth)])
        return rows

    def worth_meaning(self) -> str:
        return self.say(
            "A player’s average win is what he takes from the pot, less what he has yet to put in. "
            "It is exact for the play shown."
        )

    def leak(self, solution: Solution) -> str:
        return self.say(
            "A perfect opponent would gain {percent} of the pot.",
            percent=self._of_pot(solution.profile.game.pot, solution.exploitability),
        )

    def value(self, solution: Solution) -> str:
        """The true value lies between those of the two best responses."""
        figure = self.with_margin(solution.value, _digits(solution.profile.game), signed=True)
        return self.say(
            "With perfect play, player 1’s result against an even split of the starting pot is "
            "{chips}. The true figure is sure to lie within the ±.",
            chips=figure,
        )

    def shortcuts(self, solution: Solution, line: Line) -> list[str]:
        """What buckets did to the figures, and to the river of this line."""
        if not (game := solution.profile.game).buckets:
            return []
        said = [
            self.say(
                "To save time, similar hands or river cards were played alike. The figures "
                "include what that costs."
            )
        ]
        for river, before, after in solution.rivers:
            if river == game.to_the_card(line) and (before or after):
                said.append(
                    self.say(
                        "This river was solved again, hand by hand. A perfect opponent would now "
                        "gain {after} of its pot, in place of {before}.",
                        before=self._of_pot(sum(game.at(river).stakes), before),
                        after=self._of_pot(sum(game.at(river).stakes), after),
                    )
                )
        return said

    def added_bets(self, game: Game) -> list[str]:
        bets = "; ".join(map(self.action, game.added))
        return [self.say("Solved with other sizes too: {bets}.", bets=bets)] * bool(bets)

    def history_table(self, solution: Solution) -> Table:
        pot = solution.profile.game.pot
        rows = ([self.number(n), self._of_pot(pot, left)] for n, left in solution.history)
        return [[self.say("Iterations"), self.say("A perfect opponent’s gain")], *rows]

    def strategy_table(self, game: Game, line: Line, mixes: Sequence[Mix], point: Point) -> Table:
        actions = (self.move(game, (*line, action)) for action in game.at(line).children)
        rows: list[list[Cell]] = [["", self.say("Combos"), *actions, self.say("Wins on average")]]
        for name, reach, shares in mixes:
            percents = (self.number(100 * share) + "%" for share in shares)
            worth = self._worth(game, point.hands[name]) if name in point.hands else VOID
            rows.append([name, self.amount(reach), *percents, worth])
        return rows

    def overall(self, game: Game, line: Line, choice: Choice) -> str:
        return "; ".join(
            f"{self.move(game, (*line, action))}: {self.number(100 * share, 1)}%"
            for action, share in choice.overall.items()
        )

    def fix(self, game: Game, line: Line, hands: str) -> str:
        facts = {
            "seat": game.player_at(line[:-1]) + 1,
            "action": self.move(game, line).lower(),
            "hands": hands or self.say("any hand"),
            "line": self.line(game, line[:-1]),
        }
        if line[:-1]:
            return self.say(
                "After {line}, player {seat} with {hands} always plays: {action}.", **facts
            )
        return self.say("At the start, player {seat} with {hands} always plays: {action}.", **facts)

    def exploit(self, exploit: Exploit, fixed: int) -> str:
        digits = _digits(exploit.profile.game)
        return self.say(
            "By adapting to that, player {seat} gains {gain} a hand; without adapting, "
            "{unadjusted}.",
            seat=2 - fixed,
            gain=self.number(exploit.gain, digits, signed=True),
            unadjusted=self.number(exploit.unadjusted, digits, signed=True),
        )

    def _worth(self, game: Game, chips: float) -> str:
        return self.number(chips, _digits(game) - 1)

    def _of_pot(self, pot: float, chips: float) -> str:
        return (
            self.fine_percent(exactly(share))
            if (share := chips / pot) < 0.01
            else self.number(100 * share, 2) + "%"
        )


def _digits(game: Game) -> int:
    return 4 if game.pot < 10 else 2
