"""The equilibrium from the turn or the river or of a toy game, and the exploit of a strategy."""

from contextlib import suppress
from math import log10
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.poker import read_range, solve, solve_again
from cardprob.poker.notation import read_cards
from cardprob.poker.pack import RIVER, TURN
from cardprob.poker.pots.table import Held
from cardprob.poker.ranges import CLASSES
from cardprob.poker.solver.betting import wager
from cardprob.poker.solver.games import TOY_ACCURACY, TOYS
from cardprob.poker.solver.notation import (
    read_fixes,
    read_line,
    read_lines,
    read_sizes,
    with_other_sums,
)
from cardprob.poker.solver.profile import Exploit, Profile
from cardprob.poker.solver.solution import Solution
from cardprob.poker.solver.tree import Game, Line
from cardprob.poker.sums import read_sum
from cardprob.wording.language import Table
from web.pages.inputs import Values
from web.pages.poker.base import PokerTool, Slot, read_sum_or_blank
from web.pages.poker.solver.spot import BOARD_CARDS, Spot, is_limit, read_rules, read_spot
from web.pages.tool import Host
from web.report import Report
from web.settings import Setting, one_of
from web.view import Curves, Form, Sheet, View

_SUMS, _LINES = ("pot", "stack", "limit"), ("line", "fix", "added")
_BUCKETS = {"holding_buckets": ("", "8", "16", "32"), "card_buckets": ("", "6", "12", "24")}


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
        "line": Setting("", str),
        "fix": Setting("", str),
        "added": Setting("", read_lines),
    }
    settings = {
        "game": Setting("river", one_of((*BOARD_CARDS, *TOYS))),
        "bets": Setting("3", one_of(("1", "2", "3", "4"))),
        "within": Setting("0.5", one_of(("1", "0.5", "0.1", "0.02"))),
        **{name: Setting("", one_of(counts)) for name, counts in _BUCKETS.items()},
    }
    cleared = dict.fromkeys(("pot", "stack", *_LINES), "")

    def __init__(self, host: Host, link: Values) -> None:
        self._focus = self._size = ""
        self._size_fault: InputError | None = None
        self._written: Values = {}  # The lines and their sums, before a sum was last retyped.
        self._put_aside = "", ""  # A board of four cards, and the five that it was cut from.
        super().__init__(host, link)
        if "board" not in link:
            self._fit_board()

    def read(self) -> Question | None:
        if self.values["game"] in TOYS:
            return Question(self.values["game"], TOY_ACCURACY)
        spot = read_spot(self.values)
        return Question(spot, float(self.values["within"]) / 100) if spot else None

    def job(self, question: Question) -> Job[Solution]:
        spot, within = question
        return solve(TOYS[spot]() if isinstance(spot, str) else spot.game(), within=within)

    def follow_up(self, _question: Question, solution: Solution) -> Job[Solution] | None:
        game = solution.profile.game
        line = game.to_the_card(self._line(game))
        if game.buckets and line and line not in (river.line for river in solution.rivers):
            return solve_again(solution, line)
        return None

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
        notes = words.shortcuts(solution, line) + words.added_bets(profile.game)
        facts = {"solution": solution, "gain": gain, "fault": fault, "notes": notes}
        facts["lost"] = line != read_line(self.values["line"][:200])
        turn, tables = self._turn(profile, line)
        lines = [words.value(solution), words.accuracy(solution), *notes, gain, words.line(line)]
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
        buckets = _BUCKETS if self._board_cards == TURN else None
        below = self.render("solver/form.html", limit=is_limit(self.values), buckets=buckets)
        return self.slots_form(below, fault, self.render("solver/above.html"))

    def prompt(self) -> str:
        return self.render("solver/prompt.html", from_turn=self._board_cards == TURN)

    def slots(self) -> dict[str, Slot]:
        slots = {
            "first": Slot(self.words.say("Player 1, first"), 0),
            "second": Slot(self.words.seat(1), 0),
            "board": Slot(self.words.say("Board"), self._board_cards),
        }
        return {} if self.values["game"] in TOYS else slots

    def held(self, name: str) -> Held:
        return super().held(name) if name == "board" else read_range(self.values[name])

    def act(self, name: str, value: str) -> None:
        self._size_fault = None
        if name in (*_LINES, "add_fix", "add_size", "game"):
            self._written = {}
        if name == "focus":
            self._focus = "" if value == self._focus else value
        elif name == "add_fix":
            self._append("fix", value)
        elif name == "size":
            self._size = value
        elif name == "add_size":
            self._add_size(value)
        elif name in _SUMS:
            self._change_sum(name, value)
        elif name == "game":
            self.values |= {"game": value, **dict.fromkeys(_LINES, "")}
            self._fit_board()
        else:
            super().act(name, value)

    def clear(self) -> None:
        super().clear()
        self._written, self._size = {}, ""

    @property
    def _board_cards(self) -> int:
        return BOARD_CARDS.get(self.values["game"], RIVER)

    def _fit_board(self) -> None:
        """From the turn the last card is put aside, and it comes back for the river."""
        text = self.values["board"]
        if self._board_cards == RIVER and text == self._put_aside[0] != "":
            self.values["board"] = self._put_aside[1]
        with suppress(InputError):
            if self._board_cards == TURN and len(cards := read_cards(text)) == RIVER:
                self.values["board"] = "".join(map(str, cards[:TURN]))
                self._put_aside = self.values["board"], text

    def _append(self, name: str, item: str) -> None:
        self.values[name] = ";".join(filter(None, (self.values[name].strip(), item)))

    def _change_sum(self, name: str, value: str) -> None:
        """The lines follow from where they were written, as a half-typed sum would spoil them."""
        self._written = self._written or {each: self.values[each] for each in (*_SUMS, *_LINES)}
        self.values[name] = value
        with suppress(InputError):
            old, new = read_rules({**self.values, **self._written}), read_rules(self.values)
            if old and new and self.values["game"] in BOARD_CARDS:
                self.values |= {n: with_other_sums(self._written[n], old, new) for n in _LINES}

    def _add_size(self, unfinished: str) -> None:
        """`unfinished` is a line that ends in a bet or a raise with no sum."""
        if not (spot := read_spot(self.values)):
            return
        try:
            *before, kind = read_line(unfinished)
            line = (*before, wager(kind, read_sum(self._size)))
            is_new = spot._replace(added=[*spot.added, line]).game().added != spot.game().added
        except InputError as fault:
            self._size_fault = fault
            return
        self.values["line"], self._size = "-".join(line), ""
        if is_new:
            self._append("added", self.values["line"])

    def _falling(self, solution: Solution) -> Curves:
        words, (iterations, left) = self.words, zip(*solution.history, strict=True)
        powers = [log10(max(100 * chips / solution.profile.game.pot, 1e-4)) for chips in left]
        return Curves(
            iterations, [powers], words.amount, lambda y: words.figure(10**y) + "%", y_step=1
        )

    def _line(self, game: Game) -> Line:
        """As much of the line as this tree has."""
        node, line = game.root, list[str]()
        for action in read_line(self.values["line"][:200]):
            if action not in node.children or not node.children[action].children:
                break
            node, line = node.children[action], [*line, action]
        return tuple(line)

    def _turn(self, profile: Profile, line: Line) -> tuple[dict[str, object], list[Table]]:
        node, words = profile.game.root.after(line), self.words
        if node.player is None:
            return {"node": node, "choice": None, "pack": self.pack}, []
        choice, actions = profile.choice(line), list(node.children)
        classes = choice.mixes(by_class=True)
        rows, by_name = words.strategy_table(classes, actions), {mix.name: mix for mix in classes}
        class_of = dict(zip(choice.side.names, choice.side.classes, strict=True))
        focus = [mix for mix in choice.mixes() if class_of[mix.name] == self._focus]
        facts = {
            "node": node,
            "choice": choice,
            "rows": rows,
            "any_size": self.values["game"] in BOARD_CARDS and not is_limit(self.values),
            "size": self._size,
            "size_fault": self._size_fault,
            "cells": [(name, by_name.get(name)) for name in CLASSES]
            if choice.side.cards.shape[1] > 1
            else [],
            "focus": self._focus if focus else "",
            "focus_rows": words.strategy_table(focus, actions),
        }
        return facts, [rows]
