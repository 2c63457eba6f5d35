"""A solved game: its lines, its strategies, and an exploit."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardprob.core.estimates import exactly
from cardprob.poker.solver.tree import BET, CALL, CHECK, FOLD, RAISE
from cardprob.wording.language import VOID, Cell, Table
from cardprob.wording.poker.money import MoneyWords

if TYPE_CHECKING:
    from cardprob.poker.solver.solution import Exploit, Mix, Profile, Solution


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
        return {FOLD: self.say("Fold"), CHECK: self.say("Check"), CALL: self.say("Call")}.get(
            action, action
        )

    def line(self, line: Sequence[str]) -> str:
        return " → ".join(map(self.action, line))

    def value(self, solution: Solution) -> str:
        """The true value lies between those of the two best responses."""
        digits = 4 if solution.profile.game.pot < 10 else 2
        figure = self.with_margin(solution.value, digits, signed=True)
        return self.say("To player 1 a hand is worth {chips}.", chips=figure)

    def accuracy(self, solution: Solution) -> str:
        return self.say(
            "Each player is taken to have put in half of the starting pot. The ± is a strict "
            "bound. "
            "Exploitability: {percent} of the pot. Iterations: {n}.",
            percent=self._of_pot(solution, solution.exploitability),
            n=solution.history[-1][0],
        )

    def history_table(self, solution: Solution) -> Table:
        rows = ([self.number(n), self._of_pot(solution, left)] for n, left in solution.history)
        return [[self.say("Iterations"), self.say("Exploitability")], *rows]

    def turn(self, profile: Profile, line: Sequence[str]) -> str:
        seat = self.seat(profile.choice(line).player)
        return f"{self.line(line)} → {seat}" if line else seat

    def strategy_table(self, mixes: Sequence[Mix], actions: Sequence[str]) -> Table:
        rows: list[list[Cell]] = [["", self.say("Combos"), *map(self.action, actions)]]
        for name, reach, shares in mixes:
            rows.append(
                [name, self.amount(reach), *(self.number(100 * share) + "%" for share in shares)]
            )
        return rows

    def overall(self, shares: dict[str, float]) -> str:
        said = (
            f"{self.action(action)}: {self.number(100 * share, 1)}%"
            for action, share in shares.items()
        )
        return "; ".join(said) or VOID

    def exploit(self, exploit: Exploit, fixed: int) -> str:
        digits = 4 if exploit.profile.game.pot < 10 else 2
        return self.say(
            "The best exploit gains player {seat} {gain} a hand; with no change he gains "
            "{unadjusted}.",
            seat=2 - fixed,
            gain=self.number(exploit.gain, digits, signed=True),
            unadjusted=self.number(exploit.unadjusted, digits, signed=True),
        )

    def _of_pot(self, solution: Solution, chips: float) -> str:
        return (
            self.fine_percent(exactly(share))
            if (share := chips / solution.profile.game.pot) < 0.01
            else self.number(100 * share, 2) + "%"
        )
