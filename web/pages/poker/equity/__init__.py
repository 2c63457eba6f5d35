"""Each player's share of the pot."""

from collections.abc import Mapping, Sequence

from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate
from cardprob.core.jobs import Job
from cardprob.poker import Hand, Range, equity, read_hand
from cardprob.poker.pack import PACK, RIVER
from cardprob.poker.pots.odds import Equity
from cardprob.poker.pots.table import MOST_PLAYERS
from cardprob.poker.range_notation import read_player
from web.pages.poker.tool import PokerPage, PokerTool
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
        self._job: tuple[object, Job[Equity] | None] = None, None
        self._as_range: dict[str, bool] = {}
        self._shown = 0
        super().__init__(host, link)
        self._seats = max([2, *(n + 1 for n, name in enumerate(_SEATS) if self.values[name])])

    def held(self, name: str) -> Hand | Range:
        return read_player(self.values[name]) if name in _SEATS else super().held(name)

    def act(self, name: str, value: str) -> None:
        if name == "seats":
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
        players, job, problem = self._ask()
        self.search.follow(self._job[0], job)
        problem = problem or self.search.refusal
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
        if not job or not found or not found.players or self.search.state == "error":
            self.screen.clear_answer(
                self.render("equity/waiting.html", job=job, search=self.search, hole=hole)
            )
        else:
            self._answer(players, found)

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

    def _ask(self) -> tuple[list[Hand | Range], Job[Equity] | None, InputError | None]:
        omaha, exact = bool(self.setting("omaha")), bool(self.setting("exact"))
        try:
            players = [self.held(name) for name in _SEATS[: self._seats]]
            board, dead = read_hand(self.values["board"]), read_hand(self.values["dead"])
            short = any(isinstance(p, Hand) and len(p) < (4 if omaha else 2) for p in players)
            if short or not all(self.values[name].strip() for name in _SEATS[: self._seats]):
                return players, None, None
            if self._job[0] != (question := (players, board, dead, omaha, exact)):
                self._job = (
                    question,
                    equity(players, board=board, dead=dead, omaha=omaha, exact=exact),
                )
        except InputError as error:
            return [], None, error
        return players, self._job[1], None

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
        screen.bars.show(
            [
                Bar(
                    str(seat + 1),
                    chance,
                    _label(words, chance, len(players)),
                    stressed=seat == best,
                )
                for seat, chance in enumerate(chances)
            ]
        )
        screen.second.show(self.render("equity/more.html", shown=shown, pack=PACK, **facts))
        sight = words.sight(read_hand(self.values["board"]), read_hand(self.values["dead"]))
        self.report = Report(
            [*sight, words.equity_basis(found)],
            [rows],
            lambda: [words.endings_table(found, seats), words.next_card_table(found)],
        )


def _label(words: PokerPage, chance: Estimate, bars: int) -> str:
    if chance.exact and bars <= _MOST_LABELS:
        return words.percent(chance)
    return f"{'' if chance.exact else '≈'}{100 * chance.value:.0f}%"
