"""A range's make-up on a board, and what an action tells of it."""

from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.estimates import exactly
from cardprob.poker import Hand, Kind, Range, after_action, equity, make_up, read_hand, read_range
from cardprob.poker.kinds import read_action
from cardprob.poker.pack import FLOP, RIVER, check_board
from cardprob.poker.pots.table import Held
from cardprob.poker.ranges import CLASSES
from cardprob.wording.language import Table
from web.pages.poker.base import PokerTool, Slot
from web.report import Report
from web.settings import Setting
from web.view import Form, Sheet, View

_USUAL = dict(
    zip(Kind, (100, 100, 100, 100, 100, 100, 100, 90, 80, 20, 70, 60, 40, 20), strict=True)
)


def _write_action(percents: dict[Kind, int]) -> str:
    return ",".join(f"{kind}:{n if n != 1 else '1%'}" for kind, n in percents.items() if n)


class Question(NamedTuple):
    holdings: Range
    board: Hand
    ours: Hand

    @property
    def live(self) -> Range:
        return self.holdings.live(self.board | self.ours, seat=2)


class RangeTool(PokerTool[Question, None]):
    hands = {"range": "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo", "board": "Ks9h4h", "ours": "KdQd"}
    settings = {"action": Setting(_write_action(_USUAL), read_action)}
    cleared = {"action": _write_action(_USUAL)}

    def read(self) -> Question | None:
        holdings = read_range(self.values["range"])
        board, ours = read_hand(self.values["board"]), read_hand(self.values["ours"])
        check_board(board)
        Hand([*board, *ours])  # Refuses a repeated card.
        return Question(holdings, board, ours) if len(holdings.held) else None

    def view(self, question: Question, _answer: None) -> View:
        words, (holdings, board, ours) = self.words, question
        line = words.combinations(holdings, board | ours)
        if len(board) < FLOP:
            return View(Sheet(self.render("range/make_up.html", line=line, rows=None)))
        live, after, tables = question.live, None, list[Table]()
        try:
            after = after_action(live, board, self.setting("action"))
            second, table = self._action(live, after, question)
            tables.append(table)
        except InputError as fault:
            second = self.complaint(fault)
        rows, note = words.make_up_table(live, board, after), words.draws(live, board)
        shares = [exactly(n / live.combinations) for n in make_up(live, board).values() if n]
        verdict = words.commonest(live, board)
        lines = [verdict, str(holdings), *words.sight(board, Hand()), line, note]
        facts = {"verdict": verdict, "line": line, "rows": rows, "note": note, "shares": shares}
        first = self.render("range/make_up.html", **facts)
        report = Report(lines, [rows, *tables])
        return View(Sheet(first), Sheet(second), report=report, faulty=not tables)

    def form(self, fault: InputError | None) -> Form:
        kinds = []
        if (question := self.question) and not fault and len(question.board) >= FLOP:
            kinds = [kind for kind, n in make_up(question.live, question.board).items() if n]
        below = self.render("range/form.html", kinds=kinds, percents=self._percents)
        return self.slots_form(below, fault)

    def prompt(self) -> str:
        return self.render("range/prompt.html")

    def slots(self) -> dict[str, Slot]:
        say = self.words.say
        return {
            "range": Slot(say("His range"), 0),
            "board": Slot(say("Board"), RIVER),
            "ours": Slot(say("Our hand"), 2),
        }

    def held(self, name: str) -> Held:
        return read_range(self.values[name]) if name == "range" else super().held(name)

    def act(self, name: str, value: str) -> None:
        if name.startswith("action."):
            name, value = (
                "action",
                _write_action(self._percents | {Kind(name.partition(".")[2]): int(value)}),
            )
        super().act(name, value)

    @property
    def _percents(self) -> dict[Kind, int]:
        chances = self.setting("action")
        return {kind: round(100 * chances.get(kind, 0)) for kind in Kind}

    def _action(self, live: Range, after: Range, question: Question) -> tuple[str, Table]:
        _, board, ours = question
        equities = {
            acted: equity([ours, each], board=board).result().players[0].equity
            for acted, each in ({False: live, True: after} if len(ours) >= 2 else {}).items()
        }
        rows = self.words.action_table(live, after, equities)
        cells = zip(
            CLASSES, (after.by_class() / live.by_class().clip(min=1e-300)).tolist(), strict=True
        )
        return self.render("range/action.html", rows=rows, after=after, cells=cells), rows
