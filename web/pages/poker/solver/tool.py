"""The equilibrium of a river spot or a toy game, and the exploit of a fixed strategy."""

from collections.abc import Mapping
from math import log10
from typing import Any, NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.poker import Hand, Range, read_hand, read_range, river, solve
from cardprob.poker.pack import RIVER
from cardprob.poker.pots.table import Held
from cardprob.poker.ranges import CLASSES
from cardprob.poker.solver.games import TOY_ACCURACY, TOYS
from cardprob.poker.solver.notation import read_fixes, read_line, read_sizes
from cardprob.poker.solver.profile import Exploit, Profile
from cardprob.poker.solver.solution import Solution
from cardprob.poker.solver.tree import Game
from cardprob.poker.sums import read_sum
from cardprob.wording.language import Table
from web.pages.inputs import Values
from web.pages.poker.base import PokerTool, Slot, read_sum_or_blank
from web.pages.tool import Host
from web.report import Report
from web.settings import Setting, one_of
from web.view import Curves, Form, Sheet, View

_OF_THE_ANSWER = ("line", "fix")  # These texts ask about a solution, and do not change it.


class Spot(NamedTuple):
    """The arguments of `river`. Unlike the games made from them, two can be compared."""

    first: Range
    second: Range
    board: Hand
    betting: Mapping[str, Any]


class Question(NamedTuple):
    game: Spot | str  # Or the name of a toy game.
    within: float


class SolverTool(PokerTool[Question, Solution]):
    hands = {
        "first": "99+,44,AJs+,KQs,JTs,T8s,65s,AQo+",
        "second": "QQ-77,KTs+,A9s,QJs,T9s,KJo+",
        "board": "Ks9h7s4h2c",
    }
    fields = {
        "pot": Setting("100", read_sum_or_blank),
        "stack": Setting("200", read_sum_or_blank),
        "sizes": Setting("50,100", read_sizes),
        "limit": Setting("20", read_sum),
        **dict.fromkeys(_OF_THE_ANSWER, Setting("", str)),
    }
    settings = {
        "game": Setting("river", one_of(("river", "limit", *TOYS))),
        "bets": Setting("3", one_of(("1", "2", "3", "4"))),
        "within": Setting("0.5", one_of(("1", "0.5", "0.1", "0.02"))),
    }
    cleared = dict.fromkeys(("pot", "stack", *_OF_THE_ANSWER), "")

    def __init__(self, host: Host, link: Values) -> None:
        self._focus = ""
        super().__init__(host, link)

    def read(self) -> Question | None:
        if self.values["game"] in TOYS:
            return Question(self.values["game"], TOY_ACCURACY)
        spot = self._spot()
        return Question(spot, float(self.values["within"]) / 100) if spot else None

    def job(self, question: Question) -> Job[Solution]:
        spot, within = question
        if isinstance(spot, str):
            return solve(TOYS[spot](), within=within)
        return solve(river(spot.first, spot.second, spot.board, **spot.betting), within=within)

    def view(self, _question: Question, solution: Solution | None) -> View:
        if not solution:
            return self.waiting()
        words, profile, gain, fault = self.words, solution.profile, "", None
        try:
            if self.values["fix"].strip():
                player, fixes = read_fixes(self.values["fix"], profile.game)
                exploit: Exploit = profile.exploit(player, fixes)
                profile, gain = exploit.profile, words.exploit(exploit, player)
        except InputError as error:
            fault = error
        line = self._line(profile.game)
        facts = {"solution": solution, "gain": gain, "fault": fault}
        turn, tables = self._turn(profile, line)
        lines = [words.value(solution), words.accuracy(solution), gain, words.line(line)]
        return View(
            Sheet(self.render("solver/verdict.html", line=line, **facts, **turn)),
            Sheet(
                self.render("solver/falling.html"),
                self.render("solver/history.html", **facts),
                self._falling(solution),
            ),
            report=Report([*filter(None, lines)], tables),
            faulty=fault is not None,
        )

    def form(self, fault: InputError | None) -> Form:
        below, above = self.render("solver/form.html"), self.render("solver/above.html")
        return self.slots_form(below, fault, above)

    def prompt(self) -> str:
        return self.render("solver/prompt.html")

    def slots(self) -> dict[str, Slot]:
        slots = {
            "first": Slot(self.words.say("Player 1, first"), 0),
            "second": Slot(self.words.seat(1), 0),
            "board": Slot(self.words.say("Board"), RIVER),
        }
        return {} if self.values["game"] in TOYS else slots

    def held(self, name: str) -> Held:
        return super().held(name) if name == "board" else read_range(self.values[name])

    def act(self, name: str, value: str) -> None:
        if name == "focus":
            self._focus = "" if value == self._focus else value
        elif name == "add_fix":
            self.values["fix"] = ";".join(filter(None, (self.values["fix"].strip(), value)))
        else:
            super().act(name, value)
            self.values |= dict.fromkeys(_OF_THE_ANSWER if name == "game" else (), "")

    def _spot(self) -> Spot | None:
        first, second = (read_range(self.values[name]) for name in ("first", "second"))
        board = read_hand(self.values["board"])
        if len(board) < RIVER or not (len(first.held) and len(second.held)):
            return None
        if self.blank("pot", "stack"):
            return None
        names = ["pot", "stack", *(["limit"] if self.values["game"] == "limit" else [])]
        betting: dict[str, Any] = dict(zip(names, self.sums(*names), strict=True))
        if "limit" not in betting:
            betting["sizes"] = read_sizes(self.values["sizes"])
        return Spot(first, second, board, betting | {"bets": int(self.values["bets"])})

    def _falling(self, solution: Solution) -> Curves:
        words, (iterations, left) = self.words, zip(*solution.history, strict=True)
        powers = [log10(max(100 * chips / solution.profile.game.pot, 1e-4)) for chips in left]
        return Curves(
            iterations, [powers], words.amount, lambda y: words.figure(10**y) + "%", y_step=1
        )

    def _line(self, game: Game) -> tuple[str, ...]:
        """As much of the line as this tree has."""
        node, line = game.root, list[str]()
        for action in read_line(self.values["line"][:200]):
            if action not in node.children or not node.children[action].children:
                break
            node, line = node.children[action], [*line, action]
        return tuple(line)

    def _turn(
        self, profile: Profile, line: tuple[str, ...]
    ) -> tuple[dict[str, object], list[Table]]:
        node, words = profile.game.root.after(line), self.words
        if node.player is None:
            return {"node": node, "choice": None}, []
        choice, actions = profile.choice(line), list(node.children)
        classes = choice.mixes(by_class=True)
        rows, by_name = words.strategy_table(classes, actions), {mix.name: mix for mix in classes}
        class_of = dict(zip(choice.side.names, choice.side.classes, strict=True))
        focus = [mix for mix in choice.mixes() if class_of[mix.name] == self._focus]
        facts = {
            "node": node,
            "choice": choice,
            "rows": rows,
            "cells": [(name, by_name.get(name)) for name in CLASSES]
            if choice.side.cards.shape[1] > 1
            else [],
            "focus": self._focus if focus else "",
            "focus_rows": words.strategy_table(focus, actions),
        }
        return facts, [rows]
