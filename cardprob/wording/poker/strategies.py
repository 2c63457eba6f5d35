"""A solved game: its lines, its strategies, and an exploit."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardprob.core.estimates import exactly
from cardprob.poker.notation import read_hand
from cardprob.poker.solver.tree import BET, CALL, CHECK, FOLD, RAISE, Game, Line
from cardprob.wording.language import VOID, Cell, Table
from cardprob.wording.poker.money import MoneyWords

if TYPE_CHECKING:
    from cardprob.poker.solver.profile import Exploit, Mix, Profile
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
            percent=self._of_pot(solution.profile.game.pot, solution.exploitability),
            n=solution.history[-1][0],
        )

    def shortcuts(self, solution: Solution, line: Line) -> list[str]:
        """What buckets did to the figures, and to the river of this line."""
        if not (game := solution.profile.game).buckets:
            return []
        said = [
            self.say("The strategies were found with buckets. The figures are of the full game.")
        ]
        for river, before, after in solution.rivers:
            if river == game.to_the_card(line) and (before or after):
                said.append(
                    self.say(
                        "This river was solved again without buckets. Its own exploitability was "
                        "{before} of its pot, and is {after}.",
                        before=self._of_pot(sum(game.at(river).stakes), before),
                        after=self._of_pot(sum(game.at(river).stakes), after),
                    )
                )
        return said

    def added_bets(self, game: Game) -> list[str]:
        bets = "; ".join(map(self.action, game.added))
        return [self.say("Solved with sizes added to the tree: {bets}.", bets=bets)] * bool(bets)

    def history_table(self, solution: Solution) -> Table:
        pot = solution.profile.game.pot
        rows = ([self.number(n), self._of_pot(pot, left)] for n, left in solution.history)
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

    def _of_pot(self, pot: float, chips: float) -> str:
        return (
            self.fine_percent(exactly(share))
            if (share := chips / pot) < 0.01
            else self.number(100 * share, 2) + "%"
        )
