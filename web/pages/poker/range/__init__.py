"""A range's make-up on a board, and what an action tells of it."""

from cardprob.core.errors import InputError
from cardprob.core.estimates import exactly
from cardprob.poker import Hand, Kind, Range, after_action, equity, make_up, read_hand, read_range
from cardprob.poker.kinds import read_action
from cardprob.poker.pack import FLOP, RIVER, check_board
from cardprob.poker.ranges import CLASSES
from cardprob.wording.language import Table
from web.pages.poker.tool import PokerTool
from web.report import Report
from web.settings import Setting

_USUAL = dict(
    zip(Kind, (100, 100, 100, 100, 100, 100, 100, 90, 80, 20, 70, 60, 40, 20), strict=True)
)


def _write_action(percents: dict[Kind, int]) -> str:
    return ",".join(f"{kind}:{n if n != 1 else '1%'}" for kind, n in percents.items() if n)


class RangeTool(PokerTool):
    hands = {"range": "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo", "board": "Ks9h4h", "ours": "KdQd"}
    settings = {"action": Setting(_write_action(_USUAL), read_action)}
    cleared = {"action": _write_action(_USUAL)}

    def held(self, name: str) -> Hand | Range:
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

    def draw(self) -> None:
        say, problem = self.words.say, None
        self.screen.form.html = self.render("range/form.html", kinds=(), percents={})
        try:
            self.unreadable = False
            self._answer(
                read_range(self.values["range"]),
                read_hand(self.values["board"]),
                read_hand(self.values["ours"]),
            )
        except InputError as error:
            self.show_problem(problem := error)
        slots = {
            "range": (say("His range"), 0),
            "board": (say("Board"), RIVER),
            "ours": (say("Our hand"), 2),
        }
        self.draw_slots(slots, problem)

    def _answer(self, holdings: Range, board: Hand, ours: Hand) -> None:
        words, screen = self.words, self.screen
        check_board(board)
        seen = board | ours
        line = words.combinations(holdings, seen)
        if not len(holdings.held):
            screen.clear_answer(self.render("range/prompt.html"))
            return
        if len(board) < FLOP:
            screen.clear_answer(self.render("range/make_up.html", line=line, rows=None))
            return
        live = holdings.live(seen, seat=2)
        kinds = [kind for kind, count in make_up(live, board).items() if count]
        screen.form.html = self.render("range/form.html", kinds=kinds, percents=self._percents)
        after, tables = None, list[Table]()
        try:
            after = after_action(live, board, self.setting("action"))
            tables.append(self._draw_action(live, after, board, ours))
        except InputError as error:
            screen.second.show(self.problem(error))
        rows, note = words.make_up_table(live, board, after), words.draws(live, board)
        shares = [exactly(n / live.combinations) for n in make_up(live, board).values() if n]
        screen.first.show(
            self.render("range/make_up.html", line=line, rows=rows, note=note, shares=shares)
        )
        self.report = Report(
            [str(holdings), *words.sight(board, Hand()), line, note], [rows, *tables]
        )

    def _draw_action(self, live: Range, after: Range, board: Hand, ours: Hand) -> Table:
        equities = {
            acted: equity([ours, each], board=board).result().players[0].equity
            for acted, each in ({False: live, True: after} if len(ours) >= 2 else {}).items()
        }
        rows = self.words.action_table(live, after, equities)
        cells = zip(
            CLASSES, (after.by_class() / live.by_class().clip(min=1e-300)).tolist(), strict=True
        )
        self.screen.second.show(
            self.render("range/action.html", rows=rows, after=after, cells=cells)
        )
        return rows
