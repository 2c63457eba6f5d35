"""One point of a solved game, as the page shows it."""

from collections.abc import Callable

from cardprob.core.errors import InputError
from cardprob.poker.pack import PACK
from cardprob.poker.ranges import CLASSES
from cardprob.poker.solver.notation import parted_fixes, read_fixes, read_line
from cardprob.poker.solver.profile import Exploit, Profile
from cardprob.poker.solver.solution import Solution
from cardprob.poker.solver.tree import Game, Line
from cardprob.wording.language import Table
from cardprob.wording.poker.strategies import PokerWords
from web.pages.inputs import Values
from web.report import Report

_LONGEST_LINE = 200


def walked(game: Game, text: str) -> Line:
    """As much of the line as this game has."""
    return game.root.known(read_line(text[:_LONGEST_LINE]))


def exploit_of(profile: Profile, fixes: str) -> tuple[int, Exploit]:
    """Whose play is fixed, and the other's best reply."""
    player, fixed = read_fixes(fixes, profile.game)
    return player, profile.exploit(player, fixed)


class Walk:
    """`exploit` is `exploit_of`, which its caller may remember from one step to the next."""

    def __init__(
        self,
        words: PokerWords,
        solution: Solution,
        values: Values,
        focus: str,
        exploit: Callable[[Profile, str], tuple[int, Exploit]],
    ) -> None:
        self._words, self._focus, profile = words, focus, solution.profile
        self._game = game = profile.game
        self._line = line = walked(game, values["line"])
        self._is_lost = line != read_line(values["line"][:_LONGEST_LINE])
        self._fixed_player: int | None = None
        self._adapted: list[str] = []
        self.fault: InputError | None = None
        try:
            if values["fix"].strip():
                self._fixed_player, found = exploit(profile, values["fix"])
                profile, fixes = found.profile, parted_fixes(values["fix"])
                self._adapted = [words.fix(game, *fix) for fix in fixes]
                self._adapted += words.how_read(*(hands for _, hands in fixes))
                self._adapted.append(words.exploit(found, self._fixed_player))
        except InputError as fault:
            self.fault = fault
        self._point = profile.point(line)
        self._choice = None if game.at(line).player is None else profile.choice(line)
        self._classes = self._choice.mixes(by_class=True) if self._choice else []
        self._verdict = words.verdict(game, line, self._choice)
        self._basis = [words.leak(solution), words.value(solution), words.worth_meaning()]
        self._basis += words.shortcuts(solution, line) + words.added_bets(game)

    def facts(self) -> dict[str, object]:
        """For the template."""
        standing, *rows = self._tables()
        return {
            "game": self._game,
            "line": self._line,
            "node": self._game.at(self._line),
            "lost": self._is_lost,
            "verdict": self._verdict,
            "point": self._point,
            "standing": standing,
            "choice": self._choice,
            "rows": rows and rows[0],
            "pack": PACK,
            "adapted": self._adapted,
            "fixed_player": self._fixed_player,
            "fault": self.fault,
            "basis": self._basis,
            **self._grid(),
        }

    def report(self) -> Report:
        words, line = self._words, self._line
        here = [words.line(self._game, line), self._verdict, words.standing(self._point, line)]
        return Report([*self._adapted, *filter(None, here), *self._basis], self._tables())

    def _tables(self) -> list[Table]:
        words, game, point = self._words, self._game, self._point
        tables = [words.point_table(game, point)]
        if self._choice:
            tables.append(words.strategy_table(game, self._line, self._classes, point))
        return tables

    def _grid(self) -> dict[str, object]:
        """A toy game has none."""
        if not (choice := self._choice) or choice.side.cards.shape[1] == 1:
            return {"cells": [], "focus": ""}
        by_name = {mix.name: mix for mix in self._classes}
        facts: dict[str, object] = {"cells": [(name, by_name.get(name)) for name in CLASSES]}
        if self._focus not in by_name:
            return facts | {"focus": ""}
        class_of = dict(zip(choice.side.names, choice.side.classes, strict=True))
        mixes = [mix for mix in choice.mixes() if class_of[mix.name] == self._focus]
        rows = self._words.strategy_table(self._game, self._line, mixes, self._point)
        return facts | {"focus": self._focus, "focus_rows": rows}
