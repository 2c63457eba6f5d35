"""The risk of ruin, and the Kelly stake."""

from functools import lru_cache
from math import expm1

import numpy as np

from cardprob.core.errors import InputError
from cardprob.core.kelly import growth
from cardprob.core.numbers import (
    read_count,
    read_payout,
    read_percent,
    read_sure_chance,
)
from cardprob.poker import Bankroll, kelly
from cardprob.poker.sums import per_hundred, read_sum, read_sums
from web.pages.inputs import Values
from web.pages.poker.base import PokerTool
from web.report import Report
from web.settings import Setting
from web.view import Curves, Form, Sheet, View

_simulate = lru_cache(maxsize=1)(Bankroll.simulate)
_POINTS = 60


def _read_rate(text: str) -> float:
    return read_sum(per_hundred(text))


class BankrollTool(PokerTool[Values, None]):
    """Two questions side by side. Each is read by its own sheet, so a fault spoils only one."""

    pack = ()
    fields = {
        "bankroll": Setting("2000", read_sum),
        "win_rate": Setting("5", _read_rate),
        "deviation": Setting("80", _read_rate),
        "hands": Setting("100000", read_count),
        "risk": Setting("5", read_percent),
        "chance": Setting("60%", read_sure_chance),
        "odds": Setting("1", read_payout),
    }

    def read(self) -> Values:
        return dict(self.values)

    def view(self, _question: Values, _answer: None) -> View:
        sheets, reports = [], []
        for part in self._ruin, self._kelly:
            try:
                sheet, report = part()
                reports.append(report)
            except InputError as fault:
                sheet = Sheet(self.complaint(fault))
            sheets.append(sheet)
        lines = [line for report in reports for line in report.lines]
        tables = [table for report in reports for table in report.tables]
        first, second = sheets
        whole = Report(lines, tables) if reports else None
        return View(first, second, report=whole, faulty=len(reports) < len(sheets))

    def form(self, _fault: InputError | None) -> Form:
        return Form(self.render("bankroll/form.html"))

    def _ruin(self) -> tuple[Sheet, Report]:
        rates = (per_hundred(self.values[name]) for name in ("win_rate", "deviation"))
        words, bankroll = self.words, Bankroll(*read_sums(self.values["bankroll"], *rates))
        hands, risk = self.numbers("hands", "risk")
        fan = _simulate(bankroll, hands)
        tables = [words.ruin_table(bankroll, hands, risk, fan), words.fan_table(fan)]
        lowest, low, median, high, highest = fan.percentiles.values()
        bands = [(lowest, highest), (low, high)]
        sheet = Sheet(
            self.render("bankroll/ruin.html", verdict=words.ruin(bankroll)),
            self.render("bankroll/fan.html", tables=tables),
            Curves(fan.hands, [median], words.amount, words.amount, bands),
        )
        return sheet, Report([words.ruin(bankroll), words.ruin_model()], tables)

    def _kelly(self) -> tuple[Sheet, Report]:
        words, (chance, odds) = self.words, self.numbers("chance", "odds")
        verdict, rows = words.kelly_stake(chance, odds), words.kelly_table(chance, odds)
        stakes = np.linspace(0, min(2.5 * kelly(chance, odds), 0.99) or 0.2, _POINTS).tolist()
        grown = [100 * expm1(growth(chance, odds, stake)) for stake in stakes]

        def percent(figure: float) -> str:
            return words.figure(figure) + "%"

        sheet = Sheet(
            self.render("bankroll/kelly.html", verdict=verdict),
            self.render("bankroll/stakes.html", rows=rows),
            Curves([100 * stake for stake in stakes], [grown, [], [0] * _POINTS], percent, percent),
        )
        return sheet, Report([verdict, words.kelly_model()], [rows])
