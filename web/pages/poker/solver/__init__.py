"""The equilibrium of a river spot or a toy game, and the exploit of a fixed strategy."""

from collections.abc import Mapping
from math import log10
from typing import Any

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.poker import Hand, Range, read_hand, read_range, river, solve
from cardprob.poker.pack import RIVER
from cardprob.poker.ranges import CLASSES
from cardprob.poker.solver.games import TOY_ACCURACY, TOYS
from cardprob.poker.solver.notation import read_fixes, read_line, read_sizes
from cardprob.poker.solver.solution import Exploit, Profile, Solution
from cardprob.poker.solver.tree import Game
from cardprob.poker.sums import read_sum
from cardprob.wording.language import Table
from web.pages.poker.tool import PokerTool, read_sum_or_blank
from web.report import Report
from web.runtime.workers import Follower
from web.screen import Host
from web.settings import Setting, one_of
from web.widgets.curves import Drawing

_OF_THE_ANSWER = ("line", "fix")  # These texts ask about a solution, and do not change it.


class SolverTool(PokerTool):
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
    search: Follower[Solution]

    def __init__(self, host: Host, link: Mapping[str, str]) -> None:
        self._focus = ""
        super().__init__(host, link)

    def held(self, name: str) -> Hand | Range:
        return super().held(name) if name == "board" else read_range(self.values[name])

    def act(self, name: str, value: str) -> None:
        if name == "focus":
            self._focus = "" if value == self._focus else value
        elif name == "add_fix":
            self.values["fix"] = ";".join(filter(None, (self.values["fix"].strip(), value)))
        else:
            super().act(name, value)
            self.values |= dict.fromkeys(_OF_THE_ANSWER if name == "game" else (), "")

    def draw(self) -> None:
        say = self.words.say
        question = {name: text for name, text in self.values.items() if name not in _OF_THE_ANSWER}
        self.search.follow(question, self._job)
        problem = self.search.refusal
        slots = {
            "first": (say("Player 1, first"), 0),
            "second": (self.words.seat(1), 0),
            "board": (say("Board"), RIVER),
        }
        self.draw_slots({} if self.values["game"] in TOYS else slots, problem)
        self.screen.form.html = self.render("solver/form.html")
        if self.show_problem(problem):
            return
        if (solution := self.search.answer) and self.search.state != "error":
            self._answer(solution)
        else:
            self.screen.clear_answer(self.render("solver/waiting.html", search=self.search))

    def _job(self) -> Job[Solution] | None:
        within = TOY_ACCURACY if self.values["game"] in TOYS else float(self.values["within"]) / 100
        return solve(game, within=within) if (game := self._game()) else None

    def _game(self) -> Game | None:
        kind, board = self.values["game"], self.values["board"]
        if kind in TOYS:
            return TOYS[kind]()
        first, second = (read_range(self.values[name]) for name in ("first", "second"))
        if len(read_hand(board)) < RIVER or not (len(first.held) and len(second.held)):
            return None
        if self.blank("pot", "stack"):
            return None
        if kind == "limit":
            pot, stack, limit = self.sums("pot", "stack", "limit")
            betting: dict[str, Any] = {"limit": limit}
        else:
            pot, stack = self.sums("pot", "stack")
            betting = {"sizes": read_sizes(self.values["sizes"])}
        return river(
            first,
            second,
            read_hand(board),
            pot=pot,
            stack=stack,
            bets=int(self.values["bets"]),
            **betting,
        )

    def _answer(self, solution: Solution) -> None:
        words, screen, profile = self.words, self.screen, solution.profile
        gain, unfixed = "", None
        try:
            if self.values["fix"].strip():
                player, fixes = read_fixes(self.values["fix"], profile.game)
                exploit: Exploit = profile.exploit(player, fixes)
                profile, gain = exploit.profile, words.exploit(exploit, player)
        except InputError as error:
            unfixed, self.unreadable = error, True
        line = self._line(profile.game)
        facts = {"solution": solution, "search": self.search, "gain": gain, "unfixed": unfixed}
        turn, tables = self._turn(profile, line)
        screen.first.show(self.render("solver/verdict.html", line=line, **facts, **turn))
        screen.second.show(
            self.render("solver/falling.html"), self.render("solver/history.html", **facts)
        )
        iterations, left = zip(*solution.history, strict=True)
        powers = [log10(max(100 * chips / profile.game.pot, 1e-4)) for chips in left]
        screen.second.draw(
            Drawing(
                iterations, [powers], words.amount, lambda y: words.figure(10**y) + "%", y_step=1
            )
        )
        lines = [
            words.value(solution),
            words.accuracy(solution),
            *filter(None, [gain]),
            words.line(line),
        ]
        self.report = Report(lines, tables)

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
