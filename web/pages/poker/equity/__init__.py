"""Each player's share of the pot."""

from collections.abc import Mapping, Sequence

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.poker import Hand, Range, equity, read_hand
from cardprob.poker.pack import PACK, RIVER
from cardprob.poker.pots.odds import Equity
from cardprob.poker.pots.table import MOST_PLAYERS
from cardprob.poker.range_notation import read_player
from web.pages.poker.tool import PokerTool
from web.report import Report
from web.runtime.workers import Follower
from web.screen import Host
from web.settings import Setting, read_switch
from web.widgets.chart import Bar

_SEATS = [f"p{seat}" for seat in range(1, MOST_PLAYERS + 1)]
_MOST_LABELS = 6


class EquityTool(PokerTool):
    hands = dict.fromkeys(_SEATS, "") | {
        "p1": "AhKh",
        "p2": "JJ+,AJs+",
        "board": "Jc7h2h",
        "dead": "",
    }
    settings = {"omaha": Setting("0", read_switch), "exact": Setting("0", read_switch)}
    search: Follower[Equity]

    def __init__(self, host: Host, link: Mapping[str, str]) -> None:
        self._as_range: dict[str, bool] = {}
        self._shown = 0
        super().__init__(host, link)
        self._seats = max([2, *(n + 1 for n, name in enumerate(_SEATS) if self.values[name])])

    def held(self, name: str) -> Hand | Range:
        return read_player(self.values[name]) if name in _SEATS else super().held(name)

    def act(self, name: str, value: str) -> None:
        if name == "clear":
            self._seats, self._shown = 2, 0
            super().act(name, value)
        elif name == "seats":
            self._seats = int(value)
            self.values |= dict.fromkeys(_SEATS[self._seats :], "")
            self._editing = next(
                (s for s in _SEATS[: self._seats] if not self.values[s]), self._editing
            )
        elif name == "as_range":
            self._as_range[self._editing] = value == "1"
        elif name == "shown":
            self._shown = int(value)
        else:
            super().act(name, value)

    def draw(self) -> None:
        self.search.follow((dict(self.values), self._seats), self._job)
        problem = self.search.refusal
        say, hole = self.words.say, 4 if self.setting("omaha") else 2
        slots = {
            name: (self.words.seat(seat), hole * (not self._is_range(name)))
            for seat, name in enumerate(_SEATS[: self._seats])
        }
        self.draw_slots(
            slots | {"board": (say("Board"), RIVER), "dead": (say("Dead cards"), len(PACK))},
            problem,
        )
        switch = self._is_range(self._editing) if self._editing in slots and hole == 2 else None
        self.screen.form.html = self.render("equity/form.html", seats=self._seats, as_range=switch)
        if self.show_problem(problem):
            return
        found = self.search.answer
        if not found or not found.players or self.search.state == "error":
            self.screen.clear_answer(
                self.render("equity/waiting.html", search=self.search, hole=hole)
            )
        else:
            self._answer(self._players(), found)

    def _is_range(self, name: str) -> bool:
        """The editor does not change under the player's fingers as he types."""
        if name not in self._as_range:
            try:
                self._as_range[name] = bool(self.values[name]) and isinstance(
                    self.held(name), Range
                )
            except InputError:
                self._as_range[name] = True
        return self._as_range[name] and not self.setting("omaha")

    def _players(self) -> list[Hand | Range]:
        return [self.held(name) for name in _SEATS[: self._seats]]

    def _job(self) -> Job[Equity] | None:
        players, omaha, exact = self._players(), self.setting("omaha"), self.setting("exact")
        board, dead = read_hand(self.values["board"]), read_hand(self.values["dead"])
        short = any(isinstance(p, Hand) and len(p) < (4 if omaha else 2) for p in players)
        if short or not all(self.values[name].strip() for name in _SEATS[: self._seats]):
            return None
        return equity(players, board=board, dead=dead, omaha=bool(omaha), exact=bool(exact))

    def _answer(self, players: Sequence[Hand | Range], found: Equity) -> None:
        words, screen, seats = self.words, self.screen, range(len(players))
        shown = self._shown if self._shown in seats else 0
        rows, chances = words.equity_table(players, found), [p.equity for p in found.players]
        best = max(seats, key=lambda seat: chances[seat].value)
        facts = {"found": found, "search": self.search, "players": players}
        screen.first.show(
            self.render("equity/verdict.html", **facts),
            self.render("equity/table.html", rows=rows, **facts),
        )
        label = words.percent if found.exact and len(players) <= _MOST_LABELS else words.rough
        screen.bars.show([Bar(str(n + 1), c, label(c), n == best) for n, c in enumerate(chances)])
        screen.second.show(self.render("equity/more.html", shown=shown, pack=PACK, **facts))
        sight = words.sight(read_hand(self.values["board"]), read_hand(self.values["dead"]))
        self.report = Report(
            [*sight, words.equity_basis(found)],
            [rows],
            lambda: [words.endings_table(found, seats), words.next_card_table(found)],
        )
