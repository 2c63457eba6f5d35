"""Each player's share of the pot."""

from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job
from cardprob.poker import Hand, equity, read_hand
from cardprob.poker.pack import PACK, RIVER
from cardprob.poker.pots.odds import Equity
from cardprob.poker.pots.table import MOST_PLAYERS, Held
from cardprob.poker.range_notation import read_player
from web.pages.inputs import Values
from web.pages.poker.base import PokerTool, Slot
from web.pages.tool import Host
from web.report import Report
from web.settings import Setting, read_switch
from web.view import Bar, Form, Sheet, View

_SEATS = [f"p{seat}" for seat in range(1, MOST_PLAYERS + 1)]
_MOST_LABELS = 6


class Question(NamedTuple):
    players: list[Held]
    board: Hand
    dead: Hand
    omaha: bool
    exact: bool


class EquityTool(PokerTool[Question, Equity]):
    hands = dict.fromkeys(_SEATS, "") | {
        "p1": "AhKh",
        "p2": "JJ+,AJs+",
        "board": "Jc7h2h",
        "dead": "",
    }
    settings = {"omaha": Setting("0", read_switch), "exact": Setting("0", read_switch)}

    def __init__(self, host: Host, link: Values) -> None:
        self._shown, self._seats = 0, 2
        super().__init__(host, link)
        self._seats = max([2, *(n + 1 for n, name in enumerate(_SEATS) if self.values[name])])

    def read(self) -> Question | None:
        seats = _SEATS[: self._seats]
        players = [self.held(name) for name in seats]
        board, dead = read_hand(self.values["board"]), read_hand(self.values["dead"])
        if self.blank(*seats) or any(isinstance(p, Hand) and len(p) < self._hole for p in players):
            return None
        return Question(players, board, dead, self.omaha, bool(self.setting("exact")))

    def job(self, question: Question) -> Job[Equity]:
        players, board, dead, omaha, exact = question
        return equity(players, board=board, dead=dead, omaha=omaha, exact=exact)

    def view(self, question: Question, found: Equity | None) -> View:
        if not found or not found.players:
            return self.waiting()
        words, players, seats = self.words, question.players, range(len(question.players))
        shown = self._shown if self._shown in seats else 0
        rows, chances = words.equity_table(players, found), [p.equity for p in found.players]
        best = max(seats, key=lambda seat: chances[seat].value)
        label = words.percent if found.exact and len(players) <= _MOST_LABELS else words.rough
        facts = {"found": found, "players": players}
        return View(
            Sheet(
                self.render("equity/verdict.html", **facts),
                self.render("equity/table.html", rows=rows, **facts),
            ),
            Sheet(self.render("equity/more.html", shown=shown, pack=PACK, **facts)),
            bars=[Bar(str(n + 1), c, label(c), n == best) for n, c in enumerate(chances)],
            report=Report(
                [*words.sight(question.board, question.dead), words.equity_basis(found)],
                [rows],
                lambda: [words.endings_table(found, seats), words.next_card_table(found)],
            ),
        )

    def form(self, fault: InputError | None) -> Form:
        as_range = self.is_range(self.editing) if self.editing in _SEATS else None
        below = self.render("equity/form.html", seats=self._seats, as_range=as_range)
        return self.slots_form(below, fault)

    def prompt(self) -> str:
        return self.render("equity/prompt.html", omaha=self.omaha)

    def slots(self) -> dict[str, Slot]:
        say = self.words.say
        players = {
            name: Slot(self.words.seat(seat), 0 if self.is_range(name) else self._hole)
            for seat, name in enumerate(_SEATS[: self._seats])
        }
        board, dead = Slot(say("Board"), RIVER), Slot(say("Dead cards"), len(PACK))
        return players | {"board": board, "dead": dead}

    def held(self, name: str) -> Held:
        if name not in _SEATS:
            return super().held(name)
        return read_player(self.values[name], omaha=self.omaha)

    @property
    def omaha(self) -> bool:
        return bool(self.setting("omaha"))

    def clear(self) -> None:
        super().clear()
        self._seats, self._shown = 2, 0

    def act(self, name: str, value: str) -> None:
        if name == "seats":
            self._seats = int(value)
            self.values |= dict.fromkeys(_SEATS[self._seats :], "")
            empty = (seat for seat in _SEATS[: self._seats] if not self.values[seat])
            self._chosen, self._is_folded = next(empty, self.editing), False
        elif name == "shown":
            self._shown = int(value)
        else:
            super().act(name, value)

    @property
    def _hole(self) -> int:
        return 4 if self.omaha else 2
