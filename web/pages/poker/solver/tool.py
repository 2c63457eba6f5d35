"""The equilibrium from the turn or the river or of a toy game, and the exploit of a strategy."""

from contextlib import suppress
from functools import lru_cache
from math import log10
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.poker import read_range, solve, solve_again
from cardprob.poker.notation import read_cards
from cardprob.poker.pack import RIVER, TURN
from cardprob.poker.pots.table import Held
from cardprob.poker.solver.betting import wager
from cardprob.poker.solver.cuts import USUAL_CARD_BUCKETS
from cardprob.poker.solver.games import TOY_ACCURACY, TOYS
from cardprob.poker.solver.notation import (
    read_line,
    read_lines,
    read_sizes,
    with_other_sums,
)
from cardprob.poker.solver.solution import Solution
from cardprob.poker.sums import read_sum
from web.links import read_link, write_link
from web.pages.inputs import Values
from web.pages.poker.base import PokerTool, Slot, read_sum_or_blank
from web.pages.poker.solver.spot import BOARD_CARDS, Spot, is_limit, read_rules, read_spot
from web.pages.poker.solver.walk import Walk, exploit_of, walked
from web.pages.tool import Host
from web.settings import Setting, one_of
from web.view import Curves, Form, Sheet, View

_SUMS, _LINES = ("pot", "stack", "limit"), ("line", "fix", "added")
_BUCKETS = {
    "holding_buckets": ("", "8", "16", "32"),
    "card_buckets": ("", *map(str, USUAL_CARD_BUCKETS)),
}
_MOST_KEPT = 3  # Solutions.


class Question(NamedTuple):
    game: Spot | str  # Or the name of a toy game.
    within: float

    @property
    def bare(self) -> "Question":
        """Without the added sizes."""
        spot = self.game
        return self if isinstance(spot, str) else self._replace(game=spot._replace(added=[]))


class SolverTool(PokerTool[Question, Solution]):
    hands = {
        "first": "99+,44,AJs+,KQs,JTs,T8s,65s,AQo+",
        "second": "QQ-77,KTs+,A9s,QJs,T9s,KJo+",
        "board": "Ks9h7s4h2c",
    }
    fields = {
        "pot": Setting("100", read_sum_or_blank),
        "stack": Setting("200", read_sum_or_blank),
        "sizes": Setting("50, 100", read_sizes),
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
        self._steps, self._shows_chart = 0, False
        self._solved: list[tuple[Question, Solution]] = []
        self._exploit = lru_cache(maxsize=1)(exploit_of)
        super().__init__(host, link)
        if "board" not in link:
            self._fit_board()

    def read(self) -> Question | None:
        if self.values["game"] in TOYS:
            return Question(self.values["game"], TOY_ACCURACY)
        spot = read_spot(self.values)
        return Question(spot, float(self.values["within"]) / 100) if spot else None

    def job(self, question: Question) -> Job[Solution]:
        if solved := [solution for asked, solution in self._solved if asked == question]:
            return _finished(solved[0])
        spot, within = question
        return solve(TOYS[spot]() if isinstance(spot, str) else spot.game(), within=within)

    def on_last_answer(self, question: Question, solution: Solution) -> None:
        """Back may lead to the same spot without its last added sizes."""
        kept = [(q, s) for q, s in self._solved if q != question and q.bare == question.bare]
        self._solved = [(question, solution), *kept][:_MOST_KEPT]

    def follow_up(self, _question: Question, solution: Solution) -> Job[Solution] | None:
        game = solution.profile.game
        line = game.to_the_card(walked(game, self.values["line"]))
        if game.buckets and line and line not in (river.line for river in solution.rivers):
            return solve_again(solution, line)
        return None

    def view(self, _question: Question, solution: Solution | None) -> View:
        if not solution:
            return self.waiting()
        walk = Walk(self.words, solution, self.values, self._focus, self._exploit)
        markup = self.render(
            "solver/verdict.html",
            any_size=self.values["game"] in BOARD_CARDS and not is_limit(self.values),
            size=self._size,
            size_fault=self._size_fault,
            chart=self._shows_chart,
            **walk.facts(),
        )
        chart = self._chart(solution) if self._shows_chart else Sheet()
        return View(Sheet(markup), chart, report=walk.report(), faulty=walk.fault is not None)

    def fault_view(self, fault: InputError) -> View:
        """A game that is too large comes with a button for each change that makes it fit."""
        if not isinstance(cuts := fault.facts.get("cuts"), list):
            return super().fault_view(fault)
        offers = [(cut.words, write_link(cut.texts)) for cut in cuts]
        buttons = self.render("solver/too_large.html", cuts=offers)
        cause = InputError(
            "The game is too large for these ranges. Any one change below is enough."
        )
        return View(Sheet(self.complaint(cause), buttons), faulty=True)

    @property
    def whole_hands(self) -> str:
        """Back also stops at each step of the walk."""
        return f"{hands} {self._steps}" if (hands := super().whole_hands) else ""

    def step_to(self, link: Values) -> bool:
        theirs = {name: text for name, text in link.items() if name not in _LINES}
        if not self.is_at(
            theirs | {name: self.values[name] for name in _LINES if self.values[name]}
        ):
            return False
        self.values |= {name: link.get(name, "") for name in _LINES}
        self._written, self._size_fault = {}, None
        return True

    def form(self, fault: InputError | None) -> Form:
        buckets = _BUCKETS if self._board_cards == TURN else None
        below = self.render("solver/form.html", limit=is_limit(self.values), buckets=buckets)
        return self.slots_form(below, fault, self.render("solver/above.html"))

    def prompt(self) -> str:
        return self.render("solver/prompt.html", from_turn=self._board_cards == TURN)

    def slots(self) -> dict[str, Slot]:
        slots = {
            "first": Slot(self.words.say("Player 1, acts first"), 0),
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
        if name in ("line", "add_fix", "add_size", "added", "cut") or (name, value) == ("fix", ""):
            self._steps += 1
        if name == "chart":
            self._shows_chart = not self._shows_chart
        elif name == "cut":
            for each, text in read_link(value).items():
                self.act(each, text)
        elif name == "focus":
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

    def _chart(self, solution: Solution) -> Sheet:
        words, (iterations, left) = self.words, zip(*solution.history, strict=True)
        powers = [log10(max(100 * chips / solution.profile.game.pot, 1e-4)) for chips in left]
        return Sheet(
            self.render("solver/falling.html"),
            self.render("solver/history.html", solution=solution),
            Curves(
                iterations, [powers], words.amount, lambda y: words.figure(10**y) + "%", y_step=1
            ),
        )


def _finished(solution: Solution) -> Job[Solution]:
    def rounds() -> Rounds[Solution]:
        yield Round(solution)

    return Job(rounds)
